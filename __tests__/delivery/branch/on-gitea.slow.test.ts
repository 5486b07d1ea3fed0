import { expect, test } from "vitest";
import { startGitea } from "../../support/gitea.js";
import { BRANCH } from "../../support/hosted.js";
import { STATE, useForge } from "../../support/scene.js";
import { describeWith } from "../../support/tools.js";

describeWith(["gitea"], "on a real Gitea", () => {
  const stage = useForge(startGitea);

  test("each kind of merge, with the branch kept or deleted, is followed by a pull request with only the new fix", async () => {
    const scene = await stage({ "docs/0.md": "Read teh guide.\n" });
    await scene.night();
    const endings = [
      ["squash", false],
      ["merge", true],
      ["rebase", false],
    ] as const;
    for (const [index, [method, deleteBranch]] of endings.entries()) {
      const [number, page] = [index + 1, `docs/${index + 1}.md`];
      await scene.hosted.merge(number, method, { deleteBranch });
      if (method === "squash") expect(await scene.night()).toMatchObject({ judged: [], pullRequest: null });
      await scene.hosted.push("main", { [page]: "A wierd page.\n" });

      expect(await scene.night()).toMatchObject({ judged: [page], pullRequest: { number: number + 1 } });

      expect(scene.log()).toEqual([`Fix TYPO in ${page}`, "Update the report: Spelling"]);
      expect(scene.findings().map(({ unit }) => unit)).toEqual([page]);
    }
    expect(await scene.states()).toEqual(["merged", "merged", "merged", "open"]);
  });

  test.for([false, true])(
    "closing keeps a rejection and dismisses the rest until /redo all (branch deleted: %s)",
    async (deleteBranch) => {
      const scene = await stage();
      await scene.night();
      const id = scene.idOf("teh");
      await scene.hosted.comment(1, "wanda", `/reject ${id} It is a name.`);
      if (deleteBranch) await scene.night();
      await scene.hosted.close(1, { deleteBranch });
      for (const _ of [1, 2]) expect(await scene.night()).toMatchObject({ judged: [], pullRequest: null });
      expect((await scene.said()).filter((body) => body.includes("closed without merging"))).toHaveLength(1);

      await scene.hosted.comment(1, "wanda", "/redo all");

      expect(await scene.night()).toMatchObject({ judged: ["docs/b.md"], pullRequest: { number: 2 } });
      expect(scene.changed()).toEqual(["docs/b.md"]);
      expect(scene.read(`${STATE}/decisions/${id}.yml`)).toContain("It is a name.");
    },
  );

  test("a pull request stays ours when its base, its branch and its repository are renamed", async () => {
    const scene = await stage();
    const { hosted } = scene;
    await scene.night();
    const id = scene.idOf("teh");
    await hosted.api("PATCH", "/branches/main", { name: "trunk" });
    await hosted.api("PATCH", `/branches/${BRANCH}`, { name: "bots/spelling" });
    await scene.command(1, `/reject ${id} It is a name.`);
    expect(scene.changed("bots/spelling", "trunk")).toEqual(["docs/b.md"]);
    await hosted.push("trunk", { "docs/c.md": "It occured.\n" });
    await hosted.api("PATCH", "", { name: "renamed" });

    expect(await scene.night()).toMatchObject({ judged: ["docs/c.md"], pullRequest: { number: 1 } });

    expect(scene.changed("bots/spelling", "trunk")).toEqual(["docs/b.md", "docs/c.md"]);
    expect(scene.git("log", "--merges", "bots/spelling")).toBe("");
  });

  test("a conflict and a rewritten base leave the same pull request mergeable, and a late commit is not lost", async () => {
    const scene = await stage();
    await scene.night();
    await scene.person("main", (repo) => {
      repo.write({ "docs/a.md": "Read teh manual.\n" });
      repo.git("commit", "--all", "--amend", "--no-edit");
    });
    expect(await scene.night()).toMatchObject({ judged: ["docs/a.md"], pullRequest: { number: 1 } });
    await scene.hosted.merge(1, "squash");
    expect(scene.read("docs/a.md", "main")).toBe("Read the manual.");

    await scene.commit(BRANCH, { "docs/c.md": "It occured.\n" });
    expect(await scene.night()).toMatchObject({ judged: ["docs/c.md"], pullRequest: { number: 2 } });
    expect([scene.changed(), scene.read("docs/c.md")]).toEqual([["docs/c.md"], "It occurred."]);
  });
});
