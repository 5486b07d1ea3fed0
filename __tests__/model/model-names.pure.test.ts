import { expect, test } from "vitest";
import { cacheRulesFor } from "../../src/model/cache/cache-rules.js";
import { thinkingFields } from "../../src/model/messages/thinking.js";

test.each([
  ["messages", "anthropic", "claude-opus-5", 512],
  ["messages", "anthropic", "claude-sonnet-5-5", 512],
  ["messages", "anthropic", "claude-haiku-5-5", 512],
  ["messages", "anthropic", "claude-sonnet-5", 1024],
  ["messages", "anthropic", "claude-opus-4-8", 1024],
  ["messages", undefined, "claude-haiku-4-5-20251001", 4096],
  ["messages", undefined, "qwen", Number.POSITIVE_INFINITY],
  ["chat", "openrouter", "anthropic/claude-sonnet-4.6", 1024],
  ["chat", "openrouter", "anthropic/claude-sonnet-5.5:floor", 512],
  ["chat", "openrouter", "google/gemini-3-pro", undefined],
  ["chat", "anthropic", "claude-opus-5", undefined],
  ["responses", "openai", "gpt-5.6-luna", 1024],
  ["responses", "openai", "gpt-5.10", 1024],
  ["responses", undefined, "openai/gpt-6.2-sol", 1024],
  ["responses", "openai", "gpt-5.5-2026-04-23", undefined],
  ["responses", "openai", "gpt-5-mini", undefined],
  ["responses", "openai", "gpt-4o", undefined],
  ["responses", undefined, "gpt-35-turbo", undefined],
  ["responses", "azure", "gpt-6-sol", undefined],
] as const)("over %s at %s, the shortest prefix that a mark caches for %s is %s", (api, provider, model, tokens) => {
  expect(cacheRulesFor({ api, provider, model })?.shortestPrefix).toBe(tokens);
});

const effort = (level: string) => ({ thinking: { type: "adaptive" }, output_config: { effort: level } });
const budget = (budget_tokens: number) => ({ thinking: { type: "enabled", budget_tokens } });

test.each([
  ["claude-opus-5-5", undefined, {}],
  ["claude-sonnet-5", "off", { thinking: { type: "disabled" } }],
  ["claude-opus-5-5", "minimal", effort("low")],
  ["claude-fable-5-1", "xhigh", effort("xhigh")],
  ["claude-sonnet-4-6", "high", effort("high")],
  ["claude-haiku-4-5", "minimal", budget(1024)],
  ["claude-opus-4-5-20251101", "medium", budget(8192)],
  ["claude-sonnet-4-20250514", "low", budget(2048)],
] as const)("%s with the thinking level %s is sent %j", (model, level, fields) => {
  expect(thinkingFields(model, level)).toEqual(fields);
});
