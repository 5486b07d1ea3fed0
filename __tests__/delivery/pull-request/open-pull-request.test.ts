import { describe, expect, test } from "vitest";
import { BRANCH, personClone, remoteGit, runnerClone } from "../../support/hosted.js";
import { Repo, scratchFolder } from "../../support/repo.js";
import { JOURNAL, STATE, TWO_TYPOS, useForge } from "../../support/scene.js";
import { spellingTask } from "../../support/spelling.js";

const stage = useForge();

describe("an open pull request", () => {
  test("has a commit for each fix, and a later night keeps a person's commit and announces only what is new", async () => {
    const scene = await stage();
    expect(await scene.night()).toMatchObject({ fixes: { kept: 2 }, pullRequest: { number: 1 } });
    expect(scene.log().sort()).toEqual([
      "Fix TYPO in docs/a.md",
      "Fix TYPO in docs/b.md",
      "Update the report: Spelling",
    ]);
    expect(await scene.said()).toEqual([]);

    await scene.commit(BRANCH, { "NOTES.md": "By hand.\n" });
    const theirs = scene.tip();
    await scene.commit("main", { "docs/c.md": "It occured.\n" });
    expect(await scene.night()).toMatchObject({ judged: ["docs/c.md"], pullRequest: { number: 1 } });

    expect(scene.changed()).toEqual(["NOTES.md", "docs/a.md", "docs/b.md", "docs/c.md"]);
    expect(scene.log("%H")).toContain(theirs);
    expect(await scene.states()).toEqual(["open"]);
    const [announcement, ...more] = await scene.said();
    expect(more).toEqual([]);
    expect(announcement).toContain(scene.idOf("occured"));
    expect(announcement).not.toContain(scene.idOf("teh"));
    for (const quote of ["teh", "wierd", "occured"]) expect(await scene.body()).toContain(scene.idOf(quote));
  });

  test("is what a person gets by fetching the branch by its name", async () => {
    const scene = await stage();
    await scene.night();
    const repo = await personClone(scene.hosted);
    await remoteGit(repo, "fetch", "origin", BRANCH);
    expect(repo.git("rev-parse", "FETCH_HEAD")).toBe(scene.tip());
  });

  test("is left alone for 14 nights while the base moves, and no unit is judged twice", async () => {
    const scene = await stage();
    await scene.night();
    const [tip, requests] = [scene.tip(), scene.hosted.requests.length];
    for (let day = 1; day <= 14; day++) {
      const page = `docs/page-${day % 4}.md`;
      await scene.hosted.push("main", { [page]: `Day ${day}.\n` });
      expect((await scene.night()).judged).toEqual([page]);
    }
    expect(scene.tip()).toBe(tip);
    expect(scene.hosted.requests.slice(requests).filter((request) => !request.startsWith("GET"))).toEqual([]);
    // A step for each of the four pages, and one for the cursor.
    expect(scene.git("show", `${JOURNAL}:journal.jsonl`).split("\n")).toHaveLength(5);

    await scene.hosted.merge(1, "squash");
    expect((await scene.night()).judged).toEqual([]);
  });

  test("loses a finding from its body, with no push or comment, when the base corrects it", async () => {
    const scene = await stage(TWO_TYPOS, { writes: [] });
    await scene.night();
    const [tip, id] = [scene.tip(), scene.idOf("teh")];
    await scene.commit("main", { "docs/a.md": "Read the guide.\n" });
    await scene.night();
    expect(await scene.body()).not.toContain(id);
    expect(await scene.body()).toContain(scene.idOf("wierd"));
    expect([scene.tip(), await scene.said()]).toEqual([tip, []]);
  });

  test("does not announce a finding again when it returns", async () => {
    const scene = await stage(TWO_TYPOS, { writes: [] });
    await scene.night();
    const id = scene.idOf("teh");
    await scene.command(1, `/dismiss ${id}`);
    await scene.commit("main", { "docs/a.md": "Read teh guide.\n\nMore.\n" });
    await scene.night();
    expect(await scene.body()).toContain(id);
    expect(await scene.said()).toEqual([expect.stringContaining("Dismissed")]);
  });

  test("that holds maxPending findings takes only units that have findings, until it is merged", async () => {
    const scene = await stage(TWO_TYPOS, { maxPending: 2 });
    await scene.night();
    await scene.commit("main", { "docs/c.md": "It occured.\n" });
    await scene.commit(BRANCH, { "docs/a.md": "Read the guide.\n\nMore.\n" });
    expect(await scene.night()).toMatchObject({
      judged: ["docs/a.md"],
      notes: [expect.stringContaining("maxPending")],
    });
    await scene.hosted.merge(1, "merge");
    expect((await scene.night()).judged).toEqual(["docs/c.md"]);
  });
});

