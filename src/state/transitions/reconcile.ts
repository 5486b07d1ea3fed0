import type { Decision, Entry, PastEdit } from "../entry.js";
import { fixedFindings } from "../entry.js";
import { identify } from "../finding-identity.js";
import { makeEntry } from "../make-entry.js";
import { allowFixAgain, markDue, removeFindings, reopenFindings } from "./fixes.js";

// Transitions for what people did to the files and the decisions between two runs.

export const UNDONE_MESSAGE = "Its fix was undone or dismissed. Ask for a redo to have it fixed again.";

/** How far the clocks of two machines may be apart without either being wrong. */
const CLOCK_TOLERANCE_MS = 5 * 60_000;

/** A person undid the fixes of these findings. They are open again, and are not fixed until someone asks for a redo. */
export function recordUndone(entry: Entry, ids: ReadonlySet<string>): Entry {
  if (ids.size === 0) return entry;
  const undone = [...new Set([...(entry.undone ?? []), ...ids])].sort();
  return makeEntry({ ...reopenFindings(entry, ids, UNDONE_MESSAGE), undone });
}

/** The unit is no longer in scope. Its decisions wait for it to come back, and an unmerged fix still needs its review. */
export function recordGone(entry: Entry): Entry {
  const { decisions, fixes } = entry;
  const editHistory = fixes ? entry.editHistory : rejectedEditsOf(entry);
  return makeEntry({ decisions, findings: fixedFindings(entry), fixes, editHistory });
}

/** They stay with their decisions, so that no other unit gets the same edit. */
function rejectedEditsOf({ editHistory, decisions = [] }: Entry): PastEdit[] | undefined {
  const edits = editHistory?.filter(({ findings }) => decisions.some(({ finding = "" }) => findings.includes(finding)));
  return edits?.length ? edits : undefined;
}

/** The unit was renamed: what reviewers said goes to the new one, and an unmerged fix stays with the old. */
export function recordRename(entry: Entry, to: { key: string; path?: string }): { old: Entry; renamed: Entry } {
  const undone: string[] = [];
  const dismissals = entry.dismissals?.map((dismissal) => {
    // A finding's id is made from its unit's key.
    const identity = identify(dismissal.finding.task, to.key, dismissal.finding);
    if (entry.undone?.includes(dismissal.finding.id)) undone.push(identity.id);
    return { ...dismissal, finding: { ...dismissal.finding, ...identity, unit: to.key, path: to.path } };
  });
  const decisions = entry.decisions?.map((decision) => ({ ...decision, unit: to.key }));
  return {
    old: recordGone(makeEntry({ ...entry, decisions: undefined })),
    renamed: makeEntry({ decisions, dismissals, undone: undone.sort(), editHistory: rejectedEditsOf(entry) }),
  };
}

/** The unit is still there, but the text that the decisions in `moved` are about has gone to another. */
export function recordTextMoved(entry: Entry, moved: Entry): Entry {
  const files = new Set(moved.decisions?.map(({ file }) => file));
  return makeEntry({
    ...entry,
    decisions: entry.decisions?.filter(({ file }) => !files.has(file)),
    hiddenBy: entry.hiddenBy?.filter((file) => !files.has(file)),
  });
}

/** Gives the unit's present hash to each decision and dismissal that was made when the hash was not known. */
export function fillInHash(entry: Entry, hash: string): Entry {
  // A hand-written decision with a quote lasts as long as the quote, so the person's file need not be rewritten.
  const needsNoHash = ({ quote, finding }: Decision): boolean => Boolean(quote) && !finding;
  return makeEntry({
    ...entry,
    decisions: entry.decisions?.map((decision) =>
      needsNoHash(decision) ? decision : { ...decision, fragment: decision.fragment ?? hash },
    ),
    dismissals: entry.dismissals?.map((dismissal) => ({ ...dismissal, fragment: dismissal.fragment ?? hash })),
  });
}

/** A baseline that came with no ledger counts as judged now, under the task as it is now. */
export function adoptBaseline(entry: Entry, judged: NonNullable<Entry["judged"]>): Entry {
  return entry.baseline && !entry.judged ? makeEntry({ ...entry, judged }) : entry;
}

/**
 * A run whose clock was ahead has left times that would hold up `maxAge` and the wait after failures until they come.
 * They count as `now`. An entry with no such time comes back as the same object.
 */
export function correctFutureTimes(entry: Entry, now: Date): Entry {
  const { judged, failure } = entry;
  if (!isInFuture(judged, now) && !isInFuture(failure, now)) return entry;
  const at = now.toISOString();
  return makeEntry({
    ...entry,
    judged: judged && isInFuture(judged, now) ? { ...judged, at } : judged,
    failure: failure && isInFuture(failure, now) ? { ...failure, at } : failure,
  });
}

function isInFuture(event: { at: string } | undefined, now: Date): boolean {
  return event !== undefined && Date.parse(event.at) > now.getTime() + CLOCK_TOLERANCE_MS;
}

/** Deleting a decision that hid a finding makes the unit due, and allows the fix that was taken back for it. */
export function forgetDeletedDecisions(entry: Entry, tagsOfMutes: readonly string[] = []): Entry {
  const { hiddenBy = [], decisions = [] } = entry;
  const present = new Set([...decisions.map(({ file }) => file), ...tagsOfMutes]);
  const deleted = hiddenBy.filter((file) => !present.has(file));
  if (deleted.length === 0) return entry;
  // The files that `reject` writes start with their finding's id.
  const ids = new Set(deleted.map((file) => file.replace(/\W.*/, "")));
  const remaining = hiddenBy.filter((file) => !deleted.includes(file));
  return markDue(makeEntry({ ...allowFixAgain(entry, ids), hiddenBy: remaining }));
}

/** A decision that someone wrote by hand covers this open finding. */
export function hideFinding(entry: Entry, id: string, { file }: Decision): Entry {
  const hiddenBy = [...new Set([...(entry.hiddenBy ?? []), file])].sort();
  return makeEntry({ ...removeFindings(entry, new Set([id])), hiddenBy });
}
