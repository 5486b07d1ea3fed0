import { type Assembly, type Delta, isRecord, recordsIn, stringIn } from "../protocol.js";

const LAST_EVENT = /^response\.(completed|done|incomplete|failed|cancelled)$/;

export function responsesAssembly(onDelta: (delta: Delta) => void): Assembly {
  const items: unknown[] = [];
  let response: Record<string, unknown> | undefined;
  let writing = false;

  return {
    add(event) {
      const type = stringIn(event.type);
      const text = stringIn(event.delta);
      const thought = type.startsWith("response.reasoning");
      if (text && thought) onDelta({ kind: "thinkingDelta", text });
      if (text && type === "response.output_text.delta") onDelta({ kind: "textDelta", text });
      if (text) writing = !thought;
      // The model may think again between two items.
      if (isRecord(event.item) && event.item.type === "reasoning") writing = false;
      if (type === "response.output_item.done") items.push(event.item);

      const ending = LAST_EVENT.exec(type)?.[1];
      if (!ending) return;
      response = { status: ending === "done" ? "completed" : ending, ...(isRecord(event.response) && event.response) };
    },
    body() {
      // Some gateways leave the items out of the last event, since each has been sent.
      const output = recordsIn(response?.output).length > 0 ? response?.output : items;
      return { status: "unfinished", ...response, output };
    },
    stage: () => (response ? "ended" : writing ? "writing" : "thinking"),
  };
}
