import type { ReviewedChange } from "../../core/reviewed-change.js";
import type { Step } from "../../state/step.js";
import { makeStep, unitUpdate } from "../../state/step.js";
import { assumeJudged } from "../../state/transitions/reviewed-change.js";
import { entryOf } from "../../state/world.js";
import type { RunContext } from "../run-context.js";

/** A step by which the units in these files count as judged before the change, so that only the change is due. */
export async function assumeJudgedBefore(
  run: RunContext,
  { since, takesUnchanged }: ReviewedChange,
  files: Iterable<string>,
): Promise<Step> {
  const { world, scope, dueRules, services } = run;
  const before = await services.pastCommits.filesAt(since);
  const judged = { version: dueRules.version, at: dueRules.now.toISOString(), commit: since };
  const units = [];
  for (const file of files) {
    if (!before?.entry(file)) continue;
    for (const unit of scope.unitsIn(file)) {
      const hash = takesUnchanged ? undefined : (await scope.hashOf(unit, before)).hash;
      units.push(unitUpdate(world, unit.key, assumeJudged(entryOf(world, unit.key), hash, judged)));
    }
  }
  return makeStep({ units });
}
