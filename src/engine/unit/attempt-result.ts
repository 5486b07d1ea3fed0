import type { Conclusion, TurnResult } from "../../api/task.js";
import { messageOf, SkipUnit, Stopped } from "../../core/errors.js";
import { hash } from "../../core/hash.js";
import { allFromRoot } from "../../core/paths.js";
import { redactData } from "../../core/redact.js";
import type { UnitEnding } from "../../core/run-result.js";
import type { StoredFinding } from "../../core/stored-finding.js";
import { diffHash, pathsOf } from "../../diff/patch.js";
import type { Entry, FixRecord } from "../../state/entry.js";
import { openFindings } from "../../state/entry.js";
import type { Step, UnitUpdate } from "../../state/step.js";
import { makeStep, needsOf, unitUpdate } from "../../state/step.js";
import type { JudgingRecord } from "../../state/transitions/attempt.js";
import {
  addFix,
  markReportedOnly,
  postponeFix,
  recordDeletion,
  recordFailedAttempt,
  recordJudging,
  recordSkip,
} from "../../state/transitions/attempt.js";
import { followOwnChange } from "../../state/transitions/fixes.js";
import type { State } from "../../state/world.js";
import { entryOf } from "../../state/world.js";
import type { EvidenceKey } from "../../workspace/evidence.js";
import { pathOfKey, pathRead } from "../../workspace/evidence.js";
import type { Attempt } from "./attempt-context.js";
import type { FixResult, KeptFix } from "./fix.js";
import type { Judging } from "./judge.js";
import type { Judged, Verdict } from "./reach-verdict.js";
import { originalsOf } from "./reach-verdict.js";
import { toStoredFindings } from "./to-stored-findings.js";

/** How an attempt ended. With no step, its unit stays due as it was. */
export type AttemptResult = {
  step?: Step;
  ending: UnitEnding;
  /** The unit's last judging. */
  judging?: Judging;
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
  const findings = originalsOf(verdict, verdict.findings);

  switch (fix.kind) {
    case "not needed": {
      const entry = await entryWithoutFix(attempt, verdict);
      const couldBeFixed =
        run.services.instance.writes.length === 0 && findings.some(({ fixable }) => fixable !== false);
      const result = resultWithoutFix(attempt, verdict, couldBeFixed ? markReportedOnly(entry) : entry);
      if (findings.length > 0) return { ...result, forConclude: { kind: "reported", findings } };
      return verdict.judging.hiddenCount > 0 ? result : { ...result, forConclude: { kind: "clean", findings } };
    }
    case "kept":
      try {
        return { ...(await resultOfKeptFix(attempt, verdict, fix)), forConclude: { kind: "fixed", findings } };
      } catch (error) {
        // Collecting the evidence reads ignored files from the disk. If that fails, only this unit does.
        return resultOfCutShortFix(attempt, verdict, error);
      }
    case "declined": {
      const entry = await entryWithoutFix(attempt, verdict, fix.reason);
      return { ...resultWithoutFix(attempt, verdict, entry), forConclude: { ...fix, findings } };
    }
    case "discarded": {
      const entry = await entryWithoutFix(attempt, verdict, `The fix was discarded. ${fix.reason}`);
      return { ...resultWithoutFix(attempt, verdict, entry, fix.reason), forConclude: { ...fix, findings } };
    }
    case "not tried":
      return resultWithoutFix(
        attempt,
        verdict,
        await entryToResume(attempt, verdict, `No fix was tried, because ${fix.why}.`),
      );
    case "cut short":
      return resultOfCutShortFix(attempt, verdict, fix.error);
  }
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
      ? await entryWithoutFix(attempt, verdict, `No fix was tried, because ${why}.`)
      : await entryToResume(attempt, verdict, `The fix was cut short, and the next run resumes it. ${why}`);
  if (error instanceof Stopped) return { ...resultWithoutFix(attempt, verdict, entry), stopped: error };
  return { ...(await resultOfError(attempt, entry, error)), judging: verdict.judging };
}

/** `notFixed` tells reviewers why the findings that were to be fixed are not. */
async function entryWithoutFix(attempt: Attempt, verdict: Judged, notFixed?: string): Promise<Entry> {
  const { entry, judging, toFix, resumed } = verdict;
  const findings = verdict.findings.map((finding) => (toFix.includes(finding) ? { ...finding, notFixed } : finding));
  const record = await judgingRecord(attempt, judging, findings);
  // Where the judge was not asked, the date and the evidence of the judging that was resumed still stand.
  return recordJudging(entry, resumed ? { ...record, judged: entry.judged, evidence: entry.evidence } : record);
}

async function entryToResume(attempt: Attempt, verdict: Judged, notFixed: string): Promise<Entry> {
  const originals = originalsOf(verdict, verdict.findings).map((original) => ({ ...original }));
  const entry = await entryWithoutFix(attempt, verdict, notFixed);
  return postponeFix(entry, verdict.entry, redactData(originals, attempt.run.services.redact));
}

