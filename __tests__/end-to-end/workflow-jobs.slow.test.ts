import { afterAll, beforeAll, expect, test } from "vitest";
import { actionFolder, runWorkflow, USES } from "../support/act.js";
import { startGitea } from "../support/gitea.js";
import { BRANCH, personClone, runnerClone } from "../support/hosted.js";
import { KEY, startModel } from "../support/model.js";
import { filesIn, Repo, scratchFolder } from "../support/repo.js";
import { proofreader, spellingTask } from "../support/spelling.js";
import { describeWith } from "../support/tools.js";

const PAGES = Object.fromEntries([1, 2, 3, 4, 5, 6].map((at) => [`docs/${at}.md`, `Read teh page ${at}.\n`]));

/** The two artifact actions cannot be fetched offline, so these keep artifacts in a folder instead. */
function artifactActions() {
  const [store, actions] = [scratchFolder(), new Repo(scratchFolder())];
  const action = (inputs: string[], run: string) =>
    JSON.stringify({
      name: "stand-in",
      inputs: Object.fromEntries(inputs.map((name) => [name, { description: name }])),
      runs: { using: "composite", steps: [{ shell: "bash", run: run.replace(/<(\w+)>/g, "$${{ inputs.$1 }}") }] },
    });
  actions.write({
    "up/action.yml": action(["name", "path", "overwrite", "retention-days"], `cp -r "<path>" "${store}/<name>"`),
    "down/action.yml": action(["pattern", "path"], `mkdir -p "<path>" && cp -r ${store}/<pattern> "<path>"`),
  });
  return { "actions/upload-artifact@v7": `${actions.path}/up`, "actions/download-artifact@v8": `${actions.path}/down` };
}

describeWith(["gitea", "act", "node", "bwrap"], "the workflows of several jobs, run by act against Gitea", () => {
  let forge: Awaited<ReturnType<typeof startGitea>>;
  beforeAll(async () => {
    forge = await startGitea();
  });
  afterAll(() => forge.stop());

  test.each(["matrix.yml", "read-only.yml"])("%s opens one pull request with every fix", async (name) => {
    const workflow = ".github/workflows/ai-tasks.yml";
    const hosted = await forge.createRepository({
      ...spellingTask(),
      ...PAGES,
      [workflow]: filesIn("examples/workflows")[name],
    });
    const model = await startModel(proofreader());
    const { AI_TASKS_GITHUB_TOKEN: token, ...env } = hosted.env;

    const { exitCode, output } = await runWorkflow({
      cwd: (await runnerClone(hosted)).path,
      workflow,
      event: "schedule",
      actions: { [USES]: actionFolder(), ...artifactActions() },
      secrets: { GITHUB_TOKEN: token, AI_TASKS_API_KEY: KEY },
      vars: { AI_TASKS_MODEL: "scripted", AI_TASKS_BASE_URL: model.url },
      env,
    });

    expect(exitCode, output).toBe(0);
    const [pullRequest, ...others] = await hosted.pullRequests();
    expect(others).toEqual([]);
    expect(pullRequest.body.includes("different shards")).toBe(name === "matrix.yml");
    expect((await personClone(hosted, BRANCH)).git("grep", "-l", "Read the page", "docs").split("\n")).toEqual(
      Object.keys(PAGES),
    );
    expect(model.requests).toHaveLength(24);
  });
});
