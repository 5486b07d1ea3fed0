import { createServer } from "node:http";
import { type AddressInfo, connect } from "node:net";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { Stopped, UserError } from "../../src/core/errors.js";
import {
  call,
  failureOf,
  KEY,
  type ModelReply,
  rawChat,
  say,
  startAgent,
  startModel,
  submit,
  turns,
  verdictSchema,
} from "../support/model.js";

const files = { "a.md": "A", "b.md": "B" };
const readCall = (path: string, rest = {}) => ({
  function: { name: "read", arguments: JSON.stringify({ path }) },
  ...rest,
});
const responses = { api: "responses" as const };

describe("what is sent", () => {
  test("only the model, the messages, the tools and the wish for a stream, unless a thinking level is set", async () => {
    const agent = await startAgent(() => say("Hi."));

    await agent.run();
    await agent.run({}, { setup: { thinkingLevel: "off", judgeTools: [] } });
    await agent.run({}, { setup: { thinkingLevel: "high", ...responses } });

    const [plain, off, high] = agent.requests.map(({ body }) => body);
    expect(Object.keys(plain ?? {})).toEqual(["model", "messages", "tools", "stream", "stream_options"]);
    expect(off).toHaveProperty("reasoning_effort", "none");
    expect(off).not.toHaveProperty("tools");
    expect(high).toMatchObject({
      reasoning: { effort: "high" },
      store: false,
      include: ["reasoning.encrypted_content"],
    });
    expect(high?.tools?.[0]).toMatchObject({ type: "function", name: "read", strict: false });
  });

  test("nothing from the SDK's own variables", async () => {
    onTestFinished(() => void vi.unstubAllEnvs());
    for (const name of ["API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"]) vi.stubEnv(`OPENAI_${name}`, "stray");
    vi.stubEnv("OPENAI_CUSTOM_HEADERS", "Authorization: stray\nX-More: stray");
    const agent = await startAgent(() => say("Hi."), { choice: { apiKey: undefined } });

    await agent.run();

    expect(JSON.stringify(agent.requests[0]?.headers)).not.toMatch(/stray|authorization/);
  });

  test("a key goes only to the endpoint that it was given for", async () => {
    const other = await startModel(() => say("Hi."));
    const agent = await startAgent(() => say("Hi."));

    await agent.run({}, { setup: { baseUrl: other.url } });
    await agent.run({}, { setup: { baseUrl: other.url, apiKey: "own-key", headers: { "X-Team": "docs" } } });
    await agent.run();

    expect(other.requests.map(({ headers }) => headers.authorization)).toEqual([undefined, "Bearer own-key"]);
    expect(other.requests[1]?.headers["x-team"]).toBe("docs");
    expect(agent.requests.map(({ headers }) => headers.authorization)).toEqual([`Bearer ${KEY}`]);
  });

  test("a redirect is not followed", async () => {
    const other = await startModel(() => say("Hi."));
    const agent = await startAgent(() => ({ status: 307, headers: { location: `${other.url}/chat/completions` } }));

    await expect(agent.run()).rejects.toThrow("redirect");
    expect(other.requests).toEqual([]);
  });

  test("requests go through the proxy that the environment names", async () => {
    const tunnels: unknown[] = [];
    const proxy = createServer().on("connect", (request, socket) => {
      tunnels.push(request.url);
      const onward = connect(Number(new URL(agent.url).port), "127.0.0.1");
      socket.write("HTTP/1.1 200 OK\r\n\r\n");
      socket.pipe(onward).pipe(socket);
      onTestFinished(() => void [socket.destroy(), onward.destroy(), proxy.close()]);
    });
    await new Promise<void>((resolve) => proxy.listen(0, "127.0.0.1", resolve));
    const env = { HTTP_PROXY: `127.0.0.1:${(proxy.address() as AddressInfo).port}`, NO_PROXY: "a.example" };
    const agent = await startAgent(() => say("Hi."), { env });

    expect((await agent.run()).text).toBe("Hi.");
    expect(tunnels).toEqual([new URL(agent.url).host]);
  });
});

