import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { BRANCH } from "../../support/hosted.js";
import { JOURNAL, type Scene, TWO_TYPOS, useForge } from "../../support/scene.js";

const stage = useForge();

/** An open pull request, and a new typo on the base for the next night to find. */
async function secondNightDue() {
  const scene = await stage();
  await scene.night();
  await scene.commit("main", { "docs/c.md": "It occured.\n" });
  return scene;
}

/** A night looks for the pull request at its start, before it builds commits, just before the push, and after it. */
function justBeforeThePush(scene: Scene, action: () => unknown) {
  scene.hosted.before("GET /pulls", action, { skip: 2 });
}

function hook(scene: Scene, name: string, script: string) {
  writeFileSync(join(scene.hosted.folder, "hooks", name), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
}

test("a run that another overtakes adds what is still new to the same pull request", async () => {
  const scene = await stage(TWO_TYPOS, { concurrency: 1 });
  let overtaken = "";
  scene.whileJudging(async () => {
    await scene.night({ args: ["--unit", "docs/a.md"] });
    overtaken = scene.tip();
  });

  expect(await scene.night()).toMatchObject({ fixes: { kept: 1 }, files: ["docs/b.md"], pullRequest: { number: 1 } });

  expect(await scene.states()).toEqual(["open"]);
  expect(scene.log("%H")).toContain(overtaken);
  expect(scene.log().filter((subject) => subject.startsWith("Fix"))).toEqual([
    "Fix TYPO in docs/a.md",
    "Fix TYPO in docs/b.md",
  ]);
  expect((await scene.night()).judged).toEqual([]);
});

test("a person's push just before ours is kept, and our fix goes on top", async () => {
  const scene = await secondNightDue();
  justBeforeThePush(scene, () => scene.hosted.push(BRANCH, { "NOTES.md": "By hand.\n" }));
  expect((await scene.night()).fixes.kept).toBe(1);
  expect(scene.changed()).toEqual(["NOTES.md", "docs/a.md", "docs/b.md", "docs/c.md"]);
});

test("a fix of a file that changed during the run is not delivered, and its unit stays due", async () => {
  const scene = await stage();
  scene.whileJudging(() => scene.hosted.push("main", { "docs/a.md": "Read teh manual.\n" }));
  expect((await scene.night()).files).toEqual(["docs/b.md"]);
  expect((await scene.night()).judged).toEqual(["docs/a.md"]);
  expect(scene.read("docs/a.md")).toBe("Read the manual.");
});

test.for([
  [
    "merged during the judging",
    (scene: Scene) => scene.whileJudging(() => scene.hosted.merge(1, "squash", { deleteBranch: true })),
  ],
  ["closed during the judging", (scene: Scene) => scene.whileJudging(() => scene.hosted.close(1))],
  ["merged just before the push", (scene: Scene) => justBeforeThePush(scene, () => scene.hosted.merge(1, "rebase"))],
  [
    "closed as the push arrives",
    (scene: Scene) =>
      hook(scene, "update", `[ $1 != refs/heads/${BRANCH} ] || echo "closed $1 refs/heads/main" > pulls/1`),
  ],
] as const)("when the pull request is %s, the run's new finding alone opens a new one", async ([, arrange]) => {
  const scene = await secondNightDue();
  arrange(scene);
  expect(await scene.night()).toMatchObject({ judged: ["docs/c.md"], fixes: { kept: 1 }, pullRequest: { number: 2 } });
  expect(scene.changed()).toEqual(["docs/c.md"]);
  expect(scene.findings()).toMatchObject([{ quote: "occured", fix: { files: ["docs/c.md"] } }]);
  expect((await scene.said(1)).join()).not.toContain("occured");
});

test("a push that GitHub refuses for a workflow's sake is tried again", async () => {
  const scene = await stage();
  const refusal = "Unable to determine if workflow can be created or updated due to timeout";
  hook(scene, "update", `[ $1 = ${JOURNAL} ] || [ -e refused ] || { touch refused; echo "${refusal}"; exit 1; }`);
  expect(await scene.night()).toMatchObject({ fixes: { kept: 2 }, pullRequest: { number: 1 } });
});

test("a body that could not be updated after the push is made up for the next night", async () => {
  const scene = await secondNightDue();
  scene.hosted.fail("PATCH /pulls/1", { status: 403, message: "Resource not accessible by integration" });
  expect((await scene.attempt()).code).toBe(1);
  const tip = scene.tip();
  expect((await scene.night()).judged).toEqual([]);
  expect(await scene.body()).toContain(scene.idOf("occured"));
  expect(scene.tip()).toBe(tip);
});
