import { parseTags, type Tags } from "./item-tags.js";
import { proseLines } from "./markdown-lines.js";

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

/** The start of an item, such as "- [x]". It captures the bullet and the tick. */
export const BOX = /^(\uFEFF?\s*(?:[-*+•◦‣⁃▪·–—]|\d+[.)])?\s*)\[\s*([xX✓✔]?)\s*\](?![(:[])/;
const BULLET = /^\s*(?:[-*+]|\d+[.)])\s/;
/** What may stand before an item that was pasted from elsewhere: any signs, numbers, HTML tags, and a label as in "a)". */
const MARKS = /^(?:<[^<>]*>|\p{L}{1,4}[.)](?=\s)|[^\p{L}<])*?/u;
/** A box that is escaped, drawn with other signs, or ticked with one. */
const ANY_BOX = /\\?[[［【]\s*[xX✓✔~/?!*-]?\s*\\?[\]］】](?![(:[`])|[☐☑☒□◻⬜🔲]/u;
const STARTS_WITH_ANY_BOX = new RegExp(`${MARKS.source}(?<!\`.*)(?:${ANY_BOX.source})\\s*\\S`, "u");
const STARTS_WITH_ID = /^[^\p{L}\p{N}]*(?:\d+[.)]\s+)?[*_`]*[\w.-]*\d\w*[*_`]*\s*(?:[—–:]|-+\s)/u;
const HEADING_OR_RULE = /^\s*(#+\s|---|===)/;
const DONE_WHEN = /[*_]*(?<![a-z])done\s+when[*_]*\s*:[*_]*|(?<=[.;] )[*_]*done\s+when\b[*_]*/i;
/** An id such as "A01", "7" or "auth-2.1", perhaps in bold or code, then a dash or the like, then the rest. */
const ID_AND_REST =
  /^[*_`]*((?:[a-z]+[._-])*[a-z]*\d[a-z\d]*(?:[._-][a-z]?\d+[a-z]?)*)[*_`]*(?:\s*(?:[—–:]|-+|[.)](?=\s))[*_`]*\s*|\s+)(.*)$/is;

export function parseItems(text: string): { items: Item[]; faults: Fault[] } {
  const lines = proseLines(text);
  const items: Item[] = [];
  const faults: Fault[] = [];
  let start = 0;
  while (start < lines.length) {
    const line = lines[start] ?? "";
    const [box, _bullet, tick] = BOX.exec(line) ?? [];
    if (box === undefined) {
      if (STARTS_WITH_ANY_BOX.test(line)) {
        faults.push({
          line: start + 1,
          message: 'This item starts in a way that cannot be read. Start it with "- [ ]".',
        });
      } else if (isItemWithoutBox(lines, start)) {
        faults.push({ line: start + 1, message: 'This item has no box. Start it with "- [ ]".' });
      }
      start++;
      continue;
    }
    const end = endOfItem(lines, start);
    try {
      const words = [line.slice(box.length), ...lines.slice(start + 1, end)].join(" ");
      items.push({ ...parseItem(words), ticked: tick !== "", start, end });
    } catch (error) {
      faults.push({ line: start + 1, message: error instanceof Error ? error.message : String(error) });
    }
    start = end;
  }
  return { items, faults };
}

/** A bullet or an id with a "Done when", which may be on a wrapped line, was meant to be an item. */
function isItemWithoutBox(lines: readonly string[], start: number): boolean {
  const line = lines[start] ?? "";
  const startsLikeItem = BULLET.test(line) || STARTS_WITH_ID.test(line);
  return startsLikeItem && DONE_WHEN.test(lines.slice(start, endOfItem(lines, start)).join(" "));
}

/** An item goes on over wrapped lines, and over indented ones even after a blank line. */
function endOfItem(lines: readonly string[], start: number): number {
  const indentOf = (line: string): number => line.replace(/^\uFEFF/, "").search(/\S/);
  let end = start + 1;
  for (let index = end; index < lines.length; index++) {
    const line = lines[index] ?? "";
    if (line === "") continue;
    const isIndented = indentOf(line) > indentOf(lines[start] ?? "");
    const followsBlankLine = index > end;
    const startsNewBlock = followsBlankLine || BULLET.test(line) || HEADING_OR_RULE.test(line);
    // An item that cannot be read must not pass for the end of the one above it.
    const isAnotherItem =
      STARTS_WITH_ANY_BOX.test(line) &&
      (!isIndented || DONE_WHEN.test(line) || STARTS_WITH_ID.test(line.replace(ANY_BOX, "")));
    const hasSecondDoneWhen =
      STARTS_WITH_ID.test(line) && DONE_WHEN.test(line) && DONE_WHEN.test(lines.slice(start, end).join(" "));
    if (BOX.test(line) || isAnotherItem || hasSecondDoneWhen || (startsNewBlock && !isIndented)) break;
    end = index + 1;
  }
  return end;
}

function parseItem(words: string): Omit<Item, "ticked" | "start" | "end"> {
  const { text, tags } = parseTags(words);
  const [, id, rest = ""] = ID_AND_REST.exec(text) ?? [];
  if (!id) throw new Error('This item has no id. Start it with one that holds a digit, as in "- [ ] A01 — …".');
  const found = DONE_WHEN.exec(rest);
  const doneWhen = found ? rest.slice(found.index + found[0].length).trim() : "";
  if (!/[\p{L}\p{N}]/u.test(doneWhen)) {
    throw new Error(`${id} has no "Done when:". Say how anyone can tell that it is finished.`);
  }
  // A "**" that opened before the id leaves its closing half here.
  const work = rest
    .slice(0, found?.index)
    .replace(/[\s—–,;*-]+$/, "")
    .replace(/^([^*]*)\*\*/, "$1");
  if (work === "") throw new Error(`${id} does not say what to do. Write that before "Done when:".`);
  return { ...tags, id, title: firstSentence(work), work, doneWhen };
}

function firstSentence(text: string): string {
  return text.replace(/(?<!\b(?:e\.g|i\.e|etc|vs))\.(\s+\p{Lu}.*|$)/su, "");
}
