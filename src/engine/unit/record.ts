import type { Unit } from "../../api/task.js";
import type { OpenFinding } from "../../core/open-finding.js";
import { covers, decisionHolds, dismissalHolds, resembles } from "../../state/decisions.js";
import type { Entry } from "../../state/entry.js";
import { matchFindings } from "../../state/finding-identity.js";
import type { Run } from "../run.js";
import { UNDONE } from "../select/reconcile.js";
import type { Judging } from "./judge.js";
import type { Found } from "./parse-findings.js";

/** An open finding, with the judge's own object. */
export type Tracked = { finding: OpenFinding; raw: Found["raw"] };

/** Gives each finding of a judging its identity: an earlier finding's if it is the same one, else a new one. */
export function track(
  run: Run,
  unit: Unit,
  entry: Entry,
  judging: Judging,
  earlier: readonly OpenFinding[],
): Tracked[] {
  const { instance, now } = run.services;
  // A dismissed finding that returns in other words is still the one whose fix was not wanted.
  const dismissed = entry.dismissals?.map(({ finding }) => finding) ?? [];
  const pairs = matchFindings(judging.findings, [...earlier, ...dismissed], judging.texts);
  const expired = entry.decisions?.filter((decision) => !decisionHolds(decision, judging)) ?? [];
  return judging.findings.map((found) => {
    const old = pairs.get(found);
    const { fingerprint, id, discriminator } = old ?? found;
    const answered =
      expired.findLast((decision) => decision.finding === id || covers(decision, found, judging.texts)) ??
      expired.findLast((decision) => resembles(decision, found, judging.texts));
    const finding: OpenFinding = {
      fingerprint,
      id,
      task: instance.name,
      unit: unit.key,
      ruleId: found.ruleId,
      discriminator,
      detail: found.detail,
      fragment: judging.hash,
      path: unit.path,
      quote: found.quote,
      line: found.line,
      reportedAt: old?.reportedAt ?? now.toISOString(),
      previousDecision: answered && { reason: answered.reason },
      notFixed: entry.undone?.includes(id) ? UNDONE : undefined,
    };
    return { finding, raw: found.raw };
  });
}

/** The entry after a judging. Open findings that were not reported again close; those with a fix stay. */
export async function recordJudging(
  run: Run,
  unit: Unit,
  entry: Entry,
  judging: Judging,
  findings: readonly OpenFinding[],
): Promise<Entry> {
  const reported = new Set(findings.map(({ id }) => id));
  const dismissals = entry.dismissals?.filter((dismissal) => dismissalHolds(dismissal, judging.hash));
  const own = run.scope.fileOf(unit);
  // The unit's own file is in its hash, and the `context` files are in the task's version.
  const others = judging.questions.filter((question) => question.slice(5) !== own && !run.isContext(question));
  // An expired decision hides nothing. It is remembered only where deleting it could free a fix that was taken back.
  const expired = entry.traces ? [] : (entry.decisions?.filter((decision) => !decisionHolds(decision, judging)) ?? []);
  const earlier = entry.hiddenBy?.filter((file) => !expired.some((decision) => decision.file === file)) ?? [];
  const hiddenBy = [...earlier, ...judging.hidden.flatMap((decision) => decision?.file ?? [])];
  return {
    baseline: judging.hash,
    judged: { task: run.today.version, on: run.today.now.toISOString() },
    evidence: run.today.ownsStaleness ? undefined : await run.hooks.answers.evidence(judging.files, new Set(others)),
    unchecked: judging.unchecked,
    findings: [...(entry.findings?.filter(({ id, fix }) => fix && !reported.has(id)) ?? []), ...findings],
    decisions: entry.decisions,
    hiddenBy: [...new Set(hiddenBy)].sort(),
    dismissals,
    fixes: entry.fixes?.filter((fix) =>
      fix.findings.some((id) => reported.has(id) || entry.findings?.some((f) => f.id === id && f.fix)),
    ),
    traces: entry.traces,
    undone: entry.undone?.filter((id) => reported.has(id) || dismissals?.some(({ finding }) => finding.id === id)),
  };
}
