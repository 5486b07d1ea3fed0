import type { FilePatch, Hunk } from "../core/file-patch.js";
import type { Span } from "../core/find-quote.js";
import { collapse, splitLines } from "../core/text.js";
import type { Difference } from "./differences.js";
import { firmDifferences, offsets, positionAfter } from "./differences.js";
import { lineMarks, marksOf } from "./patch.js";

const BLANK = new Set(lineMarks(["\n", "\r\n"]));

/** Lines up the file as the fix left it, of which a patch knows the changed lines and the hashes of the rest, with the file now. */
export class LineAlignment {
  readonly starts: number[];
  private readonly lines: string[];
  private readonly marksThen: string[];
  private readonly marksNow: string[];
  private readonly later: Difference[];
  /** The text of each line that the fix wrote, by its index. */
  private readonly written = new Map<number, string>();
  /** The file's line end, if it has been converted since the fix. */
  private readonly convertedTo?: string;

  constructor(
    patch: FilePatch,
    readonly text: string,
  ) {
    this.lines = splitLines(text);
    this.starts = offsets(this.lines);
    this.marksThen = marksOf(patch);
    const known = new Set(this.marksThen);
    const exact = lineMarks(this.lines);
    // A line with another line end, or one that is no longer the last, is still the same line.
    const withOtherEnd = (line: string): string | undefined =>
      lineMarks(["\n", "\r\n", ""].map((end) => line.replace(/\r?\n$/, "") + end)).find((mark) => known.has(mark));
    this.marksNow = exact.map((mark, at) => (known.has(mark) ? mark : (withOtherEnd(this.lines[at] ?? "") ?? mark)));
    const converted = this.lines.filter((line, at) => this.marksNow[at] !== exact[at] && line.endsWith("\n"));
    if (converted.length > 1 && converted.length > exact.filter((mark) => known.has(mark)).length)
      this.convertedTo = converted[0]?.endsWith("\r\n") ? "\r\n" : "\n";
    this.later = acrossBlankLines(
      firmDifferences(this.marksThen, this.marksNow, (mark) => BLANK.has(mark)),
      this.lines,
    );
    for (const { at, after } of patch.hunks)
      for (const [index, line] of after.entries()) this.written.set(at + index, line);
  }

  /** A patch's text with the line ends that the file has now. */
  convert(text: string): string {
    return this.convertedTo ? text.replace(/\r?\n/g, this.convertedTo) : text;
  }

  /** A line as the fix left it. Undefined for one that the fix did not write and that has changed since. */
  lineThen(line: number): string | undefined {
    return this.written.get(line) ?? this.lines[positionAfter(this.later, line) ?? -1];
  }

  /** The edit's place, if the lines that it lies on are unchanged and still together. */
  inPlace(hunk: Hunk, edit: Difference): Span | undefined {
    // Blank lines are all alike, so one counts only where the lines around it have not shifted.
    const adrift = (line: number): boolean =>
      BLANK.has(this.marksThen[line] ?? "") && this.meeting({ start: line, end: line + 1 }).filter(growth).length > 1;
    return this.onLines(hunk, edit, (line) => (adrift(line) ? undefined : positionAfter(this.later, line)));
  }

  /** The edit's place, if its lines were moved and can be taken for no others. */
  moved(hunk: Hunk, edit: Difference): Span | undefined {
    return this.onLines(hunk, edit, (line) => {
      const mark = this.marksThen[line] ?? "";
      const once = (marks: string[]): boolean =>
        marks.includes(mark) && marks.indexOf(mark) === marks.lastIndexOf(mark);
      return !BLANK.has(mark) && once(this.marksThen) && once(this.marksNow) ? this.marksNow.indexOf(mark) : undefined;
    });
  }

