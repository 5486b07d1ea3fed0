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
  for (const part of [...ancestors(path), path]) {
    const stats = lstatSync(join(top, part), { throwIfNoEntry: false });
    if (!stats) return null;
    if (part === path && stats.isFile()) return { bytes: readFileSync(join(top, path)), mode: stats.mode & 0o7777 };
    if (part === path || !stats.isDirectory()) break;
  }
  throw new UserError(`${path} is not a regular file, or lies behind a link, so ai-tasks cannot write it.`);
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
 * Replaces several files as one, or none and gives false if a person saves one of them meanwhile. They are first noted
 * in `undoFile`: if we are killed before `commit` has run, the next run puts them back with `rollBack` and delivers the
 * journal again. Nothing here waits, so no signal comes between.
 */
export function writeTogether(top: string, undoFile: string, writes: readonly Write[], commit: () => void): boolean {
  const encode = (file: OnDisk): object | null => file && { bytes: file.bytes.toString("base64"), mode: file.mode };
  const undo = writes.map(({ path, was, now }) => ({ path, was: encode(was), now: encode(now) }));
  writeFileSync(`${undoFile}.new`, JSON.stringify(undo), { flush: true });
  renameSync(`${undoFile}.new`, undoFile);
  let written = false;
  try {
    written = writes.every((write) => replace(top, write));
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

/** A file that a person has saved since keeps their text. */
export function rollBack(top: string, undoFile: string): void {
  for (const { path, was, now } of readUndo(undoFile).toReversed()) {
    if (existsSync(draftOf(join(top, path)))) rmSync(draftOf(join(top, path)));
    if (diskHolds(top, path, now)) replace(top, { path, was: now, now: was });
  }
  rmSync(undoFile);
}

function readUndo(undoFile: string): Write[] {
  const bytes = z.string().transform((text): Buffer => Buffer.from(text, "base64"));
  const stored = z.object({ bytes, mode: z.number() }).nullable();
  try {
    return z
      .array(z.object({ path: z.string(), was: stored, now: stored }))
      .parse(JSON.parse(readFileSync(undoFile, "utf8")));
  } catch (cause) {
    throw new UserError(`${undoFile} cannot be read. Look over the changes in the working tree, and delete it.`, {
      cause,
    });
  }
}

function draftOf(file: string): string {
  return join(dirname(file), `.${basename(file).slice(0, 60)}.ai-tasks-new`);
}

/** False, with nothing done, if the file is no longer as it was. That is looked at last, to leave a save no time. */
function replace(top: string, { path, was, now }: Write): boolean {
  const [file, draft] = [join(top, path), draftOf(join(top, path))];
  if (!now) {
    if (!diskHolds(top, path, was)) return false;
    rmSync(file, { force: true });
    for (const folder of ancestors(path)
      .map((each) => join(top, each))
      .reverse()) {
      if (existsSync(folder) && readdirSync(folder).length === 0) rmdirSync(folder);
    }
    return true;
  }
  mkdirSync(dirname(file), { recursive: true });
  rmSync(draft, { force: true });
  // Without the flush, a power cut after the rename could leave an empty file.
  writeFileSync(draft, now.bytes, { mode: now.mode, flag: "wx", flush: true });
  // A new file follows the umask; one that exists keeps its permissions.
  const old = lstatSync(file, { throwIfNoEntry: false });
  if (old) takeOver(draft, old, now.mode);
  if (!diskHolds(top, path, was)) {
    rmSync(draft);
    return false;
  }
  renameSync(draft, file);
  return true;
}

function takeOver(draft: string, { uid, gid }: Stats, mode: number): void {
  try {
    // Run as root in a container, we would otherwise leave the user files that they cannot edit.
    chownSync(draft, uid, gid);
  } catch {
    // Only root may give a file away.
  }
  chmodSync(draft, mode);
}
