import type { FilePatch } from "../core/entry.js";
import type { Snapshot } from "../core/snapshot.js";
import { type State, tidy } from "../core/world.js";
import { commitChain, type FileEdit, mergeCommits } from "../git/commits.js";
import { isStateFile } from "../state/files.js";
import { dropFix, fixesOf } from "../state/fixes.js";
import { invert, makePatches } from "../state/patch.js";
import { revert } from "../state/revert.js";
import { bookkeeping, type Voice } from "./messages.js";
import type { Names, Site } from "./site.js";

/** The branch brought onto the base, or the files in which a person's commit conflicts with it. */
export type Joined = { head: string; state: State; conflicted: boolean } | { blocked: string[] };

export async function editsOf(before: Snapshot, after: Snapshot): Promise<FileEdit[]> {
  return (await after.changesSince(before)).map(({ path, content }) => ({
    path,
    to: content === null ? null : { content, mode: after.entry(path)?.mode },
  }));
}

export function isOwnState({ directory }: Names, path: string): boolean {
  return path.startsWith(`${directory}/`) && isStateFile(path.slice(directory.length + 1));
}

export function withoutFixes(state: State, ids: ReadonlySet<string>): State {
  const units = new Map(state.units);
  for (const { key, fix } of fixesOf(state).filter(({ fix }) => ids.has(fix.id)))
    units.set(key, tidy(dropFix(units.get(key) ?? {}, fix)) ?? {});
  return { units, memory: state.memory };
}

/** Merges the base into the branch. A fix of ours that is in the way is dropped whole; a person's change never is. */
export async function mergeBase(
  site: Site,
  names: Names,
  voice: Voice,
  tip: string,
  base: string,
  state: State,
): Promise<Joined> {
  const { store, author } = site;
  let merged = await mergeCommits(store, tip, base);
  const conflicted = merged.conflicts.length > 0;
  const baseFiles = await store.snapshotOf(base);

  // Git would carry a fix into a renamed file, which may lie outside `writes`.
  const troubled = new Set(merged.conflicts);
  const fixes = fixesOf(state).map(({ fix }) => fix);
  const created = new Set(
    fixes.flatMap(({ patches }) => patches.flatMap(({ kind, path }) => (kind === "created" ? path : []))),
  );
  let files = fixes.length > 0 ? await store.snapshotOf(tip) : baseFiles;
  const tipFiles = files;
  const mergedFiles = fixes.length > 0 ? await store.entriesOf(merged.tree) : undefined;
  for (const { kind, path } of fixes.flatMap(({ patches }) => patches)) {
    if (kind === "edited" && !created.has(path) && tipFiles.entry(path) && !mergedFiles?.has(path)) troubled.add(path);
  }
  // A later fix may rest on one that has to go, so all that share a file with it are lifted, and put back if they still fit.
  const suspects = fixes.filter(({ patches }) => {
    const suspect = patches.some(({ path }) => troubled.has(path));
    if (suspect) for (const { path } of patches) troubled.add(path);
    return suspect;
  });
  const lifted: { id: string; patches: FilePatch[] }[] = [];
  for (const { id, patches } of suspects.toReversed()) {
    const result = await revert(files, patches);
    if (result.clashes.length === 0) lifted.unshift({ id, patches: await makePatches(result.files, files) });
    files = result.files;
  }
  if (lifted.length > 0) {
    const without = await commitChain(
      store,
      tip,
      [{ message: "Lift fixes", edits: await editsOf(tipFiles, files) }],
      author,
    );
    merged = await mergeCommits(store, without, base);
  }
  const blocked = merged.conflicts.filter((path) => !isOwnState(names, path));
  if (blocked.length > 0) return { blocked };

  const dropped = new Set<string>();
  const edits: FileEdit[] = [];
  if (lifted.length > 0) {
    const start = await store.snapshotOf(merged.tree);
    files = start;
    for (const { id, patches } of lifted) {
      const present = patches.every(({ kind, path }) => kind === "created" || files.entry(path));
      const result = present ? await revert(files, patches.map(invert), { byLinesOnly: true }) : undefined;
      if (result?.clashes.length === 0) files = result.files;
      else dropped.add(id);
    }
    edits.push(...(await editsOf(start, files)));
  }
  // The state is merged by key and written afterwards. Until then each file only has to be free of conflict markers.
  for (const path of merged.conflicts) edits.push({ path, to: baseFiles.entry(path) ?? null });
  const draft = {
    message: bookkeeping(voice, `Merge ${names.base} into the report branch`),
    edits,
    tree: merged.tree,
    merge: base,
  };
  return {
    head: await commitChain(store, tip, [draft], author),
    state: withoutFixes(state, dropped),
    conflicted: conflicted || dropped.size > 0,
  };
}
