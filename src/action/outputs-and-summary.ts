import * as core from "@actions/core";
import { fromTop } from "../core/paths.js";
import type { RunReport, TaskReport, TaskResult } from "../core/run-result.js";
import { collapse, shorten } from "../core/text.js";
import { forLog } from "../report/escape.js";
import { detailWithQuote, inReadingOrder } from "../report/finding-list.js";
import { renderSummary } from "../report/job-summary.js";
import { labelOf } from "../report/result-figures.js";
import { renderResult } from "../report/result-text.js";
import type { TestResult } from "../report/test-result.js";
import { renderTestSummary, renderTests } from "../report/test-text.js";

// A step keeps 10 annotations of each level, so one task must not use them all up.
const PROBLEMS_ANNOTATED = 3;

/** Writes the log, the outputs and the job summary, and tells whether the step succeeded. */
export async function presentRun(report: RunReport, withNoTask?: string): Promise<boolean> {
  const { result, tasks } = report;
  if (tasks.length > 0) core.info(renderResult(tasks));
  for (const problem of result.problems) core.error(forLog(problem));
  for (const { result: task, failed } of tasks) {
    const annotateProblem = failed ? core.error : core.warning;
    for (const problem of task.problems.slice(0, PROBLEMS_ANNOTATED)) {
      annotateProblem(forLog(problem), { title: forLog(labelOf(task)) });
    }
  }
  await writeOutputsAndSummary(result, result.tasks, renderSummary(report, withNoTask));
  return result.ok;
}

/** As `presentRun`, for the command `test`. */
export async function presentTests(result: TestResult): Promise<boolean> {
  core.info(renderTests(result));
  for (const suite of result.tasks.filter(({ status }) => status !== "succeeded")) {
    const cases = suite.cases
      .filter(({ status }) => status !== "succeeded")
      .map(({ name, status }) => `${name}: ${status}`);
    core.error(forLog([...suite.problems, ...cases].join("\n")), { title: forLog(labelOf(suite)) });
  }
  await writeOutputsAndSummary(result, [], renderTestSummary(result));
  return result.ok;
}

export function annotate(tasks: readonly TaskReport[]): void {
  for (const { result, root, findings } of tasks) {
    for (const finding of inReadingOrder(findings)) {
      const { id, ruleId, path = "", line } = finding;
      const title = forLog(collapse(`${labelOf(result)}: ${ruleId} [${id}]`));
      core.warning(forLog(shorten(detailWithQuote(finding), 2000)), {
        title,
        file: fromTop(root, path),
        startLine: line,
      });
    }
  }
}

async function writeOutputsAndSummary(result: object, tasks: readonly TaskResult[], summary: string): Promise<void> {
  const total = (count: (task: TaskResult) => number): number => tasks.reduce((sum, task) => sum + count(task), 0);
  const outputs = {
    result,
    findings: total(({ findings }) => findings.new),
    fixes: total(({ fixes }) => fixes.kept),
    "pull-requests": tasks.map(({ pullRequest }) => pullRequest).filter(Boolean),
  };
  for (const [name, value] of Object.entries(outputs)) core.setOutput(name, JSON.stringify(value));
  // Not every runner has job summaries.
  if (process.env.GITHUB_STEP_SUMMARY) await core.summary.addRaw(summary).write();
}
