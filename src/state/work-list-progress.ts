import type { ProgressItem } from "../api/task.js";
import type { ItemStatus } from "../core/run-result.js";
import type { Entry } from "./entry.js";
import { fixedFindings, openFindings } from "./entry.js";
import type { State } from "./world.js";
import { entryOf } from "./world.js";

/** The status of each item of a finite task. An entry overrules what the task listed, since `respond` calls no hook. */
export function progressOf(state: State): ItemStatus[] {
  const items = state.memory.progress ?? [];
  const statuses = new Map(items.map((item) => [item.key, statusOf(item, entryOf(state, item.key))]));
  const blockersOf = ({ after = [] }: ProgressItem): string[] =>
    after.filter((key) => (statuses.get(key) ?? "done") !== "done");
  const waiting = new Set(
    items.filter((item) => statuses.get(item.key) === "to do" && blockersOf(item).length > 0).map(({ key }) => key),
  );
  return items.map((item) => {
    const { key, title } = item;
    if (!waiting.has(key)) return { key, title, status: statuses.get(key) ?? "to do" };
    return { key, title, status: "waiting", waitsFor: rootBlockers(blockersOf(item), waiting) };
  });
}

/** Of the units that one waits for, those that are not waiting themselves. In a circle, all of them. */
export function rootBlockers(blockers: string[], waiting: { has(key: string): boolean }): string[] {
  const roots = blockers.filter((key) => !waiting.has(key));
  return roots.length > 0 ? roots : blockers;
}

function statusOf({ done }: ProgressItem, entry: Entry): ItemStatus["status"] {
  const asListed = done ? "done" : "to do";
  if (entry.dueAgain || (entry.unfinishedFix && !entry.failure)) return "to do";
  if (openFindings(entry).length > 0) return "needs a person";
  if (fixedFindings(entry).length > 0) return asListed;
  if (entry.hiddenBy) return "rejected";
  if (entry.dismissals) return "dismissed";
  return entry.failure ? "needs a person" : asListed;
}
