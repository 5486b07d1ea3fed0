import type { Conclusion, TurnResult } from "../../api/task.js";
import { messageOf, SkipUnit, Stopped } from "../../core/errors.js";
import { redactData } from "../../core/redact.js";
import type { UnitEnding } from "../../core/run-result.js";
import type { Entry, Waiting } from "../../state/entry.js";
import { openFindings } from "../../state/entry.js";
import type { Step } from "../../state/step.js";
import { makeStep, needsOf, unitUpdate } from "../../state/step.js";
import {
  markReportedOnly,
  postponeFix,
  recordFailedAttempt,
  recordJudging,
  recordSkip,
} from "../../state/transitions/attempt.js";
import { entryOf } from "../../state/world.js";
import type { Attempt } from "./attempt-context.js";
import type { FixResult, KeptFix } from "./fix.js";
import type { Judging } from "./judging.js";
import { judgingRecord } from "./judging-record.js";
import { stepForKeptFix, withSetbacks } from "./kept-fix-step.js";
import { toResume } from "./parse-findings.js";
import type { Judged, Verdict } from "./reach-verdict.js";
import { originalsOf } from "./reach-verdict.js";
import { Setbacks } from "./setbacks.js";

/** How an attempt ended. With no step, its unit stays due as it was. */
export type AttemptResult = {
  step?: Step;
  ending: UnitEnding;
  /** The unit's last judging. */
  judging?: Judging;
  /** Judgings of other units that its fix has paid for, by their keys. */
  otherJudgings?: Map<string, Judging>;
  /** The findings whose fixes have no place in the pull request yet, as the judge returned them. */
  toFixLater?: Waiting["toFix"];
  stopped?: Stopped;
  /** What the `conclude` hook is told. Missing where the attempt was cut short, or all its findings are hidden. */
  forConclude?: TurnResult;
  again?: Conclusion["again"];
  changedBookkeeping?: boolean;
};

/** Works out the step for an attempt. The scheduler applies it. */
export async function resultOfAttempt(attempt: Attempt, verdict: Verdict, fix: FixResult): Promise<AttemptResult> {
  const { run, unit } = attempt;
  if (verdict.kind === "error") return resultOfError(attempt, entryOf(run.world, unit.key), verdict.error);
  return { ...(await resultOfFix(attempt, verdict, fix)), toFixLater: originalsToFixLater(attempt, verdict) };
}

function originalsToFixLater({ run }: Attempt, { toFixLater, reported }: Judged): Waiting["toFix"] {
  const originals = toFixLater.map(({ id }) => {
    const finding = reported.get(id);
    return [id, (finding ? toResume(finding) : []).map((original) => ({ ...original }))] as const;
  });
  return redactData(Object.fromEntries(originals), run.services.secrets.mask);
}

async function resultOfFix(attempt: Attempt, verdict: Judged, fix: FixResult): Promise<AttemptResult> {
  const { run } = attempt;
  const { setbacks } = fix;
  const findings = originalsOf(verdict, withSetbacks(verdict.findings, setbacks));
  const withoutFix = async (discarded?: string): Promise<AttemptResult> =>
    resultWithoutFix(attempt, verdict, await entryWithoutFix(attempt, verdict, setbacks), setbacks, discarded);

  switch (fix.kind) {
    case "not needed": {
      const entry = await entryWithoutFix(attempt, verdict, setbacks);
      const couldBeFixed =
        run.services.instance.writes.length === 0 && findings.some(({ fixable }) => fixable !== false);
      const result = resultWithoutFix(attempt, verdict, couldBeFixed ? markReportedOnly(entry) : entry, setbacks);
      if (findings.length > 0) return { ...result, forConclude: { kind: "reported", findings } };
      return verdict.judging.hiddenCount > 0 ? result : { ...result, forConclude: { kind: "clean", findings } };
    }
    case "kept":
      try {
        return {
          ...(await resultOfKeptFix(attempt, verdict, fix, setbacks)),
          forConclude: { kind: "fixed", findings },
        };
      } catch (error) {
        // Collecting the evidence reads ignored files from the disk. If that fails, only this unit does.
        return resultOfCutShortFix(attempt, verdict, error);
      }
    case "declined":
      return { ...(await withoutFix()), forConclude: { kind: "declined", reason: fix.reason, findings } };
    case "discarded": {
      const { reason, size } = fix;
      return { ...(await withoutFix(reason)), forConclude: { kind: "discarded", reason, size, findings } };
    }
    case "not tried": {
      const entry = await entryToResume(attempt, verdict, `No fix was tried, because ${fix.why}.`);
      return resultWithoutFix(attempt, verdict, entry, setbacks);
    }
    case "cut short":
      return resultOfCutShortFix(attempt, verdict, fix.error);
  }
}

