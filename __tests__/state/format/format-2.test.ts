import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { startModel } from "../../support/model.js";
import { createRepo } from "../../support/repo.js";
import { editor, judgedUnits } from "../../support/spelling.js";

/**
 * The files of a checkout, line by line, after runs of two tasks, a rejection, a dismissal, a mute and a run that was
 * killed. Users have state like it, so when this test fails it is the code that has to change, never the fixture.
 */
const FORMAT_2: Record<string, string[]> = JSON.parse(readFileSync("__tests__/fixtures/format-2.json", "utf8"));

async function checkoutOfFormat2() {
  const repo = await createRepo();
  repo.write(Object.fromEntries(Object.entries(FORMAT_2).map(([path, lines]) => [path, lines.join("\n")])));
  const model = await startModel(editor());
  return { repo, model, run: (...args: string[]) => repo.run({ model, args: ["--task", "spelling", ...args] }) };
}

test("state of format 2 opens whole: its journal is delivered, and nothing is judged again", async () => {
  const { repo, model, run } = await checkoutOfFormat2();
  const findings = repo.openFindings();

  expect(await run()).toMatchObject({ problems: [], files: ["docs/journalled.md"] });

  expect(judgedUnits(model.requests).sort()).toEqual(["docs/later.md", "docs/old/muted.md"]);
  expect(repo.read("docs/journalled.md")).toBe("A weird page.\n");
  expect(repo.openFindings()).toEqual(expect.arrayContaining(findings));
});

test("what reviewers said in format 2 still holds, and half of an unmerged fix can be taken back", async () => {
  const { repo, run } = await checkoutOfFormat2();
  expect((await repo.cli(["reject", "3e1277f7ca0d", "--reason", "It is a name."])).code).toBe(0);
  expect(repo.read("docs/fixed.md")).toBe("Read teh guide.\n\nWe receive it.\n");

  repo.write({ ".ai-tasks/spelling/baseline.json": null });

  expect(await run()).toMatchObject({ problems: [], units: { judged: 8 }, findings: { new: 0, open: 0 }, files: [] });
});

test("evidence of format 2 makes a unit due when it changes, and only then", async () => {
  const { repo, run } = await checkoutOfFormat2();
  await run();
  repo.write({ "names.txt": "Oslo\nLima\nRome\nRiga\n" });
  expect((await run("--dry-run")).due).toEqual([]);
  repo.write({ "names.txt": "Oslo\nLome\nRome\nRiga\n" });
  expect((await run("--dry-run")).due).toEqual([{ unit: "docs/clean.md", reason: "evidence" }]);
});

test("the listings that broken-links stored in format 2 are still true of the same files", async () => {
  const { repo } = await checkoutOfFormat2();
  const due = async () => (await repo.run({ args: ["--task", "broken-links", "--dry-run"] })).due;
  repo.write({ "docs/journalled.md": null, "docs/later.md": null, "docs/old/muted.md": null });
  // A new version of the task may have its pages judged again, which costs nothing.
  const forEvidence = async () => (await due()).filter(({ reason }) => reason !== "task changed");

  expect(await forEvidence()).toEqual([]);
  repo.write({ "zebra.png": "A picture." });
  expect(await due()).toContainEqual(expect.objectContaining({ unit: "README.md" }));
});
