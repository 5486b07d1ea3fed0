import { z } from "zod";
import type { ToolCall } from "../../api/agent-events.js";
import { effortOf, type History, type Opening, readCall, recordsIn, stringIn } from "../protocol.js";
import { responsesAssembly } from "./stream.js";

const itemSchema = z.looseObject({
  type: z.string(),
  call_id: z.string().nullish(),
  name: z.string().nullish(),
  content: z.array(z.looseObject({ type: z.string(), text: z.string().nullish() })).nullish(),
});
const replySchema = z.object({
  status: z.string().nullish(),
  incomplete_details: z.object({ reason: z.string().nullish() }).nullish(),
  output: z.array(itemSchema),
});

/** Stateless: the server stores nothing, and every request carries the whole history. */
export function responsesHistory({ model, system, prompt, tools, thinkingLevel }: Opening): History {
  const input: Record<string, unknown>[] = [{ role: "user", content: prompt }];
  const usedIds = new Set<string>();
  let sendIds = true;

  return {
    request: () => ({
      path: "/responses",
      body: {
        model,
        ...(system && { instructions: system }),
        input: sendIds ? input : input.map(({ id: _, ...item }) => item),
        // Without `strict: false` the server may make every optional field required.
        ...(tools.length > 0 && { tools: tools.map((tool) => ({ type: "function", ...tool, strict: false })) }),
        ...(thinkingLevel && { reasoning: { effort: effortOf(thinkingLevel) } }),
        store: false,
        include: ["reasoning.encrypted_content"],
      },
    }),

    assembly: responsesAssembly,

    addReply(body) {
      const reply = replySchema.safeParse(body).data;
      if (!reply) return undefined;
      const calls: ToolCall[] = [];
      for (const item of reply.output) {
        if (item.type === "function_call") {
          const { call, json } = readCall(
            { id: item.call_id, name: item.name ?? "", arguments: item.arguments },
            usedIds,
          );
          calls.push(call);
          input.push({ ...item, call_id: call.id, arguments: json });
        } else if (item.type !== "reasoning" || item.encrypted_content) {
          // Reasoning without its content only points at something that the server did not store.
          input.push(item);
        }
      }
      const parts = reply.output.flatMap((item) => (item.type === "message" ? (item.content ?? []) : []));
      const thoughts = reply.output.flatMap((item) =>
        item.type === "reasoning" ? [...recordsIn(item.summary), ...recordsIn(item.content)] : [],
      );
      const unfinished = reply.status && reply.status !== "completed" ? reply.status : undefined;
      return {
        text: parts.map((part) => part.text ?? "").join(""),
        thinking: thoughts.map((part) => stringIn(part.text)).join("\n\n"),
        calls,
        cutOff: reply.incomplete_details?.reason ?? unfinished,
      };
    },

    addResult(call, text) {
      const item = { type: "function_call_output", call_id: call.id, output: text };
      input.push(item);
      return (output) => void Object.assign(item, { output });
    },
    addMessage: (text) => void input.push({ role: "user", content: text }),

    adapt(complaint) {
      if (!sendIds || !/item with id|input\[\d+\]\.id|required 'reasoning' item/i.test(complaint)) return false;
      sendIds = false;
      return true;
    },
  };
}
