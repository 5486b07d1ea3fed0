import { describe, expect, onTestFinished, test, vi } from "vitest";
import { EndpointError, Stopped, UserError } from "../../src/core/errors.js";
import {
  call,
  calls,
  failureOf,
  KEY,
  type ModelReply,
  type ModelRequest,
  type Script,
  say,
  startAgent,
  startModel,
  submit,
  turns,
  verdictSchema,
} from "../support/model.js";
import { messagesPieces } from "../support/model-stream.js";

const files = { "a.md": "A", "b.md": "B" };
const choice = { provider: "anthropic", model: "claude-opus-5-5" };
const startClaude = (script: Script, options = {}) => startAgent(script, { files, choice, ...options });
const refusal = (status: number, type: string, message: string): ModelReply => ({
  status,
  body: { type: "error", error: { type, message } },
});
const clean = { type: "tool_use", id: "x", name: "submit_result", input: { ok: true } };
const piecesOf = (content: object[], stop_reason = "tool_use") =>
  messagesPieces({ content, stop_reason, usage: { input_tokens: 500, output_tokens: 20 } });

/** The first request gets this reply, and any later one a good result. */
function once(reply: ModelReply): Script {
  const replies = [reply];
  return () => replies.shift() ?? submit({ ok: false });
}

describe("what is sent", () => {
  test("the provider anthropic means Messages, and `api: chat` the compatible route", async () => {
    const agent = await startClaude(() => say("Hi."));

    await agent.run();
    await agent.run({}, { setup: { api: "chat" } });

    const [messages, chat] = agent.requests;
    expect([messages.path, chat.path]).toEqual(["/v1/messages", "/v1/chat/completions"]);
    expect(messages.headers).toMatchObject({ authorization: `Bearer ${KEY}`, "anthropic-version": expect.any(String) });
    expect(Object.keys(messages.body)).toEqual(["model", "max_tokens", "system", "messages", "tools", "stream"]);
    expect(JSON.stringify(chat.body)).not.toContain("cache_control");
  });

  test("a base URL may lack /v1, and keeps its query", async () => {
    const gateway = await startModel(() => say("Hi."));
    const agent = await startClaude(() => say("Hi."));

    await agent.run({}, { setup: { api: "messages", baseUrl: gateway.url.replace("/v1", "/claude?team=docs") } });

    expect(gateway.requests.map(({ path }) => path)).toEqual(["/claude/v1/messages?team=docs"]);
  });

  test("nothing from the SDK's own variables", async () => {
    onTestFinished(() => void vi.unstubAllEnvs());
    for (const name of ["API_KEY", "AUTH_TOKEN", "WORKSPACE_ID"]) vi.stubEnv(`ANTHROPIC_${name}`, "stray");
    vi.stubEnv("ANTHROPIC_CUSTOM_HEADERS", "Authorization: stray\nX-More: stray");
    const agent = await startClaude(() => say("Hi."), { choice: { ...choice, apiKey: undefined } });

    await agent.run();

    expect(JSON.stringify(agent.requests[0].headers)).not.toMatch(/stray|authorization|x-api-key/);
  });

  test("thinking goes back unchanged, blank text does not, and a turn's results share one message", async () => {
    const thinking = { type: "thinking", thinking: "Let me see.", signature: "signed" };
    const first = { ...calls(["read", { path: "a.md" }], ["read", '{"path":']), text: "\n", thinking };
    const agent = await startClaude(turns(first, say("Done.")));

    await agent.run();

    expect(agent.requests[1].body.messages?.slice(1)).toMatchObject([
      { role: "assistant", content: [thinking, { input: { path: "a.md" } }, { id: "call_0_1", input: {} }] },
      {
        role: "user",
        content: [
          { type: "tool_result", tool_use_id: "call_0_0", content: "1\tA" },
          { tool_use_id: "call_0_1", is_error: true, content: expect.stringContaining("not valid JSON") },
        ],
      },
    ]);
  });

  test("an empty reply goes back in a form that the server takes", async () => {
    const agent = await startClaude(turns(calls(), submit({ ok: true })));
    await agent.run({ outputSchema: verdictSchema });
    expect(agent.requests[1].body.messages?.[1]).toEqual({ role: "assistant", content: [{ type: "text", text: "…" }] });
  });

  test("a model with a lower limit on its output is asked within it", async () => {
    const tooMany = refusal(400, "invalid_request_error", "max_tokens: 64000 > 32000, which is the maximum allowed");
    const agent = await startClaude(once(tooMany));
    await agent.run({ outputSchema: verdictSchema });
    expect(agent.requests.map(({ body }) => body.max_tokens)).toEqual([64_000, 32_000]);
  });
});

