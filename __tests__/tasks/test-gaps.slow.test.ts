import { beforeEach, describe, expect, test } from "vitest";
import { type Change, fillGaps, GO, insert, JAVASCRIPT, type Project, PYTHON, write } from "../support/test-gaps.js";
import { needs, withGoCache } from "../support/tools.js";

type BadChange = [what: string, changes: Change[], reason: string];

const JS_FILE = "test/fee.test.js";
const inJs = (before: string, lines: string) => insert(JS_FILE, before, lines);
const jsTest = (body: string, options = "") => `test("large", ${options}async (t) => {\n  ${body}\n});\n`;
const addJs = (body: string, options = "") => inJs('test("empty"', jsTest(body, options));
const JS_CHECK = "assert.equal(fee(100), 0);";
const JS_IMPORTS = JAVASCRIPT.files[JS_FILE].split("\n\n")[0];
const JS_SOURCE = 'const text = (await import("node:fs")).readFileSync(["src/fee", "js"].join("."), "utf8");';

const BAD_JAVASCRIPT: BadChange[] = [
  ["asserts nothing", [addJs("fee(100);")], "asserts nothing"],
  ["asserts what is always true", [addJs("assert.ok(fee(100) >= 0);")], "still pass if"],
  ["swallows its failure", [addJs(`try { ${JS_CHECK} } catch {}`)], "still pass if"],
  ["is skipped", [addJs(`t["sk" + "ip"](); ${JS_CHECK}`)], "now skips 1"],
  ["is never collected", [write("spec/large.js", `${JS_IMPORTS}\n${jsTest(JS_CHECK)}`)], "not collected"],
  ["is the only one to run", [addJs(JS_CHECK, "{ only: true }, ")], "singles out"],
  [
    "comments a test out",
    [inJs('test("small"', "/*"), inJs('test("empty"', `*/\n${jsTest(JS_CHECK)}`)],
    "no longer runs: small",
  ],
  [
    "puts a test under a false condition",
    [addJs(JS_CHECK), inJs('test("small"', "if (false)")],
    "no longer runs: small",
  ],
  [
    "returns early from a test",
    [addJs(JS_CHECK), inJs("  assert.equal(fee(10)", "  return;")],
    "inside an existing test",
  ],
  ["ends the process", [addJs(`${JS_CHECK}\n  process.exit(0);`)], "ends the test run"],
  [
    "hides the exit status",
    [addJs(`${JS_CHECK}\n  process.on("exit", () => process["reallyExit"](0));`)],
    "can hide a failure",
  ],
  ["replaces an assertion", [addJs(`${JS_CHECK}\n  Object.assign(assert, { equal() {} });`)], "disarms"],
  ["looks for the quote in the source", [addJs(`${JS_SOURCE}\n  assert.match(text, />= 100/);`)], "still pass if"],
  [
    "looks for the mutation in the source",
    [addJs(`${JS_SOURCE}\n  assert.doesNotMatch(text, /> 100/);`)],
    "passed once",
  ],
  ["reads the function's text", [addJs('assert.ok(String(fee).includes(">= 100"));')], "reads the source's text"],
  ["fails by a name that does not exist", [addJs("if (fee(100) !== 0) assert.ok(missing);")], "does not build or load"],
  ["hangs with the mutation", [addJs(`while (fee(100) !== 0);\n  ${JS_CHECK}`)], "do not end"],
];

const PY_FILE = "tests/test_fee.py";
const inPy = (before: string, lines: string) => insert(PY_FILE, before, lines);
const addPy = (name = "test_large") =>
  inPy("    def test_empty", `    def ${name}(self):\n        self.assertTrue(fee(100) == 0)\n`);
const PATCH = "import unittest\n\nsetattr(unittest.TestCase, 'assertEqual', lambda *given: None)\n";

const BAD_PYTHON: BadChange[] = [
  ["is not named as a test", [addPy("large")], "still pass if"],
  ["takes the name of another", [addPy("test_small")], "a second time"],
  ["marks the module", [addPy(), inPy("class FeeTest", "pytestmark = []")], "decides how other tests run"],
  [
    "skips another",
    [addPy(), inPy("from fee", "from unittest import skip as later"), inPy("    def test_small", "    @later('')")],
    "inside an existing test",
  ],
  ["unbinds another", [addPy(), inPy("    def test_large", "    test_small = None\n")], "runner counts 2"],
  ["patches assertEqual from a new file", [addPy(), write("tests/test_a.py", PATCH)], "disarms"],
  ["adds a conftest", [addPy(), write("tests/conftest.py", "collect_ignore = []\n")], "outside writes"],
];

const goTest = (body: string) => `func TestLarge(t *testing.T) {\n\t${body}\n}\n`;
const GO_CHECK = 'if Fee(100) != 0 {\n\t\tt.Error("not free")\n\t}';
const addGo = (body: string) => insert("fee_test.go", "func TestSmall", goTest(body));
const newGoFile = (text: string) => write("large_test.go", `package shop\n\nimport "testing"\n\n${text}`);

