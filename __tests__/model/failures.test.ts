import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import pLimit from "p-limit";
import { expect, onTestFinished, test } from "vitest";
import { EndpointError, Stopped, UserError } from "../../src/core/errors.js";
import { failureOf, KEY, type ModelReply, say, startAgent } from "../support/model.js";

const refusal = (status: number, error: object, headers = {}): ModelReply => ({ status, headers, body: { error } });
const busy = (headers = {}) => refusal(429, { code: "rate_limit_exceeded", message: "Slow down." }, headers);
const nextWeek = new Date(Date.now() + 7 * 86_400_000).toUTCString();

test.each<[string, ModelReply, RegExp]>([
  ["a refused key", refusal(401, { message: `Bad key ${KEY}, or ${KEY.slice(0, 11)}...` }), /refused the API key/],
  [
    "a refused key in an array",
    { status: 400, body: [{ error: { message: "API key not valid." } }] },
    /refused the API key/,
  ],
  ["a spent quota", refusal(429, { type: "insufficient_quota", message: "No." }), /quota or credit/],
  ["a spend limit", refusal(429, { code: "project_spend_limit_exceeded" }), /quota or credit/],
  ["no credit", refusal(402, { message: "Pay." }), /quota or credit/],
  ["a low balance", refusal(400, { message: "Your credit balance is too low" }), /quota or credit/],
  ["no credit inside a 200", refusal(200, { code: 402, message: "Pay." }), /quota or credit/],
  [
    "a limit on usage",
    refusal(400, { message: "You have reached your specified API usage limits." }),
    /quota or credit/,
  ],
  ["a wait of a week", busy({ "retry-after": "604800" }), /wait of 10,080 minutes/],
  ["a wait until next week", busy({ "retry-after": nextWeek }), /asks for a wait/],
  ["an unknown model", refusal(404, { code: "model_not_found" }), /does not know the model scripted/],
  [
    "an unknown model as a detail",
    { status: 400, body: { detail: "Invalid model: scripted" } },
    /does not know the model/,
  ],
  ["a model with no tools", refusal(400, { message: "scripted does not support tools" }), /takes no tools/],
  [
    "a server with tools off",
    refusal(400, { message: "requires --enable-auto-tool-choice" }),
    /--enable-auto-tool-choice/,
  ],
])("%s stops the run, and the endpoint is sent nothing more", async (_name, reply, message) => {
  const agent = await startAgent(() => reply);

  for (const error of [await failureOf(agent.run()), await failureOf(agent.run())]) {
    expect(error).toBeInstanceOf(Stopped);
    expect(error).toMatchObject({ failure: true, message: expect.stringMatching(message) });
    expect(error.message).not.toContain("sk-made");
  }
  expect(agent.requests).toHaveLength(1);
});

