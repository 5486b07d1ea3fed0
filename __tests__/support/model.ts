import { createServer, type IncomingHttpHeaders, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { openModels } from "../../src/agent/open-models.js";
import type { AgentRequest } from "../../src/api/agent.js";
import type { Phase } from "../../src/api/basic-types.js";
import { FileError } from "../../src/core/errors.js";
import { plainPath } from "../../src/core/paths.js";
import { Secrets } from "../../src/core/redact.js";
import { decodeText } from "../../src/core/text.js";
import type { Pace, Usage } from "../../src/core/usage.js";
import type { AgentSetup, ModelChoice } from "../../src/instance/agent-setup.js";
import type { AgentFiles } from "../../src/instance/conversation.js";
import { chatPieces, messagesPieces, responsesPieces, type Streamed, sendStream } from "./model-stream.js";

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

export type Scripted = {
  text?: string;
  calls: [name: string, args: unknown][];
  /** Over Messages, the reply begins with this block. */
  thinking?: Item;
  /** The input's tokens, where a script counts them itself. */
  input?: { total: number; read: number; written: number };
};
/** Sent whole, even where a stream was asked for. A body that is not a string is sent as JSON. */
type Raw = { status: number; headers?: Record<string, string>; body?: unknown };
export type ModelReply = Scripted | Raw | Streamed;
export type Script = (request: ModelRequest) => ModelReply | Promise<ModelReply>;
export type ScriptedModel = { url: string; requests: ModelRequest[] };

/** Arguments that are a string are sent as they are, so that a test can send broken JSON. */
export const calls = (...list: Scripted["calls"]): ModelReply => ({ calls: list });
export const call = (name: string, args: unknown = {}): ModelReply => calls([name, args]);
export const submit = (output: unknown): ModelReply => call("submit_result", output);
export const say = (text: string): ModelReply => ({ text, calls: [] });

/** Serves all three protocols on 127.0.0.1 until the test ends. A script that throws fails the test. */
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
      const wire = "calls" in reply ? asAsked(render(reply, request), request) : reply;
      if ("pieces" in wire) await sendStream(response, wire);
      else send(response, wire);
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

const isMessages = (path: string) => /\/messages(\?|$)/.test(path);

/** The text of a string, or of a list of blocks. */
const textOf = (content): string =>
  Array.isArray(content) ? content.map((block) => textOf(block.text ?? block.content)).join("\n") : (content ?? "");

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
    system: textOf(
      body.instructions ?? body.system ?? items.find(({ role }) => role === "system" || role === "developer")?.content,
    ),
    prompt: textOf(items.find(({ role }) => role === "user")?.content),
    tools: (body.tools ?? []).map((tool) => String(((tool.function ?? tool) as Item).name)),
    turn,
    results: latest
      .flatMap((item) => item.content ?? item.output)
      .map((one) => textOf(typeof one === "string" ? one : [one])),
  };
}

function render(reply: Scripted, { path, body, turn }: ModelRequest): Item {
  const { read = 0, written = 0 } = reply.input ?? {};
  const details = reply.input && { cached_tokens: read, cache_write_tokens: written };
  const input = reply.input?.total ?? Math.ceil(JSON.stringify(body).length / 4);
  const output = Math.ceil(JSON.stringify(reply).length / 4);
  const made = reply.calls.map(([name, args], index) => ({
    id: `call_${turn}_${index}`,
    function: { name, arguments: typeof args === "string" ? args : JSON.stringify(args) },
  }));

  if (isMessages(path)) {
    const uses = reply.calls.map(([name, input], index) => ({ type: "tool_use", id: made[index]?.id, name, input }));
    const text = reply.text === undefined ? undefined : { type: "text", text: reply.text, citations: null };
    const cache = { cache_read_input_tokens: read, cache_creation_input_tokens: written };
    return {
      id: `msg_${turn}`,
      type: "message",
      role: "assistant",
      model: body.model,
      content: [reply.thinking, text, ...uses].filter(Boolean),
      stop_reason: uses.length > 0 ? "tool_use" : "end_turn",
      usage: { input_tokens: input - read - written, ...cache, output_tokens: output },
    };
  }
  if (body.messages) {
    const toolCalls = made.length > 0 ? made.map((one) => ({ ...one, type: "function" })) : undefined;
    const message = { role: "assistant", content: reply.text ?? null, tool_calls: toolCalls };
    return {
      object: "chat.completion",
      model: body.model,
      choices: [{ index: 0, message, finish_reason: toolCalls ? "tool_calls" : "stop" }],
      usage: {
        prompt_tokens: input,
        completion_tokens: output,
        total_tokens: input + output,
        prompt_tokens_details: details,
      },
    };
  }
  const content = [{ type: "output_text", text: reply.text, annotations: [] }];
  const message = { type: "message", id: `msg_${turn}`, status: "completed", role: "assistant", content };
  return {
    object: "response",
    model: body.model,
    status: "completed",
    error: null,
    output: [
      ...(reply.text === undefined ? [] : [message]),
      ...made.map(({ id, function: rest }) => ({ type: "function_call", id: `fc_${id}`, call_id: id, ...rest })),
    ],
    usage: { input_tokens: input, output_tokens: output, total_tokens: input + output, input_tokens_details: details },
  };
}

