import type { FilePatch } from "../core/file-patch.js";
import { compare } from "../core/hash.js";
import type { LineRange } from "../core/line-range.js";
import type { StoredFinding } from "../core/stored-finding.js";

/** Mutes belong to no unit. They are the decisions of the entry with this key, and so are stored and merged as any are. */
export const MUTES_KEY = "(mutes)";

/** The `rule` of a mute that covers them all. */
export const ANY_RULE = "*";

/** A person's rejection of a finding, or a mute, as its file in `decisions/` holds it. */
export type Decision = {
  /** Its file's name in `decisions/`. */
  file: string;
  unit: string;
  /** Makes it a mute, which never expires. It covers the rule's findings in all units that this glob matches. */
  mute?: string;
  rule: string;
  discriminator?: string;
  quote?: string;
  /** The unit's hash when the decision was made. Where that was not known, the next run fills it in. */
  fragment?: string;
  /** The id of the rejected finding. A decision that was written by hand usually has none. */
  finding?: string;
  reason: string;
  decidedAt?: string;
};

/** A finding that stays hidden until something other than our own fix changes the unit. */
export type Dismissal = {
  finding: StoredFinding;
  /** The unit's hash when the finding was dismissed. Where that was not known, the next run fills it in. */
  fragment?: string;
  /** The number of the pull request whose closing dismissed it. */
  closed?: number;
};

/** What a judging read of other files: a digest for each evidence key. `workspace/evidence.ts` makes and checks these. */
export type Evidence = Record<string, string>;

/** How many things a hook could not check, by its own words for them. */
export type Unchecked = Record<string, number>;

/** A fix that is not merged yet, with all that is needed to take it back. */
export type FixRecord = {
  id: string;
  /** Counts up through the instance's unmerged fixes, so the oldest has the lowest. */
  order: number;
  /** The ids of the findings that it fixed. */
  findings: string[];
  /** Findings that have left it since. The patches still hold their changes, but in the files those are someone else's. */
  formerFindings?: string[];
  /** The unit's hash before the fix. */
  before: string;
  /** The unit's hash after the fix. */
  after: string;
  patches: FilePatch[];
  /** The shard that made it, as "2/4". Fixes of different shards were not verified together. */
  shard?: string;
};

/** A few words that a fix once changed. Only hashes are kept, which is enough to recognise the same change again. */
export type PastEdit = {
  /** The ids of the findings that the change was for. */
  findings: string[];
  /** A hash of the old words. */
  from: string;
  /** A hash of the new words. */
  to: string;
  /** Hashes of the text around them. Two edits that share one are at the same position. */
  surroundings: string[];
  byModel: boolean;
};

/** A unit's hash together with the task's version. A failure or a skip counts only while both stay the same. */
export type UnitVersion = { hash: string; version: string };

/** A unit's findings for which the pull request has no place. Reviewers are only told how many there are. */
export type Waiting = {
  /** Those that it would cost money to find again, and those that were listed before. */
  findings?: StoredFinding[];
  /** Of the others only the first digits of their ids are kept, with spaces between them. */
  idsByRule?: Record<string, string>;
  /** The fix of some finding has not been tried. */
  needsFix?: true;
  /** Those findings as a paid judge returned them, by their ids. */
  toFix?: Record<string, Record<string, unknown>[]>;
};

export type EntryFields = {
  // The last judging.

  /** The unit's hash when it was judged. */
  baseline?: string;
  /** The task's version then, when that run began, and the commit that it started from. */
  judged?: { version: string; at: string; commit?: string };
  /**
   * The text that was judged may not be the commit's: it had our fixes, or was not committed yet. These are the lines of
   * the commit's text that differ from it. They count as changed when the unit is next compared with that commit.
   */
  notJudged?: LineRange[];
  /** The task's own judge asked a model. The default judge always does. */
  paid?: true;
  evidence?: Evidence;
  unchecked?: Unchecked;
  /** What the task's own judge noted for the next judging. */
  notes?: Record<string, string>;

  // Findings and their fixes.

  /** Those that are open, and those whose fix is not merged yet. */
  findings?: StoredFinding[];
  fixes?: FixRecord[];
  editHistory?: PastEdit[];
  /** Ids of findings whose fix a person undid or dismissed. Only `redo` has them fixed again. */
  undone?: string[];

  /** Ids of findings whose fix passed every check, and was then dropped because the base had come to conflict with it. */
  toFixAgain?: string[];

  waiting?: Waiting;
  /** Ids of findings that came with a recent change while the pull request was full. They go before older ones. */
  newFaults?: string[];

  // What reviewers said.

  decisions?: Decision[];
  /** The files of the decisions that hid a finding. Deleting one makes the unit due, so that the finding returns. */
  hiddenBy?: string[];
  dismissals?: Dismissal[];

  // Reasons to take the unit again, or to leave it.

  /** The unit is due although it has not changed, as after `redo`. */
  dueAgain?: { reviewerNote?: string };
  /** The ids of the findings that a reviewer asked to redo. They keep their places in the pull request until then. */
  toRedo?: string[];
  /** The findings as the judge returned them, where their fix was cut short. The next run fixes them without judging. */
  unfinishedFix?: Record<string, unknown>[];
  /** Its findings could have been fixed if the task had `writes`. It is due once the task has. */
  reportedOnly?: true;
  /** `count` is how often it has failed in a row. */
  failure?: UnitVersion & { count: number; at: string };
  skipped?: UnitVersion & { reason: string };
};

/** A spread copy lacks this private member. So code that builds `{ ...entry, baseline }` by itself does not compile. */
declare class MadeByTransition {
  private readonly brand: never;
}

/** All that is remembered about one unit. Anyone may read it. `format/` reads one from disk, and only `transitions/` changes it. */
export type Entry = Readonly<EntryFields> & MadeByTransition;

/** The entry of a unit that nothing is known about. */
export const NO_ENTRY = Object.freeze({}) as Entry;

/** An entry in the one form that it has after a trip through the state files; null if nothing is left of it. */
export function tidy(entry: Entry): Entry | null {
  const sorted: EntryFields = {
    ...entry,
    findings: entry.findings?.toSorted((a, b) => compare(a.fingerprint, b.fingerprint)),
    decisions: entry.decisions?.toSorted((a, b) => compare(a.file, b.file)),
  };
  const kept = Object.entries(sorted).filter(
    ([name, value]) => value !== undefined && (name === "dueAgain" || !isEmptyCollection(value)),
  );
  return kept.length === 0 ? null : (Object.fromEntries(kept) as EntryFields as Entry);
}

function isEmptyCollection(value: unknown): boolean {
  return typeof value === "object" && value !== null && Object.keys(value).length === 0;
}

/** The findings that have no fix. */
export function openFindings({ findings = [] }: Entry): StoredFinding[] {
  return findings.filter(({ fix }) => !fix);
}

/** The findings whose fix waits to be merged. */
export function fixedFindings({ findings = [] }: Entry): StoredFinding[] {
  return findings.filter(({ fix }) => fix);
}

export function isSameVersion(a: UnitVersion, b: UnitVersion): boolean {
  return a.hash === b.hash && a.version === b.version;
}

/** The newest unmerged fix that was made for a finding. */
export function latestFixOf({ fixes }: Entry, findingId: string): FixRecord | undefined {
  return fixes?.findLast(({ findings }) => findings.includes(findingId));
}

export function isRejectedOrDismissed({ decisions = [], dismissals = [] }: Entry, findingId: string): boolean {
  return (
    decisions.some(({ finding }) => finding === findingId) || dismissals.some(({ finding }) => finding.id === findingId)
  );
}
