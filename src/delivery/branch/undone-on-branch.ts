import type { Snapshot } from "../../core/snapshot.js";
import { pathsOf } from "../../diff/patch.js";
import type { Store } from "../../git/private-store.js";
import { filesAt } from "../../git/read-history.js";
import type { FixRecord } from "../../state/entry.js";
import { findUndoneFixes, hasFix } from "../../state/fix-in-files.js";
import { recordUndone } from "../../state/transitions/reconcile.js";
import { entryOf, fixesOf, type State } from "../../state/world.js";

// A person may undo a fix on the branch, and something else may happen to those words before a run has noticed it.

/** These fixes without the parts that were undone at this commit. The same correction in a later one is a person's own. */
export async function notUndoneAt(store: Store, commit: string, fixes: readonly FixRecord[]): Promise<FixRecord[]> {
  if (fixes.length === 0) return [];
  const files = await filesAt(store, commit, fixes.flatMap(pathsOf));
  const remaining: FixRecord[] = [];
  for (const fix of fixes) {
    const undone = await findUndoneFixes({ fixes: [fix] }, files);
    if (undone.size === fix.findings.length) continue;
    remaining.push({ ...fix, formerFindings: [...(fix.formerFindings ?? []), ...undone] });
  }
  return remaining;
}

/** Records the fixes that were undone at `tip`, where the `merged` files no longer show that: the base changed those words. */
export async function recordUndoneBeforeMerge(store: Store, tip: string, merged: string, state: State): Promise<State> {
  const fixes = fixesOf(state);
  if (fixes.length === 0) return state;
  const paths = fixes.flatMap(({ fix }) => pathsOf(fix));
  const before = await filesAt(store, tip, paths);
  let after: Snapshot | undefined;
  let result = state;
  for (const { key, fix } of fixes) {
    const undone = await findUndoneFixes({ fixes: [fix] }, before);
    if (undone.size === 0) continue;
    after ??= await filesAt(store, merged, paths);
    const stillShown = await findUndoneFixes({ fixes: [fix] }, after);
    for (const id of undone) if (stillShown.has(id) || (await hasFix(after, fix, id))) undone.delete(id);
    if (undone.size === 0) continue;
    result = { ...result, units: new Map(result.units).set(key, recordUndone(entryOf(result, key), undone)) };
  }
  return result;
}
