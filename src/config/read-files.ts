import { readdirSync, readFileSync, type Stats, statSync } from "node:fs";
import { isAbsolute, join, relative, sep } from "node:path";
import { hasCode, messageOf, NotTextError, UserError } from "../core/errors.js";
import { decodeText, withoutBom } from "../core/text.js";

// Every run reads these few small files, and a trip through Node's thread pool takes longer than a read.

/** A path as messages show it, and as git would: relative, with forward slashes. */
export function shown(from: string, path: string): string {
  return relative(from, path).split(sep).join("/");
}

/** The path from `top`, or undefined if it lies outside. */
export function inside(top: string, path: string): string | undefined {
  const below = shown(top, path);
  return below === ".." || below.startsWith("../") || isAbsolute(below) ? undefined : below;
}

export function statOf(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch (error) {
    if (hasCode(error, "ENOENT", "ENOTDIR")) return undefined;
    throw error;
  }
}

/** Empty if the path is not a directory. */
export function namesIn(path: string): string[] {
  return statOf(path)?.isDirectory() ? readdirSync(path) : [];
}

/** A file's text with no byte-order mark and plain line ends, so that it is the same on every machine. */
export function readText(top: string, path: string): string {
  const file = shown(top, path);
  try {
    return withoutBom(decodeText(readFileSync(path), file)).replace(/\r\n?/g, "\n");
  } catch (error) {
    const message =
      error instanceof NotTextError
        ? `${error.message} Save it as UTF-8.`
        : `${file} cannot be read: ${messageOf(error)}`;
    throw new UserError(message, { cause: error });
  }
}

/** The text files below a directory that `wanted` accepts, by their paths from it. Links are not followed. */
export function readTextTree(
  directory: string,
  wanted: (path: string, isDirectory: boolean) => boolean = () => true,
): Record<string, string> {
  const texts: [string, string][] = [];
  function visit(folder: string): void {
    for (const item of readdirSync(folder, { withFileTypes: true })) {
      const absolute = join(folder, item.name);
      const path = shown(directory, absolute);
      if (item.name.startsWith(".") || item.name === "node_modules" || !wanted(path, item.isDirectory())) continue;
      if (item.isDirectory()) visit(absolute);
      const text = item.isFile() ? readIfText(directory, absolute) : undefined;
      if (text !== undefined) texts.push([path, text]);
    }
  }
  visit(directory);
  return Object.fromEntries(texts);
}

export function readIfText(top: string, path: string): string | undefined {
  try {
    return readText(top, path);
  } catch (error) {
    if (error instanceof UserError && error.cause instanceof NotTextError) return undefined;
    throw error;
  }
}
