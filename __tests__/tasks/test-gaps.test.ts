import { expect, test } from "vitest";
import { startModel, submit } from "../support/model.js";
import { createRepo } from "../support/repo.js";
import { type Change, fillGaps, insert, JAVASCRIPT, write } from "../support/test-gaps.js";

const TEST_FILE = "test/fee.test.js";
const project = { ...JAVASCRIPT, verify: `node ${TEST_FILE}` };
const addTest = (body: string) => insert(TEST_FILE, 'test("empty"', `test("large", () => {\n  ${body}\n});\n`);
const GOOD = addTest("assert.equal(fee(100), 0);");

test("a test that catches the mutation is kept, and its proof names the break", async () => {
  const { result, state, fixPrompts, secondLooks, testRuns } = await fillGaps(project, [GOOD]);
  expect(result.files).toEqual([TEST_FILE]);
  expect(fixPrompts).toEqual([expect.stringContaining('"mutation":"total > 100"')]);
  expect(state).toContain("The new test fails if `total >= 100` becomes `total > 100`");
  expect(secondLooks).toEqual([expect.stringContaining("+  assert.equal(fee(100), 0);")]);
  expect(state).toMatch(/"result": ?"\S+ pass \d+"/);
  // Two of these are made once for the whole run.
  expect(testRuns).toBe(8);
});

test("a gap that an existing test notices is not reported, and no fix is paid for", async () => {
  const { result, fixPrompts } = await fillGaps({ ...project, gap: { quote: "1 : 5", mutation: "1 : 6" } }, [GOOD]);
  expect(result).toMatchObject({ code: 0, findings: { open: 0 }, files: [] });
  expect(fixPrompts).toEqual([]);
});

test("a mutation that does not build goes back once, and the fix is shown the new one", async () => {
  const gap = { quote: "total >= 100", mutation: "total >" };
  const { result, secondTries, fixPrompts } = await fillGaps({ ...project, gap }, [GOOD], JAVASCRIPT.gap);
  expect(secondTries).toEqual([expect.stringContaining("SyntaxError")]);
  expect(fixPrompts[0]).toContain('"mutation":"total > 100"');
  expect(result.files).toEqual([TEST_FILE]);
});

test.each([
  ["has no mutation", { quote: "total >= 100" }, 0, "has no mutation"],
  ["quotes words that stand twice", { quote: "return", mutation: "void" }, 1, "stands 2 times"],
])("a finding that %s is only reported", async (_, gap, tries, reason) => {
  const { result, state, secondTries, fixPrompts } = await fillGaps({ ...project, gap }, [GOOD], gap);
  expect(result).toMatchObject({ code: 0, findings: { open: 1 }, files: [] });
  expect(state).toContain(reason);
  expect(secondTries).toHaveLength(tries);
  expect(fixPrompts).toEqual([]);
});

test.each<[string, Change, string]>([
  ["changes a test", ["edit", { path: TEST_FILE, oldText: "small", newText: "little" }], "may only add lines"],
  ["adds to the source", insert("src/fee.js", "export", "// Tested."), "outside writes"],
  ["adds to the tests' setup", write("test/conftest.py", "collect_ignore = ['.']\n"), "outside writes"],
  ["adds a failing test", addTest("assert.equal(fee(100), 7);"), "verify failed"],
  ["misses the break", addTest("assert.equal(fee(200), 0);"), "The tests still pass if"],
  ["disarms the other tests", addTest('assert.equal(fee(100), 0);\n  assert["equal"] = () => {};'), "disarms"],
])("a fix that %s is discarded", async (_, change, reason) => {
  const { result, state } = await fillGaps(project, [change]);
  expect(result.files).toEqual([]);
  expect(state).toContain(reason);
});

test("a file is judged again when its own test turns up, and not for another's", async () => {
  const target = { "ai-tasks/targets/all.yml": "tasks: { test-gaps: {} }" };
  const repo = await createRepo({ ...target, ...JAVASCRIPT.files, "src/twice.js": "2;\n" });
  const model = await startModel(() => submit({ findings: [] }));
  const run = () => repo.run({ model, args: ["--sandbox", "none"] });
  await run();
  repo.commit({ "test/other.test.js": "1;\n" });
  expect((await run()).units.judged).toBe(0);
  repo.commit({ "test/twice.test.js": "1;\n" });
  expect((await run()).units.judged).toBe(1);
  expect(model.requests.at(-1).prompt).toContain('"likelyTests":["test/twice.test.js"]');
});
