import type { Finding, KnownFinding } from "../api/task.js";
import { findOnce, overlap } from "../core/find-quote.js";
import { hash } from "../core/hash.js";
import type { StoredFinding } from "../core/stored-finding.js";
import { collapse } from "../core/text.js";

/** What tells one finding from another. The id is a hash of the fingerprint. */
export type FindingIdentity = Pick<StoredFinding, "fingerprint" | "id" | "ruleId" | "discriminator" | "quote">;

export function fingerprintOf(instance: string, unit: string, rule: string, discriminator: string): string {
  return [instance, unit, rule, discriminator].map((part) => part.replace(/[\\|]/g, "\\$&")).join("|");
}

export function identify(instance: string, unit: string, finding: Finding): FindingIdentity {
  const { ruleId, quote } = finding;
  const discriminator = finding.discriminator || (quote ? hash(collapse(quote)) : "");
  const fingerprint = fingerprintOf(instance, unit, ruleId, discriminator);
  return { fingerprint, id: hash(fingerprint), ruleId, discriminator, quote };
}

/** A finding without the fields that only the state needs, as hooks are shown it. */
export function asKnown({ id, ruleId, discriminator, detail, quote, line }: KnownFinding): KnownFinding {
  return { id, ruleId, discriminator, detail, quote, line };
}

/**
 * Pairs findings one to one with earlier ones: by fingerprint first, and then, because models reword, by rule and by
 * quotes that overlap in one of the unit's present `texts`.
 */
export function matchFindings<New extends FindingIdentity, Old extends FindingIdentity>(
  findings: readonly New[],
  earlier: readonly Old[],
  texts: readonly string[],
): Map<New, Old> {
  const pairs = new Map<New, Old>();
  const unmatched = new Map(earlier.map((finding) => [finding.fingerprint, finding]));
  const pair = (finding: New, old: Old | undefined): void => {
    if (!old) return;
    pairs.set(finding, old);
    unmatched.delete(old.fingerprint);
  };
  for (const finding of findings) pair(finding, unmatched.get(finding.fingerprint));
  for (const text of texts) {
    const unpaired = findings.filter((finding) => !pairs.has(finding));
    if (unpaired.length === 0) break;
    const oldSpans = new Map([...unmatched.values()].map((old) => [old, findOnce(text, old.quote)]));
    for (const finding of unpaired) {
      const span = findOnce(text, finding.quote);
      const isSame = (old: Old): boolean => {
        const oldSpan = oldSpans.get(old);
        return old.ruleId === finding.ruleId && span !== undefined && oldSpan !== undefined && overlap(span, oldSpan);
      };
      pair(finding, [...unmatched.values()].find(isSame));
    }
  }
  return pairs;
}
