import {
  chmodSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmdirSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join } from "node:path";
import { z } from "zod";
import { UserError } from "../core/errors.js";
import { ancestors } from "../core/paths.js";

/** A file's bytes and permissions, or null for no file. */
export type OnDisk = { bytes: Buffer; mode: number } | null;
export type Write = { path: string; was: OnDisk; now: OnDisk };

const stored = z
  .object({ bytes: z.base64().transform((text): Buffer => Buffer.from(text, "base64")), mode: z.number() })
  .nullable();
const undoSchema = z.array(z.object({ path: z.string(), was: stored, now: stored }));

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

/**
 * Replaces several files as one. They are first noted in `undoFile`; if we are killed before `commit` has run, the
 * next run puts them back with `rollBack` and delivers the journal again. Nothing here waits, so no signal comes between.
 */
export function writeTogether(top: string, undoFile: string, writes: readonly Write[], commit: () => void): void {
  const encode = (file: OnDisk): object | null => file && { bytes: file.bytes.toString("base64"), mode: file.mode };
  const undo = writes.map(({ path, was, now }) => ({ path, was: encode(was), now: encode(now) }));
  writeFileSync(`${undoFile}.new`, JSON.stringify(undo), { flush: true });
  renameSync(`${undoFile}.new`, undoFile);
  try {
    for (const { path, now } of writes) replace(top, path, now);
  } catch (error) {
    rollBack(top, undoFile);
    throw error;
  }
  commit();
  rmSync(undoFile);
}

/** A file that a person has saved since keeps their text. */
export function rollBack(top: string, undoFile: string): void {
  for (const { path, was, now } of undoSchema.parse(JSON.parse(readFileSync(undoFile, "utf8"))).toReversed()) {
    rmSync(draftOf(join(top, path)), { force: true });
    if (sameBytes(readOnDisk(top, path), now)) replace(top, path, was);
  }
  rmSync(undoFile);
}

export function sameBytes(a: OnDisk, b: OnDisk): boolean {
  return a && b ? a.bytes.equals(b.bytes) : a === b;
}

function draftOf(file: string): string {
  return join(dirname(file), `.${basename(file).slice(0, 60)}.ai-tasks-new`);
}

function replace(top: string, path: string, content: OnDisk): void {
  const file = join(top, path);
  if (!content) {
    rmSync(file, { force: true });
    for (const folder of ancestors(path)
      .map((each) => join(top, each))
      .reverse()) {
      if (existsSync(folder) && readdirSync(folder).length === 0) rmdirSync(folder);
    }
    return;
  }
  mkdirSync(dirname(file), { recursive: true });
  rmSync(draftOf(file), { force: true });
  writeFileSync(draftOf(file), content.bytes, { mode: content.mode, flag: "wx" });
  // A new file follows the umask; one that exists keeps its permissions.
  if (existsSync(file)) chmodSync(draftOf(file), content.mode);
  renameSync(draftOf(file), file);
}
