import { diffLines } from "diff";
import { surplus } from "../code-only.js";
import { kindOf, type Warning } from "./warning.js";

export type ChangedFile = { before: string; after: string };
type Side = keyof ChangedFile;

/**
 * The warnings that a fix has caused. Counting them would not do: a fix may end a warning in one place and cause the same
 * in another. So a warning is old only if one like it stood at the same place, or on a line that reads the same.
 */
export function findNewWarnings(
  before: readonly Warning[],
  after: readonly Warning[],
  changed: ReadonlyMap<string, ChangedFile>,
): Warning[] {
  const lines = new Map([...changed].map(([path, file]) => [path, linesOf(file)]));
  const sides = new Map<Warning, Side>(after.map((warning) => [warning, "after"]));
  const keyBy =
    (field: keyof Line) =>
    (warning: Warning): string => {
      const { path, line = 0 } = warning;
      const where = lines.get(path)?.[sides.get(warning) ?? "before"][line - 1]?.[field] ?? line;
      return JSON.stringify([path, kindOf(warning), where]);
    };
  const ended = surplus(before, after, keyBy("place"));
  return surplus(surplus(after, before, keyBy("place")), ended, keyBy("text"));
}

/** `place` is the same for a line and what became of it. All the lines of one change share one. */
type Line = { place: string; text: string };

function linesOf({ before, after }: ChangedFile): Record<Side, Line[]> {
  const lines: Record<Side, Line[]> = { before: [], after: [] };
  let unchanged = 0;
  for (const { added, removed, value } of diffLines(before, after)) {
    for (const text of value.replace(/\n$/, "").split("\n")) {
      const place = added || removed ? `after line ${unchanged}` : `line ${++unchanged}`;
      if (!added) lines.before.push({ place, text: text.trim() });
      if (!removed) lines.after.push({ place, text: text.trim() });
    }
  }
  return lines;
}
