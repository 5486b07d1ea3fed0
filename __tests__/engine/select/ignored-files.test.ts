import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { runnerClone } from "../../support/hosted.js";
import { startModel } from "../../support/model.js";
import { createRepo, Repo, scratchFolder } from "../../support/repo.js";
import { useForge } from "../../support/scene.js";
import { codeTask, editor, judgedUnits, spellingTask } from "../../support/spelling.js";

const setScene = useForge();
const BUILT = { "build/a.html": "<h1>A</h1>\n<p>Read teh guide.</p>\n", "build/deep/b.html": "<p>Fine.</p>\n" };

test("built files are judged and only reported, are due when they change, and are not forgotten while missing", async () => {
  const task = spellingTask({ include: ["build/**/*.html", "docs/*.md"], judges: "changes" });
  const repo = await createRepo({ ...task, ".gitignore": "build/\n", "docs/c.md": "A wierd page.\n" });
  repo.write(BUILT);
  const model = await startModel(editor());
  const judged = async () => {
    model.requests.length = 0;
    expect(await repo.run({ model })).toMatchObject({ code: 0, problems: [] });
    return [...new Set(judgedUnits(model.requests))].sort();
  };
  const open = () => repo.openFindings().filter(({ fix }) => !fix);

  expect(await judged()).toEqual(["build/a.html", "build/deep/b.html", "docs/c.md"]);
  expect(repo.read("docs/c.md")).toBe("A weird page.\n");
  expect(repo.read("build/a.html")).toBe(BUILT["build/a.html"]);
  expect(open()).toMatchObject([{ path: "build/a.html", line: 2, quote: "teh" }]);

  repo.commit({ build: null });
  expect(await judged()).toEqual([]);
  expect(open()).toHaveLength(1);
  repo.write({ ...BUILT, "build/deep/b.html": "<p>Now wierd.</p>\n" });
  expect(await judged()).toEqual(["build/deep/b.html"]);
  repo.write({ "build/a.html": null });
  expect(await judged()).toEqual([]);
  expect(open()).toMatchObject([{ path: "build/deep/b.html", quote: "wierd" }]);
});

test("only a glob that names the ignored folder reaches into it, and never secrets, dependencies or links", async () => {
  const includes = {
    wide: ["**", "docs/**", "**/local.json", "!{ai-tasks,packages}/**", "!.gitignore"],
    named: ["build/**", "**/*.json", ".env", "linked/**", "!packages/**"],
    several: ["packages/*/{dist,out}/**/*.js", "report.txt"],
    unbuilt: ["site/**/*.html"],
  };
  const tasks = Object.entries(includes).map(([id, include]) => spellingTask({ include }, id));
  const repo = await createRepo({
    ...Object.assign({}, ...tasks),
    ".gitignore": "build/\nsite/\ndist\nprivate\nnode_modules\n.env\nlocal.json\nreport.txt\nlinked\n",
    "docs/a.md": "A",
    "packages/one/package.json": "{}",
  });
  const ignored = [
    ...["build/a.html", "build/.env", "build/key.pem", "build/node_modules/x/a.html", "build/env/pyvenv.cfg"],
    ...["docs/private/a.md", "node_modules/x/dist/a.js", "packages/one/dist/a.js", ".env", "local.json", "report.txt"],
  ];
  repo.write(Object.fromEntries(ignored.map((path) => [path, "Text"])));
  const outside = new Repo(scratchFolder());
  outside.write({ "a.html": "Outside" });
  for (const link of ["linked", "build/linked"]) symlinkSync(outside.path, join(repo.path, link));
  symlinkSync("../.env", join(repo.path, "build/link.html"));

  const { tasks: results } = await repo.run({ args: ["--dry-run"] });

  expect(Object.fromEntries(results.map(({ task, due }) => [task, due.map(({ unit }) => unit)]))).toEqual({
    wide: ["docs/a.md"],
    named: ["build/a.html"],
    several: ["packages/one/dist/a.js", "report.txt"],
    unbuilt: [],
  });
  expect(results.find(({ task }) => task === "unbuilt").notes.join()).toContain("Git ignores site/");
});

test("a task's own scope lists built files, and the fix of another unit cannot write one", async () => {
  const body = `writes: ["**"],
    scope: async ({ repo, include }) => (await repo.list(include)).map((path) => ({ key: path, path })),
    judge: ({ payload }) => (payload.content.includes("teh") ? [{ ruleId: "TYPO", quote: "teh", detail: "Wrong." }] : []),
    async fix({ repo, unit }) { for (const path of [unit.path, "build/a.html"]) await repo.write(path, "Fixed."); }`;
  const repo = await createRepo({
    ...codeTask(body),
    "ai-tasks/targets/repository.yml": "tasks:\n  spelling: { include: [build, docs] }\n",
    ".gitignore": "build/\n",
    "docs/c.md": "teh",
  });
  repo.write(BUILT);

  expect(await repo.run()).toMatchObject({ units: { judged: 3 }, fixes: { kept: 0, discarded: 1 } });
  expect(repo.openFindings()[1].notFixed).toContain("build/a.html is ignored by git");
  expect(repo.read("build/a.html")).toBe(BUILT["build/a.html"]);
});

test("a pull request lists the findings of built files, holds none of the files, and a rejection lasts", async () => {
  const files = { ".gitignore": "build/\n", "docs/c.md": "A wierd page.\n" };
  const scene = await setScene(files, { include: ["build/**/*.html", "docs/*.md"] }, editor());
  const night = async (built: Record<string, string>) => {
    const clone = await runnerClone(scene.hosted);
    clone.write(built);
    const result = await clone.run({ model: scene.model, args: ["--publish"] });
    expect(result).toMatchObject({ code: 0, problems: [] });
    return { ...result, blob: clone.git("hash-object", "build/a.html") };
  };

  const { blob } = await night(BUILT);
  expect(scene.changed()).toEqual(["docs/c.md"]);
  expect(() => scene.git("cat-file", "-e", blob)).toThrow();
  expect(await scene.body()).toContain("**`build/a.html`**");
  expect(await scene.body()).not.toContain("/build/a.html");
  expect(await scene.body()).toContain("/docs/c.md");
  expect((await night(BUILT)).usage.requests).toBe(0);

  await scene.command(1, `/reject ${scene.idOf("teh")} It is a name.`);
  const rebuilt = await night({ ...BUILT, "build/a.html": `${BUILT["build/a.html"]}<p>More.</p>\n` });
  expect(rebuilt).toMatchObject({ units: { judged: 1 }, findings: { rejected: 1, open: 0 } });
});
