import { findOnce, findQuote } from "../core/find-quote.js";
import { collapse, splitLines } from "../core/text.js";
import { differences, offsets, tokens } from "../diff/differences.js";

/**
 * The quote for a decision, once the finding's fix is taken back. Usually that is the finding's own. But later changes
 * may have altered other words of it, and a decision whose quote is not in the file expires. The words that were
 * restored then take its place, with as many neighbours as make them unique.
 */
export function restoredQuote(quote: string, fixed: string, restored: string): string {
  if (fixed === restored || findQuote(restored, quote).length > 0) return quote;
  const fixedLines = splitLines(fixed);
  const restoredLines = splitLines(restored);
  const lineStarts = offsets(restoredLines);
  for (const { before, after } of differences(fixedLines, restoredLines)) {
    const fixedTokens = tokens(fixedLines.slice(before.start, before.end).join(""));
    const restoredTokens = tokens(restoredLines.slice(after.start, after.end).join(""));
    const tokenStarts = offsets(restoredTokens).map((offset) => offset + (lineStarts[after.start] ?? 0));
    for (const { after: changed } of differences(fixedTokens, restoredTokens)) {
      const withNeighbours = (count: number): string =>
        restored.slice(
          tokenStarts[Math.max(0, changed.start - count)],
          tokenStarts[Math.min(restoredTokens.length, changed.end + count)],
        );
      if (!collapse(quote).includes(collapse(withNeighbours(0)))) continue;
      for (let count = 0; count <= restoredTokens.length; count++) {
        if (findOnce(restored, withNeighbours(count))) return withNeighbours(count).trim();
      }
    }
  }
  return quote;
}
