import { closeSync, lstatSync, openSync, readSync, type Stats } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { blobId } from "../core/hash.js";
import { STATE_FOLDER } from "../core/paths.js";
import { EXECUTABLE_MODE, FILE_MODE, type FileEntry, type Snapshot } from "../core/snapshot.js";
import { type Checkout, headCommit, isOn } from "./checkout.js";
import { attributeFiles, type Entries, hasUtf8Name, importData, type Store, setIndex, stage } from "./private-store.js";
import { GitError, git, gitBytes, gitList, zeroEnded } from "./run-git.js";

const STATUS = ["status", "--porcelain", "-z", "--untracked-files=all", "--no-renames", "--ignore-submodules=all"];
const ATTEMPTS = 3;
// Above these sizes a file is not copied into git's objects just to give it an id.
const LARGE_TEXT = 32 * 1024 * 1024;
const LARGE_BINARY = 1024 * 1024;

/**
 * The working tree as git would commit it: tracked files, and untracked ones that are not ignored. The answer is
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
  const [{ entries, unwatched }, status] = await Promise.all([listIndex(checkout), gitList(checkout, STATUS)]);
  const head = store.missing.possible && (await headCommit(checkout));
  if (head) await store.missing.note(head, entries);

  // A final slash marks a repository nested in this one.
  const rows = status.filter((row) => row[1] !== " " && !row.endsWith("/") && hasUtf8Name(row));
  // Git's word is taken for what is deleted: the path may now lead through a link to some other file.
  const changed = [...unwatched, ...rows.filter((row) => !row.startsWith(" D")).map((row) => row.slice(3))];
  const hashed = await hashChanged(store, changed, entries);
  for (const path of [...unwatched, ...rows.map((row) => row.slice(3))]) {
    const entry = hashed.get(path);
    if (entry) entries.set(path, entry);
    else entries.delete(path);
  }
  return store.snapshot(entries);
}

/** `unwatched` are the files that git was told to take as unchanged, so that its status says nothing of them. */
async function listIndex(checkout: Checkout): Promise<{ entries: Entries; unwatched: string[] }> {
  const entries: Entries = new Map();
  const unwatched: string[] = [];
  // In a sparse checkout "S" marks a file that is left out on purpose, and git watches it again once it is there.
  const watched = isOn(checkout, "core.sparsecheckout") ? "HMS" : "HM";
  const { stdout } = await gitBytes(checkout, ["ls-files", "--stage", "-v", "-z"]);
  // Each row is "H 100644 <id> 0\t<path>". In Latin-1 an offset in the text is one in the bytes.
  const [rows, idEnd] = [stdout.toString("latin1"), checkout.format === "sha1" ? 49 : 73];
  for (let at = 0, end = rows.indexOf("\0"); end >= 0; at = end + 1, end = rows.indexOf("\0", at)) {
    // A path is looked up many times, and V8 compares a string of its own much faster than a slice of another.
    const path = stdout.toString("utf8", at + idEnd + 3, end);
    if (!hasUtf8Name(path)) continue;
    const mode = rows.startsWith(FILE_MODE, at + 2) ? FILE_MODE : rows.slice(at + 2, at + 8);
    entries.set(path, { mode, id: rows.slice(at + 9, at + idEnd) });
    if (!watched.includes(rows.charAt(at)) && mode !== "160000") unwatched.push(path);
  }
  return { entries, unwatched };
}

async function hashChanged(store: Store, paths: readonly string[], index: Entries): Promise<Entries> {
  for (let attempt = 1; ; attempt++) {
    const [small, standIns] = [[] as string[], new Map<string, Stats>()];
    for (const path of paths) {
      const stats = statsOf(join(store.checkout.top, path));
      if (!stats?.isFile() && !stats?.isSymbolicLink()) continue;
      // The state is read from the disk and hidden from tasks, and after a local run it is megabytes that git lacks.
      if (isLarge(join(store.checkout.top, path), stats) || `/${path}`.includes(`/${STATE_FOLDER}/`))
        standIns.set(path, stats);
      else small.push(path);
    }
    try {
      return new Map([...(await hashFiles(store, small, index)), ...(await standInsFor(store, standIns))]);
    } catch (error) {
      // An editor's or a build's temporary file may vanish while git reads it.
      if (!(error instanceof GitError) || attempt === ATTEMPTS) throw error;
    }
  }
}

function statsOf(path: string): Stats | undefined {
  try {
    return lstatSync(path);
  } catch {
    return undefined;
  }
}

/** A folder of photographs costs as much as one huge file, and hooks read only text. */
function isLarge(path: string, { size }: Stats): boolean {
  if (size > LARGE_TEXT || size <= LARGE_BINARY) return size > LARGE_TEXT;
  try {
    const [file, start] = [openSync(path, "r"), Buffer.alloc(8000)];
    readSync(file, start);
    closeSync(file);
    return start.includes(0);
  } catch {
    return true;
  }
}

async function hashFiles(store: Store, paths: readonly string[], index: Entries): Promise<Entries> {
  if (paths.length === 0) return new Map();
  // Git consults a file's old entry when it converts line ends, and for the mode where the disk has none.
  const known = attributeFiles(index);
  for (const path of paths) {
    const entry = index.get(path);
    if (entry) known.set(path, entry);
  }
  const place = store.overlay(store.scratch("index"));
  if (known.size > 0) await setIndex(place, known);
  return stage(place, paths);
}

async function standInsFor(store: Store, files: ReadonlyMap<string, Stats>): Promise<Entries> {
  const entries: Entries = new Map();
  const input: Buffer[] = [];
  for (const [path, { size, mtimeMs, mode }] of files) {
    const text = Buffer.from(`ai-tasks did not copy this file of ${size} bytes, last changed at ${mtimeMs}.\n`);
    const entry: FileEntry = {
      id: blobId(text, store.checkout.format),
      mode: mode & 0o100 ? EXECUTABLE_MODE : FILE_MODE,
    };
    entries.set(path, size > LARGE_BINARY ? { ...entry, large: size } : entry);
    input.push(Buffer.from("blob\n"), importData(text));
  }
  if (input.length > 0) await git(store, ["fast-import", "--quiet"], { input: Buffer.concat(input) });
  return entries;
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
  // A sparse checkout may have the rules for converting only in git's objects.
  const rules = files.paths().filter((path) => path.endsWith(".gitattributes") && files.kind(path) === "file");
  await setIndex(place, entriesAt(files, [...rules, ...paths]));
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
