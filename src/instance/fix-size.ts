import type { FilePatch, Hunk } from "../core/file-patch.js";
import type { Instance } from "./instance.js";

// How large a fix may be. The engine checks this, and so does the job that publishes another job's outcome.

export type FixSize = { files: number; lines: number };

export function sizeOf(patches: readonly FilePatch[]): FixSize {
  const hunks = patches.flatMap((patch) => patch.hunks);
  return {
    files: patches.length,
    lines: hunks.reduce((sum, { before, after }) => sum + before.length + after.length, 0),
  };
}

export function whyTooLarge(
  { maxFixFiles, maxFixLines, addOnly }: Instance,
  patches: readonly FilePatch[],
): string | undefined {
  const { files, lines } = sizeOf(patches);
  if (files > maxFixFiles) return `It changed ${files} files, and maxFixFiles is ${maxFixFiles}.`;
  if (lines > maxFixLines) return `It added and removed ${lines} lines, and maxFixLines is ${maxFixLines}.`;
  const removes = addOnly && patches.some(({ kind, hunks }) => kind === "removed" || !hunks.every(onlyAdds));
  return removes ? "It changed or removed a line, but this task may only add lines and files." : undefined;
}

/** A hunk may still replace one line: adding below a last line that has no line end has to give it one. */
function onlyAdds({ before: [line, ...more], after: [first] }: Hunk): boolean {
  return line === undefined || (more.length === 0 && first?.replace(/\r?\n$/, "") === line);
}
