const WIDEST_QUOTE = 300;

export type FileMatches = {
  path: string;
  lines: readonly string[];
  /** Where the match starts in each line that has one, by the line's index, in order. */
  columns: Map<number, number>;
  /** False if `lines` are not numbered as the file's own are. */
  hasOwnNumbers: boolean;
};

/** One line of a file as `grep` shows it, with any heading that goes before it. `line` counts from 1. */
export type Row = { file: FileMatches; line: number; text: string };

/**
 * With no context, each row is `path:12: text`. With context the path comes once, above rows such as `11- text` and, for
 * a match, `12: text`. No line is shown twice, and `--` stands for those left out.
 */
export function rowsOf(file: FileMatches, linesAround: number): Row[] {
  const { path, lines, columns } = file;
  const rows: Row[] = [];
  const headingAbove = (index: number): string => {
    if (linesAround === 0) return `${path}:`;
    if (rows.length === 0) return `${path}\n`;
    return rows.at(-1)?.line === index ? "" : "--\n";
  };
  for (const match of columns.keys()) {
    const start = Math.max(match - linesAround, rows.at(-1)?.line ?? 0);
    const end = Math.min(match + linesAround + 1, lines.length);
    for (let index = start; index < end; index++) {
      const quote = textAround(lines[index] ?? "", columns.get(index) ?? 0);
      const text = `${headingAbove(index)}${index + 1}${columns.has(index) ? ":" : "-"} ${quote}`;
      rows.push({ file, line: index + 1, text });
    }
  }
  return rows;
}

function textAround(line: string, column: number): string {
  const start = Math.max(0, Math.min(column - WIDEST_QUOTE / 3, line.length - WIDEST_QUOTE));
  const end = start + WIDEST_QUOTE;
  return `${start > 0 ? "…" : ""}${line.slice(start, end)}${end < line.length ? "…" : ""}`;
}
