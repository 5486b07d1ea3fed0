import type { StoredSettings } from "../../core/stored-settings.js";
import { commonAncestors } from "../../git/read-history.js";
import type { StateFiles } from "../../state/format/state-files.js";
import { removeMergedFixes } from "../../state/transitions/fixes.js";
import { mergeStates } from "../../state/transitions/merge-states.js";
import type { State, World } from "../../state/world.js";
import { findingsOf, fixesOf } from "../../state/world.js";
import type { ForgeContext } from "../forge-context.js";
import type { BranchNames } from "./branch-names.js";
import type { CommitStyle } from "./commit-messages.js";
import { CommittedStates } from "./committed-states.js";
import { type Closed, type Ended, findClosed, type Sources, stateToMergeFrom } from "./find-closed.js";
import { findMergeBase } from "./find-merge-base.js";
import type { Joined } from "./merge-in-base.js";
import { mergeInBase } from "./merge-in-base.js";
import type { RemoteRefs } from "./read-remote-refs.js";
import { rebuildOnBase } from "./rebuild-on-base.js";
import { relateToEnd } from "./relate-to-end.js";
import { notUndoneAt } from "./undone-on-branch.js";

/** A person's commit on the branch conflicts with the base. */
export type Blocked = {
  paths: string[];
  /** Merging the base in is no cure where the branch's history has to be replaced. */
  cure: "merge" | "rebase";
  /** It changes when a person applies the cure, so it tells a new conflict from one that we have reported. */
  mergeBase?: string;
};

/** What a published run starts from, before the journal is applied. */
export type Start = {
  refs: RemoteRefs;
  /** The commit that new commits go on. It may exist only in our store, as when it merges the base in. */
  head: string;
  world: World;
  /** The state files at `head`. */
  stateFiles: StateFiles;
  baseState: State;
  /** What reviewers can see already: the branch's state if it continues, else the base's. */
  shownState: State;
  /** False where there is no branch, or it is replaced because its pull request has ended. */
  continues: boolean;
  /** The base has come to conflict with the branch that continues, or was rewritten under it. */
  conflicted: boolean;
  blocked?: Blocked;
  closed?: Closed;
  notes: ReadonlySet<string>;
};

/** A report branch that has commits of its own. */
type Branch = { tip: string; state: State; style: CommitStyle };

type Head = Pick<Start, "head" | "conflicted" | "blocked"> & { state: State };

/**
 * Finds the commit and the state to start from:
 *
 * - With no branch, that is the base.
 * - With a branch whose pull request has not ended, it is the branch, brought up to date with the base.
 * - After the pull request has ended, it is the base, plus any commits that were pushed to the branch later.
 *
 * It fetches history, which moves the store's shallow boundary, so call it inside `remote.exclusively`.
 */
export async function findStart(
  context: ForgeContext,
  names: BranchNames,
  refs: RemoteRefs,
  settings?: StoredSettings,
): Promise<Start> {
  const { base, pullRequest, endedHead } = refs;
  const states = new CommittedStates(context, names);
  await context.remote.fetch([base]);
  const baseState = await states.at(base);
  const sources = { context, names, base, states, baseState };
  const branch = await readBranch(sources, refs, settings);

  // Only the very same number counts. A higher one may have come with a ledger from another base or repository.
  const isAccounted = [baseState.memory.accounted, branch?.state.memory.accounted].includes(pullRequest?.number);
  const hasEnded = pullRequest !== undefined && pullRequest.state !== "open" && !isAccounted;
  const ended = hasEnded && endedHead ? { ...pullRequest, lastCommit: endedHead } : undefined;
  const continuing = hasEnded ? undefined : branch;

  let found: Head = { head: base, state: baseState, conflicted: false };
  if (continuing) found = await continueBranch(sources, continuing);
  else if (branch && ended) found = await keepLaterCommits(sources, branch, ended);

  const { head, state, conflicted, blocked } = found;
  return {
    refs,
    head,
    world: removeMergedFixes({ ...state, files: await context.store.snapshotOf(head) }, findingsOf(baseState)),
    stateFiles: await states.filesAt(head),
    baseState,
    shownState: continuing?.state ?? baseState,
    continues: continuing !== undefined,
    conflicted,
    blocked,
    closed: ended && (await findClosed(sources, ended)),
    notes: states.notes,
  };
}

