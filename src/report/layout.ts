// A job summary over 1 MiB is dropped whole.
export const SUMMARY_LIMIT = 900_000;

/** Lines with their columns lined up. `style` is given each cell once it is padded. */
export function textTable(
  rows: readonly (readonly string[])[],
  style: (text: string, row: number, column: number) => string,
): string[] {
  const width = (column: number): number => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  return rows.map((cells, row) => {
    const last = cells.findLastIndex(Boolean);
    const padded = cells.slice(0, last + 1).map((cell, column) => (column < last ? cell.padEnd(width(column)) : cell));
    return padded.map((cell, column) => style(cell, row, column)).join("  ");
  });
}

/** A table in pieces, one for each row. The cells must be Markdown already. */
export function markdownTable(head: readonly string[], rows: readonly (readonly string[])[]): string[] {
  // A bar ends a cell even inside a code span.
  const line = (cells: readonly string[]): string =>
    `| ${cells.map((cell) => cell.replace(/(?<!\\)\|/g, "\\|")).join(" | ")} |\n`;
  return [`\n${line(head)}${line(head.map(() => "---"))}`, ...rows.map(line)];
}

/** As many pieces as a job summary has room for. */
export function fitBytes(pieces: readonly string[]): string {
  let room = SUMMARY_LIMIT;
  const end = pieces.findIndex((piece) => {
    room -= Buffer.byteLength(piece);
    return room < 0;
  });
  return end < 0 ? pieces.join("") : `${pieces.slice(0, end).join("")}\nThe rest is in the \`result\` output.\n`;
}