async function resultOfKeptFix(
  attempt: Attempt,
  verdict: Judged,
  kept: KeptFix,
  setbacks: Setbacks,
): Promise<AttemptResult> {
  const { step, judging, stillOpen } = await stepForKeptFix(attempt, verdict, kept, setbacks);
  const otherJudgings = new Map<string, Judging>();
  for (const other of kept.otherUnits) if (other.judging?.paid) otherJudgings.set(other.unit.key, other.judging);
  const disputed = setbacks.disputeCount;
  const ending: UnitEnding = {
    kind: "judged",
    open: countOpen(attempt, stillOpen),
    fixed: kept.fixed.length,
    disputed,
  };
  return { step, ending, judging: { ...judging, hiddenCount: verdict.judging.hiddenCount }, otherJudgings };
}

/** A hook threw. That skips or fails the unit, unless the whole run was stopped, for which no unit is to blame. */
export async function resultOfError(attempt: Attempt, entry: Entry, error: unknown): Promise<AttemptResult> {
  if (error instanceof Stopped) return { ending: { kind: "left" }, stopped: error };
  const { run, unit } = attempt;
  const reason = run.services.redact(messageOf(error));
  const on = { hash: (await run.scope.hashOf(unit, run.world.files)).hash, version: run.dueRules.version };
  if (error instanceof SkipUnit) {
    return { step: stepFor(attempt, recordSkip(entry, on, reason)), ending: { kind: "skipped", reason } };
  }
  const failed = recordFailedAttempt(entry, on, run.dueRules.now);
  return { step: stepFor(attempt, failed), ending: { kind: "failed", reason } };
}

/** The judging is paid for, so it is recorded although the fix did not finish. */
async function resultOfCutShortFix(attempt: Attempt, verdict: Judged, error: unknown): Promise<AttemptResult> {
  const why = attempt.run.services.redact(messageOf(error));
  const entry =
    error instanceof SkipUnit
      ? await entryWithoutFix(attempt, verdict, noneFixed(verdict, `No fix was tried, because ${why}.`))
      : await entryToResume(attempt, verdict, `The fix was cut short, and the next run resumes it. ${why}`);
  if (error instanceof Stopped) return { ...resultWithoutFix(attempt, verdict, entry, new Setbacks()), stopped: error };
  return { ...(await resultOfError(attempt, entry, error)), judging: verdict.judging };
}

async function entryWithoutFix(attempt: Attempt, verdict: Judged, setbacks: Setbacks): Promise<Entry> {
  const { entry, resumed } = verdict;
  const judging = { ...verdict.judging, evidenceKeys: [...verdict.judging.evidenceKeys, ...setbacks.evidenceKeys] };
  const record = await judgingRecord(attempt, entry, judging, withSetbacks(verdict.findings, setbacks));
  // Where the judge was not asked, the judging that was resumed still stands.
  const { judged, notJudged, evidence } = entry;
  return recordJudging(entry, resumed ? { ...record, judged, notJudged, evidence } : record);
}

async function entryToResume(attempt: Attempt, verdict: Judged, notFixed: string): Promise<Entry> {
  const findings = [...verdict.reported.values()].flatMap(toResume).map((finding) => ({ ...finding }));
  const entry = await entryWithoutFix(attempt, verdict, noneFixed(verdict, notFixed));
  return postponeFix(entry, verdict.entry, redactData(findings, attempt.run.services.secrets.mask));
}

function noneFixed({ toFix }: Judged, why: string): Setbacks {
  const setbacks = new Setbacks();
  setbacks.decline(toFix, why);
  return setbacks;
}

function resultWithoutFix(
  attempt: Attempt,
  { judging }: Judged,
  entry: Entry,
  { disputeCount }: Setbacks,
  discarded?: string,
): AttemptResult {
  const open = countOpen(attempt, openFindings(entry));
  const ending: UnitEnding = { kind: "judged", open, fixed: 0, discarded, disputed: disputeCount };
  return { step: stepFor(attempt, entry), ending, judging };
}

/** The review of a contributor's change does not count a file's older findings. */
function countOpen({ run: { change } }: Attempt, open: readonly { id: string }[]): number {
  return open.filter(({ id }) => change?.hasClaimed(id) ?? true).length;
}

/** A step that changes no file. */
function stepFor({ run, unit }: Attempt, entry: Entry): Step {
  const file = run.scope.fileOf(unit);
  // A clean unit needs no file, since its baseline says which text was judged. A finding must not outlive its text.
  const paths = file !== undefined && openFindings(entry).length > 0 ? [file] : [];
  return makeStep({ needs: needsOf(run.world.files, paths), units: [unitUpdate(run.world, unit.key, entry)] });
}
