export type Span = { start: number; end: number };

/** Up to a blank line, or for a formula that stands alone, up to a heading. Neither is ever part of one. */
const IN_LINE = String.raw`(?:(?!\n\s*\n)[^$]){1,2000}?`;
const IN_BLOCK = String.raw`(?:(?!\n#+ )[\s\S]){1,5000}?`;

const FORMULA = new RegExp(
  [
    String.raw`\$\$${IN_BLOCK}\$\$`,
    // Prices ("$5 to $8") and names in code ("[$el]") are no formulas.
    String.raw`(?<![\w[$\\])\$(?![\s$])${IN_LINE}(?<![\s[])\$(?!\d)`,
    // But even with spaces inside the dollars, no link follows a letter as closely as an index does.
    String.raw`\$[^$\n]{0,500}[\w}]\[[^$\n]{1,500}\$`,
    String.raw`\\begin\{([\w*]+)\}${IN_BLOCK}\\end\{\1\}`,
    String.raw`\\\(${IN_LINE}\\\)`,
    String.raw`\\\[${IN_LINE}\\\]`,
  ].join("|"),
  "g",
);

const MATHEMATICS = /[=^]|\\[a-z]{2}|[\w})]\[/i;

export function mayHaveFormulas(text: string): boolean {
  return /\$|\\[[(b]/.test(text);
}

/** Where the formulas of a page are, in its order. In `E[h](x)` there is no link. */
export function findFormulas(prose: string): Span[] {
  return [...prose.matchAll(FORMULA)]
    .filter(([text]) => isFormula(text))
    .map(({ 0: text, index }) => ({ start: index, end: index + text.length }));
}

/** Dollars stand round words too, and `\[[1](notes.md)\]` is a link in brackets. */
function isFormula(text: string): boolean {
  const hasWords = /\p{L}{3}/u.test(text) || text.startsWith("\\");
  return !hasWords || MATHEMATICS.test(text.replace(/\]\([^)]*\)/g, "]")) || /^\$+\[[^\]]*\]\(\w+\)\$+$/.test(text);
}
