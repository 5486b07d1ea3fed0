import { unmasked } from "./credentials/masks.js";
import { collapse, plainPunctuation } from "./text.js";

/** Offsets into a text; `end` is exclusive. */
export type Span = { start: number; end: number };

/** Every occurrence of a quote in a text. Any run of white space matches any other, and a mask its credential. */
export function findQuote(text: string, quote: string): Span[] {
  const [first = "", ...rest] = collapse(unmasked(quote, text)).split(" ");
  if (first === "") return [];
  const spans: Span[] = [];
  const gap = /\s+/y;
  for (let start = text.indexOf(first); start >= 0; start = text.indexOf(first, start + 1)) {
    let end = start + first.length;
    const whole = rest.every((word) => {
      gap.lastIndex = end;
      if (!gap.test(text) || !text.startsWith(word, gap.lastIndex)) return false;
      end = gap.lastIndex + word.length;
      return true;
    });
    if (whole) spans.push({ start, end });
  }
  return spans;
}

export function findOnce(text: string, quote: string | undefined): Span | undefined {
  const spans = findQuote(text, quote ?? "");
  return spans.length === 1 ? spans[0] : undefined;
}

export function overlap(a: Span, b: Span): boolean {
  return a.start < b.end && b.start < a.end;
}

export function lineAt(text: string, offset: number): number {
  let line = 1;
  for (let at = text.indexOf("\n"); at >= 0 && at < offset; at = text.indexOf("\n", at + 1)) line++;
  return line;
}

/** The text of a payload: every string in it. */
export function textOf(payload: unknown): string {
  const seen = new Set<object>();
  const strings = (value: unknown): string[] => {
    if (typeof value === "string") return [value];
    if (typeof value !== "object" || value === null || ArrayBuffer.isView(value) || seen.has(value)) return [];
    seen.add(value);
    return Object.values(value).flatMap(strings);
  };
  // A NUL between the strings keeps a quote from matching across two of them.
  return strings(payload).join("\0");
}

/**
 * The occurrences that a quote most plainly means. Exact ones come before those with other white space, and those before
 * ones with other quotation marks or dashes. Among each of these, whole words come before parts of words.
 * Only those count that `counts` allows.
 */
export function locateQuote(text: string, stored: string, counts: (span: Span) => boolean = () => true): Span[] {
  const quote = unmasked(stored, text);
  if (quote.trim() === "") return [];
  const wholeWords = (among: Span[]): Span[] => among.filter((span) => isWholeWords(text, span));
  const exact = findExactly(text, quote).filter(counts);
  const exactWords = wholeWords(exact);
  if (exactWords.length > 0) return exactWords;
  const loose = findQuote(withPlainMarks(text), withPlainMarks(quote)).filter(counts);
  const withSameMarks = loose.filter(({ start, end }) => collapse(text.slice(start, end)) === collapse(quote));
  const choices = [wholeWords(withSameMarks), wholeWords(loose), exact, withSameMarks, loose];
  return choices.find((spans) => spans.length > 0) ?? [];
}

const WORD_CHARACTER = String.raw`(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])[\p{L}\p{M}\p{N}]`;
const INSIDE_WORD = new RegExp(`^(?:${WORD_CHARACTER}){2}$`, "u");

export function isWholeWords(text: string, { start, end }: Span): boolean {
  return ![start, end].some((at) => at > 0 && INSIDE_WORD.test(text.slice(at - 1, at + 1)));
}

function findExactly(text: string, quote: string): Span[] {
  const spans: Span[] = [];
  for (let start = text.indexOf(quote); start >= 0; start = text.indexOf(quote, start + 1)) {
    spans.push({ start, end: start + quote.length });
  }
  return spans;
}

/** Each character stays one character, so offsets into the result are offsets into the text. */
function withPlainMarks(text: string): string {
  return text.replace(/[\u2010-\u201F\u2212]/g, plainPunctuation);
}
