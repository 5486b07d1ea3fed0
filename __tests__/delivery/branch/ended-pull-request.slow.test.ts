import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { BRANCH, personClone, remoteGit } from "../../support/hosted.js";
import { STATE, TWO_TYPOS, useForge } from "../../support/scene.js";
import { proofreader, spellingTask } from "../../support/spelling.js";

const stage = useForge();

const NEW_TYPO = { "docs/c.md": "It occured.\n" };

describe("after a merge", () => {
  test.for(["merge", "squash"] as const)(
    "by %s, a commit pushed after the head goes into the next pull request",
    async (method) => {
      const scene = await stage();
      await scene.night();
      await scene.hosted.merge(1, method);
      await scene.commit(BRANCH, { "docs/a.md": "Read the whole guide.\n" }, "Too late");
      await scene.commit("main", NEW_TYPO);

      expect(await scene.night()).toMatchObject({ judged: ["docs/a.md", "docs/c.md"], pullRequest: { number: 2 } });

      expect(scene.log("%an: %s")).toEqual([
        "Writer: Too late",
        "ai-tasks: Fix TYPO in docs/c.md",
        "ai-tasks: Update the report: Spelling",
      ]);
      expect(scene.read("docs/a.md")).toBe("Read the whole guide.");
      expect(scene.findings().map(({ quote }) => quote)).toEqual(["occured"]);
    },
  );

  test("a branch pushed again from an old copy adds its commit and undoes nothing", async () => {
    const scene = await stage();
    await scene.night();
    const old = await personClone(scene.hosted, BRANCH);
    await scene.command(1, `/reject ${scene.idOf("teh")} It is a name.`);
    await scene.hosted.merge(1, "squash", { deleteBranch: true });
    old.commit({ "NOTES.md": "By hand.\n" });
    await remoteGit(old, "push", "-q", "origin", "HEAD");
    await scene.commit("main", { ...NEW_TYPO, "docs/a.md": "Read teh guide.\n\nMore.\n" });

    await scene.night();

    expect(scene.changed()).toEqual(["NOTES.md", "docs/c.md"]);
    expect(scene.findings().map(({ quote }) => quote)).toEqual(["occured"]);
    expect(await scene.said()).toHaveLength(1);
  });

  test("rejecting a merged fix opens a pull request that takes it back, even after a 403", async () => {
    const scene = await stage();
    await scene.night();
    const id = scene.idOf("teh");
    await scene.hosted.merge(1, "squash", { deleteBranch: true });
    await scene.hosted.comment(1, "wanda", `/reject ${id} It is a name.`);
    scene.hosted.switches.actionsMayOpen = false;
    expect((await scene.attempt()).code).toBe(1);
    scene.hosted.switches.actionsMayOpen = true;

    expect(await scene.night()).toMatchObject({ judged: [], pullRequest: { number: 2 } });

    expect([scene.changed(), scene.read("docs/a.md")]).toEqual([["docs/a.md"], "Read teh guide."]);
    expect(await scene.body(2)).toContain("takes back 1 merged fix");
    expect(await scene.said(1)).toEqual([expect.stringContaining("Rejected")]);
  });

  test("an instance with the opposite rule reports the merged fix and does not reverse it", async () => {
    const [uk, us] = [proofreader({ color: "colour" }), proofreader({ colour: "color" })];
    const files = { ...spellingTask({}, "us", "Use US spelling."), "docs/a.md": "Pick a color for it.\n" };
    const scene = await stage(files, {}, (request) => (request.system.includes("Use US") ? us : uk)(request));
    await scene.night({ args: ["--task", "spelling"] });
    await scene.hosted.merge(1, "squash");

    expect(await scene.night({ args: ["--task", "us"] })).toMatchObject({ fixes: { kept: 0 }, findings: { open: 1 } });

    expect(scene.changed("ai-tasks/us/repository/main")).toEqual([]);
  });
});