test.each<[string, ModelReply, unknown, RegExp]>([
  ["an error inside a 200", refusal(200, { code: "odd", message: "Upstream died." }), EndpointError, /Upstream died/],
  [
    "an error inside a choice",
    { status: 200, body: { choices: [{ message: {}, error: { message: "Died." } }] } },
    EndpointError,
    /Died/,
  ],
  [
    "an error that quotes the model",
    refusal(400, { message: "Failed to call a function.", failed_generation: "You need a valid API key." }),
    EndpointError,
    /Failed to call/,
  ],
  ["a web page", { status: 200, body: "<html>Sign in</html>" }, EndpointError, /Sign in/],
  [
    "broken JSON",
    { status: 200, headers: { "content-type": "application/json" }, body: "{" },
    EndpointError,
    /It sent: \{$/,
  ],
  ["an empty body", { status: 200 }, EndpointError, /did not answer as a model/],
  ["no choices", { status: 200, body: { choices: [] } }, EndpointError, /did not answer as a model/],
  ["a request that it cannot take", refusal(422, { message: "extra_forbidden" }), EndpointError, /extra_forbidden/],
  ["an overflow", refusal(400, { code: "context_length_exceeded" }), UserError, /too large/],
  ["llama.cpp's overflow", refusal(400, { type: "exceed_context_size_error" }), UserError, /too large/],
  ["a request above the rate limit", refusal(429, { message: "Request too large for m" }), UserError, /too large/],
  ["flagged input", refusal(403, { message: "Your input was flagged" }), UserError, /content filter/],
])("%s fails only its conversation", async (_name, reply, kind, message) => {
  const agent = await startAgent(({ prompt }) => (prompt === "bad" ? reply : say("Hi.")));

  const error = await failureOf(agent.run({ prompt: "bad" }));

  expect(error.constructor).toBe(kind);
  expect(error.message).toMatch(message);
  expect(agent.usage).toMatchObject([{ requests: 1, tokens: 0 }]);
  expect((await agent.run()).text).toBe("Hi.");
});

test.each([500, 408, 429, 529])("a passing %i is tried again, counted, and costs nothing", async (status) => {
  const agent = await startAgent(() => (agent.requests.length === 1 ? refusal(status, {}) : say("Hi.")));

  expect((await agent.run()).text).toBe("Hi.");
  expect(agent.usage).toMatchObject([{ requests: 1, tokens: 0, cost: 0 }, { requests: 1 }]);
});

test("a server that hangs up, or cannot read the model's calls, is given four tries", async () => {
  const server = createServer((request) => request.destroy());
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => void server.close());
  const baseUrl = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const agent = await startAgent(() => refusal(400, { code: "tool_use_failed", message: "Bad call." }));

  const errors = await Promise.all([failureOf(agent.run()), failureOf(agent.run({}, { setup: { baseUrl } }))]);

  expect(errors.map((error) => error.constructor)).toEqual([EndpointError, EndpointError]);
  expect(errors.map(({ message }) => message)).toEqual([
    expect.stringContaining("Bad call."),
    expect.stringContaining("could not be reached"),
  ]);
  expect(agent.usage).toHaveLength(8);
});

test.each([{ "retry-after": "1" }, { "retry-after-ms": "1000" }])("the wait in %j is honoured", async (headers) => {
  let open: number | undefined;
  const agent = await startAgent(() => {
    open ??= performance.now() + 1000;
    return performance.now() < open ? busy(headers) : say("Hi.");
  });

  await agent.run();

  expect(agent.requests).toHaveLength(2);
});

test("a fatal answer ends the waiting of others, but keeps a reply that is on its way", async () => {
  const agent = await startAgent(async ({ prompt }) => {
    if (prompt === "waits") return busy({ "retry-after": "200" });
    while (agent.usage.length < (prompt === "fatal" ? 1 : 2)) await sleep(5);
    return prompt === "fatal" ? refusal(402, {}) : say("Hi.");
  });

  const ends = await Promise.allSettled(["waits", "fatal", "slow"].map((prompt) => agent.run({ prompt })));

  expect(ends).toMatchObject([
    { reason: expect.any(Stopped) },
    { reason: expect.any(Stopped) },
    { value: { text: "Hi." } },
  ]);
  expect(agent.requests).toHaveLength(3);
});

async function startLimited(allowed: (served: number) => number, headers = {}) {
  const seen = { active: 0, served: 0, peak: 0 };
  const agent = await startAgent(async () => {
    if (seen.active >= allowed(seen.served)) return busy(headers);
    seen.peak = Math.max(seen.peak, ++seen.active);
    await sleep(30);
    seen.active--;
    seen.served++;
    return say("Hi.");
  });
  const runAll = (count: number) => pLimit(8).map(Array.from({ length: count }), () => agent.run());
  return { agent, seen, runAll };
}

test.each([{}, { "retry-after": "1" }])(
  "three at a time with %j fails nothing, and is seldom exceeded",
  async (headers) => {
    const { agent, runAll } = await startLimited(() => 3, headers);

    expect(await runAll(60)).toHaveLength(60);
    expect(agent.requests.length).toBeLessThan(75);
  },
);

test("more requests run at once again when a limit ends", async () => {
  const { seen, runAll } = await startLimited((served) => (served < 4 ? 2 : 8));

  await runAll(100);

  expect(seen.peak).toBeGreaterThan(5);
});
