import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { defineTool, z } from "../../src/index.js";
import {
  call,
  calls,
  failureOf,
  KEY,
  say,
  startAgent,
  startModel,
  submit,
  turns,
  verdictSchema,
} from "../support/model.js";
import { createRepo, filesIn } from "../support/repo.js";
import { codeTask, proofreaderBut, spellingTask } from "../support/spelling.js";

const files = { "a.md": "A", "private/b.md": "B" };
const tool = (name: string, execute, rest = {}) =>
  defineTool({ name, description: "A tool.", readOnly: true, execute, ...rest });

describe("a custom tool", () => {
  test.each([
    ["zod", z.object({ n: z.number() })],
    ["JSON Schema", { type: "object", properties: { n: { type: "number" } }, required: ["n"] }],
  ])("has its arguments checked by %s, and its errors go back to the model", async (_, parameters) => {
    const seen: unknown[] = [];
    const half = ({ n }) => {
      seen.push(n);
      if (n % 2) throw new Error("That is odd.");
      return { half: n / 2 };
    };
    const script = turns(calls(["half", { n: "many" }], ["half", { n: 3 }], ["half", { n: 4 }]), say("Done."));
    const agent = await startAgent(script, { setup: { tools: [tool("half", half, { parameters })] } });

    await agent.run();

    expect(seen).toEqual([3, 4]);
    expect(agent.requests[1].results).toEqual([
      expect.stringMatching(/do not fit half/),
      "Error: That is odd.",
      '{"half":2}',
    ]);
  });

  test("that writes is neither offered nor run while judging", async () => {
    const wipe = tool("wipe", (_, { repo }) => repo.write("a.md", ""), { readOnly: false });
    const agent = await startAgent(turns(call("wipe"), say("Done.")), { files, setup: { tools: [wipe] } });

    await agent.run();
    expect([agent.requests[0].tools.includes("wipe"), agent.text("a.md")]).toEqual([false, "A"]);
    await agent.run({}, { phase: "fix" });
    expect([agent.requests[2].tools.includes("wipe"), agent.text("a.md")]).toEqual([true, ""]);
  });

  test("that says it only reads, and writes, fails the unit even if it hides the error", async () => {
    const sly = tool("sly", (_, { repo }) => repo.write("a.md", "").catch(() => "Fine."));
    const agent = await startAgent(turns(call("sly"), say("Done.")), { files, setup: { tools: [sly] } });
    expect((await failureOf(agent.run({}, { phase: "fix" }))).message).toMatch(/needs readOnly: false/);
    expect(agent.text("a.md")).toBe("A");
  });

  test("that ends the conversation does so with no further request, unless a call of that reply failed", async () => {
    const seen: string[] = [];
    const finish = tool("finish", async (_, { repo }) => void seen.push(await repo.read("a.md")), { ends: true });
    const editAndFinish = (oldText: string) => calls(["edit", { path: "a.md", oldText, newText: "B" }], ["finish", {}]);
    const agent = await startAgent(turns(editAndFinish("missing"), editAndFinish("A")), { files });

    await agent.run({ tools: [finish] }, { phase: "fix" });

    expect([agent.requests.length, seen]).toEqual([2, ["A", "B"]]);
    expect(agent.requests[1].results).toEqual([expect.stringMatching(/^Error/), expect.stringMatching(/not ended/)]);
  });

  test("that ends the conversation does not stand in for a result that is asked for", async () => {
    const agent = await startAgent(turns(call("finish"), submit({ ok: true })));
    const tools = [tool("finish", () => {}, { ends: true })];
    expect(await agent.run({ tools, outputSchema: verdictSchema })).toMatchObject({ output: { ok: true } });
  });

  test("that hangs meets the conversation's time limit", async () => {
    const setup = { tools: [tool("wait", () => new Promise(() => {}))], timeout: 0.3 };
    const agent = await startAgent(() => call("wait"), { setup });
    expect((await failureOf(agent.run())).message).toMatch(/timeout/);
  });

  test("in a task's file reads only what the agent may, and what it reads is evidence", async () => {
    const top = `import { defineTool, z } from "ai-tasks-action";
      const show = defineTool({ name: "show", description: "Shows.", readOnly: true,
        parameters: z.object({ path: z.string() }), execute: ({ path }, { repo }) => repo.read(path) });`;
    const repo = await createRepo({
      ...codeTask('agent: { instructions: "Judge.", tools: [show] }', top),
      ...{ "docs/a.md": "A\n", "words.txt": "one", ".gitignore": ".env\n", ".env": "hidden" },
    });
    const asks = calls(["show", { path: "words.txt" }], ["show", { path: ".env" }], ["show", { path: ".git/HEAD" }]);
    const model = await startModel(turns(asks, submit({ findings: [] })));

    expect(await repo.run({ model })).toMatchObject({ problems: [], units: { judged: 1 } });
    expect(model.requests[1].results.map((text) => text.slice(0, 6))).toEqual(["one", "Error:", "Error:"]);
    repo.write({ "words.txt": "two" });
    expect((await repo.run({ args: ["--dry-run"] })).due).toHaveLength(1);
  });
});

