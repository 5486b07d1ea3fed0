import type { LeftFinding } from "../../api/default-hook-input.js";
import { findQuote } from "../../core/find-quote.js";
import type { LineRange } from "../../core/line-range.js";
import type { StoredFinding } from "../../core/stored-finding.js";
import { linesOfSpans, passagesAround, shareOf } from "../../diff/passages.js";
import type { Checked } from "../checks/check-parts.js";
import { checkParts } from "../checks/check-parts.js";
import { proveFindings } from "../checks/prove-findings.js";
import { confirmFindings } from "../checks/second-look.js";
import { showDiff } from "../checks/show-diff.js";
import { valueOfCall } from "../hooks/hook-call.js";
import type { Attempt } from "./attempt-context.js";
import { judgesChanges } from "./find-changes.js";
import type { Part } from "./fix-parts.js";
import { partsFromEdits, partsFromFix, withoutConflicts } from "./fix-parts.js";
import { meansSeveralPlaces } from "./place-edit.js";
import type { Refusal } from "./proposal.js";
import { filesWith } from "./proposal.js";
import type { Judged, Verdict } from "./reach-verdict.js";
import { originalsOf } from "./reach-verdict.js";
import type { RefusedPart } from "./setbacks.js";
import { Setbacks } from "./setbacks.js";

const NEIGHBOURING_LINES = 4;

export type KeptFix = Checked & { kind: "kept" };

/** The `fix` hook declined to make a fix, or the checks refused all of it. */
export type FixNotKept = Refusal & { kind: "discarded" | "declined" };

type Ending =
  | KeptFix
  | FixNotKept
  | { kind: "not needed" }
  /** No fix could be verified, so none was asked for. */
  | { kind: "not tried"; why: string }
  /** A hook threw, or the run was stopped. */
  | { kind: "cut short"; error: unknown };

export type FixResult = Ending & { setbacks: Setbacks };

type Options = { verify: boolean };

/** Fixes what can be fixed of a verdict's findings. If the task asks for it, the rest are given a second look. */
export async function fixUnit(attempt: Attempt, verdict: Verdict, options: Options): Promise<FixResult> {
  const setbacks = new Setbacks();
  if (verdict.kind === "error") return { kind: "not needed", setbacks };
  try {
    let ending: Ending = { kind: "not needed" };
    if (verdict.toFix.length > 0) {
      const obstacle = await attempt.run.readiness.findObstacle(attempt.unit);
      if (obstacle) return { kind: "not tried", why: obstacle.why, setbacks };
      const proved = await proveFindings(attempt, verdict, setbacks);
      if (proved.toFix.length > 0) ending = await fixWithRepairs(attempt, proved, options, setbacks);
    }
    if (ending.kind !== "kept") await confirmFindings(attempt, verdict, setbacks);
    return { ...ending, setbacks };
  } catch (error) {
    return { kind: "cut short", error, setbacks };
  }
}

/**
 * Edits are applied as they are, and the other findings go to the `fix` hook. If the checks keep nothing, the findings go
 * back to that hook with the reasons, as often as `repairs` allows.
 */
async function fixWithRepairs(
  attempt: Attempt,
  verdict: Judged,
  options: Options,
  setbacks: Setbacks,
): Promise<Ending> {
  const { instance } = attempt.run.services;
  const reviewerNote = verdict.entry.dueAgain?.reviewerNote;
  const note = reviewerNote && `A reviewer asked for another try: ${reviewerNote}`;
  // The judge knew nothing of the note, so its edits may be the very ones that the reviewer did not want.
  const heedsNote = note && instance.traits.judgeTakesFocus;
  const fromEdits = heedsNote ? { parts: [], withoutEdit: verdict.toFix } : partsFromEdits(attempt, verdict);
  let edits = fromEdits.parts;
  let forHook = fromEdits.withoutEdit;
  let feedback = note;
  for (let repairs = 0; ; repairs++) {
    const made = await callFix(attempt, verdict, { findings: forHook, repairs, feedback }, setbacks);
    const checked = await checkParts(attempt, verdict, [...edits, ...made.parts], options, setbacks);
    if (checked) return { ...checked, kind: "kept" };

    const refusals = setbacks.takeRefusals();
    const [first] = refusals;
    if (!first) return { kind: "declined", reason: made.declined ?? [...setbacks.notFixed.values()][0] ?? "" };
    // A task whose own judge gave the edits may have no model to ask.
    const repairable = refusals.filter(
      ({ mayRepair, part }) => mayRepair && (part.call || instance.traits.judgeTakesFocus),
    );
    if (repairable.length === 0 || repairs >= instance.repairs) {
      return { kind: "discarded", reason: first.reason, size: first.size };
    }
    edits = [];
    forHook = verdict.toFix.filter((finding) => repairable.some(({ part }) => part.findings.includes(finding)));
    const reasons = await describeRefusals(attempt, verdict, repairable);
    feedback = note ? `${note}\n\n${reasons}` : reasons;
  }
}

