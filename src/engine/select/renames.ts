import { posix } from "node:path";
import type { Unit } from "../../api/task.js";
import { findQuote } from "../../core/find-quote.js";
import { fromTop } from "../../core/paths.js";
import type { SortedMap } from "../../core/sorted-map.js";
import type { Entry } from "../../state/entry.js";
import { keepDecisions } from "../../state/transitions/merge-states.js";
import type { RunContext } from "../run-context.js";

/** `from` is the key of a unit that is gone, or has lost its text. `moved` is its entry, with the decisions that follow. */
export type Rename = { from: string; to: Unit; moved: Entry };

/**
 * Finds the new unit that has the text of each vanished one, so that its decisions and dismissals can follow. The text
 * of a `changed` unit may have moved too, and left a note that says where to.
 */
export async function findRenames(
  run: RunContext,
  { gone, changed }: Record<"gone" | "changed", ReadonlyMap<string, Entry>>,
  hashes: SortedMap<string>,
): Promise<Rename[]> {
  const { world, scope, services } = run;
  const { traits, root } = services.instance;
  // A file that is still there has only left the task's scope.
  const isStillThere = (key: string): boolean => traits.hashing === "blob" && !!world.files.entry(fromTop(root, key));
  const unmatched = new Map(
    [...gone].filter(([key, entry]) => (entry.decisions || entry.dismissals) && !isStillThere(key)),
  );
  if (unmatched.size + changed.size === 0) return [];
  const newUnits = new Set(scope.units.filter(({ key }) => !world.units.has(key)));
  if (newUnits.size === 0) return [];
  for (const [key, entry] of changed) unmatched.set(key, await withLostDecisions(run, key, entry));
  const renames: Rename[] = [];
  const pairIfClear = (from: string, candidates: Unit[]): void => {
    const [to, rival] = candidates.length > 1 ? candidates.filter((each) => sameName(each, from)) : candidates;
    const moved = unmatched.get(from);
    if (!to || rival || !moved) return;
    newUnits.delete(to);
    unmatched.delete(from);
    renames.push({ from, to, moved });
  };

  // Equal hashes come first, so that a guess from quotes never takes a unit that is certain to be another's.
  for (const [key, entry] of unmatched) {
    const known = knownHashes(entry);
    pairIfClear(
      key,
      [...newUnits].filter((unit) => known.has(hashes.get(unit.key))),
    );
  }
  for (const [key, entry] of unmatched) {
    // Long after a unit has gone, a new one with the same few words in it is most likely another text.
    const hasJustGone = entry.baseline !== undefined || entry.judged !== undefined;
    const candidates = [...newUnits].filter((unit) => hasJustGone || sameName(unit, key));
    pairIfClear(key, await withMostQuotes(entry, candidates, (unit) => scope.fileTextOf(unit, world.files)));
  }
  return renames;
}

/** The entry without the decisions whose quotes the unit still has. */
async function withLostDecisions({ world, scope }: RunContext, key: string, entry: Entry): Promise<Entry> {
  const text = await scope.fileTextOf(scope.find(key) ?? { key }, world.files);
  const lost = entry.decisions?.filter(
    ({ quote }) => text !== undefined && (!quote || findQuote(text, quote).length === 0),
  );
  return keepDecisions(entry, new Set(lost?.map(({ file }) => file)));
}

function knownHashes({ baseline, decisions = [], fixes = [] }: Entry): Set<string | undefined> {
  return new Set([baseline, ...decisions.map(({ fragment }) => fragment), ...fixes.map(({ before }) => before)]);
}

function sameName(unit: Unit, key: string): boolean {
  return posix.basename(unit.key) === posix.basename(key);
}

/** The units that hold the most of an entry's rejected quotes, and at least one. */
async function withMostQuotes(
  { decisions = [] }: Entry,
  units: readonly Unit[],
  read: (unit: Unit) => Promise<string | undefined>,
): Promise<Unit[]> {
  const quotes = decisions.map(({ quote }) => quote).filter((quote) => quote !== undefined);
  if (quotes.length === 0) return [];
  let best: Unit[] = [];
  let most = 1;
  for (const unit of units) {
    const text = (await read(unit)) ?? "";
    const count = quotes.filter((quote) => findQuote(text, quote).length > 0).length;
    if (count > most) {
      best = [];
      most = count;
    }
    if (count === most) best.push(unit);
  }
  return best;
}
