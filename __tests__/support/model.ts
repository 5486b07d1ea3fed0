import { createServer, type IncomingHttpHeaders, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { onTestFinished } from "vitest";

type Item = Record<string, unknown>;

export type ModelRequest = {
  path: string;
  body: Item & { messages?: Item[]; input?: Item[]; tools?: Item[] };
  headers: IncomingHttpHeaders;
  system: string;
  /** The first user message. */
  prompt: string;
  tools: string[];
  /** 0 for a conversation's first request. */
  turn: number;
  /** The tool results and corrections since the last reply. */
  results: string[];
};

type Scripted = { text?: string; calls: [name: string, args: unknown][] };
/** A body that is not a string is sent as JSON. */
type Raw = { status: number; headers?: Record<string, string>; body?: unknown };
export type ModelReply = Scripted | Raw;
export type Script = (request: ModelRequest) => ModelReply | Promise<ModelReply>;
export type ScriptedModel = { url: string; requests: ModelRequest[] };

/** Arguments that are a string are sent as they are, so that a test can send broken JSON. */
export const calls = (...list: Scripted["calls"]): ModelReply => ({ calls: list });
export const call = (name: string, args: unknown = {}): ModelReply => calls([name, args]);
export const submit = (output: unknown): ModelReply => call("submit_result", output);
export const say = (text: string): ModelReply => ({ text, calls: [] });

/** Serves both protocols on 127.0.0.1 until the test ends. A script that throws fails the test. */
export async function startModel(script: Script): Promise<ScriptedModel> {
  const requests: ModelRequest[] = [];
  const faults: unknown[] = [];
  const server = createServer(async (incoming, response) => {
    // A client that is killed in the middle of a request is no fault of the script.
    const body = await json(incoming).catch(() => undefined);
    if (!body) return response.destroy();
    try {
      const request = readRequest(incoming.url ?? "", incoming.headers, body as ModelRequest["body"]);
      requests.push(request);
      const reply = await script(request);
      send(response, "status" in reply ? reply : { status: 200, body: render(reply, request) });
    } catch (error) {
      faults.push(error);
      send(response, { status: 400, body: { error: { message: `The script threw: ${error}` } } });
    }
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => {
    server.close();
    server.closeAllConnections();
    if (faults.length > 0) throw faults[0];
  });
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`, requests };
}

function readRequest(path: string, headers: IncomingHttpHeaders, body: ModelRequest["body"]): ModelRequest {
  const items = body.messages ?? body.input ?? [];
  const fromModel = (item?: Item) =>
    item?.role === "assistant" || item?.type === "function_call" || item?.type === "reasoning";
  const turn = items.filter((item, index) => fromModel(item) && !fromModel(items[index - 1])).length;
  const latest = turn === 0 ? [] : items.slice(items.findLastIndex(fromModel) + 1);
  return {
    path,
    body,
    headers,
    system: String(body.instructions ?? items.find(({ role }) => role === "system")?.content ?? ""),
    prompt: String(items.find(({ role }) => role === "user")?.content ?? ""),
    tools: (body.tools ?? []).map((tool) => String(((tool.function ?? tool) as Item).name)),
    turn,
    results: latest.map((item) => String(item.content ?? item.output)),
  };
}

function render(reply: Scripted, { body, turn }: ModelRequest): Item {
  const input = Math.ceil(JSON.stringify(body).length / 4);
  const output = Math.ceil(JSON.stringify(reply).length / 4);
  const made = reply.calls.map(([name, args], index) => ({
    id: `call_${turn}_${index}`,
    function: { name, arguments: typeof args === "string" ? args : JSON.stringify(args) },
  }));

  if (body.messages) {
    const toolCalls = made.length > 0 ? made.map((one) => ({ ...one, type: "function" })) : undefined;
    const message = { role: "assistant", content: reply.text ?? null, tool_calls: toolCalls };
    return {
      object: "chat.completion",
      model: body.model,
      choices: [{ index: 0, message, finish_reason: toolCalls ? "tool_calls" : "stop" }],
      usage: { prompt_tokens: input, completion_tokens: output, total_tokens: input + output },
    };
  }
  const message = { type: "message", role: "assistant", content: [{ type: "output_text", text: reply.text }] };
  return {
    object: "response",
    model: body.model,
    status: "completed",
    error: null,
    output: [
      ...(reply.text === undefined ? [] : [message]),
      ...made.map(({ id, function: rest }) => ({ type: "function_call", id: `fc_${id}`, call_id: id, ...rest })),
    ],
    usage: { input_tokens: input, output_tokens: output, total_tokens: input + output },
  };
}

function send(response: ServerResponse, { status, headers, body = "" }: Raw): void {
  const isText = typeof body === "string";
  response.setHeader("content-type", isText ? "text/html" : "application/json");
  response.writeHead(status, headers).end(isText ? body : JSON.stringify(body));
}
