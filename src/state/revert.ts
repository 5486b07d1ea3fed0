import type { FilePatch, Hunk } from "../core/entry.js";
import { lineAt, type Span } from "../core/quotes.js";
import type { Snapshot } from "../core/snapshot.js";
import { collapse, splitLines } from "../core/text.js";
import { type Difference, differences, editsOf, lineMarks, marksOf, offsets, ownerOf, tokens } from "./patch.js";

/** A place where later changes overlap the ones to take back. */
export type Clash = { path: string; line: number };

export type Reverted = { files: Snapshot; clashes: Clash[] };

export type RevertOptions = {
  /** Take back only this finding's changes. */
  only?: string;
  /** Count any later change to a changed line as a clash. */
  byLinesOnly?: boolean;
};

/** Takes patches back from files that may have moved on: by lines, and then by words. What is already undone is left. */
export async function revert(
  files: Snapshot,
  patches: readonly FilePatch[],
  options: RevertOptions = {},
): Promise<Reverted> {
  const clashes: Clash[] = [];
  let reverted = files;
  for (const patch of patches) {
    const { path, kind, mode } = patch;
    const text = await files.textIfAny(path);
    const original = patch.hunks.flatMap(({ before }) => before).join("");
    if (kind === "edited" && text !== undefined) {
      const result = revertText(patch, text, options);
      clashes.push(...result.lines.map((line) => ({ path, line })));
      if (result.text !== text || mode) reverted = reverted.with([{ path, content: result.text, mode }]);
    } else if (kind === "created" && text !== undefined && lineMarks(splitLines(text)).join("") === patch.outline) {
      reverted = reverted.with([{ path, content: null }]);
    } else if (kind === "removed" && !files.kind(path)) {
      reverted = reverted.with([{ path, content: original, mode }]);
    } else if (kind === "removed" ? text !== original : files.entry(path)) clashes.push({ path, line: 1 });
  }
  return clashes.length > 0 ? { files, clashes } : { files: reverted, clashes };
}

type Replacement = Span & { text: string };

function revertText(patch: FilePatch, text: string, options: RevertOptions): { text: string; lines: number[] } {
  const alignment = new Alignment(patch, text);
  const replacements: Replacement[] = [];
  const lines = new Set<number>();
  for (const hunk of patch.hunks) {
    const before = hunk.before.join("");
    for (const edit of editsOf(hunk).filter((edit) => !options.only || ownerOf(hunk, edit) === options.only)) {
      const byLines = alignment.byLines(hunk, edit);
      if (!byLines && !options.byLinesOnly && alignment.isUndone(hunk, edit)) continue;
      const place = byLines ?? (options.byLinesOnly ? undefined : alignment.byWords(hunk, edit));
      if (place) replacements.push({ ...place, text: before.slice(edit.before.start, edit.before.end) });
      else lines.add(lineAt(text, alignment.surroundings(hunk).start));
    }
  }
  let result = text;
  for (const { start, end, text: old } of replacements.toReversed())
    result = result.slice(0, start) + old + result.slice(end);
  return { text: result, lines: [...lines] };
}

type Word = Span & { text: string; line: number };

/** Lines up the file as the fix left it, of which a patch knows the changed lines and the hashes of the rest, with the file now. */
class Alignment {
  private readonly lines: string[];
  private readonly starts: number[];
  private readonly later: Difference[];
  /** The text of each line that the fix wrote, by its index. */
  private readonly written = new Map<number, string>();

  constructor(
    patch: FilePatch,
    private readonly text: string,
  ) {
    this.lines = splitLines(text);
    this.starts = offsets(this.lines);
    this.later = differences(marksOf(patch), lineMarks(this.lines));
    for (const { at, after } of patch.hunks)
      for (const [index, line] of after.entries()) this.written.set(at + index, line);
  }

  /** Where an unchanged line is now. */
  private lineNow(line: number): number | undefined {
    const last = this.later.findLast(({ before }) => before.start <= line);
    if (!last) return line;
    return line < last.before.end ? undefined : line + last.after.end - last.before.end;
  }

  /** The edit's place, if the lines that it lies on are unchanged and still together. */
  byLines(hunk: Hunk, edit: Difference): Span | undefined {
    if (hunk.after.length === 0) {
      const meeting = this.later.find(({ before }) => before.start <= hunk.at && hunk.at <= before.end);
      if (meeting && this.isUndone(hunk, edit)) return undefined;
      const above = hunk.at === 0 ? -1 : this.lineNow(hunk.at - 1);
      const start = this.starts[above === undefined ? (this.lineNow(hunk.at) ?? -1) : above + 1];
      return start === undefined ? undefined : { start, end: start };
    }
    const starts = offsets(hunk.after).slice(0, -1);
    const first = starts.findLastIndex((start) => start <= edit.after.start);
    const last = Math.max(
      first,
      starts.findLastIndex((start) => start < edit.after.end),
    );
    const now = this.lineNow(hunk.at + first);
    if (now === undefined) return undefined;
    for (let line = first; line <= last; line++) {
      if (this.lineNow(hunk.at + line) !== now + line - first || this.lines[now + line - first] !== hunk.after[line])
        return undefined;
    }
    const shift = (this.starts[now] ?? 0) - (starts[first] ?? 0);
    return { start: edit.after.start + shift, end: edit.after.end + shift };
  }

