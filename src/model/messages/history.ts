import type { ContentBlockParam, ToolResultBlockParam } from "@anthropic-ai/sdk/resources/messages/messages";
import { z } from "zod";
import type { ToolCall } from "../../api/agent-events.js";
import { isRecord } from "../../core/is-record.js";
import type { Opening } from "../conversation.js";
import { CACHE_CONTROL, type History, REFUSES_THINKING_BLOCKS, repairCall } from "../protocol.js";
import { messagesAssembler } from "./stream.js";
import { BINDING_BETA, DROP_UNBOUND_BLOCKS, mayBindThinking, thinkingFields } from "./thinking.js";

type Message = { role: "user" | "assistant"; content: ContentBlockParam[] };

const blockSchema = z.discriminatedUnion("type", [
  z.object({ type: z.literal("text"), text: z.string() }),
  z.looseObject({ type: z.literal("thinking"), thinking: z.string(), signature: z.string().catch("") }),
  z.looseObject({ type: z.literal("redacted_thinking"), data: z.string() }),
  z.object({ type: z.literal("tool_use"), id: z.string().nullish(), name: z.string(), input: z.unknown().optional() }),
]);
const replySchema = z.object({ content: z.array(blockSchema), stop_reason: z.string().nullish() });

/** The request has to name a limit. Every current model allows this one, and an unused token costs nothing. */
const MOST_OUTPUT_TOKENS = 64_000;
const LOWER_OUTPUT_LIMIT = /max_tokens: \d+ > (\d+)/;
const IS_ANSWER = /^(?:end_turn|tool_use|stop_sequence)$/;

export function messagesHistory({ model, system, prompt, tools, thinkingLevel }: Opening): History {
  const messages: Message[] = [{ role: "user", content: [{ type: "text", text: prompt }] }];
  const usedIds = new Set<string>();
  let maxTokens = MOST_OUTPUT_TOKENS;
  /** Whether a result that came before some thinking has been shed. */
  let hasUnboundThinking = false;

  /** All the results of one turn must be in one message. */
  function addFromUser(block: ContentBlockParam): void {
    const last = messages.at(-1);
    if (last?.role === "user") last.content.push(block);
    else messages.push({ role: "user", content: [block] });
  }

  const hasThinking = (): boolean => messages.some(({ content }) => content.some(isThinking));

  return {
    request: ({ stream }, marks) => ({
      api: "messages",
      beta: hasUnboundThinking ? BINDING_BETA : undefined,
      body: {
        model,
        max_tokens: maxTokens,
        ...(system && { system: [{ type: "text", text: system, ...(marks !== "none" && CACHE_CONTROL) }] }),
        messages: marks === "conversation" ? withCacheMarks(messages) : messages,
        ...(tools.length > 0 && {
          tools: tools.map(({ parameters, ...tool }) => ({ ...tool, input_schema: { ...parameters, type: "object" } })),
        }),
        ...thinkingFields(model, thinkingLevel),
        ...(hasUnboundThinking && { thinking: DROP_UNBOUND_BLOCKS }),
        ...(stream && { stream }),
      },
    }),

    newAssembler: messagesAssembler,

    addReply(body) {
      const reply = replySchema.safeParse(body).data;
      if (!reply) return undefined;
      const calls: ToolCall[] = [];
      const content: ContentBlockParam[] = [];
      for (const block of reply.content) {
        if (block.type === "tool_use") {
          const { call } = repairCall({ id: block.id, name: block.name, arguments: block.input }, usedIds);
          calls.push(call);
          content.push({ ...block, id: call.id, input: isRecord(call.input) ? call.input : {} });
        } else if (block.type !== "text" || block.text.trim()) {
          // The server writes blank text, but refuses to take it back.
          content.push(block);
        }
      }
      // It also refuses a message that is empty, or holds only thinking.
      if (content.every(isThinking)) content.push({ type: "text", text: "…" });
      messages.push({ role: "assistant", content });

      const reason = reply.stop_reason;
      return {
        text: reply.content.map((block) => (block.type === "text" ? block.text : "")).join(""),
        thinking: reply.content.flatMap((block) => (block.type === "thinking" ? [block.thinking] : [])).join("\n\n"),
        calls,
        cutOff: reason && !IS_ANSWER.test(reason) ? reason : undefined,
      };
    },

    addResult(call, { text, isError }) {
      const block: ToolResultBlockParam = { type: "tool_result", tool_use_id: call.id, content: text };
      if (isError) block.is_error = true;
      addFromUser(block);
      return (newText) => {
        block.content = newText;
        hasUnboundThinking ||= mayBindThinking(model) && hasThinking();
      };
    },

    addMessage: (text) => addFromUser({ type: "text", text }),

    adaptTo(errorText) {
      const limit = Number(LOWER_OUTPUT_LIMIT.exec(errorText)?.[1]);
      if (limit < maxTokens) {
        maxTokens = limit;
        return true;
      }
      // A gateway may refuse the beta, or drop its header. The model can go on without its earlier thinking.
      if (!hasThinking() || !REFUSES_THINKING_BLOCKS.test(errorText)) return false;
      for (const message of messages) message.content = message.content.filter((block) => !isThinking(block));
      hasUnboundThinking = false;
      return true;
    },
  };
}

function isThinking({ type }: ContentBlockParam): boolean {
  return type === "thinking" || type === "redacted_thinking";
}

/** Marks the end, and where the last request ended: a mark looks back only 20 blocks, and one turn can add more. */
function withCacheMarks(messages: Message[]): Message[] {
  const marked = messages.filter(({ role }) => role === "user").slice(-2);
  return messages.map((message) => {
    if (!marked.includes(message)) return message;
    const { role, content } = message;
    return {
      role,
      content: content.map((block) => (block === content.at(-1) ? { ...block, ...CACHE_CONTROL } : block)),
    };
  });
}
