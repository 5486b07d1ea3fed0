import { asRecord, asRecords, asString, type JsonObject } from "../loose-json.js";
import type { Delta, StreamAssembler } from "../protocol.js";

const LAST_EVENT = /^response\.(completed|done|incomplete|failed|cancelled)$/;

export function responsesAssembler(onDelta: (delta: Delta) => void): StreamAssembler {
  const items: unknown[] = [];
  /** Set by the last event. */
  let response: JsonObject | undefined;
  let writing = false;

  return {
    add(event) {
      const type = asString(event.type);
      const text = asString(event.delta);
      if (text) {
        const isThinking = type.startsWith("response.reasoning");
        if (isThinking) onDelta({ kind: "thinkingDelta", text });
        if (type === "response.output_text.delta") onDelta({ kind: "textDelta", text });
        writing = !isThinking;
      }
      // The model may think again between two items.
      if (asRecord(event.item).type === "reasoning") writing = false;
      if (type === "response.output_item.done") items.push(event.item);

      const ending = LAST_EVENT.exec(type)?.[1];
      if (!ending) return;
      response = { status: ending === "done" ? "completed" : ending, ...asRecord(event.response) };
    },
    body() {
      // Some gateways leave the items out of the last event, since each has been sent.
      const output = asRecords(response?.output).length > 0 ? response?.output : items;
      return { status: "unfinished", ...response, output };
    },
    stage() {
      if (response) return "ended";
      return writing ? "writing" : "thinking";
    },
  };
}
