import { expect, test } from "vitest";
import { changedLines, passagesAround } from "../../src/diff/passages.js";
import { closeGap } from "../../src/tasks/simplify/close-gap.js";
import { readChange } from "../../src/tasks/simplify/read-change.js";

const BEFORE = "a = 1\n\nunused = 2\n\n\ndef f():\n    pass\n";
const AFTER = "a = 1\n\n\ndef f():\n    pass\n";

test.each(["unused = 2", "unused = 2\n", "unused = 2\n\n", "unused = 2\n\n\n", "\nunused = 2\n"])(
  "deleting %j leaves the wider of the two gaps around it",
  (quote) => expect(closeGap(BEFORE, BEFORE.replace(quote, ""))).toBe(AFTER),
);

test("a deletion between empty lines is shown by the text on each side", () => {
  expect(passagesAround(AFTER, changedLines(BEFORE, AFTER), 0, 2)).toEqual([[1, 4]]);
});

const FUNCTIONS = {
  "a.js": (body: string) => `export function f(a, b) {\n  ${body}\n}\n`,
  "a.py": (body: string) => `def f(a, b):\n    ${body}\n`,
  "a.go": (body: string) => `package a\n\nfunc f(a *T, b T) {\n\t${body}\n}\n`,
};

// No break tries these differences, and tests that run both versions rarely tell them apart.
test.each<[keyof typeof FUNCTIONS, string, string]>([
  ["a.js", "try { a(); } finally { b(); }", "a(); b();"],
  ["a.js", "try { a(); } catch {}", "a();"],
  ["a.js", "return [...a].sort();", "return a.sort();"],
  ["a.js", "while (a()) b();", "if (a()) b();"],
  ["a.js", "for (const c of a) { if (c) break; b(c); }", "for (const c of a) { if (c) continue; b(c); }"],
  ["a.py", "try:\n        a()\n    finally:\n        b()", "a()\n    b()"],
  ["a.py", "with a:\n        b(a)", "b(a)"],
  ["a.py", "b(a[:])", "b(a)"],
  ["a.go", "g(*a)", "g(a)"],
])("in %s, %j is no copy of %j", async (path, before, after) => {
  const reading = await readChange(path, FUNCTIONS[path](before), FUNCTIONS[path](after));
  expect(reading).toEqual({ doubt: expect.stringContaining("so they may differ") });
});
