import { expect, test } from "vitest";
import { findDeletedCode } from "../../../src/tasks/linter/deletion.js";
import { findIdleUse } from "../../../src/tasks/linter/idle-use.js";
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
  ["src/a.ts:3:7 - error TS2322: Wrong.\r\n\r\n3 let a\r\n", "src/a.ts", 3, "TS2322", "Wrong."],
  ["/bench/a.py\n  /bench/a.py:5:1 - warning: Wrong (reportUnused)\n0 errors", "a.py", 5, "reportUnused", "Wrong"],
  ["a.go:6:2: x redeclared\n\ta.go:3:2: other declaration", "a.go", 6, "lint", "x redeclared"],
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
  ["lines", "F401 [*] `os` imported but unused\n --> a.py:1:8", 0, "another format"],
  ["lines", "a.js: line 1, col 5, Warning - Unused", 0, "another format"],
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
  ["a.js", "/* eslint-disable */\nf();\n/* eslint-enable */\ng();\n", "/* eslint-disable */\nf();\ng();\n", true],
  ["a.md", "<!-- vale off -->\nA\n<!-- vale on -->\nB\nC\n", "<!-- vale off -->\nA\nB\nC\n<!-- vale on -->\n", true],
  ["a.js", "/* eslint-disable */\nf();\n/* eslint-enable */\ng();\n", "f();\ng();\n", false],
  [
    "a.js",
    "/* eslint-disable */\n/* eslint-enable */\nvar a;\n",
    "/* eslint-disable */\n/* eslint-enable */\nlet a;\n",
    false,
  ],
  ["a.py", "def f(a: int, b: str = '') -> int:", "def f(a: int, b='') -> int:", true],
  ["a.py", "def f(a: int, b: str) -> int:", "def f(a: int) -> int:", false],
  ["a.py", "def f(a: dict[str, b], c):", "def f(\n  a: dict[str, b] | None,\n  c,\n):", false],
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

test.each([
  ["a.js", "save(/\\-/);\nend();\n", "end();\n", "Unnecessary escape character: \\-.", true],
  ["a.js", "save(/\\-/);\nend();\n", "save(/-/);\nend();\n", "Unnecessary escape character: \\-.", false],
  ["a.py", "save(a)  # type: ignore\nend()\n", "end()\n", 'Unused "type: ignore" comment', true],
  ["a.py", "save(list([a]))\nend()\n", "end()\n", "Unnecessary `list()` call", true],
  ["a.py", "for i, a in b:\n  save(a)\nend()\n", "end()\n", "Loop control variable `i` not used", true],
  ["a.py", "except E as e:\n  undo()\nend()\n", "end()\n", "Variable `e` is never used", true],
  ["a.py", "except E as e:\n  undo()\n", "except E:\n  undo()\n", "Variable `e` is never used", false],
  ["a.py", "else:\n  save(a)\nend()\n", "end()\n", "Unnecessary `else` after `return`", true],
  ["a.py", "else:\n  save(a)\nend()\n", "save(a)\nend()\n", "Unnecessary `else` after `return`", false],
  ["a.js", "const comment = 1;\nend();\n", "end();\n", "'comment' is never used.", false],
])("in %s, from %j to %j, for a warning that says %s, is a deletion: %s", (path, before, after, detail, deletes) => {
  expect(findDeletedCode(path, before, after, [{ ruleId: "rule", detail, line: 1 }]) !== undefined).toBe(deletes);
});

test.each([
  ["a.js", "const a = 1;\n", "const a = 1;\nexport { a };\n", "a"],
  ["a.js", "const a = 1;\n", "const a = 1;\nexport default a;\n", "a"],
  ["a.js", "let a;\nmodule.exports = {\n  b,\n};\n", "let a;\nmodule.exports = {\n  a,\n  b,\n};\n", "a"],
  ["a.js", "const a = 1;\n", "const a = 1;\nconsole.debug(a);\n", "a"],
  ["a.ts", "const a = 1;\n", "const a = 1;\na;\n", "a"],
  ["a.py", 'import a\n__all__ = [\n  "b",\n]\n', 'import a\n__all__ = [\n  "a",\n  "b",\n]\n', "a"],
  ["a.js", "const a = 1;\nexport { b };\n", "export { b };\n", undefined],
  ["a.js", "} catch (a) {\n}\n", "} catch (a) {\n  console.error(a);\n}\n", undefined],
  ["a.js", "exports.add = (b, a) => b + b;\n", "exports.add = (b, a) => b + a;\n", undefined],
  ["a.js", "const add = (b, a) => b + b;\n", "const add = (b, a) => b + a;\n", undefined],
])("in %s, from %j to %j makes an idle use of %s", (path, before, after, name) => {
  expect(findIdleUse(path, before, after, [{ ruleId: "rule", detail: "'a' is never used.", quote: before }])).toBe(
    name,
  );
});
