import { describe, expect, test } from "vitest";
import { BRANCH, personClone } from "../../support/hosted.js";
import type { Repo } from "../../support/repo.js";
import { JOURNAL, type Scene, STATE, TWO_TYPOS, useForge } from "../../support/scene.js";
import { spellingTask } from "../../support/spelling.js";

const stage = useForge();

const NEW_TYPO = { "docs/c.md": "It occured.\n" };
const TASK = "ai-tasks/tasks/spelling/task.md";
const target = (name: string, text = "tasks: [spelling]\n") => ({ [`ai-tasks/targets/${name}.yml`]: text });
const quotes = (scene: Scene, branch = BRANCH) => scene.findings(branch).map(({ quote }) => quote);

/** The first pull request, in which "teh" is rejected and "wierd" is fixed. */
async function afterRejection(files = {}) {
  const scene = await stage({ ...TWO_TYPOS, ...files });
  await scene.night();
  await scene.command(1, `/reject ${scene.idOf("teh")} It is a name.`);
  return scene;
}

/** 1.0.0 named the instance neither in the body nor in the journal's commit. */
async function removeMarkers(scene: Scene) {
  const { GITHUB_API_URL, GITHUB_REPOSITORY, AI_TASKS_GITHUB_TOKEN } = scene.hosted.env;
  const body = (await scene.body()).replace(/(?<=-->)<!--.*/, "");
  await fetch(`${GITHUB_API_URL}/repos/${GITHUB_REPOSITORY}/pulls/1`, {
    method: "PATCH",
    headers: { authorization: `token ${AI_TASKS_GITHUB_TOKEN}` },
    body: JSON.stringify({ body }),
  });
  expect(await scene.body()).not.toContain("ai-tasks:instance");
  scene.git("update-ref", JOURNAL, scene.git("commit-tree", `${JOURNAL}^{tree}`, "-m", "The steps"));
}

describe("a pull request stays ours", () => {
  test("when its base is renamed, and so does what it leaves behind when it is closed", async () => {
    const scene = await afterRejection();
    scene.hosted.renameDefaultBranch("main", "trunk");
    await scene.hosted.push("trunk", NEW_TYPO);
    expect(await scene.night()).toMatchObject({ judged: ["docs/c.md"], pullRequest: { number: 1 } });
    expect(scene.changed(BRANCH, "trunk")).toEqual(["docs/b.md", "docs/c.md"]);

    await scene.hosted.close(1, { deleteBranch: true });
    expect(await scene.night()).toMatchObject({ judged: [], pullRequest: null });
  });

  test("when its base is renamed after it was closed", async () => {
    const scene = await afterRejection();
    await scene.hosted.close(1, { deleteBranch: true });
    scene.hosted.renameDefaultBranch("main", "trunk");
    await scene.command(1, "/redo all");
    expect(await scene.night()).toMatchObject({ judged: ["docs/b.md"], pullRequest: { number: 2 } });
    expect(scene.changed(BRANCH, "trunk")).toEqual(["docs/b.md"]);
  });

  test("when a person changes its base, and a merge there does not cost ours the rejection", async () => {
    const scene = await stage();
    await scene.hosted.push("release", { "NOTES.md": "Released.\n" });
    await scene.hosted.push("main", { "README.md": "Only on main.\n" });
    await scene.night();
    scene.hosted.changeBase(1, "release");

    await scene.command(1, `/reject ${scene.idOf("teh")} It is a name.`);

    expect(await scene.said()).toEqual([expect.stringContaining("Rejected")]);
    expect(await scene.night()).toMatchObject({ judged: [], pullRequest: { number: 1 } });
    expect(scene.changed(BRANCH, "release")).toEqual(["docs/b.md"]);
    await scene.hosted.merge(1, "squash");
    expect(await scene.night()).toMatchObject({ judged: [], pullRequest: null });
  });

  test.for(["today", "1.0.0"])("when its target is renamed (written by %s)", async (version) => {
    const scene = await afterRejection();
    if (version === "1.0.0") await removeMarkers(scene);
    await scene.hosted.push("main", { ...target("site"), ...NEW_TYPO });
    expect(await scene.night()).toMatchObject({ judged: ["docs/c.md"], pullRequest: { number: 1 } });
    expect(quotes(scene)).toEqual(["wierd", "occured"]);
    expect((await scene.said()).join()).not.toContain("no longer");
  });

  test("and another root's or another base's never becomes ours", async () => {
    const scene = await stage({ ...target("one", "root: one\ntasks: [spelling]\n"), "one/docs/a.md": "Teh teh.\n" });
    await scene.night();
    await scene.hosted.push("main", { ...target("two"), "docs/a.md": "Read teh guide.\n" });
    await scene.hosted.push("release", {});
    await scene.night({ args: ["--target", "two"] });
    await scene.night({ args: ["--target", "two", "--base", "release"] });
    const heads = (await scene.hosted.pullRequests()).map(({ head }) => head);
    expect(heads).toEqual(["one/main", "two/main", "two/release"].map((end) => `ai-tasks/spelling/${end}`));
  });
});

