import {
  chmodSync,
  chownSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmdirSync,
  rmSync,
  type Stats,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join } from "node:path";
import { z } from "zod";
import { messageOf, UserError } from "../../core/errors.js";
import { ancestors } from "../../core/paths.js";

/** A file's bytes and permissions, or null for no file. */
export type OnDisk = { bytes: Buffer; mode: number } | null;
export type Write = { path: string; was: OnDisk; now: OnDisk };

/** Throws for a path that is, or lies behind, a link: writing there could change a file outside the repository. */
export function readOnDisk(top: string, path: string): OnDisk {
  for (const folder of ancestors(path)) {
    const stats = lstatSync(join(top, folder), { throwIfNoEntry: false });
    if (!stats) return null;
    if (!stats.isDirectory()) throw notRegularFile(path);
  }
  const file = join(top, path);
  const stats = lstatSync(file, { throwIfNoEntry: false });
  if (!stats) return null;
  if (!stats.isFile()) throw notRegularFile(path);
  return { bytes: readFileSync(file), mode: stats.mode & 0o7777 };
}

function notRegularFile(path: string): UserError {
  return new UserError(`${path} is not a regular file, or lies behind a link, so ai-tasks cannot write it.`);
}

/** Whether the disk has these bytes at a path, or for null, nothing. */
export function diskHolds(top: string, path: string, expected: OnDisk): boolean {
  try {
    const found = readOnDisk(top, path);
    return found && expected ? found.bytes.equals(expected.bytes) : found === expected;
  } catch (error) {
    if (error instanceof UserError) return false;
    throw error;
  }
}

/**
 * Writes all of the files and calls `commit`. If a person saves one of them meanwhile, it writes none and gives false.
 * The writes are first noted in `undoFile`: if we are killed before `commit` has run, the next run puts the files back
 * with `rollBack` and delivers the journal again. All of this is synchronous, so that no signal handler runs midway.
 */
export function writeTogether(top: string, undoFile: string, writes: readonly Write[], commit: () => void): boolean {
  writeUndo(undoFile, writes);
  let written = false;
  try {
    written = writes.every((write) => replaceIfUnchanged(top, write));
  } catch (cause) {
    const message = `The fixes could not be written: ${messageOf(cause)}. The work is saved, and the next run delivers it.`;
    throw new UserError(message, { cause });
  } finally {
    if (!written) rollBack(top, undoFile);
  }
  if (!written) return false;
  commit();
  rmSync(undoFile);
  return true;
}

/** Puts back the files that `undoFile` lists. One that a person has saved since keeps their text. */
export function rollBack(top: string, undoFile: string): void {
  for (const { path, was, now } of readUndo(undoFile).toReversed()) {
    const temporary = temporaryFor(join(top, path));
    if (existsSync(temporary)) rmSync(temporary);
    if (diskHolds(top, path, now)) replaceIfUnchanged(top, { path, was: now, now: was });
  }
  rmSync(undoFile);
}

function writeUndo(undoFile: string, writes: readonly Write[]): void {
  const encode = (file: OnDisk): object | null => file && { bytes: file.bytes.toString("base64"), mode: file.mode };
  const undo = writes.map(({ path, was, now }) => ({ path, was: encode(was), now: encode(now) }));
  writeFileSync(`${undoFile}.new`, JSON.stringify(undo), { flush: true });
  renameSync(`${undoFile}.new`, undoFile);
}

function readUndo(undoFile: string): Write[] {
  const bytes = z.string().transform((text): Buffer => Buffer.from(text, "base64"));
  const onDisk = z.object({ bytes, mode: z.number() }).nullable();
  const writes = z.array(z.object({ path: z.string(), was: onDisk, now: onDisk }));
  try {
    return writes.parse(JSON.parse(readFileSync(undoFile, "utf8")));
  } catch (cause) {
    throw new UserError(`${undoFile} cannot be read. Look over the changes in the working tree, and delete it.`, {
      cause,
    });
  }
}

function temporaryFor(file: string): string {
  return join(dirname(file), `.${basename(file).slice(0, 60)}.ai-tasks-new`);
}

/** False, with nothing done, if the file is no longer as it was. That is checked last, so that a save hardly slips in. */
function replaceIfUnchanged(top: string, { path, was, now }: Write): boolean {
  const file = join(top, path);
  if (!now) {
    if (!diskHolds(top, path, was)) return false;
    rmSync(file, { force: true });
    removeEmptyFoldersAbove(top, path);
    return true;
  }
  const temporary = temporaryFor(file);
  mkdirSync(dirname(file), { recursive: true });
  rmSync(temporary, { force: true });
  // Without the flush, a power cut after the rename could leave an empty file.
  writeFileSync(temporary, now.bytes, { mode: now.mode, flag: "wx", flush: true });
  // A new file follows the umask; one that exists keeps its permissions.
  const old = lstatSync(file, { throwIfNoEntry: false });
  if (old) keepOwnerAndMode(temporary, old, now.mode);
  if (!diskHolds(top, path, was)) {
    rmSync(temporary);
    return false;
  }
  renameSync(temporary, file);
  return true;
}

function removeEmptyFoldersAbove(top: string, path: string): void {
  for (const ancestor of ancestors(path).toReversed()) {
    const folder = join(top, ancestor);
    if (existsSync(folder) && readdirSync(folder).length === 0) rmdirSync(folder);
  }
}

function keepOwnerAndMode(temporary: string, { uid, gid }: Stats, mode: number): void {
  try {
    // Run as root in a container, we would otherwise leave the user files that they cannot edit.
    chownSync(temporary, uid, gid);
  } catch {
    // Only root may give a file away.
  }
  chmodSync(temporary, mode);
}
