import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { keepToolsAway, readProject } from "../../../src/commands/init/ignore/index.js";
import { projectWith } from "../../support/init.js";

async function setUp(given, ours = {}) {
  const { folder, files } = projectWith(given);
  const run = async () => keepToolsAway(folder.path, await readProject(files), { ownFiles: [], ...ours });
  return { folder, run, ...(await run()) };
}

const PRE_COMMIT = ".pre-commit-config.yaml";
const OWN = "own.yml\nai-tasks/tasks/*/task.md\n";
const LONG = "x".repeat(50);

/** Each is a file after the edit, with what was added between « and ». */
const EDITS = [
  [".prettierignore", "# Built\ndist\n«.ai-tasks/\n»"],
  [".prettierignore", "# .ai-tasks\ndist«\n.ai-tasks/\n»"],
  [".markdownlint-cli2.yaml", "ignores:\n- 'a/**' # old\n«- '**/.ai-tasks/**'\n»fix: true\n"],
  [".markdownlint-cli2.yaml", 'ignores: [a«, "**/.ai-tasks/**"»] # old'],
  [".markdownlint-cli2.jsonc", '{\n\t"fix": true«,» // why\n«\t"ignores": ["**/.ai-tasks/**"]\n»}'],
  ["cspell.json", '{\n  "ignorePaths": [\n    "a", // old\n«    "**/.ai-tasks/**",\n»  ],\n}\n'],
  ["cspell.json", `{\n  "ignorePaths": [«\n    »"${LONG}"«,\n    "**/.ai-tasks/**"\n  »]\n}\n`],
  ["dprint.json", '{ "plugins": []«, "excludes": ["**/.ai-tasks/**"]» }\n'],
  ["biome.json", '{\n  "root": true«,\n  "files": {\n    "includes": ["**", "!**/.ai-tasks"]\n  }»\n}\n'],
  ["biome.json", '{\n  "extends": ["a"],\n  "files": { "includes": ["src/**"«, "!**/.ai-tasks"»] }\n}\n'],
  [
    "biome.json",
    '{\n  "$schema": "https://biomejs.dev/schemas/1.9.4/schema.json",\n  "files": { "ignore": [«"**/.ai-tasks/**"»] }\n}',
  ],
  [".codespellrc", "[codespell]\n# why\nskip = «*.ai-tasks/*,»*.po\n"],
  ["setup.cfg", "[isort]\nskip = a\n\n[codespell]\n«skip = *.ai-tasks/*\n»count =\n"],
  ["pyproject.toml", "[tool.isort]\nskip = 'a'\n[tool.codespell]\nskip = '«*.ai-tasks/*,»*.po' # why\n"],
  ["pyproject.toml", '[tool.codespell]\n«skip = "*.ai-tasks/*"\n»count = true'],
  ["pyproject.toml", '[tool.typos]\nfiles.extend-exclude = [ # why\n«    ".ai-tasks/",\n»    "a"\n]\n'],
  ["_typos.toml", '[default]\nlocale = "en"\n«\n[files]\nextend-exclude = [".ai-tasks/"]\n»'],
  [".yamllint", "ignore: |\n  a/\n«  .ai-tasks/\n»\nrules: {}\n"],
  [PRE_COMMIT, "repos: []\n«exclude: (^|/)\\.ai-tasks/\n»"],
  [PRE_COMMIT, 'exclude: "^a/«|(^|/)\\\\.ai-tasks/»" # why\nrepos: []\n'],
  [PRE_COMMIT, "exclude: |\n  (?x)^(\n    a\n  )$\n«  |(^|/)\\.ai-tasks/\n»repos: []\n"],
];

test.each(EDITS)("%s becomes %j, however it was saved, and only once", async (path, marked) => {
  const [before, after] = [marked.replace(/«[^»]*»/g, ""), marked.replace(/[«»]/g, "")];
  for (const saved of [
    (text) => text,
    (text) => `\uFEFF${before.includes("\n") ? text.replaceAll("\n", "\r\n") : text}`,
  ]) {
    const { folder, run, next } = await setUp({
      [path]: saved(before),
      ...(path === ".prettierignore" && { ".prettierrc": "{}" }),
    });
    expect([folder.read(path), next]).toEqual([saved(after), []]);
    expect((await run()).files).toEqual([{ path, action: "kept" }]);
  }
});

