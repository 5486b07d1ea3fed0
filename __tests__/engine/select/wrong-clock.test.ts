import { expect, test } from "vitest";
import { createRepo } from "../../support/repo.js";
import { codeTask } from "../../support/spelling.js";

const LEDGER = ".ai-tasks/spelling/ledger.json";
const TIME = /\d{4}-\d\d-\d\dT[\d:.]+Z/g;
const YEAR = 365 * 86_400_000;

test("times that a clock ten years ahead has left count as now, once", async () => {
  const judge = `judge: ({ unit }) => { if (unit.key === "docs/b.md") throw new Error("Broken."); return []; }`;
  const repo = await createRepo({ ...codeTask(judge), "docs/a.md": "One.\n", "docs/b.md": "Two.\n" });
  await repo.run();
  await repo.run();
  repo.commit({ [LEDGER]: repo.read(LEDGER).replace(TIME, new Date(Date.now() + 10 * YEAR).toISOString()) });

  const before = Date.now();
  expect(await repo.run()).toMatchObject({ units: { judged: 0, failed: 0 } });

  const isOfThatRun = (time: string) => Date.parse(time) >= before && Date.parse(time) <= Date.now();
  expect(repo.read(LEDGER).match(TIME).map(isOfThatRun)).toEqual([true, true]);
  repo.commit();
  await repo.run();
  expect(repo.git("status", "--porcelain")).toBe("");
});
