import type { Snapshot } from "../../core/snapshot.js";
import { withClaims } from "../../diff/claims.js";
import { makePatches } from "../../diff/patch.js";
import type { Size } from "../../instance/fix-size.js";
import { sizeOf, whyTooLarge } from "../../instance/fix-size.js";
import { instanceFor } from "../../instance/overrides.js";
import { tracesOf } from "../../state/edit-history.js";
import type { Entry } from "../../state/entry.js";
import type { EvidenceKey } from "../../workspace/evidence.js";
import { breaksLimits, type Proposal } from "../checks/limits.js";
import { type Confirmed, confirm } from "../checks/second-look.js";
import { verify } from "../checks/verify.js";
import { returned } from "../hooks/hook-runner.js";
import type { Turn } from "../run.js";
import type { Judging } from "./judge.js";
import type { Tracked } from "./record.js";

export type Kept = Confirmed & { kind: "kept"; proposal: Proposal; questions: EvidenceKey[] };
export type Refused = { kind: "discarded" | "declined"; reason: string; size?: Size };

export type FixRequest = {
  entry: Entry;
  judging: Judging;
  /** Every open finding of the unit. */
  tracked: Tracked[];
  /** Those of them to fix. */
  wanted: Tracked[];
  /** False in a rehearsal, since `verify` has to see every fix kept so far. */
  verifying: boolean;
};

/** Asks for a fix and checks it, sending a refused one back with the reason as often as `repairs` allows. */
export async function fixUnit(turn: Turn, request: FixRequest): Promise<Kept | Refused> {
  const { instance, redact } = turn.run.services;
  const note = request.entry.redo?.note ? `A reviewer asked for another try: ${request.entry.redo.note}` : undefined;
  let feedback = note;
  for (let attempt = 0; ; attempt++) {
    const result = await tryFix(turn, request, attempt, feedback);
    if (result.kind === "kept") return result;
    const reason = redact(result.reason);
    if (result.kind === "declined" || attempt >= instance.repairs) return { ...result, reason };
    feedback = note ? `${note}\n\n${reason}` : reason;
  }
}

async function tryFix(
  turn: Turn,
  request: FixRequest,
  attempt: number,
  feedback: string | undefined,
): Promise<Kept | Refused> {
  const { run, unit, memo } = turn;
  const { entry, judging, tracked, wanted } = request;
  const { emit } = run.services;
  const instance = instanceFor(run.services.instance, unit);
  const before = judging.files;
  const open = tracked.map(({ finding }) => finding);

  const findings = wanted.map(({ raw }) => raw);
  const priorDecisions = judging.decisions.filter(({ expired }) => !expired);
  const announce = (): void => emit({ kind: "activity", unit: unit.key, activity: "fixing" });
  const call = await memo.call(
    `fix ${attempt}`,
    "fix",
    before,
    { unit, findings, feedback, priorDecisions },
    [findings, feedback],
    announce,
  );
  if (call.view.ranCommand) run.fixesTakeTurns = true;
  const { declined, refused } = Object(returned(call));
  if (typeof refused === "string") return { kind: "discarded", reason: refused };
  if (typeof declined === "string") return { kind: "declined", reason: declined };

  const propose = async (after: Snapshot, unfit: string[]): Promise<Proposal> => {
    const file = run.scope.fileOf(unit);
    const patches = (await makePatches(before, after)).map((patch) =>
      patch.path === file ? withClaims(patch, judging.texts[0] ?? "", open) : patch,
    );
    const traces = await tracesOf(patches, before, after, {
      findings: wanted.map(({ finding }) => finding.id),
      byModel: call.paid,
    });
    return { before, after, patches, traces, unfit };
  };
  // The call may stem from older files. It stands only if all that it read and wrote is the same in these.
  let proposal = await propose(before.with(await call.view.changes()), call.view.forbiddenChanges);
  const discarded = (reason: string): Refused => {
    const tooLarge = reason === whyTooLarge(instance, proposal.patches);
    return { kind: "discarded", reason, size: tooLarge ? sizeOf(proposal.patches) : undefined };
  };
  let refusal = await breaksLimits(turn, proposal);
  if (refusal) return discarded(refusal);

  if (request.verifying && (instance.hooks.verify || instance.verifyCommands.length > 0)) {
    emit({ kind: "activity", unit: unit.key, activity: "verifying" });
    const verified = await verify(
      run.hooks,
      unit,
      proposal.after,
      proposal.patches.map(({ path }) => path),
    );
    if ("failure" in verified) return discarded(`verify failed: ${verified.failure}`);
    if (verified.files !== proposal.after || verified.unfit.length > 0) {
      proposal = await propose(verified.files, verified.unfit);
      refusal = await breaksLimits(turn, proposal);
      if (refusal) return discarded(refusal);
    }
  }

  const confirmed = await confirm(turn, entry, judging, open, proposal);
  return typeof confirmed === "string"
    ? discarded(confirmed)
    : { kind: "kept", ...confirmed, proposal, questions: [...call.view.evidenceKeys] };
}
