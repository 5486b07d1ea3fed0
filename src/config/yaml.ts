import { type Document, isMap, isNode, isScalar, isSeq, LineCounter, parseDocument, visit, type YAMLError } from "yaml";
import { messageOf } from "../core/errors.js";
import { errorAt, type KeyPath, type Origin } from "./origin.js";

export type Parsed = { data: unknown; origin: Origin };

export function parseYaml(text: string, file: string): Parsed {
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter, prettyErrors: false, merge: true, logLevel: "error" });
  const lineAt = (offset: number): number => lineCounter.linePos(offset).line;

  // Text pasted from a web page has these. YAML takes them for letters, and its error would point elsewhere.
  const pasted = /^ *(?:-|[\w.-]+:)?\u00a0/m.exec(text);
  if (pasted) throw errorAt(file, lineAt(pasted.index), "This line has a no-break space. Type a plain space instead.");

  const [fault] = [...document.errors, ...document.warnings].sort((a, b) => a.pos[0] - b.pos[0]);
  visit(document, {
    Alias(_, alias) {
      const offset = alias.range?.[0] ?? 0;
      if (alias.resolve(document) || (fault && lineAt(fault.pos[0]) < lineAt(offset))) return;
      const advice = `YAML reads a value that starts with * as an alias. Put it in quotes: "*${alias.source}".`;
      throw errorAt(file, lineAt(offset), advice);
    },
  });
  if (fault) {
    const line = lineAt(fault.pos[0]);
    throw errorAt(file, line, explain(fault, text.split("\n")[line - 1] ?? "", text.slice(fault.pos[0])), fault);
  }

  keepAsWritten(document);
  const lineOf = (path: KeyPath): number | undefined => {
    const offset = offsetOf(document, path);
    return offset === undefined ? undefined : lineAt(offset);
  };
  try {
    return { data: document.toJS() ?? {}, origin: { file, lineOf } };
  } catch (error) {
    throw errorAt(file, undefined, `${messageOf(error)}. Write the values out instead of using aliases.`, error);
  }
}

/** Splits a Markdown file into its front matter and its body. */
export function parseFrontMatter(text: string, file: string): Parsed & { body: string } {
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
  return { ...parsed, body: rest.slice(closing.index + closing[0].length).trim() };
}

function explain(fault: YAMLError, line: string, from: string): string {
  if (fault.code === "TAB_AS_INDENT" || /^ *\t/.test(line)) return "YAML allows no tabs in indentation. Use spaces.";
  if (fault.code === "DUPLICATE_KEY") return `The key ${/^[^:\n]*/.exec(from)?.[0].trim()} is given twice. Keep one.`;
  if (fault.code === "MULTIPLE_DOCS") return 'A second YAML document starts here. Remove the "---" line.';
  if (fault.code === "TAG_RESOLVE_FAILED") return "YAML reads a value that starts with ! as a tag. Put it in quotes.";
  if (fault.code === "BAD_DQ_ESCAPE") {
    return "Inside double quotes a backslash starts an escape. Use single quotes, or / in a path.";
  }
  if (fault.code === "BLOCK_AS_IMPLICIT_KEY" && /: .*:(?: |$)/.test(line)) {
    return 'YAML reads ": " inside a value as the start of another key. Put the whole value in quotes.';
  }
  return (
    `This is not valid YAML: ${fault.message}. Check the indentation, and put quotes around a value that holds ` +
    '": " or any of { } [ ] * ! @ `.'
  );
}

/**
 * Each setting knows its own type, so `root: 1.10` and `verify: true` stay as they were written. Only a task's options
 * have no schema, and take YAML's types.
 */
function keepAsWritten(document: Document): void {
  visit(document, {
    Pair: (_, { key }) =>
      isScalar(key) && /^(?:options|defaultOptions)$/.test(`${key.value}`) ? visit.SKIP : undefined,
    Scalar(_, scalar) {
      if (typeof scalar.value === "number" || typeof scalar.value === "boolean") scalar.value = scalar.source;
    },
  });
}

/** Where the deepest part of a path that the document has begins. */
function offsetOf(document: Document, path: KeyPath): number | undefined {
  let node: unknown = document.contents;
  let offset: number | undefined;
  for (const part of path) {
    const pair = isMap(node) ? node.items.find(({ key }) => isScalar(key) && `${key.value}` === part) : undefined;
    const item: unknown = isSeq(node) && typeof part === "number" ? node.items[part] : undefined;
    const mark = pair?.key ?? item;
    if (!isNode(mark)) break;
    offset = mark.range?.[0];
    node = pair ? pair.value : item;
  }
  return offset;
}
