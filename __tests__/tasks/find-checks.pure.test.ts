import { expect, test } from "vitest";
import { matcher } from "../../src/core/globs.js";
import { nameCommand } from "../../src/engine/checks/name-command.js";
import { findChecks } from "../../src/tasks/find-checks.js";
import { findVerify } from "../../src/tasks/find-test-suites.js";

const repoOf = (files) => ({
  list: async (globs, { ignore } = {}) => Object.keys(files).filter(matcher([globs].flat(), ignore)),
  read: async (path) => files[path],
  exists: async (path) => path in files,
  kind: async (path) => (path in files ? "file" : undefined),
});
const scripts = (all) => ({ "package.json": JSON.stringify({ scripts: all }) });
/** Only the tool and its arguments. */
const plain = (command) => nameCommand(command).replaceAll("CI=true ", "");

test.each([
  [scripts({ test: "pnpm lint && vitest run", lint: "eslint . && prettier -c src" }), "vitest run"],
  [scripts({ pretest: "npm run lint", test: "npm run build && jest", lint: "xo", build: "tsc" }), "tsc && jest"],
  [scripts({ test: "tsc && node --test" }), "npm test"],
  [scripts({ test: "eslint . && cd api && jest" }), "npm test"],
  [{ ...scripts({ test: "pnpm -r test" }), "pnpm-lock.yaml": "" }, "pnpm test"],
  [{ "package.json": '{ "packageManager": "yarn@4.9.2", "scripts": { "test": "jest" } }' }, "yarn test"],
])("the test command of %j is %s", async (files, expected) => {
  expect((await findVerify({ repo: repoOf(files) })).map(plain)).toEqual([expected]);
});

const hooks = (...list) => ({
  ".pre-commit-config.yaml": `repos:\n- hooks:\n${list.map((hook) => `  - ${hook}\n`).join("")}`,
});

test.each([
  [{ ...scripts({ test: "jest" }), "a.py": "", "Cargo.toml": "" }, [], []],
  [
    { ...scripts({ lint: "eslint src && prettier -c src", "lint:fix": "eslint --fix ." }), "tsconfig.json": "" },
    ["eslint --fix", "prettier --write"],
    ["eslint src", "prettier -c src", "tsc --noEmit"],
  ],
  [scripts({ typecheck: "cd app; tsc --noEmit" }), [], ["npm run typecheck"]],
  [
    { "a.py": "", ...hooks("id: ruff-check", "id: black"), "tox.ini": "commands =\n    mypy src {posargs}\n" },
    ["ruff check --fix-only --force-exclude", "black --quiet"],
    ["ruff check --no-fix", "black --check .", "mypy src"],
  ],
  [
    {
      "a.py": "",
      ...hooks("id: ruff-format"),
      "pyproject.toml": '[tool.mypy]\nfiles = ["src"]\n[tool.ruff.lint.isort]\n',
    },
    ["ruff check --fix-only --force-exclude", "ruff format --force-exclude"],
    ["ruff check --no-fix", "ruff format --check", "mypy"],
  ],
  [
    { "src/a.py": "", ".flake8": "", ...hooks("{ id: isort, args: [--profile, black] }") },
    ["isort --profile black --filter-files"],
    ["isort --profile black --check-only .", "flake8 ./src"],
  ],
  [{ "go.mod": "" }, ["gofmt -w"], ["go vet ./..."]],
  [{ "Cargo.toml": "", "rustfmt.toml": "" }, ["cargo fmt --all"], []],
])("%j is formatted by %j and checked by %j", async (files, format, checks) => {
  const found = await findChecks({ repo: repoOf(files) });
  expect({ format: found.format.map(plain), checks: found.checks.map(plain) }).toEqual({ format, checks });
});
