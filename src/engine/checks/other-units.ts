import type { Unit } from "../../api/task.js";
import { SkipUnit } from "../../core/errors.js";
import { diffHash, pathsOf } from "../../diff/patch.js";
import { splicesBetween } from "../../diff/splices.js";
import { fixedFindings } from "../../state/entry.js";
import { unfixedFindings } from "../../state/waiting.js";
import { entryOf } from "../../state/world.js";
import type { Attempt } from "../unit/attempt-context.js";
import type { JudgeRequest } from "../unit/judge.js";
import { judgeUnit } from "../unit/judge.js";
import type { Judging } from "../unit/judging.js";
import type { Proposal, Refusal } from "../unit/proposal.js";
import { compareFindings, describeFinding } from "./compare-findings.js";

/** A unit, other than its own, whose hash a fix changes. `judging` is of its text after the fix. */
export type OtherUnit = { unit: Unit; from: string; to: string; judging?: Judging };

/** Judges each other unit that the fix changes, and refuses the fix if it has made one of them worse. */
export async function checkOtherUnits(attempt: Attempt, proposal: Proposal): Promise<OtherUnit[] | Refusal> {
  const { run } = attempt;
  const others: OtherUnit[] = [];
  for (const unit of run.scope.affectedBy(pathsOf(proposal), proposal.before, proposal.after)) {
    if (unit.key === attempt.unit.key) continue;
    const before = await run.scope.hashOf(unit, proposal.before);
    const after = await run.scope.hashOf(unit, proposal.after);
    if (before.hash === after.hash) continue;
    const result = before.error ? {} : await judgeOther(attempt, unit, before.hash, proposal);
    if ("reason" in result) return result;
    others.push({ unit, from: before.hash, to: after.hash, ...result });
  }
  return others;
}

/** Undefined if the fix deletes the unit's file. */
export async function judgeAfterFix(
  attempt: Attempt,
  { before, after, patches }: Proposal,
  hashBefore: string,
  request: Omit<JudgeRequest, "files" | "afterFix">,
): Promise<Judging | undefined> {
  const file = attempt.run.scope.fileOf(request.unit);
  if (file !== undefined && before.kind(file) && !after.kind(file)) return undefined;
  return judgeUnit(attempt, { ...request, files: after, afterFix: { diffHash: diffHash(patches), hashBefore } });
}

async function judgeOther(
  attempt: Attempt,
  unit: Unit,
  hash: string,
  proposal: Proposal,
): Promise<{ judging?: Judging } | Refusal> {
  const { run } = attempt;
  const { judgeIsRepeatable } = run.services.instance.traits;
  const entry = entryOf(run.world, unit.key);
  const open = unfixedFindings(entry);
  try {
    // Of a model's findings only those on the changed words count, so it need not judge the text before the fix.
    const needsFirst = judgeIsRepeatable && (run.judgedHash(unit.key) !== hash || entry.waiting?.idsByRule);
    const first = needsFirst ? await judgeUnit(attempt, { unit, files: proposal.before, entry, open }) : undefined;
    const earlier = first?.findings ?? open;
    const judging = await judgeAfterFix(attempt, proposal, hash, { unit, entry, open: earlier });

    const returned = judging?.findings.find(
      ({ id }) => fixedFindings(entry).some((fixed) => fixed.id === id) && !earlier.some((each) => each.id === id),
    );
    if (returned) return { reason: `It undid an earlier fix in ${unit.key}: ${describeFinding(returned)}` };
    const textBefore = (await run.scope.fileTextOf(unit, proposal.before)) ?? "";
    const textAfter = (await run.scope.fileTextOf(unit, proposal.after)) ?? "";
    const changes = judging?.findings.length ? splicesBetween(textBefore, textAfter) : [];
    const fixedText = { isExact: judgeIsRepeatable, changes, textAfter, textsBefore: [textBefore] };
    const [introduced] = compareFindings(earlier, judging, fixedText).introduced;
    if (!introduced) return { judging };
    return { reason: `It introduced a finding in ${unit.key}: ${describeFinding(introduced.finding)}` };
  } catch (error) {
    if (error instanceof SkipUnit) return {};
    throw error;
  }
}