test.each([
  ["cspell.config.js", "export default {};\n", "ignorePaths in cspell.config.js:\n**/.ai-tasks/**"],
  ["cspell.json", "{ broken", "ignorePaths in cspell.json:\n**/.ai-tasks/**"],
  ["cspell.yaml", "shared: &list [a]\nignorePaths: *list\n", "ignorePaths in cspell.yaml"],
  ["biome.json", '{ "extends": ["a"] }', "files.includes in its settings:\n!**/.ai-tasks"],
  ["_typos.toml", "files = { ignore-hidden = false }\n", "files.extend-exclude in _typos.toml:\n.ai-tasks/"],
  [PRE_COMMIT, "exclude: |\n  ^a/\n", "(^|/)\\.ai-tasks/"],
  [".codespellrc", Buffer.from("\uFEFF[codespell]\n", "utf16le"), "codespell.skip in .codespellrc:\n*.ai-tasks/*"],
])("%s as %j is left alone, and the line to add is named", async (path, content, advice) => {
  const { folder, files, next } = await setUp({ [path]: content });
  expect(readFileSync(join(folder.path, path))).toEqual(Buffer.from(content));
  expect({ files, next }).toEqual({ files: [], next: [expect.stringContaining(advice)] });
});

test("a Prettier that is told to read another list is noticed", async () => {
  const { next } = await setUp({ Makefile: "lint:\n\tprettier -c . --ignore-path .gitignore\n" });
  expect(next).toEqual([expect.stringContaining("\n--ignore-path .prettierignore")]);
});

test("nothing is written through a link", async () => {
  const { folder, files } = projectWith({ ".prettierrc": "{}", ".gitignore": "dist\n" });
  symlinkSync(".gitignore", join(folder.path, ".prettierignore"));
  const { next } = await keepToolsAway(folder.path, await readProject(files), { ownFiles: [] });
  expect([folder.read(".gitignore"), next]).toEqual([
    "dist\n",
    [expect.stringContaining(".prettierignore:\n.ai-tasks/")],
  ]);
});

test.each([
  [
    { "package.json": '{ "scripts": { "lint": "prettier -c . && markdownlint ." } }' },
    ".markdownlintignore .prettierignore",
  ],
  [{ ".markdownlint.json": "{}", Makefile: "lint:\n\tmarkdownlint-cli2\n" }, ".markdownlint-cli2.yaml"],
  [{ ".markdownlint.json": "{}" }, ".markdownlintignore .markdownlint-cli2.yaml"],
  [
    { ".github/workflows/ci.yml": "- uses: codespell-project/actions-codespell@v2\n- uses: crate-ci/typos@v1" },
    ".codespellrc _typos.toml",
  ],
  [{ ".github/workflows/ci.yml": "name: Find typos\n# prettier\n" }, ""],
  [{ [PRE_COMMIT]: "repos:\n  - hooks: [{ id: check-useless-excludes }]\n" }, `${PRE_COMMIT} .ai-tasks/.gitkeep`],
])("with %j it writes %j", async (given, paths) => {
  expect((await setUp(given)).files.map(({ path }) => path).join(" ")).toBe(paths);
});

test.each([
  [{ ".prettierrc": "singleQuote: true" }, ""],
  [{ ".prettierrc": "{}", ".editorconfig": "[*]\nindent_size = 4\n[*.{yml,yaml}]\nindent_size = 2\n" }, ""],
  [{ ".prettierrc": '{ "tabWidth": 4 }' }, OWN],
  [{ ".prettierrc": "{}", ".editorconfig": "[*]\nindent_size = 4\n" }, OWN],
  [{ "package.json": '{ "prettier": "@acme/style" }' }, OWN],
])("with %j Prettier passes over cases and %j", async (given, own) => {
  const { folder } = await setUp(given, { tasks: "ai-tasks/tasks", ownFiles: ["own.yml"] });
  expect(folder.read(".prettierignore")).toBe(`.ai-tasks/\nai-tasks/tasks/*/cases/\n${own}`);
});
