import { collapse, plural, shorten } from "../core/text.js";
import { forLog, prose } from "./escape.js";
import { itemsThatFit } from "./fit-sections.js";
import { SUMMARY_LIMIT } from "./job-summary.js";
import { labelOf, usageFigures } from "./result-figures.js";
import type { CaseResult, EarlierSuite, SuiteResult, SuiteStatus, TestResult } from "./test-result.js";
import { type Paint, textBlock, textTable, unpainted } from "./text-layout.js";

const LISTED = 10;
const MARKS = {
  succeeded: { colour: "green", sign: "✓", emoji: "✅" },
  partial: { colour: "red", sign: "✗", emoji: "❌" },
  failed: { colour: "red", sign: "✗", emoji: "❌" },
  errored: { colour: "yellow", sign: "!", emoji: "⚠️" },
  cancelled: { colour: "dim", sign: "-", emoji: "⏹️" },
} as const satisfies Record<SuiteStatus, object>;

const percent = (share: number | null): string => (share === null ? "n/a" : `${Number((share * 100).toFixed(1))}%`);

const FIGURES: Record<string, (suite: EarlierSuite) => string> = {
  Cases: ({ cases }) => `${cases.filter(({ status }) => status === "succeeded").length} of ${cases.length} succeeded`,
  Precision: ({ precision }) => percent(precision),
  Recall: ({ recall }) => percent(recall),
  Model: ({ usage }) => usageFigures(usage),
};

/** A row for each figure, with the earlier run's beside it where there is one. */
function figureRows(suite: SuiteResult): string[][] {
  const columns = suite.earlier ? [suite.earlier, suite] : [suite];
  const rows: string[][] = [];
  for (const [name, figureOf] of Object.entries(FIGURES)) {
    const cells = columns.map(figureOf);
    if (cells.some(Boolean)) rows.push([name, ...cells]);
  }
  return rows;
}

function verdictOf({ status, runs, succeeded, flaky }: CaseResult): string {
  if (runs <= 1) return status;
  return `${flaky ? "flaky" : status}, ${succeeded} of ${plural(runs, "run")} succeeded`;
}

function earlierStatus({ earlier }: SuiteResult, { name }: CaseResult): string | undefined {
  return earlier ? (earlier.cases.find((each) => each.name === name)?.status ?? "not there") : undefined;
}

function reasonsOf({ problems, assertions }: CaseResult): string[] {
  const lines = [
    ...problems,
    ...assertions
      .filter(({ status }) => status !== "succeeded")
      .map(({ name, status, score, passThreshold, reason }) => {
        const verdict = score === null ? `Assertion ${status}` : `Scored ${score}, below ${passThreshold}`;
        return `${verdict}: ${name}${reason ? ` (${collapse(reason)})` : ""}`;
      }),
  ];
  return lines.length > LISTED ? [...lines.slice(0, LISTED), `and ${lines.length - LISTED} more`] : lines;
}

const NOTHING_EARLIER = "The earlier result does not hold this task.";

const mark = (status: SuiteStatus, paint: Paint): string => paint(MARKS[status].colour, MARKS[status].sign);

/** For a terminal or a log. */
export function renderTests({ tasks }: TestResult, paint = unpainted): string {
  return tasks.map((suite) => suiteText(suite, paint)).join("\n\n");
}

function suiteText(suite: SuiteResult, paint: Paint): string {
  const heading = `${mark(suite.status, paint)} ${paint("bold", forLog(labelOf(suite)))} ${paint("dim", suite.status)}`;
  const head = suite.earlier ? [["", "Earlier", "Now"]] : [];
  const figures = textTable([...head, ...figureRows(suite)], (text, row, column) =>
    column === 0 || row < head.length ? paint("dim", text) : text,
  );
  return textBlock(heading, [
    suite.cases.flatMap((each, index) => caseLines(suite, each, suite.cases[index - 1], paint)),
    suite.cases.length > 0 ? figures : [],
    suite.earlier === null ? [NOTHING_EARLIER] : [],
    suite.problems.map((problem) => `${paint("red", "Error:")} ${forLog(problem)}`),
  ]);
}

function caseLines(suite: SuiteResult, result: CaseResult, previous: CaseResult | undefined, paint: Paint): string[] {
  const { name, status, runs } = result;
  const was = earlierStatus(suite, result);
  const verdict = status === "succeeded" && runs === 1 ? "" : ` ${paint("dim", verdictOf(result))}`;
  const change = was && was !== status ? ` ${paint("yellow", `(earlier: ${was})`)}` : "";
  const reasons = reasonsOf(result);
  // A missing API key gives every case the same error, which is shown once.
  const repeated = status !== "failed" && previous && reasons.join() === reasonsOf(previous).join();
  const shown = repeated ? [] : reasons.map((line) => forLog(shorten(line, 1000)).replace(/^/gm, "    "));
  return [`${mark(status, paint)} ${forLog(name)}${verdict}${change}`, ...shown];
}

/** For the job summary. */
export function renderTestSummary({ tasks }: TestResult): string {
  const pieces = ["## ai-tasks test\n", ...tasks.flatMap(suiteMarkdown)];
  const shown = itemsThatFit(pieces, SUMMARY_LIMIT);
  if (shown.length < pieces.length) shown.push("\nThe rest is in the `result` output.\n");
  return shown.join("");
}

/** In pieces, so that the summary can stop after any of them. */
function suiteMarkdown(suite: SuiteResult): string[] {
  const pieces = [`\n### ${MARKS[suite.status].emoji} ${prose(labelOf(suite))}: ${suite.status}\n`];
  for (const problem of suite.problems) pieces.push(`\n${prose(problem)}\n`);
  if (suite.earlier === null) pieces.push(`\n${NOTHING_EARLIER}\n`);
  if (suite.cases.length === 0) return pieces;

  const earlierColumn = suite.earlier ? ["Earlier"] : [];
  const figures = figureRows(suite).map((row) => row.map((cell) => prose(cell)));
  const cases = suite.cases.map((each) => [
    prose(each.name),
    ...(suite.earlier ? [earlierStatus(suite, each) ?? ""] : []),
    `${MARKS[each.status].emoji} ${verdictOf(each)}`,
    reasonsOf(each)
      .map((line) => prose(line, 400))
      .join("<br>"),
  ]);
  return [
    ...pieces,
    ...markdownTable(["", ...earlierColumn, "Now"], figures),
    ...markdownTable(["Case", ...earlierColumn, "Result", "Why"], cases),
  ];
}

/** A table in pieces, one for each row. The cells must be Markdown already. */
function markdownTable(head: readonly string[], rows: readonly (readonly string[])[]): string[] {
  // A bar ends a cell even inside a code span.
  const line = (cells: readonly string[]): string =>
    `| ${cells.map((cell) => cell.replace(/(?<!\\)\|/g, "\\|")).join(" | ")} |\n`;
  return [`\n${line(head)}${line(head.map(() => "---"))}`, ...rows.map(line)];
}
