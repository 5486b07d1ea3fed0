import { expect, test } from "vitest";
import { matcher } from "../../../src/core/globs.js";
import { call, say, startModel, submit } from "../../support/model.js";
import { createRepo, type Repo } from "../../support/repo.js";
import { codeTask, judgedUnits, proofreader, proofreaderBut, spellingTask } from "../../support/spelling.js";

const PAGES = { "docs/a.md": "One.\n", "docs/b.md": "Two.\n", "docs/c.md": "Three.\n" };

async function due(repo: Repo, ...args: string[]) {
  const result = await repo.run({ args: ["--dry-run", ...args] });
  expect(result.problems).toEqual([]);
  return Object.fromEntries(result.due.map(({ unit, reason }) => [unit, reason]));
}

test("a unit is judged and fixed, and the next run is idle and needs no model", async () => {
  const repo = await createRepo({ ...spellingTask(), ...PAGES, "docs/a.md": "Read teh guide.\n" });
  const model = await startModel(proofreader());

  expect(await repo.run({ model })).toMatchObject({
    code: 0,
    units: { inScope: 3, changed: 3, judged: 3, failed: 0, skipped: 0, left: 0 },
    findings: { new: 1, open: 0 },
    fixes: { kept: 1, discarded: 0 },
    files: ["docs/a.md"],
    usage: { requests: 6, cost: null },
  });
  expect(repo.read("docs/a.md")).toBe("Read the guide.\n");
  expect(repo.baseline()["docs/a.md"]).toBe(repo.git("hash-object", "docs/a.md").slice(0, 12));
  // One each for judging, fixing and the second look, whatever the unit.
  expect(new Set(model.requests.map(({ system }) => system)).size).toBe(3);

  repo.commit();
  expect(await repo.run()).toMatchObject({ code: 0, units: { changed: 0 }, usage: { requests: 0 } });
  expect(repo.git("status", "--porcelain")).toBe("");
});

test("a unit is due when it, its evidence, the instructions or the context changed", async () => {
  const task = (body?: string) => spellingTask({ context: "style.txt" }, "spelling", body);
  const repo = await createRepo({ ...task(), ...PAGES, "style.txt": "Be brief.\n", "names.txt": "Parcl\n" });
  const model = await startModel(
    proofreaderBut(({ unit }, { turn }) => {
      if (turn === 0 && unit !== "docs/c.md")
        return call("read", { path: unit === "docs/a.md" ? "names.txt" : "gone.txt" });
    }),
  );
  await repo.run({ model });
  expect(model.requests[0].system).toContain("Be brief.");

  repo.write({ "other.txt": "Nobody read this.\n" });
  expect(await due(repo)).toEqual({});
  repo.write({ "names.txt": "Parcel\n", "gone.txt": "Here now.\n", "docs/c.md": "3.\n", "docs/d.md": "Four.\n" });
  expect(await due(repo)).toEqual({
    "docs/a.md": "evidence",
    "docs/b.md": "evidence",
    "docs/c.md": "changed",
    "docs/d.md": "new",
  });
  await repo.run({ model });

  for (const change of [{ "style.txt": "Be very brief.\n" }, task("Report typos.")]) {
    repo.commit();
    repo.write(change);
    expect(Object.values(await due(repo))).toEqual(Array(4).fill("task changed"));
    repo.git("checkout", ".");
  }
});

test("a unit is due when the lines that its judge was shown change, and not for others in their files", async () => {
  const names = "One\nTwo\nThree\nFour\nFive\n";
  const repo = await createRepo({ ...spellingTask(), ...PAGES, "names.txt": names });
  const model = await startModel(
    proofreaderBut(({ unit }, { turn }) => {
      if (turn === 0 && unit === "docs/a.md") return call("read", { path: "names.txt", limit: 2 });
      if (turn === 0 && unit === "docs/b.md") return call("grep", { pattern: "Five", context: 1 });
    }),
  );
  await repo.run({ model });

  repo.write({ "names.txt": `Zero\n${names.replace("Three", "3")}` });
  expect(await due(repo)).toEqual({});
  repo.write({ "names.txt": names.replace("Four", "4") });
  expect(await due(repo)).toEqual({ "docs/b.md": "evidence" });
  repo.write({ "names.txt": null, "moved.txt": names });
  expect(await due(repo)).toEqual({ "docs/a.md": "evidence", "docs/b.md": "evidence" });
});

test("a task with contentHash owns its staleness", async () => {
  const task = (more: string) =>
    codeTask(
      `contentHash: async ({ repo, unit, normalise, hash }) => hash(normalise(await repo.read(unit.path))), judge: () => [], ${more}`,
    );
  const repo = await createRepo({ ...task(""), ...PAGES });
  await repo.run();

  repo.write({ ...task("title: 'Changed'"), "docs/a.md": "  One.\n\n", "docs/b.md": "2.\n" });

  expect(await due(repo)).toEqual({ "docs/b.md": "changed" });
});

