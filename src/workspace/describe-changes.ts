import type { FileKind, Snapshot } from "../core/snapshot.js";
import type { Difference } from "../diff/differences.js";
import { overlaps } from "../diff/spans.js";
import type { FileLines } from "./file-lines.js";
import { formatHunks } from "./format-hunks.js";
import { occurrencesOf, parseSeenLines, stillStands } from "./seen-lines.js";

// Words for the judge on how a path differs between two snapshots. Each is undefined where that cannot be shown.

const KIND_NAMES: Record<FileKind, string> = {
  file: "file",
  directory: "directory",
  link: "symbolic link",
  submodule: "submodule",
  lfs: "file in Git LFS",
};

export function describeKindChange(previous: Snapshot, files: Snapshot, path: string): string | undefined {
  const before = previous.kind(path);
  const after = files.kind(path);
  if (before === after) return undefined;
  if (before && after) return `This was a ${KIND_NAMES[before]}, and is now a ${KIND_NAMES[after]}.`;
  if (before) return `This ${KIND_NAMES[before]} was removed.`;
  return after && `This ${KIND_NAMES[after]} was added.`;
}

/** With `seenLines`, the digest of a `lines:` key, only the hunks that touch those lines are shown. */
export async function describeContentChange(
  lines: FileLines,
  { previous, files }: { previous: Snapshot; files: Snapshot },
  path: string,
  seenLines?: string,
): Promise<string | undefined> {
  if (files.kind(path) !== "file") return describeKindChange(previous, files, path);
  const diff = await lines.diff(previous, files, path);
  if (!diff) return undefined;
  if (diff.changes.length === 0) {
    return describeKindChange(previous, files, path) ?? "Only its line ends or its byte-order mark changed.";
  }
  if (seenLines === undefined) return formatHunks(diff, () => true);

  const [oldIndex, newIndex] = await Promise.all([lines.index(previous, path), lines.index(files, path)]);
  const runs = parseSeenLines(seenLines);
  if (!oldIndex || !newIndex || !runs) return undefined;
  // A run also falls when a copy of it comes or goes, so every copy counts, in both versions.
  const fallen = runs.filter((run) => !stillStands(run, newIndex));
  const oldSpans = fallen.flatMap((run) => occurrencesOf(run, oldIndex));
  const newSpans = fallen.flatMap((run) => occurrencesOf(run, newIndex));
  const touchesSeen = ({ before, after }: Difference): boolean =>
    oldSpans.some((span) => overlaps(span, before)) || newSpans.some((span) => overlaps(span, after));
  return formatHunks(diff, touchesSeen);
}
