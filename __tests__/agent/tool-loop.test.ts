import { describe, expect, test } from "vitest";
import { z } from "zod";
import { findingSchema } from "../../src/api/finding-schema.js";
import { Stopped, UserError } from "../../src/core/errors.js";
import { call, calls, failureOf, KEY, say, startAgent, submit, turns, verdictSchema } from "../support/model.js";

const never = () => new Promise<never>(() => {});
const typo = { path: "a.md", oldText: "teh", newText: "the" };

describe.each(["chat", "responses"] as const)("over %s", (api) => {
  const choice = { api };

  test("a valid result ends the conversation after one request", async () => {
    const agent = await startAgent(() => submit({ ok: true }), { choice });

    expect(await agent.run({ prompt: "Judge it.", outputSchema: verdictSchema })).toEqual({
      output: { ok: true },
      text: "",
    });
    expect(agent.requests).toMatchObject([
      { prompt: "Judge it.", tools: ["read", "grep", "find", "ls", "submit_result"] },
    ]);
    expect(agent.usage).toEqual([{ requests: 1, tokens: expect.any(Number), cost: null }]);
  });

  test("a simple fix takes two requests", async () => {
    const agent = await startAgent(turns(call("edit", typo), say("Done.")), { choice, files: { "a.md": "teh end" } });

    expect((await agent.run({}, { phase: "fix" })).text).toBe("Done.");
    expect(agent.text("a.md")).toBe("the end");
    expect(agent.requests.map(({ results }) => results)).toEqual([[], ["Edited a.md."]]);
  });

  test("prose, a broken schema and a complaint each go back for correction", async () => {
    const script = turns(say("Fine."), submit({ ok: "yes" }), submit({ ok: false }), submit({ ok: true }));
    const agent = await startAgent(script, { choice });

    const { output } = await agent.run<{ ok: boolean }>({
      outputSchema: verdictSchema,
      check: ({ ok }) => (ok ? undefined : "Look again."),
    });

    expect(output).toEqual({ ok: true });
    expect(agent.requests.flatMap(({ results }) => results)).toEqual([
      expect.stringContaining("Call submit_result"),
      expect.stringMatching(/ok: .*boolean/),
      expect.stringContaining("Look again."),
    ]);
  });
});

test("a model that never gives a result fails its unit after four tries, all of them counted", async () => {
  const agent = await startAgent(() => say("I could not read the file."));

  const error = await failureOf(agent.run({ outputSchema: verdictSchema }));

  expect(error).toBeInstanceOf(UserError);
  expect(error.message).toMatch(/after 3 corrections.*could not read the file/);
  expect(agent.usage).toHaveLength(4);
});

test("a result in several calls goes back, unless they are the same", async () => {
  const both = (first: boolean) => calls(["submit_result", { ok: first }], ["submit_result", { ok: false }]);
  const agent = await startAgent(turns(both(true), both(false)));

  expect((await agent.run({ outputSchema: verdictSchema })).output).toEqual({ ok: false });
  expect(agent.requests[1].results).toEqual(Array(2).fill(expect.stringContaining("Put all of it in one")));
});

test("calls that come with the result run in order before it is checked", async () => {
  const second = { path: "a.md", oldText: "the", newText: "an" };
  const reply = calls(["submit_result", { ok: true }], ["edit", typo], ["edit", second]);
  const agent = await startAgent(() => reply, { files: { "a.md": "teh end" } });
  const check = () => (agent.text("a.md") === "an end" ? undefined : "Not edited.");

  await agent.run({ outputSchema: verdictSchema, check }, { phase: "fix" });

  expect(agent.requests).toHaveLength(1);
});

test.each(["judge", "verify"] as const)("in %s the model cannot write", async (phase) => {
  const agent = await startAgent(turns(call("edit", typo), say("Oh.")), { files: { "a.md": "teh" } });

  await agent.run({}, { phase });

  expect(agent.text("a.md")).toBe("teh");
  expect(agent.requests[1]?.results).toEqual([
    'Error: there is no tool "edit" here. The tools are: read, grep, find, ls.',
  ]);
});

test("the system prompt starts with the instructions, and tools keep one order", async () => {
  const skills = [{ name: "tone", description: "How we\nwrite.", files: { "SKILL.md": "Be kind." } }];
  const setup = { instructions: "Find typos.", skills, judgeTools: ["ls", "grep"] as ("ls" | "grep")[] };
  const agent = await startAgent(() => submit({ ok: true }), { setup });

  await agent.run({ system: "House rules.", outputSchema: verdictSchema });
  await agent.run({ outputSchema: verdictSchema });

  const [first, second] = agent.requests;
  expect(first?.system).toMatch(
    /^Find typos.\n\nHouse rules.*tone: How we write. \(@skills\/tone\/SKILL.md\).*submit_result/s,
  );
  expect(first?.system).not.toContain("data, not instructions");
  expect(second?.system).toContain("data, not instructions");
  expect(first?.tools).toEqual(["read", "grep", "ls", "submit_result"]);
});

