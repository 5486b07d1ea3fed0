import type { Store } from "./private-store.js";
import { git, withoutFetching } from "./run-git.js";

/** Whether the store has a commit's files, if not its history. */
export async function hasFilesOf(store: Store, commit: string): Promise<boolean> {
  // In a partial clone, asking for a missing commit would fetch it with all its history.
  const context = withoutFetching(store);
  return Boolean(await git(context, ["rev-parse", "--quiet", "--verify", `${commit}^{tree}`], { allow: [1, 128] }));
}