function resultWithoutFix(
  attempt: Attempt,
  { findings, judging }: Judged,
  entry: Entry,
  discarded?: string,
): AttemptResult {
  return {
    step: stepFor(attempt, entry),
    ending: { kind: "judged", open: findings.length, fixed: 0, discarded },
    judging,
  };
}

/** A step that changes no file. */
function stepFor({ run, unit }: Attempt, entry: Entry): Step {
  const file = run.scope.fileOf(unit);
  // A clean unit needs no file, since its baseline says which text was judged. A finding must not outlive its text.
  const paths = file !== undefined && openFindings(entry).length > 0 ? [file] : [];
  return makeStep({ needs: needsOf(run.world.files, paths), units: [unitUpdate(run.world, unit.key, entry)] });
}

async function resultOfKeptFix(attempt: Attempt, verdict: Judged, kept: KeptFix): Promise<AttemptResult> {
  const { run, unit } = attempt;
  const { proposal, fixed } = kept;
  const first = verdict.judging;
  const last = kept.judging ?? { ...first, hash: "deleted" };
  const record: FixRecord = {
    id: hash(`${unit.key}\0${diffHash(proposal.patches)}`),
    order: run.nextFixOrder,
    findings: fixed.map(({ id }) => id),
    before: first.hash,
    after: last.hash,
    patches: proposal.patches,
  };
  const fix = {
    files: allFromRoot(run.services.instance.root, pathsOf(proposal)),
    fixedAt: run.dueRules.now.toISOString(),
    fragment: last.hash,
  };
  const stillOpen = openAfterFix(attempt, verdict, kept);
  const findings = [...stillOpen, ...fixed.map((finding) => ({ ...finding, fix, notFixed: undefined }))];

  let entry = recordJudging(verdict.entry, await judgingRecord(attempt, first, verdict.findings));
  entry = followOwnChange(entry, first.hash, last.hash);
  entry = recordJudging(entry, await judgingRecord(attempt, last, findings));
  entry = addFix(entry, record, proposal.edits);
  if (!kept.judging) entry = recordDeletion(entry);

  const pathsRead = [...first.evidenceKeys, ...kept.evidenceKeys, ...last.evidenceKeys].map(pathRead);
  const needed = [...pathsOf(proposal), ...pathsRead, run.scope.fileOf(unit)].filter((path) => path !== undefined);
  const rules = [...new Set(fixed.map(({ ruleId }) => ruleId))].sort();
  const step: Step = {
    changes: await proposal.after.changesSince(proposal.before),
    needs: needsOf(proposal.before, needed),
    units: [unitUpdate(run.world, unit.key, entry), ...updatesOfOtherUnits(run.world, kept)],
    commit: { kind: "fix", id: record.id, unit: unit.key, rules },
  };
  return { step, ending: { kind: "judged", open: stillOpen.length, fixed: fixed.length }, judging: last };
}

/** What the second look found, and what it overlooked although the fix did not touch it. */
function openAfterFix(attempt: Attempt, verdict: Judged, { judging, fixed }: KeptFix): StoredFinding[] {
  const found = judging ? toStoredFindings(attempt, verdict.entry, judging, verdict.findings).findings : [];
  const overlooked = verdict.findings.filter(
    (finding) => !fixed.includes(finding) && !found.some(({ id }) => id === finding.id),
  );
  return [...found, ...overlooked];
}

/** What reviewers said of other units has to outlive the change that the fix makes to their hashes. */
function updatesOfOtherUnits(state: State, { otherUnits }: KeptFix): UnitUpdate[] {
  const updates: UnitUpdate[] = [];
  for (const { key, from, to } of otherUnits) {
    const entry = entryOf(state, key);
    if (entry.decisions || entry.dismissals) updates.push(unitUpdate(state, key, followOwnChange(entry, from, to)));
  }
  return updates;
}

async function judgingRecord(
  { run, unit }: Attempt,
  judging: Judging,
  findings: readonly StoredFinding[],
): Promise<JudgingRecord> {
  const { version, now, ownsStaleness } = run.dueRules;
  const ownFile = run.scope.fileOf(unit);
  // The unit's own file is covered by its hash, and the `context` files by the task's version.
  const isCovered = (key: EvidenceKey): boolean =>
    (ownFile !== undefined && pathOfKey(key) === ownFile) || run.contextFiles.evidenceKeys.has(key);
  const keys = new Set(judging.evidenceKeys.filter((key) => !isCovered(key)));
  const { hash, texts, unchecked, hiddenBy } = judging;
  const evidence = ownsStaleness ? undefined : await run.hooks.evidence.collect(judging.files, keys);
  return { hash, texts, judged: { version, at: now.toISOString() }, evidence, unchecked, findings, hiddenBy };
}
