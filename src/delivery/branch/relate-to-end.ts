import { commitChain } from "../../git/make-commits.js";
import { commitsOnlyIn } from "../../git/read-history.js";
import type { ForgeContext } from "../forge-context.js";
import type { BranchNames } from "./branch-names.js";
import { previousTipIn } from "./commit-messages.js";
import { isAsWeMadeIt } from "./own-commits.js";

/**
 * A push of ours replaces the branch's history, so git cannot tell how a `tip` stands to the commit at which its pull
 * request ended. Commits of ours that the pull request lacks are from one of two sources:
 *
 * - We pushed them just as it ended. The `tip` that is given back then descends from the end.
 * - A person pushed from a copy of an earlier history. `oldCopy` is the last of ours there: only what follows is new.
 */
export async function relateToEnd(
  { store, author }: ForgeContext,
  names: BranchNames,
  tip: string,
  end: string,
  base: string,
): Promise<{ tip: string; oldCopy?: string }> {
  const ours = (await commitsOnlyIn(store, tip, [base, end])).filter((commit) => isAsWeMadeIt(names, commit));
  if (ours.length === 0 || (await commitsOnlyIn(store, end, [tip])).length === 0) return { tip };
  if (!ours.some(({ message }) => previousTipIn(message) === end)) return { tip, oldCopy: ours.at(-1)?.id };
  return { tip: await commitChain(store, tip, [{ message: "Graft", edits: [], merges: [end] }], author) };
}
