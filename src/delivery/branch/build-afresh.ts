import { commitChain, mergeCommits } from "../../git/make-commits.js";
import { type Commit, commitsOnlyIn, differencesBetween, differencesIn } from "../../git/read-history.js";
import type { FixRecord } from "../../state/entry.js";
import type { ForgeContext } from "../forge-context.js";
import { type CommitStyle, isMadeFor } from "./commit-messages.js";
import { isOwnState } from "./merge-in-base.js";
import { isAsWeMadeIt } from "./own-commits.js";
import { shareAmongFixes } from "./share-among-fixes.js";

export type Grown = {
  /** The branch with the base merged in, and with the new fixes and state. */
  head: string;
  base: string;
  /** The fixes that the branch still proposes. */
  fixes: readonly FixRecord[];
  /** A fix has just been taken back, or may have been dropped. */
  losesFix: boolean;
  /** For the last commit, which holds the state. */
  stateMessage: string;
};

/**
 * A merge by rebase makes every commit again, also a fix that was taken back since and the commit that took it back.
 * On a base that has moved, those two need not cancel out. So we give the branch a history that holds only its diff.
 *
 * The result has the files of `head`. A person's commit is never made again: where there is one, only what lies above
 * it is.
 */
export async function buildAfresh(context: ForgeContext, style: CommitStyle, grown: Grown): Promise<string> {
  const { store, author } = context;
  const commits = await commitsOnlyIn(store, grown.head, [grown.base]);
  const { onto, above } = (await isAllOurs(context, style, commits, grown))
    ? { onto: grown.base, above: commits }
    : ownCommitsOnTop(style, commits, grown.head);
  if (above.length === 0) return onto;
  const netChanges = await differencesBetween(store, onto, grown.head);
  const outsideState = netChanges.filter(({ path }) => !isOwnState(style.names, path));
  const changes = await differencesIn(store, above);
  const drafts = await shareAmongFixes(store, style, outsideState, { ...grown, commits: above, changes });
  // A forced push is a nuisance to whoever has the branch checked out, so a history with nothing to lose stays.
  const oldEdits = [...changes.values()].flat().filter(({ path }) => !isOwnState(style.names, path));
  const isStraight = above.every(({ parents }) => parents.length === 1) && above[0]?.parents[0] === onto;
  if (isStraight && oldEdits.length === drafts.flatMap(({ edits }) => edits).length) return grown.head;

  const edits = netChanges.filter(({ path }) => isOwnState(style.names, path));
  if (edits.length > 0) drafts.push({ message: grown.stateMessage, edits });
  return commitChain(store, onto, drafts, author);
}

/** What a person only rebased, amended or brought up to date is left as it is, until a fix has to leave the history. */
async function isAllOurs(
  context: ForgeContext,
  { names }: CommitStyle,
  commits: readonly Commit[],
  { losesFix }: Grown,
): Promise<boolean> {
  if (!losesFix) return commits.every((commit) => isAsWeMadeIt(names, commit));
  const others = commits.filter(({ message }) => !isMadeFor(names, message));
  if (others.some(({ parents }) => parents.length !== 2)) return false;
  for (const { tree, parents } of others) {
    const [ours = "", theirs = ""] = parents;
    if ((await mergeCommits(context.store, ours, theirs)).tree !== tree) return false;
  }
  return true;
}

/** Our commits since the last merge or commit of a person, oldest first, and the commit that they stand on. */
function ownCommitsOnTop(
  { names }: CommitStyle,
  commits: readonly Commit[],
  head: string,
): { onto: string; above: Commit[] } {
  const last = commits.findLastIndex((commit) => commit.parents.length > 1 || !isAsWeMadeIt(names, commit));
  const above = commits.slice(last + 1);
  return { onto: above[0]?.parents[0] ?? head, above };
}
