import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { call, say, startModel, submit } from "../support/model.js";
import { CLEAN_ENV, createRepo, parseRun, product, type Repo } from "../support/repo.js";
import { about, spellingTask } from "../support/spelling.js";
import { describeWith, toolPath } from "../support/tools.js";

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
  expect(repo.read(TARGET)).toMatch(/# proofread[\s\S]*# docs-drift[\s\S]*# test-gaps[\s\S]*# simplify/);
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
  test.each([[[]], [["--model", "m", "--config", "tools/ai", "--uses", `acme/bot@${"a".repeat(40)}`]]])(
    "passes actionlint and zizmor with %j",
    async (args) => {
      const repo = await createRepo(PROJECT);
      await init(repo, ...args);
      for (const [tool, ...flags] of [["actionlint"], ["zizmor", "--offline"]] as const) {
        const { status, stdout } = spawnSync(toolPath(tool), [...flags, RUN, REVIEW], {
          cwd: repo.path,
          encoding: "utf8",
        });
        expect(status, stdout).toBe(0);
      }
    },
  );
});
