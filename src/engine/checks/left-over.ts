import type { Finding } from "../../api/task.js";
import type { Span } from "../../core/find-quote.js";
import { findQuote, lineAt } from "../../core/find-quote.js";
import type { StoredFinding } from "../../core/stored-finding.js";
import { collapse } from "../../core/text.js";
import { overlaps, touches } from "../../diff/spans.js";
import type { Splice } from "../../diff/splices.js";
import { applySplices, spanAfter } from "../../diff/splices.js";
import type { Attempt } from "../unit/attempt-context.js";
import { placesMeant } from "../unit/place-edit.js";
import type { Proposal } from "../unit/proposal.js";
import type { Judged } from "../unit/reach-verdict.js";
import type { Setbacks } from "../unit/setbacks.js";
import { toStoredFindings } from "../unit/to-stored-findings.js";
import { judgeAfterFix } from "./other-units.js";

const MOST_WORDS_AROUND = 6;
const MOST_LINES_NAMED = 10;
const LEFT_ALONE = "The fix changed the same words elsewhere, and left them here.";

/** A finding of its own, for places that were meant by `of` and that its fix has left as they are. */
export type LeftOver = { finding: StoredFinding; of: StoredFinding };

/**
 * A finding may stand for several occurrences of its quote, and its fix may change only some, as when the guard refuses
 * one in a heading. The finding then counts as fixed, so the others need a new one: one for each reason why they were
 * left. That reason goes into `setbacks`.
 */
export async function findLeftOver(
  attempt: Attempt,
  verdict: Judged,
  { proposal, changes }: { proposal: Proposal; changes: readonly Splice[] },
  setbacks: Setbacks,
): Promise<LeftOver[]> {
  const { entry, judging } = verdict;
  const leftOver: LeftOver[] = [];
  for (const of of proposal.parts.flatMap(({ findings }) => findings)) {
    const byReason = new Map<string, Span[]>();
    for (const span of placesLeft(of, verdict, changes)) {
      const reason = setbacks.whyRefusedAt(of, span) ?? LEFT_ALONE;
      byReason.set(reason, [...(byReason.get(reason) ?? []), spanAfter(span, changes)]);
    }
    for (const [reason, spans] of byReason) {
      // No judge is asked. This hides what reviewers have rejected, as with any other finding.
      const known = { findings: findingAt(spans, of, applySplices(judging.fileText, changes)), paid: judging.paid };
      const after = await judgeAfterFix(attempt, proposal, judging.hash, {
        unit: attempt.unit,
        entry,
        open: [],
        known,
      });
      const findings = after ? toStoredFindings(attempt, entry, after, []).findings : [];
      setbacks.decline(findings, reason);
      leftOver.push(...findings.map((finding) => ({ finding, of })));
    }
  }
  return leftOver;
}

/** Empty unless the changes touch some of the places that the finding means. */
function placesLeft(finding: StoredFinding, verdict: Judged, changes: readonly Splice[]): Span[] {
  const { judging, reported, findings } = verdict;
  const isChanged = (span: Span): boolean => changes.some((change) => touches(span, change));
  const occurrences = findQuote(judging.fileText, finding.quote ?? "");
  const judged = reported.get(finding.id);
  if (!judged || occurrences.length < 2 || !occurrences.some(isChanged)) return [];
  const isCarried = judging.changes?.carried.some(({ id }) => id === finding.id) ?? false;
  const left = placesMeant(judged, judging, isCarried).filter((span) => !isChanged(span));
  if (left.length === 0) return [];
  const reportedApart = findings
    .filter((other) => other !== finding && other.ruleId === finding.ruleId)
    .flatMap(({ quote = "" }) => findQuote(judging.fileText, quote));
  return left.filter((span) => !reportedApart.some((other) => overlaps(span, other)));
}

/** It quotes the first of these places, and names the lines of the others. */
function findingAt([first, ...others]: readonly Span[], of: StoredFinding, text: string): Finding[] {
  if (!first) return [];
  const quote = withNeighbours(first, text);
  const line = lineAt(text, first.start);
  const lines = new Set(others.slice(0, MOST_LINES_NAMED).map(({ start }) => lineAt(text, start)));
  lines.delete(line);
  const more = others.length > MOST_LINES_NAMED ? " and others" : "";
  const also = lines.size > 0 ? ` It is also on line${lines.size > 1 ? "s" : ""} ${[...lines].join(", ")}${more}.` : "";
  // The quote is what tells two findings apart, unless it is alone on its line.
  const discriminator = collapse(quote) === collapse(of.quote ?? "") ? `${of.discriminator} again` : undefined;
  return [{ ruleId: of.ruleId, detail: `${of.detail}${also}`, quote, line, discriminator }];
}

/** The text at a span, with as many words of its line on each side as it takes to stand only once. */
function withNeighbours({ start, end }: Span, text: string): string {
  const before = text.slice(text.lastIndexOf("\n", start) + 1, start).split(/(?<=\s)(?=\S)/);
  const after = (/.*/.exec(text.slice(end))?.[0] ?? "").split(/(?<=\S)(?=\s)/);
  for (let words = 1; ; words++) {
    const quote = [...before.slice(-words), text.slice(start, end), ...after.slice(0, words)].join("").trim();
    if (words === MOST_WORDS_AROUND || findQuote(text, quote).length === 1) return quote;
  }
}
