import { fileHash, hashData } from "../../core/hash.js";
import { fromTop } from "../../core/paths.js";
import { pathsOf } from "../../diff/patch.js";
import type { Store } from "../../git/private-store.js";
import { filesAt } from "../../git/read-history.js";
import { type Entry, fixedFindings } from "../../state/entry.js";
import { takeBackFix } from "../../state/fix-in-files.js";
import type { Step, UnitUpdate } from "../../state/step.js";
import { isFromReviewer, makeStep, needsOf, revision, unitUpdate } from "../../state/step.js";
import { removeMergedFixes } from "../../state/transitions/fixes.js";
import { mergeEntry, mergeStates } from "../../state/transitions/merge-states.js";
import type { Closing } from "../../state/transitions/review.js";
import { dismissOnClosing } from "../../state/transitions/review.js";
import type { State, World } from "../../state/world.js";
import { decisionsOf, dismissalsOf, entryOf, findingsOf, fixesOf } from "../../state/world.js";
import type { ForgeContext } from "../forge-context.js";
import type { BranchNames } from "./branch-names.js";
import type { CommitWithState } from "./reverted-merge.js";

/** A pull request that was closed unmerged: its last commit, and the commit of the base that it had last taken in. */
export type ClosedState = { number: number; head: CommitWithState; mergeBase: CommitWithState };

/**
 * Closing a pull request must not lose what was paid for or decided in it. These steps give the base's state its
 * baseline and its decisions, and dismiss the findings that only it had.
 */
export async function carryOver(
  { store }: ForgeContext,
  { root, directory }: BranchNames,
  closed: ClosedState,
  base: World,
  journal: readonly Step[],
): Promise<Step[]> {
  const { number, head, mergeBase } = closed;
  const merged = withUnpushedJudgings(mergeStates(mergeBase.state, head.state, base), journal);
  const atEnd = await unitsAtEnd(store, root, closed);
  const judgedSince = judgingsSinceClosing(journal, number);
  const units: UnitUpdate[] = [];
  for (const key of new Set([...merged.units.keys(), ...base.units.keys()])) {
    const entry = entryOf(merged, key);
    const onBase = entryOf(base, key);
    if (entry === onBase || hashData(entry) === hashData(onBase)) continue;
    const blob = base.files.blob(fromTop(root, key));
    const hash = blob === null ? null : fileHash(blob);
    const closing = {
      pullRequest: number,
      baseHasFix: hash === entry.baseline,
      editedOnBranch: false,
      ...atEnd.get(key),
    };
    const closedEntry = dismissOnClosing(entry, onBase, closing);
    const since = judgedSince.get(key);
    const stillHolds = since?.after.baseline === hash;
    units.push(unitUpdate(base, key, stillHolds ? mergeEntry(since.before, since.after, closedEntry) : closedEntry));
  }
  const { cursor, handled = {} } = head.state.memory;
  // The step leaves out what the base has already. If a revert takes that away, it has to be worked out again.
  const needs = needsOf(base.files, [`${directory}/ledger.json`]);
  return [
    makeStep({ closed: { number, head: head.commit }, needs, units, cursor }),
    ...Object.entries(handled).map(([id, reply]) => makeStep({ comment: { id, reply } })),
  ];
}

/**
 * The journal may hold later judgings of the pull request's units, which were not pushed because they found nothing
 * new. Dismissing the findings would make those steps stale, so they are taken in first.
 */
function withUnpushedJudgings(state: State, journal: readonly Step[]): State {
  const units = new Map(state.units);
  for (const { key, was, now } of judgingsIn(journal)) {
    const entry = units.get(key);
    if (!now || !entry?.findings || revision(entry) !== was) continue;
    // A judging from between a merge and its revert has forgotten the fixed findings, which are still to be dismissed.
    if (fixedFindings(entry).some(({ id }) => !now.findings?.some((finding) => finding.id === id))) continue;
    const known = new Set(entry.findings.map(({ id }) => id));
    if ((now.findings ?? []).every(({ id }) => known.has(id))) units.set(key, now);
  }
  return { units, memory: state.memory };
}

/**
 * Where the closing is worked out again, as after a revert, the judgings that followed it the first time are stale.
 * This gives each unit's entry before and after them, so that they need not be paid for again.
 */
function judgingsSinceClosing(journal: readonly Step[], number: number): Map<string, { before: Entry; after: Entry }> {
  const first = journal.find(({ closed }) => closed?.number === number)?.units ?? [];
  const closedEntries = new Map(first.map(({ key, now }) => [key, now]));
  const judged = new Map<string, { before: Entry; after: Entry }>();
  for (const { key, was, now } of judgingsIn(journal)) {
    const before = closedEntries.get(key);
    if (before && now && revision(judged.get(key)?.after ?? before) === was) judged.set(key, { before, after: now });
  }
  return judged;
}

function judgingsIn(journal: readonly Step[]): UnitUpdate[] {
  return journal.filter((step) => step.changes.length === 0 && !isFromReviewer(step)).flatMap((step) => step.units);
}

type UnitAtEnd = Pick<Closing, "editedOnBranch" | "lastHash">;

/** How the pull request left each unit's file. It counts as edited if it differs from the base's by more than our fixes. */
async function unitsAtEnd(
  store: Store,
  root: string,
  { head, mergeBase }: ClosedState,
): Promise<Map<string, UnitAtEnd>> {
  const fixes = fixesOf(removeMergedFixes(head.state, findingsOf(mergeBase.state))).map(({ fix }) => fix);
  const unitFiles = filesUnderReview(head.state, root);
  const paths = [...unitFiles.values(), ...fixes.flatMap(pathsOf)];
  const onBase = await filesAt(store, mergeBase.commit, paths);
  const atHead = await filesAt(store, head.commit, paths);
  let unfixed = atHead;
  for (const fix of fixes.toReversed()) unfixed = (await takeBackFix(unfixed, fix)).files;
  const units = new Map<string, UnitAtEnd>();
  for (const [key, path] of unitFiles) {
    const blob = atHead.blob(path);
    units.set(key, {
      editedOnBranch: unfixed.blob(path) !== onBase.blob(path),
      lastHash: blob ? fileHash(blob) : undefined,
    });
  }
  return units;
}

/** The file of each unit that has a finding, or a dismissal or decision that lasts only as long as its hash. */
function filesUnderReview(state: State, root: string): Map<string, string> {
  const files = new Map<string, string>();
  for (const { unit, path } of [...dismissalsOf(state).map(({ finding }) => finding), ...findingsOf(state)]) {
    if (path !== undefined) files.set(unit, fromTop(root, path));
  }
  // A decision names no file. One that was written by hand may name anything as its unit.
  for (const { unit, quote, finding } of decisionsOf(state)) {
    if (state.memory.settings?.fileUnits && finding && !quote) files.set(unit, fromTop(root, unit));
  }
  return files;
}
