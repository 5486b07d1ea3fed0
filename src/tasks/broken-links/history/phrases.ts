import { weaklyCached } from "../cached.js";
import type { Page } from "../page/pages.js";

/** A text as its runs of three words. They outlast new line breaks and markup, and unrelated texts share few. */
export type Phrases = ReadonlySet<string>;

const WORDS_IN_PHRASE = 3;
const PLACEHOLDER = /\b(?:todo|tbd|wip|coming soon|to be (?:written|done|added)|under construction|in progress)\b/;
/** In words. */
const LONGEST_PLACEHOLDER = 20;
/** Chinese and Japanese have no spaces, so there each character counts as a word. */
const WORD =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])[\p{L}\p{N}])+/gu;
/** Text that moves has its links rewritten, and a comment is often a licence. */
const DESTINATION_OR_COMMENT = /\]\([^()\n]*\)|<!--[^<]*?-->/g;

export function wordsIn(text: string): string[] {
  return text.replace(DESTINATION_OR_COMMENT, " ").toLowerCase().match(WORD) ?? [];
}

/** A text of fewer words is one phrase. A placeholder has none, since it could stand anywhere. */
export function phrasesIn(text: string): Phrases {
  const words = wordsIn(text);
  if (words.length === 0 || (words.length <= LONGEST_PLACEHOLDER && PLACEHOLDER.test(words.join(" "))))
    return new Set();
  const count = Math.max(1, words.length - WORDS_IN_PHRASE + 1);
  return new Set(Array.from({ length: count }, (_, at) => words.slice(at, at + WORDS_IN_PHRASE).join(" ")));
}

/** Whether one heading only adds words to the other. With a word replaced, it may be about something else. */
export function areRelated(heading: string, other: string): boolean {
  const [words, otherWords] = [new Set(wordsIn(heading)), new Set(wordsIn(other))];
  return shareIn(words, otherWords) === 1 || shareIn(otherWords, words) === 1;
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
