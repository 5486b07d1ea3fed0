// Every typo (`teh7x`, corrected to `the7x`) and every mark that a person writes (`mine8x`) has a number of its own.
// No edit changes a page in any other way, so these numbered words tell all that has happened to it.

export const PAGES = ["docs/a.md", "docs/b.md", "docs/c.md"];

/** The text of each page, by its path. */
export type Pages = Record<string, string>;

export const typoLine = (number: number) => `Line ${number} says teh${number}x here at last.`;

export const FIRST_PAGES: Pages = {
  "docs/a.md": `${typoLine(1)}\n${typoLine(2)}\n\nPlain words.\n`,
  "docs/b.md": `A heading.\n\n${typoLine(3)}\n`,
  "docs/c.md": "Nothing wrong.\n\nNot yet.\n",
};

export const typosIn = (text: string) => [...new Set(text.match(/\bteh\d+x/g))];
export const correctionsIn = (text: string) => [...new Set(text.match(/\bthe\d+x/g))];
export const corrected = (text: string) => text.replace(/\bteh(?=\d)/g, "the");
export const misspelt = (text: string) => text.replace(/\bthe(?=\d)/g, "teh");

/** The scripted model cannot fix a typo whose number is a multiple of 3, so some findings stay open. */
export const isFixable = (typo: string) => Number(typo.slice(3, -1)) % 3 !== 0;

/** The numbered words of a text, sorted and joined, so that `===` tells whether a page is the same. */
export function wordsIn(text: string) {
  return [...new Set(text.match(/\b(teh|the|mine)\d+x/g))].sort().join(" ");
}

/** The words that a page has once the branch's changes since `ancestor` are made on the base. */
export function mergeWords(ancestor: string, branch: string, base: string) {
  // A revert can take a line from the base, and the branch's new spelling in that line goes with it.
  const lostItsLine = (word: string) =>
    corrected(ancestor).includes(corrected(word)) && !corrected(base).includes(corrected(word));
  const added = wordsIn(branch)
    .split(" ")
    .filter((word) => !ancestor.includes(word) && !lostItsLine(word));
  const kept = wordsIn(base)
    .split(" ")
    .filter((word) => branch.includes(word) || !ancestor.includes(word));
  return wordsIn([...kept, ...added].join(" "));
}

export function mapPages(textOf: (page: string) => string): Pages {
  return Object.fromEntries(PAGES.map((page) => [page, textOf(page)]));
}
