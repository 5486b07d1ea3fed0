/** The most that one result holds, before its closing note. */
export const MOST_BYTES = 30_000;

/** As many of the first lines as fit. */
export function linesThatFit(lines: readonly string[], mostLines: number): string[] {
  const kept: string[] = [];
  let bytes = 0;
  for (const line of lines.slice(0, mostLines)) {
    bytes += Buffer.byteLength(line) + 1;
    if (bytes > MOST_BYTES) break;
    kept.push(line);
  }
  return kept;
}

/** Notes are in brackets and after a blank line, so that the model does not take them for a file's text. */
export function withNotes(lines: readonly string[], ...notes: (string | false)[]): string {
  const bracketed = notes.filter(Boolean).map((note) => `[${note}]`);
  return [lines.join("\n"), ...bracketed].filter(Boolean).join("\n\n");
}
