import type { Snapshot } from "../core/snapshot.js";
import type { StoredFinding } from "../core/stored-finding.js";
import { pathsOf } from "../diff/patch.js";
import { type Entry, latestFixOf } from "../state/entry.js";
import { hasFix, withoutFixes } from "../state/fix-in-files.js";
import { entryOf, fixesOf, type State } from "../state/world.js";

export type Base = { baseState: State; filesOnBase(paths: string[]): Promise<Snapshot> };

/** Whether the base has a finding's fix, other than by a merge of ours. */
export async function isFixedOnBase(base: Base, { id, unit }: StoredFinding, entry: Entry): Promise<boolean> {
  const fix = latestFixOf(entry, id);
  if (!fix || entryOf(base.baseState, unit).fixes?.some((merged) => merged.id === fix.id)) return false;
  // After a redo of a merged fix, the new fix may well make the same change as the one that the base has.
  const paths = new Set(pathsOf(fix));
  const merged = fixesOf(base.baseState)
    .map((each) => each.fix)
    .filter((each) => pathsOf(each).some((path) => paths.has(path)));
  const onBase = await base.filesOnBase([fix, ...merged].flatMap(pathsOf));
  return hasFix(await withoutFixes(onBase, merged), fix, id);
}
