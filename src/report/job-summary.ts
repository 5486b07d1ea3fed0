import type { RunReport, TaskReport } from "../core/run-result.js";
import { block, code, linkTarget, prose } from "./escape.js";
import { listFindings, splitByFix } from "./finding-list.js";
import { fitSections } from "./fit-sections.js";
import { estimateFigures, findingFigures, fixFigures, labelOf, unitFigures, usageFigures } from "./result-figures.js";
import { progressSection } from "./work-list-progress.js";

// A job summary over 1 MiB is dropped whole.
export const SUMMARY_LIMIT = 900_000;
const MESSAGES_SHOWN = 20;
const TABLE_HEAD =
  "| Task | Units | Findings | Fixes | Model | Pull request |\n| --- | --- | --- | --- | --- | --- |\n";

export function renderSummary({ result, tasks }: RunReport, withNoTask = "There was nothing to do."): string {
  let head = "## ai-tasks\n\n";
  if (tasks.length > 0) head += TABLE_HEAD + tasks.map(tableRow).join("");
  else if (result.ok) head += `${withNoTask}\n`;
  head += result.problems.map(messageItem).join("");
  const roomForEach = (SUMMARY_LIMIT - Buffer.byteLength(head)) / tasks.length;
  return head + tasks.map((task) => taskSections(task, roomForEach)).join("");
}

function tableRow({ result, failed }: TaskReport): string {
  const { pullRequest } = result;
  const cells = [
    `${failed ? "❌" : "✅"} ${prose(labelOf(result))}`,
    unitFigures(result),
    findingFigures(result),
    fixFigures(result),
    prose(estimateFigures(result) || usageFigures(result.usage)),
    pullRequest ? `[${pullRequest.number}](${linkTarget(pullRequest.url)})` : "",
  ];
  return `| ${cells.join(" | ")} |\n`;
}

function taskSections({ result, findings }: TaskReport, room: number): string {
  const name = prose(labelOf(result));
  const { fixed, open } = splitByFix(findings);
  const progress = progressSection(result.progress ?? []);
  const sections = [
    { heading: `${name}: problems`, items: result.problems.slice(0, MESSAGES_SHOWN).map(messageItem) },
    { heading: `${name}: notes`, items: result.notes.slice(0, MESSAGES_SHOWN).map(messageItem) },
    { heading: `${name}: ${progress.heading.toLowerCase()}`, items: progress.items },
    { heading: `${name}: due`, items: (result.due ?? []).map(({ unit, reason }) => `- ${code(unit)}: ${reason}\n`) },
    { heading: `${name}: open findings`, items: listFindings(open, {}) },
    { heading: `${name}: fixed findings`, items: listFindings(fixed, {}) },
  ];
  return fitSections(sections, room, "`result` output or the task's report");
}

/** Lines after the first are usually a command's output, so their end goes into a code block. */
function messageItem(text: string): string {
  const [first = "", ...rest] = text.split("\n");
  const lines = [prose(first)];
  if (rest.length > 0) lines.push(...block(rest.slice(-30).join("\n")));
  return `\n- ${lines.join("\n  ")}\n`;
}
