import type { DueReason } from "../../core/run-result.js";
import type { Instance } from "../../instance/instance.js";
import type { Entry } from "../../state/entry.js";

const DAY = 86_400_000;
const LONGEST_WAIT = 30;

/** The task as it is today. */
export type Today = Pick<Instance, "recheckAfter" | "maxAge"> & {
  version: string;
  /** True for a task that defines `contentHash`, for which neither its version nor evidence counts. */
  ownsStaleness: boolean;
  now: Date;
};

/** "evidence" means only that the unit's evidence is worth checking, which takes the files. */
export function whyDue(hash: string, entry: Entry | undefined, today: Today): DueReason | undefined {
  if (!entry) return "new";
  if (isSkipped(hash, entry, today)) return undefined;
  if (waitsUntil(hash, entry, today) !== undefined) return undefined;
  if (entry.redo) return "redo";
  if (entry.baseline === undefined) return "new";
  if (entry.baseline !== hash) return "changed";
  if (!today.ownsStaleness && entry.judged && entry.judged.task !== today.version) return "task changed";
  if (today.maxAge !== Number.POSITIVE_INFINITY && ageOf(entry, today) >= today.maxAge) return "too old";
  if (!today.ownsStaleness && entry.evidence && ageOf(entry, today) >= today.recheckAfter) return "evidence";
  return undefined;
}

export function isSkipped(hash: string, { skipped }: Entry, today: Today): boolean {
  return skipped?.hash === hash && skipped.task === today.version;
}

function ageOf({ judged }: Entry, { now }: Today): number {
  return judged ? Math.max(0, now.getTime() - Date.parse(judged.on)) / DAY : 0;
}

/** From its second failure on the same hash a unit waits 1, 2, 4… days, unless the task has changed since. */
export function waitsUntil(hash: string, { failure }: Entry, today: Today): Date | undefined {
  if (!failure || failure.count < 2 || failure.hash !== hash || failure.task !== today.version) return undefined;
  const until = new Date(Date.parse(failure.at) + Math.min(2 ** (failure.count - 2), LONGEST_WAIT) * DAY);
  return until > today.now ? until : undefined;
}

/** Keys in order, starting after the cursor and wrapping round, so that none starves. */
export function fromCursor<T extends { key: string }>(sorted: readonly T[], cursor: string | undefined): T[] {
  const start = cursor === undefined ? -1 : sorted.findIndex(({ key }) => key > cursor);
  return start <= 0 ? [...sorted] : [...sorted.slice(start), ...sorted.slice(0, start)];
}