describe("after closing", () => {
  test("a forge whose filter misses a deleted branch still gives the rejection, and /redo all brings the rest back", async () => {
    // As in a fork, whose ledger counts another repository's pull requests.
    const scene = await stage({ ...TWO_TYPOS, [`${STATE}/ledger.json`]: '{ "version": 1, "accounted": 57 }' });
    scene.hosted.switches.filterFindsDeletedBranches = false;
    await scene.night();
    const id = scene.idOf("teh");
    await scene.command(1, `/reject ${id} It is a name.`);
    await scene.hosted.close(1, { deleteBranch: true });
    expect(await scene.night()).toMatchObject({ judged: [], pullRequest: null });

    await scene.command(1, "/redo all");

    expect(await scene.night()).toMatchObject({ judged: ["docs/b.md"], pullRequest: { number: 2 } });
    expect(scene.changed()).toEqual(["docs/b.md"]);
    expect(scene.read(`${STATE}/decisions/${id}.yml`)).toContain("It is a name.");
  });

  test("a night with news says how to get the findings back, and proposes only the news and a later commit", async () => {
    const scene = await stage();
    await scene.night();
    await scene.commit(BRANCH, { "BEFORE.md": "Closed with the rest.\n" });
    await scene.hosted.close(1);
    await scene.commit(BRANCH, { "AFTER.md": "Pushed later.\n" });
    await scene.commit("main", NEW_TYPO);

    expect(await scene.night()).toMatchObject({ judged: ["docs/c.md"], pullRequest: { number: 2 } });

    expect(scene.changed()).toEqual(["AFTER.md", "docs/c.md"]);
    expect(await scene.said(1)).toEqual([expect.stringContaining("/redo all")]);
  });

  test("a server that hides the refs of pull requests loses no later commit, and brings no finding back", async () => {
    const scene = await stage();
    scene.git("config", "uploadpack.hideRefs", "refs/pull");
    await scene.night();
    await scene.hosted.close(1);
    await scene.commit(BRANCH, { "docs/c.md": "Mine, and wierd.\n" });
    await scene.night();
    expect([scene.changed(), scene.read("docs/c.md")]).toEqual([["docs/c.md"], "Mine, and weird."]);
  });

  test("a rebase of the branch does not bring its fixes back, and a locked conversation stops nothing", async () => {
    const scene = await stage();
    await scene.night();
    await scene.hosted.close(1);
    const message = "Unable to create comment because issue is locked.";
    scene.hosted.fail("POST /issues/1/comments", { status: 403, message });
    await scene.commit("main", NEW_TYPO);
    await scene.person(BRANCH, (repo) => repo.git("rebase", "origin/main"));
    await scene.night();
    expect(scene.changed()).toEqual(["docs/c.md"]);
    expect(scene.findings().map(({ quote }) => quote)).toEqual(["occured"]);
  });

  test("what a quiet night judged is not judged again, and its finding returns when the file next changes", async () => {
    const scene = await stage(TWO_TYPOS, { writes: [] });
    await scene.night();
    await scene.commit("main", { "docs/a.md": "Read teh guide.\n\nMore.\n" });
    await scene.night();
    await scene.hosted.close(1);
    expect(await scene.night()).toMatchObject({ judged: [], pullRequest: null });

    await scene.commit("main", { "docs/a.md": "Read teh guide.\n\nStill more.\n" });
    await scene.night();
    expect(scene.findings().map(({ quote }) => quote)).toEqual(["teh"]);
  });

  test("a finding in a file that a person edited on the branch stays dismissed", async () => {
    const scene = await stage(TWO_TYPOS, { writes: [] });
    await scene.night();
    await scene.commit(BRANCH, { "docs/a.md": "Read teh guide.\n\nMore.\n" });
    await scene.night();
    await scene.hosted.close(1);
    await scene.night();
    expect(await scene.states()).toEqual(["closed"]);
  });

  test("a rejection that was pushed after reopening outlives the second closing", async () => {
    const scene = await stage({ "docs/a.md": "Read teh guide.\n" }, { writes: [] });
    await scene.night();
    await scene.hosted.close(1);
    await scene.night();
    writeFileSync(join(scene.hosted.folder, "pulls/1"), `open refs/heads/${BRANCH} refs/heads/main\n`);
    const decision = "unit: docs/a.md\nrule: TYPO\nquote: teh\nreason: A name.\n";
    await scene.hosted.push(BRANCH, { [`${STATE}/decisions/name.yml`]: decision });
    await scene.hosted.close(1);
    await scene.hosted.push("main", { "docs/a.md": "Read teh guide.\n\nMore.\n" });
    expect(await scene.night()).toMatchObject({ judged: ["docs/a.md"], pullRequest: null });
  });

  test("state that a person broke stops runs only while it can be mended, and no rejection is lost", async () => {
    const scene = await stage();
    await scene.night();
    const id = scene.idOf("teh");
    await scene.command(1, `/reject ${id} It is a name.`);
    await scene.commit(BRANCH, { [`${STATE}/open.json`]: "[{", [`${STATE}/decisions/mine.yml`]: "unit: [" });
    expect(await scene.attempt()).toMatchObject({
      code: 1,
      problems: [expect.stringContaining(`On the branch ${BRANCH}`)],
    });

    await scene.hosted.close(1, { deleteBranch: true });
    await scene.commit("main", NEW_TYPO);
    const { judged, notes } = await scene.night();

    expect(judged).toEqual(["docs/c.md"]);
    expect(notes.sort()).toEqual([
      expect.stringMatching(/mine\.yml unreadable, so it was left out/),
      expect.stringMatching(/open\.json unreadable, so its last readable version was used/),
    ]);
    expect(scene.read(`${STATE}/decisions/${id}.yml`)).toContain("It is a name.");
  });

  test("state from a newer version is still an error", async () => {
    const scene = await stage();
    await scene.night();
    await scene.commit(BRANCH, { [`${STATE}/ledger.json`]: '{ "version": 99 }' });
    await scene.hosted.close(1);
    expect(await scene.attempt()).toMatchObject({
      code: 1,
      judged: [],
      problems: [expect.stringContaining("newer ai-tasks")],
    });
  });
});

test("a fix that a person copied to the base before closing is not judged again", async () => {
  const scene = await stage();
  await scene.night();
  await scene.commit("main", { "docs/a.md": "Read the guide.\n" });
  await scene.hosted.close(1);

  expect(await scene.night()).toMatchObject({ judged: [], pullRequest: null });
});
