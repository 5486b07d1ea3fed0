import { isDeepStrictEqual } from "node:util";
import type { Entry } from "../../state/entry.js";
import type { Step } from "../../state/step.js";
import { makeStep } from "../../state/step.js";
import { backlogOf, withUnitsWaiting } from "../../state/waiting.js";
import type { State } from "../../state/world.js";
import { entryOf } from "../../state/world.js";
import type { RunContext } from "../run-context.js";
import type { DueUnit } from "../select/find-due-units.js";
import { findDueUnits } from "../select/find-due-units.js";
import { isRecent } from "../select/recent-units.js";
import type { UnitFilter } from "../select/unit-filter.js";
import { hasWaitingNewFault } from "./room.js";

/**
 * Where findings compete for places in the pull request, units are taken in this order: those that changed lately, those
 * whose findings wait, since they are paid for, and then the rest. Otherwise the order stays as it is.
 */
export async function mostUrgentFirst<Due extends DueUnit>(run: RunContext, units: readonly Due[]): Promise<Due[]> {
  const { room, world } = run;
  if (!room.isLimited || units.length === 0) return [...units];
  const backlog = backlogOf(world);
  if (!room.isFull && backlog.findings + backlog.units === 0) return [...units];

  const marked: Due[] = [];
  for (const due of units) marked.push({ ...due, isRecent: await isRecent(run, due) });
  const rankOf = (due: Due): number => {
    const entry = entryOf(world, due.key);
    if (due.reason !== "waited") return due.isRecent ? 0 : 4;
    if (hasWaitingNewFault(entry)) return 1;
    return entry.waiting?.needsFix ? 2 : 3;
  };
  return marked.sort((a, b) => rankOf(a) - rankOf(b));
}

/** The units whose waiting findings have a place by now. */
export async function findUnitsThatWaited(run: RunContext, filter: UnitFilter): Promise<DueUnit[]> {
  const hasPlace = (entry: Entry): boolean =>
    entry.waiting !== undefined && run.room.admits({ reason: "waited" }, entry);
  if (![...run.world.units.values()].some(hasPlace)) return [];
  const { due } = await findDueUnits(run, await run.scope.hashAll(run.world.files), filter);
  return mostUrgentFirst(
    run,
    due.filter(({ reason }) => reason === "waited"),
  );
}

/** The step that tells the pull request's body how many units are not judged. Undefined if the state says so already. */
export function countUnitsWaiting({ memory }: State, filter: UnitFilter, left: readonly DueUnit[]): Step | undefined {
  // A run that was asked for only some units cannot tell.
  if (filter.units.length > 0 || filter.onlyIn) return undefined;
  const shard = `${filter.shard?.index ?? 1}/${filter.shard?.count ?? 1}`;
  const unitsWaiting = { [shard]: left.filter(({ reason }) => reason !== "waited").length };
  const isKnown = isDeepStrictEqual(withUnitsWaiting(memory.unitsWaiting, unitsWaiting), memory.unitsWaiting);
  return isKnown ? undefined : makeStep({ unitsWaiting });
}
