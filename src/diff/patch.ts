import { createHash } from "node:crypto";
import { diffArrays } from "diff";
import { findQuote, type Span } from "../core/find-quote.js";
import { hashData } from "../core/hash.js";
import type { Snapshot } from "../core/snapshot.js";
import { splitLines } from "../core/text.js";
import type { Claim, FilePatch, Hunk } from "../state/entry.js";

/** A stretch of one sequence, and the stretch that took its place in another. */
export type Difference = { before: Span; after: Span };

// Diffing takes time that grows with the square of this. Beyond it, all between the common ends counts as changed.
const MOST_DIFFERENCES = 4000;

export function differences(before: readonly string[], after: readonly string[]): Difference[] {
  let [head, tail] = [0, 0];
  const shorter = Math.min(before.length, after.length);
  while (head < shorter && before[head] === after[head]) head++;
  while (tail < shorter - head && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  const [a, b] = [before.slice(head, before.length - tail), after.slice(head, after.length - tail)];
  if (a.length + b.length === 0) return [];
  const parts = a.length > 0 && b.length > 0 ? diffArrays(a, b, { maxEditLength: MOST_DIFFERENCES }) : undefined;
  if (!parts) return [{ before: { start: head, end: head + a.length }, after: { start: head, end: head + b.length } }];
  const found: Difference[] = [];
  let [i, j] = [head, head];
  let open: Difference | undefined;
  for (const { added, removed, count } of parts) {
    if (!added && !removed) open = undefined;
    else if (!open) {
      open = { before: { start: i, end: i }, after: { start: j, end: j } };
      found.push(open);
    }
    if (!added) i += count;
    if (!removed) j += count;
    if (open) [open.before.end, open.after.end] = [i, j];
  }
  return found;
}

/** Words, runs of white space and single other characters. Scripts without spaces have a word to a character. */
export function tokens(text: string): string[] {
  return (
    text.match(
      /\s+|[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])[\p{L}\p{M}\p{N}_])+|./gsu,
    ) ?? []
  );
}

/** The offset of each part in their concatenation, and then its length. */
export function offsets(parts: readonly string[]): number[] {
  const starts = [0];
  for (const part of parts) starts.push((starts.at(-1) ?? 0) + part.length);
  return starts;
}

export type Word = Span & { text: string };

/** The tokens that are not white space. `offset` is added to their places. */
export function wordsOf(text: string, offset = 0): Word[] {
  let end = offset;
  return tokens(text).flatMap((token) => {
    end += token.length;
    return token.trim() === "" ? [] : { text: token, start: end - token.length, end };
  });
}

/** Where an item is once these differences have been made. Undefined if they replaced it. */
export function positionAfter(changes: readonly Difference[], index: number): number | undefined {
  const last = changes.findLast(({ before }) => before.start <= index);
  if (!last) return index;
  return index < last.before.end ? undefined : index + last.after.end - last.before.end;
}

/** A diff that pairs fillers, such as spaces or blank lines, last. A plain one would as soon keep a space as a word. */
export function firmDifferences(
  before: readonly string[],
  after: readonly string[],
  isFiller: (item: string) => boolean,
): Difference[] {
  const [old = [], now = []] = [before, after].map((items) =>
    [...items.keys()].filter((at) => !isFiller(items[at] ?? "")),
  );
  const changes = differences(
    old.map((at) => before[at] ?? ""),
    now.map((at) => after[at] ?? ""),
  );
  const found: Difference[] = [];
  let [from, to] = [0, 0];
  const compareUpTo = (oldEnd: number, nowEnd: number): void => {
    const shifted = ({ start, end }: Span, by: number): Span => ({ start: start + by, end: end + by });
    for (const d of differences(before.slice(from, oldEnd), after.slice(to, nowEnd)))
      found.push({ before: shifted(d.before, from), after: shifted(d.after, to) });
    [from, to] = [oldEnd + 1, nowEnd + 1];
  };
  for (const [index, at] of old.entries()) {
    const kept = now[positionAfter(changes, index) ?? -1];
    if (kept !== undefined) compareUpTo(at, kept);
  }
  compareUpTo(before.length, after.length);
  return found;
}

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

export function touches(a: Span, b: Span): boolean {
  return a.start <= b.end && b.start <= a.end;
}

/** Notes on each hunk where the findings' quotes stood, so that one finding's changes can be taken back alone. */
export function withClaims(
  patch: FilePatch,
  before: string,
  findings: readonly { id: string; quote?: string }[],
): FilePatch {
  const claims = findings.flatMap(({ id, quote }) =>
    findQuote(before, quote ?? "").map((span) => ({ finding: id, ...span })),
  );
  const hunks = locateHunks(patch, before).map(({ hunk, before: place }): Hunk => {
    const here = claims.filter((claim) => touches(claim, place));
    const moved = here.map(
      (claim): Claim => ({ ...claim, start: claim.start - place.start, end: claim.end - place.start }),
    );
    return moved.length > 0 ? { ...hunk, claims: moved } : hunk;
  });
  return { ...patch, hunks };
}

/** The one finding whose quote an edit belongs to, if there is just one. */
export function ownerOf(hunk: Hunk, edit: Difference): string | undefined {
  const near = (hunk.claims ?? []).filter((claim) => touches(claim, edit.before));
  const inside = near.filter(({ start, end }) => start < edit.before.end && edit.before.start < end);
  const owners = new Set((inside.length > 0 ? inside : near).map(({ finding }) => finding));
  return owners.size === 1 ? [...owners][0] : undefined;
}

/** The findings that a fix's changes belong to; undefined if some change belongs to none, or to several. */
export function ownersOf(patches: readonly FilePatch[]): Set<string> | undefined {
  const owners = new Set<string>();
  for (const patch of patches) {
    if (patch.kind !== "edited" || patch.mode) return undefined;
    for (const owner of patch.hunks.flatMap((hunk) => editsOf(hunk).map((edit) => ownerOf(hunk, edit)))) {
      if (!owner) return undefined;
      owners.add(owner);
    }
  }
  return owners;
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
