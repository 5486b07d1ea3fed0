import { expect, test } from "vitest";
import { calls, type Script, say, startAgent, submit, verdictSchema } from "../support/model.js";
import { typeErrorsIn } from "../support/sdk-types.js";

const files = { "a.md": "Some ordinary words.\n".repeat(200) };
const thinking = { type: "thinking", thinking: "Hm.", signature: "signed" };

/** Says something, makes good and bad calls until old results are shed, and ends. */
const script: Script = ({ turn }) => {
  if (turn === 0) return say("Hello.");
  return turn < 4
    ? { ...calls(["read", { path: "a.md" }], ["ls", "{"]), text: "On it.", thinking }
    : submit({ ok: true });
};

test("every kind of request is a value of its SDK's type, and one with a stray field is not", async () => {
  const requests = [];
  for (const choice of [
    { provider: "openai", model: "gpt-6-sol" },
    { provider: "openai", model: "gpt-5.5" },
    { provider: "mistral", model: "mistral-large" },
    { provider: "openrouter", model: "anthropic/claude-opus-5.5" },
    { provider: "anthropic", model: "claude-opus-5-5" },
    { provider: "anthropic", model: "claude-haiku-4-5" },
  ]) {
    const agent = await startAgent(script, { files, choice, setup: { contextWindow: 3000 } });
    for (const thinkingLevel of [undefined, "off", "minimal", "xhigh"] as const) {
      await agent.run({ outputSchema: verdictSchema }, { phase: "fix", setup: { thinkingLevel } });
    }
    requests.push(...agent.requests);
  }

  expect(JSON.stringify(requests)).toContain("drop_block");
  expect(typeErrorsIn(requests)).toBe("");
  expect(typeErrorsIn([{ ...requests[0], body: { ...requests[0].body, stray: 1 } }])).toContain("stray");
});
