import { expect, test } from "vitest";
import { failureExcerpt } from "../../src/workspace/failure-excerpt.js";

const rows = (make: (index: number) => string) => Array.from({ length: 300 }, (_, index) => make(index)).join("\n");
const PASSES = rows((index) => `✓ throws Error: case ${index}`);
const TABLE = rows((index) => `\u001b[32msrc/error_${index}.py    120    3    97%\u001b[0m`);

test.each([
  ">       assert half(3) == 1\n\u001b[31mE       assert 1.5 == 1\u001b[0m",
  " FAIL  test/half.test.ts > odd\nAssertionError: expected 1.5 == 1",
  "--- FAIL: TestHalf (0.00s)\n    half_test.go:9: 1.5 == 1",
])("the failure %j is shown with the last line, though a long table follows it", (failure) => {
  const excerpt = failureExcerpt(`${PASSES}\n${failure}\n${TABLE}\n1 failed`, 4000);
  expect(excerpt).toContain("1.5 == 1");
  expect(excerpt).toMatch(/1 failed$/);
  expect(excerpt).not.toContain("\u001b");
  expect(excerpt.length).toBeLessThanOrEqual(4000);
});

test("of many failures the first are shown, and with no sign of one the end is", () => {
  const many = failureExcerpt(
    rows((index) => `a.ts(${index},1): error TS2322: Wrong.`),
    4000,
  );
  expect(many).toMatch(/^a.ts\(0,1\)/);
  expect(many.length).toBeLessThanOrEqual(4000);
  expect(
    failureExcerpt(
      rows((index) => `step number ${index} is done`),
      4000,
    ),
  ).toMatch(/^….*299 is done$/s);
});
