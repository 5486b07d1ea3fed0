import { posix } from "node:path";
import { unescape as percentDecode } from "node:querystring";
import { urlOf } from "../page/destination.js";
import type { Link } from "../page/links.js";

/** All the links in a page that have one destination. */
export type Occurrences = [Link, ...Link[]];

/** The path from a folder to a target. It starts with "./" if the path that the author wrote does. */
export function relativePath(folder: string, target: string, like: string): string {
  const relative = posix.relative(`/${folder}`, `/${target}`) || ".";
  return /^\.[/\\]/.test(like) && !/^\.\.?(?:\/|$)/.test(relative) ? `./${relative}` : relative;
}

/**
 * A destination with a new path or fragment. Whatever stays is spelt as it was, and the rest suits every occurrence.
 */
export function respell(occurrences: Occurrences, to: { path?: string; fragment?: string }): string {
  const [{ written, syntax, destination }] = occurrences;
  const keepsSpaces =
    written.includes(" ") || (!written.includes("%20") && occurrences.every((link) => link.syntax === "angled"));
  const keepsUnicode = !/%[89a-f][0-9a-f]/i.test(written);
  const encode = (text: string): string =>
    text.replace(/[^\w.~+,=@!$*-]/gu, (character) => {
      if (character === " " && keepsSpaces && !destination.helper) return character;
      if (keepsUnicode && /[^\p{ASCII}\s]/u.test(character)) return character;
      // `encodeURIComponent` would leave brackets and quotation marks, which can end a link.
      return Buffer.from(character).toString("hex").toUpperCase().replace(/../g, "%$&");
    });
  if (destination.helper) {
    const path = to.path?.split("/").map(encode).join("/") ?? destination.path;
    const fragment = to.fragment === undefined ? destination.fragment : encode(to.fragment);
    const hash = fragment && `#${fragment}`;
    return replaceLast(replaceLast(written, `#${destination.fragment}`, hash), destination.path, path);
  }
  const [, path = "", query = "", hash = ""] = /^((?:&#\w+;|[^?#])*)(\?[^#]*)?(#.*)?$/s.exec(written) ?? [];
  const spellings = new Map(path.split("/").map((segment) => [percentDecode(urlOf(segment, syntax)), segment]));
  const newPath =
    to.path
      ?.split("/")
      .map((segment) => spellings.get(segment) ?? encode(segment))
      .join("/") ?? path;
  if (to.fragment === undefined) return newPath + query + hash;
  // docsify keeps the anchor in the query.
  if (hash === "" && /[?&]id=/.test(query)) {
    return newPath + query.replace(/(?<=[?&]id=)[^&]*/, () => encode(to.fragment ?? ""));
  }
  if (to.fragment === "") return newPath + query;
  const prefix = hash.startsWith("#user-content-") && !to.fragment.startsWith("user-content-") ? "user-content-" : "";
  return `${newPath}${query}#${prefix}${encode(to.fragment)}`;
}

function replaceLast(text: string, old: string, fresh: string): string {
  const at = text.lastIndexOf(old);
  return at < 0 ? text : text.slice(0, at) + fresh + text.slice(at + old.length);
}
