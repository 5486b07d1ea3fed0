import { readFileSync } from "node:fs";
import { join } from "node:path";
import { FILE_MODE, type FileEntry, type Snapshot } from "../core/snapshot.js";
import { SortedMap } from "../core/sorted-map.js";
import { type Checkout, headCommit, isOn } from "./checkout.js";
import { hasUtf8Name, SUBMODULE_MODE } from "./file-entries.js";
import { hashFiles } from "./hash-files.js";
import { type Store, setIndex } from "./private-store.js";
import { git, gitBytes, gitList, zeroEnded } from "./run-git.js";

const STATUS = ["status", "--porcelain", "-z", "--untracked-files=all", "--no-renames", "--ignore-submodules=all"];

/**
 * The working tree as git would commit it: tracked files, and untracked ones that are not ignored. The snapshot is
 * shared until `forgetWorkingTree`.
 */
export function snapshotWorkingTree(store: Store): Promise<Snapshot> {
  store.workingTree ??= takeSnapshot(store);
  return store.workingTree;
}

export function forgetWorkingTree(store: Store): void {
  store.workingTree = undefined;
}

async function takeSnapshot(store: Store): Promise<Snapshot> {
  const { checkout } = store;
  const [{ entries, unwatched }, changes] = await Promise.all([listIndex(checkout), listChanges(checkout)]);
  const head = store.missing.isPartialClone && (await headCommit(checkout));
  if (head) await store.missing.detect(head, entries);

  // Git's word is taken for what is deleted: the path may now lead through a link to some other file.
  const present = changes.filter(({ deleted }) => !deleted).map(({ path }) => path);
  const hashed = await hashFiles(store, [...unwatched, ...present], entries);
  const onDisk = [...unwatched, ...changes.map(({ path }) => path)];
  return store.snapshot(entries.with(new Map(onDisk.map((path) => [path, hashed.get(path)]))));
}

/** The files whose state on the disk is not the one in the index. */
async function listChanges(checkout: Checkout): Promise<{ path: string; deleted: boolean }[]> {
  const changes = [];
  // Each row is "XY <path>". X compares the index with HEAD, and Y the disk with the index.
  for (const row of await gitList(checkout, STATUS)) {
    const matchesIndex = row.charAt(1) === " ";
    const isNestedRepository = row.endsWith("/");
    if (matchesIndex || isNestedRepository || !hasUtf8Name(row)) continue;
    changes.push({ path: row.slice("XY ".length), deleted: row.startsWith(" D") });
  }
  return changes;
}

/**
 * `unwatched` are the files that git was told to take as unchanged, so that its status says nothing of them. Every run
 * reads the whole index, which is why the rows are cut by offset and not split.
 */
async function listIndex(checkout: Checkout): Promise<{ entries: SortedMap<FileEntry>; unwatched: string[] }> {
  const paths: string[] = [];
  const entries: FileEntry[] = [];
  const unwatched: string[] = [];
  // In a sparse checkout "S" marks a file that is left out on purpose, and git watches it again once it is there.
  const watchedTags = isOn(checkout, "core.sparsecheckout") ? "HMS" : "HM";
  const { stdout } = await gitBytes(checkout, ["ls-files", "--stage", "-v", "-z"]);
  // In Latin-1 an offset in the text is also one in the bytes.
  const text = stdout.toString("latin1");
  // Each row is "<tag> <mode> <id> <stage>\t<path>", and all before the path has a fixed width.
  const modeStart = "H ".length;
  const idStart = "H 100644 ".length;
  const idEnd = idStart + (checkout.format === "sha1" ? 40 : 64);
  const pathStart = idEnd + " 0\t".length;
  for (let row = 0, end = text.indexOf("\0"); end >= 0; row = end + 1, end = text.indexOf("\0", row)) {
    // A path is looked up many times, and V8 compares a string of its own much faster than a slice of another.
    const path = stdout.toString("utf8", row + pathStart, end);
    if (!hasUtf8Name(path)) continue;
    const isPlainFile = text.startsWith(FILE_MODE, row + modeStart);
    const mode = isPlainFile ? FILE_MODE : text.slice(row + modeStart, row + idStart - 1);
    paths.push(path);
    entries.push({ mode, id: text.slice(row + idStart, row + idEnd) });
    if (!watchedTags.includes(text.charAt(row)) && mode !== SUBMODULE_MODE) unwatched.push(path);
  }
  return { entries: SortedMap.of(paths, entries), unwatched };
}

/** The bytes that git would put in the working tree for these files of a snapshot. */
export async function convertForWorkingTree(
  store: Store,
  files: Snapshot,
  paths: string[],
): Promise<Map<string, Buffer>> {
  if (paths.length === 0) return new Map();
  const context = store.overlay(store.scratch("index"));
  const folder = store.scratch("converted");
  await store.save(files, paths);
  // A sparse checkout may have the rules for converting only in git's objects.
  const rules = files.paths().filter((path) => path.endsWith(".gitattributes") && files.kind(path) === "file");
  await setIndex(context, entriesAt(files, [...rules, ...paths]));
  await git(context, ["checkout-index", `--prefix=${folder}/`, "-z", "--stdin"], { input: zeroEnded(paths) });
  const converted = new Map<string, Buffer>();
  for (const path of paths) converted.set(path, readFileSync(join(folder, path)));
  return converted;
}

/** Those of the paths that the snapshot has, each with its entry. */
export function entriesAt(files: Snapshot, paths: readonly string[]): [string, FileEntry][] {
  const entries: [string, FileEntry][] = [];
  for (const path of paths) {
    const entry = files.entry(path);
    if (entry) entries.push([path, entry]);
  }
  return entries;
}
