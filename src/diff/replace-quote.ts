import { unmasked } from "../core/credentials/masks.js";
import { isWholeWords, locateQuote, type Span } from "../core/find-quote.js";
import { differences, tokens } from "./differences.js";
import { keepLineEnds, lastLineEnd } from "./line-ends.js";
import { lengthOf, shift } from "./spans.js";
import type { Splice } from "./splices.js";
import { splicesBetween } from "./splices.js";

/** How much of the text on each side of a quote is compared along with it. */
const CHARACTERS_AROUND = 200;

/**
 * The changes that turn a quote, which stands at `span`, into its replacement. The text there may differ from the quote
 * in white space and typography. Only the words that the replacement changes are touched, so the rest keeps those.
 */
export function replaceQuote(text: string, span: Span, quote: string, replacement: string): Splice[] {
  const found = text.slice(span.start, span.end);
  const newText = found === quote ? replacement : carryOver(found, quote, replacement);
  const lineEnd = lastLineEnd(text.slice(0, text.indexOf("\n", span.end) + 1 || undefined));
  const withLineEnds = keepLineEnds(found, newText, lineEnd);

  // With its neighbours, a change comes out at the same words as it will in the patch.
  const start = Math.max(
    span.start - CHARACTERS_AROUND,
    span.start > 0 ? text.lastIndexOf("\n", span.start - 1) + 1 : 0,
  );
  const end = Math.min(span.end + CHARACTERS_AROUND, text.indexOf("\n", span.end) + 1 || text.length);
  const changed = text.slice(start, span.start) + withLineEnds + text.slice(span.end, end);
  return splicesBetween(text.slice(start, end), changed).map((splice) => ({ ...splice, ...shift(splice, start) }));
}

/** The same for a stored quote and replacement. Empty unless the quote stands once, as whole words. */
export function replaceOnlyQuote(text: string, quote: string, replacement: string): Splice[] {
  const [span, another] = locateQuote(text, quote);
  if (!span || another || !isWholeWords(text, span)) return [];
  return replaceQuote(text, span, unmasked(quote, text), unmasked(replacement, text));
}

/** Makes in `found` the changes that lie between `quote` and `replacement`. */
function carryOver(found: string, quote: string, replacement: string): string {
  // `found` has no white space at its ends, so what the quote and the replacement share there is left out.
  const leading = quote !== quote.trimStart() ? replacement.trimStart() : replacement;
  const wanted = tokens(quote !== quote.trimEnd() ? leading.trimEnd() : leading);
  const own = tokens(found);
  const quoted = tokens(quote.trim());
  if (own.length !== quoted.length) return wanted.join("");
  for (const { before, after } of differences(quoted, wanted).toReversed()) {
    own.splice(before.start, lengthOf(before), ...wanted.slice(after.start, after.end));
  }
  return own.join("");
}

/** Models type a straight apostrophe. Where a replacement adds one to a text that has only curly ones, it is curled. */
export function withApostrophesOf(text: string, quote: string, replacement: string): string {
  const addsOne = replacement.includes("'") && !quote.includes("'") && !quote.includes("’");
  if (!addsOne || !/\p{L}’\p{L}/u.test(text) || /\p{L}'\p{L}/u.test(text)) return replacement;
  return replacement.replace(/(?<=\p{L})'(?=\p{L})/gu, "’");
}
