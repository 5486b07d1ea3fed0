import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { call, say, startModel, submit } from "../support/model.js";
import { CLEAN_ENV, createRepo, parseRun, product, type Repo } from "../support/repo.js";
import { about, spellingTask } from "../support/spelling.js";
import { describeWith, needs, toolPath } from "../support/tools.js";

const [RUN, REVIEW] = [".github/workflows/ai-tasks.yml", ".github/workflows/ai-tasks-review.yml"];
const TARGET = "ai-tasks/targets/repository.yml";
const PROJECT = { "README.md": "[Guide](gone.md)\n", "src/a.js": "", "test/a.test.js": "" };

async function init(repo: Repo, ...args: string[]) {
  const { code, stdout } = await repo.cli(["init", "--json", ...args]);
  return { code, ...JSON.parse(stdout) };
}

test("init writes the example's workflows and a target that runs with no key", async () => {
  const repo = await createRepo(PROJECT);
  const { next } = await init(repo, "--uses", "OWNER/ai-tasks-action@v1");

  const workflow = (text: string) => parse(text.replace(/(actions\/checkout)@\S+/g, "$1"));
  for (const path of [RUN, REVIEW])
    expect(workflow(repo.read(path))).toEqual(workflow(readFileSync(`examples/handbook/${path}`, "utf8")));
  expect(repo.git("check-attr", "linguist-generated", "site/.ai-tasks/a/open.json")).toMatch(/true$/);
  expect(repo.read(TARGET)).toMatch(
    /# proofread[\s\S]*# docs-drift[\s\S]*# docs-update[\s\S]*# test-gaps[\s\S]*# simplify/,
  );
  expect(next.join()).toMatch(/replace OWNER.*AI_TASKS_API_KEY.*create and approve pull requests.*github-token/s);
  expect(await repo.run()).toMatchObject({ code: 0, tasks: [{ task: "broken-links", findings: { open: 1 } }] });
});

test("init --suggest writes the example's workflow for suggestions too", async () => {
  const repo = await createRepo(PROJECT);
  await init(repo, "--suggest", "--uses", "OWNER/ai-tasks-action@v1");
  expect(repo.read(".github/workflows/ai-tasks-suggestions.yml")).toBe(
    readFileSync("examples/workflows/suggestions.yml", "utf8"),
  );
});

test("flags choose the tasks and the model, and the repository's own tasks stay on", async () => {
  const repo = await createRepo(spellingTask());
  const model = ["--provider", "Ollama", "--model", "qwen: #3"];
  expect(await init(repo, "--task", "proofread", ...model, "--uses", "acme/bot@v1")).toMatchObject({ code: 0 });
  expect(parse(repo.read(RUN)).jobs.run.steps[1]).toMatchObject({
    uses: "acme/bot@v1",
    with: { provider: "ollama", model: "qwen: #3" },
  });
  expect(parse(repo.read(TARGET))).toEqual({ tasks: { proofread: {}, spelling: {} } });
  expect(repo.read(TARGET)).toContain("acme/bot/v1/schemas/target.json");
});

test("init overwrites nothing, and says what it could not do for that reason", async () => {
  const own = { [RUN]: "mine", "ai-tasks/targets/site.yml": "tasks: [broken-links]\n" };
  const repo = await createRepo({
    ...own,
    ".gitattributes": "*.png binary\r\n*.jpg binary",
    ".gitignore": ".ai-tasks\n",
  });
  const { next } = await init(repo, "--task", "proofread", "--model", "m");
  for (const [path, text] of Object.entries(own)) expect(repo.read(path)).toBe(text);
  expect(repo.exists(TARGET)).toBe(false);
  expect(repo.read(".gitattributes")).toMatch(/^\*\.png binary\r\n\*\.jpg binary\r\n.*generated=true\r\n$/);
  expect(next.join()).toMatch(/Git ignores.*\.ai-tasks\/.*site\.yml:\n {2}proofread.*lacks what you chose/s);

  repo.commit();
  expect((await init(repo)).files.map(({ action }) => action)).toEqual(Array(4).fill("kept"));
  expect(repo.git("status", "--porcelain")).toBe("");
});

