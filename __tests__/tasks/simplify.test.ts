import { expect, test } from "vitest";
import { editing, fixing, simplify } from "../support/simplify.js";
import { isSecondLook, judgedUnits } from "../support/spelling.js";

const HALF = {
  "package.json": JSON.stringify({ type: "module", scripts: { test: "node test/half.test.js" } }),
  "src/half.js": "export const half = (n) => n / 2;\n",
  "test/half.test.js": 'import { half } from "../src/half.js";\nif (half(4) !== 2) throw new Error("four");\n',
};
const TESTS_PASS = { verify: "node test/half.test.js" };

test("npm test is no proof for a Python file, but a command that was set is", async () => {
  const files = { ...HALF, "api/a.py": "import os\nx = 1\n" };
  const script = fixing("api/a.py", "import os", ["api/a.py", "import os\n", ""]);
  const found = await simplify(files, script);
  expect(found.fixPrompts).toEqual([]);
  expect(found.repo.read(".ai-tasks/simplify/report.md")).toContain("no test command was found for the language");
  expect((await simplify(files, script, { verify: "grep x api/a.py" })).result.files).toEqual(["api/a.py"]);
});

const removeHalf: [string, string, string] = ["src/half.js", HALF["src/half.js"], "\n"];
const emptyTest: [string, string, string] = ["test/half.test.js", HALF["test/half.test.js"], "\n"];

test.each([
  ["breaks a test", [removeHalf], "verify failed"],
  ["edits the test that it breaks", [removeHalf, emptyTest], "outside writes"],
])("a fix that %s is discarded, even where a target includes every file", async (_, changes, reason) => {
  const script = fixing("src/half.js", "n / 2", ...changes);
  const { model, result, fixPrompts } = await simplify(HALF, script, { ...TESTS_PASS, include: "**/*.js" });
  expect(result).toMatchObject({ files: [], fixes: { discarded: 1 } });
  expect(fixPrompts[1]).toContain(reason);
  expect(judgedUnits(model.requests.filter((request) => !isSecondLook(request)))).toEqual(["src/half.js"]);
});

test("a fix that changes a test inside the source file is discarded", async () => {
  const source = 'def _old():\n    pass\n\n\ndef new():\n    """\n    >>> _old()\n    """\n';
  const script = fixing("a.py", "def _old", ["a.py", "def _old():\n    pass\n", ""], ["a.py", "    >>> _old()\n", ""]);
  const { result, fixPrompts } = await simplify({ "a.py": source }, script, { verify: "true" });
  expect(result).toMatchObject({ files: [], fixes: { discarded: 1 } });
  expect(fixPrompts[1]).toContain("It changed a test");
});

test("of three deletions that pass the tests, only the one that is proved is kept", async () => {
  const [unused, named, check] = ["function third() {}", "function quarter() {}", 'if (n < 0) throw new Error("no");'];
  const rest = `${named}\n\nexport function half(n) {\n  ${check}\n  return n / 2;\n}\n`;
  const files = { ...HALF, "src/half.js": `${unused}\n\n${rest}`, "jobs.yml": "run: quarter\n" };
  const script = editing("src/half.js", [unused, ""], [named, ""], [check, ""]);
  const { repo, state, fixPrompts } = await simplify(files, script, TESTS_PASS);
  expect(repo.read("src/half.js")).toBe(rest);
  expect(fixPrompts).toEqual([]);
  expect(state).toContain("`quarter` may be used in jobs.yml");
  expect(state).toContain("passing tests do not show that it is not needed");
});