describe("with no pull request", () => {
  test("a night that finds nothing keeps its progress on the hidden ref, and the next writes nothing", async () => {
    const scene = await stage({ "docs/a.md": "Fine.\n" });
    expect(await scene.night()).toMatchObject({ judged: ["docs/a.md"], pullRequest: null });
    const refs = scene.git("for-each-ref");
    expect((await scene.night()).judged).toEqual([]);
    expect(scene.git("for-each-ref")).toBe(refs);
    expect([scene.tip(), await scene.states()]).toEqual(["", []]);
  });

  test("the 403 names the setting, and the next night opens the pull request although no unit is due", async () => {
    const scene = await stage();
    scene.hosted.switches.actionsMayOpen = false;
    const refused = await scene.attempt();
    expect(refused).toMatchObject({ code: 1, problems: [expect.stringContaining("Allow GitHub Actions to create")] });
    const tip = scene.tip();

    scene.hosted.switches.actionsMayOpen = true;
    expect(await scene.night()).toMatchObject({ judged: [], pullRequest: { number: 1 } });
    expect(scene.tip()).toBe(tip);
    expect(await scene.body()).toContain(scene.idOf("teh"));
  });

  test("a token that cannot push is found out before the model is asked", async () => {
    const scene = await stage();
    scene.git("config", "--add", "receive.hideRefs", "refs/");
    expect(await scene.attempt()).toMatchObject({
      code: 1,
      judged: [],
      problems: [expect.stringContaining("Could not push")],
    });
  });

  test("work whose push is refused is delivered the next night without another request", async () => {
    const scene = await stage();
    scene.git("config", "--add", "receive.hideRefs", "refs/heads/ai-tasks/");
    expect(await scene.attempt()).toMatchObject({
      code: 1,
      problems: [expect.stringContaining(`Could not push refs/heads/${BRANCH}`)],
    });
    scene.git("config", "--unset", "receive.hideRefs", "ai-tasks");
    expect(await scene.night()).toMatchObject({
      usage: { requests: 0 },
      fixes: { kept: 2 },
      pullRequest: { number: 1 },
    });
  });
});

describe("the checkout", () => {
  test("keeps its files, index, refs and depth, and nothing uncommitted reaches the branch", async () => {
    const scene = await stage({ ...TWO_TYPOS, ".gitignore": ".env\n" });
    await scene.commit("main", { "README.md": "Second commit.\n" });
    const repo = await runnerClone(scene.hosted);
    repo.write({ "docs/c.md": "Staged and seperate.\n" });
    repo.git("add", "docs/c.md");
    repo.write({ "docs/a.md": "Half done.\n", "run.log": "Untracked.\n", ".env": "KEY=made-up\n" });
    const look = () => [
      repo.git("status", "--short", "--ignored"),
      repo.git("diff"),
      repo.git("log", "--all", "--format=%H %D"),
    ];
    const before = look();
    expect(await repo.run({ model: scene.model, args: ["--publish"] })).toMatchObject({ problems: [] });
    expect(look()).toEqual(before);
    expect([scene.changed(), scene.read("docs/a.md")]).toEqual([["docs/a.md", "docs/b.md"], "Read the guide."]);
  });

  test("may be a sparse clone that has no file's content yet", async () => {
    const scene = await stage();
    await scene.night();
    await scene.commit("main", { "docs/a.md": "Read teh manual.\n" });
    const repo = new Repo(scratchFolder(), scene.hosted.env);
    await remoteGit(repo, "clone", "-q", "--depth=1", "--filter=blob:none", "--sparse", scene.hosted.remoteUrl, ".");
    await remoteGit(repo, "sparse-checkout", "set", "ai-tasks");
    expect(await repo.run({ model: scene.model, args: ["--publish"] })).toMatchObject({
      problems: [],
      units: { judged: 1 },
    });
    expect([scene.read("docs/a.md"), scene.read("docs/b.md")]).toEqual(["Read the manual.", "A weird page."]);
  });

  test("is an error to publish from when git ignores the state", async () => {
    const scene = await stage({ ...TWO_TYPOS, ".gitignore": ".ai-tasks/\n" });
    const problems = [expect.stringContaining(`git ignores ${STATE}/`)];
    expect(await scene.attempt()).toMatchObject({ code: 1, judged: [], problems });
    expect(scene.tip(JOURNAL)).toBe("");
  });

  test("supplies the task, so one that was changed on the report branch is never run", async () => {
    const scene = await stage();
    await scene.night();
    await scene.commit(BRANCH, { ...spellingTask({}, "spelling", "From the branch."), "docs/c.md": "Edited.\n" });
    expect((await scene.night()).judged).toEqual(["docs/c.md"]);
    expect(JSON.stringify(scene.model.requests)).not.toContain("From the branch.");
  });
});

test("--dry-run --publish lists what is due and writes nothing, even with a command and a conflict waiting", async () => {
  const scene = await stage();
  await scene.night();
  await scene.hosted.comment(1, "wanda", `/redo ${scene.idOf("wierd")}`);
  await scene.commit("main", { "docs/a.md": "Read teh manual.\n" });
  const [refs, requests] = [scene.git("for-each-ref"), scene.hosted.requests.length];

  const { due } = await scene.night({ args: ["--dry-run"], model: undefined });

  expect(due.map(({ unit }) => unit).sort()).toEqual(["docs/a.md", "docs/b.md"]);
  expect(scene.git("for-each-ref")).toBe(refs);
  expect(scene.hosted.requests.slice(requests).filter((request) => !request.startsWith("GET"))).toEqual([]);
});
