import { expect, test } from "vitest";
import { listFindings } from "../../src/report/finding-list.js";

const fixed = (id, says) => ({
  id,
  fingerprint: id,
  unit: "a.js",
  path: "a.js",
  ruleId: "GAP",
  detail: "No test.",
  fix: { files: ["a.test.js"], proof: { says, command: "npm test", result: "ok" } },
});
const factsOf = (...findings) =>
  listFindings(findings, {})
    .join("")
    .match(/\*\*(?:Changes|Proof|Ran).*\S/g);

test("what the fixes of a file have in common is said once", () => {
  expect(factsOf(fixed("1", "One."), fixed("2", "Two."))).toEqual([
    "**Changes** `a.test.js`",
    "**Ran** `npm test` → `ok`",
    "**Proof:** One.",
    "**Proof:** Two.",
  ]);
  expect(factsOf(fixed("1", "Both."), fixed("2", "Both."))).toEqual([
    "**Changes** `a.test.js`",
    "**Proof of each:** Both. `npm test` → `ok`",
  ]);
});
