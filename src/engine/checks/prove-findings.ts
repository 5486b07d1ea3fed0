import { isRecord } from "../../core/is-record.js";
import { valueOfCall } from "../hooks/hook-call.js";
import type { Attempt } from "../unit/attempt-context.js";
import type { Judged } from "../unit/reach-verdict.js";
import type { Setbacks } from "../unit/setbacks.js";

/** Asks the task's `proveFinding` about each finding that is to be fixed. Gives the verdict with those that are left. */
export async function proveFindings(attempt: Attempt, verdict: Judged, setbacks: Setbacks): Promise<Judged> {
  const { run, unit, cache } = attempt;
  const { instance, redact } = run.services;
  if (!instance.traits.provesFindings) return verdict;
  const { files, hash } = verdict.judging;
  const reported = new Map(verdict.reported);
  const toFix = [];
  for (const finding of verdict.toFix) {
    const judged = reported.get(finding.id);
    if (!judged) continue;
    const call = await cache.call({
      name: "proveFinding",
      files,
      input: { unit, finding: judged.original },
      label: finding.id,
      dependsOn: { hash, finding: judged.original },
      // A proof may take a whole run of the tests, and the fix is proved again on the newest files anyway.
      outlivesOtherFixes: true,
    });
    const { disproved, declined, proved } = Object(valueOfCall(call));
    if (typeof disproved === "string") {
      setbacks.disputed.add(finding.id);
      setbacks.disputeCount++;
      setbacks.lookedAt.add(finding.id);
    } else if (typeof declined === "string") {
      setbacks.decline([finding], redact(declined));
    } else {
      toFix.push(finding);
      if (!isRecord(proved)) continue;
      reported.set(finding.id, { ...judged, original: { ...judged.original, ...proved } });
      // A proof outweighs another model's opinion.
      setbacks.lookedAt.add(finding.id);
    }
  }
  return { ...verdict, reported, toFix };
}
