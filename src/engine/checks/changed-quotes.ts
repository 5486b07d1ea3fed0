import { findQuote } from "../../core/find-quote.js";
import type { StoredFinding } from "../../core/stored-finding.js";
import { touches } from "../../diff/spans.js";
import type { Splice } from "../../diff/splices.js";
import { isChangedAt } from "../../diff/splices.js";
import type { Part } from "../unit/fix-parts.js";
import type { Judging } from "../unit/judging.js";
import type { Proposal } from "../unit/proposal.js";
import type { Judged } from "../unit/reach-verdict.js";

/** A model may overlook on the second look what it saw on the first. So only a change to its quote can fix a finding. */
export function mayBeFixed(
  finding: StoredFinding,
  { judging }: Judged,
  { parts }: Proposal,
  changes: readonly Splice[],
): boolean {
  const part = parts.find(({ findings }) => findings.includes(finding));
  if (part && !part.call) return isStillMade(part, judging, changes);
  const isInFile = findQuote(judging.fileText, finding.quote ?? "").length > 0;
  // A missing test, say, is fixed in another file than the one that is quoted.
  if (!isInFile || changes.length === 0) return part !== undefined;
  const isIn = (each: Part): boolean => !each.isExact || each === part;
  return parts.some(isIn) && changes.some((change) => touchesQuote(change, finding, judging));
}

/** `format` or `verify` may have put the old words back. */
export function isStillMade({ splices, findings }: Part, { fileText }: Judging, changes: readonly Splice[]): boolean {
  const quoted = findings.flatMap(({ quote = "" }) => findQuote(fileText, quote));
  // In a paragraph that was wrapped anew, the diff may show an insertion a word away from where it was made.
  const around = quoted.filter((span) => splices.some((splice) => touches(span, splice)));
  return [...splices, ...around].some((span) => isChangedAt(fileText, span, changes));
}

export function touchesQuote(change: Splice, { quote = "" }: StoredFinding, { fileText }: Judging): boolean {
  return findQuote(fileText, quote).some((span) => touches(span, change));
}
