import { replaceTags } from "./item-tags.js";
import { BOX, type Item, splitLines } from "./parse-items.js";

/** An item that a model wrote. */
export type NewItem = { id: string; work: string; doneWhen: string; areas: string[]; after: string[]; tags?: string[] };

export type ItemEdit = {
  ticked?: boolean;
  /** The names of tags to remove. */
  drop?: string[];
  /** Tags to add, with their brackets. */
  add?: string[];
  /** Items to put above it. */
  above?: NewItem[];
};

/** Changes one item of `items.md`, and leaves every other byte as the person wrote it. */
export function editItem(
  text: string,
  { start, end }: Item,
  { ticked, drop = [], add = [], above = [] }: ItemEdit,
): string {
  const [bom = ""] = /^\uFEFF/.exec(text) ?? [];
  const lines = splitLines(text.slice(bom.length));
  let own = lines.slice(start, end).join("");
  const [, bullet = "- "] = BOX.exec(own) ?? [];
  if (ticked !== undefined) own = own.replace(BOX, `$1[${ticked ? "x" : " "}]`);
  // The time that a person allowed may share its tag with the limits that we raise.
  own = replaceTags(own, (name, _value, whole) => {
    if (!drop.includes(name) && !(name === "min" && drop.includes("files"))) return whole;
    const minutes = /\bmin\s*[:=]\s*\d+/i.exec(whole);
    return minutes ? `[${minutes[0]}]` : "\0";
  }).replace(/\s*\0/g, "");
  if (add.length > 0) own = own.replace(/\s*$/, (space) => ` ${add.join(" ")}${space}`);
  const lineEnd = /\r\n?|\n/.exec(lines[start] ?? "")?.[0] ?? /\r\n?|\n/.exec(text)?.[0] ?? "\n";
  const added = above.map((item) => `${bullet}[ ] ${formatItem(item)}${lineEnd}`);
  return bom + [...lines.slice(0, start), ...added, own, ...lines.slice(end)].join("");
}

export function formatItem({ id, work, doneWhen, areas, after, tags = [] }: NewItem): string {
  const list = (name: string, values: string[]): string[] =>
    values.length > 0 ? [`[${name}: ${values.join(", ")}]`] : [];
  const sentence = (words: string): string => asText(words).replace(/[^.!?]$/, "$&.");
  const what = sentence(work).replace(/\b(done)\s+(when)\b/gi, "$1, $2");
  return [
    `${id} — ${what} Done when: ${sentence(doneWhen)}`,
    ...list("areas", areas),
    ...list("after", after),
    ...tags,
  ].join(" ");
}

/** A model's words on one line, where they can make no tag, item, link or HTML. */
export function asText(words: string): string {
  const line = words.replace(/[\s\p{Cc}]+/gu, " ").trim();
  // An unpaired backtick would hide the tags that follow, and brackets in code could be a tag once a later one closes it.
  return line.replace(/(?<!`)`[^`]+`(?!`)|[\\[<`]/g, (part) => (part.length > 1 ? part : `\\${part}`));
}

/** A path or a glob that can stand in an `areas` tag. */
export const AREA = /^(?!\/|.*\.\.)(?:[^\s,;`<[\]\\]|(?<=\/)\[[\w.]+\]| (?=\S))+$/;
