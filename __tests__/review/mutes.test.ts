import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { startModel } from "../support/model.js";
import { createRepo } from "../support/repo.js";
import { afterRun, idOf, STATE } from "../support/review.js";
import { editor, judgedUnits, spellingTask } from "../support/spelling.js";

const [A, OLD] = ["docs/a.md", "docs/old/b.md"];
const PAGES = { [A]: "Read teh guide.\n", [OLD]: "A wierd page.\n" };

test("mute takes back the fixes that it covers and hides later findings, until its file is deleted", async () => {
  const { repo, run } = await afterRun(PAGES, {}, editor());
  const muted = await repo.cli(["mute", "TYPO", "docs/old/**", "--reason", "It is frozen."]);
  expect(muted).toMatchObject({ code: 0, stdout: expect.stringContaining("Muted TYPO in docs/old/**.") });
  expect([repo.read(A), repo.read(OLD)]).toEqual(["Read the guide.\n", PAGES[OLD]]);
  const [file, ...others] = readdirSync(join(repo.path, STATE, "decisions"));
  expect(others).toEqual([]);

  repo.write({ "docs/old/c.md": "It occured.\n" });
  expect(await run()).toMatchObject({ findings: { new: 0, rejected: 1 }, fixes: { kept: 0 } });

  rmSync(join(repo.path, STATE, "decisions", file));
  await run();
  expect([repo.read(OLD), repo.read("docs/old/c.md")]).toEqual(["A weird page.\n", "It occurred.\n"]);
});

test("a mute that is written by hand closes findings with no request, and its files are not judged", async () => {
  const { repo, run } = await afterRun(PAGES, { writes: [] });
  repo.write({ [`${STATE}/decisions/old.yml`]: "mute: docs/old\nreason: Frozen.\n", "docs/old/c.md": "New.\n" });
  expect((await run()).requests).toEqual([]);
  expect(repo.openFindings()).toMatchObject([{ unit: A }]);

  repo.write({ [`${STATE}/decisions/old.yml`]: "mute: docs/older\nreason: Frozen.\n" });
  const narrowed = await run();
  expect(judgedUnits(narrowed.requests).sort()).toEqual([OLD, "docs/old/c.md"]);
  expect(narrowed.notes).toEqual(["decisions/old.yml mutes docs/older, which matches no file."]);
});

test("a decision for a rule that the task lacks is an error with the nearest rule", async () => {
  const { repo, run } = await afterRun(PAGES, { writes: [] });
  repo.write({ [`${STATE}/decisions/a.yml`]: `unit: ${A}\nrule: TYPOS\nreason: A name.\n` });
  expect(await run()).toMatchObject({
    code: 1,
    problems: [expect.stringMatching(/decisions\/a\.yml names the rule "TYPOS".*Did you mean "TYPO"\?/)],
  });
});

test("an edit that was rejected on one page is only reported on another, even once that page is gone", async () => {
  const { repo, run } = await afterRun(PAGES, { maxFailures: 1 }, editor());
  await repo.cli(["reject", idOf(A, "teh"), "--reason", "It is the product's name."]);
  repo.commit({ [A]: null });
  await run();
  repo.commit({ "docs/new/c.md": "Install teh today.\n\nIt occured.\n", "docs/new/d.md": "Get teh.\n" });
  expect(await run()).toMatchObject({ code: 0, fixes: { kept: 1, discarded: 0 } });
  expect(repo.read("docs/new/c.md")).toBe("Install teh today.\n\nIt occurred.\n");
  expect(repo.openFindings().filter(({ fix }) => !fix)).toMatchObject([
    { quote: "teh", notFixed: expect.stringContaining(`same change in ${A}: It is the product's name.`) },
    { unit: "docs/new/d.md" },
  ]);
});

test("a mute whose glob matches no file is told so, though another task does not know its rule", async () => {
  const repo = await createRepo({ ...spellingTask(), "docs/a.md": "All is well.\n" });
  await repo.run({ model: await startModel(editor()), args: ["--task", "spelling", "--task", "broken-links"] });
  const { code, stderr } = await repo.cli(["mute", "TYPO", "drafts/**", "--reason", "Not ready."]);
  expect([code, stderr]).toEqual([1, "Error: `drafts/**` matches no file.\n"]);
});
