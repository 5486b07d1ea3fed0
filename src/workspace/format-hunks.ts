import type { Span } from "../core/find-quote.js";
import type { Difference } from "../diff/differences.js";
import { isEmpty, lengthOf } from "../diff/spans.js";
import type { LineDiff } from "./file-lines.js";

const CONTEXT_LINES = 3;

/** Changes whose context lines meet, and the lines from the first of them to the last. */
type Hunk = Difference & { changes: Difference[] };

/** The hunks of a unified diff that hold a wanted change. */
export function formatHunks(diff: LineDiff, isWanted: (change: Difference) => boolean): string {
  return groupIntoHunks(diff.changes)
    .filter(({ changes }) => changes.some(isWanted))
    .map((hunk) => formatHunk(diff, hunk))
    .join("\n");
}

function groupIntoHunks(changes: readonly Difference[]): Hunk[] {
  const hunks: Hunk[] = [];
  for (const change of changes) {
    const last = hunks.at(-1);
    if (last && change.before.start - last.before.end <= 2 * CONTEXT_LINES) {
      last.before.end = change.before.end;
      last.after.end = change.after.end;
      last.changes.push(change);
    } else {
      hunks.push({ before: { ...change.before }, after: { ...change.after }, changes: [change] });
    }
  }
  return hunks;
}

function formatHunk({ oldLines, newLines }: LineDiff, hunk: Hunk): string {
  const above = Math.min(CONTEXT_LINES, hunk.before.start);
  const below = Math.min(CONTEXT_LINES, oldLines.length - hunk.before.end);
  const position = ({ start, end }: Span): string => {
    const shown = { start: start - above, end: end + below };
    return `${isEmpty(shown) ? shown.start : shown.start + 1},${lengthOf(shown)}`;
  };
  const rows = [`@@ -${position(hunk.before)} +${position(hunk.after)} @@`];
  const add = (sign: string, lines: readonly string[], start: number, end: number): void => {
    for (const line of lines.slice(start, end)) rows.push(`${sign}${line}`);
  };
  let unchangedFrom = hunk.before.start - above;
  for (const { before, after } of hunk.changes) {
    add(" ", oldLines, unchangedFrom, before.start);
    add("-", oldLines, before.start, before.end);
    add("+", newLines, after.start, after.end);
    unchangedFrom = before.end;
  }
  add(" ", oldLines, unchangedFrom, unchangedFrom + below);
  return rows.join("\n");
}
