import { messageOf, UserError } from "../core/errors.js";
import { allFromRoot } from "../core/paths.js";
import { redactData, type Secrets } from "../core/redact.js";
import type { RunReport, TaskReport } from "../core/run-result.js";
import type { Delivery } from "../delivery/destination.js";
import type { Address } from "../instance/instance.js";
import { findingsOf } from "../state/world.js";

/** The report of a task that has done nothing yet. */
export function blankReport(
  { name, target, root, rules }: Address & Pick<TaskReport, "rules">,
  title = name,
): TaskReport {
  const result = {
    task: name,
    target,
    units: { inScope: 0, changed: 0, judged: 0, failed: 0, skipped: 0, left: 0 },
    findings: { new: 0, alreadyOpen: 0, rejected: 0, disputed: 0, resolved: 0, open: 0 },
    fixes: { kept: 0, discarded: 0 },
    files: [],
    usage: { requests: 0, tokens: 0, cost: 0 },
    seconds: 0,
    pullRequest: null,
    problems: [],
    notes: [],
  };
  return { result, failed: false, title, root, rules, findings: [], delivered: "nothing" };
}

export function recordDelivery(report: TaskReport, delivery: Delivery): void {
  const { result } = report;
  const fixes = delivery.applied.filter(({ commit }) => commit?.kind === "fix");
  const paths = fixes.flatMap(({ changes }) => changes.map(({ path }) => path));
  report.findings = findingsOf(delivery.world);
  report.delivered = delivery.delivered;
  result.findings.open = report.findings.filter(({ fix }) => !fix).length;
  result.fixes.kept = fixes.length;
  result.files = [...new Set(allFromRoot(report.root, paths))].sort();
  result.pullRequest = delivery.pullRequest ?? null;
  result.problems.push(...delivery.problems);
  result.notes.push(...delivery.notes);
}

export function recordFailure(report: TaskReport, error: unknown): void {
  report.failed = true;
  report.result.problems.push(describeError(error));
}

/** For a chore that the next run tries again. Its failure must not hide what these tasks have delivered. */
export async function failureAsNote(chore: Promise<void> | undefined, reports: readonly TaskReport[]): Promise<void> {
  await chore?.catch((error: unknown) => reports[0]?.result.notes.push(describeError(error)));
}

/** A fault of ours comes with its stack, for the bug report. */
export function describeError(error: unknown): string {
  const fromSystem = error instanceof Error && "syscall" in error;
  return error instanceof Error && !(error instanceof UserError) && !fromSystem
    ? (error.stack ?? error.message)
    : messageOf(error);
}

/** Runs a command that reports on tasks. It gives a report whatever happens, with every secret removed. */
export async function reporting(secrets: Secrets, command: () => Promise<TaskReport[]>): Promise<RunReport> {
  const problems: string[] = [];
  const found = await command().catch((error: unknown) => {
    problems.push(describeError(error));
    return [];
  });
  const { redact, redactStored } = secrets;
  const tasks = found.map(({ findings, ...rest }) => ({
    ...redactData(rest, redact),
    findings: redactData(findings, redactStored),
  }));
  const ok = problems.length === 0 && !tasks.some(({ failed }) => failed);
  return { result: { ok, problems: problems.map(redact), tasks: tasks.map(({ result }) => result) }, tasks };
}

/** To a tenth of a second. `began` is from `performance.now()`. */
export function secondsSince(began: number): number {
  return Math.round((performance.now() - began) / 100) / 10;
}
