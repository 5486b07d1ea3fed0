import type { CaseRun, ExpectedFinding } from "../../api/case.js";
import type { Expectations } from "../../config/load-cases.js";
import { findQuote, overlap } from "../../core/find-quote.js";
import type { StoredFinding } from "../../core/stored-finding.js";
import { collapse, shorten } from "../../core/text.js";
import type { Counts } from "../../report/test-result.js";
export type Checked = { counts: Counts; failures: string[] };

export function describeFinding({ unit, rule, quote }: ExpectedFinding): string {
  return `${rule}${unit ? ` in ${unit}` : ""}${quote ? ` at ${JSON.stringify(shorten(collapse(quote), 80))}` : ""}`;
}

/** Pairs what was expected with what was found, one to one. */
export async function checkFindings(
  expected: readonly ExpectedFinding[],
  found: readonly StoredFinding[],
  before: CaseRun["before"],
): Promise<Checked> {
  const texts = await Promise.all(found.map(({ path }) => (path === undefined ? undefined : before(path))));
  const fits = expected.map((wanted) => found.flatMap((each, at) => (meets(each, wanted, texts[at] ?? "") ? at : [])));
  const pairs = largestPairing(fits);
  const met = new Set(pairs.values());
  const failures = [
    ...expected.filter((_, index) => !met.has(index)).map((each) => `Missed: ${describeFinding(each)}`),
    ...found
      .filter((_, index) => !pairs.has(index))
      .map((each) => `Not expected: ${describeFinding({ ...each, rule: each.ruleId })}: ${each.detail}`),
  ];
  return { counts: { expected: expected.length, found: found.length, matched: pairs.size }, failures };
}

/** Models quote more or less of the same text, so overlapping is enough. */
function meets({ unit, ruleId, quote = "" }: StoredFinding, wanted: ExpectedFinding, text: string): boolean {
  if (unit !== (wanted.unit ?? unit) || ruleId !== wanted.rule) return false;
  if (wanted.quote === undefined) return true;
  const ours = findQuote(text, wanted.quote);
  const theirs = findQuote(text, quote);
  if (ours.length > 0 && theirs.length > 0) return ours.some((a) => theirs.some((b) => overlap(a, b)));
  return findQuote(quote, wanted.quote).length + findQuote(wanted.quote, quote).length > 0;
}

/**
 * From each finding to the expectation that it meets. Taking the first fit would let an expectation with no quote use
 * up the only finding that a later one can have.
 */
function largestPairing(fits: readonly (readonly number[])[]): Map<number, number> {
  const pairs = new Map<number, number>();
  const seat = (expectation: number, tried: Set<number>): boolean =>
    (fits[expectation] ?? []).some((finding) => {
      if (tried.has(finding)) return false;
      const holder = pairs.get(finding);
      if (holder !== undefined && !seat(holder, tried.add(finding))) return false;
      pairs.set(finding, expectation);
      return true;
    });
  for (const expectation of fits.keys()) seat(expectation, new Set());
  return pairs;
}

/** What the fixed files should contain or lack, and do not. */
export async function checkAfter(after: Expectations["after"], run: CaseRun): Promise<string[]> {
  const failures: string[] = [];
  for (const [path, { contains = [], lacks = [] }] of Object.entries(after ?? {})) {
    const text = (await run.after(path))?.replaceAll("\r\n", "\n");
    // A file that a fix deleted lacks everything, but a mistyped path must not pass.
    if (text === undefined && (contains.length > 0 || (await run.before(path)) === undefined)) {
      failures.push(`${path} does not exist after the run.`);
      continue;
    }
    const holds = (phrase: string): boolean => text?.includes(phrase.replaceAll("\r\n", "\n")) ?? false;
    for (const phrase of contains)
      if (!holds(phrase)) failures.push(`${path} should contain ${JSON.stringify(phrase)}`);
    for (const phrase of lacks) if (holds(phrase)) failures.push(`${path} should lack ${JSON.stringify(phrase)}`);
  }
  return failures;
}
