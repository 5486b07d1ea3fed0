import type { ResponseCreateParams, ResponseInputItem } from "openai/resources/responses/responses";
import { z } from "zod";
import type { ToolCall } from "../../api/agent-events.js";
import type { CacheMarks } from "../cache/cache-rules.js";
import type { Opening } from "../conversation.js";
import { asRecords, asString } from "../loose-json.js";
import { type History, reasoningEffort, repairCall } from "../protocol.js";
import { responsesAssembler } from "./stream.js";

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

const REFUSES_ITEM_IDS = /item with id|input\[\d+\]\.id|required 'reasoning' item/i;

/** Stateless: the server stores nothing, and every request carries the whole history. */
export function responsesHistory({ model, system, prompt, tools, thinkingLevel }: Opening): History {
  const input: ResponseInputItem[] = [{ role: "user", content: prompt }];
  const usedIds = new Set<string>();
  let sendIds = true;

  return {
    request: ({ stream_options: _, ...serving }, marks) => ({
      api: "responses",
      body: {
        model,
        ...promptFields(system, sendIds ? input : input.map(withoutId), marks),
        // Without `strict: false` the server may make every optional field required.
        ...(tools.length > 0 && { tools: tools.map((tool) => ({ type: "function", ...tool, strict: false })) }),
        ...(thinkingLevel && { reasoning: { effort: reasoningEffort(thinkingLevel) } }),
        store: false,
        include: ["reasoning.encrypted_content"],
        ...serving,
      },
    }),

    newAssembler: responsesAssembler,

    addReply(body) {
      const reply = replySchema.safeParse(body).data;
      if (!reply) return undefined;
      const calls: ToolCall[] = [];
      for (const item of reply.output) {
        if (item.type === "function_call") {
          const raw = { id: item.call_id, name: item.name ?? "", arguments: item.arguments };
          const { call, argumentsJson } = repairCall(raw, usedIds);
          calls.push(call);
          input.push({ ...item, type: "function_call", name: call.name, call_id: call.id, arguments: argumentsJson });
        } else if (item.type !== "reasoning" || item.encrypted_content) {
          // Reasoning without its content only points at something that the server did not store.
          input.push(item as ResponseInputItem);
        }
      }
      const textParts = reply.output.filter(({ type }) => type === "message").flatMap(({ content }) => content ?? []);
      const thinkingParts = reply.output
        .filter(({ type }) => type === "reasoning")
        .flatMap(({ summary, content }) => [...asRecords(summary), ...asRecords(content)]);
      const unfinished = reply.status && reply.status !== "completed" ? reply.status : undefined;
      return {
        text: textParts.map((part) => part.text ?? "").join(""),
        thinking: thinkingParts.map((part) => asString(part.text)).join("\n\n"),
        calls,
        cutOff: reply.incomplete_details?.reason ?? unfinished,
      };
    },

    addResult(call, { text }) {
      const item = { type: "function_call_output" as const, call_id: call.id, output: text };
      input.push(item);
      return (newText) => {
        item.output = newText;
      };
    },

    addMessage(text) {
      input.push({ role: "user", content: text });
    },

    adaptTo(errorText) {
      if (!sendIds || !REFUSES_ITEM_IDS.test(errorText)) return false;
      sendIds = false;
      return true;
    },
  };
}

function promptFields(
  system: string,
  input: ResponseInputItem[],
  marks: CacheMarks,
): Pick<ResponseCreateParams, "instructions" | "input" | "prompt_cache_options"> {
  if (!system) return { input };
  if (marks === "none") return { instructions: system, input };
  // `instructions` cannot carry a mark.
  const marked = { type: "input_text", text: system, prompt_cache_breakpoint: { mode: "explicit" } } as const;
  return {
    input: [{ role: "developer", content: [marked] }, ...input],
    // The server otherwise adds a mark of its own at the end, and charges for that write.
    ...(marks === "prefix" && { prompt_cache_options: { mode: "explicit" } }),
  };
}

/** The SDK's types require an id on some items, which the servers that get this refuse. */
function withoutId(item: ResponseInputItem): ResponseInputItem {
  return { ...item, id: undefined } as ResponseInputItem;
}
