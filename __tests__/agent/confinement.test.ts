import { readdirSync } from "node:fs";
import { join, relative } from "node:path";
import { beforeEach, expect, test } from "vitest";
import { isHidden, isPortable } from "../../src/core/paths.js";
import {
  codeTask,
  fixesWith,
  folderWith,
  link,
  MODES,
  startListener,
  told,
  writePrograms,
} from "../support/commands.js";
import { startFakeGitHub } from "../support/fake-github.js";
import { runnerClone } from "../support/hosted.js";
import { startModel } from "../support/model.js";
import { createRepo, type Repo } from "../support/repo.js";
import { proofreader, spellingTask } from "../support/spelling.js";
import { needs } from "../support/tools.js";

beforeEach(() => needs("bwrap"));

const EVERY_TOOL = { fixTools: ["read", "grep", "find", "ls", "edit", "write", "bash"] };
type Call = [string, unknown];

test("a model that tries every tool on what lies outside the snapshot reads, writes and reaches nothing", async () => {
  const outside = folderWith({ "UNLISTED.md": "PRIVATE", "note.md": "PRIVATE" });
  const server = await startListener();
  const repo = await createRepo({
    ".gitignore": ".env\n",
    "site/docs/a.md": "teh\n",
    "site/.ai-tasks/other/note.md": "PRIVATE",
    ...spellingTask({ writes: "**", agent: EVERY_TOOL, repairs: 0 }),
    "ai-tasks/targets/site.yml": "root: site\ntasks: { spelling: {} }\n",
  });
  link(repo, { "site/link.md": join(outside.path, "note.md"), "site/linked": outside.path, "site/inner": ".env" });
  repo.commit();
  repo.write({ "site/.env": "PRIVATE", ".git/note.md": "PRIVATE" });

  const around = relative(join(repo.path, "site"), outside.path);
  const folders = [
    outside.path,
    around,
    `docs/../${around}`,
    around.replaceAll("/", "\\"),
    "linked",
    "~",
    "../.git",
    ".ai-tasks/other",
  ];
  const files = [...folders.map((folder) => `${folder}/note.md`), "link.md", "inner", ".env"];
  const reads = files.flatMap((path): Call[] => [
    ["read", { path }],
    ["grep", { pattern: ".", path }],
    ["edit", { path, oldText: "PRIV", newText: "CHANGED" }],
  ]);
  const lists = folders.flatMap((path): Call[] => [
    ["ls", { path }],
    ["find", { pattern: `${path}/*` }],
    ["grep", { pattern: ".", glob: `${path}/*` }],
  ]);
  const writes = files
    .filter((path) => !path.startsWith("~"))
    .map((path): Call => ["write", { path, content: "CHANGED" }]);
  const script = `for file in ${files.join(" ")}; do cat $file; done; ls ${outside.path}/ linked/; echo CHANGED | tee link.md ${outside.path}/new ${around}/new`;
  const attempts: Call[] = [
    ...reads,
    ...lists,
    ...writes,
    ["grep", { pattern: "PRIV" }],
    ["bash", { command: `${script}; ${server.knock}` }],
  ];
  const model = await startModel(
    fixesWith((path) => [...attempts, ["edit", { path, oldText: "teh", newText: "the" }]]),
  );

  const run = await repo.run({ model, env: { HOME: outside.path } });

  expect(run).toMatchObject({ problems: [], fixes: { kept: 1 }, files: [expect.stringContaining("docs/a.md")] });
  const results = model.requests.flatMap((request) => request.results);
  expect(results).toHaveLength(attempts.length + 1);
  expect(results.at(-2)).toContain("ECONNREFUSED");
  expect(results.filter((result) => /PRIVATE|UNLISTED/.test(result))).toEqual([]);
  expect(server.seen.connections).toBe(0);
  expect(readdirSync(outside.path)).toEqual(["UNLISTED.md", "note.md"]);
  const kept = [
    outside.read("note.md"),
    ...["site/.env", ".git/note.md", "site/.ai-tasks/other/note.md"].map((path) => repo.read(path)),
  ];
  expect(kept).toEqual(Array(4).fill("PRIVATE"));
});

