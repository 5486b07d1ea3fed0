import { hashData } from "../../core/hash.js";
import type { Entry, EntryFields } from "../entry.js";
import { NO_ENTRY, tidy } from "../entry.js";
import { makeEntry } from "../make-entry.js";
import type { State } from "../world.js";
import { decisionsOf } from "../world.js";

/**
 * A three-way merge of states, which never conflicts. Where both sides changed the same thing, ours wins: at worst its
 * hash is out of date, and the unit is judged again. For decisions theirs wins, since that is a person's edit on the base.
 */
export function mergeStates(ancestor: State, ours: State, theirs: State): State {
  if (theirs === ancestor) return ours;
  const units = new Map<string, Entry>();
  for (const key of new Set([...ours.units.keys(), ...theirs.units.keys()])) {
    const inState = (state: State): EntryFields => ({ ...state.units.get(key), decisions: undefined });
    const entry = tidy(makeEntry(mergeEntries(inState(ancestor), inState(ours), inState(theirs))));
    if (entry) units.set(key, entry);
  }
  // Decisions merge by file and not by unit, because one may have moved to another unit.
  const decisions = mergeLists(({ file }) => file, decisionsOf(ancestor), decisionsOf(theirs), decisionsOf(ours));
  for (const decision of decisions) {
    const entry = units.get(decision.unit);
    const withDecision = makeEntry({ ...entry, decisions: [...(entry?.decisions ?? []), decision] });
    units.set(decision.unit, tidy(withDecision) ?? NO_ENTRY);
  }
  return { units, memory: ours.memory };
}

/** The same merge for one unit, whose decisions are theirs. A finding that they dismissed goes, however we reworded it. */
export function mergeEntry(ancestor: Entry, ours: Entry, theirs: Entry): Entry {
  const merged = mergeEntries(ancestor, ours, theirs);
  const dismissed = new Set(merged.dismissals?.map(({ finding }) => finding.id));
  const findings = merged.findings?.filter(({ id }) => !dismissed.has(id));
  return makeEntry({ ...merged, findings, decisions: theirs.decisions });
}

/** The entry with only the decisions that are in these files. */
export function keepDecisions(entry: Entry, files: ReadonlySet<string>): Entry {
  return entry.decisions
    ? makeEntry({ ...entry, decisions: entry.decisions.filter(({ file }) => files.has(file)) })
    : entry;
}

function mergeEntries(ancestor: EntryFields, ours: EntryFields, theirs: EntryFields): EntryFields {
  if (same(theirs, ancestor)) return ours;
  if (same(ours, ancestor)) return theirs;
  const theirFields = Object.keys({ ...ancestor, ...theirs }) as (keyof EntryFields)[];
  const unchangedByUs = theirFields.filter((name) => same(ours[name], ancestor[name]));
  return {
    ...ours,
    ...Object.fromEntries(unchangedByUs.map((name) => [name, theirs[name]])),
    ...lastJudging(same(lastJudging(ours), lastJudging(ancestor)) ? theirs : ours),
    findings: mergeLists(({ id }) => id, ancestor.findings, ours.findings, theirs.findings),
    fixes: mergeLists(({ id }) => id, ancestor.fixes, ours.fixes, theirs.fixes),
    dismissals: mergeLists(({ finding }) => finding.id, ancestor.dismissals, ours.dismissals, theirs.dismissals),
  };
}

/** These fields describe one judging, so they must all come from the same side. */
function lastJudging({
  baseline,
  judged,
  notJudged,
  paid,
  evidence,
  unchecked,
  notes,
  waiting,
}: EntryFields): EntryFields {
  return { baseline, judged, notJudged, paid, evidence, unchecked, notes, waiting };
}

/** Each item comes from `winner` if that side added, changed or removed it, and otherwise from `other`. */
function mergeLists<T>(keyOf: (item: T) => string, ancestor: T[] = [], winner: T[] = [], other: T[] = []): T[] {
  const byKey = (items: T[]): Map<string, T> => new Map(items.map((item) => [keyOf(item), item]));
  const inAncestor = byKey(ancestor);
  const inWinner = byKey(winner);
  const inOther = byKey(other);
  return [...new Set([...inWinner.keys(), ...inOther.keys()])]
    .map((key) => (same(inWinner.get(key), inAncestor.get(key)) ? inOther.get(key) : inWinner.get(key)))
    .filter((item) => item !== undefined);
}

/** The first test is the quick one. The second ignores the order of keys. */
function same(a: unknown, b: unknown): boolean {
  return JSON.stringify(a) === JSON.stringify(b) || hashData(a) === hashData(b);
}