function asAsked(reply: Item, { path, body }: ModelRequest): Raw | Streamed {
  if (!body.stream) return { status: 200, body: reply };
  if (isMessages(path)) return { pieces: messagesPieces(reply) };
  return { pieces: body.messages ? chatPieces(reply, Boolean(body.stream_options)) : responsesPieces(reply) };
}

function send(response: ServerResponse, { status, headers, body = "" }: Raw): void {
  const isText = typeof body === "string";
  response.setHeader("content-type", isText ? "text/html" : "application/json");
  response.writeHead(status, headers).end(isText ? body : JSON.stringify(body));
}

/** A Chat reply written out by hand, for what `say` and `call` cannot express. */
export function rawChat(message: Item, rest: { finish_reason?: string; usage?: Item } = {}): ModelReply {
  const { finish_reason = "stop", usage } = rest;
  return { status: 200, body: { choices: [{ message: { role: "assistant", ...message }, finish_reason }], usage } };
}

/** Gives each turn of a conversation its reply, and the last one to any later turn. */
export function turns(...replies: [ModelReply, ...ModelReply[]]): Script {
  return ({ turn }) => replies[Math.min(turn, replies.length - 1)] ?? replies[0];
}

export const KEY = "sk-made-up-0123456789abcdef";
export const verdictSchema = { type: "object", properties: { ok: { type: "boolean" } }, required: ["ok"] };

const SETUP: AgentSetup = {
  instructions: "",
  skills: [],
  judgeTools: ["read", "grep", "find", "ls"],
  fixTools: ["read", "grep", "find", "ls", "edit", "write"],
  timeout: 60,
  maxTurns: 40,
};

type Options = {
  files?: Record<string, string | Buffer>;
  setup?: Partial<AgentSetup>;
  choice?: ModelChoice;
  needsPrice?: boolean;
  env?: Record<string, string>;
  bash?: AgentFiles["bash"];
  admit?: (usage: Usage[]) => void;
  nextTurn?: Pace["nextTurn"];
};

/** The agent on its own, with a scripted model and files held in memory, in the place of the engine. */
export async function startAgent(script: Script, options: Options = {}) {
  const model = await startModel(script);
  const stored = new Map(Object.entries(options.files ?? {}).map(([path, data]) => [path, Buffer.from(data)]));
  const evidence = { read: new Set<string>(), seen: [] as string[], watched: [] as string[] };
  const usage: Usage[] = [];

  const bytes = (path: string) => {
    const found = stored.get(plainPath(path));
    if (!found) throw new FileError(`${path} is not a file.`);
    return found;
  };
  const files: AgentFiles = {
    paths: () => [...stored.keys()].sort(),
    peek: async (path) => decodeText(bytes(path), path),
    read(path) {
      evidence.read.add(path);
      return files.peek(path);
    },
    noteSeen: (path, [first, last]) => void evidence.seen.push(`${path}:${first}-${last}`),
    size: async (path) => bytes(path).length,
    exists: (path) => stored.has(path) || files.paths().some((file) => file.startsWith(`${path}/`)),
    watch: (glob) => void evidence.watched.push(glob),
    write: async (path, text) => void stored.set(plainPath(path), Buffer.from(text)),
    remove: async (path) => void stored.delete(plainPath(path)),
    bash: options.bash ?? (() => Promise.reject(new Error("This test runs no commands."))),
  };
  const meter = {
    admit: async () => options.admit?.(usage),
    record: ({ requests, tokens, cost }: Usage) => void usage.push({ requests, tokens, cost }),
    pace: () => ({ nextTurn: options.nextTurn ?? (async () => "go on" as const), end() {} }),
  };
  const models = openModels({
    choice: { model: "scripted", baseUrl: model.url, apiKey: KEY, ...options.choice },
    secrets: new Secrets(),
    needsPrice: options.needsPrice ?? false,
    env: options.env ?? {},
    top: process.cwd(),
  });
  onTestFinished(() => models.close());
  const doing: string[] = [];

  function run<Output>(
    request: Partial<AgentRequest<Output>> = {},
    given: { phase?: Phase; signal?: AbortSignal; setup?: Partial<AgentSetup> } = {},
  ) {
    const { phase = "judge", signal = new AbortController().signal } = given;
    const converse = models.converseFor({ ...SETUP, ...options.setup, ...given.setup });
    return converse(
      { prompt: "Go.", ...request },
      {
        phase,
        files,
        meter,
        signal,
        about: { task: "test", target: "repository" },
        report: (text) => doing.push(text),
      },
    );
  }

  return { ...model, run, usage, evidence, doing, text: (path: string) => bytes(path).toString() };
}

/** What a promise is rejected with. */
export function failureOf(work: Promise<unknown>): Promise<Error> {
  return work.then(
    () => Promise.reject(new Error("It did not fail.")),
    (error) => error,
  );
}
