import { masksIn } from "../core/credentials/masks.js";
import type { FilePatch, Hunk } from "../core/file-patch.js";
import { findQuote, lineAt, overlap, type Span } from "../core/find-quote.js";
import type { Change, Snapshot } from "../core/snapshot.js";
import { splitLines } from "../core/text.js";
import { claimantsOf } from "./claims.js";
import type { Difference } from "./differences.js";
import { LineAlignment } from "./line-alignment.js";
import { unmaskPatches } from "./mask-patches.js";
import { lineMarks, wordChangesOf } from "./patch.js";
import { type Location, WordAlignment } from "./word-alignment.js";

/** A line where later changes overlap the ones to take back. */
export type Clash = { path: string; line: number };

export type TakenBack = { files: Snapshot; clashes: Clash[] };

export type TakeBackOptions = {
  /** Take back only these findings' changes. */
  only?: readonly string[];
  /** Leave the changes that belong only to these findings. */
  except?: readonly string[];
  /** Count any later change to a changed line as a clash. */
  byLinesOnly?: boolean;
};

/**
 * Takes patches back from files that may have changed since. A change that someone has taken back already is left so.
 * If there is any clash, the files come back as they were.
 */
export async function takeBackPatches(
  files: Snapshot,
  patches: readonly FilePatch[],
  options: TakeBackOptions = {},
): Promise<TakenBack> {
  const clashes: Clash[] = [];
  let result = files;
  for (const patch of await unmaskPatches(patches, files)) {
    const { change, clashLines = [] } = await takeBackFile(files, patch, options);
    clashes.push(...clashLines.map((line) => ({ path: patch.path, line })));
    if (change) result = result.with([change]);
  }
  return { files: clashes.length > 0 ? files : result, clashes };
}

type FileResult = { change?: Change; clashLines?: number[] };

const NOTHING_TO_DO: FileResult = {};
const WHOLE_FILE_CLASHES: FileResult = { clashLines: [1] };

async function takeBackFile(files: Snapshot, patch: FilePatch, options: TakeBackOptions): Promise<FileResult> {
  const { path, kind, mode } = patch;
  const text = await files.textIfAny(path);
  if (kind === "removed") {
    const original = patch.hunks.flatMap(({ before }) => before).join("");
    if (!files.kind(path)) return { change: { path, content: original, mode } };
    return text === original ? NOTHING_TO_DO : WHOLE_FILE_CLASHES;
  }
  if (text === undefined) return files.entry(path) ? WHOLE_FILE_CLASHES : NOTHING_TO_DO;
  if (kind === "created") {
    const isUnchanged = lineMarks(splitLines(text)).join("") === patch.outline;
    return isUnchanged ? { change: { path, content: null } } : WHOLE_FILE_CLASHES;
  }
  const { content, clashLines } = takeBackText(patch, text, options);
  return { change: content !== text || mode ? { path, content, mode } : undefined, clashLines };
}

type Replacement = Span & { text: string };
type TextResult = { content: string; clashLines: number[] };

function takeBackText(patch: FilePatch, text: string, options: TakeBackOptions): TextResult {
  const alignment = new LineAlignment(patch, text);
  const replacements: Replacement[] = [];
  const clashLines: number[] = [];
  for (const hunk of patch.hunks) {
    const locate = locatorFor(alignment, hunk, options);
    const oldText = hunk.before.join("");
    const masks = masksIn(oldText).flatMap((mask) => (text.includes(mask) ? [] : findQuote(oldText, mask)));
    for (const change of wordChangesOf(hunk)) {
      if (!isMeant(claimantsOf(hunk, change), options)) continue;
      const location = locate(change);
      const original = oldText.slice(change.before.start, change.before.end);
      // The file no longer has the credential that would have to come back.
      const bringsMask = location !== "taken back" && masks.some((span) => overlap(span, change.before));
      if (!location || bringsMask || (location === "taken back" && options.byLinesOnly)) {
        clashLines.push(alignment.region(hunk).after.start + 1);
      } else if (location !== "taken back") {
        replacements.push({ ...location, text: alignment.withCurrentLineEnds(original) });
      }
    }
  }
  const replaced = replaceAll(text, replacements);
  return { content: replaced.content, clashLines: [...new Set([...clashLines, ...replaced.clashLines])] };
}

function isMeant(claimants: readonly string[], { only, except = [] }: TakeBackOptions): boolean {
  const remaining = claimants.filter((id) => !except.includes(id));
  if (only) return remaining.some((id) => only.includes(id));
  return remaining.length > 0 || claimants.length === 0;
}

/** Replacements that get in each other's way are clashes. */
function replaceAll(text: string, replacements: readonly Replacement[]): TextResult {
  const clashLines: number[] = [];
  let content = "";
  let copiedUpTo = 0;
  let previous: Replacement | undefined;
  for (const replacement of replacements.toSorted((a, b) => a.start - b.start)) {
    const { start, end } = replacement;
    // Only whole lines can come back one after another at the same position.
    const sharesSpan = previous?.start === start && previous.end === end && !previous.text.endsWith("\n");
    if (start < copiedUpTo || sharesSpan) clashLines.push(lineAt(text, start));
    content += text.slice(copiedUpTo, start) + replacement.text;
    copiedUpTo = end;
    previous = replacement;
  }
  return { content: content + text.slice(copiedUpTo), clashLines };
}

/** Chooses how to look for a hunk's changes: as a rule on unchanged lines, then by words, then on moved lines. */
function locatorFor(lines: LineAlignment, hunk: Hunk, options: TakeBackOptions): (change: Difference) => Location {
  if (hunk.after.join("").trim() === "" && lines.hasOldLinesBack(hunk)) return () => "taken back";
  if (hunk.after.length === 0) return () => lines.findGap(hunk);
  if (options.byLinesOnly) return (change) => lines.findOnUnchangedLines(hunk, change);
  let words: WordAlignment | undefined;
  const findByWords = (change: Difference): Location => {
    words ??= new WordAlignment(lines, hunk);
    return words.find(change);
  };
  return (change) =>
    lines.findOnUnchangedLines(hunk, change) ?? findByWords(change) ?? lines.findOnMovedLines(hunk, change);
}
