import { fromTop, stateDirectory } from "../core/paths.js";
import type { TaskReport } from "../core/result.js";
import { collapse, shorten } from "../core/text.js";
import { forLog } from "./escape.js";
import { findingFigures, fixFigures, labelOf, unitFigures, usageFigures, whereItWent } from "./figures.js";
import { inReadingOrder } from "./findings.js";

export type Paint = (style: "bold" | "dim" | "red" | "green" | "yellow" | "cyan", text: string) => string;

const LISTED = 10;

/** The result for a terminal or a log: a short block for each task. */
export function renderResult(tasks: readonly TaskReport[], paint: Paint = (_style, text) => text): string {
  return tasks.map((task) => renderTask(task, paint)).join("\n\n");
}

function renderTask(report: TaskReport, paint: Paint): string {
  const { result, failed, root } = report;
  const ran = !failed || result.units.inScope > 0;
  const figures: [string, string][] = [
    ["Units", ran ? unitFigures(result) : ""],
    ["Findings", ran ? findingFigures(result) : ""],
    ["Fixes", fixFigures(result)],
    ["Model", usageFigures(result.usage)],
  ];
  const some = <T>(items: readonly T[], show: (item: T) => string, where = ""): string[] => [
    ...items.slice(0, LISTED).map(show),
    ...(items.length > LISTED ? [paint("dim", `and ${items.length - LISTED} more${where}`)] : []),
  ];
  const open = inReadingOrder(report.findings.filter(({ fix }) => !fix));
  const reportFile = result.pullRequest ? "" : ` in ${forLog(stateDirectory(root, result.task))}/report.md`;
  const paragraphs = [
    figures.flatMap(([name, text]) => (text ? `${paint("dim", name.padEnd(9))} ${text}` : [])),
    (result.due ?? []).map(({ unit, reason }) => `${forLog(unit)}  ${paint("dim", reason)}`),
    some(
      result.units.judged > 0 ? open : [],
      ({ id, unit, path, line, detail }) => {
        const place = path === undefined ? unit : `${fromTop(root, path)}${line ? `:${line}` : ""}`;
        return `${paint("cyan", forLog(place))} ${paint("dim", `[${forLog(id)}]`)}\n  ${forLog(shorten(collapse(detail), 300))}`;
      },
      reportFile,
    ),
    some(result.notes, (note) => `${paint("yellow", "Note:")} ${forLog(note)}`),
    some(
      result.problems,
      (problem) => `${paint("red", failed ? "Error:" : "Warning:")} ${forLog(problem)}`,
      "; --json lists all",
    ),
    [forLog(whereItWent(report))].filter(Boolean),
  ];
  const body = paragraphs
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join("\n").replace(/^(?=.)/gm, "  "));
  const heading = `${failed ? paint("red", "✗") : paint("green", "✓")} ${paint("bold", forLog(labelOf(result)))} ${paint("dim", `${result.seconds} s`)}`;
  return `${heading}\n${body.join("\n\n")}`;
}