test("units are taken from a cursor, so one that always fails or changes starves no other", async () => {
  const repo = await createRepo({ ...spellingTask({ maxUnits: 1 }), ...PAGES });
  const model = await startModel(proofreaderBut(({ unit }) => (unit === "docs/a.md" ? say("I cannot.") : undefined)));

  const first = await repo.run({ model });
  for (let night = 0; night < 3; night++) {
    repo.write({ "docs/b.md": `Night ${night}.\n` });
    await repo.run({ model });
  }

  expect(first).toMatchObject({ code: 1, units: { failed: 1, left: 2 } });
  expect(judgedUnits(model.requests)).toEqual(["docs/a.md", "docs/b.md", "docs/c.md", "docs/a.md"]);
  expect(Object.keys(repo.baseline())).toEqual(["docs/b.md", "docs/c.md"]);
  // After its second failure it waits, until it changes.
  expect(await due(repo)).toEqual({ "docs/b.md": "changed" });
  repo.write({ "docs/a.md": "1.\n" });
  expect(await due(repo)).toHaveProperty(["docs/a.md"]);
});

test("binary and oversized units are skipped by name, fail nothing, and are not due again", async () => {
  const repo = await createRepo({
    ...spellingTask(),
    "docs/big.md": "teh ".repeat(140_000),
    "docs/bin.md": Buffer.from([0, 1]),
  });
  const model = await startModel(proofreader());

  const result = await repo.run({ model });

  expect(result).toMatchObject({ code: 0, units: { skipped: 2, judged: 0 }, usage: { requests: 0 } });
  expect(result.notes).toEqual([expect.stringMatching(/big.md.*512 KiB/), expect.stringMatching(/bin.md.*binary/)]);
  expect(await due(repo)).toEqual({});
});

test("--unit narrows the due units, and the files of a task's cases are never units", async () => {
  const repo = await createRepo({
    ...spellingTask({ include: "**/*.md", exclude: "**/task.md" }),
    ...PAGES,
    "ai-tasks/tasks/spelling/cases/one/files/a.md": "teh\n",
  });

  expect(Object.keys(await due(repo))).toEqual(Object.keys(PAGES));
  expect(Object.keys(await due(repo, "--unit", "docs/{a,c}.md"))).toEqual(["docs/a.md", "docs/c.md"]);
  expect(repo.git("status", "--porcelain")).toBe("");
});

test("two instances of a task, one below a root, each have their own options, paths and state", async () => {
  const repo = await createRepo({
    ...codeTask(`defaultOptions: { word: "One" },
      judge: ({ options, payload }) => payload.content.includes(options.word) ? [{ ruleId: "TYPO", detail: payload.path, quote: options.word }] : []`),
    "ai-tasks/targets/top.yml": "tasks: { spelling: {} }\n",
    "ai-tasks/targets/site.yml": "root: site\ntasks: { strict: { task: spelling, options: { word: Two } } }\n",
    ...PAGES,
    "site/docs/x.md": "One. Two.\n",
  });

  expect((await repo.run()).problems).toEqual([]);

  expect(repo.openFindings()).toMatchObject([{ unit: "docs/a.md", quote: "One", line: 1 }]);
  expect(JSON.parse(repo.read("site/.ai-tasks/strict/open.json"))).toMatchObject([
    { task: "strict", unit: "docs/x.md", detail: "docs/x.md", quote: "Two" },
  ]);
});

test("five failures of the endpoint in a row stop the task, and a task that needs no model still runs", async () => {
  const pages = Object.fromEntries(Array.from({ length: 9 }, (_, at) => [`docs/${at}.md`, "Fine.\n"]));
  const repo = await createRepo({
    ...spellingTask({ concurrency: 1 }),
    ...codeTask("judge: () => []", "", "free"),
    ...pages,
  });
  const model = await startModel(() => ({ status: 400, body: { error: { message: "No." } } }));

  const { code, tasks } = await repo.run({ model });

  expect(code).toBe(1);
  expect(tasks).toMatchObject([{ task: "free", units: { judged: 9 } }, { units: { failed: 5, left: 4 } }]);
  expect(tasks[1].problems[0]).toMatch(/failed 5 times in a row/);
});

test("a code task gets what prepare, scope and payload returned, and its agent's output is validated", async () => {
  const repo = await createRepo({
    ...codeTask(
      `agent: { instructions: "Count." },
      prepare: async ({ repo }) => (await repo.read("docs/a.md")).trim(),
      scope: ({ shared, include }) => [{ key: shared, include }],
      payload: ({ unit }) => unit.include.join(),
      async judge({ agent, payload, unit, phase, log }) {
        const { output } = await agent.run({ prompt: payload, outputSchema: z.object({ count: z.number() }) });
        log("counted " + output.count);
        return [{ ruleId: "TYPO", detail: [unit.key, phase, output.count].join() }];
      }`,
      'import { z } from "ai-tasks-action";',
    ),
    ...PAGES,
  });
  const model = await startModel(({ turn }) => submit({ count: turn === 0 ? "many" : 3 }));

  const result = await repo.run({ model });

  expect(model.requests[0].prompt).toContain("docs/**/*.md");
  expect(repo.openFindings()).toMatchObject([{ unit: "One.", detail: "One.,judge,3" }]);
  expect(result.stderr).toContain("counted 3");
});

test("brackets in a glob name a folder, unless they hold a choice or follow a sign", () => {
  const paths = ["app/(auth)/a.md", "app/auth/a.md", "app/[id]/a.md"];
  const globs = ["app/(auth)/**", "app/(auth)", "app/(auth|x)/*", "app/@(auth)/*", "app/[id]/*.md"];
  expect(globs.map((glob) => paths.filter(matcher([glob])))).toEqual([0, 0, 1, 1, 2].map((at) => [paths[at]]));
});
