import type { Store } from "../../git/private-store.js";
import { filesAt } from "../../git/read-history.js";
import { git } from "../../git/run-git.js";
import type { Base } from "../../review/fixed-on-base.js";
import { stateFilesIn } from "../../state/format/in-git.js";
import { parseState } from "../../state/format/read-state.js";

/**
 * The base of a report branch that is checked out, as this clone knows it: origin's branch, the local one, and the
 * `recorded` commit that the report branch last took in. Any of them may be missing or behind.
 */
export async function knownBases(store: Store, directory: string, name: string, recorded?: string): Promise<Base[]> {
  const resolve = (revision: string): Promise<string> =>
    git(store.checkout, ["rev-parse", "--quiet", "--verify", `${revision}^{commit}`], { allow: [1] });
  // The branch keeps its name when its base is renamed.
  const onOrigin = (await resolve(`refs/remotes/origin/${name}`)) || (await resolve("refs/remotes/origin/HEAD"));
  const commits = [onOrigin, await resolve(`refs/heads/${name}`), recorded ? await resolve(recorded) : ""];
  const bases: Base[] = [];
  for (const commit of new Set(commits.filter(Boolean))) {
    const baseState = parseState(directory, await stateFilesIn(store, commit, directory));
    bases.push({ baseState, filesOnBase: (paths) => filesAt(store, commit, paths) });
  }
  return bases;
}
