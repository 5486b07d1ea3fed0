import type { State } from "../../state/world.js";
import { entryOf, newSince } from "../../state/world.js";

const MOST_OUTDATED = 10;

/**
 * A finding that is corrected on the base leaves the body, and is no reason for a push. The branch does have to follow
 * where a file with findings has left the task's scope, or many findings have gone: merging would put them on record.
 */
export function isFarBehind(shown: State, now: State): boolean {
  const gone = newSince(shown, now).filter(({ fix }) => !fix);
  // Where a linter is the judge, a file leaves the scope whenever its warnings are corrected.
  const hasLeftScope = (unit: string): boolean =>
    now.memory.settings?.fileUnits === true && entryOf(now, unit).judged === undefined;
  return gone.length > MOST_OUTDATED || gone.some(({ unit }) => hasLeftScope(unit));
}