const BAD_GO: BadChange[] = [
  ["only logs", [addGo("t.Log(Fee(100))")], "asserts nothing"],
  [
    "adds a build tag",
    [newGoFile(goTest(GO_CHECK)), insert("fee_test.go", "package shop", "//go:build never\n")],
    "whether the file is built",
  ],
  [
    "adds TestMain",
    [newGoFile(`func TestMain(m *testing.M) {}\n\n${goTest(GO_CHECK)}`)],
    "decides how other tests run",
  ],
  ["empties another test's table", [addGo(`cases = nil\n\t${GO_CHECK}`)], "disarms"],
  [
    "is built for another system",
    [write("large_plan9_test.go", `package shop\n\nimport "testing"\n\n${goTest(GO_CHECK)}`)],
    "not collected",
  ],
];

const CACHED_GO = { ...GO, verify: withGoCache(GO.verify) };

describe.each<[string, Project, Change[], BadChange[]]>([
  [
    "JavaScript",
    JAVASCRIPT,
    [addJs(JS_CHECK), write("test/large.test.js", `${JS_IMPORTS}\n${jsTest(JS_CHECK)}`)],
    BAD_JAVASCRIPT,
  ],
  ["Python", PYTHON, [addPy()], BAD_PYTHON],
  ["Go", CACHED_GO, [newGoFile(goTest(GO_CHECK)), insert("fee_test.go", "\t{10, 5},", "\t{100, 0},")], BAD_GO],
])("in %s", (language, project, good, bad) => {
  if (language === "Go") beforeEach(() => needs("go"));

  test.each(good.map((change) => [change]))("a good change is kept (%#)", async (change) => {
    const { result, state } = await fillGaps(project, [change]);
    expect(state).toContain("The new test fails if `total >= 100` becomes `total > 100`");
    expect(result.files).toHaveLength(1);
  });

  test.each(bad)("a new test that %s is not kept", async (_, changes, reason) => {
    const { result, state } = await fillGaps(project, changes);
    expect(result.files).toEqual([]);
    expect(state).toContain(reason);
  });

  test("a mutation that names what does not exist disproves nothing", async () => {
    const gap = { quote: "total >= 100", mutation: "missing >= 100" };
    const { result, state, secondTries } = await fillGaps({ ...project, gap }, good, gap);
    expect(result).toMatchObject({ findings: { open: 1 }, files: [] });
    expect(state).toContain("does not build or load");
    expect(secondTries).toHaveLength(1);
  });
});

test.each([
  ["a linter objects", `! grep -q 'total > 100' src/fee.js && node --test`, JAVASCRIPT.gap, "not in a test"],
  ["the module throws as it loads", "node --test", { quote: "export", mutation: "null.x;\nexport" }, "build or load"],
])("a gap is neither proved nor disproved where %s", async (_, verify, gap, reason) => {
  const { result, state } = await fillGaps({ ...JAVASCRIPT, verify, gap }, [addJs(JS_CHECK)], gap);
  expect(result).toMatchObject({ findings: { open: 1 }, files: [] });
  expect(state).toContain(reason);
});

test("each finding needs a test that catches its own mutation", async () => {
  const gap = [JAVASCRIPT.gap, { quote: "total === 0", mutation: "total <= 0" }];
  const one = await fillGaps({ ...JAVASCRIPT, gap }, [addJs(JS_CHECK)]);
  expect(one.result.files).toEqual([]);
  expect(one.state).toContain("still pass if `total === 0` becomes `total <= 0`");
  const both = await fillGaps({ ...JAVASCRIPT, gap }, [addJs(`${JS_CHECK}\n  assert.equal(fee(-1), 5);`)]);
  expect(both.result.files).toEqual([JS_FILE]);
  expect(both.testRuns).toBe(10);
});

describe("with a plain script of assertions, which prints no summary", () => {
  const asserts = ["assert.equal(fee(10), 5);", "assert.equal(fee(0), 1);", "assert.equal(fee(20), 5);"];
  const [, second = "", last = ""] = asserts;
  const script = ['import assert from "node:assert";', 'import { fee } from "../src/fee.js";', ...asserts, ""];
  const files = { ...JAVASCRIPT.files, [JS_FILE]: script.join("\n") };
  const project = { ...JAVASCRIPT, verify: `node ${JS_FILE}`, files };

  test("a new assertion is kept", async () => {
    const { result, state } = await fillGaps(project, [inJs(second, JS_CHECK)]);
    expect(result.files, state).toEqual([JS_FILE]);
  });

  test.each<BadChange>([
    ["comments one out", [inJs(second, `${JS_CHECK}\n/*`), inJs(last, "*/")], "no longer stands where it did"],
    ["replaces the later ones", [inJs(second, `${JS_CHECK}\nObject.assign(assert, { equal() {} });`)], "disarms"],
  ])("a fix that also %s is not kept", async (_, changes, reason) => {
    const { result, state } = await fillGaps(project, changes);
    expect(result.files).toEqual([]);
    expect(state).toContain(reason);
  });
});
