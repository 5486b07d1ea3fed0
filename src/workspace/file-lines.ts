import type { BlobId } from "../core/hash.js";
import { linesOf } from "../core/lines-of.js";
import type { Snapshot } from "../core/snapshot.js";
import { type Difference, differences } from "../diff/differences.js";
import type { LineIndex } from "./line-index.js";

/** The lines of two versions of a file, and where they differ. */
export type LineDiff = { oldLines: string[]; newLines: string[]; changes: Difference[] };

/** Indexes and compares each version of a file once, however many units have seen it. */
export class FileLines {
  private readonly indexes = new Map<BlobId, Promise<LineIndex | undefined>>();
  private readonly diffs = new Map<string, Promise<LineDiff | undefined>>();

  /** Undefined unless the path is a regular text file. */
  async index(files: Snapshot, path: string): Promise<LineIndex | undefined> {
    const id = files.blob(path);
    if (!id || files.kind(path) !== "file") return undefined;
    let index = this.indexes.get(id);
    if (!index) {
      index = indexLines(files, path);
      this.indexes.set(id, index);
    }
    return index;
  }

  /** A missing file counts as empty. Undefined if either version is there and is not text. */
  diff(previous: Snapshot, files: Snapshot, path: string): Promise<LineDiff | undefined> {
    const name = [previous, files].map((each) => `${each.blob(path)} ${each.entry(path)?.mode}`).join(" ");
    let diff = this.diffs.get(name);
    if (!diff) {
      diff = compareLines(previous, files, path);
      this.diffs.set(name, diff);
    }
    return diff;
  }
}

async function indexLines(files: Snapshot, path: string): Promise<LineIndex | undefined> {
  // It needs zlib, which most idle runs do without.
  const [lines, { LineIndex }] = await Promise.all([linesIn(files, path), import("./line-index.js")]);
  return lines && new LineIndex(lines);
}

async function compareLines(previous: Snapshot, files: Snapshot, path: string): Promise<LineDiff | undefined> {
  const [oldLines, newLines] = await Promise.all([linesIn(previous, path), linesIn(files, path)]);
  return oldLines && newLines && { oldLines, newLines, changes: differences(oldLines, newLines) };
}

async function linesIn(files: Snapshot, path: string): Promise<string[] | undefined> {
  const text = files.entry(path) ? await files.textIfAny(path) : "";
  return text === undefined ? undefined : linesOf(text);
}
