import type { ProposedEdit } from "../edit-history.js";
import type { Entry, FixRecord } from "../entry.js";
import { makeEntry } from "../make-entry.js";
import { addFix } from "./attempt.js";

/** All or part of a fix that `dropFix` dropped is made again, with no judging. `earlier` is the entry that still had it. */
export function restoreFix(entry: Entry, earlier: Entry, fix: FixRecord, edits: readonly ProposedEdit[]): Entry {
  const findings = entry.findings?.map((finding) =>
    fix.findings.includes(finding.id) ? (earlier.findings?.find(({ id }) => id === finding.id) ?? finding) : finding,
  );
  const toFixAgain = entry.toFixAgain?.filter((id) => !fix.findings.includes(id));
  // The old baseline has the next run judge what the base changed. With none, it also makes the fixes that are left.
  const baseline = toFixAgain?.length ? undefined : earlier.baseline;
  return addFix(makeEntry({ ...entry, findings, toFixAgain, baseline }), fix, edits);
}