  private onLines(hunk: Hunk, edit: Difference, find: (line: number) => number | undefined): Span | undefined {
    const starts = offsets(hunk.after).slice(0, -1);
    const first = starts.findLastIndex((start) => start <= edit.after.start);
    const old = hunk.before.join("");
    // Where the old text ended in the middle of a line, the rest of that line is part of what it joins.
    const reach = edit.after.end + (edit.before.end > 0 && old[edit.before.end - 1] !== "\n" ? 1 : 0);
    const last = Math.max(
      first,
      starts.findLastIndex((start) => start < reach),
    );
    const now = find(hunk.at + first);
    if (now === undefined) return undefined;
    const same = (line: string, index: number): boolean =>
      line === (line.endsWith("\n") ? this.lines[now + index] : this.lines[now + index]?.replace(/\r?\n$/, ""));
    if (!hunk.after.slice(first, last + 1).every(same)) return undefined;
    // Whole lines that were removed here may be back, as new lines beside this unchanged one.
    const atEdge = edit.after.start === edit.after.end && old.slice(edit.before.start, edit.before.end).includes("\n");
    const at = hunk.at + first;
    if (atEdge && this.meeting({ start: at, end: at + 1 }).length > 0) return undefined;
    const shift = (this.starts[now] ?? 0) - (starts[first] ?? 0);
    return { start: edit.after.start + shift, end: edit.after.end + shift };
  }

  /** Whether a hunk's old lines are back. Among equal lines, such as blank ones, a diff may put them a little to the side. */
  areBack(hunk: Hunk): boolean {
    const { before, after } = this.region(hunk);
    const { length } = hunk.before;
    const times = (marks: string[], { start, end }: Span, lines: string[]): number =>
      marks
        .slice(Math.max(0, start - length), end + length)
        .join()
        .split(lineMarks(lines).join()).length;
    const restored = hunk.before.map((line) => this.convert(line));
    return length > 0 && times(this.marksNow, after, restored) > times(this.marksThen, before, hunk.before);
  }

  /** Where the lines belong that a hunk removed with nothing in their place. */
  gapOf(hunk: Hunk): Span | undefined {
    const { at, before } = hunk;
    const region = this.region(hunk);
    const [above, below] = [region.before.start === at, region.before.end === at];
    const added = this.lines.slice(region.after.start, region.after.end);
    if (!above && !below) return undefined;
    // Lines that someone wrote in this very place, or that resemble the removed ones, have replaced them.
    if (added.length > 0 && above && below) return undefined;
    if (added.length > region.before.end - region.before.start && resemble(before, added)) return undefined;
    const start = this.starts[above ? region.after.start : region.after.end] ?? 0;
    const glued = start > 0 && this.text[start - 1] !== "\n";
    return glued || (start < this.text.length && !before.at(-1)?.endsWith("\n")) ? undefined : { start, end: start };
  }

  /** The hunk's lines and every later change that meets them, as line indexes then and now. */
  region(hunk: Hunk): Difference {
    const own = { start: hunk.at, end: hunk.at + hunk.after.length };
    const meeting = this.meeting(own);
    const [first, last] = [meeting[0], meeting.at(-1)];
    if (!first || !last) {
      const start = positionAfter(this.later, own.start) ?? 0;
      return { before: own, after: { start, end: start + hunk.after.length } };
    }
    const [above, below] = [Math.max(0, first.before.start - own.start), Math.max(0, own.end - last.before.end)];
    return {
      before: { start: first.before.start - above, end: last.before.end + below },
      after: { start: first.after.start - above, end: last.after.end + below },
    };
  }

  private meeting(lines: Span): Difference[] {
    return this.later.filter(({ before }) => before.start <= lines.end && lines.start <= before.end);
  }
}

/** A diff readily pairs the wrong blank lines, and then shows an edited line as removed on one side and added on the other. */
function acrossBlankLines(changes: readonly Difference[], lines: readonly string[]): Difference[] {
  const joined: Difference[] = [];
  for (const change of changes) {
    const last = joined.at(-1);
    const blank = last && lines.slice(last.after.end, change.after.start).every((line) => line.trim() === "");
    const oneSided = [last, change].some((each) =>
      [each?.before, each?.after].some((span) => span?.start === span?.end),
    );
    if (blank && oneSided && growth(last) * growth(change) <= 0)
      [last.before.end, last.after.end] = [change.before.end, change.after.end];
    else joined.push(change);
  }
  return joined;
}

function growth({ before, after }: Difference): number {
  return after.end - after.start - (before.end - before.start);
}

/** Whether half the words of some lines are in others. */
function resemble(lines: readonly string[], others: readonly string[]): boolean {
  const [words = [], among = []] = [lines, others].map((each) => collapse(each.join("")).split(" "));
  const present = new Set(among);
  return words.filter((word) => present.has(word)).length * 2 >= words.length;
}
