import type { DefaultJudgeResult, Dispute, Focus } from "../../api/default-hook-input.js";
import type { Finding, KnownFinding, PriorDecision, Unit } from "../../api/task.js";
import { textOf } from "../../core/find-quote.js";
import type { Snapshot } from "../../core/snapshot.js";
import type { StoredFinding } from "../../core/stored-finding.js";
import type { Instance } from "../../instance/instance.js";
import { whyNotWritable } from "../../instance/writable-paths.js";
import { coverFinder, decisionHolds, dismissalHolds, forHooks, subjectOfDismissal } from "../../state/decisions.js";
import type { Decision, Dismissal, Entry } from "../../state/entry.js";
import { asKnown, identify, matchFindings } from "../../state/finding-identity.js";
import { followOwnChange } from "../../state/transitions/fixes.js";
import type { EvidenceKey } from "../../workspace/evidence.js";
import type { HookCall } from "../hooks/hook-call.js";
import { valueOfCall } from "../hooks/hook-call.js";
import type { RunContext } from "../run-context.js";
import type { Attempt } from "./attempt-context.js";
import { contentOf, findChanges } from "./find-changes.js";
import type { Judging } from "./judging.js";
import type { JudgedFinding } from "./parse-findings.js";
import { mergeRepeats, parseFindings, withLine } from "./parse-findings.js";

export type JudgeRequest = {
  /** The attempt's own unit, or another that its fix touches. */
  unit: Unit;
  files: Snapshot;
  entry: Entry;
  /** The findings to show to the judge as open. */
  open: readonly KnownFinding[];
  /** For a judging after a fix: a hash of its changes, and the unit's hash before them. */
  afterFix?: { diffHash: string; hashBefore: string };
  /** Only what has changed since the last judging need be judged, if the task allows that. */
  mayJudgeChanges?: boolean;
  /** Makes it a second look. It is given the payload's main text. */
  secondLook?(content: string | undefined): Focus;
  /** Findings that the judge has given before, to take instead of asking it. */
  known?: { findings: unknown; paid: boolean; evidenceKeys?: readonly EvidenceKey[] };
};

type UnitTexts = { file: string; payload: string };

const NOT_READ: UnitTexts = { file: "", payload: "" };

/** Calls `payload` and `judge`, checks what they return, and leaves out what reviewers have rejected or dismissed. */
export async function judgeUnit(attempt: Attempt, request: JudgeRequest): Promise<Judging> {
  const { run, cache } = attempt;
  const { unit, files, afterFix, known } = request;
  const { instance } = run.services;

  const { hash, error, payloadCall: hashedPayload } = await run.scope.hashOf(unit, files);
  if (error) throw error;
  const previous = instance.namesPrevious ? await run.previousFiles(request.entry) : undefined;
  const payloadCall =
    hashedPayload ?? (await cache.call({ name: "payload", files, input: { unit, previous }, label: labelOf(request) }));
  const payload = valueOfCall(payloadCall);
  const content = contentOf(payload);

  const entry = afterFix ? followOwnChange(request.entry, afterFix.hashBefore, hash) : request.entry;
  const { decisions = [], dismissals = [] } = entry;
  let read = entry.decisions ? await readTexts(run, request, payload) : NOT_READ;
  const holding = new Set(decisions.filter((each) => decisionHolds(each, { hash, texts: [read.file, read.payload] })));
  const priorDecisions = decisions.map((decision) => ({ ...forHooks(decision), expired: !holding.has(decision) }));

  const changes =
    request.mayJudgeChanges && !known
      ? await findChanges(attempt, entry, { files, hash, payload, readByPayload: payloadCall.view.evidenceKeys })
      : undefined;
  const focus = request.secondLook?.(content) ?? changes?.focus;
  const needsJudge = !known && (!changes || changes.focus !== undefined);
  const judgeCall = needsJudge
    ? await callJudge(attempt, request, { payload, previous, priorDecisions, focus })
    : undefined;
  const answer = judgeCall ? answerOf(instance, judgeCall) : { findings: known?.findings ?? [], disputes: [] };

  const hasFindings = !Array.isArray(answer.findings) || answer.findings.length > 0 || changes?.carried.length;
  if (hasFindings && read === NOT_READ) read = await readTexts(run, request, payload);
  const texts = [read.file, read.payload];
  let reported = parseFindings(answer.findings, run.services, unit.key, read.file);
  // Only a model repeats itself. Code means every finding that it returns.
  if (judgeCall?.paid) {
    const open = request.open.map((finding) => identify(instance.name, unit.key, finding));
    reported = mergeRepeats(reported, open, texts);
  }
  // The judge may report the same words in a passage. Fixing only those would close the finding, and forget the others.
  const carried = changes?.carried ?? [];
  const twins = matchFindings(reported, carried, texts);
  reported = [
    ...reported.filter((finding) => !twins.has(finding)),
    ...parseFindings(carried.map(asReported), run.services, unit.key, read.file),
  ];

  const holdingDismissals = dismissals.filter((dismissal) => dismissalHolds(dismissal, hash));
  const { visible, hiddenBy } = hideRejectedAndDismissed(reported, [...holding], holdingDismissals, texts, (rule) =>
    run.mutes.covering(unit, rule),
  );
  // What a hashed payload read is covered by the unit's hash, and need not be evidence too.
  const payloadKeys = instance.traits.hashing === "payload" ? [] : payloadCall.view.evidenceKeys;
  return {
    hash,
    texts,
    files,
    fileText: read.file,
    content,
    findings: read.file ? visible.map((finding) => withLine(finding, read.file, read.payload)) : visible,
    hiddenCount: reported.length - visible.length,
    hiddenBy,
    priorDecisions,
    evidenceKeys: [...payloadKeys, ...(judgeCall?.view.evidenceKeys ?? known?.evidenceKeys ?? [])],
    ranCommand: payloadCall.view.ranCommand || Boolean(judgeCall?.view.ranCommand),
    paid: judgeCall?.paid ?? known?.paid ?? false,
    unchecked: judgeCall ? judgeCall.unchecked : entry.unchecked,
    notes: judgeCall ? judgeCall.notes : entry.notes,
    disputes: answer.disputes,
    changes,
  };
}