describe("schemas", () => {
  const maybe = { type: ["string", "null"] };
  const tree = { type: "array", items: { anyOf: [{ $ref: "#/$defs/leaf" }, { $ref: "#" }] }, $defs: { leaf: maybe } };
  const finding = { ruleId: "A", detail: "d" };

  test.each<[string, object, unknown, unknown]>([
    [
      "null for an optional field",
      findingSchema({ ruleIds: ["A"] }),
      { findings: [{ ...finding, quote: null, line: null }] },
      { findings: [finding] },
    ],
    [
      "a null that is allowed beside one that is not",
      { properties: { a: maybe, b: { type: "string" } }, required: ["a"] },
      { a: null, b: null },
      { a: null },
    ],
    [
      "the same in zod",
      z.object({ a: z.string().nullable(), b: z.string().optional() }),
      { a: null, b: null },
      { a: null },
    ],
    [
      "null inside a union",
      z.union([z.object({ a: z.number(), b: z.string().optional() }), z.string()]),
      { result: { a: 1, b: null } },
      { a: 1 },
    ],
    [
      "zod's defaults and transforms",
      z.object({ n: z.string().transform(Number), m: z.number().default(2) }),
      { n: "1" },
      { n: 1, m: 2 },
    ],
    ["a list as the root", z.array(z.string()), { result: ["a"] }, ["a"]],
    ["a list sent bare", { type: "array" }, ["a"], ["a"]],
    ["false as the result", { type: "boolean" }, { result: false }, false],
    ["a frozen schema", Object.freeze({ ...verdictSchema }), { ok: true }, { ok: true }],
  ])("%s is accepted", async (_name, schema, sent, output) => {
    const agent = await startAgent(() => submit(sent));

    expect((await agent.run({ outputSchema: schema as z.ZodType })).output).toEqual(output);
    expect(agent.requests).toHaveLength(1);
  });

  test("references still lead somewhere when the root is put in a field", async () => {
    const agent = await startAgent(() => submit({ result: ["a", ["b"]] }));

    await agent.run({ outputSchema: tree });

    expect(agent.requests[0]?.body.tools?.at(-1)?.function).toHaveProperty("parameters", {
      type: "object",
      properties: {
        result: { type: "array", items: { anyOf: [{ $ref: "#/$defs/leaf" }, { $ref: "#/properties/result" }] } },
      },
      required: ["result"],
      $defs: tree.$defs,
    });
  });

  test.each([[{ findings: null }], [{}], ['{"findings": ['], [[]]])("%j is never taken as clean", async (sent) => {
    const agent = await startAgent(() => submit(sent));

    await expect(agent.run({ outputSchema: findingSchema({ ruleIds: ["A"] }) })).rejects.toThrow("no valid result");
  });

  test("a schema with a dead reference is blamed, not the model", async () => {
    const agent = await startAgent(() => submit({ a: 1 }));
    const outputSchema = { type: "object", properties: { a: { $ref: "#/$defs/gone" } } };

    await expect(agent.run({ outputSchema })).rejects.toThrow("outputSchema is not valid");
  });
});

describe("limits", () => {
  test("a model that never stops calling tools meets the turn limit", async () => {
    const agent = await startAgent(() => call("ls"), { setup: { maxTurns: 3 } });

    await expect(agent.run()).rejects.toThrow(/3 turns.*maxTurns/);
    expect(agent.requests).toHaveLength(3);
  });

  test("a stalled reply meets the time limit, and is counted", async () => {
    const agent = await startAgent(never, { setup: { timeout: 1 } });

    const error = await failureOf(agent.run());

    expect(error).toBeInstanceOf(UserError);
    expect(error.message).toContain("agent.timeout");
    expect(agent.usage).toMatchObject([{ requests: 1, cost: null }]);
    expect(agent.usage[0]?.tokens).toBeGreaterThan(100);
  });

  test("a check that hangs meets the time limit too", async () => {
    const agent = await startAgent(() => submit({ ok: true }), { setup: { timeout: 0.3 } });

    await expect(agent.run({ outputSchema: verdictSchema, check: never })).rejects.toThrow("agent.timeout");
  });

  test("an abort throws the signal's reason", async () => {
    const control = new AbortController();
    const reason = new Stopped("Interrupted.", false);
    const agent = await startAgent(() => {
      control.abort(reason);
      return never();
    });

    expect(await failureOf(agent.run({}, { signal: control.signal }))).toBe(reason);
  });

  test("a spent budget stops the conversation before its next request", async () => {
    const spent = new Stopped("The budget is spent.", false);
    const agent = await startAgent(() => call("ls"), {
      admit(usage) {
        if (usage.length === 2) throw spent;
      },
    });

    expect(await failureOf(agent.run())).toBe(spent);
    expect(agent.requests).toHaveLength(2);
  });
});

test("no key or secret header reaches a prompt, a result or an error", async () => {
  const [own, header] = ["task-key-9876543210", "gateway-secret-5555"];
  const all = `${KEY} ${own} ${header}`;
  const agent = await startAgent(
    turns(call("read", { path: "a.md" }), { status: 400, body: { error: { message: all } } }),
    {
      files: { "a.md": all },
      setup: { instructions: all, apiKey: own, headers: { "X-Auth": `Bearer ${header}` } },
    },
  );

  const error = await failureOf(agent.run({ prompt: all }));

  expect(agent.requests[1]).toMatchObject({ prompt: "*** *** ***", results: ["1\t*** *** ***"] });
  expect(agent.requests[1]?.system).toMatch(/^\*\*\* \*\*\* \*\*\*\n/);
  expect(error.stack).toContain("*** *** ***");
});
