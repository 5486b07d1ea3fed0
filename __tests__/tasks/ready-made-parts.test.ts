import { expect, test } from "vitest";
import { matcher } from "../../src/core/globs.js";
import { findVerify } from "../../src/tasks/find-test-suites.js";
import { inlineTests } from "../../src/tasks/simplify/inline-tests.js";

/** Whether correcting the one misspelt word changes what `partsOf` picks out. */
const guards = (partsOf, path, text) => `${partsOf(path, text)}` !== `${partsOf(path, text.replace("teh", "the"))}`;

test.each([
  ["a.rs", "#[cfg(all(test, unix))]\nmod t { teh }", true],
  ["a.rs", "/// ```\n/// teh\n/// ```\nfn a() {}", true],
  ["a.py", 'def a():\n    """\n    >>> a()\n    teh\n    """', true],
  ["a.ts", "if (import.meta.vitest) { teh }", true],
  ["a.rs", "fn teh() {}\n#[test]\nfn t() {}", false],
  ["a.py", 'def a():\r\n    """\r\n    >>> a()\r\n    1\r\n    """\r\n    teh', false],
])("simplify, in %s with %j, guards the word: %s", (path, text, expected) => {
  expect(guards(inlineTests, path, text)).toBe(expected);
});

const script = (test) => ({ "package.json": JSON.stringify({ scripts: { test } }) });

test.each([
  [script("vitest"), ["npm test"]],
  [{ "package.json": '\uFEFF{ "scripts": { "test": "echo start && jest" } }\r\n' }, ["npm test"]],
  [{ ...script("jest"), ".yarnrc.yml": "" }, ["yarn test"]],
  [{ ...script("bun test"), "bun.lock": "" }, ["bun run test"]],
  [script('echo "none; yet" && exit 0'), []],
  [script("true"), []],
  [{ "package.json": "{}" }, []],
  [{ "pyproject.toml": "[tool.pytest.ini_options]", "tests/test_a.py": "" }, ["python3 -m pytest -q"]],
  [{ "tests/conftest.py": "", "tests/unit/a_test.py": "" }, ["python3 -m pytest -q"]],
  [{ "manage.py": "", "shop/tests.py": "" }, ["python3 manage.py test"]],
  [{ "tests/test_a.py": "class A(TestCase):" }, ["python3 -m unittest discover -s tests/"]],
  [{ "tests/test_a.py": "def test_a():" }, []],
  [{ "tests/unit/test_a.py": "class A(TestCase):" }, []],
  [{ "pyproject.toml": "pytest" }, []],
  [{ "go.mod": "", "vendor/a/a_test.go": "" }, []],
  [{ "go.mod": "", "a/a_test.go": "", ...script("jest") }, ["npm test", "go test ./..."]],
  [{ "Cargo.toml": "" }, ["cargo test --offline --workspace"]],
  [{ Gemfile: "", "spec/a_spec.rb": "" }, ["bundle exec rspec"]],
  [{ "phpunit.xml.dist": "" }, ["vendor/bin/phpunit"]],
  [{ "pom.xml": "", "src/test/java/ATest.java": "" }, ["mvn --offline --batch-mode test"]],
  [{ "pom.xml": "" }, []],
])("the test commands of %j are %j", async (files, expected) => {
  const repo = {
    list: async (globs, { ignore } = {}) => Object.keys(files).filter(matcher([globs].flat(), ignore)),
    read: async (path) => files[path],
    exists: async (path) => path in files,
    kind: async (path) => (path in files ? "file" : undefined),
  };
  expect((await findVerify({ repo })).map((command) => command.replace(/^\w+=\S+ /, ""))).toEqual(expected);
});
