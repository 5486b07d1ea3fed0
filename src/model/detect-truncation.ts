import type { Tokens } from "./tokens-and-prices.js";

const SHORTEST_CHECKED_TEXT = 32 * 1024;
// Prose takes about 4 characters a token.
const MOST_CHARACTERS_PER_TOKEN = 12;
// A lower count is a placeholder, not the size of a context.
const FEWEST_CREDIBLE_TOKENS = 1000;
const SMALLEST_CONTEXT = 2048;

const WORD = /[\p{L}\p{N}]\S*/gu;
const RUN_OF_SPACES_OR_PUNCTUATION = /[\s!-/:-@[-`{-~\u2500-\u259F]{2,}/g;

/**
 * Whether a server counted so few tokens that it must have dropped text, as Ollama does silently.
 * `opening` is the system prompt and the first message, and `later` is what we sent after them.
 */
export function wasTruncated(opening: string[], later: string[], { input, cached }: Tokens): boolean {
  // Some gateways leave cached tokens out of the prompt's count.
  const counted = input + cached;
  if (counted < FEWEST_CREDIBLE_TOKENS) return false;
  // Later text is dropped only from a context that is full, and no context is this small.
  const text = (counted < SMALLEST_CONTEXT ? opening : [...opening, ...later]).join("");
  // No token holds two words. This stricter test is used only where the count itself is suspicious.
  if (looksLikeFullContext(input) && (text.match(WORD)?.length ?? 0) > input) return true;

  const longestPlausible = counted * MOST_CHARACTERS_PER_TOKEN;
  if (text.length <= Math.max(SHORTEST_CHECKED_TEXT, longestPlausible)) return false;
  // A long run of padding or of a table's rule can be one token.
  return text.replace(RUN_OF_SPACES_OR_PUNCTUATION, " ").length > longestPlausible;
}

/** Contexts are powers of two, of which a server may keep a few tokens back. */
function looksLikeFullContext(tokens: number): boolean {
  const context = 2 ** Math.ceil(Math.log2(tokens));
  return context >= SMALLEST_CONTEXT && context - tokens <= 8;
}
