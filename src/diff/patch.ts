import { createHash } from "node:crypto";
import type { FilePatch, Hunk } from "../core/file-patch.js";
import type { Span } from "../core/find-quote.js";
import { hashData } from "../core/hash.js";
import type { FileEntry, Snapshot } from "../core/snapshot.js";
import { splitLines } from "../core/text.js";
import { type Difference, differences, differencesPairingFillersLast, offsets, tokens } from "./differences.js";
import { isEmpty } from "./spans.js";

/** A hunk's changes word by word, as offsets into its text before and after. */
export function wordChangesOf(hunk: Hunk): Difference[] {
  const oldText = hunk.before.join("");
  const newText = hunk.after.join("");
  const oldTokens = tokens(oldText);
  const newTokens = tokens(newText);
  const oldStarts = offsets(oldTokens);
  const newStarts = offsets(newTokens);
  return differencesPairingFillersLast(oldTokens, newTokens, (token) => token.trim() === "").map(
    ({ before, after }) => {
      const change = { before: inCharacters(before, oldStarts), after: inCharacters(after, newStarts) };
      return withoutCommonSpace(change, oldText, newText);
    },
  );
}

function inCharacters({ start, end }: Span, tokenStarts: readonly number[]): Span {
  return { start: tokenStarts[start] ?? 0, end: tokenStarts[end] ?? 0 };
}

/** Removing a word joins the white space on its two sides into one token, though none of that has changed. */
function withoutCommonSpace(change: Difference, oldText: string, newText: string): Difference {
  const before = { ...change.before };
  const after = { ...change.after };
  const canTrim = (oldCharacter = "", newCharacter = ""): boolean =>
    !isEmpty(before) && !isEmpty(after) && oldCharacter === newCharacter && oldCharacter.trim() === "";
  while (canTrim(oldText[before.end - 1], newText[after.end - 1])) {
    before.end--;
    after.end--;
  }
  while (canTrim(oldText[before.start], newText[after.start])) {
    before.start++;
    after.start++;
  }
  return { before, after };
}

/** A line's mark is a hash of five characters. */
export function lineMarks(lines: readonly string[]): string[] {
  return lines.map((line) => createHash("sha256").update(line).digest("base64url").slice(0, 5));
}

/** The marks of the file's lines as the patch left them. */
export function marksOf(patch: FilePatch): string[] {
  return patch.outline.match(/.{5}/g) ?? [];
}

export async function makePatches(
  before: Snapshot,
  after: Snapshot,
  paths = after.differences(before),
): Promise<FilePatch[]> {
  return Promise.all(paths.map((path) => makePatch(before, after, path)));
}

async function makePatch(before: Snapshot, after: Snapshot, path: string): Promise<FilePatch> {
  const oldEntry = before.entry(path);
  const newEntry = after.entry(path);
  // A file that was not text is replaced as a whole; the checks refuse that.
  const oldLines = splitLines((await before.textIfAny(path)) ?? "");
  const newLines = splitLines((await after.textIfAny(path)) ?? "");
  return {
    path,
    kind: kindOfChange(oldEntry, newEntry),
    ...(oldEntry && oldEntry.mode !== newEntry?.mode ? { mode: oldEntry.mode } : {}),
    ...(newEntry ? { blob: newEntry.id } : {}),
    hunks: differences(oldLines, newLines).map((change) => ({
      at: change.after.start,
      before: oldLines.slice(change.before.start, change.before.end),
      after: newLines.slice(change.after.start, change.after.end),
    })),
    outline: lineMarks(newLines).join(""),
  };
}

function kindOfChange(oldEntry: FileEntry | undefined, newEntry: FileEntry | undefined): FilePatch["kind"] {
  if (!oldEntry) return "created";
  return newEntry ? "edited" : "removed";
}

/** A hash of the changed lines without their positions, so that a rebase keeps it and an amend does not. */
export function diffHash(patches: readonly FilePatch[]): string {
  return hashData(
    patches.map(({ path, kind, hunks }) => [path, kind, hunks.map(({ before, after }) => [before, after])]),
  );
}

/** Each hunk with its span in the text before the change and in the text after it. */
export function locateHunks(patch: FilePatch, before: string): (Difference & { hunk: Hunk })[] {
  const starts = offsets(splitLines(before));
  // What the hunks so far have added, less what they have removed.
  let extraLines = 0;
  let extraCharacters = 0;
  return patch.hunks.map((hunk) => {
    const oldStart = starts[hunk.at - extraLines] ?? before.length;
    const newStart = oldStart + extraCharacters;
    const oldLength = hunk.before.join("").length;
    const newLength = hunk.after.join("").length;
    extraLines += hunk.after.length - hunk.before.length;
    extraCharacters += newLength - oldLength;
    return {
      hunk,
      before: { start: oldStart, end: oldStart + oldLength },
      after: { start: newStart, end: newStart + newLength },
    };
  });
}

/** The opposite patch. Taking that back makes the change again. */
export function invert(patch: FilePatch): FilePatch {
  const marks = marksOf(patch);
  for (const { at, before, after } of patch.hunks.toReversed()) marks.splice(at, after.length, ...lineMarks(before));
  let shift = 0;
  const hunks = patch.hunks.map(({ at, before, after }): Hunk => {
    const inverse = { at: at + shift, before: after, after: before };
    shift += before.length - after.length;
    return inverse;
  });
  const kind = ({ edited: "edited", created: "removed", removed: "created" } as const)[patch.kind];
  return { path: patch.path, kind, hunks, outline: marks.join("") };
}

export function pathsOf({ patches }: { patches: readonly FilePatch[] }): string[] {
  return patches.map(({ path }) => path);
}
