import type { StoredSettings } from "../../core/stored-settings.js";
import { apply } from "../../state/apply.js";
import { unmaskSteps } from "../../state/mask-changes.js";
import type { Step } from "../../state/step.js";
import { isFromReviewer } from "../../state/step.js";
import { removeMergedFixes } from "../../state/transitions/fixes.js";
import type { Memory, World } from "../../state/world.js";
import { findingsOf, isCarriedOver, newSince } from "../../state/world.js";
import type { ForgeContext } from "../forge-context.js";
import type { Comments } from "../pull-request/comments.js";
import type { BranchNames } from "./branch-names.js";
import { carryOver } from "./carry-over-closed.js";
import { isFarBehind } from "./far-behind.js";
import type { Start } from "./find-start.js";
import type { RemoteJournal } from "./remote-journal.js";

/** A report branch as it would be if it were pushed now. */
export type PendingBranch = {
  start: Start;
  /** The start's world, with the `applied` steps. */
  world: World;
  applied: Step[];
  /** The steps from `carryOver`, if the pull request was closed and the journal does not have them yet. */
  carriedOver?: Step[];
  /** The comments of the latest pull request, if there is one. */
  comments?: Comments;
};

/** Applies the journal to the start, after what a closed pull request leaves behind. It changes neither. */
export async function applyJournal(
  context: ForgeContext,
  names: BranchNames,
  start: Start,
  journal: RemoteJournal,
  settings?: StoredSettings,
): Promise<PendingBranch> {
  if (start.blocked) return { start, world: start.world, applied: [] };
  const steps = await unmaskSteps(journal.steps, start.world.files);
  let { world, applied } = apply(start.world, steps);
  let carriedOver: Step[] | undefined;
  if (start.closed && !isCarriedOver(world.memory, start.closed.id)) {
    carriedOver = await carryOver(context, names, await start.closed.read(), start.world, steps);
    const later = await unmaskSteps(journal.stepsAfterClosing, start.world.files);
    ({ world, applied } = apply(start.world, [...carriedOver, ...later]));
  }
  // Where no task is loaded, a closed pull request has later settings than the base, which may have none.
  const latestSettings = settings ?? (await start.closed?.read())?.head.state.memory.settings ?? world.memory.settings;
  const memory = { ...world.memory, settings: latestSettings };
  world = removeMergedFixes({ files: world.files, units: world.units, memory }, findingsOf(start.baseState));
  return { start, world, applied, carriedOver };
}

export function withSteps(pending: PendingBranch, steps: readonly Step[]): PendingBranch {
  if (steps.length === 0) return pending;
  const world = removeMergedFixes(apply(pending.world, steps).world, findingsOf(pending.start.baseState));
  return { ...pending, world, applied: [...pending.applied, ...steps] };
}

/** A push starts CI and notifies reviewers, so it needs one of these reasons. */
export function isWorthPushing({ start, world, applied }: PendingBranch): boolean {
  const hasNews = applied.some(({ changes }) => changes.length > 0) || newSince(world, start.shownState).length > 0;
  const answersReviewer = applied.some((step) => isFromReviewer(step) && step.units.length > 0);
  return hasNews || (start.continues && (start.conflicted || answersReviewer || isFarBehind(start.shownState, world)));
}

/** The memory that goes into the pushed ledger. */
export function memoryToPush({ start, world, comments }: PendingBranch): Memory {
  const { base, pullRequest } = start.refs;
  const isOpen = pullRequest?.state === "open";
  const listed = newSince(world, start.baseState).map(({ id }) => id);
  return {
    ...world.memory,
    base,
    accounted: pullRequest && !isOpen ? pullRequest.number : world.memory.accounted,
    handled: comments?.onlyThese(world.memory.handled),
    announced: isOpen ? world.memory.announced : listed.sort(),
  };
}
