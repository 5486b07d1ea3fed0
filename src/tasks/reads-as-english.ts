const NOT_PROSE = /^ *(```|~~~)[\s\S]*?^ *\1|`[^`\n]*`|<[^<>]*>|\]\([^()]*\)|https?:\S+/gm;
/** In scripts that put no space between words, each sign counts as one. */
const WORD = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]|[\p{L}\p{M}]+/gu;
/** Other languages have few of these. They make up a fifth of ordinary English. */
const COMMON_WORD = /^(?:the|and|of|with|you|your|this|that|it|are|from|can|how|when|which|will|not|use)$/i;
const SAMPLE_LENGTH = 20_000;
const FEWEST_FOREIGN_WORDS = 50;

/** Undefined where the text is too short or too mixed to tell. */
export function readsAsEnglish(text: string): boolean | undefined {
  const words = text.slice(0, SAMPLE_LENGTH).replace(NOT_PROSE, " ").match(WORD) ?? [];
  const share = words.filter((word) => COMMON_WORD.test(word)).length / Math.max(1, words.length);
  if (share >= 0.06) return true;
  return share < 0.02 && words.length >= FEWEST_FOREIGN_WORDS ? false : undefined;
}
