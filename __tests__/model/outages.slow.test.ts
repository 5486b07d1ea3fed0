import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { say, startAgent } from "../support/model.js";

test("five seconds of 503 or of 502 are waited out, and a full flex tier gives way to the usual one", async () => {
  const end = performance.now() + 5000;
  const down = (status: number) => startAgent(() => (performance.now() < end ? { status, body: "Down" } : say("Hi.")));
  const noRoom = { status: 429, body: { error: { code: "resource_unavailable" } } };
  const flex = await startAgent(({ body }) => (body.service_tier ? noRoom : say("Hi.")), { setup: { tier: "flex" } });
  const [overloaded, failing] = [await down(503), await down(502)];

  const answers = await Promise.all([overloaded, overloaded, overloaded, failing, flex].map((agent) => agent.run()));

  expect(answers.map(({ text }) => text)).toEqual(Array(5).fill("Hi."));
  expect(flex.requests.map(({ body }) => body.service_tier)).toEqual(["flex", "flex", "flex", "flex", undefined]);
});

test("a server that has answered, and then hangs up for some seconds, is waited for", async () => {
  let requests = 0;
  const server = createServer((request, response) => {
    requests++;
    if (requests > 1 && requests < 6) request.destroy();
    else response.end(JSON.stringify({ choices: [{ message: { content: "Hi." } }] }));
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => void server.close());
  const baseUrl = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const agent = await startAgent(() => say("Unused."), { setup: { baseUrl } });

  await agent.run();

  expect([(await agent.run()).text, requests]).toEqual(["Hi.", 6]);
});
