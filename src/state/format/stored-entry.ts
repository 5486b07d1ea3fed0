import type { Entry, EntryFields } from "../entry.js";
import { makeEntry } from "../make-entry.js";
import type { StoredEntry } from "./schemas.js";

// Translates between an entry and its stored form, in which a few fields have other names.

export function toStoredEntry(entry: Entry): StoredEntry {
  const { judged, editHistory, dueAgain, unfinishedFix, failure, skipped, ...sameNames } = entry;
  return {
    ...sameNames,
    judged: judged && { task: judged.version, on: judged.at, commit: judged.commit },
    traces: editHistory?.map(({ surroundings, ...edit }) => ({ ...edit, places: surroundings })),
    redo: dueAgain && { note: dueAgain.reviewerNote ?? "" },
    unfixed: unfinishedFix,
    failure: failure && { hash: failure.hash, task: failure.version, count: failure.count, at: failure.at },
    skipped: skipped && { hash: skipped.hash, task: skipped.version, reason: skipped.reason },
  };
}

/** Fields that the stored form lacks are left out, and not set to undefined. */
export function fromStoredEntry(stored: StoredEntry): Entry {
  const { judged, traces, redo, unfixed, failure, skipped, ...sameNames } = stored;
  const entry: EntryFields = sameNames;
  if (judged) entry.judged = { version: judged.task, at: judged.on, commit: judged.commit };
  if (traces) entry.editHistory = traces.map(({ places, ...edit }) => ({ ...edit, surroundings: places }));
  if (redo) entry.dueAgain = redo.note ? { reviewerNote: redo.note } : {};
  if (unfixed) entry.unfinishedFix = unfixed;
  if (failure) entry.failure = { hash: failure.hash, version: failure.task, count: failure.count, at: failure.at };
  if (skipped) entry.skipped = { hash: skipped.hash, version: skipped.task, reason: skipped.reason };
  return makeEntry(entry);
}
