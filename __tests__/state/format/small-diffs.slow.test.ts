import { expect, test } from "vitest";
import { createRepo } from "../../support/repo.js";
import { STATE, useForge } from "../../support/scene.js";
import { codeTask } from "../../support/spelling.js";

const stage = useForge();

/** The lines that do not depend on how much was judged or found. docs/state.md gives this number. */
const HEAD = 50;
const PAGES = 60;

/** Each page's judging reads a file of its own, fixes "teh" and only reports "wierd". */
const TASK = codeTask(`
    writes: ["$UNIT"], maxPending: 1000,
    async judge({ unit, repo }) {
      await repo.read(unit.key.replace("docs/", "facts/"));
      const text = await repo.read(unit.key);
      const findings = [{ quote: "teh", replacement: "the" }, { quote: "wierd", fixable: false }];
      return findings.filter(({ quote }) => text.includes(quote)).map((each) => ({ ...each, ruleId: "TYPO", detail: "Wrong." }));
    }`);

const pages = (folder: string, text: (page: number) => string, count = PAGES) =>
  Object.fromEntries(Array.from({ length: count }, (_, page) => [`${folder}/${page}.md`, text(page)]));

/** The added and the removed lines in the output of `git diff --numstat`. */
function linesIn(numstat: string): number {
  const counts = numstat.split("\n").flatMap((row) => row.split("\t").slice(0, 2));
  return counts.reduce((sum, count) => sum + Number(count), 0);
}

test("a pull request's state has at most 3 lines for a finding and 2 for a unit, added and removed together", async () => {
  const scene = await stage(pages("facts", (page) => `Fact ${page}.\n`));
  const night = async (number: number) => {
    const { units } = await scene.night();
    const lines = linesIn(scene.git("diff", "--numstat", `main...${scene.tip()}`, "--", ".ai-tasks"));
    const findings = scene.findings();
    await scene.hosted.merge(number, "squash");
    return { lines, judged: units.judged, findings: findings.length };
  };

  await scene.commit("main", {
    "ai-tasks/tasks/spelling/task.md": null,
    ...TASK,
    ...pages("docs", (page) => `Page ${page} is teh one.\n\nIt is wierd.\n`),
  });
  const first = await night(1);
  expect(first).toMatchObject({ judged: PAGES, findings: 2 * PAGES });
  expect(first.lines).toBeLessThanOrEqual(HEAD + 3 * first.findings + 2 * PAGES);

  // Every finding goes, and one comes.
  await scene.commit(
    "main",
    pages("docs", (page) => `Page ${page} is ${page === 0 ? "teh" : "a"} second.\n`),
  );
  const second = await night(2);
  expect(second).toMatchObject({ judged: PAGES, findings: 1 });
  expect(second.lines).toBeLessThanOrEqual(HEAD + 3 * (first.findings + 1) + 2 * PAGES);

  // Every page and all evidence changes, with hardly a finding to make room.
  await scene.commit("main", {
    ...pages("docs", (page) => `Page ${page} is ${page === 1 ? "teh" : "a"} third.\n`),
    ...pages("facts", (page) => `New fact ${page}.\n`),
  });
  const third = await night(3);
  expect(third).toMatchObject({ judged: PAGES, findings: 1 });
  expect(third.lines).toBeLessThanOrEqual(HEAD + 3 * 2 + 2 * PAGES);
});

test("findings that only move down their pages stay within the bound", async () => {
  const text = "It is wierd.\n";
  const repo = await createRepo({ ...TASK, ...pages("docs", () => text), ...pages("facts", () => "A fact.\n") });
  await repo.run();
  repo.commit(pages("docs", () => `# Title\n\n${text}`));

  await repo.run();

  expect(repo.openFindings().map(({ line }) => line)).toEqual(Array(PAGES).fill(3));
  expect(linesIn(repo.git("diff", "--numstat"))).toBeLessThanOrEqual(HEAD + 3 * PAGES + 2 * PAGES);
});

test("git merges the state of two branches on which people answered different findings", async () => {
  const repo = await createRepo({
    ...TASK,
    ...pages("docs", () => "It is wierd.\n", 7),
    ...pages("facts", () => "A fact.\n", 7),
  });
  await repo.run();
  const ids = repo.openFindings().map(({ id }) => id);
  // Git needs a line between two changes.
  await repo.cli(["dismiss", ids[2]]);
  await repo.cli(["dismiss", ids[6]]);
  repo.commit();
  repo.git("checkout", "-q", "-b", "other");
  await repo.cli(["dismiss", ids[0]]);
  repo.commit();
  repo.git("checkout", "-q", "main");
  await repo.cli(["dismiss", ids[4]]);
  repo.commit();

  repo.git("merge", "other");

  expect(await repo.run()).toMatchObject({ problems: [], units: { judged: 0 } });
  expect(repo.openFindings().map(({ id }) => id)).toEqual([ids[1], ids[3], ids[5]]);
  expect(repo.read(`${STATE}/ledger.json`).match(/"dismissals"/g)).toHaveLength(4);
});
