/** One pattern that matches the first of several at each place. Their groups must have names, not numbers. */
export function anyOf(...patterns: RegExp[]): RegExp {
  return new RegExp(patterns.map(({ source }) => source).join("|"), "gm");
}

export function matches(text: string, pattern: RegExp): string[] {
  return text.match(pattern) ?? [];
}

/** What a machine reads in any format, though nothing marks it. */
const NOT_WORDS = anyOf(
  // Templates' tags.
  /\{\{[\s\S]{0,2000}?\}\}|\{%[\s\S]{0,2000}?%\}|<%[\s\S]{0,2000}?%>/,
  // Addresses. The punctuation after one belongs to the sentence.
  /(?<![\w+.-])(?:[A-Za-z][\w+.-]*:\/\/|mailto:)(?:[^\s<>[\]"`]*[^\s<>[\]"`.,;:!?'*)])?/,
  /\b[Ww]{3}\.[^\s<>[\]"`]*[^\s<>[\]"`.,;:!?'*)]/,
  // Email addresses, mentions and packages' scopes.
  /(?<![\w.+-])[\w.+-]*@[\w./-]*\w/,
  // Paths, names with a dot or an underscore, calls, flags and variables.
  /(?<![\w<./~-])(?:~|\.{1,2})?\/[\w./-]*\w/,
  /(?<![\w./-])[\w./-]*\w\w\.[a-z][\w./-]*(?<=\w)/,
  /\b\w*[A-Za-z\d]_+[A-Za-z\d]\w*|\b\w+\(\)/,
  /(?<![\w-])--[a-z][\w-]*|\$[A-Za-z_]\w*/,
  /&#?\w+;/,
);

export function notWordsIn(text: string): string[] {
  return matches(text, NOT_WORDS);
}

/** Inline markup in reStructuredText and AsciiDoc counts only at the edge of a word, so its neighbours matter too. */
export function markupWithEdges(text: string, pattern: RegExp): string[] {
  const edge = (character = " "): string => (/[\p{L}\p{N}]/u.test(character) ? "…" : "");
  return Array.from(text.matchAll(pattern)).flatMap(({ 0: part, index }) => [
    part,
    edge(text[index - 1]) + part + edge(text[index + part.length]),
  ]);
}
