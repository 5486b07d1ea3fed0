import type { TaskReport } from "../core/run-result.js";
import { plural } from "../core/text.js";
import type { Usage } from "../core/usage.js";
import type { NamedLimit, Results } from "./budget.js";

export type EndedJob = { report: TaskReport; results: Results };

/** An answer that was hurried is recorded like any other, so the maintainer should know of it. */
export function notesOnHurriedUnits({ hurried }: Results): string[] {
  return [...hurried].sort().map((unit) => `The budget was nearly spent, so the model had to answer early on ${unit}.`);
}

/**
 * A run that a budget stopped before it had got anywhere would do the same every night, so it fails. Gives the problem
 * of each task that is to blame.
 */
export function problemsOfNoProgress(jobs: readonly EndedJob[]): { report: TaskReport; problem: string }[] {
  const stopped = jobs.flatMap((job) => {
    const limit = job.results.stoppedBy;
    return limit && !wasIdle(job.report) ? [{ ...job, limit }] : [];
  });
  // Another task's free work says nothing of whether the budget is large enough.
  if (jobs.some(({ results }) => results.finished > 0) || stopped.some(recordedSomething)) return [];
  const spenders = stopped.filter(({ report }) => report.result.usage.requests > 0);
  return (spenders.length > 0 ? spenders : stopped).map((job) => ({ report: job.report, problem: explain(job) }));
}

function wasIdle({ result: { units } }: TaskReport): boolean {
  return units.inScope > 0 && units.changed === 0;
}

/** A unit whose fix was cut short counts as judged, which is progress only in the run that made its findings. */
function recordedSomething({ report: { result }, results }: EndedJob): boolean {
  return result.findings.new > 0 || result.units.judged + result.units.skipped > results.cutShort.length;
}

function explain({ report, results, limit }: EndedJob & { limit: NamedLimit }): string {
  const [dearest] = results.cutShort.toSorted((a, b) => b.usage.tokens - a.usage.tokens);
  const { unit = "The task", usage } = dearest ?? { usage: report.result.usage };
  const needed = usage.requests > 0 ? ` ${unit} needed more than ${describeUsage(usage)}.` : "";
  const advice = dearest ? `Raise ${limit.option}, or split or exclude the unit.` : `Raise ${limit.option}.`;
  return `The budget of ${limit.size} ran out before any unit was finished.${needed} ${advice}`;
}

function describeUsage({ requests, tokens, cost }: Usage): string {
  const dollars = cost ? `, $${cost.toFixed(cost < 0.1 ? 4 : 2)}` : "";
  return `the ${plural(requests, "request")} that it got (${plural(tokens, "token")}${dollars})`;
}
