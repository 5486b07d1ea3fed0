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
} from "yaml";

/** What is wrong with a YAML text, in words for the person who typed it. */
export type YamlFault = { line?: number; message: string };
export type YamlText = { document: Document; lineAt(offset: number): number };

const LIMITS = { characters: 128 * 1024, values: 100_000, aliases: 1000, depth: 100 };

const STRAY_LINES: [RegExp, string][] = [
  [/(?<![^\n])<{7} /, "This is a merge conflict marker. Resolve the conflict."],
  [/(?<![^\n])```/, "This line is a Markdown code fence. Keep only what stands between the fences."],
];

/** A whole file may have been pasted inside its Markdown fence. Those lines are emptied, so the others keep their numbers. */
export function withoutFence(text: string): string {
  const [opening = "", before = "", fence = ""] = /^(\s*)(`{3,}|~{3,})[\w -]*(?=\n)/.exec(text) ?? [];
  const rest = text.slice(opening.length).trimEnd();
  return opening && rest.endsWith(`\n${fence}`) ? before + rest.slice(0, -fence.length) : text;
}

/** A document that this gives is safe to turn into data, with `toData`. `asText` reads every value as a string. */
export function readYaml(saved: string, asText = false): YamlText | YamlFault {
  if (saved.length > LIMITS.characters)
    return { message: "Its YAML is over 128 KiB. Keep long lists in files of their own." };
  // Text pasted from a web page is indented with no-break spaces, which YAML takes for letters.
  const text = withoutFence(saved).replace(/(?<![^\n])[ \u00a0-]*(?:[\w.-]+:[ \u00a0]+)?/g, (start) =>
    start.replaceAll("\u00a0", " "),
  );
  for (const [pattern, message] of STRAY_LINES) {
    const found = pattern.exec(text);
    if (found) return { line: text.slice(0, found.index).split("\n").length, message };
  }

  const lineCounter = new LineCounter();
  const lineAt = (offset: number): number => lineCounter.linePos(offset).line;
  // The library's own search for a repeated key takes time that grows with the square of their number.
  const common = { lineCounter, prettyErrors: false, logLevel: "error", uniqueKeys: false } as const;
  const document = parseDocument(text, asText ? { ...common, schema: "failsafe" } : { ...common, merge: true });
  const [error] = [...document.errors, ...document.warnings].sort((a, b) => a.pos[0] - b.pos[0]);
  const flaw = findFlaw(document);
  if (flaw && (!error || lineAt(flaw.offset) <= lineAt(error.pos[0])))
    return { line: lineAt(flaw.offset), message: flaw.message };
  if (!error) return { document, lineAt };
  const line = lineAt(error.pos[0]);
  return { line, message: explain(error, text.split("\n")[line - 1] ?? "") };
}

export function toData(document: Document): unknown {
  // The library's count misses what merge keys repeat, and refuses a hundred harmless uses of one anchor.
  return document.toJS({ maxAliasCount: -1 });
}

class Flaw extends Error {
  readonly offset: number;

  constructor(node: Node, message: string) {
    super(message);
    this.offset = node.range?.[0] ?? 0;
  }
}

/** Walks the document once, and works out how many values it has with its aliases written out. */
function findFlaw(document: Document): Flaw | undefined {
  const anchors = new Map<string, number>();
  let aliases = 0;
  function count(node: unknown, depth: number): number {
    if (isPair(node)) return count(node.key, depth) + count(node.value, depth);
    if (!isNode(node)) return 0;
    if (depth > LIMITS.depth) throw new Flaw(node, `This is nested more than ${LIMITS.depth} levels deep.`);
    if (isAlias(node)) {
      if (++aliases > LIMITS.aliases) throw new Flaw(node, "The file has over 1,000 aliases. Write the values out.");
      const advice = `YAML reads a value that starts with * as an alias. Put it in quotes: "*${node.source}".`;
      const size = anchors.get(node.source);
      if (size === undefined) throw new Flaw(node, advice);
      return size;
    }
    // Until its end is reached, an alias to this node is one to itself.
    if (node.anchor) anchors.set(node.anchor, Number.POSITIVE_INFINITY);
    if (isMap(node)) refuseRepeatedKey(node.items.map(({ key }) => key));
    let size = 1;
    for (const item of isCollection(node) ? node.items : []) size += count(item, depth + 1);
    if (size > LIMITS.values)
      throw new Flaw(
        node,
        "With its aliases written out, this has over 100,000 values. Write out those that you need.",
      );
    if (node.anchor) anchors.set(node.anchor, size);
    return size;
  }
  try {
    count(document.contents, 0);
    return undefined;
  } catch (error) {
    if (error instanceof Flaw) return error;
    throw error;
  }
}

function refuseRepeatedKey(keys: readonly unknown[]): void {
  const seen = new Set<string>();
  for (const key of keys) {
    if (!isScalar(key) || key.source === "<<") continue;
    if (seen.has(String(key.value))) throw new Flaw(key, `The key ${String(key.value)} is given twice. Keep one.`);
    seen.add(String(key.value));
  }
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
  if (/^\s*[\w.-]+: +(["']).*\1 *[^\s#]/.test(line))
    return "This value only starts with a quoted part. Put the whole of it in the other kind of quotes.";
  return (
    `This is not valid YAML: ${fault.message}. Check the indentation, and put quotes around a value that holds ` +
    '": " or any of { } [ ] * ! @ `.'
  );
}
