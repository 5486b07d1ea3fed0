import type { PriorDecision } from "../api/task.js";
import { unmasked } from "../core/credentials/masks.js";
import type { Span } from "../core/find-quote.js";
import { findOnce, findQuote, overlap } from "../core/find-quote.js";
import { hash as hashOfText } from "../core/hash.js";
import { collapse, plainPunctuation } from "../core/text.js";
import { tokens } from "../diff/differences.js";
import type { Decision, Dismissal } from "./entry.js";
import type { FindingIdentity } from "./finding-identity.js";

// Whether a reviewer's decision or dismissal still counts, and which findings it is about.

/** A unit as it is now: its hash, and the texts in which its quotes may stand, which are its file's and its payload's. */
export type UnitNow = { hash: string; texts: readonly string[] };

/** The fields by which a decision says which finding it means. */
export type Subject = Pick<Decision, "rule" | "discriminator" | "quote" | "finding">;

/** A decision holds while its unit is unchanged, or its quote still stands there. After that it has expired. */
export function decisionHolds(decision: Decision, { hash, texts }: UnitNow): boolean {
  if (decision.fragment === hash) return true;
  const quote = quoteOf(decision, texts);
  return quote ? standsIn(texts, quote) : decision.fragment === undefined;
}

export function dismissalHolds({ fragment }: Dismissal, hash: string): boolean {
  return fragment === undefined || fragment === hash;
}

/** Whether a decision is about this finding, however the finding is worded. */
export function decisionCovers(decision: Subject, finding: FindingIdentity, texts: readonly string[]): boolean {
  return coverFinder([decision], texts)(finding) !== undefined;
}

/** A dismissal covers what a decision on its finding would. */
export function subjectOfDismissal({ finding }: Dismissal): Subject {
  return { rule: finding.ruleId, discriminator: finding.discriminator, quote: finding.quote, finding: finding.id };
}

/**
 * Finds the decision that covers a finding: one with the same quote; or one of the same rule that has its
 * discriminator, has a quote that overlaps its quote, or has neither. Each quote is searched for only once.
 */
export function coverFinder<S extends Subject>(
  decisions: readonly S[],
  texts: readonly string[],
): (finding: FindingIdentity) => S | undefined {
  const prepared = decisions.map((decision) => {
    const quote = quoteOf(decision, texts);
    return { decision, quote, words: quote && collapse(quote), rule: decision.rule.toLowerCase() };
  });
  const byQuote = new Map(prepared.toReversed().map(({ words, decision }) => [words, decision]));
  let spans: Span[][][] | undefined;
  return (finding) => {
    const sameQuote = finding.quote ? byQuote.get(collapse(finding.quote)) : undefined;
    if (sameQuote || prepared.length === 0) return sameQuote;
    spans ??= prepared.map(({ quote = "" }) => texts.map((text) => occurrencesOf(text, quote)));
    const rule = finding.ruleId.toLowerCase();
    const own = texts.map((text) => findOnce(text, finding.quote));
    const overlapsQuote = (index: number): boolean =>
      own.some((span, text) => span && spans?.[index]?.[text]?.some((rejected) => overlap(rejected, span)));
    return prepared.find(({ decision: { discriminator }, quote, rule: itsRule }, index) => {
      if (itsRule !== rule) return false;
      const isNamed = discriminator ? isSameDiscriminator(discriminator, finding) : !quote;
      return isNamed || overlapsQuote(index);
    })?.decision;
  };
}

/**
 * Whether a finding looks like the return of one whose decision has expired. The rejected quote is gone by then, so it
 * is enough that the two quotes share half their words, one of which stands nowhere else in the unit.
 */
export function resembles({ rule, quote }: Subject, finding: FindingIdentity, texts: readonly string[]): boolean {
  if (!quote || !finding.quote || !sameRule(rule, finding)) return false;
  const rejectedWords = wordsIn(quote);
  const newWords = wordsIn(finding.quote);
  const shared = [...rejectedWords].filter((word) => newWords.has(word));
  const isUnique = (word: string): boolean => texts.some((text) => occurrencesOf(text, word).length === 1);
  return shared.length * 2 >= Math.min(rejectedWords.size, newWords.size) && shared.some(isUnique);
}

/** A decision's quote as the unit has it. An editor may have curled the quotation marks of one that was written by hand. */
export function quoteOf({ quote, finding }: Subject, texts: readonly string[]): string | undefined {
  const writtenByHand = !finding;
  if (!quote) return quote;
  return writtenByHand && !standsIn(texts, quote) ? plainPunctuation(quote) : texts.reduce(unmasked, quote);
}

/** Where a rejected quote stands. If it stands as whole words anywhere, matches inside longer words are left out. */
export function occurrencesOf(text: string, quote: string): Span[] {
  const spans = findQuote(text, quote);
  const splitsWord = (at: number): boolean => at > 0 && /^[\p{L}\p{N}]{2}$/u.test(text.slice(at - 1, at + 1));
  const whole = spans.filter(({ start, end }) => !splitsWord(start) && !splitsWord(end));
  return whole.length > 0 ? whole : spans;
}

/** A decision without the fields that only the state needs, as hooks are shown it. */
export function forHooks({
  file: _file,
  decidedAt: _decidedAt,
  ...decision
}: Decision): Omit<PriorDecision, "expired"> {
  return decision;
}

/** A finding has the hash of a discriminator that holds a credential. A person or format 1 may have written it out. */
function isSameDiscriminator(written: string, { discriminator }: FindingIdentity): boolean {
  return written === discriminator || hashOfText(written) === discriminator;
}

function standsIn(texts: readonly string[], quote: string): boolean {
  return texts.some((text) => findQuote(text, quote).length > 0);
}

/** People write decisions by hand, in any letter case. */
function sameRule(rule: string, { ruleId }: FindingIdentity): boolean {
  return rule.toLowerCase() === ruleId.toLowerCase();
}

function wordsIn(text: string): Set<string> {
  return new Set(tokens(text).filter((token) => /[\p{L}\p{N}]/u.test(token)));
}
