import { posix } from "node:path";
import type { Unit } from "../../api/task.js";
import { findQuote } from "../../core/find-quote.js";
import type { Entry } from "../../state/entry.js";
import { identify } from "../../state/finding-identity.js";
import type { World } from "../../state/world.js";
import type { Scope } from "./units.js";

/** `entry` is what the new unit starts with. */
export type Rename = { from: string; to: string; entry: Entry };

/** Where the vanished units that reviewers said something about have gone. */
export async function findRenames(
  gone: ReadonlyMap<string, Entry>,
  world: World,
  scope: Scope,
  hashes: ReadonlyMap<string, string>,
): Promise<Rename[]> {
  const answered = [...gone].filter(([, entry]) => entry.decisions || entry.dismissals);
  if (answered.length === 0) return [];
  const fresh = new Set(scope.units.filter(({ key }) => !world.units.has(key)));
  const renames: Rename[] = [];
  const pair = async (candidatesFor: (key: string, entry: Entry) => Promise<Unit[]>): Promise<void> => {
    for (const [key, entry] of answered.filter(([key]) => !renames.some(({ from }) => from === key))) {
      // A file that is still there has only left the task's scope.
      if (scope.hashing === "blob" && world.files.entry(scope.fileOf({ key, path: key }) ?? "")) continue;
      const candidates = await candidatesFor(key, entry);
      const [unit, another] = candidates.length > 1 ? candidates.filter((each) => sameName(each, key)) : candidates;
      if (!unit || another) continue;
      fresh.delete(unit);
      renames.push({ from: key, to: unit.key, entry: moved(entry, unit) });
    }
  };
  // Equal hashes come first, so that a guess from quotes never takes a unit that is certain to be another's.
  await pair(async (_key, { baseline, decisions = [], fixes = [] }) => {
    const known = new Set([
      baseline,
      ...decisions.map(({ fragment }) => fragment),
      ...fixes.map(({ before }) => before),
    ]);
    return [...fresh].filter(({ key }) => known.has(hashes.get(key)));
  });
  await pair((key, entry) => {
    // Long after a unit has gone, a new one with the same few words in it is most likely another text.
    const justGone = entry.baseline !== undefined || entry.judged !== undefined;
    const units = [...fresh].filter((unit) => justGone || sameName(unit, key));
    return withMostQuotes(entry, units, (unit) => world.files.textIfAny(scope.fileOf(unit) ?? ""));
  });
  return renames;
}

function sameName(unit: Unit, key: string): boolean {
  return posix.basename(unit.key) === posix.basename(key);
}

/** The units that hold the most of an entry's rejected quotes. */
async function withMostQuotes(
  { decisions = [] }: Entry,
  units: readonly Unit[],
  read: (unit: Unit) => Promise<string | undefined>,
): Promise<Unit[]> {
  const quotes = decisions.flatMap(({ quote }) => quote ?? []);
  let [best, most] = [[] as Unit[], 1];
  for (const unit of quotes.length > 0 ? units : []) {
    const text = (await read(unit)) ?? "";
    const count = quotes.filter((quote) => findQuote(text, quote).length > 0).length;
    if (count > most) [best, most] = [[], count];
    if (count === most) best.push(unit);
  }
  return best;
}

/** A finding's id comes from its unit, so the dismissed ones get new ids. */
function moved({ decisions, dismissals, undone = [] }: Entry, { key, path }: Unit): Entry {
  const stillUndone: string[] = [];
  return {
    decisions: decisions?.map((decision) => ({ ...decision, unit: key })),
    dismissals: dismissals?.map(({ finding, ...rest }) => {
      const identity = identify(finding.task, key, finding);
      if (undone.includes(finding.id)) stillUndone.push(identity.id);
      return { ...rest, finding: { ...finding, ...identity, unit: key, path } };
    }),
    undone: stillUndone.sort(),
  };
}
