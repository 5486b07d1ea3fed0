import type { FilePatch, Hunk } from "../core/file-patch.js";
import type { Span } from "../core/find-quote.js";
import { collapse, splitLines } from "../core/text.js";
import { type Difference, differencesPairingFillersLast, offsets, positionAfter } from "./differences.js";
import { lineMarks, marksOf } from "./patch.js";
import { isEmpty, lengthOf, shift, touches } from "./spans.js";

const BLANK_MARKS = new Set(lineMarks(["\n", "\r\n"]));

/**
 * Matches the lines of a file as a fix left it ("then") with its lines now. The old file is not kept. A patch has only
 * the lines that the fix wrote, and a short hash (a "mark") of every other line, so lines are matched by their marks.
 */
export class LineAlignment {
  /** The offset of each line in `text`. */
  readonly lineStarts: number[];
  private readonly lines: string[];
  private readonly marksThen: string[];
  private readonly marksNow: string[];
  /** What has changed since the fix, as line indexes then and now. */
  private readonly laterChanges: Difference[];
  /** The text of each line that the fix wrote, by its index. */
  private readonly writtenLines = new Map<number, string>();
  /** The file's line end, if it has been converted since the fix. */
  private readonly convertedTo?: string;

  constructor(
    patch: FilePatch,
    /** The file now. */
    readonly text: string,
  ) {
    this.lines = splitLines(text);
    this.lineStarts = offsets(this.lines);
    this.marksThen = marksOf(patch);
    const { marks, convertedTo } = markIgnoringLineEnds(this.lines, new Set(this.marksThen));
    this.marksNow = marks;
    this.convertedTo = convertedTo;
    const changes = differencesPairingFillersLast(this.marksThen, this.marksNow, (mark) => BLANK_MARKS.has(mark));
    this.laterChanges = joinAcrossBlankLines(changes, this.lines);
    for (const { at, after } of patch.hunks) {
      for (const [index, line] of after.entries()) this.writtenLines.set(at + index, line);
    }
  }

  /** A patch's text with the line ends that the file has now. */
  withCurrentLineEnds(text: string): string {
    return this.convertedTo ? text.replace(/\r?\n/g, this.convertedTo) : text;
  }

  /** A line as the fix left it. Undefined for one that the fix did not write and that has changed since. */
  lineThen(line: number): string | undefined {
    return this.writtenLines.get(line) ?? this.lines[positionAfter(this.laterChanges, line) ?? -1];
  }

  /** The span of a change now, if the lines that it lies on are unchanged and still together. */
  findOnUnchangedLines(hunk: Hunk, change: Difference): Span | undefined {
    return this.findOnLines(hunk, change, (line) => {
      if (BLANK_MARKS.has(this.marksThen[line] ?? "")) {
        // Blank lines are all alike, so one counts only where the lines around it have not shifted.
        const shifts = this.laterChangesTouching({ start: line, end: line + 1 }).filter((each) => growth(each) !== 0);
        if (shifts.length > 1) return undefined;
      }
      return positionAfter(this.laterChanges, line);
    });
  }

  /** The span of a change now, if its lines were moved and cannot be mistaken for others. */
  findOnMovedLines(hunk: Hunk, change: Difference): Span | undefined {
    return this.findOnLines(hunk, change, (line) => {
      const mark = this.marksThen[line] ?? "";
      const isUnique = occursOnce(mark, this.marksThen) && occursOnce(mark, this.marksNow);
      return isUnique && !BLANK_MARKS.has(mark) ? this.marksNow.indexOf(mark) : undefined;
    });
  }

  /** `findLine` gives the index now of a line then. */
  private findOnLines(
    hunk: Hunk,
    change: Difference,
    findLine: (line: number) => number | undefined,
  ): Span | undefined {
    const startsInHunk = offsets(hunk.after).slice(0, -1);
    const oldText = hunk.before.join("");
    // Where the old text ended in the middle of a line, the rest of that line is part of what it joins.
    const endedMidLine = change.before.end > 0 && oldText[change.before.end - 1] !== "\n";
    const reach = change.after.end + (endedMidLine ? 1 : 0);
    const first = startsInHunk.findLastIndex((start) => start <= change.after.start);
    const lastReached = startsInHunk.findLastIndex((start) => start < reach);
    const last = Math.max(first, lastReached);

    const lineThen = hunk.at + first;
    const lineNow = findLine(lineThen);
    if (lineNow === undefined || !this.hasLinesAt(lineNow, hunk.after.slice(first, last + 1))) return undefined;
    // Whole lines that were removed here may be back, as new lines beside this unchanged one.
    const removedLines = isEmpty(change.after) && oldText.slice(change.before.start, change.before.end).includes("\n");
    if (removedLines && this.laterChangesTouching({ start: lineThen, end: lineThen + 1 }).length > 0) return undefined;
    return shift(change.after, (this.lineStarts[lineNow] ?? 0) - (startsInHunk[first] ?? 0));
  }

  /** A last line that had no line end may have gained one. */
  private hasLinesAt(start: number, expected: readonly string[]): boolean {
    return expected.every((line, index) => {
      const found = this.lines[start + index];
      return line === (line.endsWith("\n") ? found : found?.replace(/\r?\n$/, ""));
    });
  }