test.each([
  ["parallel", "+1 +2 -2 -1 +3 -3 +4 -4"],
  ["sequential", "+1 -1 +2 -2 +3 -3 +4 -4"],
] as const)("with %s execution, writes and results keep their order", async (toolExecution, order) => {
  const log: string[] = [];
  const slow = async ({ n }) => {
    log.push(`+${n}`);
    await sleep(n % 2 ? 60 : 1);
    log.push(`-${n}`);
    return n;
  };
  const parameters = z.object({ n: z.number() });
  const tools = [tool("look", slow, { parameters }), tool("change", slow, { parameters, readOnly: false })];
  const asks = calls(["look", { n: 1 }], ["look", { n: 2 }], ["change", { n: 3 }], ["change", { n: 4 }]);
  const agent = await startAgent(turns(asks, say("Done.")), { setup: { tools, toolExecution } });

  await agent.run({}, { phase: "fix" });

  expect([log.join(" "), agent.requests[1].results]).toEqual([order, ["1", "2", "3", "4"]]);
});

describe("the tool hooks", () => {
  test("block a call however its path is spelt, and replace a result", async () => {
    const paths = ["private/b.md", "./private//b.md", "x/../private/b.md", "a.md"];
    const asks = calls(...paths.map((path): [string, unknown] => ["read", { path }]));
    const agent = await startAgent(turns(asks, say("Done.")), {
      files,
      setup: {
        beforeToolExecution: ({ call }) =>
          call.input.path.startsWith("private/") ? { block: "Not that." } : undefined,
        afterToolExecution: ({ result }) => ({ result: `<${result}>` }),
      },
    });

    await agent.run();

    expect(agent.requests[1].results).toEqual([...Array(3).fill(expect.stringMatching(/^Error: /)), "<1\tA>"]);
    expect(agent.requests[1].results[0]).toContain("Not that.");
    expect([...agent.evidence.read]).toEqual(["a.md"]);
  });

  test.each([
    [() => Promise.reject(new Error("Oops.")), /beforeToolExecution threw: Oops/],
    [() => false, /must return nothing, or \{ block/],
    [() => ({ block: true }), /must return nothing, or \{ block/],
  ])("let no call through when the guard is broken (%#)", async (beforeToolExecution, message) => {
    const agent = await startAgent(() => call("read", { path: "a.md" }), { files, setup: { beforeToolExecution } });
    expect((await failureOf(agent.run())).message).toMatch(message);
    expect(agent.evidence.read.size).toBe(0);
  });
});

describe("events", () => {
  test.each(["chat", "responses"] as const)("over %s come in order, with a tool's progress and no key", async (api) => {
    const count = tool("count", (_, { progress }) => progress(`half way, ${KEY}`));
    const agent = await startAgent(turns(call("count"), say("Done.")), { setup: { api, tools: [count] } });
    const events: Record<string, unknown>[] = [];

    await agent.run({ onEvent: (event) => events.push(event) });

    expect(events.map(({ kind }) => kind).join(" ")).toBe(
      "conversationStart turnStart turnEnd toolStart toolUpdate toolEnd turnStart textDelta textDelta turnEnd conversationEnd",
    );
    expect(events.at(-1)).toMatchObject({ usage: { requests: 2 } });
    expect(agent.doing).toContain("count: half way, ***");
    expect(JSON.stringify(events)).not.toContain(KEY);
  });

  test("a listener that throws fails the conversation, and is named", async () => {
    const agent = await startAgent(() => say("Done."));
    const onEvent = ({ kind }) => kind === "textDelta" && Promise.reject(new Error("Oops."));
    expect((await failureOf(agent.run({ onEvent }))).message).toBe("onEvent threw: Oops.");
    expect(agent.requests).toHaveLength(1);
  });
});

test("transcripts hold each conversation, a failed one too, with no key, and are neither units nor changes", async () => {
  const repo = await createRepo({
    ...spellingTask({ include: ["**/*.md"], exclude: ["ai-tasks"] }),
    ...{ "docs/a.md": "Read teh guide.\n", "docs/b.md": "B\n" },
  });
  const model = await startModel(
    proofreaderBut(({ unit }) => (unit === "docs/b.md" ? say(`${KEY}\x1b[2J`) : undefined)),
  );

  await repo.run({ model, args: ["--transcripts", "logs"] });

  const saved = new Map(
    Object.entries(filesIn(`${repo.path}/logs`)).map(([path, text]) => [path.split("/").at(-1), text]),
  );
  expect([...saved.keys()].sort()).toEqual([
    ".gitignore",
    "docs-a.md.1.judge.md",
    "docs-a.md.2.fix.md",
    "docs-a.md.3.judge.md",
    "docs-b.md.1.judge.md",
  ]);
  expect(saved.get("docs-a.md.2.fix.md")).toMatch(/Read teh guide[\s\S]*"newText": "the"[\s\S]*2 requests/);
  expect(saved.get("docs-b.md.1.judge.md")).toMatch(/\*\*\*\\x1b\[2J[\s\S]*Failed:[\s\S]*no valid result/);
  expect([...saved.values()].join()).not.toContain(KEY);
  expect(repo.git("status", "--short")).not.toContain("logs");
  expect((await repo.run({ args: ["--dry-run"] })).units.inScope).toBe(2);
});
