import type { BetaThinkingConfigAdaptive } from "@anthropic-ai/sdk/resources/beta/messages/messages";
import type { MessageCreateParams } from "@anthropic-ai/sdk/resources/messages/messages";
import type { ThinkingLevel } from "../../api/agent.js";

/** Claude 4.5 and older take a number of tokens, where later models take an effort. */
const TAKES_BUDGET = /claude-(?:3|[a-z]+-4(?:[-.][0-5])?(?![-.]?\d\b))/i;
const BUDGETS = { minimal: 1024, low: 2048, medium: 8192, high: 16_384, xhigh: 30_000 };

export const BINDING_BETA = "thinking-binding-controls-2026-08-01";

/** Has the server drop each thinking block that an edit has invalidated, where it would refuse the whole request. */
export const DROP_UNBOUND_BLOCKS = {
  type: "adaptive",
  block_binding: { prefix_mismatch_behavior: "drop_block" },
} satisfies BetaThinkingConfigAdaptive;

export function thinkingFields(
  model: string,
  level: ThinkingLevel | undefined,
): Pick<MessageCreateParams, "thinking" | "output_config"> {
  if (!level) return {};
  if (level === "off") return { thinking: { type: "disabled" } };
  if (TAKES_BUDGET.test(model)) return { thinking: { type: "enabled", budget_tokens: BUDGETS[level] } };
  return { thinking: { type: "adaptive" }, output_config: { effort: level === "minimal" ? "low" : level } };
}

/** Whether the model may bind each thinking block to all that came before it. */
export function mayBindThinking(model: string): boolean {
  return !TAKES_BUDGET.test(model);
}
