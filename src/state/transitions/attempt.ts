import type { FilePatch } from "../../core/file-patch.js";
import { compare } from "../../core/hash.js";
import type { LineRange } from "../../core/line-range.js";
import type { StoredFinding } from "../../core/stored-finding.js";
import type { UnitNow } from "../decisions.js";
import { decisionHolds, dismissalHolds } from "../decisions.js";
import type { ProposedEdit } from "../edit-history.js";
import { addToHistory } from "../edit-history.js";
import type { Entry, Evidence, FixRecord, Unchecked, UnitVersion } from "../entry.js";
import { fixedFindings, isSameVersion } from "../entry.js";
import { makeEntry } from "../make-entry.js";

// What an attempt at a unit can do to its entry.

/** What is remembered of one judging. */
export type JudgingRecord = UnitNow & {
  judged: Entry["judged"];
  notJudged?: LineRange[];
  paid?: true;
  evidence?: Evidence;
  unchecked?: Unchecked;
  notes?: Record<string, string>;
  /** What the judge reported and no reviewer has hidden. */
  findings: readonly StoredFinding[];
  /** The files of the decisions that hid the rest. */
  hiddenBy: readonly string[];
};

/**
 * The unit was judged. Open findings that were not reported again close, and those with a fix stay. Whatever had made
 * the unit due or made it wait is left out, since that is over.
 */
export function recordJudging(entry: Entry, record: JudgingRecord): Entry {
  const reported = new Set(record.findings.map(({ id }) => id));
  const stillFixed = fixedFindings(entry).filter(({ id }) => !reported.has(id));
  const findings = [...stillFixed, ...record.findings];
  const kept = new Set(findings.map(({ id }) => id));
  const dismissals = entry.dismissals?.filter((dismissal) => dismissalHolds(dismissal, record.hash));
  return makeEntry({
    baseline: record.hash,
    judged: record.judged,
    notJudged: record.notJudged,
    paid: record.paid,
    evidence: record.evidence,
    unchecked: record.unchecked,
    notes: record.notes,
    findings,
    fixes: entry.fixes?.filter((fix) => fix.findings.some((id) => kept.has(id))),
    editHistory: entry.editHistory,
    undone: entry.undone?.filter((id) => reported.has(id) || dismissals?.some(({ finding }) => finding.id === id)),
    decisions: entry.decisions,
    hiddenBy: [...new Set([...stillHiddenBy(entry, record), ...record.hiddenBy])].sort(),
    dismissals,
  });
}

/** An expired decision hides nothing. It stays listed only where deleting it could allow a fix that was taken back. */
function stillHiddenBy({ hiddenBy = [], decisions = [], editHistory }: Entry, unit: UnitNow): string[] {
  if (editHistory) return hiddenBy;
  const expired = new Set(decisions.filter((decision) => !decisionHolds(decision, unit)).map(({ file }) => file));
  return hiddenBy.filter((file) => !expired.has(file));
}

export function replaceEvidence(entry: Entry, evidence: Evidence): Entry {
  return makeEntry({ ...entry, evidence });
}

/** A fix passed every check. */
export function addFix(entry: Entry, fix: FixRecord, edits: readonly ProposedEdit[]): Entry {
  return makeEntry({
    ...entry,
    fixes: [...(entry.fixes ?? []), fix],
    editHistory: addToHistory(entry.editHistory ?? [], edits),
  });
}

/** A fix deleted the unit. Only what its review needs is kept, so that the next run has nothing to tidy. */
export function recordDeletion(entry: Entry): Entry {
  const { decisions, fixes, editHistory } = entry;
  return makeEntry({ decisions, findings: fixedFindings(entry), fixes, editHistory });
}

/** The fix could not be tried or finished. So the note and the failures from `before` the judging still count. */
export function postponeFix(entry: Entry, before: Entry, findings: Record<string, unknown>[]): Entry {
  return makeEntry({
    ...entry,
    unfinishedFix: findings,
    toFixAgain: before.toFixAgain,
    dueAgain: before.dueAgain,
    toRedo: before.toRedo,
    failure: before.failure,
  });
}

/** The findings could have been fixed, but the task has no `writes`. */
export function markReportedOnly(entry: Entry): Entry {
  return makeEntry({ ...entry, reportedOnly: true });
}

export function recordSkip(entry: Entry, on: UnitVersion, reason: string): Entry {
  return makeEntry({ ...entry, failure: undefined, skipped: { ...on, reason } });
}

/** Failures are counted while neither the unit nor the task changes. */
export function recordFailedAttempt(entry: Entry, on: UnitVersion, at: Date): Entry {
  const earlier = entry.failure && isSameVersion(entry.failure, on) ? entry.failure.count : 0;
  return makeEntry({ ...entry, failure: { ...on, count: earlier + 1, at: at.toISOString() } });
}

/** The task changed its bookkeeping for this fix, as by ticking an item. Taking the fix back undoes that too. */
export function addBookkeepingToFix(entry: Entry, fixId: string, patches: readonly FilePatch[]): Entry {
  const extended = (fix: FixRecord): FixRecord => ({
    ...fix,
    patches: [...fix.patches, ...patches].sort((a, b) => compare(a.path, b.path)),
  });
  return makeEntry({ ...entry, fixes: entry.fixes?.map((fix) => (fix.id === fixId ? extended(fix) : fix)) });
}

/** The task wrote what it found into its bookkeeping, and wants the unit judged as if new. A reviewer's note stays. */
export function forgetJudging(entry: Entry): Entry {
  return makeEntry({
    ...entry,
    baseline: undefined,
    evidence: undefined,
    unchecked: undefined,
    notes: undefined,
    findings: fixedFindings(entry),
    unfinishedFix: undefined,
    failure: undefined,
  });
}
