export type Paint = (style: "bold" | "dim" | "red" | "green" | "yellow" | "cyan", text: string) => string;

export const unpainted: Paint = (_style, text) => text;

/** A heading for a terminal, with indented paragraphs below it. Empty paragraphs are left out. */
export function textBlock(heading: string, paragraphs: readonly (readonly string[])[]): string {
  const body = paragraphs.filter((lines) => lines.length > 0).map((lines) => lines.join("\n"));
  return `${heading}\n${body.join("\n\n").replace(/^(?=.)/gm, "  ")}`;
}

/** A line for each figure that has a value. */
export function labelled(figures: readonly (readonly [name: string, text: string])[], paint: Paint): string[] {
  return figures.filter(([, text]) => text).map(([name, text]) => `${paint("dim", name.padEnd(9))} ${text}`);
}

/** Lines with their columns lined up. `style` is given each cell once it is padded. */
export function textTable(
  rows: readonly (readonly string[])[],
  style: (text: string, row: number, column: number) => string,
): string[] {
  const widths: number[] = [];
  for (const cells of rows) {
    for (const [column, cell] of cells.entries()) widths[column] = Math.max(widths[column] ?? 0, cell.length);
  }
  return rows.map((cells, row) => {
    // No line ends in padding.
    const last = cells.findLastIndex(Boolean);
    const padded = cells
      .slice(0, last + 1)
      .map((cell, column) => (column < last ? cell.padEnd(widths[column] ?? 0) : cell));
    return padded.map((cell, column) => style(cell, row, column)).join("  ");
  });
}
