export type Span = { start: number; end: number };

/** Up to a blank line, or for a formula that stands alone, up to a heading. Neither is ever part of one. */
const IN_LINE = String.raw`(?:(?!\n\s*\n)[^$]){1,2000}?`;
const IN_BLOCK = String.raw`(?:(?!\n#)[\s\S]){1,5000}?`;

const FORMULA = new RegExp(
  [
    String.raw`\$\$${IN_BLOCK}\$\$`,
    // Prices ("$5 to $8") and names in code ("[$el]") are no formulas.
    String.raw`(?<![\w[$\\])\$(?![\s$])${IN_LINE}(?<![\s[])\$(?!\w)`,
    String.raw`\\begin\{([\w*]+)\}${IN_BLOCK}\\end\{\1\}`,
    String.raw`\\\(${IN_LINE}\\\)`,
    String.raw`\\\[${IN_LINE}\\\]`,
  ].join("|"),
  "g",
);

/** `\[[1](notes.md)\]` is a link in brackets. A formula has some mathematics in it. */
const MATHEMATICS = /^\$|[=^]|\\[a-z]{2}|[\w}]\[/i;

export function mayHaveFormulas(text: string): boolean {
  return /\$|\\[[(b]/.test(text);
}

/** Where the formulas of a page are, in its order. In `E[h](x)` there is no link. */
export function findFormulas(prose: string): Span[] {
  return [...prose.matchAll(FORMULA)]
    .filter(([formula]) => MATHEMATICS.test(formula))
    .map(({ 0: formula, index }) => ({ start: index, end: index + formula.length }));
}
