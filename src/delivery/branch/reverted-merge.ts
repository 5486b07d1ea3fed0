import { generationIn } from "../../core/pull-request-marker.js";
import { pathsOf } from "../../diff/patch.js";
import type { Store } from "../../git/private-store.js";
import { commitsOnlyIn, filesAt } from "../../git/read-history.js";
import type { PullRequest } from "../../github/find-pull-request.js";
import { findUndoneFixes } from "../../state/fix-in-files.js";
import { fixesOf, type State } from "../../state/world.js";
import type { ForgeContext } from "../forge-context.js";
import type { BranchNames } from "./branch-names.js";

// Reverting a merged pull request also reverts the state that came with it, and so its rejections. Nobody means that.

export type CommitWithState = { commit: string; state: State };

/** Rises with each pull request. It is 0 for a state that no pull request has brought. */
export function generationOf({ memory }: State): number {
  return memory.base === undefined ? 0 : (memory.accounted ?? 0) + 1;
}

/** False where the base plainly has the state of this merged pull request, which saves fetching it. */
export function mayLackMerge(baseState: State, { body }: PullRequest): boolean {
  return generationOf(baseState) <= (generationIn(body) ?? Number.POSITIVE_INFINITY);
}

/** Whether the base has an older state than one that a pull request has brought. */
export function isOlder(base: State, merged: State): boolean {
  const isAnother = merged.memory.base !== undefined && base.memory.base !== merged.memory.base;
  return isAnother && generationOf(base) <= generationOf(merged);
}

/**
 * Whether the base has lost the `merged` state through a revert. A person who starts afresh deletes the state, and leaves
 * the fixes in place. Where a first pull request had none, only the commit's message tells the two apart.
 */
export async function wasReverted(
  { store }: ForgeContext,
  { directory }: BranchNames,
  merged: CommitWithState,
  base: CommitWithState,
): Promise<boolean> {
  if (!isOlder(base.state, merged.state)) return false;
  const generation = generationOf(base.state);
  if (generation > 0 && generation < generationOf(merged.state)) return true;
  if (await lacksEveryFix(store, base.commit, merged.state)) return true;
  const changes = await commitsOnlyIn(store, base.commit, [merged.commit], `${directory}/ledger.json`);
  if (changes.some(({ message }) => /\brevert/i.test(message))) return true;
  // Someone may have made a fix again by hand since the state was lost.
  const last = changes.at(-1);
  return last !== undefined && lacksEveryFix(store, last.id, merged.state);
}

/** False for a state with no fixes. */
async function lacksEveryFix(store: Store, commit: string, state: State): Promise<boolean> {
  const fixes = fixesOf(state).map(({ fix }) => fix);
  const undone = await findUndoneFixes({ fixes }, await filesAt(store, commit, fixes.flatMap(pathsOf)));
  return fixes.length > 0 && fixes.every(({ findings }) => findings.every((id) => undone.has(id)));
}
