import { findOnce, findQuote, overlap, type Span } from "../core/find-quote.js";
import { collapse, plainPunctuation, splitLines } from "../core/text.js";
import { differences, offsets, tokens } from "../diff/differences.js";
import type { Decision, Dismissal, Entry } from "./entry.js";
import type { FindingIdentity } from "./finding-identity.js";

/** A unit as it is now: its hash, and the texts in which its quotes may stand (its file's, and its payload's). */
export type UnitNow = { hash: string; texts: readonly string[] };

/** An editor may have curled the quotation marks of a decision that was written by hand. */
export function quoteOf({ quote, finding }: Subject, texts: readonly string[]): string | undefined {
  if (!quote || finding || texts.some((text) => findQuote(text, quote).length > 0)) return quote;
  return plainPunctuation(quote);
}

export function decisionHolds(decision: Decision, { hash, texts }: UnitNow): boolean {
  const { fragment } = decision;
  if (fragment === hash) return true;
  const quote = quoteOf(decision, texts);
  return quote ? texts.some((text) => findQuote(text, quote).length > 0) : fragment === undefined;
}

export function dismissalHolds({ fragment }: Dismissal, hash: string): boolean {
  return fragment === undefined || fragment === hash;
}

type Subject = Pick<Decision, "rule" | "discriminator" | "quote" | "finding">;

/** Whether a decision is about this finding, however the finding is worded. */
export function covers(decision: Subject, finding: FindingIdentity, texts: readonly string[]): boolean {
  const { rule, discriminator } = decision;
  const quote = quoteOf(decision, texts);
  if (quote && finding.quote && collapse(quote) === collapse(finding.quote)) return true;
  if (!sameRule(rule, finding)) return false;
  if (discriminator ? discriminator === finding.discriminator : !quote) return true;
  return texts.some((text) => {
    const span = findOnce(text, finding.quote);
    return span !== undefined && placesOf(text, quote ?? "").some((place) => overlap(place, span));
  });
}

/** People write decisions by hand, in any letter case. */
function sameRule(rule: string, { ruleId }: FindingIdentity): boolean {
  return rule.toLowerCase() === ruleId.toLowerCase();
}

/**
 * Whether a finding looks like the return of one whose decision has expired. The rejected quote is gone by then, so
 * half of its words have to do, one of them standing nowhere else in the unit.
 */
export function resembles({ rule, quote }: Subject, finding: FindingIdentity, texts: readonly string[]): boolean {
  if (!quote || !finding.quote || !sameRule(rule, finding)) return false;
  const words = (text: string): string[] => tokens(text).filter((token) => /[\p{L}\p{N}]/u.test(token));
  const [old, now] = [new Set(words(quote)), new Set(words(finding.quote))];
  const shared = [...old].filter((word) => now.has(word));
  const isRare = (word: string): boolean => texts.some((text) => placesOf(text, word).length === 1);
  return shared.length * 2 >= Math.min(old.size, now.size) && shared.some(isRare);
}

/**
 * The quote that a decision rests on once a fix is taken back. Where later changes have altered other words of the
 * finding's own quote, that is no longer in the file, and the restored words stand in for it.
 */
export function requote(quote: string, fixed: string, restored: string): string {
  if (fixed === restored || findQuote(restored, quote).length > 0) return quote;
  const lines = splitLines(restored);
  const starts = offsets(lines);
  const fixedLines = splitLines(fixed);
  for (const { before, after } of differences(fixedLines, lines)) {
    const parts = tokens(lines.slice(after.start, after.end).join(""));
    const at = offsets(parts).map((offset) => offset + (starts[after.start] ?? 0));
    for (const edit of differences(tokens(fixedLines.slice(before.start, before.end).join("")), parts)) {
      const words = (margin: number): string =>
        restored.slice(at[Math.max(0, edit.after.start - margin)], at[Math.min(parts.length, edit.after.end + margin)]);
      if (!collapse(quote).includes(collapse(words(0)))) continue;
      for (let margin = 0; margin <= parts.length; margin++)
        if (findOnce(restored, words(margin))) return words(margin).trim();
    }
  }
  return quote;
}

export function dismissed({ finding }: Dismissal): Subject {
  return { rule: finding.ruleId, discriminator: finding.discriminator, quote: finding.quote, finding: finding.id };
}

/** Where a rejected quote stands. Once it occurs twice, an occurrence inside a longer word is not the one meant. */
export function placesOf(text: string, quote: string): Span[] {
  const spans = findQuote(text, quote);
  const splitsWord = (at: number): boolean => at > 0 && /^[\p{L}\p{N}]{2}$/u.test(text.slice(at - 1, at + 1));
  const whole = spans.filter(({ start, end }) => !splitsWord(start) && !splitsWord(end));
  return whole.length > 0 ? whole : spans;
}

/** Keeps what rests on a unit's hash alive across a change of our own. An unknown new hash is pinned by the next run. */
export function followOwnChange(entry: Entry, from: string | undefined, to: string | undefined): Entry {
  return {
    ...entry,
    decisions: entry.decisions?.map((decision) =>
      !decision.quote && decision.fragment === from ? { ...decision, fragment: to } : decision,
    ),
    dismissals: entry.dismissals?.map((dismissal) =>
      dismissal.fragment === from ? { ...dismissal, fragment: to } : dismissal,
    ),
  };
}
