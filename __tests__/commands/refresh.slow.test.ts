import { resolve } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { actionFolder, runWorkflow, USES } from "../support/act.js";
import { startFakeGitHub } from "../support/fake-github.js";
import type { HostedRepository, TestForge } from "../support/forge.js";
import { startGitea } from "../support/gitea.js";
import { runnerClone } from "../support/hosted.js";
import { branchOf, threeTasksOnOneLine } from "../support/three-tasks.js";
import { describeWith } from "../support/tools.js";

const [SECOND, THIRD] = [branchOf("second"), branchOf("third")];

function useForge(start: () => Promise<TestForge>) {
  let forge: TestForge;
  beforeAll(async () => {
    forge = await start();
  });
  afterAll(() => forge?.stop());
  return (settingsOfThird = {}) => threeTasksOnOneLine(forge, settingsOfThird);
}

async function refresh(hosted: HostedRepository, payload: object) {
  const { result } = await (await runnerClone(hosted)).action(
    { command: "refresh" },
    { event: "pull_request", payload },
  );
  expect(result, JSON.stringify(result)).toMatchObject({ ok: true, problems: [] });
  return result;
}

describe("when one of three tasks that correct the same line is merged", () => {
  const stage = useForge(startFakeGitHub);

  test("the others become mergeable with no request, each time, and no task's code is loaded", async () => {
    const { scene, merge, lineOn, numberOf } = await stage();
    const requests = scene.model.requests.length;
    await scene.commit("main", { "ai-tasks/tasks/broken/index.ts": 'throw new Error("Loaded.");\n' });
    const event = await merge("first", "squash");
    expect([scene.isMergeable(SECOND), scene.isMergeable(THIRD)]).toEqual([false, false]);

    await refresh(scene.hosted, event);

    expect([lineOn(SECOND), lineOn(THIRD)]).toEqual(["Read the weird giude today.", "Read the wierd guide today."]);
    expect(scene.log("%s", SECOND)).toHaveLength(2);
    expect(await scene.body(numberOf("second"))).toMatch(/fixed 1 finding[\s\S]*`wierd` → `weird`/);
    expect(await scene.said(numberOf("second"))).toEqual([]);

    const tips = [scene.tip(SECOND), scene.tip(THIRD)];
    await refresh(scene.hosted, event);
    expect([scene.tip(SECOND), scene.tip(THIRD)]).toEqual(tips);

    await refresh(scene.hosted, await merge("second", "rebase"));
    await merge("third", "merge");
    expect(lineOn("main")).toBe("Read the weird guide today.");
    expect(scene.model.requests).toHaveLength(requests);
  });

  test("a fix that needs verify waits for the next run, and one that was made again can be rejected", async () => {
    const { scene, merge, lineOn, numberOf } = await stage({ verify: "grep -q Read docs/a.md" });

    await refresh(scene.hosted, await merge("first", "merge"));

    expect([scene.isMergeable(THIRD), scene.changed(THIRD)]).toEqual([true, []]);
    expect(await scene.body(numberOf("third"))).toMatch(/Waiting for the next run \(1\)[\s\S]*`verify`[\s\S]*giude/);
    expect(await scene.body(numberOf("third"))).not.toMatch(/needs a person/i);
    const tip = scene.tip(SECOND);
    await scene.night({ args: ["--task", "second"] });
    expect(scene.tip(SECOND)).toBe(tip);
    await scene.command(numberOf("second"), "/reject all It is a name.");
    expect(lineOn(SECOND)).toBe("Read the wierd giude today.");

    const before = scene.model.requests.length;
    await scene.night({ args: ["--task", "third"] });

    expect(lineOn(THIRD)).toBe("Read the wierd guide today.");
    expect(await scene.body(numberOf("third"))).not.toContain("Waiting for the next run");
    // The one request judges the line that the merge changed. None is for the fix.
    const prompts = scene.model.requests.slice(before).map(({ prompt }) => prompt);
    expect(prompts).toEqual([expect.not.stringContaining("Paragraph 20.")]);
  });
});

describeWith(["gitea", "act", "node"], "on Gitea", () => {
  const stage = useForge(startGitea);

  test("the example workflow makes the other pull requests mergeable", async () => {
    const { scene, merge, lineOn } = await stage();
    const payload = await merge("first", "squash");
    const { AI_TASKS_GITHUB_TOKEN: token, ...env } = scene.hosted.env;

    const { exitCode, output } = await runWorkflow({
      cwd: (await runnerClone(scene.hosted)).path,
      workflow: resolve("examples/handbook/.github/workflows/ai-tasks-review.yml"),
      event: "pull_request",
      payload,
      actions: { [USES]: actionFolder() },
      secrets: { GITHUB_TOKEN: token },
      env,
    });

    expect(exitCode, output).toBe(0);
    await scene.hosted.settle();
    expect(scene.isMergeable(THIRD)).toBe(true);
    await merge("second", "rebase");
    expect(lineOn("main")).toBe("Read the weird giude today.");
  });
});
