import { diffArrays } from "diff";
import type { Span } from "../core/find-quote.js";

/** A stretch of one sequence, and the stretch that took its place in another. */
export type Difference = { before: Span; after: Span };

// Diffing takes time that grows with the square of this. Beyond it, all between the common ends counts as changed.
const MOST_DIFFERENCES = 4000;

export function differences(before: readonly string[], after: readonly string[]): Difference[] {
  let [head, tail] = [0, 0];
  const shorter = Math.min(before.length, after.length);
  while (head < shorter && before[head] === after[head]) head++;
  while (tail < shorter - head && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  const [a, b] = [before.slice(head, before.length - tail), after.slice(head, after.length - tail)];
  if (a.length + b.length === 0) return [];
  const parts = a.length > 0 && b.length > 0 ? diffArrays(a, b, { maxEditLength: MOST_DIFFERENCES }) : undefined;
  if (!parts) return [{ before: { start: head, end: head + a.length }, after: { start: head, end: head + b.length } }];
  const found: Difference[] = [];
  let [i, j] = [head, head];
  let open: Difference | undefined;
  for (const { added, removed, count } of parts) {
    if (!added && !removed) open = undefined;
    else if (!open) {
      open = { before: { start: i, end: i }, after: { start: j, end: j } };
      found.push(open);
    }
    if (!added) i += count;
    if (!removed) j += count;
    if (open) [open.before.end, open.after.end] = [i, j];
  }
  return found;
}

/** Words, runs of white space and single other characters. Scripts without spaces have a word to a character. */
export function tokens(text: string): string[] {
  return (
    text.match(
      /\s+|[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])[\p{L}\p{M}\p{N}_])+|./gsu,
    ) ?? []
  );
}

/** The offset of each part in their concatenation, and then its length. */
export function offsets(parts: readonly string[]): number[] {
  const starts = [0];
  for (const part of parts) starts.push((starts.at(-1) ?? 0) + part.length);
  return starts;
}

export type Word = Span & { text: string };

/** The tokens that are not white space. `offset` is added to their places. */
export function wordsOf(text: string, offset = 0): Word[] {
  let end = offset;
  return tokens(text).flatMap((token) => {
    end += token.length;
    return token.trim() === "" ? [] : { text: token, start: end - token.length, end };
  });
}

/** Where an item is once these differences have been made. Undefined if they replaced it. */
export function positionAfter(changes: readonly Difference[], index: number): number | undefined {
  const last = changes.findLast(({ before }) => before.start <= index);
  if (!last) return index;
  return index < last.before.end ? undefined : index + last.after.end - last.before.end;
}

/** A diff that pairs fillers, such as spaces or blank lines, last. A plain one would as soon keep a space as a word. */
export function firmDifferences(
  before: readonly string[],
  after: readonly string[],
  isFiller: (item: string) => boolean,
): Difference[] {
  const [old = [], now = []] = [before, after].map((items) =>
    [...items.keys()].filter((at) => !isFiller(items[at] ?? "")),
  );
  const changes = differences(
    old.map((at) => before[at] ?? ""),
    now.map((at) => after[at] ?? ""),
  );
  const found: Difference[] = [];
  let [from, to] = [0, 0];
  const compareUpTo = (oldEnd: number, nowEnd: number): void => {
    const shifted = ({ start, end }: Span, by: number): Span => ({ start: start + by, end: end + by });
    for (const d of differences(before.slice(from, oldEnd), after.slice(to, nowEnd)))
      found.push({ before: shifted(d.before, from), after: shifted(d.after, to) });
    [from, to] = [oldEnd + 1, nowEnd + 1];
  };
  for (const [index, at] of old.entries()) {
    const kept = now[positionAfter(changes, index) ?? -1];
    if (kept !== undefined) compareUpTo(at, kept);
  }
  compareUpTo(before.length, after.length);
  return found;
}
