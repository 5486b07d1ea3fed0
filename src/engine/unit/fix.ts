import { pathsOf } from "../../diff/patch.js";
import type { EvidenceKey } from "../../workspace/evidence.js";
import { checkLimits } from "../checks/limits.js";
import type { SecondLook } from "../checks/second-look.js";
import { takeSecondLook } from "../checks/second-look.js";
import { verifyFix } from "../checks/verify.js";
import type { HookCall } from "../hooks/hook-call.js";
import { valueOfCall } from "../hooks/hook-call.js";
import type { Attempt } from "./attempt-context.js";
import type { Proposal, Refusal } from "./proposal.js";
import { makeProposal } from "./proposal.js";
import type { Judged, Verdict } from "./reach-verdict.js";
import { originalsOf } from "./reach-verdict.js";

export type KeptFix = SecondLook & { kind: "kept"; proposal: Proposal; evidenceKeys: EvidenceKey[] };

/** The `fix` hook declined to make a fix, or a check refused it. */
export type FixNotKept = Refusal & { kind: "discarded" | "declined" };

export type FixResult =
  | KeptFix
  | FixNotKept
  | { kind: "not needed" }
  /** No fix could be verified, so none was asked for. */
  | { kind: "not tried"; why: string }
  /** A hook threw, or the run was stopped. */
  | { kind: "cut short"; error: unknown };

type Options = { verify: boolean };

/** Asks for a fix and checks it. A refused one goes back with the reason, as often as `repairs` allows. */
export async function fixUnit(attempt: Attempt, verdict: Verdict, options: Options): Promise<FixResult> {
  if (verdict.kind === "error" || verdict.toFix.length === 0) return { kind: "not needed" };
  const { run, unit } = attempt;
  const { instance, redact } = run.services;
  const reviewerNote = verdict.entry.dueAgain?.reviewerNote;
  const note = reviewerNote && `A reviewer asked for another try: ${reviewerNote}`;
  try {
    const obstacle = await run.readiness.findObstacle(unit);
    if (obstacle) return { kind: "not tried", why: obstacle.why };

    let feedback = note;
    for (let repairs = 0; ; repairs++) {
      const call = await callFix(attempt, verdict, repairs, feedback);
      const result = await checkFix(attempt, verdict, call, options);
      if (result.kind === "kept") return result;
      const reason = redact(result.reason);
      if (result.kind === "declined" || repairs >= instance.repairs) return { ...result, reason };
      feedback = note ? `${note}\n\n${reason}` : reason;
    }
  } catch (error) {
    return { kind: "cut short", error };
  }
}

function callFix(
  { run, unit, cache }: Attempt,
  verdict: Judged,
  repairs: number,
  feedback?: string,
): Promise<HookCall> {
  const findings = originalsOf(verdict, verdict.toFix);
  const priorDecisions = verdict.judging.priorDecisions.filter(({ expired }) => !expired);
  return cache.call({
    name: "fix",
    files: verdict.judging.files,
    input: { unit, findings, feedback, priorDecisions },
    label: String(repairs),
    dependsOn: { findings, feedback },
    onStart: () => run.services.emit({ kind: "activity", unit: unit.key, activity: "fixing" }),
  });
}

/** The three checks, the cheapest first: the limits, `verify`, and the second look. */
async function checkFix(
  attempt: Attempt,
  verdict: Judged,
  call: HookCall,
  options: Options,
): Promise<KeptFix | FixNotKept> {
  const { declined, refused } = Object(valueOfCall(call));
  if (typeof refused === "string") return { kind: "discarded", reason: refused };
  if (typeof declined === "string") return { kind: "declined", reason: declined };

  // A cached call was made on older files, so its changes are laid over the present ones.
  const after = verdict.judging.files.with(await call.view.changes());
  const { forbiddenChanges } = call.view;
  let proposal = await makeProposal(attempt, verdict, { after, forbiddenChanges }, call.paid);
  let refusal = await checkLimits(attempt, proposal);
  if (refusal) return { kind: "discarded", ...refusal };

  if (options.verify) {
    const verified = await verifyFix(attempt.run.hooks, attempt.unit, proposal.after, pathsOf(proposal));
    if ("reason" in verified) return { kind: "discarded", ...verified };
    // A `verify` hook may add to the fix, as a formatter does, and what it adds has to keep to the limits too.
    if (verified.after !== proposal.after || verified.forbiddenChanges.length > 0) {
      proposal = await makeProposal(attempt, verdict, verified, call.paid);
      refusal = await checkLimits(attempt, proposal);
      if (refusal) return { kind: "discarded", ...refusal };
    }
  }

  const secondLook = await takeSecondLook(attempt, verdict, proposal);
  if ("reason" in secondLook) return { kind: "discarded", ...secondLook };
  return { kind: "kept", ...secondLook, proposal, evidenceKeys: [...call.view.evidenceKeys] };
}
