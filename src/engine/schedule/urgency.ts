import { backlogOf } from "../../state/waiting.js";
import { entryOf } from "../../state/world.js";
import type { RunContext } from "../run-context.js";
import type { DueUnit } from "../select/find-due-units.js";
import { isRecent } from "../select/recent-units.js";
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
