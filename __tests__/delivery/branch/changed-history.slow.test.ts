import { describe, expect, test } from "vitest";
import { BRANCH } from "../../support/hosted.js";
import { STATE, TWO_TYPOS, useForge } from "../../support/scene.js";
import { proofreader, spellingTask } from "../../support/spelling.js";

const stage = useForge();

const NEW_TYPO = { "docs/c.md": "It occured.\n" };

describe("what people do on the branch", () => {
  test("a fix that was reverted is reported and not made again", async () => {
    const scene = await stage();
    await scene.night();
    const fix = scene.git("log", "--format=%H", "-1", BRANCH, "--", "docs/a.md");
    await scene.person(BRANCH, (repo) => repo.git("revert", "--no-edit", fix));
    expect(await scene.night()).toMatchObject({ fixes: { kept: 0 }, findings: { open: 1 } });
    expect(scene.changed()).toEqual(["docs/b.md"]);
    expect(await scene.body()).toContain("undone");
    expect(await scene.said()).toEqual([]);
  });

  test("a branch that was rebased, squashed and merged with the base goes on from there", async () => {
    const scene = await stage();
    await scene.night();
    await scene.commit("main", { "README.md": "One.\n" });
    await scene.person(BRANCH, (repo) => {
      repo.git("rebase", "origin/main");
      repo.git("reset", "--soft", "origin/main");
      repo.commit({}, "All in one");
    });
    await scene.commit("main", { "README.md": "Two.\n" });
    await scene.person(BRANCH, (repo) => repo.git("merge", "origin/main"));
    const theirs = scene.tip();
    await scene.commit("main", { ...NEW_TYPO, "README.md": "One.\n" });

    expect((await scene.night()).judged).toEqual(["docs/c.md"]);

    expect(scene.log("%H")).toContain(theirs);
    expect(scene.changed()).toEqual(["docs/a.md", "docs/b.md", "docs/c.md"]);
  });
});

describe("a commit that a person merged in, and that the base does not have", () => {
  test("is kept if it came from their own copy of the base", async () => {
    const scene = await stage();
    await scene.night();
    await scene.person(BRANCH, (repo) => {
      repo.git("checkout", "-B", "main", "origin/main");
      repo.commit({ "NOTES.md": "Never pushed.\n" });
      repo.git("checkout", BRANCH);
      repo.git("merge", "main");
    });
    await scene.commit("main", NEW_TYPO);
    await scene.night();
    expect(scene.changed()).toEqual(["NOTES.md", "docs/a.md", "docs/b.md", "docs/c.md"]);
  });

  test("is left behind if it came from origin's, which has dropped it", async () => {
    const scene = await stage();
    await scene.night();
    await scene.commit("main", { "later.txt": "A secret.\n" });
    await scene.person(BRANCH, (repo) => repo.git("merge", "origin/main"));
    await scene.person("main", (repo) => repo.git("reset", "--hard", "HEAD~"));
    await scene.night();
    expect(scene.git("log", "-p", "-m", BRANCH)).not.toContain("secret");
    expect(scene.changed()).toEqual(["docs/a.md", "docs/b.md"]);
  });
});

