import type { Span } from "../../core/find-quote.js";
import { findQuote, lineAt } from "../../core/find-quote.js";
import type { StoredFinding } from "../../core/stored-finding.js";
import { plural } from "../../core/text.js";
import { overlaps } from "../../diff/spans.js";
import type { Splice } from "../../diff/splices.js";
import { isChangedAt, spanAfter } from "../../diff/splices.js";
import { identify, matchFindings } from "../../state/finding-identity.js";
import type { Judging } from "../unit/judging.js";
import { placesMeant } from "../unit/place-edit.js";
import type { Proposal } from "../unit/proposal.js";
import type { Judged } from "../unit/reach-verdict.js";
import type { Setbacks } from "../unit/setbacks.js";

// A finding may mean several occurrences of its quote, and its fix may change only some, as when the guard refuses one in
// a heading. The finding then counts as fixed, so the others need a finding of their own.

/** The occurrences that a finding meant and its fix has left, as spans of the text after the fix. */
export type PlacesLeft = {
  finding: StoredFinding;
  spans: Span[];
  /** A conversation may have left them because they are right. Then the second look has to say that they are not. */
  isInDoubt: boolean;
  /** Why the edit was refused there, if it was. */
  reason?: string;
};

export function findPlacesLeft(
  verdict: Judged,
  { parts }: Proposal,
  changes: readonly Splice[],
  setbacks: Setbacks,
): PlacesLeft[] {
  return parts.flatMap(({ findings, call }) =>
    findings.flatMap((finding) => {
      const places = unchangedPlaces(finding, verdict, changes)
        .map((span) => ({ span, refusal: setbacks.refusalAt(finding, span) }))
        .filter(({ refusal }) => !refusal?.isOutOfScope);
      if (places.length === 0) return [];
      const spans = places.map(({ span }) => spanAfter(span, changes));
      return { finding, spans, isInDoubt: call !== undefined, reason: places[0]?.refusal?.reason };
    }),
  );
}

/** A new finding for the places that are still wrong, given the unit's judging after the fix. */
export function leftOverFinding(left: PlacesLeft, after: Judging, textAfter: string): StoredFinding | undefined {
  const { finding, isInDoubt, reason } = left;
  const [repeated] = matchFindings(after.findings, [finding], after.texts).keys();
  const reportedApart = after.findings.filter((other) => other !== repeated && other.ruleId === finding.ruleId);
  const spans = outsideQuotes(left.spans, reportedApart, textAfter);
  if (!spans[0] || (isInDoubt && !repeated)) return undefined;
  const discriminator = `${finding.discriminator}-rest`;
  const changedElsewhere = `The fix changed these words elsewhere, and left them in ${plural(spans.length, "place")}.`;
  return {
    ...finding,
    ...identify(finding.task, finding.unit, { ...finding, discriminator }),
    fragment: after.hash,
    line: lineAt(textAfter, spans[0].start),
    replacement: undefined,
    notFixed: reason ? `${changedElsewhere} ${reason}` : changedElsewhere,
  };
}

/** Empty unless the changes touch some other occurrence. One that another finding or a rejection is about is left out. */
function unchangedPlaces(finding: StoredFinding, verdict: Judged, changes: readonly Splice[]): Span[] {
  const { judging, reported, findings } = verdict;
  const { fileText, priorDecisions } = judging;
  const isChanged = (span: Span): boolean => isChangedAt(fileText, span, changes);
  const occurrences = findQuote(fileText, finding.quote ?? "");
  const judged = reported.get(finding.id);
  if (!judged || occurrences.length < 2 || !occurrences.some(isChanged)) return [];
  const isCarried = judging.changes?.carried.some(({ id }) => id === finding.id) ?? false;
  const unchanged = placesMeant(judged, judging, isCarried).filter((span) => !isChanged(span));
  const others = findings.filter((other) => other !== finding && other.ruleId === finding.ruleId);
  return outsideQuotes(unchanged, [...others, ...priorDecisions.filter(({ expired }) => !expired)], fileText);
}

function outsideQuotes(spans: readonly Span[], quoting: readonly { quote?: string }[], text: string): Span[] {
  if (spans.length === 0) return [];
  const quoted = quoting.flatMap(({ quote = "" }) => findQuote(text, quote));
  return spans.filter((span) => !quoted.some((other) => overlaps(span, other)));
}
