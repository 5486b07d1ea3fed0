import type { Dispute, FindingToCheck, Focus } from "../../api/default-hook-input.js";
import { SkipUnit } from "../../core/errors.js";
import { findQuote } from "../../core/find-quote.js";
import type { LineRange } from "../../core/line-range.js";
import type { StoredFinding } from "../../core/stored-finding.js";
import { collapse } from "../../core/text.js";
import { changedLines, linesOfSpans, passagesAround } from "../../diff/passages.js";
import { pathsOf } from "../../diff/patch.js";
import type { Splice } from "../../diff/splices.js";
import { applySplices, splicesBetween } from "../../diff/splices.js";
import type { RunContext } from "../run-context.js";
import type { Attempt } from "../unit/attempt-context.js";
import type { Part } from "../unit/fix-parts.js";
import type { JudgeRequest } from "../unit/judge.js";
import { judgeUnit } from "../unit/judge.js";
import { isExactJudging, type Judging } from "../unit/judging.js";
import type { JudgedFinding } from "../unit/parse-findings.js";
import { toResume } from "../unit/parse-findings.js";
import type { Proposal, Refusal } from "../unit/proposal.js";
import type { Judged } from "../unit/reach-verdict.js";
import type { Setbacks } from "../unit/setbacks.js";
import { isStillMade, mayBeFixed, touchesQuote } from "./changed-quotes.js";
import { compareFindings, describeFinding } from "./compare-findings.js";
import { excerptsOf } from "./excerpts.js";
import { findPlacesLeft, leftOverFinding } from "./left-over.js";
import type { OtherUnit } from "./other-units.js";
import { checkOtherUnits, judgeAfterFix } from "./other-units.js";
import { showDiff } from "./show-diff.js";

/** Enough for the rest of a wrapped sentence. */
const LINES_AROUND = 2;
const MOST_OCCURRENCES_SHOWN = 5;

export type SecondLook = {
  /** The unit as judged after the fix. Undefined if the fix deleted it. */
  judging?: Judging;
  /** The findings that the fix has made go away. */
  fixed: StoredFinding[];
  /** New findings, for the occurrences of those findings' quotes that the fix has left. */
  leftOver: StoredFinding[];
  otherUnits: OtherUnit[];
};

export type Dropped = Map<Part, Refusal & { isDispute?: boolean }>;

export type Look =
  | (SecondLook & { kind: "passed" })
  | { kind: "dropped"; dropped: Dropped; judging?: Judging; objections: Set<JudgedFinding> }
  /** Something is wrong that cannot be laid on one part. */
  | (Refusal & { kind: "refused" });

/**
 * The last check of a fix. Judged again, its unit must be better, and no other unit that it touches may be worse.
 *
 * The default judge sees only the changed passages, with each finding and what was changed for it, and may dispute
 * either. It is asked once: `earlier` is its look at a larger fix, of which this proposal is what was left.
 */
