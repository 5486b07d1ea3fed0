import { parseExpression } from "@babel/parser";
import type { ArrayExpression, Node, ObjectExpression } from "@babel/types";
import { addAfterLast, endOfLine, indentAt, indented, type Range, splice, startOfLine } from "./splice.js";

/**
 * Adds strings to the list at a path of a JSON file, which may have comments. A missing list is made, and begins with
 * `first`. A list stays on one line while that fits `width`, as formatters have it. Undefined where this cannot be done.
 */
export function addToJsonList(
  text: string,
  path: string[],
  items: string[],
  width: number,
  first: string[] = [],
): string | undefined {
  let node = parseIfValid(text);
  for (const [depth, key] of path.entries()) {
    if (node?.type !== "ObjectExpression") return undefined;
    const value = valueAt(node, key);
    if (!value) return addProperty(text, node, path.slice(depth), [...first, ...items], width);
    node = value;
  }
  return node?.type === "ArrayExpression" ? addItems(text, node, items, width) : undefined;
}

function parseIfValid(text: string): Node | undefined {
  try {
    return parseExpression(text);
  } catch {
    return undefined;
  }
}

function valueAt(object: ObjectExpression, key: string): Node | undefined {
  const properties = object.properties.filter((each) => each.type === "ObjectProperty");
  return properties.findLast((each) => each.key.type === "StringLiteral" && each.key.value === key)?.value;
}

function addItems(text: string, list: ArrayExpression, items: string[], width: number): string {
  const brackets = rangeOf(list);
  const old = list.elements.filter((each) => each !== null).map(rangeOf);
  const added = items.map((item) => JSON.stringify(item));
  const source = text.slice(brackets.start, brackets.end);
  if (source.includes("\n") && old.length > 0) return addAfterLast(text, brackets, old.at(-1), added.join(",\n"));

  const oldItems = old.map(({ start, end }) => text.slice(start, end));
  const inline = addAfterLast(text, brackets, old.at(-1), added.join(", "));
  const fits = widthOf(inline.slice(startOfLine(inline, brackets.start), endOfLine(inline, brackets.start))) <= width;
  const isPlain = source === `[${oldItems.join(", ")}]`;
  if (fits || !isPlain) return inline;
  const lines = indented(broken(text, "[]", [...oldItems, ...added]), indentAt(text, brackets.start));
  return splice(text, brackets.start, brackets.end, lines.trimStart());
}

function addProperty(text: string, object: ObjectExpression, path: string[], items: string[], width: number): string {
  const braces = rangeOf(object);
  const last = object.properties.map(rangeOf).at(-1);
  const unit = unitOf(text);
  const outer = indentAt(text, braces.start);
  const quotedItems = items.map((item) => JSON.stringify(item));
  const property = ([key, ...rest]: string[], indent: string): string => {
    if (rest.length > 0) return `"${key}": ${broken(text, "{}", [property(rest, indent + unit)])}`;
    const inline = `"${key}": [${quotedItems.join(", ")}]`;
    return widthOf(indent + inline) <= width ? inline : `"${key}": ${broken(text, "[]", quotedItems)}`;
  };
  const added = property(path, outer + unit);
  if (last) return addAfterLast(text, braces, last, added);
  const isBare = text.slice(braces.start, braces.end) === "{}";
  return splice(
    text,
    braces.start + 1,
    braces.start + 1,
    `\n${indented(added, outer + unit)}${isBare ? `\n${outer}` : ""}`,
  );
}

/** An item to a line, with a comma after the last if the file has such commas. */
function broken(text: string, [opening, closing]: string, items: string[]): string {
  const lastComma = /,\s*[\]}]\s*$/m.test(text) ? "," : "";
  return `${opening}\n${indented(items.join(",\n"), unitOf(text))}${lastComma}\n${closing}`;
}

/** One level of the file's indentation. */
function unitOf(text: string): string {
  return /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
}

/** Formatters count a tab as two columns unless they are told otherwise. */
function widthOf(line: string): number {
  return line.replaceAll("\t", "  ").length;
}

function rangeOf({ start, end }: Node): Range {
  return { start: start ?? 0, end: end ?? 0 };
}
