import {
  type Document,
  isAlias,
  isCollection,
  isMap,
  isNode,
  isPair,
  isScalar,
  LineCounter,
  type Node,
  parseDocument,
  type YAMLError,
  YAMLParseError,
} from "yaml";

/** What is wrong with a YAML text, in words for the person who typed it. */
export type YamlFault = { line?: number; message: string };
export type YamlText = { document: Document; lineAt(offset: number): number };

const LIMITS = { characters: 128 * 1024, values: 100_000, aliases: 1000, depth: 100 };

const STRAY_LINES = [
  { pattern: /(?<![^\n])<{7} /, message: "This is a merge conflict marker. Resolve the conflict." },
  {
    pattern: /(?<![^\n])```/,
    message: "This line is a Markdown code fence. Keep only what stands between the fences.",
  },
];

/** A whole file may have been pasted inside its Markdown fence. Those lines are emptied, so the others keep their numbers. */
export function withoutFence(text: string): string {
  const [opening, leadingSpace = "", fence = ""] = /^(\s*)(`{3,}|~{3,})[\w -]*(?=\n)/.exec(text) ?? [];
  if (!opening) return text;
  const rest = text.slice(opening.length).trimEnd();
  return rest.endsWith(`\n${fence}`) ? leadingSpace + rest.slice(0, -fence.length) : text;
}

/** A document that this gives is safe to turn into data, with `toData`. `asText` reads every value as a string. */
export function readYaml(saved: string, asText = false): YamlText | YamlFault {
  if (saved.length > LIMITS.characters) {
    return { message: "Its YAML is over 128 KiB. Keep long lists in files of their own." };
  }
  const text = withPlainIndentation(withoutFence(saved));
  for (const { pattern, message } of STRAY_LINES) {
    const found = pattern.exec(text);
    if (found) return { line: text.slice(0, found.index).split("\n").length, message };
  }

  const lineCounter = new LineCounter();
  const lineAt = (offset: number): number => lineCounter.linePos(offset).line;
  // The library's own search for a repeated key takes time that grows with the square of their number.
  const common = { lineCounter, prettyErrors: false, logLevel: "error", uniqueKeys: false } as const;
  const document = parseDocument(text, asText ? { ...common, schema: "failsafe" } : { ...common, merge: true });

  const faults = [...document.errors, ...document.warnings].sort((a, b) => a.pos[0] - b.pos[0]);
  const [syntaxError] = faults;
  const syntaxErrorLine = syntaxError ? lineAt(syntaxError.pos[0]) : Infinity;
  try {
    checkStructure(document);
  } catch (error) {
    if (!(error instanceof YAMLParseError)) throw error;
    const line = lineAt(error.pos[0]);
    if (line <= syntaxErrorLine) return { line, message: error.message };
  }
  if (!syntaxError) return { document, lineAt };
  return { line: syntaxErrorLine, message: explain(syntaxError, text.split("\n")[syntaxErrorLine - 1] ?? "") };
}

export function toData(document: Document): unknown {
  // `readYaml` has checked the size. The library's limit would also refuse a hundred harmless uses of one anchor.
  return document.toJS({ maxAliasCount: -1 });
}

/** Text pasted from a web page has no-break spaces in its indentation and after its keys. YAML takes them for letters. */
function withPlainIndentation(text: string): string {
  return text.replace(/(?<![^\n])[ \u00a0-]*(?:[\w.-]+:[ \u00a0]+)?/g, (start) => start.replaceAll("\u00a0", " "));
}

/**
 * Throws at the first repeated key, unknown alias or broken limit. The library's `maxAliasCount` cannot replace this:
 * it counts the uses of an anchor but not its size, and accepts both a value that holds itself and an empty list that
 * is doubled forty times.
 */
function checkStructure(document: Document): void {
  const sizeOfAnchor = new Map<string, number>();
  let aliases = 0;

  /** How many values a node has with its aliases written out. */
  function sizeOf(node: unknown, depth: number): number {
    if (isPair(node)) return sizeOf(node.key, depth) + sizeOf(node.value, depth);
    if (!isNode(node)) return 0;
    if (depth > LIMITS.depth) refuse(node, `This is nested more than ${LIMITS.depth} levels deep.`);
    if (isAlias(node)) {
      if (++aliases > LIMITS.aliases) refuse(node, "The file has over 1,000 aliases. Write the values out.");
      return (
        sizeOfAnchor.get(node.source) ??
        refuse(node, `YAML reads a value that starts with * as an alias. Put it in quotes: "*${node.source}".`)
      );
    }
    // An alias to this node from inside it would repeat without end.
    if (node.anchor) sizeOfAnchor.set(node.anchor, Infinity);
    if (isMap(node)) refuseRepeatedKey(node.items.map(({ key }) => key));
    let size = 1;
    for (const item of isCollection(node) ? node.items : []) size += sizeOf(item, depth + 1);
    if (size > LIMITS.values) {
      refuse(node, "With its aliases written out, this has over 100,000 values. Write out those that you need.");
    }
    if (node.anchor) sizeOfAnchor.set(node.anchor, size);
    return size;
  }
  sizeOf(document.contents, 0);
}

function refuseRepeatedKey(keys: readonly unknown[]): void {
  const seen = new Set<string>();
  for (const key of keys) {
    if (!isScalar(key) || key.source === "<<") continue;
    const name = String(key.value);
    if (seen.has(name)) refuse(key, `The key ${name} is given twice. Keep one.`);
    seen.add(name);
  }
}

function refuse(node: Node, message: string): never {
  const offset = node.range?.[0] ?? 0;
  throw new YAMLParseError([offset, offset], "IMPOSSIBLE", message);
}

function explain(fault: YAMLError, line: string): string {
  if (fault.code === "TAB_AS_INDENT" || /^ *\t/.test(line)) return "YAML allows no tabs in indentation. Use spaces.";
  if (fault.code === "MULTIPLE_DOCS") return 'A second YAML document starts here. Remove the "---" line.';
  if (fault.code === "TAG_RESOLVE_FAILED") return "YAML reads a value that starts with ! as a tag. Put it in quotes.";
  if (fault.code === "BAD_DQ_ESCAPE") {
    return "Inside double quotes a backslash starts an escape. Use single quotes, or / in a path.";
  }
  if (fault.code === "BLOCK_AS_IMPLICIT_KEY" && /: .*:(?: |$)/.test(line)) {
    return 'YAML reads ": " inside a value as the start of another key. Put the whole value in quotes.';
  }
  if (/^\s*[\w.-]+:[^\s/]/.test(line)) return 'YAML needs a space after the colon, as in "key: value".';
  if (/^\s*[\w.-]+: +(["']).*\1 *[^\s#]/.test(line)) {
    return "This value only starts with a quoted part. Put the whole of it in the other kind of quotes.";
  }
  return (
    `This is not valid YAML: ${fault.message}. Check the indentation, and put quotes around a value that holds ` +
    '": " or any of { } [ ] * ! @ `.'
  );
}
