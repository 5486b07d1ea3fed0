import type {
  ChatCompletionAssistantMessageParam,
  ChatCompletionMessageParam,
  ChatCompletionMessageToolCall,
} from "openai/resources/chat/completions";
import { z } from "zod";
import type { ToolCall } from "../../api/agent-events.js";
import type { CacheMarks } from "../cache/cache-rules.js";
import type { Opening } from "../conversation.js";
import { CACHE_CONTROL, type History, REFUSES_THINKING_BLOCKS, reasoningEffort, repairCall } from "../protocol.js";
import { textAndThinkingOf } from "./message-text.js";
import { chatAssembler } from "./stream.js";

// Loose objects, because providers need their own fields back: reasoning_content, extra_content, reasoning_details.
const callSchema = z.looseObject({
  id: z.string().nullish(),
  function: z.looseObject({ name: z.string(), arguments: z.unknown().optional() }),
});
const partSchema = z.looseObject({ type: z.string(), text: z.unknown().optional() });
const choiceSchema = z.object({
  finish_reason: z.string().nullish(),
  message: z.looseObject({
    content: z.union([z.string(), z.array(partSchema)]).nullish(),
    tool_calls: z.array(callSchema).nullish(),
  }),
});
const replySchema = z.object({ choices: z.array(choiceSchema) });

const CUT_OFF = /^(?:length|model_length|max_tokens|content_filter|error|insufficient_system_resource)/i;

export function chatHistory({ model, system, prompt, tools, thinkingLevel }: Opening): History {
  const messages: ChatCompletionMessageParam[] = [{ role: "user", content: prompt }];
  const usedIds = new Set<string>();

  return {
    request: (serving, marks) => ({
      api: "chat",
      body: {
        model,
        messages: system ? [systemMessage(system, marks), ...messages] : messages,
        ...(tools.length > 0 && { tools: tools.map((tool) => ({ type: "function", function: tool })) }),
        ...(thinkingLevel && { reasoning_effort: reasoningEffort(thinkingLevel) }),
        ...(marks === "conversation" && CACHE_CONTROL),
        ...serving,
      },
    }),

    newAssembler: chatAssembler,

    addReply(body) {
      const choice = replySchema.safeParse(body).data?.choices[0];
      if (!choice) return undefined;
      const { tool_calls: rawCalls, ...message } = choice.message;
      const calls: ToolCall[] = [];
      const callsForHistory: ChatCompletionMessageToolCall[] = [];
      for (const raw of rawCalls ?? []) {
        const { call, argumentsJson } = repairCall({ ...raw.function, id: raw.id }, usedIds);
        calls.push(call);
        callsForHistory.push({
          ...raw,
          id: call.id,
          type: "function",
          function: { ...raw.function, arguments: argumentsJson },
        });
      }
      // It goes back as it came, with whatever parts its server has beyond OpenAI's.
      const sent = { ...message, role: "assistant" } as ChatCompletionAssistantMessageParam;
      // Servers refuse an empty list of calls, and a message with nothing in it.
      if (calls.length > 0) messages.push({ ...sent, tool_calls: callsForHistory });
      else messages.push({ ...sent, content: sent.content || "…" });

      const reason = choice.finish_reason ?? "";
      return { ...textAndThinkingOf(message), calls, cutOff: CUT_OFF.test(reason) ? reason : undefined };
    },

    addResult(call, { text }) {
      const message = { role: "tool" as const, tool_call_id: call.id, content: text };
      messages.push(message);
      return (newText) => {
        message.content = newText;
      };
    },

    addMessage(text) {
      messages.push({ role: "user", content: text });
    },

    adaptTo(errorText) {
      if (!REFUSES_THINKING_BLOCKS.test(errorText)) return false;
      // This is where OpenRouter keeps Claude's thinking blocks. The model can go on without them.
      const withThinking = messages.filter((message) => "reasoning_details" in message);
      for (const message of withThinking) {
        for (const field of ["reasoning", "reasoning_details"]) Reflect.deleteProperty(message, field);
      }
      return withThinking.length > 0;
    },
  };
}

function systemMessage(text: string, marks: CacheMarks): ChatCompletionMessageParam {
  return { role: "system", content: marks === "none" ? text : [{ type: "text", text, ...CACHE_CONTROL }] };
}
