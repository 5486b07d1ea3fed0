import { posix } from "node:path";
import { unescape as percentDecode } from "node:querystring";
import { decodeHTMLAttribute } from "entities/decode";
import type { Link } from "./links.js";
import { unescapeAll } from "./markdown.js";

/** `path` and `fragment` are decoded. An empty path means the page itself. */
export type Destination = { path: string; query: string; fragment: string };

const ELSEWHERE = /^(?:[a-z][a-z0-9+.-]*:|\/\/)/i;
const PLACEHOLDER = /\{[{%]|\{[\w.$ -]+\}|\$[{(]|<[%?]|^\$[A-Z_]{2}|^%[A-Z_]{3,}%/;
/** No real path is longer, and normalising a huge one takes quadratic time. */
const LONGEST_URL = 4096;

/** Whether a URL names something in the repository. */
export function isCheckable(url: string): boolean {
  return url.length <= LONGEST_URL && url.trim() !== "" && !ELSEWHERE.test(url.trim()) && !PLACEHOLDER.test(url);
}

export function parseDestination(url: string): Destination {
  const [, path = "", query = "", fragment = ""] = /^([^?#]*)(\?[^#]*)?(?:#(.*))?$/s.exec(url.trim()) ?? [];
  // What follows ":~:" is for the browser: text to highlight.
  return { path: percentDecode(path), query, fragment: percentDecode(fragment.split(":~:")[0] ?? "") };
}

/** Where a path leads from a page, both from the top of the repository. It starts with ".." if it climbs out. */
export function resolvePath(page: string, path: string): string {
  if (path === "") return page;
  const joined = posix.join(path.startsWith("/") ? "." : posix.dirname(page), path).replace(/\/$/, "");
  return joined === "." ? "" : joined;
}

export function urlOf(written: string, syntax: Link["syntax"]): string {
  return syntax === "html" ? decodeHTMLAttribute(written) : unescapeAll(written);
}

/** The path from a page to a target, in the manner of the path that the author wrote. */
export function pathTo(page: string, target: string, like: string): string {
  const slash = like.endsWith("/") && target !== "" ? "/" : "";
  if (like.startsWith("/")) return `/${target}${slash}`;
  const relative = posix.relative(`/${posix.dirname(page)}`, `/${target}`) || ".";
  const dot = /^\.[/\\]/.test(like) && !/^\.\.?(?:\/|$)/.test(relative) ? "./" : "";
  return dot + relative + slash;
}

/** A destination with a new path or fragment. Whatever stays is spelt as it was, and the rest suits every occurrence. */
export function respell(occurrences: readonly [Link, ...Link[]], to: { path?: string; fragment?: string }): string {
  const [{ written, syntax }] = occurrences;
  const [, path = "", query = "", hash = ""] = /^((?:&#\w+;|[^?#])*)(\?[^#]*)?(#.*)?$/s.exec(written) ?? [];
  const keepsSpaces =
    written.includes(" ") || (!written.includes("%20") && occurrences.every((link) => link.syntax === "angled"));
  const keepsUnicode = !/%[89a-f][0-9a-f]/i.test(written);
  const encode = (text: string): string =>
    text.replace(/[^\w.~+,=@!$*-]/gu, (character) => {
      if (character === " " ? keepsSpaces : keepsUnicode && /[^\p{ASCII}\s]/u.test(character)) return character;
      return Buffer.from(character).toString("hex").toUpperCase().replace(/../g, "%$&");
    });
  const spellings = new Map(path.split("/").map((segment) => [percentDecode(urlOf(segment, syntax)), segment]));
  const segments = to.path?.split("/").map((segment) => spellings.get(segment) ?? encode(segment));
  const prefix = hash.startsWith("#user-content-") && !to.fragment?.startsWith("user-content-") ? "user-content-" : "";
  return (
    (segments?.join("/") ?? path) + query + (to.fragment === undefined ? hash : `#${prefix}${encode(to.fragment)}`)
  );
}
