import { expect, test } from "vitest";
import { createRepo, type Repo } from "../../support/repo.js";
import { codeTask } from "../../support/spelling.js";

const PAGES = { "docs/a.md": "One.\n", "docs/b.md": "Two.\n" };

async function due(repo: Repo) {
  const result = await repo.run({ args: ["--dry-run"] });
  expect(result.problems).toEqual([]);
  return result.due.map(({ unit, reason }) => `${unit}: ${reason}`);
}

test("a unit is due when a file that it watches is added, changed or removed, and not for another", async () => {
  const judge = 'judge: ({ repo, unit }) => { if (unit.key === "docs/a.md") repo.watch("data/*.txt"); return []; }';
  const repo = await createRepo({ ...codeTask(judge), ...PAGES, "data/x.txt": "x", "data/y.txt": "y" });
  for (const change of [{ "data/z.txt": "z" }, { "data/x.txt": "y", "data/y.txt": "x" }, { "data/z.txt": null }]) {
    await repo.run();
    repo.commit({ "data/other.json": JSON.stringify(change) });
    expect(await due(repo)).toEqual([]);
    repo.commit(change);
    expect(await due(repo)).toEqual(["docs/a.md: evidence"]);
  }
});

test("units that watch each other's fixes leave the next run idle", async () => {
  const repo = await createRepo({
    ...codeTask(`writes: "$UNIT",
      judge: ({ repo, payload }) => { repo.watch("docs/**"); return payload.content.includes(".") ? [{ ruleId: "TYPO", detail: "Dot." }] : []; },
      fix: async ({ repo, unit }) => repo.write(unit.path, (await repo.read(unit.path)).replace(".", "!"))`),
    ...PAGES,
  });
  expect((await repo.run()).fixes.kept).toBe(2);
  expect(await due(repo)).toEqual([]);
});

test("every unit is due when sharedHash changes, and not when only the file behind it does", async () => {
  const hooks = `prepare: async ({ repo }) => (await repo.read("words.txt")).trim(), sharedHash: ({ shared }) => shared`;
  const repo = await createRepo({ ...codeTask(`${hooks}, judge: () => []`), ...PAGES, "words.txt": "tea" });
  await repo.run();
  repo.commit({ "words.txt": "tea\n" });
  expect(await due(repo)).toEqual([]);
  repo.commit({ "words.txt": "coffee\n" });
  expect(await due(repo)).toEqual(["docs/a.md: task changed", "docs/b.md: task changed"]);
});

test("filterFiles picks among the included files, and cannot add one", async () => {
  const filter = 'filterFiles: ({ paths }) => [paths[1], "other.txt"]';
  const repo = await createRepo({ ...codeTask(`${filter}, judge: () => []`), ...PAGES, "other.txt": "" });
  expect(await due(repo)).toEqual(["docs/b.md: new"]);
});

test.each([
  ["sharedHash: () => 1, judge: () => []", "sharedHash must return a string"],
  ["filterFiles: () => true, judge: () => []", "filterFiles must return an array of paths"],
  ['judge: ({ unchecked }) => { unchecked("tables", 0.5); return []; }', "a whole number"],
])("%s is an error", async (hooks, words) => {
  const { code, problems } = await (await createRepo({ ...codeTask(hooks), ...PAGES })).run();
  expect([code, problems[0]]).toEqual([1, expect.stringContaining(words)]);
});

test("what was not checked is one note, on idle runs too, and follows the units", async () => {
  const repo = await createRepo({
    ...codeTask(`prepare: ({ unchecked }) => unchecked("drawings"),
      judge: ({ unchecked, payload }) => { unchecked("tables", payload.content.split("|").length - 1); return []; }`),
    "docs/a.md": "|||",
    "docs/b.md": "|",
  });
  expect((await repo.run()).notes).toEqual(["Not checked: tables (4); drawings (1)."]);
  expect(await repo.run()).toMatchObject({ units: { judged: 0 }, notes: ["Not checked: tables (4); drawings (1)."] });
  repo.commit({ "docs/a.md": null, "docs/b.md": "None." });
  expect((await repo.run()).notes).toEqual(["Not checked: drawings (1)."]);
});
