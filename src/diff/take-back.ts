import type { FilePatch, Hunk } from "../core/file-patch.js";
import { lineAt, type Span } from "../core/find-quote.js";
import type { Snapshot } from "../core/snapshot.js";
import { splitLines } from "../core/text.js";
import { ownerOf } from "./claims.js";
import type { Difference } from "./differences.js";
import { LineAlignment } from "./line-alignment.js";
import { editsOf, lineMarks } from "./patch.js";
import { type Whereabouts, WordAlignment } from "./word-alignment.js";

/** A place where later changes overlap the ones to take back. */
export type Clash = { path: string; line: number };

export type TakenBack = { files: Snapshot; clashes: Clash[] };

export type TakeBackOptions = {
  /** Take back only these findings' changes. */
  only?: readonly string[];
  /** Count any later change to a changed line as a clash. */
  byLinesOnly?: boolean;
};

/** Takes patches back from files that may have moved on: by lines, and then by words. What is already undone is left. */
export async function takeBackPatches(
  files: Snapshot,
  patches: readonly FilePatch[],
  options: TakeBackOptions = {},
): Promise<TakenBack> {
  const clashes: Clash[] = [];
  let reverted = files;
  for (const patch of patches) {
    const { path, kind, mode } = patch;
    const text = await files.textIfAny(path);
    const original = patch.hunks.flatMap(({ before }) => before).join("");
    if (kind === "edited" && text !== undefined) {
      const result = takeBackText(patch, text, options);
      clashes.push(...result.lines.map((line) => ({ path, line })));
      if (result.text !== text || mode) reverted = reverted.with([{ path, content: result.text, mode }]);
    } else if (kind === "created" && text !== undefined && lineMarks(splitLines(text)).join("") === patch.outline) {
      reverted = reverted.with([{ path, content: null }]);
    } else if (kind === "removed" && !files.kind(path)) {
      reverted = reverted.with([{ path, content: original, mode }]);
    } else if (kind === "removed" ? text !== original : files.entry(path)) clashes.push({ path, line: 1 });
  }
  return clashes.length > 0 ? { files, clashes } : { files: reverted, clashes };
}

type Replacement = Span & { text: string };

/** `lines` are those at which a change could not be taken back. */
function takeBackText(patch: FilePatch, text: string, options: TakeBackOptions): { text: string; lines: number[] } {
  const alignment = new LineAlignment(patch, text);
  const replacements: Replacement[] = [];
  const lines = new Set<number>();
  for (const hunk of patch.hunks) {
    const find = finder(alignment, hunk, options);
    const before = hunk.before.join("");
    for (const edit of editsOf(hunk).filter((edit) => options.only?.includes(ownerOf(hunk, edit) ?? "") ?? true)) {
      const place = find(edit);
      if (!place || (place === "undone" && options.byLinesOnly)) lines.add(alignment.region(hunk).after.start + 1);
      else if (place !== "undone")
        replacements.push({ ...place, text: alignment.convert(before.slice(edit.before.start, edit.before.end)) });
    }
  }
  let [result, at] = ["", 0];
  let previous: Replacement | undefined;
  for (const replacement of replacements.sort((a, b) => a.start - b.start)) {
    const { start, end, text: old } = replacement;
    // Only whole lines can come back one after another in the same place.
    const doubled = previous?.start === start && at === end && !previous.text.endsWith("\n");
    if (start < at || doubled) lines.add(lineAt(text, start));
    previous = replacement;
    result += text.slice(at, start) + old;
    at = end;
  }
  return { text: result + text.slice(at), lines: [...lines] };
}

function finder(lines: LineAlignment, hunk: Hunk, options: TakeBackOptions): (edit: Difference) => Whereabouts {
  if (hunk.after.join("").trim() === "" && lines.areBack(hunk)) return () => "undone";
  if (hunk.after.length === 0) return () => lines.gapOf(hunk);
  if (options.byLinesOnly) return (edit) => lines.inPlace(hunk, edit);
  let words: WordAlignment | undefined;
  const byWords = (edit: Difference): Whereabouts => {
    words ??= new WordAlignment(lines, hunk);
    return words.find(edit);
  };
  return (edit) => lines.inPlace(hunk, edit) ?? byWords(edit) ?? lines.moved(hunk, edit);
}
