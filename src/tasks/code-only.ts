export const SCRIPT = /\.(?:[cm]?[jt]sx?|vue|svelte|astro)$/;
export const PYTHON = /\.pyi?$/;
export const GO = /\.go$/;

const QUOTED = String.raw`"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'`;
const WITH_SLASHES = new RegExp(String.raw`\\.|${QUOTED}|\`(?:\\.|[^\`\\])*\`|\/\/.*|\/\*[\s\S]*?\*\/`, "g");
const WITH_HASHES = new RegExp(String.raw`"""[\s\S]*?"""|'''[\s\S]*?'''|${QUOTED}|#.*`, "g");
const IN_MARKUP = /<!--[\s\S]*?-->/g;

/** The text with its comments blanked, line for line. With `strings`, so are those that cannot hold code. */
export function codeOnly(path: string, text: string, { strings = false } = {}): string {
  return text.replace(syntaxOf(path), (found) => {
    const blank = found.replace(/[^\n]/g, "");
    if (/^[/#<]/.test(found)) return blank;
    return strings && /^["']/.test(found) ? `""${blank}` : found;
  });
}

function syntaxOf(path: string): RegExp {
  if (PYTHON.test(path) || /\.(?:rb|sh|bash|exs?|ya?ml|toml)$/.test(path)) return WITH_HASHES;
  const hasSlashes = SCRIPT.test(path) || /\.(?:go|rs|java|kt|cs|swift|php|c|h|cc|cpp|scss|dart)$/.test(path);
  return hasSlashes ? WITH_SLASHES : IN_MARKUP;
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
