// What counts as a name in a page, and where a text has one.

import { splitOffBlocks } from "./page-parts.js";

/** A span ends with its paragraph, so that one stray backtick does not turn the rest of a page inside out. */
const CODE_SPAN = /(`+)((?:(?!\n\s*\n)[^`])+)\1|<code>(.*?)<\/code>|\b(\w+)\(\)/g;
const COMMENT = /(?:^|\s)(?:\/\/|#)\s.*|\/\*[\s\S]*?\*\//gm;
/** Addresses, the targets of links, and tags or placeholders such as `<file>`. */
const NO_NAMES = /\bhttps?:\/\/[^\s)>"'`]+|\]\([^)]*\)|<\/?[a-z][\w-]*(?:\s+[\w-]+="[^"]*")*\s*\/?>/g;
const NAME_IN_PROSE = /(?<![\w-])--?[A-Za-z][\w-]*|(?<![\w$])[A-Za-z_][\w$]*/g;
/** In code a hyphen joins: a project that has `max` and `size` need not have `max-size`. */
const NAME_IN_CODE = /(?<![\w-])--?[A-Za-z][\w-]*|(?<![\w$])[A-Za-z_][\w$]*(?:-[A-Za-z][\w$]*)*/g;
/** The reader's words for types and values, which the code need not have. */
const COMMON = /^(?:true|false|null|none|nil|undefined|string|number|integer|boolean|object|array|function)$/i;

/** A name that no sentence has by chance: a flag, a path, words that are joined, or a code such as `WRN004`. */
export function isDistinctive(name: string): boolean {
  return /^-|[A-Za-z\d][_./-][A-Za-z\d]|^\/|[a-z][A-Z]|[A-Z]\d{3}/.test(name);
}

/** The names that a piece of a page uses: every word of its code, and what can only be a name in its prose. */
export function namesIn(text: string): string[] {
  const { blocks, prose: withSpans } = splitOffBlocks(text);
  const code = blocks.map((block) => block.replace(COMMENT, ""));
  const prose = withSpans.replace(CODE_SPAN, (_all, _ticks, span?: string, tagged?: string, called?: string) => {
    code.push(span ?? tagged ?? called ?? "");
    return " ";
  });
  const find = (pattern: RegExp, part: string): string[] => part.replace(NO_NAMES, " ").match(pattern) ?? [];
  // Words such as "GitHub" are prose, and underscores around a word are emphasis.
  const inProse = find(NAME_IN_PROSE, prose)
    .map((word) => word.replace(/^_+|_+$/g, ""))
    .filter((word) => isDistinctive(word) && !/^[A-Z][a-z][^_]*$/.test(word));
  const inCode = code.flatMap((part) => find(NAME_IN_CODE, part));
  return [...new Set([...inCode, ...inProse])].filter((name) => !COMMON.test(name));
}

/** The names in lines that follow `above`. Inside a block of code that is open there, all their words are code. */
export function namesAdded(above: string, text: string): string[] {
  const inPlace = namesIn(`${above}${text}\n`).filter((name) => countIn(text, name) > 0);
  return [...new Set([...namesIn(text), ...inPlace])];
}

/** Matches the whole name, and not the start or the end of a longer one. */
export function patternFor(name: string): RegExp {
  const literal = name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  const before = name.startsWith("-") ? "(?<![\\w-])" : /^\w/.test(name) ? "(?<!\\w)" : "";
  return new RegExp(`${before}${literal}${name.includes("-") ? "(?![\\w-])" : "(?!\\w)"}`, "g");
}

export function countIn(text: string, name: string): number {
  return text.match(patternFor(name))?.length ?? 0;
}

/**
 * Many libraries make a flag or a key from a field: `--dry-run` from `dry-run`, `dry_run`, `dryRun` or `DryRun`. Code often
 * has a header such as `Content-Type` in lower case.
 */
export function otherSpellings(name: string): string[] {
  if (!/^[\w-]+$/.test(name) || !name.includes("-")) return [];
  const bare = name.replace(/^--?/, "");
  if (bare === "") return [];
  if (bare.length === 1) return [`'${bare}'`, `"${bare}"`];
  const camel = bare.replace(/-(\w)/g, (_dash, letter: string) => letter.toUpperCase());
  const pascal = camel.charAt(0).toUpperCase() + camel.slice(1);
  const spellings = new Set([bare, bare.toLowerCase(), bare.replaceAll("-", "_"), camel, pascal]);
  return [...spellings].filter((spelling) => spelling !== name);
}
