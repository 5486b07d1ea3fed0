export const SCRIPT = /\.(?:[cm]?[jt]sx?|vue|svelte|astro)$/;
export const PYTHON = /\.pyi?$/;
export const GO = /\.go$/;

const QUOTED = String.raw`"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'`;
const WITH_SLASHES = new RegExp(String.raw`\\.|${QUOTED}|\`(?:\\.|[^\`\\])*\`|\/\/.*|\/\*[\s\S]*?\*\/`, "g");
const WITH_HASHES = new RegExp(String.raw`"""[\s\S]*?"""|'''[\s\S]*?'''|${QUOTED}|#.*`, "g");
const WITH_DASHES = new RegExp(String.raw`${QUOTED}|--\[\[[\s\S]*?\]\]|\{-[\s\S]*?-\}|--.*`, "g");
const WITH_SEMICOLONS = /\\.|"(?:\\.|[^"\\])*"|;.*/g;
const WITH_PERCENT_SIGNS = new RegExp(`${QUOTED}|%.*`, "g");
const WITH_BRACKETS = /"(?:\\.|[^"\\])*"|\(\*[\s\S]*?\*\)/g;
const IN_MARKUP = /<!--[\s\S]*?-->/g;

/** The text with its comments blanked, line for line. With `strings`, so are those that cannot hold code. */
export function codeOnly(path: string, text: string, { strings = false } = {}): string {
  return text.replace(syntaxOf(path, text), (found) => {
    const blank = found.replace(/[^\n]/g, "");
    if (!/^["'`\\]/.test(found)) return blank;
    return strings && /^["']/.test(found) ? `""${blank}` : found;
  });
}

function syntaxOf(path: string, text: string): RegExp {
  if (PYTHON.test(path) || /\.(?:rb|sh|bash|exs?|ya?ml|toml|jl|pl|ps1|graphql)$/.test(path)) return WITH_HASHES;
  if (SCRIPT.test(path) || /\.(?:go|rs|java|kt|cs|swift|php|c|h|cc|cpp|hpp|scss|dart|scala|zig|proto)$/.test(path)) {
    return WITH_SLASHES;
  }
  if (/\.(?:lua|hs)$/.test(path)) return WITH_DASHES;
  if (path.endsWith(".clj")) return WITH_SEMICOLONS;
  if (path.endsWith(".erl")) return WITH_PERCENT_SIGNS;
  if (path.endsWith(".ml")) return WITH_BRACKETS;
  if (text.startsWith("#!")) return /^.*\b(?:node|deno|bun)\b/.test(text) ? WITH_SLASHES : WITH_HASHES;
  return IN_MARKUP;
}

export function wordsOf(text: string): string[] {
  return text.match(/[\p{L}\p{N}_$]+/gu) ?? [];
}

/** The items that `others` does not have as often. */
export function surplus<Item>(
  items: readonly Item[],
  others: readonly Item[],
  keyOf: (item: Item) => string = String,
): Item[] {
  const counts = new Map<string, number>();
  for (const key of others.map(keyOf)) counts.set(key, (counts.get(key) ?? 0) + 1);
  return items.filter((item) => {
    const left = counts.get(keyOf(item)) ?? 0;
    counts.set(keyOf(item), left - 1);
    return left <= 0;
  });
}
