import { parseTags, type Tags } from "./item-tags.js";

export type Item = Tags & {
  id: string;
  title: string;
  /** All that comes before "Done when", of which the title is the first sentence. */
  work: string;
  doneWhen: string;
  ticked: boolean;
  /** Its lines in the file, counted from 0; `end` is exclusive. */
  start: number;
  end: number;
};

/** A fault of a plan, with the line that has it, counted from 1. */
export type Fault = { line: number; message: string };

export const BOX = /^(\uFEFF?\s*(?:[-*+]|\d+[.)])?\s*)\[\s*([xX✓✔]?)\s*\](?![(:[])/;
const BULLET = /^\s*(?:[-*+]|\d+[.)])\s/;
const DONE_WHEN = /[*_]*(?<![a-z])done\s+when[*_]*\s*:[*_]*|(?<=[.;] )[*_]*done\s+when\b[*_]*/i;
const ID =
  /^[*_`]*((?:[a-z]+[._-])*[a-z]*\d[a-z\d]*(?:[._-][a-z]?\d+[a-z]?)*)[*_`]*(?:\s*(?:[—–:]|-+|[.)](?=\s))[*_`]*\s*|\s+)(.*)$/is;

export function splitLines(text: string): string[] {
  return text.match(/[^\r\n]*(?:\r\n?|\n)|[^\r\n]+/g) ?? [];
}

/** The lines of a Markdown file, with code blocks and comments left blank. */
export function plainLines(text: string): string[] {
  const hidden =
    /^[ \t]*(`{3,}|~{3,})[^`\r\n]*$[\s\S]*?(?:^[ \t]*\1[`~]*[ \t]*$|(?![\s\S]))|`[^`\r\n]+`|\\.|<!--[\s\S]*?-->/gm;
  const shown = text.replace(hidden, (part, fence) =>
    fence || part.startsWith("<") ? part.replace(/[^\r\n]/g, " ") : part,
  );
  return splitLines(shown).map((line) => line.trimEnd());
}

export function parseItems(text: string): { items: Item[]; faults: Fault[] } {
  const lines = plainLines(text);
  const items: Item[] = [];
  const faults: Fault[] = [];
  for (let start = 0, end = 1; start < lines.length; start = end++) {
    const line = lines[start] ?? "";
    const [box, , tick] = BOX.exec(line) ?? [];
    if (box === undefined) {
      // Its "Done when" may be on a wrapped line.
      const bare = BULLET.test(line) && DONE_WHEN.test(lines.slice(start, endOfItem(lines, start)).join(" "));
      if (bare) faults.push({ line: start + 1, message: 'This item has no box. Start it with "- [ ]".' });
      continue;
    }
    end = endOfItem(lines, start);
    try {
      const words = [line.slice(box.length), ...lines.slice(start + 1, end)].join(" ");
      items.push({ ...parseItem(words), ticked: tick !== "", start, end });
    } catch (error) {
      faults.push({ line: start + 1, message: error instanceof Error ? error.message : String(error) });
    }
  }
  return { items, faults };
}

/** An item goes on over wrapped lines, and over indented ones even after a blank line. */
function endOfItem(lines: readonly string[], start: number): number {
  const indent = (line: string): number => line.replace(/^\uFEFF/, "").search(/\S/);
  let end = start + 1;
  for (let at = end; at < lines.length; at++) {
    const line = lines[at] ?? "";
    if (line === "") continue;
    const indented = indent(line) > indent(lines[start] ?? "");
    if (BOX.test(line) || (!indented && (at > end || BULLET.test(line) || /^\s*(#+\s|---|===)/.test(line)))) break;
    end = at + 1;
  }
  return end;
}

function parseItem(words: string): Omit<Item, "ticked" | "start" | "end"> {
  const { text, tags } = parseTags(words);
  const [, id, rest = ""] = ID.exec(text) ?? [];
  if (!id) throw new Error('This item has no id. Start it with one that holds a digit, as in "- [ ] A01 — …".');
  const found = DONE_WHEN.exec(rest);
  const doneWhen = found ? rest.slice(found.index + found[0].length).trim() : "";
  if (!/[\p{L}\p{N}]/u.test(doneWhen))
    throw new Error(`${id} has no "Done when:". Say how anyone can tell that it is finished.`);
  const work = rest
    .slice(0, found?.index)
    .replace(/[\s—–,;*-]+$/, "")
    .replace(/^([^*]*)\*\*/, "$1");
  if (work === "") throw new Error(`${id} does not say what to do. Write that before "Done when:".`);
  const title = work.replace(/(?<!\b(?:e\.g|i\.e|etc|vs))\.(\s+\p{Lu}.*|$)/su, "");
  return { ...tags, id, title, work, doneWhen };
}