describe("thinking that is bound to the conversation before it", () => {
  const pages = Object.fromEntries([0, 1, 2, 3, 4, 5].map((at) => [`${at}.md`, `page ${at} has words\n`.repeat(400)]));
  const setup = { contextWindow: 8000, headers: { "Anthropic-Beta": "own-beta" } };
  const unbound = refusal(400, "invalid_request_error", "The block is bound to a different conversation.");
  const reader = ({ turn }: ModelRequest) => (turn < 6 ? call("read", { path: `${turn}.md` }) : say("Done."));

  /** Signs each block with the size of what came before it. */
  function binding(knowsBeta: boolean): Script {
    const signatureAfter = (messages) =>
      String(JSON.stringify(messages, (key, value) => (key === "cache_control" ? undefined : value)).length);
    return (request) => {
      const { messages, thinking } = request.body;
      const isUnbound = ({ content: [block] }, at) =>
        block.type === "thinking" && block.signature !== signatureAfter(messages.slice(0, at));
      const hasBeta = knowsBeta && request.headers["anthropic-beta"].includes("thinking-binding-controls-2026-08-01");
      const drops = hasBeta && thinking?.block_binding.prefix_mismatch_behavior === "drop_block";
      if (messages.some(isUnbound) && !drops) return unbound;
      return { ...reader(request), thinking: { type: "thinking", thinking: "", signature: signatureAfter(messages) } };
    };
  }

  test("survives shedding with no request refused, and the beta is asked for only from then on", async () => {
    const agent = await startClaude(binding(true), { files: pages, setup });

    expect((await agent.run()).text).toBe("Done.");

    const betas = agent.requests.map(({ headers }) => headers["anthropic-beta"]);
    expect(betas).toHaveLength(7);
    expect([betas[1], betas[6]]).toEqual(["own-beta", "own-beta, thinking-binding-controls-2026-08-01"]);
  });

  test("is left out for a gateway that drops the beta", async () => {
    const agent = await startClaude(binding(false), { files: pages, setup });
    expect((await agent.run()).text).toBe("Done.");
    expect(agent.requests.length).toBeGreaterThan(7);
  });

  test("is left out for OpenRouter, once it has been refused", async () => {
    const message = { reasoning_details: [{ signature: "s" }], tool_calls: [{ id: "x", function: { name: "ls" } }] };
    const script = turns({ status: 200, body: { choices: [{ message }] } }, say("Done."));
    const agent = await startAgent(
      (request) => (JSON.stringify(request.body).includes("reasoning_details") ? unbound : script(request)),
      { choice: { provider: "openrouter", model: "anthropic/claude-opus-5.5" } },
    );
    expect([(await agent.run()).text, agent.requests.length]).toEqual(["Done.", 3]);
  });
});

describe("a request that goes wrong never gives its result", () => {
  const begun = piecesOf([clean]).slice(0, -2);
  const overloaded = { type: "error", error: { type: "overloaded_error", message: "Overloaded" } };

  test.each<[string, ModelReply]>([
    ["a stream that closes", { pieces: begun }],
    ["a stream that drops", { pieces: begun, ending: "drop" }],
    ["a stream that stalls", { pieces: begun, ending: "hang" }],
    ["overload within a stream", { pieces: [...begun, overloaded] }],
  ])("%s is asked for again, and its input is counted", async (_, reply) => {
    const agent = await startClaude(once(reply), { setup: { stallTimeout: 0.2 } });
    expect((await agent.run({ outputSchema: verdictSchema })).output).toEqual({ ok: false });
    expect(agent.usage[0].tokens).toBeGreaterThan(500);
  });

  test.each([
    ["broke off", []],
    ["ended in an error", [overloaded]],
  ])("the output of a stream that %s is counted, though the server never did", async (_, ending) => {
    const pieces = [...piecesOf([{ type: "text", text: "word ".repeat(800) }]).slice(0, -2), ...ending];
    const agent = await startClaude(once({ pieces }));
    await agent.run({ outputSchema: verdictSchema });
    expect(agent.usage[0].tokens).toBeGreaterThanOrEqual(1500);
  });

  test.each(["max_tokens", "refusal", "model_context_window_exceeded", "schema_enforcement_failed", "pause_turn"])(
    "the stop reason %s is no answer",
    async (reason) => {
      const agent = await startClaude(() => ({ pieces: piecesOf([clean], reason) }));
      await expect(agent.run({ outputSchema: verdictSchema })).rejects.toThrow(`cut off (${reason})`);
    },
  );

  test("half of a result is not completed", async () => {
    const agent = await startClaude(once({ pieces: piecesOf([{ ...clean, input: '{"ok":true,"more":[' }]) }));
    expect((await agent.run({ outputSchema: verdictSchema })).output).toEqual({ ok: false });
  });

  test.each([
    [refusal(401, "authentication_error", "invalid x-api-key"), Stopped, /refused the API key/],
    [refusal(404, "not_found_error", "model: claude-opus-5-5"), Stopped, /does not know the model/],
    [refusal(400, "invalid_request_error", "Your credit balance is too low."), Stopped, /credit .* is spent/],
    [refusal(400, "invalid_request_error", "prompt is too long: 9 tokens > 8 maximum"), UserError, /too large/],
    [{ status: 200, body: "<html>Sign in</html>" }, EndpointError, /did not answer as a model/],
  ])("an error is told apart as over the other protocols (%#)", async (reply, kind, message) => {
    const agent = await startClaude(() => reply);
    const error = await failureOf(agent.run());
    expect(error).toBeInstanceOf(kind);
    expect([error.message, agent.requests.length]).toEqual([expect.stringMatching(message), 1]);
  });
});

test.each([
  ["the catalogue", { model: "claude-sonnet-4-6" }],
  ["the task's price", { price: { input: 3, cachedInput: 0.3, output: 15 } }],
])("tokens read from the cache and written to it are counted, and priced by %s", async (_, setup) => {
  const cache = { cache_read_input_tokens: 10_000, cache_creation_input_tokens: 2000 };
  const body = { content: [], stop_reason: "end_turn", usage: { input_tokens: 100, ...cache, output_tokens: 10 } };
  const agent = await startClaude(() => ({ status: 200, body }), { setup });

  await agent.run();

  const cost = (100 * 3 + 10_000 * 0.3 + 2000 * 3.75 + 10 * 15) / 1e6;
  expect(agent.usage).toEqual([{ requests: 1, tokens: 12_110, cost: expect.closeTo(cost, 8) }]);
});
