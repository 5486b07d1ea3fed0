import { stateDirectory } from "../core/paths.js";
import type { Redact } from "../core/redact.js";
import type { Person } from "../git/make-commits.js";
import type { Store } from "../git/private-store.js";
import type { Remote } from "../git/remote.js";
import type { Forge } from "../github/forge.js";
import type { Address } from "../instance/instance.js";

/** What every instance of a run publishes through. */
export type Site = {
  store: Store;
  remote: Remote;
  forge: Forge;
  author: Person;
  redact: Redact;
  /** Logins that may give commands whatever the forge says. */
  maintainers: readonly string[];
  buildUrl?: string;
};

/** The names under which one instance publishes to one base branch. */
export type Names = { base: string; branch: string; journalRef: string; root: string; directory: string };

export function namesFor({ name, target, root }: Address, base: string): Names {
  const branch = `ai-tasks/${name}/${target}/${base}`;
  // Git tries refs/<name> before refs/heads/<name>, so without the last part, pulling the branch would give the journal.
  return { base, branch, journalRef: `refs/${branch}/journal`, root, directory: stateDirectory(root, name) };
}

/** Undefined for a branch that is not a report branch. */
export function parseBranch(branch: string): { name: string; target: string; base: string } | undefined {
  const [, name, target, base] = /^ai-tasks\/([^/]+)\/([^/]+)\/(.+)$/.exec(branch) ?? [];
  return name && target && base ? { name, target, base } : undefined;
}
