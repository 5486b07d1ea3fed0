import { parse as parseToml } from "smol-toml";
import { isMap, isScalar, parseDocument } from "yaml";

type Range = { start: number; end: number };

const PROSE_KEY = /^(?:title|description|summary)$/i;
const TOML_STRING = /^(\w+)([ \t]*=[ \t]*)("""|'''|"|')((?:\\.|[^\\])*?)\3/gm;

/** Where the values that are prose stand in a page's front matter, inside their quotes. None, if it does not parse. */
export function proseInFrontMatter(matter: string): Range[] {
  if (matter.startsWith("{")) return inYaml(matter);
  // A comment in the place of the first delimiter keeps every offset.
  const body = `###${matter.slice(3, matter.lastIndexOf("\n") + 1)}`;
  return matter.startsWith("+") ? inToml(body) : inYaml(body);
}

function inYaml(body: string): Range[] {
  const { contents, errors } = parseDocument(body, { uniqueKeys: false, logLevel: "silent" });
  if (errors.length > 0 || !isMap(contents)) return [];
  return contents.items.flatMap(({ key, value }) => {
    if (!isScalar(key) || !PROSE_KEY.test(String(key.value))) return [];
    if (!isScalar(value) || typeof value.value !== "string") return [];
    const [start, end] = value.range;
    if (value.type === "PLAIN") return [{ start, end }];
    const isQuoted = value.type === "QUOTE_DOUBLE" || value.type === "QUOTE_SINGLE";
    return [{ start: isQuoted ? start + 1 : body.indexOf("\n", start), end: end - 1 }];
  });
}

function inToml(body: string): Range[] {
  try {
    parseToml(body);
  } catch {
    return [];
  }
  const [beforeTables = ""] = body.split(/^\s*\[/m);
  return Array.from(beforeTables.matchAll(TOML_STRING)).flatMap((match) => {
    const [, key = "", equals = "", quote = "", value = ""] = match;
    const start = match.index + key.length + equals.length + quote.length;
    return PROSE_KEY.test(key) ? [{ start, end: start + value.length }] : [];
  });
}
