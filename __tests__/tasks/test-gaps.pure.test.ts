import { expect, test } from "vitest";
import { describeBreak } from "../../src/tasks/test-gaps/mutation.js";
import { countTests, outcomeOf } from "../../src/tasks/test-gaps/runner-output.js";

test("a break is described from the first line that differs", () => {
  const gap = { ruleId: "A", detail: "", quote: "# Expired.\n  raise", mutation: "# Expired.\n  if late:\n    raise" };
  expect(describeBreak(gap)).toBe("`raise` becomes `if late: raise`");
});

test.each([
  ["node:test", "ℹ tests 8\nℹ pass 5\nℹ fail 2\nℹ cancelled 0\nℹ skipped 1\nℹ todo 0"],
  ["pytest", "2 failed, 5 passed, 1 skipped, 3 warnings in 0.12s"],
  ["unittest", "Ran 8 tests in 0.001s\n\nFAILED (failures=1, errors=1, skipped=1)"],
  ["Vitest", " Test Files  1 failed | 2 passed (3)\n      Tests  2 failed | 5 passed | 1 skipped (8)"],
  ["Jest", "Test Suites: 1 failed, 1 total\nTests:       2 failed, 1 skipped, 5 passed, 8 total"],
  ["Mocha", "  5 passing (9ms)\n  1 pending\n  2 failing"],
  ["Cargo", "test result: FAILED. 5 passed; 2 failed; 1 ignored; 0 measured; 0 filtered out"],
  ["RSpec", "8 examples, 2 failures, 1 pending"],
  ["Maven", "[ERROR] Tests run: 8, Failures: 1, Errors: 1, Skipped: 1"],
  ["PHPUnit", "Tests: 8, Assertions: 9, Failures: 2, Skipped: 1."],
])("the summary of %s is read", (_, output) => {
  expect(countTests(`${output}\n`)).toEqual({ passed: 5, failed: 2, skipped: 1 });
});

test.each([
  ["1 failed, 5 passed in 0.1s", "test failed"],
  ["AssertionError: 1 != 2", "test failed"],
  ["SyntaxError: printed by a test that passes\n1 failed, 5 passed in 0.1s", "test failed"],
  ["E   NameError: name 'x' is not defined\n1 failed, 5 passed in 0.1s", "did not build"],
  ["FAIL\tshop [build failed]", "did not build"],
  ["✖ 1 problem (1 error, 0 warnings)", "unclear"],
  ["FAIL Required test coverage of 100% not reached\n6 passed in 0.1s", "unclear"],
])("a failed command that prints %j means: %s", (output, outcome) => {
  const result = { passed: false, timedOut: false, command: "", output, seconds: 1 };
  expect(outcomeOf(result, "SyntaxError: printed by a test that passes\n6 passed in 0.1s")).toBe(outcome);
});
