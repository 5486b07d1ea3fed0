import { makeStep } from "../../state/step.js";
import type { AttemptLocks } from "../schedule/locks.js";
import type { Attempt } from "./attempt-context.js";
import type { AttemptResult } from "./attempt-result.js";
import { resultOfAttempt } from "./attempt-result.js";
import { fixUnit } from "./fix.js";
import type { Verdict } from "./reach-verdict.js";
import { needsFix, reachVerdict, updateVerdict } from "./reach-verdict.js";
import { updateBookkeeping } from "./update-bookkeeping.js";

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
    if (!isAlone()) verdict = await fixAhead(attempt, verdict);
  } else {
    // With nothing to fix, this only has a second look taken at the new findings, to fill the cache.
    await fixUnit(attempt, verdict, { verify: false });
  }

  // One attempt at a time.
  await locks.lockWorld();
  if (wasRemovedByAFix(attempt)) return REMOVED;
  verdict = await updateVerdict(attempt, verdict);
  const fix = await fixUnit(attempt, verdict, { verify: true });
  const result = await resultOfAttempt(attempt, verdict, fix);
  return updateBookkeeping(attempt, result);
}

/**
 * Makes the fix and judges it before taking the lock, only to fill the cache: the result is dropped. It is not verified
 * here, since `verify` has to see every fix that is kept before this one.
 */
async function fixAhead(attempt: Attempt, verdict: Verdict): Promise<Verdict> {
  // A command may read anything, so the cache could not give back such a fix after any other.
  if (attempt.run.hooks.fixesRunCommands) return verdict;
  const updated = await updateVerdict(attempt, verdict);
  await fixUnit(attempt, updated, { verify: false });
  return updated;
}

/** The unit's entry is left for the next run, which may need it to follow a rename. */
const REMOVED: AttemptResult = { step: makeStep({}), ending: { kind: "skipped", reason: "a fix removed its file" } };

function wasRemovedByAFix({ run, unit }: Attempt): boolean {
  const file = run.scope.fileOf(unit);
  return file !== undefined && run.startFiles.kind(file) !== undefined && run.world.files.kind(file) === undefined;
}
