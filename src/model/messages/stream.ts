import type {
  ContentBlock,
  RawContentBlockDelta,
  RawMessageStreamEvent,
} from "@anthropic-ai/sdk/resources/messages/messages";
import { asString, type JsonObject } from "../loose-json.js";
import type { Delta, StreamAssembler, StreamStage } from "../protocol.js";

/** The SDK's own assembler completes a call's broken JSON, which would let half a result pass for a whole one. */
export function messagesAssembler(onDelta: (delta: Delta) => void): StreamAssembler<RawMessageStreamEvent> {
  const blocks = new Map<number, ContentBlock>();
  /** Undefined until the server has counted something. */
  let usage: JsonObject | undefined;
  let stopReason: string | undefined;
  let stage: StreamStage = "queued";

  // Each count is the total so far, and one that has not changed may be null.
  function addUsage(counts: object | undefined): void {
    if (!counts) return;
    usage = { ...usage, ...Object.fromEntries(Object.entries(counts).filter(([, count]) => count !== null)) };
  }

  return {
    add(event) {
      switch (event.type) {
        case "message_start":
          addUsage(event.message.usage);
          stage = "thinking";
          break;
        case "content_block_start":
          blocks.set(event.index, { ...event.content_block });
          // A server that is slow to write sends pings, so silence within a text or a call is a stall.
          stage = event.content_block.type.endsWith("thinking") ? "thinking" : "writing";
          break;
        case "content_block_delta":
          append(blocks.get(event.index), event.delta, onDelta);
          break;
        case "message_delta":
          addUsage(event.usage);
          stopReason = event.delta.stop_reason ?? stopReason;
          if (stopReason) stage = "finished";
          break;
        case "message_stop":
          stage = "ended";
          break;
      }
    },
    body: () => ({ content: [...blocks.values()], stop_reason: stopReason ?? "unfinished", usage }),
    stage: () => stage,
  };
}

function append(block: ContentBlock | undefined, delta: RawContentBlockDelta, onDelta: (delta: Delta) => void): void {
  if (!block) throw new Error("a piece came for a block that had not begun");
  if (block.type === "text" && delta.type === "text_delta") {
    block.text = asString(block.text) + delta.text;
    onDelta({ kind: "textDelta", text: delta.text });
  } else if (block.type === "thinking" && delta.type === "thinking_delta") {
    block.thinking = asString(block.thinking) + delta.thinking;
    onDelta({ kind: "thinkingDelta", text: delta.thinking });
  } else if (block.type === "thinking" && delta.type === "signature_delta") {
    block.signature = delta.signature;
  } else if (block.type === "tool_use" && delta.type === "input_json_delta" && delta.partial_json) {
    // It stays text, for the history to parse or to refuse.
    block.input = asString(block.input) + delta.partial_json;
  }
}