async function callFix(
  attempt: Attempt,
  verdict: Judged,
  request: { findings: StoredFinding[]; repairs: number; feedback?: string },
  setbacks: Setbacks,
): Promise<{ parts: Part[]; declined?: string }> {
  if (request.findings.length === 0) return { parts: [] };
  const { run, unit, cache } = attempt;
  const { instance, redact, emit } = run.services;
  const { judging, entry } = verdict;
  const { feedback } = request;
  // Given the line of the first, the default hook would fix only that one of several places.
  const findings = request.findings.flatMap((finding) => {
    const originals = originalsOf(verdict, [finding]);
    const dropsLine = instance.traits.takesEdits && meansSeveralPlaces(verdict.reported.get(finding.id), judging);
    return dropsLine ? originals.map((original) => ({ ...original, line: undefined })) : originals;
  });
  const priorDecisions = judging.priorDecisions.filter(({ expired }) => !expired);
  const previous = instance.namesPrevious ? await run.previousFiles(entry) : undefined;
  const lines = judgesChanges(instance) ? passagesToFix(judging.fileText, request.findings) : undefined;
  const call = await cache.call({
    name: "fix",
    files: judging.files,
    input: { unit, findings, feedback, priorDecisions, previous, ...(lines && { lines }) },
    label: String(request.repairs),
    dependsOn: { findings, feedback },
    onStart: () => emit({ kind: "activity", unit: unit.key, activity: "fixing" }),
  });

  const { declined, refused, left } = Object(valueOfCall(call));
  if (typeof declined === "string") {
    setbacks.decline(request.findings, redact(declined));
    return { parts: [], declined: redact(declined) };
  }
  const leftOnPurpose = new Map<StoredFinding | undefined, string>();
  for (const { index, reason } of Array.isArray(left) ? (left as LeftFinding[]) : []) {
    leftOnPurpose.set(request.findings[index], redact(`It was left as it is: ${reason}`));
  }
  for (const [finding, reason] of leftOnPurpose) if (finding) setbacks.decline([finding], reason);
  const tried = request.findings.filter((finding) => !leftOnPurpose.has(finding));
  if (tried.length === 0) return { parts: [], declined: [...new Set(leftOnPurpose.values())].join(" ") };

  const parts = await partsFromFix(attempt, verdict, tried, call);
  const changedNothing = call.view.files === call.view.start && call.view.forbiddenChanges.length === 0;
  if (typeof refused !== "string" && !changedNothing) return { parts };
  for (const part of parts) setbacks.refuse(part, { reason: redact(refused ?? "It changed nothing.") });
  return { parts: [] };
}

/** Undefined where the whole file has to be shown. */
function passagesToFix(text: string, findings: readonly StoredFinding[]): LineRange[] | undefined {
  const spans = findings.map(({ quote = "" }) => findQuote(text, quote));
  if (spans.some((each) => each.length === 0)) return undefined;
  const lines = passagesAround(text, linesOfSpans(text, spans.flat()), NEIGHBOURING_LINES);
  return shareOf(text, lines) < 0.5 ? lines : undefined;
}

/** The reasons, and then what was refused, which the next conversation has not seen. */
async function describeRefusals(attempt: Attempt, verdict: Judged, refusals: readonly RefusedPart[]): Promise<string> {
  const reasons = [...new Set(refusals.map(({ reason }) => reason))].join("\n");
  const before = verdict.judging.files;
  const after = filesWith(attempt, verdict, withoutConflicts(refusals.map(({ part }) => part)).kept);
  const diff = await showDiff(attempt.run.services, before, after, after.differences(before));
  return diff === "" ? reasons : `${reasons}\n\nThe refused change:\n${diff}`;
}
