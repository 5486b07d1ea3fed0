import type { DueReason } from "../../core/run-result.js";
import type { Instance } from "../../instance/instance.js";
import type { Entry } from "../../state/entry.js";
import { isSameVersion } from "../../state/entry.js";

const DAY = 86_400_000;
const LONGEST_WAIT_DAYS = 30;

/** What decides whether a unit is due, apart from its hash and its entry. */
export type DueRules = Pick<Instance, "recheckAfter" | "maxAge"> & {
  /** The task's version in this run. */
  version: string;
  /** The task's own `contentHash` says when a unit is due, so neither its version nor evidence counts. */
  ownsStaleness: boolean;
  now: Date;
};

/** Why a unit is to be judged, if it is. "evidence" only says that its evidence must be compared with the files. */
export function whyDue(hash: string, entry: Entry | undefined, rules: DueRules): DueReason | undefined {
  if (!entry) return "new";
  if (isSkipped(hash, entry, rules) || isWaitingAfterFailures(hash, entry, rules)) return undefined;
  if (entry.dueAgain) return "redo";
  if (entry.baseline === undefined) return "new";
  if (entry.baseline !== hash) return "changed";
  if (!rules.ownsStaleness && entry.judged && entry.judged.version !== rules.version) return "task changed";
  if (isTooOld(entry, rules)) return "too old";
  if (!rules.ownsStaleness && entry.evidence && ageInDays(entry, rules) >= rules.recheckAfter) return "evidence";
  return undefined;
}

/** A unit that needs no judging may still be owed a fix. `reason` is why it is due otherwise. */
export function withOwedFix(
  reason: DueReason | undefined,
  hash: string,
  entry: Entry,
  mayFix: boolean,
): DueReason | undefined {
  const judgingStands = reason === undefined || (reason === "redo" && entry.baseline === hash);
  if (entry.unfinishedFix && judgingStands) return "unfinished fix";
  if (reason === undefined && entry.reportedOnly && (entry.findings || entry.waiting) && mayFix) return "task changed";
  return reason;
}

export function isTooOld(entry: Entry, rules: DueRules): boolean {
  return rules.maxAge !== Number.POSITIVE_INFINITY && ageInDays(entry, rules) >= rules.maxAge;
}

export function isSkipped(hash: string, { skipped }: Entry, { version }: DueRules): boolean {
  return skipped !== undefined && isSameVersion(skipped, { hash, version });
}

/** From its second failure in a row a unit waits 1, 2, 4… days, unless it or the task has changed since. */
export function isWaitingAfterFailures(hash: string, { failure }: Entry, { version, now }: DueRules): boolean {
  if (!failure || failure.count < 2 || !isSameVersion(failure, { hash, version })) return false;
  const days = Math.min(2 ** (failure.count - 2), LONGEST_WAIT_DAYS);
  return Date.parse(failure.at) + days * DAY > now.getTime();
}

function ageInDays({ judged }: Entry, { now }: DueRules): number {
  return judged ? Math.max(0, now.getTime() - Date.parse(judged.at)) / DAY : 0;
}
