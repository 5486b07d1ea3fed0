import querystring from "node:querystring";
import { decodeHTMLAttribute } from "entities/decode";
import { folderOf, join } from "../paths.js";
import { unescapeAll } from "./markdown.js";

/** A destination in angle brackets may hold spaces, and in HTML a backslash escapes nothing. */
export type Syntax = "bare" | "angled" | "html";

/**
 * What a template's tag does with the path in it: Hugo's `ref` looks a page up, Jekyll's `link` takes a source file,
 * and `relative_url` puts the site's base path first.
 */
export type Helper = "ref" | "source" | "base";

/** `path` and `fragment` are decoded. An empty path means the page itself. */
export type LinkDestination = { path: string; query: string; fragment: string; helper?: Helper };

const ELSEWHERE = /^(?:[a-z][a-z0-9+.-]*:|\/\/)/i;
const PLACEHOLDER = /\{[{%]|\{[\w.$ -]+\}|\$[{(]|<[%?]|^\$[A-Z_]{2}|^%[A-Z_]{3,}%|^[A-Z_]+_(?:URL|LINK)$/;
/** No real path is longer, and normalising a huge one takes quadratic time. */
const LONGEST_URL = 4096;

const BASE = String.raw`(?:\{\{\s*site\.url\s*\}\})?\{\{\s*site\.baseurl\s*\}\}`;
const HELPERS: [Helper, RegExp][] = [
  ["ref", /^\{\{[<%]\s*(?:rel)?ref\s+(?:path=)?["`]?([^\s"`]+?)["`]?\s*[>%]\}\}/],
  ["source", new RegExp(String.raw`^(?:${BASE}/?)?\{%-?\s*link\s+(\S+?)\s*-?%\}`)],
  ["base", /^\{\{\s*["']([^"']+)["']\s*\|\s*(?:relative_url|absolute_url|prepend:\s*site\.baseurl)\s*\}\}/],
  ["base", new RegExp(`^${BASE}(?=/)`)],
];

/** What a URL names in the repository or its site: "elsewhere" for another host, "template" where a build decides. */
export function parseDestination(url: string, templates = false): LinkDestination | "elsewhere" | "template" {
  const trimmed = url.trim();
  if (trimmed === "" || url.length > LONGEST_URL) return "elsewhere";
  const { plain, helper } = templates ? unwrapHelper(trimmed) : { plain: trimmed };
  if (ELSEWHERE.test(plain)) return "elsewhere";
  if (PLACEHOLDER.test(plain)) return "template";
  const [, path = "", query = "", fragment = ""] = /^([^?#]*)(\?[^#]*)?(?:#(.*))?$/s.exec(plain) ?? [];
  // What follows ":~:" is for the browser: text to highlight.
  return { path: percentDecode(path), query, fragment: percentDecode(fragment.split(":~:")[0] ?? ""), helper };
}

function percentDecode(text: string): string {
  return text.includes("%") ? querystring.unescape(text) : text;
}

/** Replaces a template's tag at the start of a URL with the path that it holds. */
function unwrapHelper(url: string): { plain: string; helper?: Helper } {
  for (const [helper, pattern] of HELPERS) {
    const match = pattern.exec(url);
    if (!match) continue;
    const [tag, path = ""] = match;
    return { plain: path + url.slice(tag.length), helper };
  }
  return { plain: url };
}

/** Mistakes in an outside address that make it look like a path. */
const MISTYPED_ADDRESSES: [RegExp, string][] = [
  [/^(?:www\.|[\w.-]+\.(?:com|org|net|io|dev)(?:\/|$))/, "A web address needs `https://`."],
  [/^[\w.+-]+@[a-z][\w-]*(?:\.(?!(?:png|jpe?g|gif|svg|webp|mdx?)$)[\w-]+)+$/i, "An email address needs `mailto:`."],
  [/^[^\w/.]{1,3}https?:/, "The web address has a stray bracket or other character before it."],
];

/** What is wrong with a path that was meant as an outside address, if it was. */
export function describeMistypedAddress(path: string): string | undefined {
  return MISTYPED_ADDRESSES.find(([pattern]) => pattern.test(path))?.[1];
}

export function urlOf(written: string, syntax: Syntax): string {
  return syntax === "html" ? decodeHTMLAttribute(written) : unescapeAll(written);
}

/** Where a path leads from a page as GitHub has it, both from the top of the repository. */
export function resolvePath(page: string, path: string): string {
  return path === "" ? page : join(path.startsWith("/") ? "" : folderOf(page), path);
}
