import type { Span } from "../core/find-quote.js";
import type { Difference } from "../diff/differences.js";
import { isEmpty, lengthOf } from "../diff/spans.js";
import type { LineIndex } from "./line-index.js";

// The evidence of a file of which only some lines were seen. Every span here is of lines, counted from 0.

/** Neighbouring lines that were seen, and how often just these lines occur in their file. */
export type SeenRun = Span & { hash: string; occurrences: number };

/** The file's hash, then a word such as `12+3:5f1c09a7be42:1` for each run: first line, length, hash, occurrences. */
export function formatSeenLines(fileHash: string, spans: readonly Span[], index: LineIndex): string {
  const runs = spans.map((span) => {
    const length = lengthOf(span);
    const hash = index.hashOf(span.start, length);
    return `${span.start + 1}+${length}:${hash}:${index.find(hash, length).length}`;
  });
  return [fileHash, ...runs].join(" ");
}

export function isTakenFrom(digest: string, fileHash: string): boolean {
  return digest.startsWith(`${fileHash} `);
}

/** Undefined for a digest that is damaged, which then counts as changed. */
export function parseSeenLines(digest: string): SeenRun[] | undefined {
  const runs: SeenRun[] = [];
  for (const word of digest.split(" ").slice(1)) {
    const [, first, length, hash, occurrences] = /^([1-9]\d*)\+([1-9]\d*):(\w+):([1-9]\d*)$/.exec(word) ?? [];
    if (hash === undefined) return undefined;
    const start = Number(first) - 1;
    runs.push({ start, end: start + Number(length), hash, occurrences: Number(occurrences) });
  }
  return runs.length > 0 ? runs : undefined;
}

export function occurrencesOf(run: SeenRun, index: LineIndex): Span[] {
  const length = lengthOf(run);
  return index.find(run.hash, length).map((start) => ({ start, end: start + length }));
}

/** A run stands while it occurs as often as it did. Without the count, a copy elsewhere would hide a change to it. */
export function stillStands(run: SeenRun, index: LineIndex): boolean {
  return index.find(run.hash, lengthOf(run)).length === run.occurrences;
}

/** Where a run is in a file, if it still stands. Of several copies, the nearest to where it was. */
export function findAgain(run: SeenRun, index: LineIndex): Span | undefined {
  if (!stillStands(run, index)) return undefined;
  const distance = ({ start }: Span): number => Math.abs(start - run.start);
  return occurrencesOf(run, index).reduce((nearest, span) => (distance(span) < distance(nearest) ? span : nearest));
}

/** What has taken the place of some lines. If they were only removed, the line on each side of the gap. */
export function carryThrough(changes: readonly Difference[], { start, end }: Span): Span {
  const atStart = changes.findLast(({ before }) => before.start <= start);
  const atEnd = changes.findLast(({ before }) => before.start < end);
  const carried = { start, end };
  if (atStart) {
    const { before, after } = atStart;
    carried.start = start < before.end ? after.start : start + after.end - before.end;
  }
  if (atEnd) carried.end = atEnd.after.end + Math.max(0, end - atEnd.before.end);
  return isEmpty(carried) ? { start: carried.start - 1, end: carried.end + 1 } : carried;
}

/** Sorted, cut to the file's length, and with those that touch joined. */
export function joinSpans(spans: readonly Span[], lineCount: number): Span[] {
  const joined: Span[] = [];
  for (const span of spans.toSorted((a, b) => a.start - b.start)) {
    const start = Math.max(0, span.start);
    const end = Math.min(lineCount, span.end);
    if (start >= end) continue;
    const last = joined.at(-1);
    if (last && start <= last.end) last.end = Math.max(last.end, end);
    else joined.push({ start, end });
  }
  return joined;
}
