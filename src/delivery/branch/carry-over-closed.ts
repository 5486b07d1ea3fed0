import { fileHash, hashData } from "../../core/hash.js";
import { fromTop } from "../../core/paths.js";
import { pathsOf } from "../../diff/patch.js";
import { takeBackPatches } from "../../diff/take-back.js";
import type { Store } from "../../git/private-store.js";
import { filesAt } from "../../git/read-history.js";
import type { Step, UnitUpdate } from "../../state/step.js";
import { isFromReviewer, makeStep, revision, unitUpdate } from "../../state/step.js";
import { removeMergedFixes } from "../../state/transitions/fixes.js";
import { mergeStates } from "../../state/transitions/merge-states.js";
import { dismissOnClosing } from "../../state/transitions/review.js";
import type { State, World } from "../../state/world.js";
import { entryOf, findingsOf, fixesOf } from "../../state/world.js";
import type { ForgeContext } from "../forge-context.js";
import type { BranchNames } from "./branch-names.js";

type CommitWithState = { commit: string; state: State };

/** A pull request that was closed unmerged: its last commit, and the commit of the base that it had last taken in. */
export type ClosedState = { number: number; head: CommitWithState; mergeBase: CommitWithState };

/**
 * Closing a pull request must not lose what was paid for or decided in it. These steps give the base's state its
 * baseline and its decisions, and dismiss the findings that only it had.
 */
export async function carryOver(
  { store }: ForgeContext,
  { root }: BranchNames,
  closed: ClosedState,
  base: World,
  journal: readonly Step[],
): Promise<Step[]> {
  const { number, head, mergeBase } = closed;
  const merged = withUnpushedJudgings(mergeStates(mergeBase.state, head.state, base), journal);
  const edited = await unitsEditedByPeople(store, root, closed);
  const units: UnitUpdate[] = [];
  for (const key of new Set([...merged.units.keys(), ...base.units.keys()])) {
    const entry = entryOf(merged, key);
    const onBase = entryOf(base, key);
    if (entry === onBase || hashData(entry) === hashData(onBase)) continue;
    const blob = base.files.blob(fromTop(root, key));
    const baseHasFix = blob !== null && fileHash(blob) === entry.baseline;
    const closing = { pullRequest: number, baseHasFix, editedOnBranch: edited.has(key) };
    units.push(unitUpdate(base, key, dismissOnClosing(entry, onBase, closing)));
  }
  const { cursor, handled = {} } = head.state.memory;
  return [
    makeStep({ closed: { number, head: head.commit }, units, cursor }),
    ...Object.entries(handled).map(([id, reply]) => makeStep({ comment: { id, reply } })),
  ];
}

/**
 * The journal may hold later judgings of the pull request's units, which were not pushed because they found nothing
 * new. Dismissing the findings would make those steps stale, so they are taken in first.
 */
function withUnpushedJudgings(state: State, journal: readonly Step[]): State {
  const units = new Map(state.units);
  const judgings = journal.filter((step) => step.changes.length === 0 && !isFromReviewer(step));
  for (const { key, was, now } of judgings.flatMap((step) => step.units)) {
    const entry = units.get(key);
    if (!now || !entry?.findings || revision(entry) !== was) continue;
    const known = new Set(entry.findings.map(({ id }) => id));
    if ((now.findings ?? []).every(({ id }) => known.has(id))) units.set(key, now);
  }
  return { units, memory: state.memory };
}

/** The units with findings whose file differs from the base's by more than our fixes. */
async function unitsEditedByPeople(store: Store, root: string, { head, mergeBase }: ClosedState): Promise<Set<string>> {
  const fixes = fixesOf(removeMergedFixes(head.state, findingsOf(mergeBase.state))).map(({ fix }) => fix);
  const unitFiles: { unit: string; path: string }[] = [];
  for (const { unit, path } of findingsOf(head.state)) {
    if (path !== undefined) unitFiles.push({ unit, path: fromTop(root, path) });
  }
  const paths = [...unitFiles.map(({ path }) => path), ...fixes.flatMap(pathsOf)];
  const onBase = await filesAt(store, mergeBase.commit, paths);
  let unfixed = await filesAt(store, head.commit, paths);
  for (const fix of fixes.toReversed()) unfixed = (await takeBackPatches(unfixed, fix.patches)).files;
  return new Set(unitFiles.filter(({ path }) => unfixed.blob(path) !== onBase.blob(path)).map(({ unit }) => unit));
}
