import { expect, test } from "vitest";
import { programsRunBy } from "../../src/instance/check-scripts.js";
import { changesCheckSettings } from "../../src/instance/check-settings.js";

test.each([
  ["./ci/check && echo done", "ci/check", true],
  ["cd api && CI=1 python3 -u run_tests.py", "api/run_tests.py", true],
  ["node --import tsx 'tools/check.ts' docs/a.md", "tools/check.ts", true],
  ["node tools/check.js docs/a.md", "docs/a.md", false],
  ["bash -c 'true && ./ci/check'", "ci/check", true],
  ["node -e 'check(1); end()' docs/a.md", "docs/a.md", false],
  ["grep $(cat word) docs/a.md", "docs/a.md", false],
  ["grep -q npm docs/a.md", "docs/a.md", false],
  ["node --check src/a.js", "src/a.js", false],
  ["python3 -m pytest tests/test_a.py", "tests/test_a.py", false],
])("%s runs %s as a program: %s", (command, path, expected) => {
  expect(programsRunBy(command).includes(path)).toBe(expected);
});

const PYPROJECT = '[project]\ndependencies = ["a"]\n';

test.each([
  ["pkg/.eslintignore", undefined, "src\n", true],
  ["tests/conftest.py", undefined, "collect_ignore = ['a.py']\n", true],
  ["Makefile", "test:\n\tpytest\n", "test:\n", true],
  ["vitest.config.ts", "export default {};\n", undefined, true],
  ["package.json", "{}", '{ "jest": { "testMatch": [] } }', true],
  ["pyproject.toml", PYPROJECT, `${PYPROJECT}[tool]\npytest.ini_options.addopts = "--co"\n`, true],
  ["pyproject.toml", PYPROJECT, PYPROJECT.replace('"a"', '"b"'), false],
  ["setup.cfg", "[metadata]\nname = a\n", "[metadata]\nname = a\n[flake8]\nignore = E\n", true],
  ["setup.cfg", "[metadata]\nname = a\n", "[metadata]\nname = b\n", false],
  ["Cargo.toml", "[package]\n", "[package]\nautotests = false\n", true],
  ["src/app.config.ts", "a", "b", false],
])("%s, from %j to %j, changes a tool's settings: %s", async (path, before, after, expected) => {
  expect(await changesCheckSettings(path, before, after)).toBe(expected);
});
