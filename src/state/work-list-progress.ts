import type { ProgressItem } from "../api/task.js";
import type { ItemStatus } from "../core/run-result.js";
import type { Entry } from "./entry.js";
import type { State } from "./world.js";

/** Where each item of a finite task stands. The entries have the last word, since `respond` changes them with no hook. */
export function progressOf({ units, memory }: State): ItemStatus[] {
  const items = memory.progress ?? [];
  const own = new Map(items.map((item) => [item.key, statusOf(item, units.get(item.key) ?? {})]));
  const unfinished = ({ after = [] }: ProgressItem): string[] =>
    after.filter((key) => (own.get(key) ?? "done") !== "done");
  const waiting = new Set(
    items.flatMap((item) => (own.get(item.key) === "to do" && unfinished(item).length > 0 ? item.key : [])),
  );
  return items.map((item) => {
    const { key, title } = item;
    if (!waiting.has(key)) return { key, title, status: own.get(key) ?? "to do" };
    return { key, title, status: "waiting", waitsFor: firstInLine(unfinished(item), waiting) };
  });
}

/** Of the units that one waits for, those that wait for nothing themselves, if there are any. */
export function firstInLine(keys: string[], waiting: { has(key: string): boolean }): string[] {
  const first = keys.filter((key) => !waiting.has(key));
  return first.length > 0 ? first : keys;
}

function statusOf(
  { done }: ProgressItem,
  { findings = [], redo, hiddenBy, dismissals, failure, unfixed }: Entry,
): ItemStatus["status"] {
  if (redo || (unfixed && !failure)) return "to do";
  if (findings.some(({ fix }) => fix) && findings.every(({ fix }) => fix)) return done ? "done" : "to do";
  if (findings.length > 0) return "needs a person";
  if (hiddenBy) return "rejected";
  if (dismissals) return "dismissed";
  if (failure) return "needs a person";
  return done ? "done" : "to do";
}
