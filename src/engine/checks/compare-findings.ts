import type { Span } from "../../core/find-quote.js";
import { findQuote, locateQuote } from "../../core/find-quote.js";
import { collapse } from "../../core/text.js";
import { replaceQuote } from "../../diff/replace-quote.js";
import { overlaps, touches } from "../../diff/spans.js";
import type { Splice } from "../../diff/splices.js";
import { spansAfter } from "../../diff/splices.js";
import type { FindingIdentity } from "../../state/finding-identity.js";
import { matchFindings } from "../../state/finding-identity.js";
import type { Judging } from "../unit/judging.js";
import type { JudgedFinding } from "../unit/parse-findings.js";

export type EarlierFinding = FindingIdentity & { detail: string };

/** What a fix did to a unit's text, and how far its judge can be trusted. */
export type FixedText = {
  /** The judge is code, so each finding that comes or goes is the fix's doing. */
  isExact: boolean;
  /** The changes to the unit's file. */
  changes: readonly Splice[];
  textAfter: string;
  textsBefore: readonly string[];
};

export type Comparison = {
  /** The earlier findings that the unit still has. */
  remaining: Set<EarlierFinding>;
  /** The findings that are the fix's fault, each with the changes that it lies on. */
  introduced: { finding: JudgedFinding; culprits: Splice[] }[];
};

/**
 * Compares a unit's findings before and after a fix. A model often notices on the second look what it missed on the
 * first, so with a model only a finding on the changed words is held against the fix.
 */
export function compareFindings(
  earlier: readonly EarlierFinding[],
  after: Judging | undefined,
  fix: FixedText,
): Comparison {
  const { findings = [], texts = [] } = after ?? {};
  const { isExact, textAfter, textsBefore } = fix;
  const matches = matchFindings(findings, earlier, texts);
  const changed = [...spansAfter(fix.changes)];
  const comparison: Comparison = { remaining: new Set(), introduced: [] };
  for (const finding of findings) {
    const { quote = "" } = finding;
    const match = matches.get(finding);
    if (match) {
      // The fix may have corrected the occurrences that were meant, and rightly left one in a code span.
      const isAnotherOccurrence = !isExact && hasFewer(quote, textsBefore, textAfter);
      if (!isAnotherOccurrence) comparison.remaining.add(match);
      continue;
    }
    const spans = locateQuote(textAfter, quote);
    const culprits = changed.filter(([, span]) => objectsTo(finding, spans, span, textAfter)).map(([change]) => change);
    const isNewText = spans.length === 0 && !textsBefore.some((old) => findQuote(old, quote).length > 0);
    if (isExact || isNewText || culprits.length > 0) comparison.introduced.push({ finding, culprits });
  }
  return comparison;
}

export function describeFinding({ ruleId, quote, detail }: JudgedFinding): string {
  return `${ruleId}${quote ? ` ${JSON.stringify(collapse(quote))}` : ""}: ${collapse(detail)}`;
}

function hasFewer(quote: string, [fileBefore = ""]: readonly string[], textAfter: string): boolean {
  const now = findQuote(textAfter, quote).length;
  return now > 0 && now < findQuote(fileBefore, quote).length;
}

/** A quote may take in changed words only as neighbours. Where the finding has an edit, that shows which words it means. */
function objectsTo({ edits: [edit] }: JudgedFinding, quoted: readonly Span[], changed: Span, text: string): boolean {
  return quoted.some((span) => {
    if (!overlaps(span, changed)) return false;
    const meant = edit ? replaceQuote(text, span, edit.quote, edit.replacement) : [];
    return meant.length === 0 || meant.some((splice) => touches(splice, changed));
  });
}
