import type { EndpointSettings } from "../providers.js";

/** What a request asks the provider to cache: nothing, the tools and the system prompt, or all of the request. */
export type CacheMarks = "none" | "prefix" | "conversation";

/** `shortestPrefix` is in tokens. A mark on a shorter prefix caches nothing, and costs nothing. */
export type CacheRules = { shortestPrefix: number };

type Route = Pick<EndpointSettings, "api" | "provider" | "model">;

/** Undefined where a request takes no marks: the provider caches by itself, or not at all. */
export function cacheRulesFor({ api, provider, model }: Route): CacheRules | undefined {
  const isClaude = /claude/i.test(model);
  switch (api) {
    case "messages":
      // Marks are part of this protocol, but what another vendor's server makes of them is unknown.
      return provider === "anthropic" || isClaude ? claudeRules(model) : { shortestPrefix: Number.POSITIVE_INFINITY };
    case "chat":
      return provider === "openrouter" && isClaude ? claudeRules(model) : undefined;
    case "responses":
      // On Azure the name is a deployment's, and says nothing about the model.
      return provider !== "azure" && gptTakesMarks(model) ? { shortestPrefix: 1024 } : undefined;
  }
}

function claudeRules(model: string): CacheRules {
  if (/haiku-4|opus-4[-.][56]/i.test(model)) return { shortestPrefix: 4096 };
  if (/claude-3|(?:opus|sonnet)-4|sonnet-5(?![-.][1-9]\b)/i.test(model)) return { shortestPrefix: 1024 };
  return { shortestPrefix: 512 };
}

/** From GPT-5.6 on. */
function gptTakesMarks(model: string): boolean {
  const [, major = 0, minor = 0] = /(?:^|\/)gpt-(\d)(?:\.(\d+))?\b/.exec(model)?.map(Number) ?? [];
  return major > 5 || (major === 5 && minor >= 6);
}