function callJudge(
  attempt: Attempt,
  request: JudgeRequest,
  input: { payload: unknown; previous?: Snapshot; priorDecisions: PriorDecision[]; focus?: Focus },
): Promise<HookCall> {
  const { run, cache } = attempt;
  const { unit, files } = request;
  const { instance, emit } = run.services;
  const openFindings = request.open.map(asKnown);
  const afterFix = request.afterFix !== undefined;
  const { focus, ...common } = input;
  const forDefaultJudge = instance.traits.judgeTakesFocus && { focus, takesEdits: takesEdits(run, unit) };
  const activity = request.afterFix || request.secondLook || unit !== attempt.unit ? "checking" : "judging";
  return cache.call({
    name: "judge",
    files,
    input: {
      unit,
      ...common,
      afterFix,
      openFindings,
      notesBefore: request.entry.notes ?? {},
      recentDecisions: run.recentDecisions,
      ...forDefaultJudge,
    },
    label: labelOf(request),
    dependsOn: { payload: input.payload, focus },
    onStart: () => emit({ kind: "activity", unit: attempt.unit.key, activity }),
  });
}

/** Whether the runner would apply a finding's `replacement` to this unit. */
export function takesEdits({ services, scope, startFiles }: RunContext, unit: Unit): boolean {
  if (scope.isIgnored(unit, startFiles)) return false;
  const { instance } = services;
  const file = scope.fileOf(unit);
  return instance.traits.takesEdits && file !== undefined && whyNotWritable(instance, unit, [file]) === undefined;
}

function answerOf({ traits }: Instance, call: HookCall): { findings: unknown; disputes: Dispute[] } {
  const value = valueOfCall(call);
  return traits.judgeTakesFocus ? (value as DefaultJudgeResult) : { findings: value, disputes: [] };
}

function labelOf({ unit, afterFix, secondLook }: JudgeRequest): string {
  return `${unit.key}\0${afterFix?.diffHash ?? (secondLook ? "second look" : "")}`;
}

async function readTexts(
  { scope, services }: RunContext,
  { unit, files }: JudgeRequest,
  payload: unknown,
): Promise<UnitTexts> {
  const isJustTheFile = services.instance.traits.payloadIsFile && unit.path !== undefined;
  return { file: (await scope.fileTextOf(unit, files)) ?? "", payload: isJustTheFile ? "" : textOf(payload) };
}

export function asReported({ ruleId, discriminator, detail, quote, line, replacement }: StoredFinding): Finding {
  return { ruleId, discriminator, detail, quote, line, ...(replacement !== undefined && { replacement }) };
}

function hideRejectedAndDismissed(
  findings: readonly JudgedFinding[],
  decisions: readonly Decision[],
  dismissals: readonly Dismissal[],
  texts: readonly string[],
  muteOf: (rule: string) => string | undefined,
): { visible: JudgedFinding[]; hiddenBy: string[] } {
  const findDecision = coverFinder(decisions, texts);
  const findDismissal = coverFinder(dismissals.map(subjectOfDismissal), texts);
  const visible: JudgedFinding[] = [];
  const hiddenBy: string[] = [];
  for (const finding of findings) {
    const hider = findDecision(finding)?.file ?? muteOf(finding.ruleId);
    if (hider) hiddenBy.push(hider);
    else if (!findDismissal(finding)) visible.push(finding);
  }
  return { visible, hiddenBy };
}
