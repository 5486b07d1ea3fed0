import type { ServerResponse } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";

/** An object is sent as one event. Text and bytes are sent as they are, a number is a pause in ms, and a function is awaited. */
export type Piece = Record<string, unknown> | string | Buffer | number | (() => unknown);
/** After the last piece the server closes the stream, keeps it open, or drops the connection. */
export type Streamed = { pieces: Piece[]; ending?: "close" | "hang" | "drop"; type?: string };

export const DONE = "data: [DONE]\n\n";
export const chunk = (delta: object, finish_reason: string | null = null) => ({
  choices: [{ index: 0, delta, finish_reason }],
});

export async function sendStream(response: ServerResponse, { pieces, ending, type = "text/event-stream" }: Streamed) {
  response.writeHead(200, { "content-type": type }).flushHeaders();
  for (const piece of pieces) {
    if (typeof piece === "number") await sleep(piece);
    else if (typeof piece === "function") await piece();
    else if (typeof piece === "string" || Buffer.isBuffer(piece)) response.write(piece);
    else response.write(`${piece.type ? `event: ${piece.type}\n` : ""}data: ${JSON.stringify(piece)}\n\n`);
  }
  if (ending === "drop") response.write("\n", () => response.destroy());
  else if (ending !== "hang") response.end();
}

const halves = (text: string) => [text.slice(0, text.length >> 1), text.slice(text.length >> 1)].filter(Boolean);

/** A whole Chat reply as OpenAI streams it. */
export function chatPieces({ choices: [{ message, finish_reason }], usage }, withUsage: boolean): Piece[] {
  const calls = (message.tool_calls ?? []).flatMap(({ function: { name, arguments: json }, ...rest }, index) => [
    { index, ...rest, function: { name, arguments: "" } },
    ...halves(json).map((part) => ({ index, function: { arguments: part } })),
  ]);
  return [
    chunk({ role: "assistant", content: null }),
    ...halves(message.content ?? "").map((content) => chunk({ content })),
    ...calls.map((call) => chunk({ tool_calls: [call] })),
    chunk({}, finish_reason),
    ...(withUsage ? [{ choices: [], usage }] : []),
    DONE,
  ];
}

/** A whole Responses reply as OpenAI streams it. */
export function responsesPieces(response): Piece[] {
  const items = response.output.flatMap((item, output_index) => {
    const [kind, text] = item.content
      ? ["output_text", item.content[0].text]
      : ["function_call_arguments", item.arguments];
    return [
      { type: "response.output_item.added", output_index, item: { type: item.type, id: item.id } },
      ...halves(text).map((delta) => ({ type: `response.${kind}.delta`, output_index, delta })),
      { type: "response.output_item.done", output_index, item },
    ];
  });
  return [
    { type: "response.created", response: { status: "in_progress", error: null, output: [] } },
    ...items,
    { type: "response.completed", response },
  ];
}

/** A whole Messages reply as Anthropic streams it. Input that is a string is sent as it is. */
export function messagesPieces({ content, stop_reason, usage, ...message }): Piece[] {
  const blocks = content.flatMap((block, index) => {
    const [content_block, ...deltas] = openingAndDeltas(block);
    return [
      { type: "content_block_start", index, content_block },
      ...deltas.map((delta) => ({ type: "content_block_delta", index, delta })),
      { type: "content_block_stop", index },
    ];
  });
  return [
    { type: "message_start", message: { ...message, content: [], usage: { ...usage, output_tokens: 1 } } },
    { type: "ping" },
    ...blocks,
    {
      type: "message_delta",
      delta: { stop_reason },
      usage: { input_tokens: null, output_tokens: usage.output_tokens },
    },
    { type: "message_stop" },
  ];
}

function openingAndDeltas(block): object[] {
  switch (block.type) {
    case "text":
      return [{ ...block, text: "" }, ...halves(block.text).map((text) => ({ type: "text_delta", text }))];
    case "thinking":
      return [
        { ...block, thinking: "", signature: "" },
        ...halves(block.thinking).map((thinking) => ({ type: "thinking_delta", thinking })),
        { type: "signature_delta", signature: block.signature },
      ];
    case "tool_use": {
      const json = typeof block.input === "string" ? block.input : JSON.stringify(block.input);
      const deltas = ["", ...halves(json)].map((partial_json) => ({ type: "input_json_delta", partial_json }));
      return [{ ...block, input: {} }, ...deltas];
    }
    default:
      return [block];
  }
}