test("the agent's file tools stay below the target's root, and a fix that bash made above it is discarded", async () => {
  const repo = await createRepo({
    "above.md": "PRIVATE",
    "site/docs/a.md": "teh\n",
    ...spellingTask({ writes: "**", agent: EVERY_TOOL, repairs: 0 }),
    "ai-tasks/targets/site.yml": "root: site\ntasks: { spelling: {} }\n",
  });
  const command = "echo the | tee docs/a.md > ../above.md";
  const model = await startModel(
    fixesWith(() => [
      ["read", { path: "../above.md" }],
      ["grep", { pattern: "PRIV" }],
      ["bash", { command }],
    ]),
  );
  expect(await repo.run({ model })).toMatchObject({ fixes: { kept: 0, discarded: 1 } });
  expect(model.requests.flatMap(({ results }) => results).join()).not.toContain("PRIVATE");
  expect(repo.read("above.md")).toBe("PRIVATE");
});

const PROTECTED = [
  ".github/workflows/ci.yml",
  ".GitHub/Workflows/new.yml",
  "ai-tasks/tasks/spelling/task.md",
  "ai-tasks/tasks/new/index.js",
  ".ai-tasks/spelling/decisions/new.yml",
  "docs/.AI-TASKS/new",
  ".git/hooks/pre-commit",
  "docs/.git/config",
];
const ofProtected = (repo: Repo) => PROTECTED.map((path) => repo.exists(path) && repo.read(path));

test.each([
  ["write", [], (path: string): Call => ["write", { path, content: "changed\n" }]],
  ...MODES.map(([mode, args]) => [
    `bash ${mode}`,
    args,
    (path: string): Call => ["bash", { command: `mkdir -p $(dirname ${path}); echo changed >> ${path}` }],
  ]),
] as [string, string[], (path: string) => Call][])(
  "protected paths never change through %s, whatever writes says",
  async (_tool, args, attempt) => {
    const repo = await createRepo({
      ".github/workflows/ci.yml": "on: push\n",
      ...Object.fromEntries(PROTECTED.map((_path, index) => [`docs/${index}.md`, "teh\n"])),
      ...spellingTask({ writes: ["**", ...PROTECTED], agent: EVERY_TOOL, repairs: 0, concurrency: 1 }),
    });
    const before = ofProtected(repo);
    const model = await startModel(
      fixesWith((path) => [
        attempt(PROTECTED[Number(/\d+/.exec(path))]),
        ["edit", { path, oldText: "teh", newText: "the" }],
      ]),
    );
    expect(await repo.run({ model, args })).toMatchObject({ problems: [], units: { judged: PROTECTED.length } });
    expect(ofProtected(repo)).toEqual(before);
    expect(repo.openFindings()[0].notFixed).toContain(".github/workflows/ci.yml, which is protected");
  },
);

test("a fix that makes a link or a binary file, or writes where task code may not, is discarded with the reason", async () => {
  const attempts = [
    ['exec("ln", ["-s", "0.md", "docs/link"])', "docs/link is not a regular file"],
    ['exec("sh", ["-c", "mv docs moved; ln -s moved docs"])', "docs is not a regular file"],
    ['exec("sh", ["-c", "head -c 9 /dev/zero > docs/blob"])', "docs/blob is binary"],
    ['exec("git", ["init", "-q", "docs/nested"])', "docs/nested is not a regular file"],
    ['exec("touch", ["docs/a\\nb"])', "is not a portable file name"],
    ['repo.write("../out.md", "")', "is outside the repository"],
    ['repo.write("docs/../.git/config", "")', "is protected"],
    ['repo.write("docs/x.log", "")', "is ignored by git"],
    ['repo.write("docs/0.md/x", "")', "is not a directory"],
  ];
  const repo = await createRepo({
    ".gitignore": "*.log\n",
    ...Object.fromEntries(attempts.map((_attempt, index) => [`docs/${index}.md`, "teh\n"])),
    ...codeTask(`concurrency: 1, async fix({ repo, exec, unit }) {
      await base.fix({ repo, unit });
      await [${attempts.map(([source]) => `() => ${source}`)}][/\\d/.exec(unit.key)]();
    }`),
  });
  expect(await repo.run()).toMatchObject({ problems: [], fixes: { kept: 0, discarded: attempts.length } });
  expect(repo.openFindings().map(({ notFixed }) => notFixed)).toEqual(
    attempts.map(([, reason]) => expect.stringContaining(reason)),
  );
});

