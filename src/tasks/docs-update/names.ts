// What counts as a name in a page, and where a text has one.

const FENCED = /^[ \t>]*(`{3,}|~{3,}).*\n([\s\S]*?)(?:^[ \t>]*\1|(?![\s\S]))/gm;
const CODE_SPAN = /(`+)([^`]+)\1|<code>(.*?)<\/code>/g;
const COMMENT = /(?:^|\s)(?:\/\/|#)\s.*|\/\*[\s\S]*?\*\//gm;
/** Addresses, the targets of links, and tags or placeholders such as `<file>`. */
const NO_NAMES = /\bhttps?:\/\/[^\s)>"'`]+|\]\([^)]*\)|<\/?[a-z][\w-]*(?:\s+[\w-]+="[^"]*")*\s*\/?>/g;
const FLAG_OR_WORD = /(?<![\w-])--?[A-Za-z][\w-]*|(?<![\w$])[A-Za-z_][\w$]*/g;
/** The reader's words for types and values, which the code need not have. */
const COMMON = /^(?:true|false|null|none|nil|undefined|string|number|integer|boolean|object|array|function)$/i;

/** A name that no sentence has by chance: a flag, a path, or words that are joined. */
export function isDistinctive(name: string): boolean {
  return /^-|[A-Za-z\d][_./-][A-Za-z\d]|^\/|[a-z][A-Z]/.test(name);
}

/** The names that a piece of a page uses: every word of its code, and what can only be a name in its prose. */
export function namesIn(text: string): string[] {
  const code: string[] = [];
  const prose = text
    .replace(FENCED, (_all, _fence, block: string) => {
      code.push(block.replace(COMMENT, ""));
      return "\n";
    })
    .replace(CODE_SPAN, (_all, _ticks, span?: string, tagged?: string) => {
      code.push(span ?? tagged ?? "");
      return " ";
    });
  const wordsIn = (part: string): string[] => part.replace(NO_NAMES, " ").match(FLAG_OR_WORD) ?? [];
  // Words such as "GitHub" are prose, and underscores around a word are emphasis.
  const inProse = wordsIn(prose)
    .map((word) => word.replace(/^_+|_+$/g, ""))
    .filter((word) => isDistinctive(word) && !/^[A-Z][a-z][^_]*$/.test(word));
  return [...new Set([...code.flatMap(wordsIn), ...inProse])].filter((name) => !COMMON.test(name));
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

/** Many libraries make a flag from a key or a field: `--dry-run` from `dry-run`, `dry_run`, `dryRun` or `DryRun`. */
export function otherSpellings(name: string): string[] {
  const bare = /^--?(\w[\w-]*)$/.exec(name)?.[1];
  if (!bare) return [];
  if (bare.length === 1) return [`'${bare}'`, `"${bare}"`];
  const camel = bare.replace(/-(\w)/g, (_dash, letter: string) => letter.toUpperCase());
  return [...new Set([bare, bare.replaceAll("-", "_"), camel, camel.charAt(0).toUpperCase() + camel.slice(1)])];
}
