import { expect, test } from "vitest";
import { findDeletedCode } from "../../../src/tasks/linter/deletion.js";
import { readOutput } from "../../../src/tasks/linter/read-output.js";
import { howItSilences } from "../../../src/tasks/linter/silencing.js";
import { suppliedEdit } from "../../../src/tasks/linter/supplied-edit.js";

function read(format, printed, status: number | null = 1) {
  const stdout = typeof printed === "string" ? printed : JSON.stringify(printed);
  return readOutput({ command: "check", format }, { stdout, stderr: "", status, timedOut: false }, "/bench");
}

test.each([
  ["src/a.ts(3,7): error TS2322: Wrong type.\n  More.", "src/a.ts", 3, "TS2322", "Wrong type."],
  ["app/(shop)/a.ts(3,7): error TS2322: Wrong.", "app/(shop)/a.ts", 3, "TS2322", "Wrong."],
  ["a.py:5: error: Wrong  [return-value]\na.py:5: note: See\nFound 1 error", "a.py", 5, "return-value", "Wrong"],
  ["a.md:2:14:Vale.Spelling:Is it 'teh'?", "a.md", 2, "Vale.Spelling", "Is it 'teh'?"],
  ["a.md:1 error MD041/first-line-h1 No title", "a.md", 1, "MD041", "No title"],
  ["# shop\nvet: ./cmd/a.go:6:2: undefined: x", "cmd/a.go", 6, "lint", "undefined: x"],
  ["12:30:01 Starting\n\u001b[1m/bench/my file.c\u001b[0m:4:1: See /bench/b.c", "my file.c", 4, "lint", "See b.c"],
  ["a.md:0: http://localhost/gone 404", "a.md", undefined, "lint", "http://localhost/gone 404"],
])("the line %j is one warning", (output, path, line, rule, message) => {
  expect(read("lines", output)).toMatchObject([{ path, line, rule, message }]);
});

test.each([
  ["lines", "No settings found", 1, "gave no warning"],
  ["lines", "a.py:1: Wrong\nTraceback (most recent call last):", 1, "did not finish"],
  ["lines", "a.py:1: Wrong", 137, "exit status 137"],
  ["lines", "a.py:1: Wrong", null, "exit status unknown"],
  ["lines", "a.js\n  1:5  warning  Unused", 0, "another format"],
  ["lines", "", 127, "was not found"],
  ["sarif", "", 0, "not JSON"],
  ["sarif", { runs: [] }, 0, "not in the format"],
  ["sarif", { runs: [{ results: [], invocations: [{ executionSuccessful: false }] }] }, 0, "did not finish"],
  ["rdjson", { runs: [] }, 0, "not in the format"],
])("as %s, %j with status %s is a failure", (format, output, status, why) => {
  expect(() => read(format, output, status)).toThrow(why);
});

const TEXT = 'x = "😀" + f"a"\n';
const rdjson = (name, column) => {
  const range = { start: { line: 1, column }, end: { line: 1, column: column + 1 } };
  return { source: { name }, diagnostics: [{ message: "No.", location: { path: "a" }, suggestions: [{ range }] }] };
};
const ruff = (applicability) => {
  const edits = [{ content: "", location: { row: 1, column: 11 }, end_location: { row: 1, column: 12 } }];
  return [{ filename: "/bench/a", message: "No.", fix: { applicability, edits } }];
};
const eslint = (more) => [{ filePath: "/bench/a", messages: [{ message: "No.", ...more }] }];

test.each([
  ["rdjson", rdjson("other", 14), 'x = "😀" + "a"'],
  ["rdjson", rdjson("ruff", 11), undefined],
  ["ruff", ruff("safe"), 'x = "😀" + "a"'],
  ["ruff", ruff("unsafe"), undefined],
  ["eslint", eslint({ fix: { range: [11, 12], text: "" } }), 'x = "😀" + "a"'],
  ["eslint", eslint({ fix: { range: [11, 99], text: "" } }), undefined],
  ["eslint", eslint({ suggestions: [{ fix: { range: [11, 12], text: "" } }] }), undefined],
])("only a safe fix is an edit, at the place that %s means (%#)", (format, output, replacement) => {
  expect(suppliedEdit(`\uFEFF${TEXT}`, read(format, output)[0]?.fix)?.replacement).toBe(replacement);
});

test.each([
  ["a.js", "f(x);", "f(x); // eslint-disable-line", true],
  ["a.js", "f(x);", '/* eslint no-undef: "off" */\nf(x);', true],
  ["a.js", "const a = 1;", "const a = 1;\nvoid a;", true],
  ["a.js", "const a = 1;", "export const a = 1;", true],
  ["a.ts", "f(x as A);", "f(x as never);", true],
  ["a.ts", "f(x!, y);", "f(x, y!);", true],
  ["a.ts", "export let a = 1;", "export const a = 1;", false],
  ["a.ts", "f(x);", "f(<string>x);", true],
  ["a.py", "f(x)  # noqa: E1", "f(x)  # noqa", true],
  ["a.py", "f(x)", "f(x)  # type: ignore[arg-type]", true],
  ["a.py", "f(x)", "f(typing.cast(int, x))", true],
  ["a.py", "x: int = f()", "x: Any = f()", true],
  ["a.py", "def f() -> int:", "def f():", true],
  ["a.py", "import os", "import os as os", true],
  ["a.py", "import os", "import os\n__all__ = ['os']", true],
  ["a.go", "f(x)", "f(x) //nolint:errcheck", true],
  ["a.go", "f(x)", "_ = f(x)", true],
  ["a.md", "Teh", "<!-- vale off -->\nTeh", true],
  ["a.ts", "f(x);", 'import { a as b } from "c";\nif (x !== null) f([x] as const, "as any!"); // as any', false],
  ["a.ts", "var a = b as C; // eslint-disable-line x", "let a = b as C; // eslint-disable-line x", false],
  ["a.py", "except:", "except OSError as error:", false],
])("in %s, from %j to %j is silencing: %s", (path, before, after, silences) => {
  expect(howItSilences(path, before, after) !== undefined).toBe(silences);
});

test.each([
  ["function old() {\n  run(1);\n}\nsave();\n", "save();\n", "unused", undefined],
  ["function old() {\n  run(1);\n}\nsave();\nend();\n", "end();\n", "unused", "save();"],
  ["function old() {\n  run(1);\n}\n", "function old() {\n  throw new Error();\n}\n", "wrong", "run(1);"],
  ["function old(a) {\n  run(1);\n}\n", "", "'a' is unused", "function old(a) {"],
  ["function old(a) {\n  run(1);\n}\n", "function old() {\n  run(1);\n}\n", "'a' is unused", undefined],
  ["send(a, b, c);\n", "send(a);\n", "too many arguments", undefined],
  ["use(a);\nconst a = 1;\n", "const a = 1;\nuse(a);\n", "too early", undefined],
  ["if (a) {\n  b = c;\n} else {\n  b = d;\n}\n", "b = a ? c : d;\n", "use a ternary", undefined],
])("from %j to %j, for a warning that says %s, deletes %s", (before, after, detail, deleted) => {
  expect(findDeletedCode("a.js", before, after, [{ ruleId: "rule", detail, line: 1 }])).toBe(deleted);
});
