import { addToUsage, type Usage } from "../core/usage.js";

// What `ai-tasks test --json` prints, and how the runs of each case add up to it.

export type CaseStatus = "succeeded" | "failed" | "errored" | "cancelled";
export type SuiteStatus = CaseStatus | "partial";

export type Counts = { expected: number; found: number; matched: number };

export type AssertionResult = {
  name: string;
  status: CaseStatus;
  score: number | null;
  passThreshold: number;
  reason: string;
};

/** One run of one case. */
export type CaseRunResult = {
  status: CaseStatus;
  findings: Counts;
  problems: string[];
  assertions: AssertionResult[];
  usage: Usage;
};

/** Counts and usage cover every run. `problems` and `assertions` are those of the worst. */
export type CaseResult = { name: string; runs: number; succeeded: number; flaky: boolean } & CaseRunResult;

export type Figures = { status: SuiteStatus; precision: number | null; recall: number | null; usage: Usage };

export type EarlierSuite = Figures & { cases: { name: string; status: CaseStatus }[] };

export type SuiteResult = { task: string; target: string } & Figures & {
    cases: CaseResult[];
    problems: string[];
    /** With `--compare`; null where the earlier run lacks this task. */
    earlier?: EarlierSuite | null;
  };

export type TestResult = { ok: boolean; problems: string[]; tasks: SuiteResult[] };

export const NO_COUNTS: Counts = { expected: 0, found: 0, matched: 0 };
export const NO_USAGE: Usage = { requests: 0, tokens: 0, cost: 0 };

const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

export function addUsage(all: readonly Usage[]): Usage {
  const total = { ...NO_USAGE };
  for (const usage of all) addToUsage(total, usage);
  return total;
}

export function addCounts(all: readonly { findings: Counts }[]): Counts {
  const total = (key: keyof Counts): number => sum(all.map(({ findings }) => findings[key]));
  return { expected: total("expected"), found: total("found"), matched: total("matched") };
}

/** A failed case shows that the task is wrong. An errored or cancelled one only gives no answer, so it ranks lower. */
export function worstOf(statuses: readonly CaseStatus[]): CaseStatus {
  return (["failed", "errored", "cancelled"] as const).find((status) => statuses.includes(status)) ?? "succeeded";
}

export function caseResult(name: string, runs: readonly CaseRunResult[]): CaseResult {
  const statuses = runs.map(({ status }) => status);
  const status = worstOf(statuses);
  const { problems = [], assertions = [] } = runs.find((each) => each.status === status) ?? {};
  const succeeded = statuses.filter((each) => each === "succeeded").length;
  const findings = addCounts(runs);
  const usage = addUsage(runs.map((each) => each.usage));
  const flaky = succeeded > 0 && status === "failed";
  return { name, status, runs: runs.length, succeeded, flaky, findings, problems, assertions, usage };
}

/** Precision and recall are pooled over all findings, and null where there is nothing to divide by. */
export function suiteResult(task: string, target: string, cases: CaseResult[], problems: string[] = []): SuiteResult {
  const statuses = cases.map(({ status }) => status);
  const worst = problems.length > 0 ? "errored" : worstOf(statuses);
  const { expected, found, matched } = addCounts(cases);
  return {
    task,
    target,
    status: worst !== "succeeded" && statuses.includes("succeeded") ? "partial" : worst,
    precision: found > 0 ? matched / found : null,
    recall: expected > 0 ? matched / expected : null,
    usage: addUsage(cases.map(({ usage }) => usage)),
    cases,
    problems,
  };
}
