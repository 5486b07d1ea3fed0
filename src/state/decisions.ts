import type { Decision, Dismissal, Entry } from "../core/entry.js";
import { findOnce, findQuote, overlap, type Span } from "../core/quotes.js";
import { collapse } from "../core/text.js";
import type { Identity } from "./identity.js";

/** A unit as it is now: its hash, and the texts in which its quotes may stand (its file's, and its payload's). */
export type UnitNow = { hash: string; texts: readonly string[] };

export function holds(decision: Decision, { hash, texts }: UnitNow): boolean {
  const { quote, fragment } = decision;
  if (fragment === hash) return true;
  return quote ? texts.some((text) => findQuote(text, quote).length > 0) : fragment === undefined;
}

export function dismissalHolds({ fragment }: Dismissal, hash: string): boolean {
  return fragment === undefined || fragment === hash;
}

type Subject = Pick<Decision, "rule" | "discriminator" | "quote">;

/** Whether a decision is about this finding, however the finding is worded. */
export function covers(decision: Subject, finding: Identity, texts: readonly string[]): boolean {
  const { rule, discriminator, quote } = decision;
  if (quote && finding.quote && collapse(quote) === collapse(finding.quote)) return true;
  if (rule !== finding.ruleId) return false;
  if (discriminator ? discriminator === finding.discriminator : !quote) return true;
  return texts.some((text) => {
    const span = findOnce(text, finding.quote);
    return span !== undefined && placesOf(text, quote ?? "").some((place) => overlap(place, span));
  });
}

export function dismissed({ finding }: Dismissal): Subject {
  return { rule: finding.ruleId, discriminator: finding.discriminator, quote: finding.quote };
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
