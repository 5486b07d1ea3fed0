import { replaceTags } from "./item-tags.js";
import { splitLines } from "./markdown-lines.js";
import { BOX, type Item } from "./parse-items.js";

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
  let item = lines.slice(start, end).join("");
  const [, bullet = "- "] = BOX.exec(item) ?? [];
  if (ticked !== undefined) item = item.replace(BOX, `$1[${ticked ? "x" : " "}]`);
  item = withoutTags(item, drop);
  if (add.length > 0) item = item.replace(/\s*$/, (space) => ` ${add.join(" ")}${space}`);
  const lineEnd = /\r\n?|\n/.exec(lines[start] ?? "")?.[0] ?? /\r\n?|\n/.exec(text)?.[0] ?? "\n";
  const added = above.map((newItem) => `${bullet}[ ] ${formatItem(newItem)}${lineEnd}`);
  return bom + [...lines.slice(0, start), ...added, item, ...lines.slice(end)].join("");
}

function withoutTags(item: string, names: readonly string[]): string {
  // A tag gives way to a NUL at first, so that the space before it can go with it.
  const marked = replaceTags(item, (name, _value, whole) => {
    // Limits share one tag, as in [min=60 files=15]. The time that a person allowed stays when the others are dropped.
    const isDropped = names.includes(name) || (name === "min" && names.includes("files"));
    if (!isDropped) return whole;
    const minutes = /\bmin\s*[:=]\s*\d+/i.exec(whole);
    return minutes ? `[${minutes[0]}]` : "\0";
  });
  return marked.replace(/\s*\0/g, "");
}

export function formatItem({ id, work, doneWhen, areas, after, tags = [] }: NewItem): string {
  const list = (name: string, values: string[]): string[] =>
    values.length > 0 ? [`[${name}: ${values.join(", ")}]`] : [];
  const sentence = (words: string): string => asText(words).replace(/[^.!?]$/, "$&.");
  // These two words in the work would be read as the start of its "Done when".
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
const AREA = /^(?!\/|.*\.\.)(?:[^\s,;`<[\]\\]|(?<=\/)\[[\w.]+\]| (?=\S))+$/;

/** Tells the model about the first of its items' areas that is no such path. */
export function problemWithAreas(items: readonly { areas: string[] }[]): string | undefined {
  const area = items.flatMap(({ areas }) => areas).find((each) => !AREA.test(each));
  return area === undefined ? undefined : `${JSON.stringify(area)} is not an area. Give one relative path in each.`;
}
