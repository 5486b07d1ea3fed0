import { expect, test } from "vitest";
import { Stopped, UserError } from "../../src/core/errors.js";
import { call, failureOf, type ModelReply, rawChat, say, startAgent, submit, turns } from "../support/model.js";

const refusal = (status: number, error: object, headers = {}): ModelReply => ({ status, headers, body: { error } });
const PRICE = { input: 1e6, output: 1e6 };

test.each<[string, ModelReply, boolean]>([
  ["credit on hold", refusal(402, { metadata: { code: "in_flight_budget_exhausted" } }, { "retry-after": "0" }), false],
  ["overload as a 400", refusal(400, { message: "The model is overloaded." }), false],
  ["overload inside a 200", refusal(200, { type: "overloaded_error" }), false],
  ["Groq's unreadable call", refusal(400, { code: "tool_use_failed", failed_generation: "<f" }), true],
  ["Gemini's unreadable call", rawChat({}, { finish_reason: "function_call_filter: MALFORMED_FUNCTION_CALL" }), true],
])("%s is tried again", async (_name, reply, isBilled) => {
  const agent = await startAgent(() => (agent.requests.length === 1 ? reply : say("Hi.")), { setup: { price: PRICE } });

  expect((await agent.run()).text).toBe("Hi.");
  expect(agent.usage.map(({ cost }) => Number(cost) > 0)).toEqual([isBilled, true]);
});

test.each([
  "Unsupported value: 'reasoning.effort' does not support 'minimal' with this model.",
  "adaptive thinking is not supported on this model",
  '"scripted" does not support thinking',
])("a refused thinkingLevel stops the run once: %s", async (message) => {
  const agent = await startAgent(() => refusal(400, { message }), { setup: { thinkingLevel: "minimal" } });

  for (const error of [await failureOf(agent.run()), await failureOf(agent.run())]) {
    expect(error).toBeInstanceOf(Stopped);
    expect(error.message).toContain("refuses `agent.thinkingLevel: minimal`");
  }
  expect(agent.requests).toHaveLength(1);
});

const TEN = { prompt_tokens: 8, completion_tokens: 2 };

test.each<[string, Record<string, unknown>, number]>([
  ["one's own key", { ...TEN, is_byok: true, cost: 0.5, cost_details: { upstream_inference_cost: 32 } }, 32.5],
  ["one's own key and no figure", { ...TEN, is_byok: true, cost: 0 }, 10],
  ["OpenRouter's key", { ...TEN, is_byok: false, cost: 3, cost_details: { upstream_inference_cost: 3 } }, 3],
  ["a write to the cache", { ...TEN, prompt_tokens_details: { cache_write_tokens: 4 } }, 11],
])("the cost with %s is counted in full", async (_name, usage, cost) => {
  const agent = await startAgent(() => rawChat({ content: "Hi." }, { usage }), { setup: { price: PRICE } });

  await agent.run();

  expect(agent.usage).toEqual([{ requests: 1, tokens: 10, cost }]);
});

test("a usage of zeros is estimated", async () => {
  const usage = { prompt_tokens: 0, completion_tokens: 0 };
  const agent = await startAgent(() => rawChat({ content: "Hi." }, { usage }), { setup: { price: PRICE } });

  await agent.run();

  expect(agent.usage[0]?.cost).toBeGreaterThan(100);
});

const outputSchema = {
  type: "object",
  properties: { findings: { type: "array", items: { type: "object", required: ["id"] } } },
  required: ["findings"],
};
const findings = [{ id: 1 }];
const json = JSON.stringify({ findings });

test.each<[string, ModelReply]>([
  ["a field as a string", submit({ findings: JSON.stringify(findings) })],
  ["JSON twice over", submit(JSON.stringify(json))],
  ["an envelope", submit({ result: { findings } })],
  ["a bare list", submit(findings)],
  ["an item for a list", submit({ findings: findings[0] })],
  ["a namespace", call("functions.submit_result", { findings })],
  ["plain text", say(json)],
  ["a fence", say(`Here it is:\n\`\`\`json\n${json}\n\`\`\``)],
  ["a call as text", say(`<tool_call>{"name":"submit_result","arguments":${json}}</tool_call>`)],
])("a result in %s is taken with no further request", async (_name, reply) => {
  const agent = await startAgent(() => reply);

  expect((await agent.run({ outputSchema })).output).toEqual({ findings });
  expect(agent.requests).toHaveLength(1);
});

test.each<[string, ModelReply]>([
  ["JSON in a sentence", say('I cannot say {"findings": []} yet.')],
  ["two blocks", say(`\`\`\`\n{"findings":[]}\n\`\`\`\n\`\`\`\n${json}\n\`\`\``)],
  ["another tool's call as text", say('{"name":"read","arguments":{"findings":[]}}')],
  ["a list under another name", submit({ errors: [] })],
])("%s is not taken for a result", async (_name, reply) => {
  const agent = await startAgent(turns(reply, submit({ findings })));

  expect((await agent.run({ outputSchema })).output).toEqual({ findings });
  expect(agent.requests).toHaveLength(2);
});

test("a model that repeats a failing call is warned, and then given up on", async () => {
  const agent = await startAgent(() => call("read", { path: "missing.md" }));

  const error = await failureOf(agent.run());

  expect(error).toBeInstanceOf(UserError);
  expect(error.message).toContain("keeps repeating a call that fails (read)");
  expect(agent.requests.map(({ results }) => /made this call before/.test(`${results}`))).toEqual([
    false,
    false,
    false,
    true,
  ]);
});

test("a call that is repeated between new ones is no circle", async () => {
  const script = ({ turn }: { turn: number }) =>
    turn === 12 ? say("Done.") : call("read", { path: `${turn % 2 && turn}` });
  const agent = await startAgent(script);

  expect((await agent.run()).text).toBe("Done.");
});

test.each([
  ["input", { prompt_tokens: 0, completion_tokens: 2 }],
  ["output", { prompt_tokens: 8 }],
])("where a server leaves the %s out of its usage, that is estimated", async (_name, usage) => {
  const agent = await startAgent(() => rawChat({ content: "word ".repeat(100) }, { usage }));

  await agent.run();

  expect(agent.usage[0]?.tokens).toBeGreaterThan(100);
});

const LONG = "word ".repeat(8000);
const failed = { type: "response.failed", response: { error: { code: "server_error" } } };

test.each([
  ["as it thinks", [{ type: "response.output_item.added", item: { type: "reasoning" } }], 100],
  ["in its text", [{ type: "response.output_text.delta", delta: LONG }], 10_000],
  ["in a call", [{ type: "response.function_call_arguments.delta", delta: LONG }], 10_000],
  ["in a call, with an error", [{ type: "response.function_call_arguments.delta", delta: LONG }, failed], 10_000],
])("a reply over Responses that breaks off %s is counted", async (_name, pieces, least) => {
  const script = () => (agent.requests.length === 1 ? { pieces } : say("Hi."));
  const agent = await startAgent(script, { setup: { api: "responses" } });

  await agent.run();

  expect(agent.usage[0]?.tokens).toBeGreaterThan(least);
});

test("an error about thinking fails only its unit once the thinkingLevel has been taken", async () => {
  const unreadable = refusal(400, { message: "messages.1.content.0.thinking.signature: should be a valid string" });
  const agent = await startAgent(turns(call("ls"), unreadable), { setup: { thinkingLevel: "low" } });

  expect(await failureOf(agent.run())).not.toBeInstanceOf(Stopped);
});
