import type { Step } from "./step.js";
import { isFromReviewer, makeStep } from "./step.js";

/** A shorter list of steps with the same effect, so that night after night of clean judgings does not grow the journal. */
export function compact(applied: readonly Step[]): Step[] {
  const steps: Step[] = [];
  /** For each unit whose last step changed nothing but its entry, that step's index in `steps`. */
  const foldableAt = new Map<string, number>();
  for (const {
    cursor: _cursor,
    unitsWaiting: _unitsWaiting,
    progress: _progress,
    remembered: _remembered,
    ...step
  } of applied) {
    if (step.changes.length > 0 || isFromReviewer(step) || step.units.length > 1) {
      steps.push(step);
      for (const { key } of step.units) foldableAt.delete(key);
      continue;
    }
    for (const update of step.units) {
      const at = foldableAt.get(update.key);
      const was = at === undefined ? undefined : steps[at]?.units.find(({ key }) => key === update.key)?.was;
      // A step that needs a file cannot move forward: a fix between the two steps may have written that file.
      if (at !== undefined && was !== undefined && Object.keys(step.needs).length === 0) {
        steps[at] = makeStep({ units: [{ ...update, was }] });
      } else {
        foldableAt.set(update.key, steps.length);
        steps.push(step);
      }
    }
  }
  const cursor = applied.findLast((step) => step.cursor !== undefined)?.cursor;
  const progress = applied.findLast((step) => step.progress !== undefined)?.progress;
  if (cursor !== undefined || progress !== undefined) steps.push(makeStep({ cursor, progress }));
  const remembered = applied.findLast((step) => step.remembered !== undefined)?.remembered;
  if (remembered) steps.push(makeStep({ remembered }));
  const counts = new Map(applied.flatMap((step) => Object.entries(step.unitsWaiting ?? {})));
  for (const [shard, count] of counts) steps.push(makeStep({ unitsWaiting: { [shard]: count } }));
  return steps;
}
