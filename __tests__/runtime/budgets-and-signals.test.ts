import { describe, expect, test } from "vitest";
import { gate, useForge } from "../support/checkouts.js";
import { BRANCH, night, personClone, runnerClone } from "../support/hosted.js";
import { startModel } from "../support/model.js";
import { createRepo, parseRun } from "../support/repo.js";
import { about, judgedUnits, proofreader, spellingTask } from "../support/spelling.js";

const forge = useForge();
const PAGES = { "docs/a.md": "Read teh guide.\n", "docs/b.md": "A wierd page.\n", "docs/c.md": "Fine.\n" };
const pages = (count: number, folder = "docs", text = "Fine") =>
  Object.fromEntries(Array.from({ length: count }, (_, index) => [`${folder}/${index}.md`, `${text} ${index}.\n`]));

/** A proofreader that never answers the first request to fix docs/b.md. */
async function modelThatStalls() {
  const [reached, honest] = [gate(), proofreader()];
  let stalled = false;
  const model = await startModel((request) => {
    const { phase, unit } = about(request);
    if (stalled || phase !== "fix" || unit !== "docs/b.md") return honest(request);
    stalled = true;
    reached.open();
    return new Promise(() => {});
  });
  return { model, reached: reached.opened };
}

/** What was asked about a unit, once for each conversation. */
const phasesOf = (model, unit: string) =>
  model.requests
    .filter((request) => request.turn === 0 && about(request).unit === unit)
    .map((request) => about(request).phase);

describe("a signal", () => {
  test.each(["SIGINT", "SIGTERM"] as const)(
    "%s delivers what is done, and the next run resumes the fix with no second judging",
    async (signal) => {
      const repo = await createRepo({ ...spellingTask({ concurrency: 1 }), ...PAGES });
      const { model, reached } = await modelThatStalls();
      const { child, done } = repo.start(["run", "--json"], { model });
      await reached;
      child.kill(signal);

      expect(parseRun(await done)).toMatchObject({
        code: 0,
        files: ["docs/a.md"],
        notes: [expect.stringContaining(signal)],
      });
      expect(repo.read("docs/a.md")).toBe("Read the guide.\n");
      model.requests.length = 0;
      expect(await repo.run({ model })).toMatchObject({ problems: [], files: ["docs/b.md"], units: { left: 0 } });
      // The one judging is the check of the fix.
      expect([phasesOf(model, "docs/a.md"), phasesOf(model, "docs/b.md")]).toEqual([[], ["fix", "judge"]]);
    },
  );

  test("to a published run, sent twice as a runner that cancels does, still opens the pull request", async () => {
    const hosted = await forge.create({ ...spellingTask({ concurrency: 1 }), ...PAGES });
    const { model, reached } = await modelThatStalls();
    const { child, done } = (await runnerClone(hosted)).start(["run", "--json", "--publish"], { model });
    hosted.before("POST /pulls", () => child.kill("SIGTERM"));
    await reached;
    child.kill("SIGINT");

    expect(parseRun(await done)).toMatchObject({ code: 0, files: ["docs/a.md"], pullRequest: { number: 1 } });
    model.requests.length = 0;
    expect(await night(hosted, { model })).toMatchObject({ problems: [], files: ["docs/b.md"] });
    expect(phasesOf(model, "docs/b.md")).toEqual(["fix", "judge"]);
    expect((await personClone(hosted, BRANCH)).read("docs/b.md")).toBe("A weird page.\n");
  });

  test("that is a second Ctrl-C ends a delivery that hangs, and the next run finishes it with no request", async () => {
    const hosted = await forge.create({ ...spellingTask(), ...PAGES });
    const [model, hanging] = [await startModel(proofreader()), gate()];
    hosted.before("POST /pulls", hanging.open);
    hosted.fail("POST /pulls", { status: "hang" });
    const { child, done } = (await runnerClone(hosted)).start(["run", "--publish"], { model });
    await hanging.opened;
    const pressing = setInterval(() => child.kill("SIGINT"), 200);
    const { code } = await done;
    clearInterval(pressing);

    expect(code).toBe(130);
    expect(await night(hosted, { model })).toMatchObject({ usage: { requests: 0 }, pullRequest: { number: 1 } });
  });
});

