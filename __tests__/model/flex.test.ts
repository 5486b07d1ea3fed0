import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { type ModelReply, type ModelRequest, say, startAgent, startModel } from "../support/model.js";
import { createRepo } from "../support/repo.js";
import { proofreader, spellingTask } from "../support/spelling.js";

const FLEX = { setup: { tier: "flex", price: { input: 1e6, output: 1e6 } } } as const;
const tiersOf = (requests: ModelRequest[]) => requests.map(({ body }) => body.service_tier);

function answerFrom(tier: unknown, api: string): ModelReply {
  const content = [{ type: "output_text", text: "Hi." }];
  const usage = { input_tokens: 8, output_tokens: 2 };
  const output = [{ type: "message", role: "assistant", content }];
  const event =
    api === "chat"
      ? { choices: [{ delta: { content: "Hi." }, finish_reason: "stop" }], usage, service_tier: tier }
      : { type: "response.completed", response: { status: "completed", output, usage, service_tier: tier } };
  return { status: 200, headers: { "content-type": "text/event-stream" }, body: `data: ${JSON.stringify(event)}\n\n` };
}

test.each([
  ["chat", "flex", 5],
  ["responses", "flex", 5],
  ["responses", "default", 10],
  ["chat", undefined, 10],
  ["chat", "priority", 20],
] as const)("over %s, an answer from the tier %s costs %i", async (api, tier, cost) => {
  const agent = await startAgent(() => answerFrom(tier, api), { ...FLEX, choice: { api } });

  await agent.run();

  expect(tiersOf(agent.requests)).toEqual(["flex"]);
  expect(agent.usage).toEqual([{ requests: 1, tokens: 10, cost }]);
});

test.each<[string, ModelReply]>([
  ["has no such tier", { status: 400, body: { error: { message: "Invalid service_tier for this model." } } }],
  ["has no route to it", { status: 404, body: { error: { message: "No endpoints found for scripted." } } }],
  ["asks for a long wait", { status: 429, headers: { "retry-after": "900" }, body: { error: { message: "Full." } } }],
])("where a server %s, the usual tier answers from then on", async (_name, refusal) => {
  const agent = await startAgent(({ body }) => (body.service_tier ? refusal : say("Hi.")), FLEX);

  await agent.run();
  await agent.run();

  expect(tiersOf(agent.requests)).toEqual(["flex", undefined, undefined]);
});

test("the wait for a flex reply does not count towards the conversation's time", async () => {
  const agent = await startAgent(() => sleep(2500, say("Hi.")), { setup: { tier: "flex", timeout: 2 } });

  expect((await agent.run()).text).toBe("Hi.");
});

test("a provider with no flex tier is not asked for one", async () => {
  const agent = await startAgent(() => say("Hi."), { ...FLEX, choice: { provider: "mistral" } });

  await agent.run();

  expect(tiersOf(agent.requests)).toEqual([undefined]);
});

test("--tier holds for every task that sets none", async () => {
  const urgent = spellingTask({ agent: { tier: "default" } }, "urgent", "Hurry.");
  const repo = await createRepo({ "docs/a.md": "Fine.\n", ...spellingTask(), ...urgent });
  const model = await startModel(proofreader());

  await repo.run({ model, args: ["--tier", "flex"] });

  const asked = model.requests.map(({ system, body }) => [system.includes("Hurry."), body.service_tier]);
  expect(asked.sort()).toEqual([
    [false, "flex"],
    [true, undefined],
  ]);
});