export async function takeSecondLook(
  attempt: Attempt,
  verdict: Judged,
  proposal: Proposal,
  setbacks: Setbacks,
  earlier?: Look,
): Promise<Look> {
  const { run, unit } = attempt;
  const changes = await ownChanges(attempt, verdict, proposal);
  const { judgeTakesFocus, provesFixes } = run.services.instance.traits;
  const isExact = isExactJudging(run.services.instance, verdict.judging);
  const left = isExact || provesFixes ? [] : findPlacesLeft(verdict, proposal, changes, setbacks);
  const toCheck = findingsToCheck(verdict, proposal, setbacks);
  const leftInDoubt = left.filter(({ isInDoubt }) => isInDoubt).map(({ finding }) => finding);
  const otherPaths = judgeTakesFocus ? pathsOf(proposal).filter((path) => path !== run.scope.fileOf(unit)) : [];
  const elsewhere = await showDiff(run.services, proposal.before, proposal.after, otherPaths);
  let judging: Judging | undefined;
  try {
    judging = await judgeAfterFix(attempt, proposal, verdict.judging.hash, {
      unit,
      entry: verdict.entry,
      open: verdict.findings.filter(({ id }) => !setbacks.disputed.has(id)),
      ...(judgeTakesFocus && {
        secondLook: (content) => ({
          ...focusOn(verdict, proposal, changes, { toCheck, leftInDoubt }, content),
          elsewhere,
        }),
        known: await answerWithoutAsking(attempt, proposal, toCheck, earlier),
      }),
    });
  } catch (error) {
    if (error instanceof SkipUnit)
      return { kind: "refused", reason: `After it the unit cannot be judged: ${error.message}.` };
    throw error;
  }

  const dropped: Dropped = new Map();
  for (const [finding, dispute] of noteDisputes(run, judging, toCheck, setbacks)) {
    const part = proposal.parts.find(({ findings }) => findings.includes(finding));
    if (part) dropped.set(part, { reason: `A second look disputed it: ${dispute.reason}`, isDispute: true });
  }

  const textAfter = (await run.scope.fileTextOf(unit, proposal.after)) ?? "";
  const { remaining, introduced } = compareFindings(verdict.findings, judging, {
    isExact,
    changes,
    textAfter,
    textsBefore: verdict.judging.texts,
  });
  for (const { finding, culprits } of introduced) {
    const reason = `It introduced a finding: ${describeFinding(finding)}`;
    const parts = proposal.parts.length === 1 ? proposal.parts : partsWith(proposal, culprits);
    if (parts.length === 0) return { kind: "refused", reason };
    for (const part of parts) if (!dropped.has(part)) dropped.set(part, { reason });
  }

  const proofs = provesFixes ? proposal.proofs : undefined;
  const isFixed = (finding: StoredFinding): boolean => {
    // Where a task proves its fixes, a model that reports the finding once more does not outweigh the proof.
    if (proofs) return proofs.has(finding.id) && !(isExact && remaining.has(finding));
    return !remaining.has(finding) && (isExact || !judging || mayBeFixed(finding, verdict, proposal, changes));
  };
  const fixed = verdict.findings.filter((finding) => isFixed(finding) && !setbacks.disputed.has(finding.id));
  for (const part of proposal.parts) {
    const settlesOne = (part.isExact ? part.findings : verdict.findings).some((finding) => fixed.includes(finding));
    if (settlesOne || dropped.has(part)) continue;
    const wasUndone = part.splices.length > 0 && !isStillMade(part, verdict.judging, changes);
    const reason = wasUndone ? "format or verify undid it." : "Judged again, the unit still has every finding.";
    dropped.set(part, { reason });
  }
  if (dropped.size > 0) {
    return { kind: "dropped", dropped, judging, objections: new Set(introduced.map(({ finding }) => finding)) };
  }

  const otherUnits = await checkOtherUnits(attempt, proposal);
  if ("reason" in otherUnits) return { kind: "refused", ...otherUnits };
  const leftOver = left
    .filter(({ finding }) => fixed.includes(finding))
    .flatMap((places) => (judging && leftOverFinding(places, judging, textAfter)) ?? []);
  return { kind: "passed", judging, fixed, leftOver, otherUnits };
}

/** Has a second look taken at the new findings that have no fix and that none has seen yet, if the task asks for that. */
export async function confirmFindings(attempt: Attempt, verdict: Judged, setbacks: Setbacks): Promise<void> {
  const toCheck = verdict.toConfirm.filter(({ id }) => !setbacks.lookedAt.has(id));
  if (toCheck.length === 0) return;
  const { judging: first, entry } = verdict;
  const secondLook = (content: string | undefined): Focus => ({
    lines: content === undefined ? undefined : passagesToCheck(content, [], toCheck),
    toCheck: toCheck.map(({ ruleId, quote, detail }) => ({ ruleId, quote, detail, changes: [], fixed: false })),
  });
  const judging = await judgeUnit(attempt, { unit: attempt.unit, files: first.files, entry, open: [], secondLook });
  noteDisputes(attempt.run, judging, toCheck, setbacks);
  setbacks.evidenceKeys.push(...judging.evidenceKeys);
}

/** The fix's changes to the text of the unit's own file. */
async function ownChanges({ run, unit }: Attempt, { judging }: Judged, proposal: Proposal): Promise<Splice[]> {
  const text = await run.scope.fileTextOf(unit, proposal.after);
  if (text === undefined) return [];
  const ofParts = proposal.parts.flatMap(({ splices }) => splices);
  return applySplices(judging.fileText, ofParts) === text ? ofParts : splicesBetween(judging.fileText, text);
}

