import { expect, test } from "vitest";
import { dryRun, expectWithinTwice, NOTHING, PROSE, pages } from "../support/estimate.js";
import { createRepo } from "../support/repo.js";
import { editor, spellingTask } from "../support/spelling.js";

test("proofread is estimated without its code blocks, then by its changes, and at nothing when idle", async () => {
  const repo = await createRepo(pages(6, `${PROSE}\`\`\`js\n${"const code = 1;\n".repeat(3000)}\`\`\`\n\n`));
  const args = ["--task=proofread"];
  const script = editor({ teh: "the" }, "SPELLING");

  const first = await expectWithinTwice(repo, script, args);
  expect(first.cost).toBeNull();
  repo.commit();
  expect(await dryRun(repo, args)).toMatchObject({ estimate: NOTHING, nights: 0 });
  repo.commit({ "docs/1.md": `${repo.read("docs/1.md")}One more sentence.\n` });
  expect((await expectWithinTwice(repo, script, args)).tokens).toBeLessThan(first.tokens / 6);
});

test("the estimate has a price with no key, follows the limits, and stands in the text and the summary", async () => {
  const repo = await createRepo({ ...spellingTask(), ...pages(12) });
  const priced = ["--provider=openai", "--model=gpt-4o"];
  const all = await dryRun(repo, priced);
  expect(all.nights).toBe(1);
  // This model's input costs 2.5 dollars a million tokens, and its output 10.
  expect(all.estimate.cost / all.estimate.tokens).toBeGreaterThan(2.5e-6);
  expect(all.estimate.cost / all.estimate.tokens).toBeLessThan(3.5e-6);

  const limited = await dryRun(repo, [...priced, "--max-units=4", "--tier=flex"]);
  expect(limited.nights).toBe(3);
  expect(all.estimate.cost / limited.estimate.cost).toBeCloseTo(6, 1);
  const onBudget = await dryRun(repo, [...priced, `--max-cost=${all.estimate.cost / 4}`]);
  expect(onBudget).toMatchObject({ nights: 4, notes: ["The next run is expected to stop at its budget."] });

  const { stdout, summary } = await repo.action({ "dry-run": "true", publish: "false", "max-units": "4" });
  for (const text of [stdout, summary]) {
    expect(text).toMatch(/about \d+ requests, [\d,]+ tokens, price unknown in the next run; 3 nights to catch up/);
  }
  expect(repo.git("status", "--porcelain", "--ignored")).toBe("");
});
