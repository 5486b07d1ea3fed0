import { UserError } from "../../core/errors.js";
import type { StoredFinding } from "../../core/stored-finding.js";
import type { Store } from "../../git/private-store.js";
import { git } from "../../git/run-git.js";
import { parseFindingsFile } from "../../state/format/read-state.js";

export type Committed = Map<string, { rule: string; fixed: boolean }>;

/**
 * Every finding that the branch's state has ever held, by id. The state forgets a finding once its fix is merged, so
 * this comes from git. First parents leave out what was taken back on a report branch before it was merged.
 */
export async function committedFindings(store: Store, head: string, directory: string): Promise<Committed> {
  const shape = ["--first-parent", "-m", "--root", "--raw", "--no-abbrev", "--no-renames", "--no-follow", "--format="];
  const log = await git(store, [
    "log",
    ...shape,
    "--no-color",
    "--no-show-signature",
    head,
    "--",
    `${directory}/open.json`,
  ]);
  const versions = new Set([...log.matchAll(/^:\d+ 100\d+ \w+ (\w+) /gm)].map(([, id = ""]) => id));
  const committed: Committed = new Map();
  for (const version of versions) {
    for (const { id, ruleId, fix } of findingsIn(directory, await store.blobs.read(version)))
      committed.set(id, { rule: ruleId, fixed: fix !== undefined || (committed.get(id)?.fixed ?? false) });
  }
  return committed;
}

/** A version that was committed broken, and mended since, tells nothing. */
function findingsIn(directory: string, bytes: Buffer): StoredFinding[] {
  try {
    return parseFindingsFile(directory, bytes);
  } catch (error) {
    if (error instanceof UserError) return [];
    throw error;
  }
}
