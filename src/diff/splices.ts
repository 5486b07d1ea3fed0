import type { Span } from "../core/find-quote.js";
import { splitLines } from "../core/text.js";
import { differences, offsets } from "./differences.js";
import { wordChangesOf } from "./patch.js";
import { isEmpty, lengthOf, overlaps, shift, touches } from "./spans.js";

/** Replaces a span of a text. */
export type Splice = Span & { text: string };

/** The splices must not conflict. */
export function applySplices(text: string, splices: readonly Splice[]): string {
  let result = "";
  let copiedUpTo = 0;
  for (const splice of inOrder(splices)) {
    result += text.slice(copiedUpTo, splice.start) + splice.text;
    copiedUpTo = splice.end;
  }
  return result + text.slice(copiedUpTo);
}

/** The changes from one text to another, word by word. */
export function splicesBetween(before: string, after: string): Splice[] {
  const oldLines = splitLines(before);
  const newLines = splitLines(after);
  const lineStarts = offsets(oldLines);
  return differences(oldLines, newLines).flatMap((lines) => {
    const hunk = {
      at: lines.after.start,
      before: oldLines.slice(lines.before.start, lines.before.end),
      after: newLines.slice(lines.after.start, lines.after.end),
    };
    const newText = hunk.after.join("");
    return wordChangesOf(hunk).map((change) => ({
      ...shift(change.before, lineStarts[lines.before.start] ?? 0),
      text: newText.slice(change.after.start, change.after.end),
    }));
  });
}

/** Where each splice's new text lies once all of them are applied. */
export function spansAfter(splices: readonly Splice[]): Map<Splice, Span> {
  const spans = new Map<Splice, Span>();
  let growth = 0;
  for (const splice of inOrder(splices)) {
    const start = splice.start + growth;
    spans.set(splice, { start, end: start + splice.text.length });
    growth += splice.text.length - lengthOf(splice);
  }
  return spans;
}

/** Where a span that no splice touches lies once all of them are applied. */
export function spanAfter(span: Span, splices: readonly Splice[]): Span {
  const earlier = splices.filter(({ end }) => end <= span.start);
  return shift(
    span,
    earlier.reduce((growth, splice) => growth + splice.text.length - lengthOf(splice), 0),
  );
}

/** Whether a splice touches a span or the white space around it, across which a diff may shift a change. */
export function isChangedAt(text: string, span: Span, splices: readonly Splice[]): boolean {
  let { start, end } = span;
  while (text[start - 1]?.trim() === "") start--;
  while (text[end]?.trim() === "") end++;
  const wider = { start, end };
  // A change to the next word is not one, though it touches the same white space.
  return splices.some((splice) => touches(splice, isEmpty(splice) ? wider : span) || overlaps(splice, wider));
}

/** Two insertions at one position conflict too, since there is no telling which comes first. */
export function conflict(a: Splice, b: Splice): boolean {
  return overlaps(a, b) || (a.start === b.start && isEmpty(a) && isEmpty(b));
}

function inOrder(splices: readonly Splice[]): Splice[] {
  return splices.toSorted((a, b) => a.start - b.start || a.end - b.end);
}
