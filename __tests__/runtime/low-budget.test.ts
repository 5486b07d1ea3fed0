import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { gate } from "../support/checkouts.js";
import { type ModelRequest, rawChat, say, startAgent, startModel, submit } from "../support/model.js";
import { createRepo } from "../support/repo.js";
import { about, codeTask, spellingTask } from "../support/spelling.js";

const pages = (count: number, folder = "docs", text = "Fine") =>
  Object.fromEntries(Array.from({ length: count }, (_, index) => [`${folder}/${index}.md`, `${text} ${index}.\n`]));

/** A judge that looks around until its last request, and says that each took `tokens`. */
function slowJudge(requests: number, tokens: number, { obeys = false } = {}) {
  return ({ turn, results }: ModelRequest) => {
    const answers = turn === requests - 1 || (obeys && results.join().includes("answer now"));
    // Each search is another, or the judge would be stopped for repeating itself.
    const search = { name: "find", arguments: JSON.stringify({ pattern: `${turn}.txt` }) };
    const made = answers ? { name: "submit_result", arguments: '{"findings":[]}' } : search;
    const usage = { prompt_tokens: tokens - 1, completion_tokens: 1 };
    return rawChat({ tool_calls: [{ id: `call_${turn}`, function: made }] }, { usage });
  };
}

test("the default budget finishes six a night of 16 pages that each take 25 requests of 30,000 tokens", async () => {
  const repo = await createRepo({ ...spellingTask(), ...pages(16) });
  const model = await startModel(slowJudge(25, 30_000));

  const nights = [await repo.run({ model }), await repo.run({ model }), await repo.run({ model })];

  expect(nights.map(({ code, units }) => [code, units.judged])).toEqual([
    [0, 6],
    [0, 6],
    [0, 4],
  ]);
  expect(Math.max(...nights.map(({ usage }) => usage.tokens))).toBeLessThan(5_100_000);
});

test("with an ample budget, every turn of eight units runs at once", async () => {
  const repo = await createRepo({ ...spellingTask(), ...pages(16) });
  const judge = slowJudge(3, 30_000);
  let held = { count: 0, all: gate() };
  // No request is answered until eight are waiting, so the run ends only if there always are.
  const model = await startModel(async (request) => {
    const { all } = held;
    if (++held.count === 8) {
      held = { count: 0, all: gate() };
      all.open();
    }
    await all.opened;
    return judge(request);
  });
  expect(await repo.run({ model, args: ["--max-minutes=1"] })).toMatchObject({ notes: [], units: { judged: 16 } });
});

test("two tasks with dear units each finish one, though one fills every slot first", async () => {
  const repo = await createRepo({
    ...spellingTask({ include: "one/*.md" }, "one"),
    ...spellingTask({ include: "two/*.md" }, "two"),
    ...pages(10, "one"),
    ...pages(10, "two"),
  });
  const run = await repo.run({ model: await startModel(slowJudge(10, 75_000)) });
  expect(run.code).toBe(0);
  for (const { units } of run.tasks) expect(units.judged).toBeGreaterThan(0);
});

test("a unit that is dearer than the whole budget is told to answer now, and the result says so", async () => {
  const repo = await createRepo({ ...spellingTask(), ...pages(1) });
  const model = await startModel(slowJudge(25, 30_000, { obeys: true }));

  const run = await repo.run({ model, args: ["--max-tokens=200000"] });

  expect(run).toMatchObject({ code: 0, units: { judged: 1 }, usage: { requests: 5 } });
  expect(run.notes).toEqual([expect.stringContaining("had to answer early on docs/0.md")]);
});

test("a run that finishes nothing fails, and names the budget and what a unit needed", async () => {
  const agent = { price: { input: 100, output: 100 } };
  const repo = await createRepo({ ...spellingTask({ agent }), ...pages(1) });

  const run = await repo.run({ model: await startModel(slowJudge(25, 30_000)) });

  expect(run).toMatchObject({ code: 1, units: { left: 1, failed: 0 } });
  expect(run.problems).toEqual([
    "The budget of $10 ran out before any unit was finished. docs/0.md needed more than the 4 requests that it got " +
      "(120,000 tokens, $12.00). Raise max-cost, or split or exclude the unit.",
  ]);
});

test("a judging is progress though its fix is cut short, but the same fix cut short again is not", async () => {
  const repo = await createRepo({ ...spellingTask(), ...pages(1, "docs", "Read teh page") });
  const endless = slowJudge(40, 30_000);
  const finds = { findings: [{ ruleId: "TYPO", quote: "teh", detail: "A typo." }] };
  const model = await startModel((request) => (about(request).phase === "fix" ? endless(request) : submit(finds)));
  const options = { model, args: ["--max-tokens=50000"] };

  expect(await repo.run(options)).toMatchObject({ code: 0, findings: { new: 1 }, fixes: { kept: 0 } });
  expect(await repo.run(options)).toMatchObject({ code: 1, problems: [expect.stringContaining("50,000 tokens")] });
});

test("waiting for the budget does not count towards a conversation's time limit", async () => {
  // The first request of a process loads the provider's SDK, which must not use up the limit.
  await (await startAgent(() => say("Done."))).run();
  const nextTurn = () => sleep(1200, "go on" as const);
  const agent = await startAgent(() => say("Done."), { setup: { timeout: 1 }, nextTurn });
  expect(await agent.run()).toMatchObject({ text: "Done." });
});

test("a task whose own judge asks no model is paced as well, where the model makes its fixes", async () => {
  const judge = 'judge: () => [{ ruleId: "TYPO", quote: "Fine", detail: "Wrong.", replacement: undefined }]';
  const repo = await createRepo({ ...codeTask(`writes: ["$UNIT"], ${judge}`), ...pages(12) });
  const model = await startModel(slowJudge(30, 2000));
  const { usage } = await repo.run({ model, args: ["--max-tokens=30000"] });
  expect(usage.tokens).toSatisfy((tokens: number) => tokens >= 20_000 && tokens < 36_000);
});