describe("Chat servers", () => {
  test("two calls at index 0, with the finish reason stop, both run", async () => {
    const both = rawChat({
      tool_calls: [readCall("a.md", { id: "x", index: 0 }), readCall("b.md", { id: "y", index: 0 })],
    });
    const agent = await startAgent(turns(both, say("Done.")), { files });

    await agent.run();

    expect(agent.requests[1]?.body.messages?.slice(-2)).toEqual([
      { role: "tool", tool_call_id: "x", content: "1\tA" },
      { role: "tool", tool_call_id: "y", content: "1\tB" },
    ]);
  });

  test("odd arguments and missing or repeated ids work, and go back well formed", async () => {
    const one = (name: string, args: unknown, id?: string) =>
      rawChat({ tool_calls: [{ id, function: { name, arguments: args } }] });
    const script = turns(
      one("read", { path: "a.md" }, "x"),
      one("ls", "", "x"),
      one("read", '{"path":"b.md"}'),
      one("ls", "{"),
      say("Done."),
    );
    const agent = await startAgent(script, { files });

    await agent.run();

    const echo = (id: string, args: string, content: unknown) => [
      { tool_calls: [{ id, type: "function", function: { arguments: args } }] },
      { tool_call_id: id, content },
    ];
    expect(agent.requests[4]?.body.messages?.slice(2)).toMatchObject([
      ...echo("x", '{"path":"a.md"}', "1\tA"),
      ...echo("call00001", "{}", "a.md\nb.md"),
      ...echo("call00002", '{"path":"b.md"}', "1\tB"),
      ...echo("call00003", "{}", expect.stringContaining("not valid JSON")),
    ]);
  });

  test("a provider's own fields go back unchanged, and we add none", async () => {
    const message = {
      role: "assistant",
      content: null,
      reasoning_content: "Hmm.",
      reasoning_details: [{ data: "1" }, { data: "2" }],
      tool_calls: [
        readCall("a.md", { id: "x", type: "function", extra_content: { google: { thought_signature: "s" } } }),
      ],
    };
    const agent = await startAgent(turns(rawChat(message), submit({ ok: true })), { files });

    await agent.run({ outputSchema: verdictSchema });

    expect(agent.requests[1]?.body.messages?.[2]).toEqual(message);
  });

  test("an empty reply goes back in a form that servers take", async () => {
    const agent = await startAgent(turns(rawChat({ content: null, tool_calls: [] }), submit({ ok: true })));

    await agent.run({ outputSchema: verdictSchema });

    expect(agent.requests[1]?.body.messages?.[2]).toEqual({ role: "assistant", content: "…" });
  });

  test("content in parts gives its text and not its thinking", async () => {
    const agent = await startAgent(() =>
      rawChat({
        content: [
          { type: "thinking", thinking: [] },
          { type: "text", text: "Hi." },
        ],
      }),
    );

    expect((await agent.run()).text).toBe("Hi.");
  });

  test("a gateway that gives a model tools only over Responses is asked that way from then on", async () => {
    const message = "Function tools with reasoning_effort are not supported for m in /v1/chat/completions.";
    const agent = await startAgent(({ body }) =>
      body.messages ? { status: 400, body: { error: { message } } } : say("Hi."),
    );

    await agent.run();
    await agent.run();

    expect(agent.requests.map(({ path }) => path)).toEqual(["/v1/chat/completions", "/v1/responses", "/v1/responses"]);
  });
});

describe("Responses servers", () => {
  test("every output item goes back in order, except reasoning that has no content", async () => {
    const kept = [
      { type: "reasoning", id: "rs_1", summary: [], encrypted_content: "opaque" },
      {
        type: "message",
        id: "m_1",
        role: "assistant",
        phase: "commentary",
        content: [{ type: "output_text", text: "On it." }],
      },
      { type: "function_call", id: "fc_1", call_id: "x", name: "read", arguments: '{"path":"a.md"}' },
    ];
    const first = { status: 200, body: { output: [{ type: "reasoning", id: "rs_0", summary: [] }, ...kept] } };
    const agent = await startAgent(turns(first, say("Done.")), { files, choice: responses });

    await agent.run();

    expect(agent.requests[1]?.body.input?.slice(1)).toEqual([
      ...kept,
      { type: "function_call_output", call_id: "x", output: "1\tA" },
    ]);
  });

  test("a server that objects to item ids gets the history without them", async () => {
    const refusal = { status: 404, body: { error: { message: "Item with id 'fc_1' not found." } } };
    const script = turns(call("ls"), say("Done."));
    const agent = await startAgent(
      (request) => (request.body.input?.some(({ id }) => id) ? refusal : script(request)),
      { choice: responses },
    );

    expect((await agent.run()).text).toBe("Done.");
    expect(agent.requests[2]?.body.input?.[1]).toHaveProperty("call_id");
  });
});

