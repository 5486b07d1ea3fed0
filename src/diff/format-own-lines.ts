import type { Span } from "../core/find-quote.js";
import { splitLines } from "../core/text.js";
import { type Difference, differences } from "./differences.js";
import { lengthOf } from "./spans.js";

/** The fixed text, with only those of a formatter's changes that lie in the lines which the fix wrote. */
export function formatOwnLines(original: string, fixed: string, formatted: string): string {
  const fixedLines = splitLines(fixed);
  const formattedLines = splitLines(formatted);
  const written = differences(splitLines(original), fixedLines).map(({ after }) => after);
  const isOwn = ({ start, end }: Span): boolean => written.some((span) => span.start <= start && end <= span.end);

  const pieces: string[][] = [];
  let position = 0;
  for (const { before, after } of differences(fixedLines, formattedLines).flatMap(lineByLine)) {
    if (!isOwn(before)) continue;
    pieces.push(fixedLines.slice(position, before.start), formattedLines.slice(after.start, after.end));
    position = before.end;
  }
  return [...pieces, fixedLines.slice(position)].flat().join("");
}

/** A line of the fix and its untouched neighbour may both be reformatted, which a diff shows as one change. */
function lineByLine(change: Difference): Difference[] {
  const { before, after } = change;
  if (lengthOf(before) !== lengthOf(after)) return [change];
  return Array.from({ length: lengthOf(before) }, (_, index) => ({
    before: { start: before.start + index, end: before.start + index + 1 },
    after: { start: after.start + index, end: after.start + index + 1 },
  }));
}
