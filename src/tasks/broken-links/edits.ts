import type { Finding } from "../../index.js";
import { keyOf, type LinkFinding } from "./findings.js";
import { groupBy } from "./group-by.js";
import type { Page } from "./page/pages.js";

/**
 * What the runner gets. A destination that can be repaired has an edit for each of its occurrences. Those share a rule
 * and a discriminator, so the runner makes one finding of them, with the quote and the line of the first.
 */
export function asEdits(page: Page, findings: readonly LinkFinding[]): Finding[] {
  if (findings.length === 0) return [];
  const linksByKey = groupBy(page.links().links, keyOf);
  return findings.flatMap(({ link: first, newDestination, ...finding }): Finding[] => {
    if (newDestination === undefined) return [{ ...finding, fixable: false }];
    // A definition that is not used, and so was not judged, may stand earlier in the page.
    const others = (linksByKey.get(keyOf(first)) ?? []).filter((link) => link !== first);
    return [first, ...others].map(({ quote, quoteStart, start, written, line }) => {
      const before = quote.slice(0, start - quoteStart);
      const after = quote.slice(before.length + written.length);
      return { ...finding, line, quote, offset: quoteStart, replacement: before + newDestination + after };
    });
  });
}