describe("an answer that cannot be trusted fails its unit", () => {
  const clean = { tool_calls: [{ id: "x", function: { name: "submit_result", arguments: '{"ok":true}' } }] };
  const counting = (prompt_tokens: number) => rawChat(clean, { usage: { prompt_tokens, completion_tokens: 5 } });
  const incomplete = { status: "incomplete", incomplete_details: { reason: "max_output_tokens" }, output: [] };
  const prose = "Some ordinary words. ".repeat(10_000);

  test.each<["chat" | "responses", ModelReply, RegExp]>([
    ["chat", rawChat(clean, { finish_reason: "length" }), /cut off \(length\)/],
    ["chat", rawChat(clean, { finish_reason: "content_filter" }), /cut off \(content_filter\)/],
    ["responses", { status: 200, body: incomplete }, /cut off \(max_output_tokens\)/],
    ["chat", counting(2048), /too large.*2,048 tokens.*OLLAMA_CONTEXT_LENGTH/],
  ])("%s, case %#", async (api, reply, message) => {
    const agent = await startAgent(() => reply, { choice: { api } });

    const error = await failureOf(agent.run({ prompt: prose, outputSchema: verdictSchema }));

    expect(error).toBeInstanceOf(UserError);
    expect(error.message).toMatch(message);
    expect(agent.usage).toHaveLength(1);
  });

  test("so does a prompt with more words than the full context that was counted", async () => {
    const agent = await startAgent(() => counting(4096));

    await expect(agent.run({ prompt: prose.slice(0, 30_000) })).rejects.toThrow("too large");
  });

  test("tool output that the server dropped counts as well", async () => {
    const reads = rawChat({ tool_calls: [readCall("a"), readCall("a")] });
    const agent = await startAgent(turns(reads, counting(4000)), { files: { a: prose } });

    await expect(agent.run({ outputSchema: verdictSchema })).rejects.toThrow("too large");
  });

  test.each([
    ["a placeholder count", prose, 100],
    ["a true count", prose, 40_000],
    ["a true count that is a power of two", prose.slice(0, 20_000), 4096],
    ["a small prompt", prose.slice(0, 30_000), 1000],
    ["a padded table", `| a${" ".repeat(200)}|${"-".repeat(200)}|\n`.repeat(500), 4000],
  ])("but %s is no sign of truncation", async (_name, prompt, tokens) => {
    const agent = await startAgent(() => counting(tokens));

    expect((await agent.run({ prompt, outputSchema: verdictSchema })).output).toEqual({ ok: true });
  });
});

describe("cost", () => {
  const usage = { prompt_tokens: 1000, completion_tokens: 100, prompt_tokens_details: { cached_tokens: 400 } };
  const price = { input: 10, cachedInput: 1, output: 100 };

  test.each([
    ["the provider's figure comes first", { ...usage, cost: 0.5 }, { price }, 1100, 0.5],
    ["the task's price counts cached tokens", usage, { price, model: "gpt-4o" }, 1100, 0.0164],
    ["the catalogue comes last", usage, { model: "gpt-4o" }, 1100, 0.003],
    ["thinking that is only in the total is paid for", { ...usage, total_tokens: 1200 }, { price }, 1200, 0.0264],
  ])("%s", async (_name, reported, setup, tokens, cost) => {
    const agent = await startAgent(() => rawChat({ content: "Hi." }, { usage: reported }), { setup, needsPrice: true });

    await agent.run();

    expect(agent.usage).toEqual([{ requests: 1, tokens, cost: expect.closeTo(cost, 8) }]);
  });

  test("a server that reports no usage still uses up a token budget", async () => {
    const agent = await startAgent(() => rawChat({ content: "Hi." }));

    await agent.run({ prompt: "word ".repeat(4000) });

    expect(agent.usage[0]?.tokens).toBeGreaterThan(4000);
  });

  test("a cost budget with an unknown price stops the run before any request", async () => {
    const agent = await startAgent(() => say("Hi."), { needsPrice: true });

    const error = await failureOf(agent.run());

    expect(error).toBeInstanceOf(Stopped);
    expect(error).toMatchObject({ failure: true, message: expect.stringContaining("agent.price") });
    expect(agent.requests).toEqual([]);
  });
});