test("a second run replaces OWNER, enables what it is asked to, and keeps a person's changes", async () => {
  const repo = await createRepo({ ...PROJECT, "package.json": "{}", "package-lock.json": "{}" });
  await init(repo, "--uses", "OWNER/ai-tasks-action@v1", "--config", "tools/ai");
  const target = "tools/ai/targets/repository.yml";
  repo.write({
    [RUN]: repo.read(RUN).replace("17 3", "0 5"),
    [target]: repo.read(target).replace("broken-links: {}", "broken-links:\n    exclude: [old] # Frozen."),
  });
  expect((await init(repo)).next[0]).toContain("replace OWNER");

  const second = await init(repo, "--uses", "acme/ai-tasks-action@v1", "--task", "test-gaps", "--skip-commands");
  expect(JSON.stringify(second) + repo.read(RUN) + repo.read(REVIEW)).not.toContain("OWNER");
  expect(second.commands).toEqual([]);
  expect(repo.read(RUN)).toMatch(/cron: 0 5.*npm ci.*uses: acme\/ai-tasks-action@v1/s);
  expect(repo.read(target)).toMatch(/^# yaml-language-server.*acme.*\[old\] # Frozen.\n {2}test-gaps: \{\}\n/s);
  expect(repo.exists("ai-tasks")).toBe(false);
});

test("once the workflows are committed, init lists only the steps that its new changes call for", async () => {
  const repo = await createRepo(PROJECT);
  const { next: first } = await init(repo, "--uses", "acme/bot@v1");
  expect((await init(repo)).next).toEqual(first);

  repo.commit();
  expect((await init(repo)).next).toEqual([]);
  expect((await init(repo, "--task", "proofread")).next).toEqual([
    expect.stringContaining("If you have not yet, add the secret AI_TASKS_API_KEY"),
    expect.stringContaining("Commit and push"),
    expect.stringContaining("60 days"),
  ]);
});

test("a linter that is not installed here is no reason to expect a failed night", async () => {
  needs("bwrap");
  const tasks = { lint: { verify: "true", linter: { command: "no-such-linter", format: "lines" } } };
  const repo = await createRepo({ ...PROJECT, "package.json": "{}", [TARGET]: JSON.stringify({ tasks }) });
  const { commands, next } = await init(repo, "--uses", "acme/bot@v1");
  expect(commands).toMatchObject([{ output: expect.stringMatching(/^The linter `no-such-linter` was not found/) }]);
  expect(next.join()).toMatch(/npm install,If lint cannot start even with the dependencies installed/);
});

test("a dry run lists no tests of types as source, and claims nothing about files that it has not read", async () => {
  const typeTests = { "types/a.tst.ts": "", "a.test-d.ts": "", "test-d/a.ts": "" };
  const repo = await createRepo({ ...PROJECT, ...typeTests, "src/a.js": "export const a = 1;\n" });
  const { stdout } = await repo.cli(["--task", "simplify", "--dry-run"]);
  expect(stdout).toContain("1 in scope, 1 due");
  expect(stdout).not.toContain("none open");
});

test("a target's root gets its own install step and ignore list", async () => {
  const web = { "web/package.json": "{}", "web/yarn.lock": "", "web/.prettierrc": "{}", "a.md": "", "fr/a.md": "" };
  const repo = await createRepo({ ...web, [TARGET]: "root: web\ntasks:\n  simplify: # Ours.\n" });
  const { next } = await init(repo, "--task", "proofread", "--skip-commands");
  expect(repo.read(TARGET)).toBe("root: web\ntasks:\n  simplify: # Ours.\n  proofread: {}\n");
  expect(parse(repo.read(RUN)).jobs.run.steps[2]).toMatchObject({ "working-directory": "web" });
  expect(repo.read("web/.prettierignore")).toBe(".ai-tasks/\n");
  expect(next.join()).toContain("1 translation, such as fr/a.md");
});

test("init tries the tasks' commands in the sandbox, and says what to do about those that fail", async () => {
  needs("bwrap");
  const tasks = {
    simplify: { verify: "touch made.txt" },
    "test-gaps": { verify: "echo It needs git; test -s .git/HEAD" },
    proofread: { verify: "no-such-program" },
  };
  const repo = await createRepo({ ...PROJECT, "package.json": "{}", [TARGET]: JSON.stringify({ tasks }) });
  const { code, commands, next } = await init(repo, "--uses", "acme/bot@v1");
  expect([code, repo.exists("made.txt"), repo.exists(".ai-tasks")]).toEqual([0, false, false]);
  expect(commands).toMatchObject([
    { tasks: ["simplify"], outcome: "passed", what: "touch made.txt" },
    { tasks: ["test-gaps"], outcome: "failed", output: expect.stringContaining("\nIt needs git") },
    { tasks: ["proofread"], outcome: "failed" },
  ]);
  expect(next.join()).toMatch(/npm install.*test-gaps will keep no fix.*needs no-such-program.*60 days/s);
});

test.each([
  [["--task", "proofraed"], 'Did you mean "proofread"?'],
  [["--provider", "antropic"], '"antropic" is unknown'],
  [["--uses", "acme/bot"], "owner/repository@ref"],
  [["--new", "../up"], "cannot be a name"],
  [["--new", "broken-links"], "already"],
  [["--config", ".."], "outside the repository"],
])("init %j is refused before anything is written", async (args, message) => {
  const repo = await createRepo();
  expect(await init(repo, "--config", "ai-tasks", ...args)).toMatchObject({
    code: 1,
    problems: [expect.stringContaining(message)],
  });
  expect(repo.git("status", "--porcelain")).toBe("");
});

test("--new starts a task whose first case passes when the model does as it is told", async () => {
  const repo = await createRepo();
  await init(repo, "--new", "link-text");
  expect(repo.exists(".github")).toBe(false);
  const model = await startModel((request) => {
    const { phase, unit, text } = about(request);
    const finding = { ruleId: "VAGUE_LINK", quote: "here", detail: "Vague." };
    if (phase === "judge") return submit({ findings: text.includes("[here]") ? [finding] : [] });
    return request.turn > 0 ? say("Done.") : call("edit", { path: unit, oldText: "[here]", newText: "[the notes]" });
  });
  expect(parseRun(await repo.cli(["test", "--json"], { model }))).toMatchObject({
    task: "link-text",
    status: "succeeded",
  });
  expect((await repo.run({ args: ["--dry-run"] })).due.filter(({ unit }) => unit.includes("cases/"))).toEqual([]);
});

test.runIf(process.platform === "linux")("on a terminal init asks, and asks again after a wrong answer", async () => {
  const repo = await createRepo(PROJECT);
  const child = spawn("script", ["-qec", '"$NODE" "$PRODUCT" init', "/dev/null"], {
    cwd: repo.path,
    env: { ...CLEAN_ENV, TERM: "xterm", NODE: process.execPath, PRODUCT: product() },
  });
  let screen = "";
  child.stdout.on("data", (chunk) => {
    const asked = screen.includes("Tasks, by");
    screen += chunk;
    if (!asked && screen.includes("Tasks, by")) child.stdin.write("9\r1 2\ranthropic\rsome-model\racme/bot@v1\r");
  });
  expect((await once(child, "exit"))[0]).toBe(0);
  expect(screen).toContain('There is no task "9"');
  expect(Object.keys(parse(repo.read(TARGET)).tasks)).toEqual(["broken-links", "proofread"]);
  expect(parse(repo.read(RUN)).jobs.run.steps[1].with).toMatchObject({ provider: "anthropic", model: "some-model" });
});

describeWith(["actionlint", "zizmor"], "what init writes", () => {
  const manifests = ["package.json", "pyproject.toml", "uv.lock", "a.py", "go.mod", "Cargo.toml"];
  test.each([
    [[]],
    [["--task", "simplify", "--skip-commands"]],
    [["--model", "m", "--config", "tools/ai", "--uses", `acme/bot@${"a".repeat(40)}`]],
  ])("passes actionlint and zizmor with %j", async (args) => {
    const repo = await createRepo({ ...PROJECT, ...Object.fromEntries(manifests.map((path) => [path, ""])) });
    await init(repo, ...args);
    for (const [tool, ...flags] of [["actionlint"], ["zizmor", "--offline"]] as const) {
      const { status, stdout } = spawnSync(toolPath(tool), [...flags, RUN, REVIEW], {
        cwd: repo.path,
        encoding: "utf8",
      });
      expect(status, stdout).toBe(0);
    }
  });
});
