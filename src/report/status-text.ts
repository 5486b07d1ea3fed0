import type { ItemStatus, TaskResult } from "../core/run-result.js";
import type { StoredFinding } from "../core/stored-finding.js";
import { collapse, grouped, shorten } from "../core/text.js";
import { forLog } from "./escape.js";
import { labelOf } from "./result-figures.js";
import { findingLines, messageLines } from "./result-text.js";
import { labelled, type Paint, textBlock, textTable } from "./text-layout.js";
import { describeStatus, progressFigures } from "./work-list-progress.js";

/** `pending` is fixed but not merged yet. `resolved` went away with no fix of ours, as when a person mended it. */
export type RuleStatus = Record<"open" | "pending" | "merged" | "resolved" | "dismissed" | "rejected", number> & {
  rule: string;
  noisy: boolean;
};

export type TaskStatus = Required<Pick<TaskResult, "task" | "target" | "due" | "problems" | "notes">> & {
  root: string;
  failed: boolean;
  units: { inScope: number; due: number };
  open: StoredFinding[];
  rules: RuleStatus[];
  progress?: TaskResult["progress"];
};

/** What `ai-tasks status --json` prints. */
export type StatusResult = { ok: boolean; problems: string[]; notes: string[]; tasks: TaskStatus[] };

const COLUMNS = ["open", "pending", "merged", "resolved", "dismissed", "rejected"] as const;

export function renderStatus({ tasks, notes }: StatusResult, paint: Paint): string {
  const noteLines = messageLines({ notes, problems: [] }, false, paint);
  return [...tasks.map((task) => renderTask(task, paint)), ...noteLines].join("\n\n");
}

function renderTask(status: TaskStatus, paint: Paint): string {
  const { failed, open, root, progress = [] } = status;
  const figures = labelled(
    [
      ["Units", unitFigures(status)],
      ["Items", progress.length > 0 ? progressFigures(progress) : ""],
      ["Findings", `${open.length === 0 ? "none" : grouped(open.length)} open`],
    ],
    paint,
  );
  const mark = failed ? `${paint("red", "✗")} ` : "";
  return textBlock(mark + paint("bold", forLog(labelOf(status))), [
    failed ? [] : figures,
    progressTable(progress, paint),
    ruleTable(status.rules, paint),
    findingLines(open, root, "; --json lists all", paint),
    messageLines(status, failed, paint),
  ]);
}

function progressTable(items: readonly ItemStatus[], paint: Paint): string[] {
  const rows = items.map((item) => [item.key, shorten(collapse(item.title), 60), describeStatus(item)].map(forLog));
  return textTable(rows, (text, row) => (items[row]?.status === "done" ? paint("dim", text) : text));
}

function unitFigures({ units, due }: TaskStatus): string {
  const scope = `${grouped(units.inScope)} in scope`;
  if (units.due === 0) return `${scope}, none due`;
  const reasons = [...new Set(due.map(({ reason }) => reason))]
    .sort()
    .map((reason) => `${grouped(due.filter((each) => each.reason === reason).length)} ${reason}`);
  return `${scope}, ${grouped(units.due)} due: ${reasons.join(", ")}`;
}

function ruleTable(rules: readonly RuleStatus[], paint: Paint): string[] {
  if (!rules.some((rule) => COLUMNS.some((column) => rule[column] > 0))) return [];
  const head = ["Rule", "Open", "Pending", "Merged", "Resolved", "Dismissed", "Rejected"];
  const rows = rules.map((rule) => [
    forLog(rule.rule),
    ...COLUMNS.map((column) => grouped(rule[column]).padStart(column.length)),
    rule.noisy ? "← noisy" : "",
  ]);
  return textTable([head, ...rows], (text, row) => {
    if (rules[row - 1]?.noisy) return paint("yellow", text);
    return row === 0 || text.trim() === "0" ? paint("dim", text) : text;
  });
}
