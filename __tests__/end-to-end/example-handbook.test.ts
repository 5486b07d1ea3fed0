import { afterAll, beforeAll, expect, test } from "vitest";
import { actionFolder, runWorkflow, USES } from "../support/act.js";
import { startGitea } from "../support/gitea.js";
import { BRANCH, personClone, remoteGit, runnerClone } from "../support/hosted.js";
import { KEY, startModel } from "../support/model.js";
import { createRepo, filesIn } from "../support/repo.js";
import { proofreader } from "../support/spelling.js";
import { describeWith, needs } from "../support/tools.js";

const HANDBOOK = filesIn("examples/handbook");

test("the example handbook is put right in the working tree, and a second run is idle", async () => {
  needs("bwrap");
  const repo = await createRepo(HANDBOOK);
  const model = await startModel(proofreader());

  const first = await repo.run({ model });

  expect(first.problems).toEqual([]);
  expect(first.tasks.map(({ task, fixes }) => [task, fixes.kept > 0])).toEqual([
    ["broken-links", true],
    ["settings-table", true],
    ["spelling", true],
  ]);
  expect(repo.read("README.md")).toContain("[Being on call](docs/operations/on-call.md)");
  expect(repo.read("docs/getting-started.md")).toContain("You will receive an invitation");
  expect(repo.read("docs/settings.md")).toMatch(/`pollSeconds` \| `60`/);

  // A later task's fix is a change to an earlier task's unit, which that judges once more.
  await repo.run({ model });
  const [requests, status] = [model.requests.length, repo.git("status", "--porcelain")];
  const idle = await repo.run({ model });
  expect(idle.tasks.map(({ units }) => units.changed)).toEqual([0, 0, 0]);
  expect([model.requests.length, repo.git("status", "--porcelain")]).toEqual([requests, status]);
});

describeWith(["gitea", "act", "node", "bwrap"], "the example workflow, run by act against Gitea", () => {
  let forge: Awaited<ReturnType<typeof startGitea>>;
  beforeAll(async () => {
    forge = await startGitea();
  });
  afterAll(() => forge.stop());

  test("opens a pull request with checked fixes for each task, and a second run changes nothing", async () => {
    const hosted = await forge.createRepository(HANDBOOK);
    const model = await startModel(proofreader());
    const { AI_TASKS_GITHUB_TOKEN: token, ...env } = hosted.env;
    const workflow = async () =>
      runWorkflow({
        cwd: (await runnerClone(hosted)).path,
        workflow: ".github/workflows/ai-tasks.yml",
        event: "schedule",
        actions: { [USES]: actionFolder() },
        secrets: { GITHUB_TOKEN: token, AI_TASKS_API_KEY: KEY },
        vars: { AI_TASKS_MODEL: "scripted", AI_TASKS_BASE_URL: model.url },
        env,
      });

    const first = await workflow();

    expect(first.exitCode, first.output).toBe(0);
    const pullRequests = await hosted.pullRequests();
    expect(pullRequests.map(({ title }) => title).sort()).toEqual(["Broken links", "Settings table", "Spelling"]);
    const spelling = pullRequests.find(({ head }) => head === BRANCH);
    expect(spelling?.body).toContain("`recieve` → `receive`");
    const branch = await personClone(hosted, BRANCH);
    expect(branch.read("docs/getting-started.md")).toContain("runs in a separate container");
    expect(branch.git("log", "--format=%s", "origin/main..").split("\n").sort()).toEqual([
      "docs: fix TYPO in docs/getting-started.md",
      "docs: fix TYPO in docs/operations/on-call.md",
      "docs: update the report: Spelling",
    ]);

    const seen = async () => [
      await remoteGit(branch, "ls-remote", "origin"),
      await hosted.pullRequests(),
      await hosted.comments(spelling?.number ?? 0),
      model.requests.length,
    ];
    const before = await seen();
    const second = await workflow();
    expect(second.exitCode, second.output).toBe(0);
    expect(await seen()).toEqual(before);
  });
});
