import type { RunReport, TaskReport } from "../core/run-result.js";
import { block, code, linkTarget, prose } from "./escape.js";
import { listFindings } from "./finding-list.js";
import { fitSections } from "./pull-request-body.js";
import { findingFigures, fixFigures, labelOf, unitFigures, usageFigures } from "./result-figures.js";
import { SUMMARY_LIMIT } from "./text-layout.js";
import { progressSection } from "./work-list-progress.js";

const MESSAGES_SHOWN = 20;

export function renderSummary({ result, tasks }: RunReport): string {
  const rows = tasks.map(({ result: task, failed }) => {
    const link = task.pullRequest ? `[${task.pullRequest.number}](${linkTarget(task.pullRequest.url)})` : "";
    const cells = [
      `${failed ? "❌" : "✅"} ${prose(labelOf(task))}`,
      unitFigures(task),
      findingFigures(task),
      fixFigures(task),
      prose(usageFigures(task.usage)),
      link,
    ];
    return `| ${cells.join(" | ")} |\n`;
  });
  const table = `| Task | Units | Findings | Fixes | Model | Pull request |\n| --- | --- | --- | --- | --- | --- |\n${rows.join("")}`;
  const head = `## ai-tasks\n\n${tasks.length > 0 ? table : result.ok ? "There was nothing to do.\n" : ""}${result.problems.map(message).join("")}`;
  const room = (SUMMARY_LIMIT - Buffer.byteLength(head)) / tasks.length;
  return head + tasks.map((task) => details(task, room)).join("");
}

function details({ result, findings }: TaskReport, room: number): string {
  const name = prose(labelOf(result));
  const open = findings.filter(({ fix }) => !fix);
  const progress = progressSection(result.progress ?? []);
  return fitSections(
    [
      { heading: `${name}: problems`, items: result.problems.slice(0, MESSAGES_SHOWN).map(message) },
      { heading: `${name}: notes`, items: result.notes.slice(0, MESSAGES_SHOWN).map(message) },
      { ...progress, heading: `${name}: ${progress.heading.toLowerCase()}` },
      { heading: `${name}: due`, items: (result.due ?? []).map(({ unit, reason }) => `- ${code(unit)}: ${reason}\n`) },
      { heading: `${name}: open findings`, items: listFindings(open, {}) },
      {
        heading: `${name}: fixed findings`,
        items: listFindings(
          findings.filter(({ fix }) => fix),
          {},
        ),
      },
    ],
    room,
    "`result` output or the task's report",
  );
}

function message(text: string): string {
  const [first = "", ...rest] = text.split("\n");
  return `\n- ${[prose(first), ...(rest.length > 0 ? block(rest.slice(-30).join("\n")) : [])].join("\n  ")}\n`;
}
