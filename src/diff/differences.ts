import { diffArrays } from "diff";
import type { Span } from "../core/find-quote.js";
import { shift } from "./spans.js";

/** A span of one sequence, and the span of another that replaced it. */
export type Difference = { before: Span; after: Span };

// Diffing takes time that grows with the square of this. Beyond it, all between the common ends counts as changed.
const MOST_DIFFERENCES = 4000;

export function differences(before: readonly string[], after: readonly string[]): Difference[] {
  const { head, tail } = commonEnds(before, after);
  const oldMiddle = before.slice(head, before.length - tail);
  const newMiddle = after.slice(head, after.length - tail);
  if (oldMiddle.length + newMiddle.length === 0) return [];
  const wholeMiddle = {
    before: { start: head, end: before.length - tail },
    after: { start: head, end: after.length - tail },
  };
  if (oldMiddle.length === 0 || newMiddle.length === 0) return [wholeMiddle];
  const parts = diffArrays(oldMiddle, newMiddle, { maxEditLength: MOST_DIFFERENCES });
  if (!parts) return [wholeMiddle];

  // The library lists removals and additions apart. Those with no common part between them make one difference.
  const found: Difference[] = [];
  let oldIndex = head;
  let newIndex = head;
  let current: Difference | undefined;
  for (const { added, removed, count } of parts) {
    if (!added && !removed) {
      current = undefined;
    } else if (!current) {
      current = { before: { start: oldIndex, end: oldIndex }, after: { start: newIndex, end: newIndex } };
      found.push(current);
    }
    if (!added) oldIndex += count;
    if (!removed) newIndex += count;
    if (current) {
      current.before.end = oldIndex;
      current.after.end = newIndex;
    }
  }
  return found;
}

/** How many items two sequences share at the start, and how many more at the end. */
function commonEnds(a: readonly string[], b: readonly string[]): { head: number; tail: number } {
  const shorter = Math.min(a.length, b.length);
  let head = 0;
  while (head < shorter && a[head] === b[head]) head++;
  let tail = 0;
  while (tail < shorter - head && a.at(-1 - tail) === b.at(-1 - tail)) tail++;
  return { head, tail };
}

/** Words, runs of white space and single other characters. In Chinese and Japanese each character is a word. */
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

/** The tokens that are not white space. `offset` is added to their positions. */
export function wordsOf(text: string, offset = 0): Word[] {
  const words: Word[] = [];
  let start = offset;
  for (const token of tokens(text)) {
    const end = start + token.length;
    if (token.trim() !== "") words.push({ text: token, start, end });
    start = end;
  }
  return words;
}

/** Where an item is once these differences have been made. Undefined if they replaced it. */
export function positionAfter(changes: readonly Difference[], index: number): number | undefined {
  const last = changes.findLast(({ before }) => before.start <= index);
  if (!last) return index;
  return index < last.before.end ? undefined : index + last.after.end - last.before.end;
}

/**
 * A plain diff would as soon keep a space as a word. This one first matches all but the fillers, such as spaces or blank
 * lines, and then compares what lies between those matches.
 */
export function differencesPairingFillersLast(
  before: readonly string[],
  after: readonly string[],
  isFiller: (item: string) => boolean,
): Difference[] {
  const indexesOfContent = (items: readonly string[]): number[] =>
    [...items.keys()].filter((index) => !isFiller(items[index] ?? ""));
  const oldContent = indexesOfContent(before);
  const newContent = indexesOfContent(after);
  const contentChanges = differences(
    oldContent.map((index) => before[index] ?? ""),
    newContent.map((index) => after[index] ?? ""),
  );
  const found: Difference[] = [];
  let oldStart = 0;
  let newStart = 0;
  const compareUpTo = (oldEnd: number, newEnd: number): void => {
    for (const change of differences(before.slice(oldStart, oldEnd), after.slice(newStart, newEnd))) {
      found.push({ before: shift(change.before, oldStart), after: shift(change.after, newStart) });
    }
    oldStart = oldEnd + 1;
    newStart = newEnd + 1;
  };
  for (const [position, oldIndex] of oldContent.entries()) {
    const newIndex = newContent[positionAfter(contentChanges, position) ?? -1];
    if (newIndex !== undefined) compareUpTo(oldIndex, newIndex);
  }
  compareUpTo(before.length, after.length);
  return found;
}
