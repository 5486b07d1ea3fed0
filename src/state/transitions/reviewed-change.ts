import type { Entry } from "../entry.js";
import { makeEntry } from "../make-entry.js";
import { recordGone } from "./reconcile.js";

// The entries that the review of a contributor's change starts from. They are never stored.

/** What reviewers have rejected, and nothing of what was judged or found. */
export function onlyRejections({ decisions, editHistory }: Entry): Entry {
  return recordGone(makeEntry({ decisions, editHistory }));
}

/** As if the unit had been found clean when it had this hash. With no hash it stays due. */
export function assumeJudged(entry: Entry, baseline: string | undefined, judged: Entry["judged"]): Entry {
  return makeEntry({ ...entry, baseline, judged });
}
