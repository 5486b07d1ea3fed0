import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import type { ModelRequest, Script } from "./model.js";
import { messagesPieces, sendStream } from "./model-stream.js";

const textOf = (content): string =>
  typeof content === "string" ? content : content.map((block) => block.text ?? "").join("\n");

/**
 * Serves a script over Anthropic's Messages API on 127.0.0.1. It is also a proxy that lets nothing through, so that a
 * program given `env` can reach nothing else. `strays` lists what it tried.
 */
export async function startAnthropic(script: Script) {
  const requests: ModelRequest[] = [];
  const strays: string[] = [];
  const server = createServer(async (incoming, response) => {
    if (!/^\/v1\/messages(\?|$)/.test(incoming.url ?? "")) return response.writeHead(404).end();
    const body = await json(incoming);
    const results = body.messages.findLast(({ role }) => role === "user").content;
    const turn = body.messages.filter(({ role }) => role === "assistant").length;
    const request = {
      path: incoming.url,
      body,
      headers: incoming.headers,
      system: textOf(body.system),
      prompt: textOf(body.messages[0].content),
      tools: (body.tools ?? []).map(({ name }) => name),
      turn,
      results: turn === 0 ? [] : [results].flat().map((block) => textOf(block.content ?? block.text ?? block)),
    };
    requests.push(request);
    const reply = await script(request);
    if ("calls" in reply) return sendStream(response, { pieces: eventsOf(reply, body.model, requests.length) });
    response.writeHead(reply.status, { "content-type": "application/json" }).end(JSON.stringify(reply.body));
  }).listen(0, "127.0.0.1");
  server.on("connect", ({ url }, socket) => {
    strays.push(url);
    socket.destroy();
  });
  await once(server, "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { url, requests, strays, env: { HTTPS_PROXY: url, HTTP_PROXY: url, NO_PROXY: "127.0.0.1" } };
}

function eventsOf({ text, calls }, model: string, id: number) {
  return messagesPieces({
    id: `msg_${id}`,
    type: "message",
    role: "assistant",
    model,
    content: [
      ...(text ? [{ type: "text", text }] : []),
      ...calls.map(([name, input], at) => ({ type: "tool_use", id: `toolu_${id}_${at}`, name, input })),
    ],
    stop_reason: calls.length > 0 ? "tool_use" : "end_turn",
    usage: { input_tokens: 1000, output_tokens: 50 },
  });
}
