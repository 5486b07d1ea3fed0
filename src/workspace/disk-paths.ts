import {
  accessSync,
  chmodSync,
  constants,
  type Dirent,
  lstatSync,
  readdirSync,
  realpathSync,
  rmdirSync,
  rmSync,
  type Stats,
  statSync,
} from "node:fs";
import { delimiter, dirname, isAbsolute, join, relative, sep } from "node:path";
import { setImmediate } from "node:timers/promises";
import { hasCode } from "../core/errors.js";
import { ancestors } from "../core/paths.js";

export function isInside(directory: string, path: string): boolean {
  return path === directory || path.startsWith(directory === sep ? sep : directory + sep);
}

/** The entries of a variable such as `PATH`. A relative one is left out, as it could lead into the repository. */
export function absolutePathsIn(variable: string | undefined): string[] {
  return (variable ?? "").split(delimiter).filter(isAbsolute);
}

/** Undefined for a path that is missing, or that we may not look at. */
export function realPath(path: string): string | undefined {
  try {
    return realpathSync.native(path);
  } catch {
    return undefined;
  }
}

/** Empty for a path that is no directory, or that we may not read. */
export function entriesIn(directory: string): Dirent[] {
  try {
    return readdirSync(directory, { withFileTypes: true });
  } catch {
    return [];
  }
}

export function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/**
 * An absolute path made relative to a directory, also if it gets there through a link. Undefined if it lies outside.
 */
export function pathWithin(directory: string, path: string): string | undefined {
  if (isInside(directory, path)) return path.slice(directory.length + 1);
  const names = path.split(sep);
  for (let count = 2; count <= names.length; count++) {
    const real = realPath(names.slice(0, count).join(sep));
    if (!real) break;
    if (isInside(directory, real)) return relative(directory, join(real, ...names.slice(count)));
  }
  return undefined;
}

/** Undefined for a path that is missing, also where one of its parents is a file. */
export function statsOf(path: string): Stats | undefined {
  try {
    return lstatSync(path, { throwIfNoEntry: false });
  } catch (error) {
    if (hasCode(error, "ENOTDIR", "ELOOP")) return undefined;
    throw error;
  }
}

/** Removes a path, unless one of its parents is a link, which could lead outside. `directory` must be a real path. */
export function removeInside(directory: string, path: string): void {
  const full = join(directory, path);
  if (realPath(dirname(full)) === dirname(full) && statsOf(full)) rmSync(full, { recursive: true, force: true });
}

/** Git keeps no empty directory, so one that has lost its last file goes too. */
export function removeEmptyParents(directory: string, path: string): void {
  for (const ancestor of ancestors(path).reverse()) {
    const full = join(directory, ancestor);
    if (realPath(full) !== full) continue;
    if (!statsOf(full)?.isDirectory() || readdirSync(full).length > 0) return;
    rmdirSync(full);
  }
}

/** Makes this directory and all below it writable. Go's module cache, for one, is left read-only. */
export function makeWritable(directory: string): void {
  chmodSync(directory, 0o755);
  for (const entry of readdirSync(directory, { withFileTypes: true })) {
    if (entry.isDirectory()) makeWritable(join(directory, entry.name));
  }
}

const ENTRIES_BETWEEN_PAUSES = 200;

/**
 * Visits paths and all below them, parents first, following no link. It pauses, so that signals and replies get
 * through.
 */
export async function walk(
  top: string,
  roots: readonly string[],
  /** Returns whether to go into a directory. */
  visit: (path: string, stats: Stats) => boolean,
): Promise<void> {
  const pending = roots.toReversed();
  let visited = 0;
  for (let path = pending.pop(); path !== undefined; path = pending.pop()) {
    // `join` would normalise the path, which is slow beside the rest, and this runs for each dependency at each visit.
    const full = `${top}/${path}`;
    const stats = statsOf(full);
    if (stats && visit(path, stats) && stats.isDirectory()) {
      for (const name of readdirSync(full)) pending.push(`${path}/${name}`);
    }
    visited++;
    if (visited % ENTRIES_BETWEEN_PAUSES === 0) await setImmediate();
  }
}