function findingsToCheck(
  { findings, toConfirm }: Judged,
  { parts }: Proposal,
  { disputed }: Setbacks,
): StoredFinding[] {
  const wanted = new Set([
    ...parts.filter(({ wasChecked }) => !wasChecked).flatMap((part) => part.findings),
    ...toConfirm,
  ]);
  return findings.filter((finding) => wanted.has(finding) && !disputed.has(finding.id));
}

/** The findings to go by where the model need not be asked: it has seen all of these parts, in this run or an earlier one. */
async function answerWithoutAsking(
  { run, unit }: Attempt,
  proposal: Proposal,
  toCheck: readonly StoredFinding[],
  earlier: Look | undefined,
): Promise<JudgeRequest["known"]> {
  if (earlier?.kind !== "dropped" || !earlier.judging)
    return toCheck.length === 0 ? { findings: [], paid: true } : undefined;
  const text = (await run.scope.fileTextOf(unit, proposal.after)) ?? "";
  const standing = earlier.judging.findings.filter(
    (finding) => !earlier.objections.has(finding) && findQuote(text, finding.quote ?? "").length > 0,
  );
  return { findings: standing.flatMap(toResume), paid: true, evidenceKeys: earlier.judging.evidenceKeys };
}

function focusOn(
  { judging: first }: Judged,
  { parts, patches }: Proposal,
  changes: readonly Splice[],
  { toCheck, leftInDoubt }: Record<"toCheck" | "leftInDoubt", readonly StoredFinding[]>,
  content: string | undefined,
): Focus {
  const described = toCheck.map((finding): FindingToCheck => {
    const part = parts.find(({ findings }) => findings.includes(finding));
    const own = part?.isExact ? part.splices : changes.filter((change) => part && touchesQuote(change, finding, first));
    const shown = excerptsOf(first.fileText, own);
    const { ruleId, quote, detail } = finding;
    return { ruleId, quote, detail, changes: shown, fixed: part !== undefined };
  });
  // Where the fix lies in other files, only judging the whole unit shows whether its findings have gone.
  const isInOwnText =
    patches.length === 1 && changes.length > 0 && first.content !== undefined && content !== first.content;
  if (!isInOwnText || content === undefined) return { toCheck: described };
  const unfixed = toCheck.filter((finding) => !parts.some(({ findings }) => findings.includes(finding)));
  const seesAll = toCheck.some(({ quote }) => !quote);
  const changed = changedLines(first.content ?? "", content);
  const lines = seesAll ? undefined : passagesToCheck(content, changed, [...unfixed, ...leftInDoubt]);
  return { lines, toCheck: described };
}

/** Undefined if one of the findings cannot be pointed at. */
function passagesToCheck(
  content: string,
  changed: LineRange[],
  findings: readonly StoredFinding[],
): LineRange[] | undefined {
  const spans = findings.map(({ quote = "" }) => findQuote(content, quote).slice(0, MOST_OCCURRENCES_SHOWN));
  if (spans.some((each) => each.length === 0)) return undefined;
  return passagesAround(content, [...changed, ...linesOfSpans(content, spans.flat())], 0, LINES_AROUND);
}

/** Records what the second look has seen and disputed, and gives each dispute by its finding. */
function noteDisputes(
  { services }: RunContext,
  judging: Judging | undefined,
  toCheck: readonly StoredFinding[],
  setbacks: Setbacks,
): Map<StoredFinding, Dispute> {
  for (const { id } of toCheck) setbacks.lookedAt.add(id);
  const disputes = new Map<StoredFinding, Dispute>();
  for (const dispute of judging?.disputes ?? []) {
    const finding = toCheck[dispute.index];
    if (!finding) continue;
    disputes.set(finding, { ...dispute, reason: collapse(services.redact(dispute.reason)).toWellFormed() });
    if (dispute.about === "finding") setbacks.disputed.add(finding.id);
  }
  setbacks.disputeCount += disputes.size;
  return disputes;
}

function partsWith({ parts }: Proposal, changes: readonly Splice[]): Part[] {
  return parts.filter(({ splices }) => splices.some((splice) => changes.includes(splice)));
}