describe("where the base conflicts", () => {
  test("with our fix, that fix is made again and the others stay", async () => {
    const scene = await stage();
    await scene.night();
    await scene.commit("main", { "docs/a.md": "Read teh manual.\n" });
    expect((await scene.night()).judged).toEqual(["docs/a.md"]);
    expect([scene.read("docs/a.md"), scene.read("docs/b.md")]).toEqual(["Read the manual.", "A weird page."]);
    expect([scene.isMergeable(), await scene.said()]).toEqual([true, []]);
  });

  test("only by a neighbouring line, the fix stays and the branch is mergeable again", async () => {
    const scene = await stage({ "docs/a.md": "Read teh guide.\nThen rest.\n" });
    await scene.night();
    await scene.commit("main", { "docs/a.md": "Read teh guide.\nThen work.\n" });
    expect(scene.isMergeable()).toBe(false);
    expect(await scene.night()).toMatchObject({ fixes: { kept: 0 } });
    expect([scene.read("docs/a.md"), scene.isMergeable()]).toEqual(["Read the guide.\nThen work.", true]);
  });

  test("by moving a fixed file out of the task's reach, the fix does not follow it", async () => {
    const lines = "One.\nTwo.\nThree.\nFour.\nFive.\nRead teh guide.\n";
    const scene = await stage({ ...TWO_TYPOS, "docs/a.md": lines });
    await scene.night();
    await scene.commit("main", { "docs/a.md": null, "legal/a.md": lines });
    await scene.night();
    expect(scene.changed()).toEqual(["docs/b.md"]);
    expect(scene.findings().map(({ quote }) => quote)).toEqual(["wierd"]);
  });

  test("with a person's amend of our fix, one comment names the file and nothing happens until it is resolved", async () => {
    const scene = await stage({ "docs/a.md": "Read teh guide.\n" });
    await scene.night();
    await scene.person(BRANCH, (repo) => {
      const state = repo.git("rev-parse", "HEAD");
      repo.git("reset", "--hard", "HEAD~");
      repo.write({ "docs/a.md": "Read this guide.\n" });
      repo.git("commit", "--all", "--amend", "--no-edit");
      repo.git("cherry-pick", state);
    });
    await scene.commit("main", { ...NEW_TYPO, "docs/a.md": "Read teh manual.\n" });
    const blocked = { judged: [], problems: [expect.stringContaining("docs/a.md")] };
    expect(await scene.attempt()).toMatchObject(blocked);
    await scene.commit(BRANCH, { "NOTES.md": "No cure.\n" });
    const tip = scene.tip();
    expect(await scene.attempt()).toMatchObject(blocked);
    expect([scene.tip(), await scene.said()]).toEqual([tip, [expect.stringContaining("- `docs/a.md`")]]);

    await scene.person(BRANCH, (repo) => repo.git("merge", "-Xours", "origin/main"));
    await scene.night();
    expect([scene.read("docs/a.md"), scene.read("docs/c.md")]).toEqual(["Read this guide.", "It occurred."]);
  });

  test("in the state, because the baseline was deleted, every unit is judged again and the branch is mergeable", async () => {
    const scene = await stage();
    await scene.night();
    await scene.hosted.merge(1, "squash");
    await scene.commit("main", NEW_TYPO);
    await scene.night();
    await scene.commit("main", { [`${STATE}/baseline.json`]: null });
    expect((await scene.night()).judged).toEqual(expect.arrayContaining(["docs/a.md", "docs/b.md"]));
    expect([scene.changed(), scene.isMergeable()]).toEqual([["docs/c.md"], true]);
  });

  test("with one of two tasks after the other was merged, that one becomes mergeable again", async () => {
    const [spelling, style] = [proofreader(), proofreader({ utilise: "use" })];
    const files = {
      ...spellingTask({ title: "Style" }, "style", "Plain words."),
      "docs/a.md": "Read teh guide.\n\n\nWe utilise it.\n",
    };
    const scene = await stage(files, {}, (request) =>
      (request.system.includes("Plain words.") ? style : spelling)(request),
    );
    const { tasks } = await scene.night();
    await scene.hosted.merge(tasks.find(({ task }) => task === "spelling").pullRequest.number, "squash");
    await scene.commit("main", { "docs/a.md": "Read the guide.\n\n\nWe utilise it daily.\n" });

    await scene.night({ args: ["--task", "style"] });

    const branch = "ai-tasks/style/repository/main";
    expect([scene.read("docs/a.md", branch), scene.isMergeable(branch)]).toEqual([
      "Read the guide.\n\n\nWe use it daily.",
      true,
    ]);
    expect((await scene.states()).sort()).toEqual(["merged", "open"]);
  });
});

