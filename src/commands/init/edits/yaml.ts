import { isDeepStrictEqual } from "node:util";
import { isMap, isNode, isScalar, isSeq, parseDocument, stringify, type YAMLMap } from "yaml";
import {
  addAfterLast,
  appendLines,
  indentAt,
  indented,
  insertBelow,
  type Range,
  type Style,
  splice,
  startOfLine,
} from "./splice.js";

export function yamlScalar(text: string, quote: Style["quote"] = '"'): string {
  return stringify(text, { lineWidth: 0, blockQuote: false, singleQuote: quote === "'" }).trim();
}

/** The file's outermost mapping. Undefined if it has none, or is not valid. */
export function yamlMapOf(text: string): YAMLMap | undefined {
  const { contents, errors } = parseDocument(text);
  return errors.length === 0 && isMap(contents) ? contents : undefined;
}

/** Without the line end and the comments that may follow. */
export function rangeOf(text: string, node: unknown): Range {
  if ((isMap(node) || isSeq(node)) && !node.flow) {
    const last = isMap(node) ? node.items.at(-1)?.value : node.items.at(-1);
    if (isNode(last)) return { start: node.range?.[0] ?? 0, end: rangeOf(text, last).end };
  }
  const [start = 0, end = 0] = (isNode(node) && node.range) || [];
  return { start, end: start + text.slice(start, end).trimEnd().length };
}

/** Adds entries at the end of a mapping that has one to a line. */
export function addToMap(text: string, map: unknown, lines: string): string | undefined {
  if (!isMap(map) || map.flow) return undefined;
  const { start, end } = rangeOf(text, map);
  return insertBelow(text, end, indented(lines, " ".repeat(start - startOfLine(text, start))));
}

/** Adds strings to the list under a key of the outermost mapping, or to the lines of a text there. */
export function addToYamlList(text: string, key: string, items: string[], style: Style): string | undefined {
  const list = yamlMapOf(text)?.get(key, true);
  if (isScalar(list) && list.type === "BLOCK_LITERAL") return addLinesToText(text, key, items);
  const old = dataOf(text)?.[key] ?? [];
  if (!Array.isArray(old)) return undefined;
  return ifItGives(key, [...old, ...items], text, withItems(text, key, list, items, style));
}

function withItems(text: string, key: string, list: unknown, items: string[], style: Style): string {
  const last = isSeq(list) && list.items.length > 0 ? rangeOf(text, list.items.at(-1)) : undefined;
  const lastQuote = last && text[last.start];
  const written = items.map((item) =>
    yamlScalar(item, lastQuote === "'" || lastQuote === '"' ? lastQuote : style.quote),
  );
  if (isSeq(list) && list.flow) return addAfterLast(text, rangeOf(text, list), last, written.join(", "));
  const lines = written.map((item) => `- ${item}`).join("\n");
  if (last) return insertBelow(text, last.end, indented(lines, indentAt(text, last.start)));
  return appendLines(text, `${key}:\n${indented(lines, "  ")}`);
}

/** Adds alternatives to the regular expression under a key of the outermost mapping. */
export function addToYamlPattern(text: string, key: string, patterns: string[]): string | undefined {
  const added = patterns.join("|");
  const node = yamlMapOf(text)?.get(key, true);
  if (node === undefined) return ifItGives(key, added, text, appendLines(text, `${key}: ${yamlScalar(added)}`));
  if (!isScalar(node) || typeof node.value !== "string" || node.value.trim() === "") return undefined;
  // Only a verbose expression may go on over several lines.
  if (node.type === "BLOCK_LITERAL" || node.type === "BLOCK_FOLDED") {
    return node.value.startsWith("(?x)") ? addLinesToText(text, key, [`|${added}`]) : undefined;
  }
  const { end } = rangeOf(text, node);
  const at = node.type === "PLAIN" ? end : end - 1;
  const written = node.type === "QUOTE_DOUBLE" ? added.replaceAll("\\", "\\\\") : added;
  return ifItGives(key, `${node.value}|${added}`, text, splice(text, at, at, `|${written}`));
}

function addLinesToText(text: string, key: string, lines: string[]): string | undefined {
  const { start, end } = rangeOf(text, yamlMapOf(text)?.get(key, true));
  const indent = /\n( +)\S/.exec(text.slice(start, end))?.[1];
  if (indent === undefined) return undefined;
  const edited = insertBelow(text, end, indented(lines.join("\n"), indent));
  return ifItGives(key, dataOf(edited)?.[key], text, edited);
}

/** The edited text, if it reads as the old one does but for this value. */
function ifItGives(key: string, value: unknown, text: string, edited: string): string | undefined {
  const before = dataOf(text);
  return before && isDeepStrictEqual(dataOf(edited), { ...before, [key]: value }) ? edited : undefined;
}

function dataOf(text: string): Record<string, unknown> | undefined {
  const document = parseDocument(text);
  return document.errors.length === 0 ? Object(document.toJS() ?? {}) : undefined;
}
