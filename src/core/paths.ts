import { posix } from "node:path";
import { FileError } from "./errors.js";

export const STATE_FOLDER = ".ai-tasks";

// Windows drops final dots and spaces, and has short names and streams.
const HIDDEN = /(?:^|[/\\])(?:\.git|git~1|\.ai-tasks)[. ]*(?:[/\\:]|$)/i;
// HFS+ takes names that differ only in these for the same name.
const IGNORED_IN_NAMES = /[\u200C-\u200F\u202A-\u202E\u206A-\u206F\uFEFF]/g;
/** Rules most paths out at less cost. */
const MAY_BE_HIDDEN = /\.[ag]|[~\u200C-\uFEFF]/i;
/** An empty name, "." or "..", or a NUL. Hooks give paths by the thousand, and nearly all are plain already. */
const MAY_NOT_BE_PLAIN = /(?:^|\/)\.{0,2}(?:\/|$)|\0/;
const LONGEST_NAME = 255;

/** Joins a target's root ("" for the repository's own) and a path below it. */
export function fromTop(root: string, path: string): string {
  return root === "" || path === "" ? root + path : `${root}/${path}`;
}

/** The inverse of `fromTop`; undefined for a path outside the root. */
export function fromRoot(root: string, path: string): string | undefined {
  if (root === "") return path;
  return path.startsWith(`${root}/`) ? path.slice(root.length + 1) : undefined;
}

/** `fromRoot` for several paths. Those outside the root are left out. */
export function allFromRoot(root: string, paths: readonly string[]): string[] {
  return paths.map((path) => fromRoot(root, path)).filter((name) => name !== undefined);
}

/** A relative path in its plain form: "" for ".", and no "./", "a/../" or final slash. */
export function plainPath(path: string): string {
  if (!MAY_NOT_BE_PLAIN.test(path)) return path;
  const plain = posix.normalize(path).replace(/\/+$/, "");
  if (path.startsWith("/") || plain === ".." || plain.startsWith("../") || path.includes("\0")) {
    throw new FileError(`${path} is outside the task's files. Give a relative path that stays below the root.`);
  }
  return plain === "." ? "" : plain;
}

/** Git's own folder and the state, which neither hooks nor the agent see. Some file systems ignore case. */
export function isHidden(path: string): boolean {
  return MAY_BE_HIDDEN.test(path) && HIDDEN.test(path.replace(IGNORED_IN_NAMES, ""));
}

/** Whether a new file may have this path. Every clone has to be able to check it out. */
export function isPortable(path: string): boolean {
  const tooLong = (name: string): boolean => Buffer.byteLength(name) > LONGEST_NAME;
  return !/[\p{Cc}\\]|\/$/u.test(path) && path.isWellFormed() && !path.split("/").some(tooLong);
}

/** The directories that a path lies in, outermost first. */
export function ancestors(path: string): string[] {
  return [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index));
}

export function stateDirectory(root: string, instance: string): string {
  return fromTop(root, `${STATE_FOLDER}/${instance}`);
}

/** The inverse of `stateDirectory`. */
export function rootOfStateDirectory(directory: string): string {
  return directory.split("/").slice(0, -2).join("/");
}
