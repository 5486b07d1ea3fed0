import { describe, expect, test } from "vitest";
import { BRANCH } from "../../support/hosted.js";
import { TWO_TYPOS, useForge } from "../../support/scene.js";

const stage = useForge();

const LONG_PAGE = "One.\nTwo.\nThree.\nFour.\nFive.\nRead teh guide.\n";

describe("a merge by rebase gives the base only what the page showed", () => {
  test.for(["untouched", "merge", "rebase"] as const)(
    "a dismissed fix does not undo a person's correction (the branch before: %s)",
    async (update) => {
      const scene = await stage();
      await scene.night();
      await scene.hosted.push("main", { "README.md": "Hello.\n" });
      if (update !== "untouched") await scene.person(BRANCH, (repo) => repo.git(update, "origin/main"));
      await scene.command(1, `/dismiss ${scene.idOf("teh")}`);
      expect(scene.log()).toEqual(["Fix TYPO in docs/b.md", "Update the report: Spelling"]);
      await scene.hosted.push("main", { "docs/a.md": "Read the guide.\n" });

      await scene.hosted.merge(1, "rebase");

      expect([scene.read("docs/a.md", "main"), scene.read("docs/b.md", "main")]).toEqual([
        "Read the guide.",
        "A weird page.",
      ]);
    },
  );

  test.for([false, true])("a dropped fix does not land in a moved file (a person's commit: %s)", async (byPerson) => {
    const scene = await stage({ ...TWO_TYPOS, "docs/a.md": LONG_PAGE });
    await scene.night();
    await scene.hosted.push(byPerson ? BRANCH : "main", { "NOTES.md": "By hand.\n" });
    await scene.commit("main", { "docs/a.md": null, "legal/a.md": LONG_PAGE });
    await scene.night();

    await scene.hosted.merge(1, "rebase");

    expect(scene.read("legal/a.md", "main")).toBe(LONG_PAGE.trimEnd());
    expect([scene.read("docs/b.md", "main"), scene.read("NOTES.md", "main")]).toEqual(["A weird page.", "By hand."]);
  });
});

test("two nights' fixes of one page stay two commits, each with its own change", async () => {
  const scene = await stage({ "docs/a.md": LONG_PAGE });
  await scene.night();
  await scene.hosted.push("main", { "docs/a.md": `It occured.\n${LONG_PAGE}` });
  await scene.night();

  const added = (commit: string) => scene.git("show", "--format=", commit, "--", "docs").match(/^\+\w.*/gm);
  expect(scene.log("%H").map(added)).toEqual([["+Read the guide."], ["+It occurred."], null]);
});

test("a person's commit keeps its id, and a fix above it still leaves the history", async () => {
  const scene = await stage();
  await scene.night();
  await scene.hosted.push(BRANCH, { "docs/c.md": "It occured.\n" });
  const theirs = scene.tip();
  await scene.night();

  await scene.command(1, `/reject ${scene.idOf("occured")} It is a name.`);

  expect(scene.git("rev-parse", `${BRANCH}~`)).toBe(theirs);
  expect(scene.read("docs/c.md")).toBe("It occured.");
});