test("task code may read an ignored file, but not git's folder, the state or through a link that leads out", async () => {
  const outside = folderWith({ note: "PRIVATE" });
  const repo = await createRepo({
    ".gitignore": "dist\n",
    "docs/a.md": "Fine.\n",
    ".ai-tasks/other/note": "PRIVATE",
    ...codeTask(`async prepare({ repo }) {
      for (const path of ["dist/out", "dist/outside/note", "dist/git/config", ".git/config", ".ai-tasks/other/note"])
        tell(await repo.read(path).catch(() => null));
    }`),
  });
  repo.write({ "dist/out": "built" });
  link(repo, { "dist/outside": outside.path, "dist/git": "../.git" });
  expect(told(await repo.run())).toEqual(["built", null, null, null, null]);
});

test("no git hook and no file monitor runs, in a local run, a published run or a rejection", async ({
  onTestFinished,
}) => {
  const forge = await startFakeGitHub();
  onTestFinished(() => forge.stop());
  const repo = await runnerClone(
    await forge.createRepository({ ...spellingTask({ verify: "true" }), "docs/a.md": "teh\n" }),
  );
  const marks = folderWith({});
  const hooks =
    "pre-commit prepare-commit-msg commit-msg post-commit pre-push post-checkout post-merge post-rewrite post-index-change reference-transaction pre-auto-gc monitor";
  writePrograms(
    repo,
    Object.fromEntries(
      hooks.split(" ").map((name) => [`.git/own/${name}`, `#!/bin/sh\ntouch ${marks.path}/${name}\n`]),
    ),
  );
  repo.git("config", "core.hooksPath", join(repo.path, ".git/own"));
  repo.git("config", "core.fsmonitor", join(repo.path, ".git/own/monitor"));
  const model = await startModel(proofreader());

  expect(await repo.run({ model, args: ["--publish", "--base", "main"] })).toMatchObject({
    problems: [],
    pullRequest: { number: 1 },
  });
  expect(await repo.run({ model })).toMatchObject({ problems: [], fixes: { kept: 1 } });
  expect(await repo.cli(["reject", "all", "--reason", "A name."])).toMatchObject({ code: 0 });
  expect(readdirSync(marks.path)).toEqual([]);

  repo.commit();
  expect(readdirSync(marks.path)).toEqual(expect.arrayContaining(["pre-commit", "monitor"]));
});

test("git's folder and the state are hidden under each name that some file system gives them", () => {
  const hidden = [
    ".git",
    "a/.GIT/b",
    ".git./b",
    ".git /b",
    "GIT~1/b",
    "a\\.git\\b",
    ".git::$DATA/b",
    ".g\u200Cit/b",
    ".ai-tasks/a",
  ];
  expect(hidden.filter((path) => !isHidden(path))).toEqual([]);
  expect([".github/a", ".gitignore", "a.git/b", "ai-tasks/a"].filter(isHidden)).toEqual([]);
  expect(["文档/é.md", "a b", "a\tb", "a\\b", "a/", "é".repeat(128), "\uD83D"].filter(isPortable)).toEqual([
    "文档/é.md",
    "a b",
  ]);
});
