import { collapse, plural, shorten } from "../core/text.js";
import { forLog, prose } from "./escape.js";
import { labelOf, usageFigures } from "./result-figures.js";
import type { CaseResult, EarlierSuite, SuiteResult, SuiteStatus, TestResult } from "./test-result.js";
import { block, fitBytes, markdownTable, type Paint, textTable, unpainted } from "./text-layout.js";

const LISTED = 10;
const MARKS = {
  succeeded: ["green", "✓", "✅"],
  partial: ["red", "✗", "❌"],
  failed: ["red", "✗", "❌"],
  errored: ["yellow", "!", "⚠️"],
  cancelled: ["dim", "-", "⏹️"],
} as const satisfies Record<SuiteStatus, readonly string[]>;

const percent = (share: number | null): string => (share === null ? "n/a" : `${+(share * 100).toFixed(1)}%`);

function figuresOf({ cases, precision, recall, usage }: EarlierSuite): string[] {
  const succeeded = cases.filter(({ status }) => status === "succeeded").length;
  return [`${succeeded} of ${cases.length} succeeded`, percent(precision), percent(recall), usageFigures(usage)];
}

/** A row for each figure, with the earlier run's beside it where there is one. */
function figureRows(suite: SuiteResult): string[][] {
  const columns = [...(suite.earlier ? [figuresOf(suite.earlier)] : []), figuresOf(suite)];
  return ["Cases", "Precision", "Recall", "Model"]
    .map((name, index) => [name, ...columns.map((column) => column[index] ?? "")])
    .filter(([, ...cells]) => cells.some(Boolean));
}

function verdictOf({ status, runs, succeeded, flaky }: CaseResult): string {
  return runs > 1 ? `${flaky ? "flaky" : status}, ${succeeded} of ${plural(runs, "run")} succeeded` : status;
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

const mark = (status: SuiteStatus, paint: Paint): string => paint(MARKS[status][0], MARKS[status][1]);

/** For a terminal or a log. */
export function renderTests({ tasks }: TestResult, paint = unpainted): string {
  const blocks = tasks.map((suite) => {
    const head = suite.earlier ? [["", "Earlier", "Now"]] : [];
    const figures = textTable([...head, ...figureRows(suite)], (text, row, column) =>
      column === 0 || row < head.length ? paint("dim", text) : text,
    );
    return block(
      `${mark(suite.status, paint)} ${paint("bold", forLog(labelOf(suite)))} ${paint("dim", suite.status)}`,
      [
        suite.cases.flatMap((each, index) => caseLines(suite, each, suite.cases[index - 1], paint)),
        suite.cases.length > 0 ? figures : [],
        suite.earlier === null ? [NOTHING_EARLIER] : [],
        suite.problems.map((problem) => `${paint("red", "Error:")} ${forLog(problem)}`),
      ],
    );
  });
  return blocks.join("\n\n");
}

function caseLines(suite: SuiteResult, result: CaseResult, previous: CaseResult | undefined, paint: Paint): string[] {
  const { name, status, runs } = result;
  const was = earlierStatus(suite, result);
  const verdict = status === "succeeded" && runs === 1 ? "" : ` ${paint("dim", verdictOf(result))}`;
  const change = was && was !== status ? ` ${paint("yellow", `(earlier: ${was})`)}` : "";
  const reasons = reasonsOf(result);
  // A missing key errors every case in the same words.
  const repeated = status !== "failed" && previous && reasons.join() === reasonsOf(previous).join();
  const shown = repeated ? [] : reasons.map((line) => forLog(shorten(line, 1000)).replace(/^/gm, "    "));
  return [`${mark(status, paint)} ${forLog(name)}${verdict}${change}`, ...shown];
}

/** For the job summary. */
export function renderTestSummary({ tasks }: TestResult): string {
  const pieces = tasks.flatMap((suite) => {
    const compared = suite.earlier ? ["Earlier"] : [];
    const figures = figureRows(suite).map((row) => row.map((cell) => prose(cell)));
    const cases = suite.cases.map((each) => [
      prose(each.name),
      ...compared.map(() => earlierStatus(suite, each) ?? ""),
      `${MARKS[each.status][2]} ${verdictOf(each)}`,
      reasonsOf(each)
        .map((line) => prose(line, 400))
        .join("<br>"),
    ]);
    return [
      `\n### ${MARKS[suite.status][2]} ${prose(labelOf(suite))}: ${suite.status}\n`,
      ...suite.problems.map((problem) => `\n${prose(problem)}\n`),
      ...(suite.earlier === null ? [`\n${NOTHING_EARLIER}\n`] : []),
      ...(cases.length > 0
        ? [
            ...markdownTable(["", ...compared, "Now"], figures),
            ...markdownTable(["Case", ...compared, "Result", "Why"], cases),
          ]
        : []),
    ];
  });
  return fitBytes(["## ai-tasks test\n", ...pieces]);
}