describe("a budget", () => {
  test("of tokens ends the run with status 0, and later runs go on where it stopped", async () => {
    const repo = await createRepo({ ...spellingTask({ concurrency: 1 }), ...pages(4) });
    const model = await startModel(proofreader());
    const first = await repo.run({ model, args: ["--max-tokens=1"] });
    expect(first).toMatchObject({ code: 0, problems: [], units: { judged: 1, left: 3 } });
    expect(first.notes).toEqual(["The run reached its budget of 1 token. The rest waits for the next run."]);
    await repo.run({ model });
    expect(judgedUnits(model.requests)).toEqual(Object.keys(pages(4)));
  });

  test("of minutes ends a request that is never answered, and fails the run if nothing was finished", async () => {
    const repo = await createRepo({ ...spellingTask(), ...PAGES });
    const model = await startModel(() => new Promise(() => {}));
    const run = await repo.run({ model, args: ["--max-minutes=0.01"] });
    expect(run).toMatchObject({ code: 1, units: { left: 3, failed: 0 } });
    expect(run.problems).toEqual([expect.stringMatching(/0.01 minutes ran out before any unit.*Raise max-minutes/)]);
    expect(run.notes).toEqual([expect.stringContaining("budget of 0.01 minutes")]);
  });

  test("of cost stops at the given price", async () => {
    const agent = { price: { input: 1_000_000, output: 1_000_000 } };
    const repo = await createRepo({ ...spellingTask({ concurrency: 1, agent }), ...pages(3) });
    const run = await repo.run({ model: await startModel(proofreader()), args: ["--max-cost=1"] });
    expect(run).toMatchObject({
      code: 0,
      units: { judged: 1, left: 2 },
      notes: [expect.stringContaining("budget of $1.")],
    });
    expect(run.usage.cost).toBeCloseTo(run.usage.tokens);
  });

  test("of cost is an error, before any request, where the price is unknown", async () => {
    const repo = await createRepo({ ...spellingTask(), ...pages(3) });
    const model = await startModel(proofreader());
    const run = await repo.run({ model, args: ["--max-cost=1"] });
    expect(run).toMatchObject({ code: 1, problems: [expect.stringContaining("price")], units: { failed: 0 } });
    expect(model.requests).toEqual([]);
  });

  /** Two tasks, on a budget of 20 requests. */
  async function share(files, settings) {
    const repo = await createRepo({
      ...spellingTask({ include: "one/*.md", ...settings }, "one"),
      ...spellingTask({ include: "two/*.md", ...settings }, "two"),
      ...files,
    });
    const honest = proofreader();
    const model = await startModel(honest);
    const { tokens } = (await repo.run({ model, args: ["--task=one", "--max-tokens=1", "--concurrency=1"] })).usage;
    repo.write({ ".ai-tasks": null });
    const run = await repo.run({ model, args: [`--max-tokens=${20 * tokens}`] });
    expect(run).toMatchObject({ code: 0, problems: [] });
    return run.tasks.map(({ usage }) => usage.tokens / tokens);
  }

  test("is shared equally by tasks that both want more", async () => {
    for (const spent of await share({ ...pages(30, "one"), ...pages(30, "two") }, { concurrency: 2 })) {
      expect(spent).toBeGreaterThan(7);
      expect(spent).toBeLessThan(14);
    }
  });

  test("goes to the other task where one needs little", async () => {
    const [one, two] = await share({ ...pages(30, "one"), ...pages(2, "two") }, { concurrency: 2 });
    expect([one > 17, two > 1.9]).toEqual([true, true]);
  });

  test("is not used up by the units in progress of a task that goes first", async () => {
    // Both may write everywhere, so the second starts when the first is done. Eight fixes would take 32 requests.
    const [, two] = await share({ ...pages(8, "one", "Read teh page"), ...pages(1, "two") }, { writes: "*/*.md" });
    expect(two).toBeGreaterThan(0);
  });
});
