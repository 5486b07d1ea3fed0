import { makeStep } from "../../state/step.js";
import type { AttemptLocks } from "../schedule/locks.js";
import type { Attempt } from "./attempt-context.js";
import type { AttemptResult } from "./attempt-result.js";
import { recordAttempt } from "./attempt-result.js";
import { fixUnit } from "./fix.js";
import { needsFix, reachVerdict, updateVerdict } from "./reach-verdict.js";
import { conclude } from "./update-bookkeeping.js";

/**
 * A unit's whole way: judge it, fix it, check the fix, and make the step that records all that.
 *
 * Many attempts run at once, yet the result is what taking the units one at a time would give. The slow work is done
 * first, side by side, on whatever the files are at that moment. Then the attempt takes the lock and goes through the
 * same work on the newest files. That costs nothing unless another fix has changed a file that it read, since the
 * attempt's cache gives back the result of every other hook call.
 */
export async function attemptUnit(
  attempt: Attempt,
  locks: AttemptLocks,
  isAlone: () => boolean,
): Promise<AttemptResult> {
  const { run, unit } = attempt;

  // Side by side with other attempts.
  let verdict = await reachVerdict(attempt);
  if (needsFix(verdict)) {
    // Two fixes of one file cannot both stand, so the second waits rather than be paid for twice.
    await locks.lockFile(run.scope.fileOf(unit) ?? unit.key);
    // A command may read anything, so a fix that runs one would have to be made again after any other fix.
    if (!isAlone() && !run.hooks.fixesRunCommands) {
      verdict = await updateVerdict(attempt, verdict);
      // This only fills the cache. `verify` has to see every fix before this one, so it waits for the lock.
      await fixUnit(attempt, verdict, { verify: false });
    }
  }

  // One attempt at a time.
  await locks.lockWorld();
  if (wasRemovedByAFix(attempt)) return REMOVED;
  verdict = await updateVerdict(attempt, verdict);
  const fix = await fixUnit(attempt, verdict, { verify: true });
  const result = await recordAttempt(attempt, verdict, fix);
  return conclude(attempt, result);
}

/** The unit's entry is left for the next run, which may need it to follow a rename. */
const REMOVED: AttemptResult = { step: makeStep({}), ending: { kind: "skipped", reason: "a fix removed its file" } };

function wasRemovedByAFix({ run, unit }: Attempt): boolean {
  const file = run.scope.fileOf(unit);
  return file !== undefined && run.startFiles.kind(file) !== undefined && run.world.files.kind(file) === undefined;
}
