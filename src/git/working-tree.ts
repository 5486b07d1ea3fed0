import { existsSync, lstatSync } from "node:fs";
import { copyFile, readFile, stat, utimes } from "node:fs/promises";
import { join } from "node:path";
import type { Snapshot } from "../core/snapshot.js";
import { type GitPlace, git, gitList, zeroEnded } from "./process.js";
import { readIndex, type Store, setIndex, stage } from "./store.js";

/** The working tree as git would commit it: tracked files, and untracked ones that are not ignored. */
export async function snapshotWorkingTree(store: Store): Promise<Snapshot> {
  const { checkout } = store;
  const [entries, status] = await Promise.all([
    readIndex(checkout),
    gitList(checkout, [
      "status",
      "--porcelain",
      "-z",
      "--untracked-files=all",
      "--no-renames",
      "--ignore-submodules=all",
    ]),
  ]);
  // A final slash marks a repository nested in this one.
  const dirty = status.filter((row) => row[1] !== " " && !row.endsWith("/")).map((row) => row.slice(3));
  for (const path of dirty) entries.delete(path);
  const gone = new Set(status.filter((row) => row.startsWith(" D")).map((row) => row.slice(3)));
  const present = dirty.filter((path) => !gone.has(path) && isFileOrLink(join(checkout.top, path)));
  if (present.length > 0) {
    const staged = await stage(await copyOfIndex(store), present);
    for (const path of present) {
      const entry = staged.get(path);
      if (entry) entries.set(path, entry);
    }
  }
  return store.snapshot(entries);
}

function isFileOrLink(path: string): boolean {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  return stats !== undefined && (stats.isFile() || stats.isSymbolicLink());
}

/** Git consults the index when it converts line ends, so hashing needs the real one, and must not change it. */
async function copyOfIndex(store: Store): Promise<GitPlace> {
  const [original, copy] = [join(store.checkout.gitDirectory, "index"), store.scratch("index")];
  if (existsSync(original)) {
    const { atime, mtime } = await stat(original);
    await copyFile(original, copy);
    // Git takes a file that is older than the index to be unchanged, if its size and time are.
    await utimes(copy, atime, mtime);
  }
  return store.overlay(copy);
}

/** The bytes that git would put in the working tree for these files of a snapshot. */
export async function convertForWorkingTree(
  store: Store,
  files: Snapshot,
  paths: string[],
): Promise<Map<string, Buffer>> {
  if (paths.length === 0) return new Map();
  const [place, folder] = [store.overlay(store.scratch("index")), store.scratch("converted")];
  await store.save(files, paths);
  await setIndex(place, entriesAt(files, paths));
  await git(place, ["checkout-index", `--prefix=${folder}/`, "-z", "--stdin"], { input: zeroEnded(paths) });
  const converted = new Map<string, Buffer>();
  for (const path of paths) converted.set(path, await readFile(join(folder, path)));
  return converted;
}

export function entriesAt(files: Snapshot, paths: readonly string[]): [string, { id: string; mode: string }][] {
  return paths.flatMap((path) => {
    const entry = files.entry(path);
    return entry ? [[path, entry] as [string, typeof entry]] : [];
  });
}
