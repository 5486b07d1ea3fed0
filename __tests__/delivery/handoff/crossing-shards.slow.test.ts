import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { BRANCH, runnerClone } from "../../support/hosted.js";
import { call } from "../../support/model.js";
import { parseRun, Repo, scratchFolder } from "../../support/repo.js";
import { type Scene, useForge } from "../../support/scene.js";
import { about, codeTask, editor, isSecondLook } from "../../support/spelling.js";
import { worker, writing } from "../../support/work-list.js";

const stage = useForge();
const NAMES = ["a", "b", "c", "d", "e", "f"];
const nextTo = (name: string) => NAMES[(NAMES.indexOf(name) + 1) % NAMES.length];
const pages = (text: (name: string) => string) =>
  Object.fromEntries(NAMES.map((name) => [`docs/${name}.md`, text(name)]));

async function workOut(scene: Scene, task: string, count: number) {
  const [outcomes, clone] = [new Repo(scratchFolder()), await runnerClone(scene.hosted)];
  for (let index = 1; index <= count; index++) {
    const args = ["--task", task, "--shard", `${index}/${count}`, "--outcome", outcomes.path];
    expect((await clone.run({ model: scene.model, args })).problems).toEqual([]);
  }
  return outcomes;
}

async function publish(scene: Scene, outcomes: Repo) {
  return parseRun(await (await runnerClone(scene.hosted)).cli(["publish", "--json", "--outcome", outcomes.path]));
}

test("shards repair all the pages that link to each other", async () => {
  const page = (name: string, anchor: string) =>
    `# Page\n\n## Install the tools you need\n\nSee [it](${nextTo(name)}.md#${anchor}).\n`;
  const scene = await stage(pages((name) => page(name, "install-the-tools")));

  const result = await publish(scene, await workOut(scene, "broken-links", 3));

  expect(result).toMatchObject({ problems: [], notes: [], fixes: { kept: 6 } });
  for (const name of NAMES) {
    expect(`${scene.read(`docs/${name}.md`, "ai-tasks/broken-links/repository/main")}\n`).toBe(
      page(name, "install-the-tools-you-need"),
    );
  }
});

test("pages whose judge reads the next page are all fixed, and the next night pays for none again", async () => {
  const scene = await stage(
    pages((name) => `Read teh page ${name}.\n`),
    {},
    (request) => {
      if (request.turn > 0 || isSecondLook(request)) return editor()(request);
      return call("read", { path: `docs/${nextTo(about(request).unit.charAt(5))}.md` });
    },
  );

  expect(await publish(scene, await workOut(scene, "spelling", 3))).toMatchObject({ notes: [], fixes: { kept: 6 } });

  expect(scene.read("docs/a.md", BRANCH)).toBe("Read the page a.");
  expect((await scene.night()).usage.requests).toBe(0);
});

test("units that lie in one file are fixed by one shard", async () => {
  const task = codeTask(
    `writes: ["$UNIT"],
    scope: () => ${JSON.stringify(NAMES)}.map((key) => ({ key, path: "docs/all.md" })),
    payload: async ({ repo, unit }) => (await repo.read(unit.path)).split("\\n").find((line) => line.startsWith(unit.key)),
    judge: ({ payload }) =>
      payload.endsWith("teh") ? [{ ruleId: "TYPO", quote: payload, replacement: payload.replace("teh", "the"), detail: "Typo." }] : []`,
    "",
    "lines",
  );
  const text = (word: string) => NAMES.map((name) => `${name}: ${word}`).join("\n");
  const scene = await stage({ ...task, "docs/all.md": `${text("teh")}\n` });

  expect(await publish(scene, await workOut(scene, "lines", 3))).toMatchObject({ notes: [], fixes: { kept: 6 } });
  expect(scene.read("docs/all.md", "ai-tasks/lines/repository/main")).toBe(text("the"));
});

test("the publishing job holds a work list's allowedPaths", async () => {
  const plan = {
    ".tasks/greet/task.json": '{ "allowedPaths": ["src"] }',
    ".tasks/greet/items.md": "- [ ] A01 — Greet. Done when: src says hello.\n",
    "src/a.txt": "Nothing.\n",
  };
  const model = worker({
    judge: () => ({ pattern: "hello", path: "src", missing: (found) => (found.includes("b.txt") ? [] : ["No."]) }),
    work: () => [writing({ "src/b.txt": "hello\n" })],
  });
  const scene = await stage(plan, {}, model);
  const outcomes = await workOut(scene, "work-list", 1);
  const [name] = readdirSync(outcomes.path);
  outcomes.write({ [`forged/${name}`]: outcomes.read(name).replaceAll("src/b.txt", "deploy.sh") });

  const result = await publish(scene, outcomes);

  expect(result.problems).toEqual([expect.stringMatching(/forged.*deploy\.sh, which is outside writes \(src\)/)]);
  expect(scene.changed("ai-tasks/work-list/repository/main")).toEqual([".tasks/greet/items.md", "src/b.txt"]);
});
