import { z } from "zod";
import { effortOf, type History, type Opening, readCall } from "../protocol.js";
import { chatAssembly, wordsOf } from "./stream.js";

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
  const messages: unknown[] = [
    ...(system ? [{ role: "system", content: system }] : []),
    { role: "user", content: prompt },
  ];
  const usedIds = new Set<string>();

  return {
    request: () => ({
      path: "/chat/completions",
      body: {
        model,
        messages,
        ...(tools.length > 0 && { tools: tools.map((tool) => ({ type: "function", function: tool })) }),
        ...(thinkingLevel && { reasoning_effort: effortOf(thinkingLevel) }),
      },
    }),

    assembly: chatAssembly,

    addReply(body) {
      const choice = replySchema.safeParse(body).data?.choices[0];
      if (!choice) return undefined;
      const { tool_calls: rawCalls, ...message } = choice.message;
      const read = (rawCalls ?? []).map((raw) => {
        const { call, json } = readCall({ ...raw.function, id: raw.id }, usedIds);
        return {
          call,
          echo: { ...raw, id: call.id, type: "function", function: { ...raw.function, arguments: json } },
        };
      });
      // Servers refuse an empty list of calls, and a message with nothing in it.
      const said = read.length > 0 ? { tool_calls: read.map(({ echo }) => echo) } : { content: message.content || "…" };
      messages.push({ ...message, role: "assistant", ...said });

      const reason = choice.finish_reason ?? "";
      return {
        ...wordsOf(message),
        calls: read.map(({ call }) => call),
        cutOff: CUT_OFF.test(reason) ? reason : undefined,
      };
    },

    addResult(call, text) {
      const message = { role: "tool", tool_call_id: call.id, content: text };
      messages.push(message);
      return (content) => void Object.assign(message, { content });
    },
    addMessage: (text) => void messages.push({ role: "user", content: text }),
  };
}
