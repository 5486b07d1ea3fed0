import type { KnownFinding, PriorDecision, Unit } from "../../api/task.js";
import { textOf } from "../../core/find-quote.js";
import type { Snapshot } from "../../core/snapshot.js";
import type { UnitNow } from "../../state/decisions.js";
import { decisionCovers, decisionHolds, dismissalCovers, dismissalHolds, forHooks } from "../../state/decisions.js";
import type { Decision, Dismissal, Entry, Unchecked } from "../../state/entry.js";
import { identify } from "../../state/finding-identity.js";
import { followOwnChange } from "../../state/transitions/fixes.js";
import type { EvidenceKey } from "../../workspace/evidence.js";
import type { HookCall } from "../hooks/hook-call.js";
import { valueOfCall } from "../hooks/hook-call.js";
import type { RunContext } from "../run-context.js";
import type { Attempt } from "./attempt-context.js";
import type { JudgedFinding } from "./parse-findings.js";
import { mergeRepeats, parseFindings, withLine } from "./parse-findings.js";

/** The result of judging one unit on one snapshot. */
export type Judging = UnitNow & {
  files: Snapshot;
  /** The text of the unit's file. Like `texts`, it is read only where there are findings or decisions. */
  fileText: string;
  /** The findings that no decision or dismissal hides. */
  findings: JudgedFinding[];
  hiddenCount: number;
  /** The files of the decisions that hid a finding. */
  hiddenBy: string[];
  priorDecisions: PriorDecision[];
  /** What `payload` and `judge` read. */
  evidenceKeys: EvidenceKey[];
  ranCommand: boolean;
  unchecked?: Unchecked;
};

export type JudgeRequest = {
  /** The attempt's own unit, or another that its fix touches. */
  unit: Unit;
  files: Snapshot;
  entry: Entry;
  /** The findings to show to the judge as open. */
  open: readonly KnownFinding[];
  /** For the second look at a fix: a hash of its changes, and the unit's hash before them. */
  afterFix?: { diffHash: string; hashBefore: string };
  /** Findings that an earlier run got from the judge, to take instead of asking it. */
  resumeFrom?: unknown;
};

type UnitTexts = { file: string; payload: string };

const NOT_READ: UnitTexts = { file: "", payload: "" };

/** Calls `payload` and `judge`, checks what they return, and leaves out what reviewers have rejected or dismissed. */
export async function judgeUnit(attempt: Attempt, request: JudgeRequest): Promise<Judging> {
  const { run, cache } = attempt;
  const { unit, files, afterFix } = request;
  const { instance, redact } = run.services;

  const { hash, error, payloadCall: hashedPayload } = await run.scope.hashOf(unit, files);
  if (error) throw error;
  const payloadCall =
    hashedPayload ?? (await cache.call({ name: "payload", files, input: { unit }, label: labelOf(request) }));
  const payload = valueOfCall(payloadCall);

  const entry = afterFix ? followOwnChange(request.entry, afterFix.hashBefore, hash) : request.entry;
  const { decisions = [], dismissals = [] } = entry;
  let read = entry.decisions ? await readTexts(run, request, payload) : NOT_READ;
  const holding = decisions.filter((decision) => decisionHolds(decision, { hash, texts: [read.file, read.payload] }));
  const priorDecisions = decisions.map((decision) => ({ ...forHooks(decision), expired: !holding.includes(decision) }));

  const judgeCall = request.resumeFrom ? undefined : await callJudge(attempt, request, payload, priorDecisions);
  let reported = parseFindings(judgeCall ? valueOfCall(judgeCall) : request.resumeFrom, instance, unit.key, redact);
  if (reported.length > 0 && read === NOT_READ) read = await readTexts(run, request, payload);
  const texts = [read.file, read.payload];
  // Only a model repeats itself. Code means every finding that it returns.
  if (judgeCall?.paid) {
    const open = request.open.map((finding) => identify(instance.name, unit.key, finding));
    reported = mergeRepeats(reported, open, texts);
  }

  const holdingDismissals = dismissals.filter((dismissal) => dismissalHolds(dismissal, hash));
  const { visible, hiddenBy } = hideRejectedAndDismissed(reported, holding, holdingDismissals, texts);
  // What a hashed payload read is covered by the unit's hash, and need not be evidence too.
  const payloadKeys = instance.traits.hashing === "payload" ? [] : payloadCall.view.evidenceKeys;
  return {
    hash,
    texts,
    files,
    fileText: read.file,
    findings: read.file ? visible.map((finding) => withLine(finding, read.file, read.payload)) : visible,
    hiddenCount: reported.length - visible.length,
    hiddenBy,
    priorDecisions,
    evidenceKeys: [...payloadKeys, ...(judgeCall?.view.evidenceKeys ?? [])],
    ranCommand: payloadCall.view.ranCommand || Boolean(judgeCall?.view.ranCommand),
    unchecked: judgeCall ? judgeCall.unchecked : entry.unchecked,
  };
}

function callJudge(
  attempt: Attempt,
  request: JudgeRequest,
  payload: unknown,
  priorDecisions: PriorDecision[],
): Promise<HookCall> {
  const { run, cache } = attempt;
  const { unit, files } = request;
  const openFindings = request.open.map(({ id, ruleId, discriminator, detail, quote, line }) => ({
    id,
    ruleId,
    discriminator,
    detail,
    quote,
    line,
  }));
  const activity = request.afterFix || unit !== attempt.unit ? "checking" : "judging";
  return cache.call({
    name: "judge",
    files,
    input: { unit, payload, priorDecisions, openFindings, recentDecisions: run.recentDecisions },
    label: labelOf(request),
    dependsOn: payload,
    onStart: () => run.services.emit({ kind: "activity", unit: attempt.unit.key, activity }),
  });
}

function labelOf({ unit, afterFix }: JudgeRequest): string {
  return `${unit.key}\0${afterFix?.diffHash ?? ""}`;
}

async function readTexts(
  { scope, services }: RunContext,
  { unit, files }: JudgeRequest,
  payload: unknown,
): Promise<UnitTexts> {
  const isJustTheFile = services.instance.traits.payloadIsFile && unit.path !== undefined;
  return { file: (await scope.fileTextOf(unit, files)) ?? "", payload: isJustTheFile ? "" : textOf(payload) };
}

function hideRejectedAndDismissed(
  findings: readonly JudgedFinding[],
  decisions: readonly Decision[],
  dismissals: readonly Dismissal[],
  texts: readonly string[],
): { visible: JudgedFinding[]; hiddenBy: string[] } {
  const visible: JudgedFinding[] = [];
  const hiddenBy: string[] = [];
  for (const finding of findings) {
    const decision = decisions.find((each) => decisionCovers(each, finding, texts));
    if (decision) hiddenBy.push(decision.file);
    else if (!dismissals.some((each) => dismissalCovers(each, finding, texts))) visible.push(finding);
  }
  return { visible, hiddenBy };
}
