import { asRecord } from "./loose-json.js";
import type { HttpResult } from "./send-request.js";
import { estimatedTokens, NO_TOKENS, type Pricing, reportedTokens, type Tokens } from "./tokens-and-prices.js";

/** What each tier costs, as a multiple of the list price. An account may be set to use a dearer one unasked. */
const TIER_FACTORS = new Map([
  ["flex", 0.5],
  ["priority", 2],
  ["fast", 2],
]);

export type Exchange = {
  requestBody: unknown;
  result: HttpResult;
  /** What the model wrote, if the server is known to have run it. */
  output: unknown;
  wasCancelled: boolean;
};

/** The tokens that one request is billed for. Where the server does not say, or not all, they are estimated. */
export function billedTokens({ requestBody, result, output, wasCancelled }: Exchange): Tokens {
  const reported = "body" in result ? reportedTokens(result.body) : undefined;
  // A request that we gave up on has reached the server, though it may look like one that never did.
  const mayHaveRun = output !== undefined || (wasCancelled && result.kind !== "errorStatus");
  if (!mayHaveRun) return reported ?? NO_TOKENS;
  const estimated = estimatedTokens(requestBody, output ?? "");
  if (!reported) return estimated;
  // A stream may state its usage at the start, and correct the output only at the end.
  const brokeOff = result.kind === "interrupted" || ("body" in result && asRecord(result.body).error);
  const counted = brokeOff ? Math.max(reported.output, estimated.output) : reported.output;
  // Some servers send a zero in place of a count that they do not have.
  return { ...reported, input: reported.input || estimated.input, output: counted || estimated.output };
}

/** In dollars, or null if the price is unknown. The tier is the one that answered, which may not be the one asked for. */
export function costOf(
  tokens: Tokens,
  result: HttpResult,
  pricing: Pricing | undefined,
  provider?: string,
): number | null {
  if (tokens.cost !== undefined) return tokens.cost;
  const wasRefused = result.kind === "errorStatus" || result.kind === "unreachable";
  if (wasRefused && tokens.input + tokens.output === 0) return 0;
  const listed = pricing?.(tokens) ?? null;
  // Groq's flex tier costs the same as its others.
  const tier = "body" in result && provider !== "groq" ? asRecord(result.body).service_tier : undefined;
  return listed === null ? null : listed * tierFactor(String(tier));
}

export function tierFactor(tier: string): number {
  return TIER_FACTORS.get(tier) ?? 1;
}