  /** Whether the lines that a hunk replaced occur more often around it now than they did then. */
  hasOldLinesBack(hunk: Hunk): boolean {
    const { before, after } = this.region(hunk);
    if (hunk.before.length === 0) return false;
    const restored = hunk.before.map((line) => this.withCurrentLineEnds(line));
    return countNear(after, this.marksNow, restored) > countNear(before, this.marksThen, hunk.before);
  }

  /** For a hunk that only removed lines: the empty span where they belong now. */
  findGap(hunk: Hunk): Span | undefined {
    const region = this.region(hunk);
    const unchangedAbove = region.before.start === hunk.at;
    const unchangedBelow = region.before.end === hunk.at;
    if (!unchangedAbove && !unchangedBelow) return undefined;
    // Lines that someone wrote in this very gap, or that resemble the removed ones, have replaced them.
    const newLines = this.lines.slice(region.after.start, region.after.end);
    if (newLines.length > 0 && unchangedAbove && unchangedBelow) return undefined;
    if (newLines.length > lengthOf(region.before) && resemble(hunk.before, newLines)) return undefined;

    const start = this.lineStarts[unchangedAbove ? region.after.start : region.after.end] ?? 0;
    const wouldJoinLineAbove = start > 0 && this.text[start - 1] !== "\n";
    const wouldJoinLineBelow = start < this.text.length && !hunk.before.at(-1)?.endsWith("\n");
    return wouldJoinLineAbove || wouldJoinLineBelow ? undefined : { start, end: start };
  }

  /** The hunk's lines and every later change that touches them, as line indexes then and now. */
  region(hunk: Hunk): Difference {
    const hunkLines = { start: hunk.at, end: hunk.at + hunk.after.length };
    const touching = this.laterChangesTouching(hunkLines);
    const first = touching.at(0);
    const last = touching.at(-1);
    if (!first || !last) {
      const start = positionAfter(this.laterChanges, hunkLines.start) ?? 0;
      return { before: hunkLines, after: { start, end: start + hunk.after.length } };
    }
    const linesAbove = Math.max(0, first.before.start - hunkLines.start);
    const linesBelow = Math.max(0, hunkLines.end - last.before.end);
    return {
      before: { start: first.before.start - linesAbove, end: last.before.end + linesBelow },
      after: { start: first.after.start - linesAbove, end: last.after.end + linesBelow },
    };
  }

  private laterChangesTouching(lines: Span): Difference[] {
    return this.laterChanges.filter(({ before }) => touches(before, lines));
  }
}

/**
 * A line with another line end, or one that is no longer the last, is still the same line, and gets its known mark. If
 * most lines are like that, the file has been converted, and `convertedTo` is its line end.
 */
function markIgnoringLineEnds(
  lines: readonly string[],
  known: ReadonlySet<string>,
): { marks: string[]; convertedTo?: string } {
  const exact = lineMarks(lines);
  const marks = exact.map((mark, index) => {
    if (known.has(mark)) return mark;
    const bare = (lines[index] ?? "").replace(/\r?\n$/, "");
    return lineMarks([`${bare}\n`, `${bare}\r\n`, bare]).find((variant) => known.has(variant)) ?? mark;
  });
  const converted = lines.filter((line, index) => marks[index] !== exact[index] && line.endsWith("\n"));
  const unchanged = exact.filter((mark) => known.has(mark));
  if (converted.length <= 1 || converted.length <= unchanged.length) return { marks };
  return { marks, convertedTo: converted[0]?.endsWith("\r\n") ? "\r\n" : "\n" };
}

/** A diff readily pairs the wrong blank lines, and then shows a changed line as removed on one side and added on the other. */
function joinAcrossBlankLines(changes: readonly Difference[], lines: readonly string[]): Difference[] {
  const joined: Difference[] = [];
  for (const change of changes) {
    const previous = joined.at(-1);
    if (previous && areHalvesOfOneChange(previous, change, lines)) {
      previous.before.end = change.before.end;
      previous.after.end = change.after.end;
    } else {
      joined.push(change);
    }
  }
  return joined;
}

function areHalvesOfOneChange(first: Difference, second: Difference, lines: readonly string[]): boolean {
  const onlyBlankBetween = lines.slice(first.after.end, second.after.start).every((line) => line.trim() === "");
  const oneOnlyAddsOrRemoves = [first.before, first.after, second.before, second.after].some(isEmpty);
  const bothGrowOrBothShrink = growth(first) * growth(second) > 0;
  return onlyBlankBetween && oneOnlyAddsOrRemoves && !bothGrowOrBothShrink;
}

function growth({ before, after }: Difference): number {
  return lengthOf(after) - lengthOf(before);
}

function occursOnce(mark: string, marks: readonly string[]): boolean {
  return marks.includes(mark) && marks.indexOf(mark) === marks.lastIndexOf(mark);
}

/** How often these lines occur in or beside a span. Among equal lines, a diff may put them a little to the side. */
function countNear({ start, end }: Span, marks: readonly string[], lines: readonly string[]): number {
  const nearby = marks.slice(Math.max(0, start - lines.length), end + lines.length).join();
  return nearby.split(lineMarks(lines).join()).length - 1;
}

/** Whether at least half the words of `lines` are in `others`. */
function resemble(lines: readonly string[], others: readonly string[]): boolean {
  const words = collapse(lines.join("")).split(" ");
  const otherWords = new Set(collapse(others.join("")).split(" "));
  return words.filter((word) => otherWords.has(word)).length * 2 >= words.length;
}
