import { closeSync, lstatSync, openSync, readSync, type Stats } from "node:fs";
import { join } from "node:path";
import { blobId } from "../core/hash.js";
import { STATE_FOLDER } from "../core/paths.js";
import { EXECUTABLE_MODE, FILE_MODE, type FileEntry } from "../core/snapshot.js";
import type { SortedMap } from "../core/sorted-map.js";
import { writeBlobs } from "./fast-import.js";
import { attributeFiles, type Entries } from "./file-entries.js";
import { type Store, setIndex, stage } from "./private-store.js";
import { GitError } from "./run-git.js";

const MOST_TRIES = 3;
// Above these sizes a file is not copied into git's objects just to give it an id.
const LARGE_TEXT = 32 * 1024 * 1024;
const LARGE_BINARY = 1024 * 1024;
/** Git takes a file for binary if it has a NUL among so many of its first bytes. */
const BINARY_TEST_BYTES = 8000;

/** The entries of these files of the working tree. `index` is the user's. A path that is no file or link has none. */
export async function hashFiles(store: Store, paths: readonly string[], index: SortedMap<FileEntry>): Promise<Entries> {
  for (let tries = 1; ; tries++) {
    try {
      return await tryToHash(store, paths, index);
    } catch (error) {
      // An editor's or a build's temporary file may vanish while git reads it.
      if (!(error instanceof GitError) || tries === MOST_TRIES) throw error;
    }
  }
}

async function tryToHash(store: Store, paths: readonly string[], index: SortedMap<FileEntry>): Promise<Entries> {
  const toCopy: string[] = [];
  const notToCopy = new Map<string, Stats>();
  for (const path of paths) {
    const file = join(store.checkout.top, path);
    const stats = statsOf(file);
    if (!stats?.isFile() && !stats?.isSymbolicLink()) continue;
    // The state is read from the disk and hidden from tasks, and after a local run it is megabytes that git lacks.
    const isState = `/${path}`.includes(`/${STATE_FOLDER}/`);
    if (isState || isLarge(file, stats)) notToCopy.set(path, stats);
    else toCopy.push(path);
  }
  const copied = await copyIntoStore(store, toCopy, index);
  const placeholders = await storePlaceholders(store, notToCopy);
  return new Map([...copied, ...placeholders]);
}

function statsOf(file: string): Stats | undefined {
  try {
    return lstatSync(file);
  } catch {
    return undefined;
  }
}

/** Binary files have a lower limit: a folder of photographs costs as much as one huge file, and hooks read only text. */
function isLarge(file: string, { size }: Stats): boolean {
  return size > LARGE_TEXT || (size > LARGE_BINARY && !isReadableText(file));
}

function isReadableText(file: string): boolean {
  const firstBytes = Buffer.alloc(BINARY_TEST_BYTES);
  try {
    const descriptor = openSync(file, "r");
    readSync(descriptor, firstBytes);
    closeSync(descriptor);
    return !firstBytes.includes(0);
  } catch {
    return false;
  }
}

async function copyIntoStore(store: Store, paths: readonly string[], index: SortedMap<FileEntry>): Promise<Entries> {
  if (paths.length === 0) return new Map();
  // Git consults a file's old entry when it converts line ends, and for the mode where the disk has none.
  const known = attributeFiles(index);
  for (const path of paths) {
    const entry = index.get(path);
    if (entry) known.set(path, entry);
  }
  const context = store.overlay(store.scratch("index"));
  if (known.size > 0) await setIndex(context, known);
  return stage(context, paths);
}

/** Gives each file the id of a short note in place of its content. The note changes whenever the file does. */
async function storePlaceholders(store: Store, files: ReadonlyMap<string, Stats>): Promise<Entries> {
  const entries: Entries = new Map();
  const notes: Buffer[] = [];
  for (const [path, { size, mtimeMs, mode }] of files) {
    const note = Buffer.from(`ai-tasks did not copy this file of ${size} bytes, last changed at ${mtimeMs}.\n`);
    const entry: FileEntry = {
      id: blobId(note, store.checkout.format),
      mode: mode & 0o100 ? EXECUTABLE_MODE : FILE_MODE,
    };
    entries.set(path, size > LARGE_BINARY ? { ...entry, large: size } : entry);
    notes.push(note);
  }
  await writeBlobs(store, notes);
  return entries;
}
