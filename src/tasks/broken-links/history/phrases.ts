import { weaklyCached } from "../cached.js";
import type { Page } from "../page/pages.js";

/** A text as its runs of three words. They outlast new line breaks and markup, and unrelated texts share few. */
export type Phrases = ReadonlySet<string>;

const WORDS_IN_PHRASE = 3;
/** Chinese and Japanese have no spaces, so there each character counts as a word. */
const WORD =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])[\p{L}\p{N}])+/gu;
/** Text that moves has its links rewritten, and a comment is often a licence. */
const DESTINATION_OR_COMMENT = /\]\([^()\n]*\)|<!--[^<]*?-->/g;

export function wordsIn(text: string): string[] {
  return text.replace(DESTINATION_OR_COMMENT, " ").toLowerCase().match(WORD) ?? [];
}

/** They keep the text's order. */
export function phrasesIn(text: string): Phrases {
  const words = wordsIn(text);
  return new Set(words.slice(WORDS_IN_PHRASE - 1).map((_, at) => words.slice(at, at + WORDS_IN_PHRASE).join(" ")));
}

export const phrasesOfPage: (page: Page) => Phrases = weaklyCached((page) => phrasesIn(page.text));

/** The share of `phrases` that `other` has too, from 0 to 1. */
export function shareIn(phrases: Phrases, other: Phrases): number {
  let shared = 0;
  for (const phrase of phrases) if (other.has(phrase)) shared++;
  return shared / (phrases.size || 1);
}

export function without(phrases: Phrases, others: readonly Phrases[]): Phrases {
  return new Set([...phrases].filter((phrase) => !others.some((other) => other.has(phrase))));
}
