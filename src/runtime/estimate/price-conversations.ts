import { Stopped } from "../../core/errors.js";
import type { Usage } from "../../core/usage.js";
import type { ExpectedConversation } from "../../engine/estimate/workload.js";
import type { AgentSetup, ModelChoice } from "../../instance/agent-setup.js";
import { cacheRulesFor } from "../../model/cache/cache-rules.js";
import { asksForFlex } from "../../model/flex-tier.js";
import { chooseEndpoint, type EndpointSettings } from "../../model/providers.js";
import { tierFactor } from "../../model/request-usage.js";
import { type Pricing, pricingFor } from "../../model/tokens-and-prices.js";

/** A reply with a few tool calls or findings, and no thinking. */
const TOKENS_OF_REPLY = 100;

/** `shortestCached` is in tokens, and infinite where we do not know that the provider caches. */
export type Tariff = { pricing?: Pricing; factor: number; shortestCached: number };

/** A dry run needs no model and no key. Without a model, only the task's own `price` can give a cost. */
export async function tariffFor(choice: ModelChoice, setup: AgentSetup): Promise<Tariff> {
  const endpoint = endpointIfSet(choice, setup);
  const hasPrice = endpoint !== undefined || setup.price !== undefined;
  return {
    pricing: hasPrice ? await pricingFor(endpoint ?? { model: "" }, setup.price) : undefined,
    factor: endpoint && asksForFlex(endpoint) ? tierFactor("flex") : 1,
    shortestCached: (endpoint && cacheRulesFor(endpoint)?.shortestPrefix) ?? Number.POSITIVE_INFINITY,
  };
}

function endpointIfSet(choice: ModelChoice, setup: AgentSetup): EndpointSettings | undefined {
  try {
    return chooseEndpoint(setup.engine === "claude-code" ? { ...choice, provider: "anthropic" } : choice, setup)
      .settings;
  } catch (error) {
    if (error instanceof Stopped) return undefined;
    throw error;
  }
}

/** The mean usage of a conversation, in which every request repeats those before it. */
export function usageOf(conversation: ExpectedConversation, { pricing, factor, shortestCached }: Tariff): Usage {
  const { opening, turns, tokensPerTurn, chance } = conversation;
  if (chance === 0) return { requests: 0, tokens: 0, cost: 0 };
  const first = opening.prefix + opening.prompt;
  const input = turns * first + (tokensPerTurn * turns * (turns - 1)) / 2;
  const last = first + tokensPerTurn * (turns - 1);
  const cached = (opening.prefix >= shortestCached ? opening.prefix : 0) + (first >= shortestCached ? input - last : 0);
  // Some models cost more above a prompt size, so it is the mean request that is priced.
  const each = pricing?.({
    input: Math.round(input / turns),
    cached: Math.floor(cached / turns),
    // What a later turn reads from the cache was written to it, at a higher price.
    cacheWritten: turns >= 2 && first >= shortestCached ? Math.floor((input - cached) / turns) : 0,
    output: TOKENS_OF_REPLY,
  });
  const requests = chance * turns;
  return {
    requests,
    tokens: chance * input + requests * TOKENS_OF_REPLY,
    cost: each === undefined || each === null ? null : requests * each * factor,
  };
}
