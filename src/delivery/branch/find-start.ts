import type { StoredSettings } from "../../core/stored-settings.js";
import { commonAncestors } from "../../git/read-history.js";
import type { StateFiles } from "../../state/format/read-state.js";
import { fixesOf, retire } from "../../state/transitions/fixes.js";
import { mergeStates } from "../../state/transitions/merge-states.js";
import { findingsOf, type State, type World } from "../../state/world.js";
import type { ForgeContext } from "../forge-context.js";
import type { BranchNames } from "./branch-names.js";
import type { Closed } from "./carry-over-closed.js";
import type { CommitStyle } from "./commit-messages.js";
import { CommittedStates } from "./committed-states.js";
import { findMergeBase } from "./find-merge-base.js";
import { type Joined, mergeInBase } from "./merge-in-base.js";
import { rebuildOnBase } from "./rebuild-on-base.js";
import type { RemoteRefs } from "./remote-refs.js";

/** A person's commit conflicts with the base. */
export type Blocked = {
  paths: string[];
  /** Merging the base in is no cure where the branch's history has to be replaced. */
  cure: "merge" | "rebase";
  /** The commit that the branch grew from, which changes when a person applies the cure. */
  fork?: string;
};

/** What a published run starts from, before the journal. */
export type Start = {
  tips: RemoteRefs;
  /** The commit that new commits go on. */
  head: string;
  world: World;
  stateFiles: StateFiles;
  baseState: State;
  /** What reviewers can see already: the branch's state if it goes on, else the base's. */
  shown: State;
  /** The branch goes on, rather than being replaced after its pull request ended. */
  continues: boolean;
  /** The base has come to conflict with the branch that goes on, or was rewritten under it. */
  conflicted: boolean;
  blocked?: Blocked;
  /** For a pull request that was closed unmerged and is not accounted for. */
  readClosed?: () => Promise<Closed>;
  notes: ReadonlySet<string>;
};

type Search = { site: ForgeContext; names: BranchNames; tips: RemoteRefs; states: CommittedStates; baseState: State };

/** A branch that has commits of its own. */
type Branch = { tip: string; state: State; voice: CommitStyle };

type Footing = Exclude<Joined, { conflicts: string[] }> & { blocked?: Blocked };

/** The rows of the design's table. It moves the store's shallow boundary, so call it `exclusively`. */
export async function findStart(
  site: ForgeContext,
  names: BranchNames,
  tips: RemoteRefs,
  settings?: StoredSettings,
): Promise<Start> {
  const { base, pullRequest } = tips;
  const states = new CommittedStates(site, names);
  await site.remote.fetch([base]);
  const baseState = await states.at(base);
  const search = { site, names, tips, states, baseState };
  const branch = await readBranch(search, settings);

  // A higher number proves nothing: the ledger may have come from another base branch, or from another repository.
  const accounted = [baseState.memory.accounted, branch?.state.memory.accounted].includes(pullRequest?.number);
  const ended = pullRequest && pullRequest.state !== "open" && !accounted ? pullRequest : undefined;
  const end =
    ended && tips.head ? { number: ended.number, closed: ended.state === "closed", head: tips.head } : undefined;
  const continued = ended ? undefined : branch;
  let footing: Footing = { head: base, state: baseState, conflicted: false };
  if (continued) footing = await continueBranch(search, continued);
  else if (branch && end) footing = await keepLaterCommits(search, branch, end);

  const { head, state, conflicted, blocked } = footing;
  return {
    tips,
    head,
    world: retire({ ...state, files: await site.store.snapshotOf(head) }, findingsOf(baseState)),
    stateFiles: await states.filesAt(head),
    baseState,
    shown: continued?.state ?? baseState,
    continues: continued !== undefined,
    conflicted,
    blocked,
    readClosed: end?.closed ? () => site.remote.exclusively(() => readClosed(search, end)) : undefined,
    notes: states.notes,
  };
}

/** Undefined if there is no branch, or it is as its pull request left it. */
async function readBranch(
  { site, names, tips, states }: Search,
  settings?: StoredSettings,
): Promise<Branch | undefined> {
  const tip = tips.branch;
  if (!tip || tip === tips.head) return undefined;
  await site.remote.deepen(tip, tips.base);
  const state = await states.onBranch(tip);
  const { commit = {}, rules = {} } = settings ?? state.memory.settings ?? {};
  return { tip, state, voice: { names, commit, rules, author: site.author } };
}

/** The branch with the base merged in, or made again on a base that was rewritten. */
async function continueBranch(
  { site, names, tips: { base }, states, baseState }: Search,
  branch: Branch,
): Promise<Footing> {
  const { tip, voice } = branch;
  const fork = await findMergeBase(site, names, tip, base, branch.state.memory.base);
  const state = retire(
    mergeStates(await states.atFork(fork.commit, base), branch.state, baseState),
    findingsOf(baseState),
  );
  if (fork.lost.length > 0) {
    const joined = await rebuildOnBase(site, voice, { tip, base, behind: fork.lost, state });
    return { ...footingOf(joined, branch, "rebase", fork.commit), conflicted: true };
  }
  if (fork.commit === base) return { head: tip, state, conflicted: false };
  return footingOf(await mergeInBase(site, voice, tip, base, state), branch, "merge", fork.commit);
}

type End = { number: number; closed: boolean; head: string };

/** The base, plus whatever was pushed to the branch after its pull request ended. */
async function keepLaterCommits(
  { site, tips: { base }, states, baseState }: Search,
  branch: Branch,
  end: End,
): Promise<Footing> {
  const { tip, voice } = branch;
  await site.remote.deepen(end.head, base);
  await site.remote.deepen(tip, base);
  const atEnd = await states.atEnd(end.number, end.head, base);
  const common = await commonAncestors(site.store, tip, [end.head, base]);
  // A branch that was pushed from an old copy lacks the merged state, which must not count as having removed it.
  const ancestor = end.closed || common.includes(end.head) ? atEnd : await states.atFork(common[0], base);
  const { units, memory } = retire(mergeStates(ancestor, branch.state, baseState), findingsOf(baseState));
  const state = { units, memory: { ...memory, handled: { ...baseState.memory.handled, ...memory.handled } } };
  const unwanted = end.closed ? fixesOf(retire(atEnd, findingsOf(baseState))).map(({ fix }) => fix) : [];
  const joined = await rebuildOnBase(site, voice, { tip, base, behind: [end.head], state, unwanted });
  return { ...footingOf(joined, branch, "rebase", common[0]), conflicted: false };
}

function footingOf(joined: Joined, { tip, state }: Branch, cure: Blocked["cure"], fork: string | undefined): Footing {
  if ("head" in joined) return joined;
  return { head: tip, state, conflicted: false, blocked: { paths: joined.conflicts, cure, fork } };
}

async function readClosed({ site, names, tips: { base }, states }: Search, { number, head }: End): Promise<Closed> {
  await site.remote.deepen(head, base);
  const state = await states.atEnd(number, head, base);
  const { commit = base } = await findMergeBase(site, names, head, base, state.memory.base);
  return { number, head: { commit: head, state }, fork: { commit, state: await states.atFork(commit, base) } };
}
