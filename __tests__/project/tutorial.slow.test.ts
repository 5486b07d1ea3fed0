import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { delimiter } from "node:path";
import { promisify } from "node:util";
import { afterAll, beforeAll, expect, test } from "vitest";
import { actionFolder, runWorkflow, USES, type WorkflowRun } from "../support/act.js";
import { writePrograms } from "../support/commands.js";
import { startGitea } from "../support/gitea.js";
import { personClone, remoteGit, runnerClone } from "../support/hosted.js";
import { KEY, startModel } from "../support/model.js";
import { CLEAN_ENV, product, Repo, scratchFolder } from "../support/repo.js";
import { editor } from "../support/spelling.js";
import { describeWith } from "../support/tools.js";

const STEPS = readFileSync("docs/tutorial.md", "utf8").split(/^## \d\. /m);

function blocks(step: number, language: string) {
  return [...STEPS[step].matchAll(/^```(\w+)\n([\s\S]*?)^```$/gm)].flatMap(([, kind, text]) =>
    kind === language ? text : [],
  );
}

/** Types a step's commands into a shell that has `ai-tasks` on its path, as step 1 leaves it. */
async function type(step: number, clone: Repo) {
  const bin = new Repo(scratchFolder());
  writePrograms(bin, { "ai-tasks": `#!/bin/sh\nexec "${process.execPath}" "${product()}" "$@"\n` });
  const env = { ...CLEAN_ENV, PATH: `${bin.path}${delimiter}${CLEAN_ENV.PATH}` };
  const script = blocks(step, "sh").join("");
  return (await promisify(execFile)("bash", ["-ec", script], { cwd: clone.path, env })).stdout;
}

describeWith(["gitea", "act", "node", "bwrap"], "the tutorial, with act and Gitea in GitHub's place", () => {
  let forge: Awaited<ReturnType<typeof startGitea>>;
  beforeAll(async () => {
    forge = await startGitea();
  });
  afterAll(() => forge.stop());

  test("leads to a rejection, a merged fix, a quiet night and a proofreading", async () => {
    const hosted = await forge.createRepository({ "README.md": "# Parcl\n\nRead teh guide.\n" });
    await hosted.addUser("wanda", "write");
    const clone = await personClone(hosted);
    clone.git("config", "user.name", "Wanda");
    clone.git("config", "user.email", "wanda@example.invalid");
    const { AI_TASKS_GITHUB_TOKEN: token, ...env } = hosted.env;
    const actions = { [USES]: actionFolder() };
    async function start(workflow: string, more: Partial<WorkflowRun> = {}) {
      const { exitCode, output } = await runWorkflow({
        cwd: (await runnerClone(hosted)).path,
        workflow: `.github/workflows/${workflow}`,
        event: "workflow_dispatch",
        actions,
        env,
        ...more,
        secrets: { GITHUB_TOKEN: token, ...more.secrets },
      });
      expect(exitCode, output).toBe(0);
      return hosted.pullRequests();
    }

    await type(2, clone);
    expect(await type(3, clone)).toMatch(/new +practice\/start\.md/);
    await type(4, clone);
    const [opened] = await start("ai-tasks.yml");
    expect(opened.title).toBe("Broken links");
    expect(opened.body).toMatch(/Needs a person \(1\)[\s\S]*report\.html[\s\S]*Fixed \(1\)[\s\S]*#instalation/);

    const [command, reply] = blocks(6, "text").map((text) => text.trim());
    const comment = { id: await hosted.comment(1, "wanda", command), body: command };
    const payload = { action: "created", issue: { number: 1, pull_request: { url: opened.url } }, comment };
    const [answered] = await start("ai-tasks-review.yml", { event: "issue_comment", payload });
    expect((await hosted.comments(1)).at(-1).body).toContain(reply);
    expect(answered.body).not.toContain("report.html");

    await hosted.merge(1, "squash");
    const shown = await type(7, clone);
    expect(shown).toContain("(setup.md#installation)");
    expect(shown).toMatch(/BROKEN_LINK +0 +0 +0 +0 +0 +1\n +BROKEN_ANCHOR +0 +0 +1 +0 +0 +0\n/);
    expect(await start("ai-tasks.yml")).toMatchObject([{ state: "merged" }]);

    const edited = `${clone.read("practice/start.md")}\nThat is all.\n`;
    clone.commit({ "ai-tasks/targets/repository.yml": blocks(8, "yaml")[0], "practice/start.md": edited });
    await remoteGit(clone, "push", "-q");
    const model = await startModel(editor({ teh: "the" }, "SPELLING"));
    const vars = { AI_TASKS_MODEL: "scripted", AI_TASKS_BASE_URL: model.url };
    expect(await start("ai-tasks.yml", { vars, secrets: { AI_TASKS_API_KEY: KEY } })).toMatchObject([
      { state: "merged" },
      { state: "open", title: "Proofreading" },
    ]);
  });
});
