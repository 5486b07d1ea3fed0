import { entryOf } from "../../state/world.js";
import type { RunContext } from "../run-context.js";
import type { DueUnit } from "../select/find-due-units.js";
import { expectWork } from "./expect-work.js";
import { learnUsualWork, usualWorkOfUnit } from "./learn-from-state.js";
import { Rehearser } from "./rehearse.js";
import type { MeasureOpening, UnitWork, Workload } from "./workload.js";

/** Of more units than this, an even sample is rehearsed. Each of the others is taken to be like the one before it. */
const MOST_REHEARSED = 200;

/** What the queued units are expected to need. It ends a dry run: `run` can ask no model afterwards. */
export async function findWorkload(
  run: RunContext,
  queued: readonly DueUnit[],
  measure: MeasureOpening,
): Promise<Workload> {
  const { room, world, services } = run;
  const { maxUnits, maxPending, concurrency, ownHooksAskModel } = services.instance;
  const fitting = new Set(queued.filter((due) => room.admits(due, entryOf(world, due.key))));
  const rehearser = new Rehearser(run, measure);
  const usualOfTask = await learnUsualWork(run);
  // Once the judge has run, the state says whether it pays.
  const isInDoubt = ownHooksAskModel?.isInDoubt === true && ![...world.units.values()].some(({ judged }) => judged);
  const skipped = new Map<string, string>();
  let mayAskModel = false;
  const workOf = async (due: DueUnit): Promise<UnitWork> => {
    const usual = await usualWorkOfUnit(run, usualOfTask, entryOf(world, due.key));
    const rehearsal = await rehearser.rehearse(due);
    if (rehearsal.kind === "not judged" && rehearsal.skippedFor !== undefined)
      skipped.set(due.key, rehearsal.skippedFor);
    mayAskModel ||= rehearsal.kind === "free" && isInDoubt;
    return expectWork({ run, measure, usual }, due, rehearsal);
  };

  // With no place at all, what does not fit today never will.
  const later = maxPending === 0 ? [] : queued.filter((due) => !fitting.has(due));
  const inOrder = [...fitting, ...later];
  const inNextRun = Math.min(fitting.size, maxUnits);
  const units: Workload["units"] = [];
  for (const group of [inOrder.slice(0, inNextRun), inOrder.slice(inNextRun)]) {
    const step = Math.ceil(group.length / MOST_REHEARSED);
    let work: UnitWork | undefined;
    for (const [index, due] of group.entries()) {
      services.signal.throwIfAborted();
      if (!work || index % step === 0) work = await workOf(due);
      units.push({ work, fitsNow: fitting.has(due) });
    }
  }

  // What a full pull request still admits is urgent, and takes the place of other findings.
  const free = room.isFull ? Number.POSITIVE_INFINITY : room.limit - room.taken;
  const whenEmpty = room.isLimited ? maxPending : Number.POSITIVE_INFINITY;
  return {
    units: skipped.size === units.length ? [] : units,
    skipped,
    mayAskModel,
    maxUnits,
    concurrency,
    places: { now: free, whenEmpty },
  };
}
