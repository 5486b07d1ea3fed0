import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { codeTaskShape } from "../../src/config/task-settings.js";
import { createRepo, filesIn, Repo, scratchFolder } from "../support/repo.js";

test("the layer check refuses an import that goes up or sideways, and a task that passes the public API by", () => {
  const source = new Repo(scratchFolder());
  source.write({
    "git/up.ts": 'import "../state/a.js";',
    "engine/sideways.ts": 'await import("../publish/a.js");',
    "tasks/inside.ts": 'import type { A } from "../core/a.js";',
    "engine/down.ts": 'export { a } from "../core/a.js";',
  });

  const { status, stdout } = spawnSync(process.execPath, ["scripts/check-layers.mjs", source.path], {
    encoding: "utf8",
  });

  expect(status).toBe(1);
  expect(stdout.match(/\w+(?=\.ts imports)/g)?.sort()).toEqual(["inside", "sideways", "up"]);
});

test("the layer check refuses a circle, also one of types, and an entry that is made outside the transitions", () => {
  const source = new Repo(scratchFolder());
  source.write({
    "engine/a.ts": 'import { b } from "./unit/b.js";',
    "engine/unit/b.ts": 'import type { A } from "../a.js";',
    "review/own-way.ts": 'import { makeEntry } from "../state/make-entry.js";',
    "state/transitions/fine.ts": 'import { makeEntry } from "../make-entry.js";',
  });

  const { status, stdout } = spawnSync(process.execPath, ["scripts/check-layers.mjs", source.path], {
    encoding: "utf8",
  });

  expect(status).toBe(1);
  expect(stdout.trim().split("\n")).toEqual([
    expect.stringMatching(/^review.own-way.ts imports .* only a transition/),
    "These import each other in a circle: engine/a.ts → engine/unit/b.ts → engine/a.ts",
  ]);
});

test("every source file that the architecture page names exists, and it names every folder of src", () => {
  const page = readFileSync("docs/architecture.md", "utf8");
  const named = [...page.matchAll(/`(\w[\w-]*\/[\w/.-]+\.ts)`/g)].map(([, path]) => path);

  expect(named.length).toBeGreaterThan(40);
  expect(named.filter((path) => !existsSync(`src/${path}`) && !existsSync(path))).toEqual([]);
  expect(
    readdirSync("src").filter((name) => !page.includes(name.endsWith(".ts") ? `\`${name}\`` : `\`${name}/\``)),
  ).toEqual([]);
});

test.each(["handbook", "permissions"])("every task of the example %s loads and has units due", async (name) => {
  const { problems, tasks } = await (await createRepo(filesIn(`examples/${name}`))).run({ args: ["--dry-run"] });

  expect(problems).toEqual([]);
  expect(tasks.map(({ due }) => due.length > 0)).toEqual(name === "handbook" ? [true, true, true] : [true]);
});

test("the tasks that the README and the manual show load", async () => {
  const text = ["README.md", "docs/tasks.md", "docs/tasks-in-code.md"]
    .map((path) => readFileSync(path, "utf8"))
    .join("");
  const shown = [...text.matchAll(/^```(?:markdown\n(---\n[\s\S]*?)|ts\n(import [\s\S]*?))^```$/gm)].map(
    ([, markdown, code], at) =>
      markdown
        ? [`ai-tasks/tasks/shown-${at}/task.md`, markdown]
        : [`ai-tasks/tasks/${/id: "(.*)"/.exec(code)?.[1]}/index.ts`, code],
  );

  const { problems, tasks } = await (await createRepo(Object.fromEntries(shown))).run({ args: ["--dry-run"] });

  expect(problems).toEqual([]);
  expect(tasks).toHaveLength(3);
});

test("the manual names every setting and hook of a task", () => {
  const manual = ["docs/tasks.md", "docs/tasks-in-code.md"].map((path) => readFileSync(path, "utf8")).join("");
  expect(
    Object.keys(codeTaskShape).filter((name) => !new RegExp(`^\\| [^|]*\`${name}[\`(]`, "m").test(manual)),
  ).toEqual([]);
});

test("no link of the project's own pages is broken, and the README lists every page", async () => {
  const paths = spawnSync("git", ["ls-files", "-z", "--cached", "--others", "--exclude-standard"], { encoding: "utf8" })
    .stdout.split("\0")
    .slice(0, -1);
  const isPage = (path: string) => /^(docs\/)?[^/]+\.md$/.test(path);
  const repo = await createRepo(
    Object.fromEntries(paths.map((path) => [path, isPage(path) ? readFileSync(path) : ""])),
  );

  await repo.run({ args: ["--task", "broken-links"] });

  expect(repo.openFindings("broken-links").map(({ unit, detail }) => `${unit}: ${detail}`)).toEqual([]);
  const readme = readFileSync("README.md", "utf8");
  expect(readdirSync("docs").filter((name) => name.endsWith(".md") && !readme.includes(`(docs/${name})`))).toEqual([]);
});
