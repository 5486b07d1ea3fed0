import { expect, test } from "vitest";
import { findToolchains } from "../../../src/commands/init/toolchains/index.js";
import { projectWith } from "../../support/init.js";

const node = (manifest: object, files = {}) => ({ "package.json": JSON.stringify(manifest), ...files });
const python = (pyproject: string, files = {}) => ({ "pyproject.toml": pyproject, "a.py": "", ...files });
const COREPACK = "npm install --global corepack; corepack enable";
const BERRY = { "yarn.lock": "__metadata:\n  version: 8\n" };

async function find(files: Record<string, string>, roots = [""]) {
  return findToolchains(projectWith(files).files, roots);
}

test.each([
  [node({}), "npm install"],
  [node({}, { "package-lock.json": "" }), "npm ci"],
  [
    node({}, { "pnpm-lock.yaml": "lockfileVersion: '6.0'" }),
    "npm install --global pnpm@8; pnpm install --frozen-lockfile",
  ],
  [
    node({ packageManager: "pnpm@10.1.0+sha512.ab" }, { "pnpm-lock.yaml": "", "package-lock.json": "" }),
    `${COREPACK}; pnpm install --frozen-lockfile`,
  ],
  [node({}, { "yarn.lock": "# yarn lockfile v1\n" }), "npm install --global yarn@1; yarn install --frozen-lockfile"],
  [node({ packageManager: "yarn@4.5.0" }, BERRY), `${COREPACK}; yarn install --immutable`],
  [node({}, { ...BERRY, ".yarnrc.yml": "yarnPath: y.cjs" }), "npm install --global yarn@1; yarn install --immutable"],
  [
    python('[dependency-groups]\ntest = ["pytest>=8"]\ndocs = []\n[tool.ruff]\n', { "uv.lock": "", "test_a.py": "" }),
    "pip install uv; uv sync --frozen --group test; uv pip install ruff",
  ],
  [
    python('[project]\noptional-dependencies.tests = ["pytest-cov"]\noptional-dependencies.gpu = []', {
      "test_a.py": "",
    }),
    "pip install -e '.[tests]'; pip install pytest",
  ],
  [
    { "test_a.py": "", "requirements.txt": "", "requirements/dev.txt": "pytest==8", "requirements-docs.txt": "" },
    "pip install -r requirements.txt; pip install -r requirements/dev.txt",
  ],
  [{ "setup.py": 'setup(extras_require={"test": ["x"], "docs": []})' }, "pip install -e '.[test]'"],
  [{ "go.mod": "go 1.22\n" }, "go mod download"],
  [{ "Cargo.toml": "" }, "cargo fetch"],
  [{ "Cargo.toml": "", "Cargo.lock": "", "rust-toolchain.toml": "" }, "rustup toolchain install; cargo fetch --locked"],
  [{ "requirements.txt": "mkdocs", Gemfile: "" }, ""],
])("%j is installed by %j", async (files, commands) => {
  const found = await find(files);
  expect(found.flatMap(({ prepare, install }) => [...prepare, ...install]).join("; ")).toBe(commands);
});

test.each([
  [node({}), { "node-version": "lts/*" }],
  [node({ engines: { node: ">=20" } }), { "node-version-file": "package.json" }],
  [node({ engines: { node: ">=20" } }, { ".nvmrc": "22" }), { "node-version-file": ".nvmrc" }],
  [node({}, { ".tool-versions": "python 3.12\n" }), { "node-version": "lts/*" }],
  [python("", { ".python-version": "3.12" }), { "python-version-file": ".python-version" }],
  [python("", { ".python-version": "my-env" }), { "python-version": "3.x" }],
  [python('[project]\nrequires-python = ">=3.10"'), { "python-version-file": "pyproject.toml" }],
  [{ "go.mod": "go 1.22.1\n" }, { "go-version-file": "go.mod" }],
  [{ "go.mod": "go 1.16\n" }, { "go-version": "stable" }],
])("%j gets the version %j", async (files, inputs) => {
  expect((await find(files))[0].action.with).toMatchObject(inputs);
});

test("the packages of a workspace are installed once, beside their lock file", async () => {
  const files = { "web/package-lock.json": "", "web/a/package.json": "{}", "web/b/package.json": "{}", ".nvmrc": "22" };
  expect(await find(files, ["web/a", "web/b"])).toMatchObject([
    { folder: "web", install: ["npm ci"], action: { with: { "node-version-file": ".nvmrc" } } },
  ]);
});
