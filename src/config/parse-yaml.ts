import { type Document, isMap, isNode, isScalar, isSeq, visit } from "yaml";
import { messageOf } from "../core/errors.js";
import { readYaml, toData, withoutFence } from "../core/read-yaml.js";
import { errorAt, type KeyPath, type Origin } from "./error-location.js";
import { spelledAs } from "./value-schemas.js";

export type Parsed = { data: unknown; origin: Origin };

export function parseYaml(text: string, file: string): Parsed {
  const yaml = readYaml(text);
  if ("message" in yaml) throw errorAt(file, yaml.line, yaml.message);
  const { document, lineAt } = yaml;
  keepAsWritten(document);
  const lineOf = (path: KeyPath): number | undefined => {
    const offset = offsetOf(document, path);
    return offset === undefined ? undefined : lineAt(offset);
  };
  try {
    return { data: toData(document) ?? {}, origin: { file, lineOf } };
  } catch (error) {
    throw errorAt(file, undefined, `This is not valid YAML: ${messageOf(error)}.`, error);
  }
}

/** Splits a Markdown file into its front matter and its body. */
export function parseFrontMatter(saved: string, file: string): Parsed & { body: string } {
  const text = withoutFence(saved);
  const opening = /^\s*---[ \t]*(?:\n|$)/.exec(text)?.[0];
  if (opening === undefined) {
    throw errorAt(file, 1, 'The front matter is missing. Start the file with its settings between two "---" lines.');
  }
  const rest = text.slice(opening.length);
  const closing = /^(?:---|\.\.\.)[ \t]*$/m.exec(rest);
  if (!closing) {
    const line = opening.trimEnd().split("\n").length;
    throw errorAt(file, line, 'The front matter is never closed. Add a "---" line after the last setting.');
  }
  // The opening lines stay, empty, so that YAML's line numbers are the file's.
  const parsed = parseYaml(opening.replace(/[^\n]/g, "") + rest.slice(0, closing.index), file);
  const body = rest.slice(closing.index + closing[0].length);
  const conflict = findConflictMarker(body);
  if (conflict !== undefined) {
    const line = text.slice(0, text.length - body.length + conflict).split("\n").length;
    throw errorAt(file, line, "This is a merge conflict marker. Resolve the conflict.");
  }
  return { ...parsed, body: body.trim() };
}

/** Instructions may show a conflict on purpose, so one that follows a code fence does not count. */
function findConflictMarker(body: string): number | undefined {
  const start = /^<{7} /m.exec(body)?.index;
  if (start === undefined || !body.includes("\n>>>>>>> ")) return undefined;
  return /^(?:```|~~~)/m.test(body.slice(0, start)) ? undefined : start;
}

/**
 * Each setting knows its own type, so `root: 1.10` and `verify: true` stay as they were written. Only a task's options
 * have no schema, and take YAML's types.
 */
function keepAsWritten(document: Document): void {
  visit(document, {
    Pair: (_, { key }) =>
      isScalar(key) && /^(?:options|defaultOptions)$/i.test(String(key.value)) ? visit.SKIP : undefined,
    Scalar(_, scalar) {
      if (typeof scalar.value === "number" || typeof scalar.value === "boolean") scalar.value = scalar.source;
    },
  });
}

/** Where a setting is written, or else the nearest one above it that the document has. */
function offsetOf(document: Document, path: KeyPath): number | undefined {
  let node: unknown = document.contents;
  let offset: number | undefined;
  for (const part of path) {
    const child = childOf(node, part);
    if (!isNode(child?.start)) break;
    offset = child.start.range?.[0];
    node = child.value;
  }
  return offset;
}

/** `start` is the key of a map's entry, or the item itself in a list. */
function childOf(node: unknown, part: PropertyKey): { start: unknown; value: unknown } | undefined {
  if (isSeq(node) && typeof part === "number") return { start: node.items[part], value: node.items[part] };
  if (!isMap(node)) return undefined;
  const names = node.items.map(({ key }) => (isScalar(key) ? String(key.value) : ""));
  const name = names.includes(String(part)) ? String(part) : spelledAs(String(part), names);
  const pair = node.items[names.indexOf(name)];
  return pair && { start: pair.key, value: pair.value };
}
