import { createHash } from "node:crypto";
import type { FilePatch, Hunk } from "../core/file-patch.js";
import type { Span } from "../core/find-quote.js";
import { hashData } from "../core/hash.js";
import type { Snapshot } from "../core/snapshot.js";
import { splitLines } from "../core/text.js";
import type { Difference } from "./differences.js";
import { differences, firmDifferences, offsets, tokens } from "./differences.js";

/** A hunk's changes word by word, as offsets into its text before and after. */
export function editsOf(hunk: Hunk): Difference[] {
  const [old, now] = [hunk.before.join(""), hunk.after.join("")];
  const [before, after] = [tokens(old), tokens(now)];
  const inText = (starts: number[], { start, end }: Span): Span => ({
    start: starts[start] ?? 0,
    end: starts[end] ?? 0,
  });
  const [beforeAt, afterAt] = [offsets(before), offsets(after)];
  return firmDifferences(before, after, (token) => token.trim() === "").map((d) =>
    withoutCommonSpace({ before: inText(beforeAt, d.before), after: inText(afterAt, d.after) }, old, now),
  );
}

/** Removing a word joins the white space on its two sides into one token, though none of that has changed. */
function withoutCommonSpace({ before, after }: Difference, old: string, now: string): Difference {
  const [a, b] = [{ ...before }, { ...after }];
  const common = (x = "", y = ""): boolean => a.start < a.end && b.start < b.end && x === y && x.trim() === "";
  while (common(old[a.end - 1], now[b.end - 1])) [a.end, b.end] = [a.end - 1, b.end - 1];
  while (common(old[a.start], now[b.start])) [a.start, b.start] = [a.start + 1, b.start + 1];
  return { before: a, after: b };
}

export function lineMarks(lines: readonly string[]): string[] {
  return lines.map((line) => createHash("sha256").update(line).digest("base64url").slice(0, 5));
}

export function marksOf(patch: FilePatch): string[] {
  return patch.outline.match(/.{5}/g) ?? [];
}

export async function makePatches(
  before: Snapshot,
  after: Snapshot,
  paths = after.differences(before),
): Promise<FilePatch[]> {
  return Promise.all(
    paths.map(async (path): Promise<FilePatch> => {
      const [old, now] = [before.entry(path), after.entry(path)];
      // A file that was not text is replaced as a whole; the checks refuse that.
      const a = splitLines((await before.textIfAny(path)) ?? "");
      const b = splitLines((await after.textIfAny(path)) ?? "");
      return {
        path,
        kind: !old ? "created" : now ? "edited" : "removed",
        ...(old && old.mode !== now?.mode ? { mode: old.mode } : {}),
        ...(now ? { blob: now.id } : {}),
        hunks: differences(a, b).map((d) => ({
          at: d.after.start,
          before: a.slice(d.before.start, d.before.end),
          after: b.slice(d.after.start, d.after.end),
        })),
        outline: lineMarks(b).join(""),
      };
    }),
  );
}

/** The same for the same changed lines, wherever in the files they are, so that a rebase keeps it and an amend does not. */
export function diffHash(patches: readonly FilePatch[]): string {
  return hashData(
    patches.map(({ path, kind, hunks }) => [path, kind, hunks.map(({ before, after }) => [before, after])]),
  );
}

/** Each hunk with its place in the text before the change and in the text after it. */
export function locateHunks(patch: FilePatch, before: string): (Difference & { hunk: Hunk })[] {
  const starts = offsets(splitLines(before));
  let [lines, characters] = [0, 0];
  return patch.hunks.map((hunk) => {
    const start = starts[hunk.at - lines] ?? before.length;
    const [removed, added] = [hunk.before.join("").length, hunk.after.join("").length];
    const after = { start: start + characters, end: start + characters + added };
    lines += hunk.after.length - hunk.before.length;
    characters += added - removed;
    return { hunk, before: { start, end: start + removed }, after };
  });
}

/** The patch whose taking back makes the change again. */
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
