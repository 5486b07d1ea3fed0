import { lstatSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { hasCode, NotTextError } from "../../core/errors.js";
import { STATE_FOLDER } from "../../core/paths.js";
import { decodeText, withoutBom } from "../../core/text.js";
import type { InitFile, InitResult } from "../../report/init-text.js";
import { appendLines } from "./edits/splice.js";

/** The files that one part of the set-up wrote or kept, and what it leaves for the user to do. */
export type Changes = Pick<InitResult, "files" | "next">;

/** Creates a file, unless anything at all is at its path. */
export function createFile(top: string, path: string, text: string): InitFile {
  mkdirSync(dirname(join(top, path)), { recursive: true });
  try {
    writeFileSync(join(top, path), text, { flag: "wx" });
    return { path, action: "created" };
  } catch (error) {
    if (hasCode(error, "EEXIST")) return { path, action: "kept" };
    throw error;
  }
}

export function isThere(top: string, path: string): boolean {
  return lstatSync(join(top, path), { throwIfNoEntry: false }) !== undefined;
}

/**
 * Gives `edit` the file's text, or "" where there is no file, and writes what it returns. Undefined if nothing could be
 * done: `edit` returned that, or the file is a link, may not be written, or is not UTF-8 with LF or CRLF.
 */
export function editFile(top: string, path: string, edit: (text: string) => string | undefined): InitFile | undefined {
  if (!isThere(top, path)) {
    const text = edit("");
    return text === undefined ? undefined : createFile(top, path, text);
  }
  const whole = textToEdit(top, path);
  if (whole === undefined) return undefined;
  const text = withoutBom(whole);
  const edited = edit(text);
  if (edited === undefined) return undefined;
  if (edited === text) return { path, action: "kept" };
  try {
    writeFileSync(join(top, path), whole.slice(0, whole.length - text.length) + edited);
  } catch (error) {
    if (hasCode(error, "EACCES") || hasCode(error, "EPERM")) return undefined;
    throw error;
  }
  return { path, action: edited.startsWith(text) ? "added to" : "updated" };
}

/** With any byte-order mark. */
export function textToEdit(top: string, path: string): string | undefined {
  if (!lstatSync(join(top, path), { throwIfNoEntry: false })?.isFile()) return undefined;
  try {
    const text = decodeText(readFileSync(join(top, path)), path);
    return /\r(?!\n)/.test(text) ? undefined : text;
  } catch (error) {
    if (error instanceof NotTextError) return undefined;
    throw error;
  }
}

/** Has forges fold the state away in a pull request's diff, so that a reviewer sees the fixes. */
export function markGenerated(top: string): Changes {
  const rule = `**/${STATE_FOLDER}/** linguist-generated=true`;
  const file = editFile(top, ".gitattributes", (text) =>
    /^[^#\n]*\.ai-tasks\b.*linguist-generated/m.test(text) ? text : appendLines(text, rule),
  );
  return file ? { files: [file], next: [] } : { files: [], next: [`Add this line to .gitattributes:\n${rule}`] };
}

export function joinChanges(parts: readonly Changes[]): Changes {
  return { files: parts.flatMap(({ files }) => files), next: parts.flatMap(({ next }) => next) };
}