describe("when the base is rewritten to remove files", () => {
  /** The pull request has fixed a typo in `docs/leak.md`, which came with the base's second commit. */
  async function leaked() {
    const scene = await stage();
    const root = scene.tip("main");
    await scene.hosted.push("main", { "docs/leak.md": "A seperate secret.\n" });
    await scene.night();
    const rewrite = (files = {}) =>
      scene.person("main", (repo) => {
        repo.git("reset", "--hard", root);
        repo.commit({ "README.md": "Clean.\n", ...files });
      });
    const everywhere = () => scene.git("log", "-p", "-m", BRANCH);
    expect(everywhere()).toContain("secret");
    return { scene, rewrite, everywhere };
  }

  test("they are in neither the branch nor its history, and a person's commit and the other fixes stay", async () => {
    const { scene, rewrite, everywhere } = await leaked();
    await scene.commit(BRANCH, { "NOTES.md": "By hand.\n" }, "Add notes");
    await rewrite();
    expect(await scene.night()).toMatchObject({ judged: [], pullRequest: { number: 1 } });
    expect(everywhere()).not.toMatch(/b\/docs\/leak\.md|secret|seperate/);
    expect(scene.changed()).toEqual(["NOTES.md", "docs/a.md", "docs/b.md"]);
    expect(scene.log("%an: %s")).toHaveLength(4);
    expect(scene.log("%an: %s")).toContain("Writer: Add notes");
  });

  test("a later commit of the old base is left behind although a person rebased onto it, and their own is kept", async () => {
    const { scene, rewrite, everywhere } = await leaked();
    await scene.hosted.push("main", { "later.txt": "Another secret.\n" });
    await scene.person(BRANCH, (repo) => {
      // As `git rebase -i` would, this puts their commit below ours.
      repo.git("checkout", "-b", "mine", "origin/main");
      repo.commit({ "NOTES.md": "By hand.\n" });
      repo.git("rebase", "mine", BRANCH);
    });
    await rewrite();
    await scene.night();
    expect(everywhere()).not.toContain("secret");
    expect(scene.changed()).toEqual(["NOTES.md", "docs/a.md", "docs/b.md"]);
  });

  test("one that a person merged in is left behind, and what they changed in that merge or pulled is kept", async () => {
    const { scene, rewrite, everywhere } = await leaked();
    await scene.hosted.push("main", { "later.txt": "Another secret.\n" });
    await scene.person(BRANCH, (repo) => {
      repo.git("checkout", "-b", "colleague");
      repo.commit({ "PULLED.md": "A colleague's.\n" });
      repo.git("checkout", BRANCH);
      repo.git("merge", "--no-ff", "colleague", "-m", `Merge branch '${BRANCH}' of example.invalid:acme/repo`);
      repo.git("merge", "origin/main");
      repo.write({ "docs/c.md": "Fine indeed.\n" });
      repo.git("commit", "--all", "--amend", "--no-edit");
    });
    await rewrite();
    await scene.night();
    expect(everywhere()).not.toContain("secret");
    expect(scene.changed()).toEqual(["PULLED.md", "docs/a.md", "docs/b.md", "docs/c.md"]);
  });

  test("a commit from after the last pull request stays, however long the run took that kept it", async () => {
    const { scene, rewrite } = await leaked();
    await scene.hosted.close(1);
    await scene.commit(BRANCH, { "NOTES.md": "By hand.\n" });
    await scene.hosted.push("main", NEW_TYPO);
    await scene.night();
    await scene.person(BRANCH, (repo) => {
      // The same commits, as if the first had been made ten minutes before the fixes.
      const [first, ...rest] = scene.log("%H");
      const store = (text: string) => {
        repo.write({ ".git/commit": `${text}\n` });
        return repo.git("hash-object", "-t", "commit", "-w", ".git/commit");
      };
      const earlier = (_: string, name: string, seconds: string) => `${name} ${Number(seconds) - 600}`;
      let tip = store(repo.git("cat-file", "commit", first).replace(/^(committer .*>) (\d+)/m, earlier));
      for (const id of rest) tip = store(repo.git("cat-file", "commit", id).replace(/^parent .*/m, `parent ${tip}`));
      repo.git("reset", "--hard", tip);
    });
    await rewrite(NEW_TYPO);
    await scene.night();
    expect(scene.changed()).toEqual(["NOTES.md", "docs/c.md"]);
  });

  test("a person's commit in such a file stops the task, and the comment asks for a rebase", async () => {
    const { scene, rewrite } = await leaked();
    await scene.commit(BRANCH, { "docs/leak.md": "A separate secret.\n\nMine.\n" });
    const tip = scene.tip();
    await rewrite();
    expect(await scene.attempt()).toMatchObject({ judged: [], problems: [expect.stringContaining("docs/leak.md")] });
    expect([scene.tip(), await scene.said()]).toEqual([tip, [expect.stringContaining("Rebase")]]);
  });

  test("even a history with no commit in common takes the fixes", async () => {
    const { scene, everywhere } = await leaked();
    await scene.person("main", (repo) => {
      repo.git("checkout", "--orphan", "fresh");
      repo.commit({ "docs/leak.md": null, "docs/a.md": "Intro.\n\nRead teh guide.\n" });
    });
    expect((await scene.night()).fixes.kept).toBe(0);
    expect(everywhere()).not.toContain("secret");
    expect([scene.read("docs/a.md"), scene.read("docs/b.md")]).toEqual(["Intro.\n\nRead the guide.", "A weird page."]);
  });
});

test("a branch is continued from a shallow clone when both sides are more than a first fetch deep", async () => {
  const scene = await stage({ ...TWO_TYPOS, "count.txt": "0\n" });
  await scene.night();
  for (const branch of ["main", BRANCH]) {
    await scene.person(branch, (repo) => {
      for (let count = 1; count <= 40; count++) repo.git("commit", "--allow-empty", "-m", `${branch} ${count}`);
      repo.commit(branch === "main" ? NEW_TYPO : { "count.txt": "1\n" });
    });
  }
  expect((await scene.night()).judged).toEqual(["docs/c.md"]);
  expect(scene.changed()).toEqual(["count.txt", "docs/a.md", "docs/b.md", "docs/c.md"]);
});
