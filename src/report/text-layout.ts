// A job summary over 1 MiB is dropped whole.
export const SUMMARY_LIMIT = 900_000;

export type Paint = (style: "bold" | "dim" | "red" | "green" | "yellow" | "cyan", text: string) => string;

export const unpainted: Paint = (_style, text) => text;

/** A heading for a terminal, with indented paragraphs below it. Empty paragraphs are left out. */
export function block(heading: string, paragraphs: readonly (readonly string[])[]): string {
  const body = paragraphs.filter((lines) => lines.length > 0).map((lines) => lines.join("\n"));
  return `${heading}\n${body.join("\n\n").replace(/^(?=.)/gm, "  ")}`;
}

/** A line for each figure that has a value. */
export function labelled(figures: readonly (readonly [name: string, text: string])[], paint: Paint): string[] {
  return figures.flatMap(([name, text]) => (text ? `${paint("dim", name.padEnd(9))} ${text}` : []));
}

/** Lines with their columns lined up. `style` is given each cell once it is padded. */
export function textTable(
  rows: readonly (readonly string[])[],
  style: (text: string, row: number, column: number) => string,
): string[] {
  const widths: number[] = [];
  for (const row of rows) for (const [at, { length }] of row.entries()) widths[at] = Math.max(widths[at] ?? 0, length);
  return rows.map((cells, row) => {
    const last = cells.findLastIndex(Boolean);
    const padded = cells
      .slice(0, last + 1)
      .map((cell, column) => (column < last ? cell.padEnd(widths[column] ?? 0) : cell));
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
