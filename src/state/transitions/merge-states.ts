import { hashData } from "../../core/hash.js";
import type { Decision, Entry } from "../entry.js";
import { type State, tidy } from "../world.js";

/**
 * A three-way merge by key, which never conflicts. Where both sides changed the same thing, ours wins: at worst its hash
 * is out of date and the unit is judged again. Decisions merge file by file, and there a person's edit on the base wins.
 */
export function mergeStates(ancestor: State, ours: State, theirs: State): State {
  if (theirs === ancestor) return ours;
  const units = new Map<string, Entry>();
  const decisions = mergeBy(({ file }) => file, decisionsOf(ancestor), decisionsOf(theirs), decisionsOf(ours));
  for (const key of new Set([...ours.units.keys(), ...theirs.units.keys()])) {
    const [a, o, t] = [ancestor, ours, theirs].map(
      (state): Entry => ({ ...state.units.get(key), decisions: undefined }),
    );
    const entry = tidy(mergeEntries(a ?? {}, o ?? {}, t ?? {}));
    if (entry) units.set(key, entry);
  }
  for (const decision of decisions) {
    const entry = units.get(decision.unit);
    units.set(decision.unit, tidy({ ...entry, decisions: [...(entry?.decisions ?? []), decision] }) ?? {});
  }
  return { units, memory: ours.memory };
}

function mergeEntries(ancestor: Entry, ours: Entry, theirs: Entry): Entry {
  if (same(theirs, ancestor)) return ours;
  if (same(ours, ancestor)) return theirs;
  const judging = ({ baseline, judged, evidence, unchecked }: Entry): Entry => ({
    baseline,
    judged,
    evidence,
    unchecked,
  });
  const theirParts = Object.keys({ ...ancestor, ...theirs }) as (keyof Entry)[];
  return {
    ...ours,
    ...Object.fromEntries(
      theirParts.filter((part) => same(ours[part], ancestor[part])).map((part) => [part, theirs[part]]),
    ),
    // These describe one judging, so they come from one side.
    ...judging(same(judging(ours), judging(ancestor)) ? theirs : ours),
    findings: mergeBy(({ id }) => id, ancestor.findings, ours.findings, theirs.findings),
    fixes: mergeBy(({ id }) => id, ancestor.fixes, ours.fixes, theirs.fixes),
    dismissals: mergeBy(({ finding }) => finding.id, ancestor.dismissals, ours.dismissals, theirs.dismissals),
  };
}

function mergeBy<T>(keyOf: (item: T) => string, ancestor: T[] = [], winner: T[] = [], other: T[] = []): T[] {
  const [a, w, o] = [ancestor, winner, other].map((items) => new Map(items.map((item) => [keyOf(item), item])));
  return [...new Set([...winner, ...other].map(keyOf))].flatMap((key) => {
    const item = same(w?.get(key), a?.get(key)) ? o?.get(key) : w?.get(key);
    return item === undefined ? [] : [item];
  });
}

function decisionsOf(state: State): Decision[] {
  return [...state.units.values()].flatMap(({ decisions }) => decisions ?? []);
}

function same(a: unknown, b: unknown): boolean {
  return JSON.stringify(a) === JSON.stringify(b) || hashData(a) === hashData(b);
}
