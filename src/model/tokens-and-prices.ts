import type { PriceCalculationResult, Usage } from "@pydantic/genai-prices";
import { z } from "zod";
import type { Price } from "../api/agent.js";
import type { EndpointSettings } from "./providers.js";

/** `cached` and `cacheWritten` are parts of `input`. `cost` is the provider's own figure. */
export type Tokens = { input: number; cached: number; cacheWritten: number; output: number; cost?: number };

/** Gives dollars for one request. Some models cost more above a prompt size, so totals cannot be priced. */
export type Pricing = (tokens: Tokens) => number | null;

type ModelName = Pick<EndpointSettings, "model" | "provider">;

export const NO_TOKENS: Tokens = { input: 0, cached: 0, cacheWritten: 0, output: 0 };

/** Both providers that report writes to the cache charge a quarter more for them. */
const CACHE_WRITE_SURCHARGE = 0.25;

const count = z.number().nonnegative().optional().catch(undefined);
const details = z.object({ cached_tokens: count, cache_write_tokens: count }).optional().catch(undefined);
const bodySchema = z.object({
  usage: z.object({
    prompt_tokens: count,
    input_tokens: count,
    completion_tokens: count,
    output_tokens: count,
    total_tokens: count,
    prompt_tokens_details: details,
    input_tokens_details: details,
    prompt_cache_hit_tokens: count,
    cache_read_input_tokens: count,
    cache_creation_input_tokens: count,
    cost: count,
    is_byok: z.boolean().optional().catch(undefined),
    cost_details: z.object({ upstream_inference_cost: count }).optional().catch(undefined),
  }),
});

/** The usage in a reply of any protocol. */
export function reportedTokens(body: unknown): Tokens | undefined {
  const usage = bodySchema.safeParse(body).data?.usage;
  if (!usage) return undefined;
  const inputDetails = usage.prompt_tokens_details ?? usage.input_tokens_details;
  const cached = inputDetails?.cached_tokens ?? usage.prompt_cache_hit_tokens ?? usage.cache_read_input_tokens ?? 0;
  const cacheWritten = inputDetails?.cache_write_tokens ?? usage.cache_creation_input_tokens ?? 0;
  // Over Messages, `input_tokens` is only what was neither read from the cache nor written to it.
  const besideInput = inputDetails ? 0 : cached + cacheWritten;
  const input = Math.max(usage.prompt_tokens ?? (usage.input_tokens ?? 0) + besideInput, cached + cacheWritten);
  // Some gateways leave thinking out of the completion, but not out of the total.
  const output = Math.max(usage.completion_tokens ?? usage.output_tokens ?? 0, (usage.total_tokens ?? 0) - input);
  return { input, cached, cacheWritten, output, cost: statedCost(usage) };
}

/** With the user's own key at the provider, OpenRouter's `cost` is only its fee. */
function statedCost({ cost, is_byok, cost_details }: z.infer<typeof bodySchema>["usage"]): number | undefined {
  if (!is_byok) return cost;
  const upstream = cost_details?.upstream_inference_cost;
  return upstream ? upstream + (cost ?? 0) : undefined;
}

/** For a server that reports no usage, on which a token budget would otherwise never run out. */
export function estimatedTokens(request: unknown, reply: unknown): Tokens {
  return { ...NO_TOKENS, input: tokensIn(request), output: tokensIn(reply) };
}

/** At 4 bytes a token. */
export function tokensIn(data: unknown): number {
  return Math.ceil(Buffer.byteLength(JSON.stringify(data)) / 4);
}

/** Undefined where the price is unknown. */
export async function pricingFor(name: ModelName, price: Price | undefined): Promise<Pricing | undefined> {
  if (price) {
    const cachedPrice = price.cachedInput ?? price.input;
    return ({ input, cached, cacheWritten, output }) =>
      ((input - cached + cacheWritten * CACHE_WRITE_SURCHARGE) * price.input +
        cached * cachedPrice +
        output * price.output) /
      1e6;
  }
  if (isNamedByUser(name)) return undefined;

  const lookUp = await catalogueFor(name);
  const pricing: Pricing = ({ input, cached, cacheWritten, output }) => {
    const usage = {
      input_tokens: input,
      cache_read_tokens: cached,
      cache_write_tokens: cacheWritten,
      output_tokens: output,
    };
    return lookUp(usage)?.total_price ?? null;
  };
  return pricing(NO_TOKENS) === null ? undefined : pricing;
}

/** In tokens. Undefined where the price catalogue does not have the model. */
export async function contextWindowOf(name: ModelName): Promise<number | undefined> {
  if (isNamedByUser(name)) return undefined;
  const lookUp = await catalogueFor(name);
  return lookUp({})?.model.context_window;
}

/** A provider that the catalogue does not know, such as a company's own gateway, leaves the model's id to go by. */
async function catalogueFor({ model, provider }: ModelName): Promise<(usage: Usage) => PriceCalculationResult> {
  const { calcPrice, findProvider } = await import("@pydantic/genai-prices");
  const providerId = provider && findProvider({ providerId: provider }) ? provider : undefined;
  return (usage) => calcPrice(usage, model, { providerId });
}

// With these providers the user chooses a model's name, so it says nothing about the model.
function isNamedByUser({ provider }: ModelName): boolean {
  return provider === "azure" || provider === "ollama";
}
