import { expect, test } from "vitest";
import { startModel } from "../support/model.js";
import { createRepo, parseRun, Repo, scratchFolder } from "../support/repo.js";
import { proofreader, spellingTask } from "../support/spelling.js";

const statusOf = async (repo: Repo) => parseRun(await repo.cli(["status", "--json"]));

test("status counts each rule's merged and rejected findings, and marks a noisy rule", async () => {
  const pages = Object.fromEntries([..."abcde"].map((name) => [`docs/${name}.md`, `Read teh ${name} guide.\n`]));
  const repo = await createRepo({ ...spellingTask({ rules: { TYPO: "A typo.", QUIET: "Never found." } }), ...pages });
  const model = await startModel(proofreader());
  await repo.run({ model });
  await repo.cli(["reject", "docs/a.md", "docs/b.md", "docs/c.md", "--reason", "A name."]);
  expect((await statusOf(repo)).rules[0]).toMatchObject({ rule: "TYPO", pending: 2, merged: 0, rejected: 3 });

  repo.commit();
  repo.write({ "docs/f.md": "A wierd page.\n" });
  await repo.run({ model });
  // The state has forgotten the two merged findings by now.
  expect(repo.openFindings()).toHaveLength(1);
  repo.write({ "docs/g.md": "New.\n", "docs/e.md": "Changed.\n" });
  const before = repo.git("status", "--porcelain");
  expect(await statusOf(repo)).toMatchObject({
    code: 0,
    units: { inScope: 7, due: 2 },
    rules: [
      { rule: "TYPO", open: 0, pending: 1, merged: 2, rejected: 3, noisy: true },
      { rule: "QUIET", merged: 0, rejected: 0, noisy: false },
    ],
  });
  const { stdout } = await repo.cli(["status"]);
  expect(stdout).toContain("7 in scope, 2 due: 1 changed, 1 new");
  expect(stdout).toMatch(/TYPO +0 +1 +2 +0 +0 +3 +← noisy/);
  expect(repo.git("status", "--porcelain")).toBe(before);
});

test("status lists open findings, also of a task that was only run by name, and says when history is cut off", async () => {
  const origin = await createRepo({ ...spellingTask(), "README.md": "[a](gone.md)\n\n[b](lost.md)\n" });
  await origin.run({ args: ["--task", "broken-links"] });
  origin.commit({ ".ai-tasks/removed-task/baseline.json": "{}" });
  origin.write({ "README.md": "[a](gone.md)\n" });
  await origin.run({ args: ["--task", "broken-links"] });
  origin.commit();
  const { tasks, notes } = await statusOf(origin);
  expect(tasks).toMatchObject([{ task: "spelling" }, { task: "broken-links", open: [{ path: "README.md", line: 1 }] }]);
  expect(tasks[1].rules).toContainEqual(expect.objectContaining({ open: 1, resolved: 1 }));
  expect(notes).toEqual([]);

  const shallow = new Repo(scratchFolder());
  shallow.git("clone", "-q", "--depth=1", `file://${origin.path}`, ".");
  expect((await shallow.cli(["status"])).stdout).toContain("The clone is shallow");
});

test("status does not list the finding of a file that is gone, or one that a new decision covers", async () => {
  const pages = Object.fromEntries([..."abc"].map((name) => [`docs/${name}.md`, `Read teh ${name} guide.\n`]));
  const repo = await createRepo({ ...spellingTask({ writes: [] }), ...pages });
  await repo.run({ model: await startModel(proofreader()) });
  repo.commit({
    "docs/a.md": null,
    ".ai-tasks/spelling/decisions/b.yml": "unit: docs/b.md\nrule: TYPO\nreason: A name.\n",
  });

  expect(await statusOf(repo)).toMatchObject({ open: [{ unit: "docs/c.md" }], rules: [{ open: 1, rejected: 1 }] });
  expect(repo.git("status", "--porcelain")).toBe("");
});

test("status names unreadable state, and fails", async () => {
  const repo = await createRepo({ "README.md": "Hello.\n", ".ai-tasks/broken-links/open.json": "[{" });
  expect(await statusOf(repo)).toMatchObject({ code: 1, ok: false, problems: [expect.stringContaining("open.json")] });
});
