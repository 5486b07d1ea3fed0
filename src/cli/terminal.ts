import { styleText } from "node:util";
import { type Paint, unpainted } from "../report/text-layout.js";

const NARROWEST = 40;

export function painterFor(stream: NodeJS.WriteStream): Paint {
  if (!stream.isTTY || !stream.hasColors()) return unpainted;
  // Node would otherwise ask standard output whether it has colours, whichever stream this is.
  return (style, text) => styleText(style, text, { validateStream: false });
}

/** A terminal gets long lines broken between words, under their own indent. A pipe gets them whole, for grep. */
export async function print(stream: NodeJS.WriteStream, text: string): Promise<void> {
  const wraps = stream.isTTY && stream.columns >= NARROWEST;
  stream.write(`${wraps ? await wrapLines(text, stream.columns) : text}\n`);
}

async function wrapLines(text: string, columns: number): Promise<string> {
  const { default: wrap } = await import("wrap-ansi");
  const wrapLine = (line: string): string => {
    // The number of a list item counts as indent.
    const indent = /^ *(\d+\. )?/.exec(line)?.[0] ?? "";
    if (indent.length > NARROWEST / 2) return line;
    const rows = wrap(line.slice(indent.length), columns - indent.length, { trim: false }).split("\n");
    const trimmed = rows.map((row, index) => (index > 0 ? row.trim() : row.trimEnd()));
    return indent + trimmed.join(`\n${" ".repeat(indent.length)}`);
  };
  return text.split("\n").map(wrapLine).join("\n");
}