test("the pull request of a task that was renamed gets one comment, and not from a run of only some tasks", async () => {
  const scene = await stage({ ...TWO_TYPOS, ...target("repository") });
  await scene.night();
  await scene.hosted.push("main", target("repository", "tasks: { typos: { task: spelling } }\n"));
  await scene.night({ args: ["--task", "typos"] });
  expect(await scene.said()).toEqual([]);

  await scene.night();
  await scene.commit("main", {
    [TASK]: null,
    ...spellingTask({}, "typos"),
    ...target("repository", "tasks: [typos]\n"),
  });
  await scene.night();

  expect(await scene.said()).toEqual([expect.stringContaining("renamed or removed")]);
  expect(await scene.said(2)).toEqual([]);
});

describe("a merge that is reverted whole", () => {
  const revert = (commit: string) => (repo: Repo) => repo.git("revert", "--no-edit", "--mainline=1", commit);

  test.for(["merge", "squash"] as const)("keeps its rejection, and proposes no fix again (%s)", async (method) => {
    const scene = await afterRejection();
    await scene.hosted.merge(1, method, { deleteBranch: true });
    await scene.person("main", revert("HEAD"));
    expect(await scene.night()).toMatchObject({ judged: [], pullRequest: null });

    await scene.hosted.push("main", { ...NEW_TYPO, "docs/a.md": "Read teh guide.\n\nMore.\n" });
    await scene.night();
    expect([scene.changed(), quotes(scene)]).toEqual([["docs/c.md"], ["occured"]]);
  });

  test("also while the next pull request is open", async () => {
    const scene = await afterRejection();
    await scene.hosted.merge(1, "squash");
    await scene.hosted.push("main", NEW_TYPO);
    await scene.night();
    await scene.person("main", revert("HEAD~"));
    await scene.night();
    expect([scene.changed(), scene.isMergeable()]).toEqual([["docs/c.md"], true]);
    expect(quotes(scene)).not.toContain("teh");
  });

  test("is not what deleting the state is, which still has everything judged again", async () => {
    const scene = await afterRejection();
    await scene.hosted.merge(1, "squash");
    await scene.person("main", (repo) => {
      repo.git("rm", "-rq", STATE);
      repo.commit({}, "Start afresh");
    });
    expect((await scene.night()).judged).toEqual(Object.keys(TWO_TYPOS));
  });
});

test("an old /reject all does not cover later findings once the ledger is deleted", async () => {
  const scene = await stage();
  await scene.night();
  await scene.command(1, "/reject all They are names.");
  await scene.hosted.push("main", NEW_TYPO);
  await scene.night();
  await scene.commit(BRANCH, { [`${STATE}/ledger.json`]: null });
  const said = await scene.said();

  await scene.night();

  expect([quotes(scene), await scene.said()]).toEqual([["occured"], said]);
  expect(await scene.body()).toContain(scene.idOf("occured"));
});

test("dismiss on the command line leaves a correction that the base has too", async () => {
  const scene = await stage();
  await scene.night();
  await scene.hosted.push("main", { "docs/a.md": "Read the guide.\n" });
  const repo = await personClone(scene.hosted, BRANCH);
  repo.git("merge", "origin/main");
  await repo.cli(["dismiss", "all"]);
  expect([repo.read("docs/a.md"), repo.read("docs/b.md")]).toEqual(["Read the guide.\n", "A wierd page.\n"]);
});

test.for(["Read teh guide.\n", "# Guide\n\nRead teh guide.\n"])(
  "a rejection follows its text when the page moves and leaves a stub (%j)",
  async (text) => {
    const scene = await afterRejection();
    await scene.hosted.push("main", { "docs/a.md": "Moved to guide.md.\n", "docs/guide.md": text, ...NEW_TYPO });
    await scene.night();
    expect(quotes(scene)).toEqual(["wierd", "occured"]);
  },
);
