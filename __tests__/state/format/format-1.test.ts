import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { startModel } from "../../support/model.js";
import { createRepo } from "../../support/repo.js";
import { judgedUnits, proofreader } from "../../support/spelling.js";

const STATE = ".ai-tasks/spelling";

/**
 * The files of a checkout, line by line, after a run, a rejection, a dismissal and a second run that was killed. Users
 * have state like it, so when this test fails it is the code that has to change, never the fixture.
 */
const FORMAT_1: Record<string, string[]> = JSON.parse(readFileSync("__tests__/fixtures/format-1.json", "utf8"));

/** The same for a judge that read other files. The journal holds a second judging of docs/b.md, after places.txt changed. */
const WITH_EVIDENCE: typeof FORMAT_1 = JSON.parse(readFileSync("__tests__/fixtures/format-1-evidence.json", "utf8"));

async function checkoutOfFormat1(files = FORMAT_1) {
  const repo = await createRepo();
  repo.write(Object.fromEntries(Object.entries(files).map(([path, lines]) => [path, lines.join("\n")])));
  return { repo, model: await startModel(proofreader()) };
}

describe("state of format 1", () => {
  test("opens whole: its journal is delivered, nothing is judged again, and nothing in it is lost", async () => {
    const { repo, model } = await checkoutOfFormat1();
    const [ledger, findings] = [JSON.parse(repo.read(`${STATE}/ledger.json`)), repo.openFindings()];

    expect(await repo.run({ model })).toMatchObject({ problems: [], files: ["docs/journalled.md"] });

    expect(judgedUnits(model.requests)).toEqual(["docs/later.md"]);
    expect(repo.read("docs/journalled.md")).toBe("A weird page.\n");
    expect(repo.openFindings()).toEqual(expect.arrayContaining(findings));
    const members = JSON.parse(repo.read(`${STATE}/ledger.json`)).units;
    const joined = ledger.units.map((unit) => Object.assign({}, ...members.filter(({ key }) => key === unit.key)));
    expect(joined).toEqual(ledger.units);
    for (const path of Object.keys(FORMAT_1).filter((each) => each.includes("/decisions/")))
      expect(repo.read(path)).toBe(FORMAT_1[path].join("\n"));
  });

  test("still hides what was rejected or dismissed, and can take back half of an unmerged fix", async () => {
    const { repo, model } = await checkoutOfFormat1();
    expect((await repo.cli(["reject", "3e1277f7ca0d", "--reason", "It is a name."])).code).toBe(0);
    expect(repo.read("docs/fixed.md")).toBe("Read teh guide.\n\nWe receive it.\n");

    repo.write({ [`${STATE}/baseline.json`]: null });
    const run = await repo.run({ model });

    expect(run).toMatchObject({ problems: [], units: { judged: 7 }, findings: { new: 0, open: 0 }, files: [] });
  });

  test("keeps its evidence when it is written as format 2, with nothing judged again", async () => {
    const { repo } = await checkoutOfFormat1(WITH_EVIDENCE);

    expect(await repo.run()).toMatchObject({ problems: [], units: { changed: 0 }, usage: { requests: 0 } });

    expect(JSON.parse(repo.read(`${STATE}/ledger.json`)).version).toBe(2);
    repo.write({ "names.txt": "Packet\n" });
    expect((await repo.run({ args: ["--dry-run"] })).due).toEqual([
      { unit: "docs/c.md", reason: "evidence" },
      { unit: "docs/a.md", reason: "evidence" },
    ]);
  });

  test("is left as it is by an idle run", async () => {
    const withoutJournal = Object.entries(WITH_EVIDENCE).filter(([path]) => !path.startsWith(".git/"));
    const { repo } = await checkoutOfFormat1({ ...Object.fromEntries(withoutJournal), "places.txt": ["Oslo", ""] });
    repo.commit();

    expect(await repo.run()).toMatchObject({ problems: [], units: { changed: 0 }, usage: { requests: 0 } });
    expect(repo.git("status", "--porcelain")).toBe("");
  });
});

test("state with no ledger counts as judged under today's task, and the next run adds one", async () => {
  const { repo, model } = await checkoutOfFormat1();
  const journal = Object.keys(FORMAT_1).find((path) => path.startsWith(".git/"));
  repo.write({ [`${STATE}/ledger.json`]: null, [journal]: null, "docs/journalled.md": null, "docs/later.md": null });
  const findings = repo.openFindings();

  expect(await repo.run({ model })).toMatchObject({ problems: [], usage: { requests: 0 } });

  expect([JSON.parse(repo.read(`${STATE}/ledger.json`)).version, repo.openFindings()]).toEqual([2, findings]);
  const task = "ai-tasks/tasks/spelling/task.md";
  repo.write({ [task]: `${repo.read(task)}Mind the names.\n` });
  expect((await repo.run({ args: ["--dry-run"] })).due).toContainEqual({
    unit: "docs/clean.md",
    reason: "task changed",
  });
});

test("a decision written by hand, in any letter case, closes its finding with no request", async () => {
  const { repo, model } = await checkoutOfFormat1();
  const task = "ai-tasks/tasks/spelling/task.md";
  repo.write({ [task]: repo.read(task).replace('["$UNIT"]', "[]"), "docs/clean.md": "Read teh guide.\n" });
  expect((await repo.run({ model })).findings.open).toBe(1);
  repo.write({ [`${STATE}/decisions/Mine.YAML`]: "\uFEFFUnit: ./docs/clean.md\r\nRule: typo\r\nReason: A name.\r\n" });
  expect(await repo.run({ model })).toMatchObject({ problems: [], findings: { open: 0 }, usage: { requests: 0 } });
});
