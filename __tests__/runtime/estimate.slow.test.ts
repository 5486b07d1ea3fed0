import { expect, test } from "vitest";
import { contribute } from "../support/contribution.js";
import { command, PROJECT, writer } from "../support/docs-update.js";
import { dryRun, expectWithinTwice, NOTHING, PROSE, pages } from "../support/estimate.js";
import { call, type Script, startModel, submit } from "../support/model.js";
import { createRepo } from "../support/repo.js";
import { useForge } from "../support/scene.js";
import { codeTask, editor, proofreader, spellingTask } from "../support/spelling.js";
import { checkOutPullRequest } from "../support/suggestions.js";
import { worker, writing } from "../support/work-list.js";

const setScene = useForge();

test("a task's own hooks are not called: one that needs no model is free, and one that asks is estimated", async () => {
  const noting = 'import { writeFileSync } from "node:fs"; import { findingSchema } from "ai-tasks-action";';
  const asking = `async judge({ agent, payload }) {
    writeFileSync("called", "");
    return (await agent.run({ prompt: payload.content, outputSchema: findingSchema({ ruleIds: ["TYPO"] }) })).output.findings;
  }`;
  const repo = await createRepo({
    ...codeTask('judge() { writeFileSync("called", ""); return []; }', noting, "free"),
    ...codeTask(asking, noting, "asking"),
    ...pages(3),
  });

  const { tasks } = await dryRun(repo, ["--task=free,broken-links,asking"]);

  expect(tasks.filter(({ task }) => task !== "asking")).toMatchObject(Array(2).fill({ estimate: NOTHING, nights: 1 }));
  expect(repo.exists("called")).toBe(false);
  await expectWithinTwice(repo, () => submit({ findings: [] }), ["--task=asking"]);
});

test("earlier nights show how much the judge reads", async () => {
  const repo = await createRepo({ ...spellingTask({ maxUnits: 6 }), ...pages(12, ""), "a.txt": PROSE, "b.txt": PROSE });
  const reading: Script = ({ turn }) =>
    turn < 2 ? call("read", { path: ["a.txt", "b.txt"][turn] }) : submit({ findings: [] });
  const unaware = (await dryRun(repo)).estimate;
  await repo.run({ model: await startModel(reading) });

  expect((await expectWithinTwice(repo, reading)).tokens).toBeGreaterThan(1.5 * unaware.tokens);
});

test("a full pull request costs nothing tonight, and the nights go by maxPending", async () => {
  const scene = await setScene(pages(12, "A wierd page.\n\n"), { maxPending: 2, concurrency: 1 }, proofreader());
  await scene.night();

  const { estimate, nights, due } = await scene.night({ args: ["--dry-run"] });

  expect(due.length).toBeGreaterThan(8);
  expect(estimate).toEqual(NOTHING);
  expect(nights).toBeGreaterThan(4);
});

test("a work list counts the items that come after others, and not those that wait for a person", async () => {
  const item = (id: string, tags = "") => `- [ ] ${id} — Write ${id}. Done when: it is there. ${tags}\n`;
  const repo = await createRepo({
    ".tasks/move/items.md":
      item("A1") + item("A2", "[after: A1]") + item("A3", "[after: A2]") + item("A4", "[after: A3]"),
    ".tasks/move/task.json": '{ "allowedPaths": ["src"] }',
  });
  const args = ["--task=work-list"];
  const script = worker({
    judge: (id) => ({
      pattern: `done ${id}`,
      missing: (found) => (found.includes(`${id}.txt`) ? [] : ["It is missing."]),
    }),
    work: (id) => (id === "A3" ? [] : [writing({ [`src/${id}.txt`]: `done ${id}\n` })]),
  });

  expect(await dryRun(repo, [...args, "--max-units=1"])).toMatchObject({ nights: 4 });
  await expectWithinTwice(repo, script, [...args, "--max-units=2"]);
  await repo.run({ model: await startModel(script), args });

  expect(await dryRun(repo, args)).toMatchObject({ due: [{ unit: "A4" }], estimate: NOTHING, nights: 0 });
});

test("a linter's warnings are known, so only files with one that it cannot fix itself count", async () => {
  const lint = `const warn = (path, fix) => ({ message: "Bad.", code: { value: "bad" }, location: { path, range }, suggestions: fix });
    const range = { start: { line: 1, column: 1 }, end: { line: 1, column: 4 } };
    console.log(JSON.stringify({ diagnostics: [warn("docs/1.md", [{ range, text: "Good" }]), warn("docs/2.md")] }));`;
  const linter = { command: "node lint.js", format: "rdjson" };
  const repo = await createRepo({ ...spellingTask({ linter, agent: { fixTools: [] } }), ...pages(5), "lint.js": lint });

  expect(await dryRun(repo, ["--sandbox=none"])).toMatchObject({ units: { changed: 2 }, estimate: { requests: 1 } });
});

test("a judge that may hand its input to a package counts as free with a note, until it has run", async () => {
  const repo = await createRepo({ ...codeTask("judge: (input) => [input].slice(1)"), ...pages(2) });
  expect(await dryRun(repo)).toMatchObject({ estimate: NOTHING, notes: [expect.stringContaining("own judge")] });

  await repo.run({ args: ["--max-units=1"] });
  expect(await dryRun(repo)).toMatchObject({ estimate: NOTHING, nights: 1, notes: [] });
});

test.each(["false", "true"])("on a pull request, with suggest: %s, only the change is estimated", async (suggest) => {
  const scene = await setScene(pages(9), {}, editor());
  const { number } = await contribute(scene, { "docs/new.md": `${PROSE}Read teh guide.\n` });
  const { repo, payload } = await checkOutPullRequest(scene.hosted, number);
  const on = { event: "pull_request", payload, model: scene.model };

  const [{ estimate, nights, due }] = (await repo.action({ suggest, "dry-run": "true" }, on)).result.tasks;

  expect({ nights, due }).toEqual({ nights: 1, due: [{ unit: "docs/new.md", reason: "new" }] });
  expect([scene.model.requests, scene.hosted.store.reviews]).toEqual([[], []]);
  await repo.action({ suggest }, on);
  const tokens = JSON.stringify(scene.model.requests.map(({ body }) => body)).length / 4;
  expect(estimate.tokens / tokens).toBeGreaterThan(0.5);
  expect(estimate.tokens / tokens).toBeLessThan(2);
});

test("the first night of docs-update is free, and later ones go by the commits", async () => {
  const repo = await createRepo(PROJECT);
  expect((await dryRun(repo)).estimate).toEqual(NOTHING);
  await repo.run();

  repo.commit({ "src/cli.js": command("--own"), "docs/own.md": "Use `--own`.\n" });
  repo.commit({ "src/cli.js": command("--own", "--new") });
  await expectWithinTwice(repo, writer());
});
