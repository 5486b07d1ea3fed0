import type { Response, ResponseOutputItem, ResponseStreamEvent } from "openai/resources/responses/responses";
import { asString } from "../loose-json.js";
import type { Delta, StreamAssembler, StreamStage } from "../protocol.js";

/** Ways in which some gateways end a stream. */
type OtherEnding = { type: "response.done" | "response.cancelled"; response?: Partial<Response> };

const STATUS_AFTER = {
  "response.completed": "completed",
  "response.done": "completed",
  "response.incomplete": "incomplete",
  "response.failed": "failed",
  "response.cancelled": "cancelled",
} as const;

export function responsesAssembler(
  onDelta: (delta: Delta) => void,
): StreamAssembler<ResponseStreamEvent | OtherEnding> {
  const items: ResponseOutputItem[] = [];
  /** Set by the last event. */
  let response: Partial<Response> | undefined;
  let stage: StreamStage = "queued";
  /** What has come of an item that is not done. It is no part of a reply, but is paid for. */
  let partialItem = "";

  return {
    add(event) {
      if ("delta" in event) partialItem += asString(event.delta);
      switch (event.type) {
        case "response.reasoning_text.delta":
        case "response.reasoning_summary_text.delta":
          if (event.delta) onDelta({ kind: "thinkingDelta", text: event.delta });
          stage = "thinking";
          break;
        case "response.output_text.delta":
          if (!event.delta) break;
          onDelta({ kind: "textDelta", text: event.delta });
          stage = "writing";
          break;
        case "response.function_call_arguments.delta":
        case "response.refusal.delta":
          stage = "writing";
          break;
        case "response.output_item.added":
          // The model may think again between two items.
          if (stage === "queued" || event.item?.type === "reasoning") stage = "thinking";
          break;
        case "response.output_item.done":
          items.push(event.item);
          partialItem = "";
          break;
        case "response.completed":
        case "response.done":
        case "response.incomplete":
        case "response.failed":
        case "response.cancelled":
          response = { status: STATUS_AFTER[event.type], ...event.response };
          stage = "ended";
          break;
      }
    },
    body() {
      // Some gateways leave the items out of the last event, since each has been sent.
      const output = response?.output?.length ? response.output : items;
      return { status: "unfinished", ...response, output, partialItem };
    },
    stage: () => stage,
  };
}
