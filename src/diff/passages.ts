import type { Span } from "../core/find-quote.js";
import { lineAt } from "../core/find-quote.js";
import type { LineRange } from "../core/line-range.js";
import { splitLines, withoutBom } from "../core/text.js";
import { differences, positionAfter } from "./differences.js";

/** Unless asked otherwise, a paragraph counts for this many lines beyond a change. It may be a long table or list. */
const USUAL_REACH = 12;

/** The lines of `after` that differ from `before`, and those that lay in the ranges `alsoInBefore`. */
export function changedLines(before: string, after: string, alsoInBefore: readonly LineRange[] = []): LineRange[] {
  const changes = differences(plainLines(before), plainLines(after));
  const ranges = changes.map(({ after: lines }): LineRange => [lines.start + 1, lines.end]);
  for (const [first, last] of alsoInBefore.filter(([first]) => first > 0)) {
    // A gap between two lines is found again by the lines on each side.
    const [from, to] = last < first ? [Math.max(1, last), first] : [first, last];
    for (let line = from; line <= to; line++) {
      const now = positionAfter(changes, line - 1);
      if (now !== undefined) ranges.push([now + 1, now + 1]);
    }
  }
  return mergeRanges(ranges);
}

/** The lines on which these spans of a text lie. */
export function linesOfSpans(text: string, spans: readonly Span[]): LineRange[] {
  return spans.map(({ start, end }) => [lineAt(text, start), lineAt(text, Math.max(start, end - 1))]);
}

/**
 * Widens ranges to passages that can be read by themselves: to whole paragraphs, and then by `neighbours` more lines of
 * text on each side.
 */
export function passagesAround(
  text: string,
  ranges: readonly LineRange[],
  neighbours: number,
  reach = USUAL_REACH,
): LineRange[] {
  const lines = plainLines(text);
  const hasText = (line: number): boolean => (lines[line - 1] ?? "").trim() !== "";
  const widen = (from: number, direction: 1 | -1, more: number): number => {
    let edge = from;
    while (Math.abs(edge - from) < reach && hasText(edge + direction)) edge += direction;
    let left = more;
    for (let line = edge + direction; left > 0 && line >= 1 && line <= lines.length; line += direction) {
      if (!hasText(line)) continue;
      edge = line;
      left--;
    }
    return edge;
  };
  const widened = ranges.map(([first, last]): LineRange => {
    // Where lines were deleted, the text on each side is all that there is to show.
    const more = last < first ? Math.max(1, neighbours) : neighbours;
    return [widen(first, -1, more), Math.min(widen(last, 1, more), lines.length)];
  });
  return mergeRanges(widened.filter(([first, last]) => first <= last));
}

/** The share of a text's characters that lie in these ranges. */
export function shareOf(text: string, ranges: readonly LineRange[]): number {
  const lines = splitLines(text);
  const length = ranges.reduce((sum, [first, last]) => sum + lines.slice(first - 1, last).join("").length, 0);
  return length / Math.max(1, text.length);
}

export function isWithin(ranges: readonly LineRange[], [first, last]: LineRange): boolean {
  return ranges.some(([from, to]) => from <= first && last <= to);
}

export function mergeRanges(ranges: readonly LineRange[]): LineRange[] {
  const merged: LineRange[] = [];
  for (const [first, last] of ranges.toSorted(([a], [b]) => a - b)) {
    const previous = merged.at(-1);
    if (previous && first <= previous[1] + 1) previous[1] = Math.max(previous[1], last);
    else merged.push([first, last]);
  }
  return merged;
}

/** A change of line ends or of the byte-order mark changes no line. */
function plainLines(text: string): string[] {
  return splitLines(withoutBom(text)).map((line) => line.replace(/\r?\n$/, ""));
}
