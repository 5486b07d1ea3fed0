import { collapse, plural, shorten } from "../core/text.js";
import { forLog, prose } from "./escape.js";
import { labelOf, usageFigures } from "./figures.js";
import { fitBytes, markdownTable, textTable } from "./layout.js";
import type { Paint } from "./result-text.js";
import type { CaseResult, EarlierSuite, SuiteResult, SuiteStatus, TestResult } from "./test-result.js";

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

/** For a terminal or a log. */
export function renderTests({ tasks }: TestResult, paint: Paint = (_style, text) => text): string {
  const mark = (status: SuiteStatus): string => paint(MARKS[status][0], MARKS[status][1]);
  const blocks = tasks.map((suite) => {
    let previous = "";
    const cases = suite.cases.flatMap((each) => {
      const was = earlierStatus(suite, each);
      const verdict = each.status === "succeeded" && each.runs === 1 ? "" : ` ${paint("dim", verdictOf(each))}`;
      const change = was && was !== each.status ? ` ${paint("yellow", `(earlier: ${was})`)}` : "";
      // A missing key errors every case in the same words.
      const reasons = reasonsOf(each).map((line) => forLog(shorten(line, 1000)));
      const repeated = each.status !== "failed" && reasons.length > 0 && reasons.join() === previous;
      previous = reasons.join();
      const shown = repeated ? [paint("dim", "as above")] : reasons;
      return [
        `${mark(each.status)} ${forLog(each.name)}${verdict}${change}`,
        ...shown.map((line) => line.replace(/^/gm, "    ")),
      ];
    });
    const figures = [...(suite.earlier ? [["", "Earlier", "Now"]] : []), ...figureRows(suite)];
    const paragraphs = [
      cases,
      suite.cases.length > 0
        ? textTable(figures, (text, row, column) =>
            column === 0 || (suite.earlier && row === 0) ? paint("dim", text) : text,
          )
        : [],
      suite.earlier === null ? [NOTHING_EARLIER] : [],
      suite.problems.map((problem) => `${paint("red", "Error:")} ${forLog(problem)}`),
    ];
    const body = paragraphs
      .filter((lines) => lines.length > 0)
      .map((lines) => lines.join("\n").replace(/^(?=.)/gm, "  "));
    return `${mark(suite.status)} ${paint("bold", forLog(labelOf(suite)))} ${paint("dim", suite.status)}\n${body.join("\n\n")}`;
  });
  return blocks.join("\n\n");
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
