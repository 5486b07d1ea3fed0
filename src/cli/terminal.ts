import type { Paint } from "../report/text-layout.js";

const CODES = { bold: [1, 22], dim: [2, 22], red: [31, 39], green: [32, 39], yellow: [33, 39], cyan: [36, 39] };
const NARROWEST = 40;

export function painterFor(stream: NodeJS.WriteStream): Paint {
  const coloured = stream.isTTY && stream.hasColors();
  return (style, text) => (coloured ? `\x1b[${CODES[style][0]}m${text}\x1b[${CODES[style][1]}m` : text);
}

/** A terminal gets long lines broken between words, under their own indent. A pipe gets them whole, for grep. */
export async function print(stream: NodeJS.WriteStream, text: string): Promise<void> {
  const wrap = stream.isTTY && stream.columns >= NARROWEST ? (await import("wrap-ansi")).default : undefined;
  const fit = (line: string): string => {
    const lead = /^ *(\d+\. )?/.exec(line)?.[0] ?? "";
    if (!wrap || lead.length > NARROWEST / 2) return line;
    const rows = wrap(line.slice(lead.length), stream.columns - lead.length, { trim: false }).split("\n");
    const hanging = `\n${" ".repeat(lead.length)}`;
    return lead + rows.map((row, index) => (index > 0 ? row.trim() : row.trimEnd())).join(hanging);
  };
  stream.write(`${text.split("\n").map(fit).join("\n")}\n`);
}