/** Undefined if there is no branch, or it is just as its ended pull request left it. */
async function readBranch(
  { context, names, states }: Sources,
  { branch: tip, base, endedHead }: RemoteRefs,
  settings?: StoredSettings,
): Promise<Branch | undefined> {
  if (!tip || tip === endedHead) return undefined;
  await context.remote.deepen(tip, base);
  const state = await states.onBranch(tip);
  const { commit = {}, rules = {} } = settings ?? state.memory.settings ?? {};
  return { tip, state, style: { names, commit, rules, author: context.author } };
}

/** The branch with the base merged in, or built again on a base that was rewritten. */
async function continueBranch(sources: Sources, branch: Branch): Promise<Head> {
  const { context, names, base, baseState } = sources;
  const { tip, style } = branch;
  const mergeBase = await findMergeBase(context, names, tip, base, branch.state.memory.base);
  const ancestor = await stateToMergeFrom(sources, mergeBase.commit);
  const state = removeMergedFixes(mergeStates(ancestor, branch.state, baseState), findingsOf(baseState));
  if (mergeBase.lost.length > 0) {
    const joined = await rebuildOnBase(context, style, { tip, base, behind: mergeBase.lost, state });
    return { ...headOrBlocked(joined, branch, "rebase", mergeBase.commit), conflicted: true };
  }
  if (mergeBase.commit === base) return { head: tip, state, conflicted: false };
  return headOrBlocked(await mergeInBase(context, style, tip, base, state), branch, "merge", mergeBase.commit);
}

/** The base, plus whatever was pushed to the branch after its pull request ended. */
async function keepLaterCommits(
  { context, base, states, baseState }: Sources,
  branch: Branch,
  ended: Ended,
): Promise<Head> {
  const { style } = branch;
  const wasMerged = ended.state === "merged";
  await context.remote.deepen(ended.lastCommit, base);
  await context.remote.deepen(branch.tip, base);
  const { tip, oldCopy } = await relateToEnd(context, style.names, branch.tip, ended.lastCommit, base);
  const behind = oldCopy ? [ended.lastCommit, oldCopy] : [ended.lastCommit];
  const atEnd = await states.atEndOfPullRequest(ended.number, ended.lastCommit, base);
  const ancestors = await commonAncestors(context.store, tip, [...behind, base]);
  const [mergeBase] = ancestors;
  // A branch that was pushed from an old copy lacks the merged state, which must not count as having removed it.
  const isFromOldCopy = oldCopy !== undefined || (wasMerged && !ancestors.includes(ended.lastCommit));
  const ancestor = isFromOldCopy ? await states.atMergeBase(oldCopy ?? mergeBase, base) : atEnd;

  const onBase = findingsOf(baseState);
  const { units, memory } = removeMergedFixes(mergeStates(ancestor, branch.state, baseState), onBase);
  const state = { units, memory: { ...memory, handled: { ...baseState.memory.handled, ...memory.handled } } };
  const closedFixes = wasMerged ? [] : fixesOf(removeMergedFixes(atEnd, onBase)).map(({ fix }) => fix);
  const unwanted = await notUndoneAt(context.store, ended.lastCommit, closedFixes);
  const joined = await rebuildOnBase(context, style, { tip, base, behind, state, unwanted });
  return { ...headOrBlocked(joined, branch, "rebase", mergeBase), conflicted: false };
}

function headOrBlocked(joined: Joined, { tip, state }: Branch, cure: Blocked["cure"], mergeBase?: string): Head {
  if ("head" in joined) return joined;
  return { head: tip, state, conflicted: false, blocked: { paths: joined.conflicts, cure, mergeBase } };
}
