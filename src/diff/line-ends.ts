import { splitLines } from "../core/text.js";
import { differences } from "./differences.js";

export type LineEnd = "\n" | "\r\n";

/**
 * Gives `newText` the line ends of `oldText`, which may mix LF and CRLF. An unchanged line keeps its end, a changed
 * line takes that of the line it replaces, and an added line takes that of the line before it. `defaultEnd` counts as
 * the end of an old last line that has none.
 */
export function keepLineEnds(oldText: string, newText: string, defaultEnd = lastLineEnd(oldText)): string {
  const oldLines = splitLines(oldText);
  const oldEnds = oldLines.map((line) => (line.endsWith("\n") ? lastLineEnd(line) : defaultEnd));
  // Most files have one kind of line end, and need no diff.
  if (oldEnds.every((end) => end === defaultEnd)) return newText.replace(/\r?\n/g, defaultEnd);

  const newLines = splitLines(newText);
  const newEnds: (LineEnd | undefined)[] = [];
  let oldIndex = 0;
  for (const { before, after } of differences(oldLines.map(withoutEnd), newLines.map(withoutEnd))) {
    while (oldIndex < before.start) newEnds.push(oldEnds[oldIndex++]);
    const lastReplaced = Math.max(0, before.end - 1);
    while (newEnds.length < after.end) newEnds.push(oldEnds[Math.min(oldIndex++, lastReplaced)]);
    oldIndex = before.end;
  }
  while (oldIndex < oldEnds.length) newEnds.push(oldEnds[oldIndex++]);
  return newLines.map((line, index) => line.replace(/\r?\n/, newEnds[index] ?? defaultEnd)).join("");
}

/** LF for a text that has no line end. */
export function lastLineEnd(text: string): LineEnd {
  return text[text.lastIndexOf("\n") - 1] === "\r" ? "\r\n" : "\n";
}

export function withLf(text: string): string {
  return text.replaceAll("\r\n", "\n");
}

function withoutEnd(line: string): string {
  return line.replace(/\r?\n/, "");
}
