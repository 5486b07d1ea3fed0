import type { KnownUnit } from "../../api/task.js";
import { fixedFindings, MUTES_KEY, openFindings } from "../../state/entry.js";
import { asKnown } from "../../state/finding-identity.js";
import type { State } from "../../state/world.js";

/** What `scope` is told of the state. */
export function knownUnits({ units }: State): KnownUnit[] {
  return [...units]
    .filter(([key]) => key !== MUTES_KEY)
    .map(([key, entry]) => {
      const { findings = [], decisions = [], waiting, dueAgain, unfinishedFix, toFixAgain, failure } = entry;
      const isOwedWork = Boolean(waiting || dueAgain || unfinishedFix || toFixAgain?.length || failure);
      return {
        key,
        hash: entry.baseline,
        settled: findings.length === 0 && decisions.length === 0 && !isOwedWork,
        openFindings: openFindings(entry).map(asKnown),
        fixedFindings: fixedFindings(entry).map(asKnown),
      };
    });
}