  /** The hunk's lines and every later change that meets them, as line indexes then and now. */
  private region(hunk: Hunk): Difference {
    const own = { start: hunk.at, end: hunk.at + hunk.after.length };
    const meeting = this.later.filter(({ before }) => before.start <= own.end && own.start <= before.end);
    const [first, last] = [meeting[0], meeting.at(-1)];
    if (!first || !last) {
      const start = this.lineNow(own.start) ?? 0;
      return { before: own, after: { start, end: start + hunk.after.length } };
    }
    const [above, below] = [Math.max(0, first.before.start - own.start), Math.max(0, own.end - last.before.end)];
    return {
      before: { start: first.before.start - above, end: last.before.end + below },
      after: { start: first.after.start - above, end: last.after.end + below },
    };
  }

  surroundings(hunk: Hunk): Span {
    const { after } = this.region(hunk);
    return { start: this.starts[after.start] ?? 0, end: this.starts[after.end] ?? this.text.length };
  }

  /** Whether someone has already put back what the edit replaced, or removed all that it wrote. */
  isUndone(hunk: Hunk, edit: Difference): boolean {
    const { start, end } = this.surroundings(hunk);
    const now = this.text.slice(start, end);
    const [before, after] = [hunk.before.join(""), hunk.after.join("")];
    if (before === "" ? now === "" : now.includes(before) && (after === "" || !now.includes(after))) return true;
    const spelt = (text: string): string =>
      ` ${wordsOf(text, 0, 0)
        .map((word) => word.text)
        .join(" ")} `;
    const withNeighbours = (text: string, span: Span): string => {
      const words = wordsOf(text, 0, 0);
      const from = words.findLast((word) => word.end <= span.start)?.start ?? 0;
      return spelt(text.slice(from, words.find((word) => word.start >= span.end)?.end));
    };
    const [was, is] = [withNeighbours(before, edit.before), withNeighbours(after, edit.after)];
    return was.trim() !== "" && after !== "" && spelt(now).includes(was) && !spelt(now).includes(is);
  }

  /** The edit's place, if its own words are unchanged and enough of their line is left to be sure that they are the same words. */
  byWords(hunk: Hunk, edit: Difference): Span | undefined {
    const region = this.region(hunk);
    const then: Word[] = [];
    let [offset, hunkStart] = [0, 0];
    for (let line = region.before.start; line < region.before.end; line++) {
      if (line === hunk.at) hunkStart = offset;
      const text = this.written.get(line) ?? this.lines[this.lineNow(line) ?? -1] ?? "\0\n";
      then.push(...wordsOf(text, offset, line));
      offset += text.length;
    }
    const around = this.surroundings(hunk);
    const now = wordsOf(this.text.slice(around.start, around.end), around.start, 0);
    const changed = differences(
      then.map(({ text }) => text),
      now.map(({ text }) => text),
    );
    const wordNow = (index: number): Word | undefined => {
      const last = changed.findLast(({ before }) => before.start <= index);
      if (index < 0 || index >= then.length || (last && index < last.before.end)) return undefined;
      return now[last ? index + last.after.end - last.before.end : index];
    };

    const [start, end] = [hunkStart + edit.after.start, hunkStart + edit.after.end];
    const first = then.findLastIndex((word) => word.end <= start) + 1;
    const next = then.findLastIndex((word) => word.start < end) + 1;
    const lines = new Set([then[first]?.line, then[next - 1]?.line]);
    const others = [...then.keys()].filter((at) => (at < first || at >= next) && lines.has(then[at]?.line));
    const flanked = wordNow(first - 1) && wordNow(next);
    const left = others.filter(wordNow).length;
    if (hunk.after.length === 0 || (!flanked && (left === 0 || left * 2 < others.length))) return undefined;

    const startOf = (index: number, at: number): number | undefined =>
      then[index]?.start === at ? wordNow(index)?.start : undefined;
    const endOf = (index: number, at: number): number | undefined =>
      then[index]?.end === at ? wordNow(index)?.end : undefined;
    const from =
      first < next
        ? (startOf(first, start) ?? endOf(first - 1, start))
        : (endOf(first - 1, start) ?? startOf(first, start));
    const to = start === end ? from : (endOf(next - 1, end) ?? startOf(next, end));
    if (from === undefined || to === undefined) return undefined;
    const expected = hunk.after.join("").slice(edit.after.start, edit.after.end);
    return collapse(this.text.slice(from, to)) === collapse(expected) ? { start: from, end: to } : undefined;
  }
}

function wordsOf(text: string, offset: number, line: number): Word[] {
  const parts = tokens(text);
  const starts = offsets(parts);
  return parts.flatMap((part, index) => {
    const start = offset + (starts[index] ?? 0);
    return part.trim() === "" ? [] : [{ text: part, start, end: start + part.length, line }];
  });
}
