import type { KnownFinding, PriorDecision, Unit } from "../../api/task.js";
import { textOf } from "../../core/find-quote.js";
import type { Snapshot } from "../../core/snapshot.js";
import {
  covers,
  decisionHolds,
  dismissalHolds,
  dismissed,
  followOwnChange,
  type UnitNow,
} from "../../state/decisions.js";
import type { Decision, Entry, Unchecked } from "../../state/entry.js";
import { identify } from "../../state/finding-identity.js";
import type { EvidenceKey } from "../../workspace/evidence.js";
import { returned } from "../hooks/hook-runner.js";
import type { Turn } from "../run.js";
import { type Found, locate, mergeRepeats, parseFindings } from "./parse-findings.js";

export type Judging = UnitNow & {
  files: Snapshot;
  /** The findings that no decision or dismissal hides. */
  findings: Found[];
  /** For each hidden finding, the decision that hid it; undefined for a dismissal. */
  hidden: (Decision | undefined)[];
  decisions: PriorDecision[];
  /** What `payload` and `judge` asked. */
  questions: EvidenceKey[];
  unchecked?: Unchecked;
  /** One of them ran a command. */
  opaque: boolean;
};

export type JudgeRequest = {
  unit: Unit;
  files: Snapshot;
  entry: Entry;
  /** The findings to show as open. */
  open: readonly KnownFinding[];
  /** For a judging after a fix: what tells that fix from another, and the unit's hash before it. */
  after?: { fix: string; hash: string };
  /** Findings to take in place of asking the judge. */
  known?: unknown;
};

export async function judgeUnit({ run, memo, unit: own }: Turn, request: JudgeRequest): Promise<Judging> {
  const { unit, files, after } = request;
  const { instance, redact, emit } = run.services;
  const hashed = await run.scope.hashOf(unit, files);
  if (hashed.error) throw hashed.error;
  const { hash } = hashed;
  const label = `${unit.key}\0${after?.fix ?? ""}`;
  const payloadCall = hashed.payload ?? (await memo.call(`payload ${label}`, "payload", files, { unit }, undefined));
  const payload = returned(payloadCall);

  const entry = after ? followOwnChange(request.entry, after.hash, hash) : request.entry;
  const payloadText = (): string => (instance.hooks.payload || unit.path === undefined ? textOf(payload) : "");
  const fileText = (): Promise<string | undefined> => files.textIfAny(run.scope.fileOf(unit) ?? "");
  const readTexts = async (): Promise<string[]> => [(await fileText()) ?? "", payloadText()];
  let texts = entry.decisions ? await readTexts() : undefined;
  const holding = entry.decisions?.filter((decision) => decisionHolds(decision, { hash, texts: texts ?? [] })) ?? [];
  const decisions = (entry.decisions ?? []).map((decision) => ({
    ...shown(decision),
    expired: !holding.includes(decision),
  }));

  const openFindings = request.open.map(({ id, ruleId, discriminator, detail, quote, line }) => ({
    id,
    ruleId,
    discriminator,
    detail,
    quote,
    line,
  }));
  const input = { unit, payload, priorDecisions: decisions, openFindings, recentDecisions: run.recentDecisions };
  const announce = (): void =>
    emit({ kind: "activity", unit: own.key, activity: after || unit !== own ? "checking" : "judging" });
  const call = request.known ? undefined : await memo.call(`judge ${label}`, "judge", files, input, payload, announce);
  const found = parseFindings(call ? returned(call) : request.known, instance, unit.key, redact);

  texts ??= found.length > 0 ? await readTexts() : [];
  const views = [...(run.scope.hashing === "payload" ? [] : [payloadCall.view]), ...(call ? [call.view] : [])];
  const judging: Judging = {
    hash,
    texts,
    files,
    findings: [],
    hidden: [],
    decisions,
    questions: views.flatMap((view) => [...view.evidenceKeys]),
    unchecked: call ? call.unchecked : entry.unchecked,
    opaque: payloadCall.view.ranCommand || Boolean(call?.view.ranCommand),
  };
  const dismissals = entry.dismissals?.filter((dismissal) => dismissalHolds(dismissal, hash)) ?? [];
  const open = request.open.map((finding) => identify(instance.name, unit.key, finding));
  // Code means every finding that it returns.
  for (const finding of call?.paid ? mergeRepeats(found, open, texts) : found) {
    const decision = holding.find((each) => covers(each, finding, texts));
    if (decision || dismissals.some((each) => covers(dismissed(each), finding, texts))) judging.hidden.push(decision);
    else judging.findings.push(texts[0] ? locate(finding, texts[0], texts[1] ?? "") : finding);
  }
  return judging;
}

export function shown({ file: _, decidedAt: __, ...decision }: Decision): Omit<PriorDecision, "expired"> {
  return decision;
}
