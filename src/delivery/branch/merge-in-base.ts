import type { FilePatch } from "../../core/file-patch.js";
import type { Snapshot } from "../../core/snapshot.js";
import { unmaskPatches } from "../../diff/mask-patches.js";
import { invert, makePatches, pathsOf } from "../../diff/patch.js";
import { takeBackPatches } from "../../diff/take-back.js";
import { commitChain, type FileEdit, type Merged, mergeCommits } from "../../git/make-commits.js";
import { differencesBetween, filesAt } from "../../git/read-history.js";
import type { FixRecord } from "../../state/entry.js";
import { NO_ENTRY, tidy } from "../../state/entry.js";
import { type FixChanges, findUndoneFixes, takeBackFix } from "../../state/fix-in-files.js";
import { isStateFile } from "../../state/format/state-files.js";
import { dropFix } from "../../state/transitions/fixes.js";
import { recordUndone } from "../../state/transitions/reconcile.js";
import { fixesOf, type State } from "../../state/world.js";
import type { ForgeContext } from "../forge-context.js";
import type { BranchNames } from "./branch-names.js";
import { type CommitStyle, dropMessage, mergeMessage } from "./commit-messages.js";
import { recordUndoneBeforeMerge } from "./undone-on-branch.js";

/** The branch brought onto the base, or the files in which a person's commit conflicts with it. */
export type Joined = { head: string; state: State; conflicted: boolean } | { conflicts: string[] };

/** A fix that was taken out for the merge. Its patches are made anew, since people may have edited the same files. */
type RemovedFix = { id: string; patches: FilePatch[] };

/**
 * Merges the base into the branch. Fixes of ours that are in the way are taken out first, and put back afterwards where
 * they still fit. The others are dropped whole. A person's change is never dropped.
 */
export async function mergeInBase(
  context: ForgeContext,
  style: CommitStyle,
  tip: string,
  base: string,
  state: State,
): Promise<Joined> {
  const { store, author } = context;
  const firstMerge = await mergeCommits(store, tip, base);
  const { commit, removed } = await commitWithoutFixes(
    context,
    tip,
    await fixesInTheWay(context, tip, firstMerge, state),
  );
  const merged = commit === tip ? firstMerge : await mergeCommits(store, commit, base);
  const conflicts = merged.conflicts.filter((path) => !isOwnState(style.names, path));
  if (conflicts.length > 0) return { conflicts };

  const { edits, dropped } = await putBack(context, merged.tree, removed);
  // The state is merged by key and written afterwards. Until then each file only has to be free of conflict markers.
  const onBase = await filesAt(store, base, merged.conflicts);
  for (const path of merged.conflicts) edits.push({ path, to: onBase.entry(path) ?? null });
  const draft = { message: mergeMessage(style), edits, tree: merged.tree, merges: [base] };
  // A merge by rebase leaves merge commits out, so dropping a fix takes a commit of its own.
  const droppedFixes = removed.filter(({ id }) => dropped.has(id));
  const parent = await commitWithoutFixes(context, tip, droppedFixes, dropMessage(style, dropped.size));
  const head = await commitChain(store, parent.commit, [draft], author);
  return {
    head,
    state: await recordUndoneBeforeMerge(store, tip, head, await stateWithoutFixes(context, tip, state, dropped)),
    conflicted: firstMerge.conflicts.length > 0 || dropped.size > 0,
  };
}

export function isOwnState({ directory }: BranchNames, path: string): boolean {
  return path.startsWith(`${directory}/`) && isStateFile(path.slice(directory.length + 1));
}

/** The fixes in files that conflict or are gone, oldest first, and the later ones that may rest on those. */
async function fixesInTheWay({ store }: ForgeContext, tip: string, merged: Merged, state: State): Promise<FixRecord[]> {
  const fixes = fixesOf(state).map(({ fix }) => fix);
  if (fixes.length === 0) return [];
  // Git would carry a fix into a renamed file, which may lie outside `writes`.
  const gone = (await differencesBetween(store, tip, merged.tree)).filter(({ to }) => !to).map(({ path }) => path);
  const affectedPaths = new Set([...merged.conflicts, ...gone]);
  return fixes.filter(({ patches }) => {
    const inTheWay = patches.some(({ path }) => affectedPaths.has(path));
    if (inTheWay) for (const { path } of patches) affectedPaths.add(path);
    return inTheWay;
  });
}

/** A commit on `tip` without these fixes. One whose words a person has changed stays, since it is theirs now. */
export async function commitWithoutFixes(
  { store, author }: ForgeContext,
  tip: string,
  fixes: readonly (FixChanges & { id: string })[],
  message = "Take back fixes",
): Promise<{ commit: string; removed: RemovedFix[] }> {
  const start = await filesAt(store, tip, fixes.flatMap(pathsOf));
  const removed: RemovedFix[] = [];
  let files = start;
  for (const fix of fixes.toReversed()) {
    const result = await takeBackFix(files, fix);
    if (result.clashes.length > 0) continue;
    const changed = pathsOf(fix).filter((path) => result.files.entry(path) !== files.entry(path));
    removed.push({ id: fix.id, patches: await makePatches(result.files, files, changed) });
    files = result.files;
  }
  const edits = await fileEdits(start, files);
  const commit = await commitChain(store, tip, edits.length > 0 ? [{ message, edits }] : [], author);
  return { commit, removed: removed.reverse() };
}

/** Git calls changes on neighbouring lines a conflict, so a removed fix may well fit. The others are dropped. */
async function putBack(
  { store }: ForgeContext,
  tree: string,
  removed: readonly RemovedFix[],
): Promise<{ edits: FileEdit[]; dropped: Set<string> }> {
  const start = await filesAt(store, tree, removed.flatMap(pathsOf));
  const dropped = new Set<string>();
  let files = start;
  for (const { id, patches } of removed) {
    const present = patches.every(({ kind, path }) => kind === "created" || files.entry(path));
    const result = present
      ? await takeBackPatches(files, (await unmaskPatches(patches, files)).map(invert), { byLinesOnly: true })
      : undefined;
    if (result?.clashes.length === 0) files = result.files;
    else dropped.add(id);
  }
  return { edits: await fileEdits(start, files), dropped };
}

async function fileEdits(before: Snapshot, after: Snapshot): Promise<FileEdit[]> {
  return (await after.changesSince(before)).map(({ path, content }) => ({
    path,
    to: content === null ? null : { content, mode: after.entry(path)?.mode },
  }));
}

/** A dropped fix leaves no record by which a run could notice that a person had undone some of it, so we look now. */
async function stateWithoutFixes(
  { store }: ForgeContext,
  tip: string,
  state: State,
  ids: ReadonlySet<string>,
): Promise<State> {
  if (ids.size === 0) return state;
  const dropped = fixesOf(state).filter(({ fix }) => ids.has(fix.id));
  const files = await filesAt(
    store,
    tip,
    dropped.flatMap(({ fix }) => pathsOf(fix)),
  );
  const units = new Map(state.units);
  for (const { key, fix } of dropped) {
    const entry = recordUndone(units.get(key) ?? NO_ENTRY, await findUndoneFixes({ fixes: [fix] }, files));
    units.set(key, tidy(dropFix(entry, fix)) ?? NO_ENTRY);
  }
  return { units, memory: state.memory };
}
