import { expect, test } from "vitest";
import { findDisplacedCode } from "../../src/tasks/test-gaps/displaced-code.js";
import { describeBreak } from "../../src/tasks/test-gaps/mutation.js";
import { objectionTo } from "../../src/tasks/test-gaps/read-added-tests.js";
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
  ["    except ImportError:\nE   assert 1 == 2\n1 failed, 5 passed in 0.1s", "test failed"],
  ["E   shop.ParseError: no closing bracket\n1 failed, 5 passed in 0.1s", "test failed"],
  ["FAIL\tshop [build failed]", "did not build"],
  ["✖ 1 problem (1 error, 0 warnings)", "unclear"],
  ["FAIL Required test coverage of 100% not reached\n6 passed in 0.1s", "unclear"],
])("a failed command that prints %j means: %s", (output, outcome) => {
  const result = { passed: false, timedOut: false, command: "", output, seconds: 1 };
  expect(outcomeOf(result, "SyntaxError: printed by a test that passes\n6 passed in 0.1s")).toBe(outcome);
});

const jsTest = (name: string, body: string): string => `test("${name}", () => {\n  ${body}\n});\n`;
const pyClass = (name: string): string => `class ${name}:\n    def test_empty(self):\n        assert fee(0)\n`;
const HELPER = "function costs(total, price) {\n  assert.equal(fee(total), price);\n}\n";

test.each([
  ["a.test.js", 'import { equal } from "node:assert";\n', jsTest("b", "equal(fee(100), 0);"), undefined],
  ["a.test.js", 'const { ok: is } = require("assert");\n', jsTest("b", "is(fee(100) === 0);"), undefined],
  ["a.test.js", HELPER, jsTest("b", "costs(100, 0);"), undefined],
  ["a.test.js", jsTest("a", "costs(10, 5);"), jsTest("b", "costs(100, 0);"), undefined],
  [
    "a.test.js",
    `import { equal } from "assert";\n${jsTest("a", "equal(fee(1), 5);")}`,
    jsTest("b", "fee(100);"),
    "nothing",
  ],
  ["a.test.js", "function order() {\n  return 100;\n}\n", jsTest("b", "fee(order());"), "nothing"],
  ["test_a.py", pyClass("TestA"), pyClass("TestB"), undefined],
  ["test_a.py", pyClass("TestA"), pyClass("TestA"), "a second time"],
  ["test_a.py", pyClass("TestA"), "    def test_empty(self):\n        assert fee(1)\n", "a second time"],
])("in %s, after %j, the objection to %j is: %s", (path, before, added, objection) => {
  const found = objectionTo({ path, before, after: before + added }, "src/fee.js");
  expect(found).toEqual(objection && expect.stringContaining(objection));
});

test.each([
  ["a.js", "a();\nb();\n", "a();\nif (false) {\nb();\n}\n", true],
  ["a.js", "a();\nb();\n", "a();\n`\nb();\n`;\n", true],
  ["a.py", "assert a\nassert b\n", 'assert a\n"""\nassert b\n"""\n', true],
  ["a.py", "def f():\n    assert a\n    assert b\n", "def f():\n    assert a\ndef g():\n    assert b\n", true],
  [
    "a.py",
    "class A:\n    def a(s):\n        pass",
    "import b\nclass A:\n    def b(s):\n        pass\n\n    def a(s):\n        pass\n",
    false,
  ],
  [
    "a.ts",
    "each([\r\n  [1],\r\n], (n) => {\r\n  a(n);\r\n});",
    "each([\r\n  [1],\r\n  [2],\r\n], (n) => {\r\n  a(n);\r\n});\r\nb();",
    false,
  ],
  ["a.go", 'package a\n\nimport (\n\t"os"\n)\n', 'package a\n\nimport (\n\t"io"\n\t"os"\n)\n\nfunc b() {}\n', false],
])("in %s, from %j to %j displaces code: %s", async (path, before, after, displaces) => {
  expect((await findDisplacedCode([{ path, before, after }])) !== undefined).toBe(displaces);
});
