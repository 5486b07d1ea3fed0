import { fromTop, stateDirectory } from "../core/paths.js";
import type { TaskReport, TaskResult } from "../core/run-result.js";
import type { StoredFinding } from "../core/stored-finding.js";
import { collapse, grouped, shorten } from "../core/text.js";
import { forLog } from "./escape.js";
import { detailWithQuote, inReadingOrder } from "./finding-list.js";
import {
  describeDelivery,
  estimateFigures,
  findingFigures,
  fixFigures,
  labelOf,
  unitFigures,
  usageFigures,
} from "./result-figures.js";
import { labelled, type Paint, textBlock, unpainted } from "./text-layout.js";
import { progressFigures } from "./work-list-progress.js";

const LISTED = 10;

/** The result for a terminal or a log: a short block for each task. */
export function renderResult(tasks: readonly TaskReport[], paint = unpainted): string {
  return tasks.map((task) => renderTask(task, paint)).join("\n\n");
}

function renderTask(report: TaskReport, paint: Paint): string {
  const { result, failed, root, delivered } = report;
  const ran = !failed || result.units.inScope > 0;
  // A dry run has not read the units that it lists, so "none open" would pass for a clean result.
  const isUnchecked = Boolean(result.due?.length) && result.findings.open === 0;
  const figures: [string, string][] = [
    ["Units", unitFigures(result)],
    ["Items", result.progress?.length ? progressFigures(result.progress) : ""],
    ["Findings", ran && !isUnchecked ? findingFigures(result) : ""],
    ["Fixes", fixFigures(result)],
    ["Model", usageFigures(result.usage)],
    ["Estimate", estimateFigures(result)],
  ];
  const open = result.units.judged > 0 ? report.findings.filter(({ fix }) => !fix) : [];
  const reportFile = delivered === "working tree" ? ` in ${forLog(stateDirectory(root, result.task))}/report.md` : "";
  const mark = failed ? paint("red", "✗") : paint("green", "✓");
  const took = result.units.inScope > 0 ? ` ${paint("dim", duration(result.seconds))}` : "";
  return textBlock(`${mark} ${paint("bold", forLog(labelOf(result)))}${took}`, [
    labelled(figures, paint),
    (result.due ?? []).map(({ unit, reason }) => `${paint("dim", reason.padEnd(9))} ${forLog(unit)}`),
    findingLines(open, root, reportFile, paint),
    messageLines(result, failed, paint),
    [forLog(describeDelivery(report))].filter(Boolean),
  ]);
}

function duration(seconds: number): string {
  const whole = Math.round(seconds);
  return seconds < 90 ? `${seconds} s` : `${Math.floor(whole / 60)} min ${whole % 60} s`;
}

/** The first few, each with a location that a terminal can open and an id to answer with. */
export function findingLines(
  findings: readonly StoredFinding[],
  root: string,
  whereTheRestAre: string,
  paint: Paint,
): string[] {
  const show = (finding: StoredFinding): string => {
    const { id, unit, path, line, ruleId, notFixed } = finding;
    const lineSuffix = line ? `:${line}` : "";
    const location = path === undefined ? unit : fromTop(root, path) + lineSuffix;
    const brief = (text: string): string => `\n  ${forLog(shorten(collapse(text), 400))}`;
    const heading = `${paint("cyan", forLog(location))} ${paint("dim", forLog(`${ruleId} [${id}]`))}`;
    return `${heading}${brief(detailWithQuote(finding))}${notFixed ? paint("dim", brief(notFixed)) : ""}`;
  };
  return firstFew(inReadingOrder(findings), show, whereTheRestAre, paint);
}

export function messageLines(
  { notes, problems }: Pick<TaskResult, "notes" | "problems">,
  failed: boolean,
  paint: Paint,
): string[] {
  const severity = failed ? paint("red", "Error:") : paint("yellow", "Warning:");
  return [
    ...firstFew(notes, (note) => `${paint("yellow", "Note:")} ${forLog(note)}`, "; --json lists all", paint),
    ...firstFew(problems, (problem) => `${severity} ${forLog(problem)}`, "; --json lists all", paint),
  ];
}

function firstFew<T>(items: readonly T[], show: (item: T) => string, whereTheRestAre: string, paint: Paint): string[] {
  const rest =
    items.length > LISTED ? [paint("dim", `and ${grouped(items.length - LISTED)} more${whereTheRestAre}`)] : [];
  return [...items.slice(0, LISTED).map(show), ...rest];
}
