import { parse as parseToml } from "smol-toml";
import { parseDocument } from "yaml";

export const FRONT_MATTER =
  /^\uFEFF?(?:---[ \t]*\r?\n(?:[\s\S]*?\n)??(?:---|\.\.\.)|\+\+\+[ \t]*\r?\n(?:[\s\S]*?\n)??\+\+\+|\{\s*"[\w-]+"\s*:[\s\S]*?\n\})[ \t]*(?=\r?\n|$)/;

/** The values of each key, as text. A key is in lower case, and a single value is a list of one. */
export type FrontMatter = Record<string, string[] | undefined>;

/** A key at the top level, with the indented lines and list items that belong to it. */
const ENTRY = /^["']?([\w-]+)["']?[ \t]*[:=].*(?:\r?\n(?:[ \t\-\]#].*|(?=\r?\n)))*/gm;

/**
 * Undefined for a page that has none. Only the keys asked for are parsed, each alone: that is far quicker over a whole
 * site, and a mistake under another key costs nothing.
 */
export function frontMatterOf(text: string, keys: readonly string[]): FrontMatter | undefined {
  const block = FRONT_MATTER.exec(text)?.[0].replace(/^\uFEFF/, "");
  if (block === undefined) return undefined;
  const isToml = block.startsWith("+");
  const matter: FrontMatter = {};
  if (block.startsWith("{")) {
    for (const [name, value] of Object.entries(fromYaml(block) ?? {})) matter[name.toLowerCase()] = textsIn(value);
    return matter;
  }
  const body = block.slice(0, block.lastIndexOf("\n")).split(/^\[/m)[0] ?? "";
  for (const [entry, name = ""] of body.matchAll(ENTRY)) {
    if (keys.includes(name.toLowerCase())) {
      matter[name.toLowerCase()] = textsIn(isToml ? fromToml(entry) : fromYaml(entry));
    }
  }
  return matter;
}

function fromYaml(entry: string): unknown {
  const document = parseDocument(entry, { schema: "failsafe", logLevel: "silent" });
  return document.errors.length > 0 || /: +\*/.test(entry) ? undefined : document.toJS();
}

function fromToml(entry: string): unknown {
  try {
    return parseToml(entry);
  } catch {
    return undefined;
  }
}

function textsIn(value: unknown): string[] {
  if (value instanceof Date) return [value.toISOString()];
  if (typeof value === "object") return Object.values(value ?? {}).flatMap(textsIn);
  return value === undefined || value === "" ? [] : [String(value)];
}
