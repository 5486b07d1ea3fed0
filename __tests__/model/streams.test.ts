import { describe, expect, test } from "vitest";
import { call, failureOf, type ModelReply, say, startAgent, submit, turns, verdictSchema } from "../support/model.js";
import { chunk, DONE, type Piece } from "../support/model-stream.js";

const files = { "a.md": "A", "b.md": "B" };
const stream = (...pieces: Piece[]): ModelReply => ({ pieces });
const piece = (fields: object, name?: string, json?: unknown) =>
  chunk({ tool_calls: [{ ...fields, function: { name, arguments: json } }] });
const [A, B] = ['{"path":"a.md"}', '{"path":"b.md"}'];

/** The first request gets this reply, and any later one a good result. */
function once(reply: ModelReply) {
  const replies = [reply];
  return () => replies.shift() ?? submit({ ok: false });
}

test.each([
  ["chat", chunk({ reasoning_content: "Hm." }), (content: string) => chunk({ content }), chunk({}, "stop")],
  [
    "responses",
    { type: "response.reasoning_summary_text.delta", delta: "Hm." },
    (delta: string) => ({ type: "response.output_text.delta", delta }),
    {
      type: "response.completed",
      response: { output: [{ type: "message", content: [{ type: "output_text", text: "One two" }] }] },
    },
  ],
] as const)("over %s, a delta is handed on before the reply has ended", async (api, thought, words, end) => {
  const seen: string[] = [];
  const untilSeen = () => expect.poll(() => seen).toContain("textDelta One");
  const agent = await startAgent(() => stream(thought, words("One"), untilSeen, words(" two"), end), {
    setup: { api },
  });

  const { text } = await agent.run({
    onEvent: (event) => /Delta/.test(event.kind) && seen.push(`${event.kind} ${event.text}`),
  });

  expect([text, seen]).toEqual(["One two", ["thinkingDelta Hm.", "textDelta One", "textDelta  two"]]);
  expect(agent.doing).toEqual(["waiting for the model", "thinking", "answering", ""]);
});

test.each<[string, Piece[]]>([
  [
    "interleaved",
    [piece({ index: 0, id: "x" }, "read"), piece({ index: 1, id: "y" }, "read", B), piece({ index: 0 }, "", A)],
  ],
  ["both at index 0", [piece({ index: 0, id: "x" }, "read", A), piece({ index: 0, id: "y" }, "read", B)]],
  ["with no index and no id", [piece({}, "read", A), piece({}, "read", B)]],
  [
    "with objects as arguments",
    [piece({ index: 0 }, "read", JSON.parse(A)), piece({ index: 1 }, "read", JSON.parse(B))],
  ],
  [
    "with the name in every piece",
    [
      piece({ index: 0 }, "read", A.slice(0, 4)),
      piece({ index: 0 }, "read", A.slice(4)),
      piece({ index: 1 }, "read", B),
    ],
  ],
  ["opened with {}", [piece({ index: 0 }, "read", "{}"), piece({ index: 0 }, "", A), piece({ index: 1 }, "read", B)]],
])("two streamed calls, %s, both run", async (_, pieces) => {
  const agent = await startAgent(turns(stream(...pieces, chunk({}, "stop"), DONE), say("Done.")), { files });
  await agent.run();
  expect(agent.requests[1].results).toEqual(["1\tA", "1\tB"]);
});

test("a provider's own fields are put together from the stream, and go back", async () => {
  const extra_content = { google: { thought_signature: "sig" } };
  const detail = (rest: object) => chunk({ reasoning_details: [{ type: "reasoning.text", index: 0, ...rest }] });
  const reply = stream(
    ...["Let ", "me."].flatMap((text) => [chunk({ reasoning_content: text }), detail({ text })]),
    detail({ signature: "s" }),
    piece({ index: 0, id: "x", extra_content }, "read", A),
    chunk({}, "tool_calls"),
  );
  const agent = await startAgent(turns(reply, say("Done.")), { files });

  await agent.run();

  expect(agent.requests[1].body.messages?.at(-2)).toMatchObject({
    reasoning_content: "Let me.",
    reasoning_details: [{ type: "reasoning.text", text: "Let me.", signature: "s" }],
    tool_calls: [{ id: "x", extra_content }],
  });
});

test("CRLF, comments, a character split between packets and a wrong content type do no harm", async () => {
  const bytes = Buffer.from(`: busy\r\n\r\ndata:${JSON.stringify(chunk({ content: "Größe" }, "stop"))}\r\n\r\n`);
  const cut = bytes.indexOf("ö") + 1;
  const agent = await startAgent(() => ({
    pieces: [bytes.subarray(0, cut), 20, bytes.subarray(cut)],
    type: "text/plain",
  }));
  expect((await agent.run()).text).toBe("Größe");
});

