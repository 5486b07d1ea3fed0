import type { PullRequest } from "../../github/find-pull-request.js";
import { keepDecisions } from "../../state/transitions/merge-states.js";
import { type ClosedPullRequest, decisionsOf, type State } from "../../state/world.js";
import type { ForgeContext } from "../forge-context.js";
import type { BranchNames } from "./branch-names.js";
import type { ClosedState } from "./carry-over-closed.js";
import type { CommittedStates } from "./committed-states.js";
import { findMergeBase } from "./find-merge-base.js";
import { isOlder, mayLackMerge, wasReverted } from "./reverted-merge.js";

export type Sources = {
  context: ForgeContext;
  names: BranchNames;
  base: string;
  states: CommittedStates;
  baseState: State;
};

export type Ended = PullRequest & { lastCommit: string };

/** A pull request that has ended without leaving its state on the base or in a later push. Reading it takes a fetch. */
export type Closed = { id: ClosedPullRequest; read(): Promise<ClosedState> };

/** A merge that was reverted, or that went into another branch, counts as a closing. */
export async function findClosed(sources: Sources, ended: Ended): Promise<Closed | undefined> {
  const id = { number: ended.number, head: ended.lastCommit };
  if (ended.state === "merged") {
    const lost = await readLostMerge(sources, ended);
    return lost && { id, read: async () => lost };
  }
  let reading: Promise<ClosedState> | undefined;
  const readOnce = (): Promise<ClosedState> => {
    reading ??= sources.context.remote.exclusively(() => readClosed(sources, id));
    return reading;
  };
  return { id, read: readOnce };
}

async function readClosed(sources: Sources, { number, head }: ClosedPullRequest): Promise<ClosedState> {
  const { context, names, base, states } = sources;
  await context.remote.deepen(head, base);
  const state = await states.atEndOfPullRequest(number, head, base);
  const { commit = base } = await findMergeBase(context, names, head, base, state.memory.base);
  return {
    number,
    head: { commit: head, state },
    mergeBase: { commit, state: await stateToMergeFrom(sources, commit) },
  };
}

async function readLostMerge(sources: Sources, ended: Ended): Promise<ClosedState | undefined> {
  const { context, names, base, states, baseState } = sources;
  const { number, lastCommit } = ended;
  const wentElsewhere = ended.base !== names.base;
  if (!wentElsewhere && !mayLackMerge(baseState, ended)) return undefined;
  await context.remote.deepen(lastCommit, base);
  const head = { commit: lastCommit, state: await states.atEndOfPullRequest(number, lastCommit, base) };
  const isLost = wentElsewhere
    ? isOlder(baseState, head.state)
    : await wasReverted(context, names, head, { commit: base, state: baseState });
  // After a merge commit the base holds the head, so git no longer knows where the branch left it.
  const commit = head.state.memory.base;
  if (!isLost || !commit || !(await context.remote.fetchIfOffered(commit))) return undefined;
  const state = wentElsewhere ? baseState : await stateToMergeFrom(sources, commit);
  return { number, head, mergeBase: { commit, state } };
}

/** The state from which the base's changes are counted. What a revert has taken from the base is no change to follow. */
export async function stateToMergeFrom(sources: Sources, mergeBase: string | undefined): Promise<State> {
  const { context, names, base, states, baseState } = sources;
  const state = await states.atMergeBase(mergeBase, base);
  if (!mergeBase) return state;
  const isReverted = await wasReverted(
    context,
    names,
    { commit: mergeBase, state },
    { commit: base, state: baseState },
  );
  return isReverted ? withOnlyDecisionsOf(baseState, state) : state;
}

/** A decision that only the base has was written by a person, and still has to count as new there. */
function withOnlyDecisionsOf(base: State, merged: State): State {
  const files = new Set(decisionsOf(merged).map(({ file }) => file));
  const units = new Map([...base.units].map(([key, entry]) => [key, keepDecisions(entry, files)]));
  return { units, memory: base.memory };
}
