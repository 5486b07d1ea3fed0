import { describe, expect, test } from "vitest";
import { call, calls, type Script, say, startAgent, turns } from "../support/model.js";
import { withPromptCache } from "../support/prompt-cache.js";

const LONG = "Some ordinary words. ".repeat(300);
const CLAUDE = { provider: "anthropic", model: "claude-opus-5-5" };
const ROUTES = [
  CLAUDE,
  { provider: "openrouter", model: "anthropic/claude-opus-5.5" },
  { provider: "openai", model: "gpt-6-sol" },
];

/** Answers nobody until this many requests have come, so it hangs if one of them waits for another. */
function whenAllHaveCome(count: number, reply = say("Hi.")): Script {
  const waiting: (() => void)[] = [];
  return () =>
    new Promise((resolve) => {
      waiting.push(() => resolve(reply));
      if (waiting.length >= count) for (const answer of waiting) answer();
    });
}

describe.each(ROUTES)("$model at $provider", (choice) => {
  async function startCaching(script: Script) {
    const cache = withPromptCache(script, 1024);
    return { ...cache, ...(await startAgent(cache.script, { choice, setup: { instructions: LONG } })) };
  }

  test("conversations that start together write their prefix once, and none of their own text", async () => {
    const { run, bill } = await startCaching(() => say("Hi."));

    await Promise.all([1, 2, 3, 4].map((unit) => run({ prompt: `${unit} ${LONG}` })));

    expect(bill.written).toBeGreaterThan(1024);
    expect(bill.read).toBe(3 * bill.written);
  });

  test("a first message is written once earlier conversations have gone on to a second turn", async () => {
    const { run, bill } = await startCaching(turns(call("ls"), say("Done.")));
    const readBy = async (prompt: string) => {
      const before = bill.read;
      await run({ prompt });
      return bill.read - before;
    };

    const prefix = await readBy(`1 ${LONG}`);

    expect(await readBy(`2 ${LONG}`)).toBeGreaterThan(2 * prefix + LONG.length / 4);
  });

  test("a server that refuses the marks is asked without them from then on", async () => {
    const markIn = (body: unknown) => JSON.stringify(body).match(/cache_control|prompt_cache_\w+/)?.[0];
    const agent = await startAgent(
      ({ body }) => (markIn(body) ? { status: 400, body: { error: { message: `No ${markIn(body)}.` } } } : say("Hi.")),
      { choice },
    );

    await agent.run();
    await agent.run();

    expect(agent.requests.map(({ body }) => Boolean(markIn(body)))).toEqual([true, false, false]);
    expect(agent.requests[2].system).toBe(agent.requests[0].system);
  });
});

test("a turn with many calls still reads what the turn before it wrote", async () => {
  const many = calls(...Array.from({ length: 15 }, (): [string, unknown] => ["ls", {}]));
  const cache = withPromptCache(turns(call("read", { path: "a.md" }), many, say("Done.")), 512);
  const agent = await startAgent(cache.script, {
    choice: CLAUDE,
    files: { "a.md": `${LONG}\n`.replaceAll(". ", ".\n") },
  });

  await agent.run();

  expect(cache.bill.read).toBeGreaterThan(LONG.length / 4);
});

describe("nobody waits", () => {
  // A wait ends after 20 seconds in any case, and these conversations run out of time before that.
  const timeout = 15;

  test.each([
    ["where the provider takes no marks", { provider: "openai", model: "gpt-5.5" }, [LONG, LONG]],
    ["where the prefix is too short to be cached", { ...CLAUDE, model: "claude-haiku-4-5" }, [LONG, LONG]],
    ["for another prefix", CLAUDE, [LONG, `Other. ${LONG}`]],
  ])("%s", async (_, choice, systems) => {
    const agent = await startAgent(whenAllHaveCome(2), { choice, setup: { timeout } });
    const answers = await Promise.all(systems.map((system) => agent.run({ system })));
    expect(answers.map(({ text }) => text)).toEqual(["Hi.", "Hi."]);
  });

  test("once the first reply has begun", async () => {
    const others = whenAllHaveCome(2);
    const start = { type: "message_start", message: {} };
    const end = [{ type: "message_delta", delta: { stop_reason: "end_turn" } }, { type: "message_stop" }];
    const agent = await startAgent(
      (request) => (agent.requests.length > 1 ? others(request) : { pieces: [start, () => others(request), ...end] }),
      { choice: CLAUDE, setup: { timeout, instructions: LONG } },
    );

    await Promise.all([agent.run(), agent.run()]);

    expect(agent.requests).toHaveLength(2);
  });

  test("for a first request that has failed", async () => {
    const replies = [{ status: 400, body: { error: { message: "prompt is too long" } } }];
    const agent = await startAgent(() => replies.shift() ?? say("Hi."), {
      choice: CLAUDE,
      setup: { timeout, instructions: LONG },
    });

    const ends = await Promise.allSettled([agent.run(), agent.run()]);

    expect(ends.map(({ status }) => status).sort()).toEqual(["fulfilled", "rejected"]);
  });
});
