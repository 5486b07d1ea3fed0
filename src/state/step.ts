import type { BlobId } from "../core/hash.js";
import { hashData } from "../core/hash.js";
import type { Change, Snapshot } from "../core/snapshot.js";
import type { Entry } from "./entry.js";
import { NO_ENTRY, tidy } from "./entry.js";
import { toStoredEntry } from "./format/stored-entry.js";
import { withoutUnmergedFixes } from "./transitions/fixes.js";
import type { ClosedPullRequest, Memory, State } from "./world.js";

/** A unit's new entry, or null to forget the unit. `was` is the `revision` of the entry that it replaces. */
export type UnitUpdate = { key: string; was: string; now: Entry | null };

/** `masked` is what a journal stores where the content holds credentials, with the hash of the real content. */
export type StepChange = Change & { masked?: { content: string; of: string } };

/** What a step's commit is about. */
export type StepCommit =
  | { kind: "fix"; id: string; unit: string; rules: string[]; subject?: string }
  | { kind: "bookkeeping"; unit: string; subject?: string }
  | { kind: "take-back"; findings: string[] };

/**
 * One finished piece of work as plain data: an attempt at a unit, a reviewer's comment, or the closing of a pull
 * request. It names the files and entries that it was made from, so `apply` can tell later whether it still fits.
 */
export type Step = {
  /** They become one commit. */
  changes: StepChange[];
  /** The blob that each of these files must still have, or null where there must be no file. */
  needs: Record<string, BlobId | null>;
  units: UnitUpdate[];
  /** Given where there are changes. */
  commit?: StepCommit;
  cursor?: string;
  unitsWaiting?: Memory["unitsWaiting"];
  progress?: Memory["progress"];
  remembered?: Memory["remembered"];
  /** The reviewer's comment that this step carries out, and our reply. */
  comment?: { id: string; reply: string };
  /** The closed pull request whose decisions and findings this step takes in. */
  closed?: ClosedPullRequest;
};

/** An entry never changes, and its revision is asked for when a step is made and each time that it is applied. */
const revisions = new WeakMap<Entry, string>();

export function makeStep(parts: Partial<Step>): Step {
  return { changes: [], needs: {}, units: [], ...parts };
}

/** Whether a step stems from what a reviewer did, and not from a run. */
export function isFromReviewer({ comment, closed }: Step): boolean {
  return comment !== undefined || closed !== undefined;
}

export function unitUpdate(state: State, key: string, now: Entry | null): UnitUpdate {
  return { key, was: revision(state.units.get(key)), now: now && tidy(now) };
}

export function needsOf(files: Snapshot, paths: Iterable<string>): Step["needs"] {
  return Object.fromEntries([...new Set(paths)].sort().map((path) => [path, files.withoutIgnored().blob(path)]));
}

/**
 * A hash that tells whether an entry has changed since a step was made. Journals hold it, so it is of the stored form.
 *
 * Fixes and their findings are left out. Merging the pull request removes them from the state without any step, and
 * steps that wait in the journal must still apply after that. Whatever else removes a fix changes another field too.
 */
export function revision(entry: Entry = NO_ENTRY): string {
  const known = revisions.get(entry);
  if (known) return known;
  const rest = tidy(withoutUnmergedFixes(entry));
  const hash = hashData(rest && toStoredEntry(rest));
  revisions.set(entry, hash);
  return hash;
}
