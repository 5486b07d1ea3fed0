import type { Tokens } from "./tokens-and-prices.js";

const SMALLEST_CHECKED = 32 * 1024;
// Prose takes about 4 characters a token.
const MOST_CHARACTERS_A_TOKEN = 12;
// A lower count is a placeholder, not the size of a context.
const FEWEST_BELIEVED = 1000;
const SMALLEST_CONTEXT = 2048;

/**
 * Whether a server counted so few tokens that it must have dropped text, as Ollama does without a word.
 * `opening` is the system prompt and the first message, and `later` is what we sent after them.
 */
export function wasTruncated(opening: string[], later: string[], { input, cached }: Tokens): boolean {
  // Some gateways leave cached tokens out of the prompt's count.
  const counted = input + cached;
  if (counted < FEWEST_BELIEVED) return false;
  // Tool output alone overflows only a context that is full.
  const text = (counted < SMALLEST_CONTEXT ? opening : [...opening, ...later]).join("");
  // No token holds two words. This closer test is kept for a count that looks like a full context.
  if (fillsContext(input) && (text.match(/[\p{L}\p{N}]\S*/gu)?.length ?? 0) > input) return true;
  if (text.length <= Math.max(SMALLEST_CHECKED, counted * MOST_CHARACTERS_A_TOKEN)) return false;
  // A long run of padding or of a table's rule can be one token.
  return text.replace(/[\s!-/:-@[-`{-~\u2500-\u259F]{2,}/g, " ").length > counted * MOST_CHARACTERS_A_TOKEN;
}

/** Contexts are powers of two, of which a server may keep a few tokens back. */
function fillsContext(tokens: number): boolean {
  const context = 2 ** Math.ceil(Math.log2(tokens));
  return context >= SMALLEST_CONTEXT && context - tokens <= 8;
}
