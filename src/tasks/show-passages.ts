import type { LineRange } from "../index.js";

export const LEFT_OUT = "[…]";

/** These passages of a text, each under the headings that stand above it, with a mark wherever lines are left out. */
export function showPassages(text: string, passages: readonly LineRange[], path = ""): string {
  const lines = text.split(/\r?\n/);
  const headings = /\.(?:md|mdx|markdown|rst|adoc)$/i.test(path) ? findHeadings(lines) : [];
  const shown = new Set<number>();
  for (const [first, last] of passages) {
    for (const { line } of headingsAbove(headings, first)) shown.add(line);
    for (let line = first; line <= last; line++) shown.add(line);
  }
  const rows: string[] = [];
  let lastShown = 0;
  const markGapBefore = (line: number): void => {
    const skipped = lines.slice(lastShown, line - 1);
    if (skipped.length > 0) rows.push(skipped.some((each) => each.trim() !== "") ? LEFT_OUT : "");
  };
  for (const line of [...shown].sort((a, b) => a - b)) {
    markGapBefore(line);
    rows.push(lines[line - 1] ?? "");
    lastShown = line;
  }
  markGapBefore(lines.length + 1);
  return rows.join("\n");
}

type Heading = { line: number; level: number };

/** Headings that start with signs, as in Markdown and AsciiDoc, and underlined ones. A miss only loses some context. */
function findHeadings(lines: readonly string[]): Heading[] {
  const headings: Heading[] = [];
  const underlines: string[] = [];
  let inFence = false;
  for (const [index, line] of lines.entries()) {
    if (/^\s*```/.test(line)) inFence = !inFence;
    if (inFence) continue;
    const signs = /^(#{1,6}|={1,6}) \S/.exec(line)?.[1];
    const underline = line.trim() !== "" && /^([=\-~^"+*])\1{2,}\s*$/.exec(lines[index + 1] ?? "")?.[1];
    if (signs) {
      headings.push({ line: index + 1, level: signs.length });
    } else if (underline && !line.includes(": ")) {
      if (!underlines.includes(underline)) underlines.push(underline);
      headings.push({ line: index + 1, level: underlines.indexOf(underline) + 1 });
    }
  }
  return headings;
}

function headingsAbove(headings: readonly Heading[], line: number): Heading[] {
  const above: Heading[] = [];
  for (const heading of headings.filter((each) => each.line <= line).reverse()) {
    if (heading.level < (above.at(-1)?.level ?? Number.POSITIVE_INFINITY)) above.push(heading);
  }
  return above;
}