test("events that only keep the connection open do no harm, and [DONE] stands for a missing finish reason", async () => {
  const keepAlives = ["event: ping\ndata: ping\n\n", "data:\n\n", "event: keepalive\n\n", "retry: 3000\n\n"];
  const agent = await startAgent(() => ({ pieces: [...keepAlives, chunk({ content: "Hi." }), DONE], ending: "hang" }));
  expect([(await agent.run()).text, agent.requests.length]).toEqual(["Hi.", 1]);
});

describe("a stream that goes wrong never gives its result", () => {
  const clean = piece({ index: 0, id: "x" }, "submit_result", '{"ok":true}');
  const item = { type: "function_call", call_id: "x", name: "submit_result", arguments: '{"ok":true}' };
  const cleanItem = [
    { type: "response.function_call_arguments.delta", delta: item.arguments },
    { type: "response.output_item.done", item },
  ];

  test.each([
    ["chat", "close", [clean]],
    ["chat", "drop", [clean]],
    ["chat", "hang", [clean]],
    ["chat", "close", [clean, 'data: {"choices": [\n\n', chunk({}, "stop")]],
    ["responses", "close", cleanItem],
    ["responses", "drop", cleanItem],
    ["responses", "hang", cleanItem],
  ] as const)("over %s, one that ends with a %s is asked for again, and counted", async (api, ending, pieces) => {
    const agent = await startAgent(once({ pieces: [...pieces], ending }), { setup: { api, stallTimeout: 0.2 } });
    expect((await agent.run({ outputSchema: verdictSchema })).output).toEqual({ ok: false });
    expect(agent.usage.map(({ tokens }) => tokens > 0)).toEqual([true, true]);
  });

  test.each([
    ["chat", [clean, { error: { message: "The model fell over." } }], /fell over/],
    ["chat", [clean, chunk({}, "length"), DONE], /cut off \(length/],
    ["responses", [...cleanItem, { type: "error", message: "The model fell over." }], /fell over/],
    [
      "responses",
      [...cleanItem, { type: "response.failed", response: { error: { message: "It fell over." } } }],
      /fell over/,
    ],
    [
      "responses",
      [
        ...cleanItem,
        { type: "response.incomplete", response: { incomplete_details: { reason: "max_output_tokens" } } },
      ],
      /cut off \(max_output_tokens/,
    ],
  ] as const)("over %s, one that says so fails (%#)", async (api, pieces, message) => {
    const agent = await startAgent(() => stream(...pieces), { setup: { api } });
    expect((await failureOf(agent.run({ outputSchema: verdictSchema }))).message).toMatch(message);
  });
});

test("a model may think in silence for longer than it may stall in an answer", async () => {
  const reply = stream(chunk({ reasoning: "Hm." }), 400, chunk({ content: "Yes." }, "stop"), DONE);
  const agent = await startAgent(() => reply, { setup: { stallTimeout: 0.1 } });
  expect([(await agent.run()).text, agent.requests.length]).toEqual(["Yes.", 1]);
});

test.each([
  ["stream_options", "Unknown field: stream_options"],
  ["stream", "Your organization must be verified to stream this model."],
])("a server that refuses %s is asked without it from then on", async (field, message) => {
  const agent = await startAgent(({ body }) =>
    field in body ? { status: 400, body: { error: { message } } } : say("Hi."),
  );
  await agent.run();
  await agent.run();
  expect(agent.requests.map(({ body }) => field in body)).toEqual([true, false, false]);
});

describe.each(["chat", "responses"] as const)("a long conversation over %s", (api) => {
  const pages = Object.fromEntries([0, 1, 2, 3, 4, 5].map((at) => [`${at}.md`, `page ${at} has words\n`.repeat(400)]));
  const reader = ({ turn }) => (turn < 6 ? call("read", { path: `${turn}.md` }) : say("Done."));
  const pagesIn = (body: unknown) => [...new Set(JSON.stringify(body).match(/(?<=page )\d/g))].join("");

  test("sheds its oldest tool output before it fills the context", async () => {
    const agent = await startAgent(reader, { files: pages, setup: { api, contextWindow: 8000 } });
    await agent.run();
    expect(Math.max(...agent.usage.map(({ tokens }) => tokens))).toBeLessThan(8000);
    expect(pagesIn(agent.requests[2].body)).toBe("01");
    expect(pagesIn(agent.requests[6].body)).toMatch(/^[34]*5$/);
  });

  test("sheds it when the server says that it is too long", async () => {
    const tooLong = { status: 400, body: { error: { code: "context_length_exceeded", message: "Too long." } } };
    const agent = await startAgent((request) => (pagesIn(request.body).length > 3 ? tooLong : reader(request)), {
      files: pages,
      setup: { api },
    });
    expect((await agent.run()).text).toBe("Done.");
    expect(agent.requests).toHaveLength(8);
  });
});
