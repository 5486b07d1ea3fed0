import { readNodeProject } from "./node-scripts.js";
import { automationOf, hasFile, type ProjectFiles, textsOf } from "./tool-commands.js";

// Which formatters, linters and spell checkers a project uses.

type Signs = {
  /** A glob for its own settings files. */
  files?: string;
  /** Its key in package.json. */
  key?: string;
  /** It may have a section in the files that Python's tools share. */
  hasSection?: boolean;
  /** What a script, a hook or a workflow calls it, as a regular expression. Default: its name. */
  calledAs?: string;
};

const SIGNS = {
  eslint: { files: "{eslint.config.*,.eslintrc,.eslintrc.*}", key: "eslintConfig" },
  biome: { files: "{,.}biome.{json,jsonc}" },
  prettier: { files: "{prettier.config.*,.prettierrc,.prettierrc.*}", key: "prettier" },
  oxfmt: { files: ".oxfmtrc.*" },
  dprint: { files: "{,.}dprint.{json,jsonc}" },
  tsc: { files: "tsconfig.json" },
  ruff: { files: "{,.}ruff.toml", hasSection: true },
  isort: { files: ".isort.cfg", hasSection: true },
  black: { hasSection: true },
  flake8: { files: ".flake8", hasSection: true },
  mypy: { files: "{,.}mypy.ini", hasSection: true },
  pyright: { files: "pyrightconfig.json", hasSection: true },
  staticcheck: {},
  "golangci-lint": { files: ".golangci.*" },
  rustfmt: { files: "{,.}rustfmt.toml", calledAs: "cargo fmt|rustfmt" },
  clippy: { files: "{,.}clippy.toml", calledAs: "(?:\\w+-)?clippy" },
  markdownlint: { files: "{.markdownlint.*,.markdownlintrc}", calledAs: "markdownlint(?:-cli)?(?!-)" },
  "markdownlint-cli2": { files: ".markdownlint-cli2.*", key: "markdownlint-cli2" },
  remark: { files: ".remarkrc{,.*}", key: "remarkConfig", calledAs: "remark-cli" },
  textlint: { files: ".textlintrc{,.*}", key: "textlint" },
  vale: { files: "{.,_}vale.ini" },
  codespell: { files: ".codespellrc", hasSection: true },
  // The word alone may be in a step's name.
  typos: { files: "{,.,_}typos.toml", hasSection: true, calledAs: "crate-ci/typos|(?<=(?:run:|id:|^|\\t|&&) *)typos" },
  cspell: {
    files: "{,.config/,.vscode/}{,.}c{s,S}pell{,.config}.{json,jsonc,yaml,yml,toml,js,cjs,mjs,ts,mts}",
    key: "cspell",
  },
  yamllint: { files: ".yamllint{,.yml,.yaml}" },
  yamlfmt: { files: "{.yamlfmt,{,.}yamlfmt.{yml,yaml}}" },
  "pre-commit": { files: ".pre-commit-config.yaml" },
} satisfies Record<string, Signs>;

export type ToolName = keyof typeof SIGNS;

export function settingsFilesOf(repo: ProjectFiles, tool: ToolName): Promise<string[]> {
  const { files }: Signs = SIGNS[tool];
  return files === undefined ? Promise.resolve([]) : repo.list(files);
}

/** Whether the root has settings for the tool. */
export async function hasSettings(repo: ProjectFiles, tool: ToolName): Promise<boolean> {
  const { files, key, hasSection }: Signs = SIGNS[tool];
  if (files !== undefined && (await hasFile(repo, files))) return true;
  if (key !== undefined && key in (await manifestIfValid(repo))) return true;
  return hasSection === true && new RegExp(`^\\[(?:tool[.:])?${tool}[\\].]`, "m").test(await pythonSettingsOf(repo));
}

/** Whether the text of some scripts, hooks or workflows names the tool, outside a comment. */
export function isNamedIn(text: string, tool: ToolName): boolean {
  const { calledAs = tool }: Signs = SIGNS[tool];
  // "black" is also the name of a profile of isort's.
  const commands = text.replace(/--profile\W+black/g, "");
  return new RegExp(`^[^#\\n]*(?<![\\w.-])(?:${calledAs})(?![\\w.])`, "m").test(commands);
}

/** Whether the root has settings for the tool, or its automation runs it. */
export async function usesTool(repo: ProjectFiles, tool: ToolName): Promise<boolean> {
  return (await hasSettings(repo, tool)) || isNamedIn(await automationOf(repo), tool);
}

export function pythonSettingsOf(repo: ProjectFiles): Promise<string> {
  return textsOf(repo, "{pyproject.toml,setup.cfg,tox.ini,{,.}mypy.ini,{,.}ruff.toml}");
}

/** Unless its settings say what to check, mypy has to be told on the command line. */
export async function mypyKnowsItsFiles(repo: ProjectFiles): Promise<boolean> {
  const sections = (await pythonSettingsOf(repo)).split(/^(?=\[)/m);
  const own = sections.find((text) => /^\[(?:tool\.)?mypy\]/.test(text)) ?? "";
  return /^(?:files|packages|modules)\s*[=:]/m.test(own);
}

async function manifestIfValid(repo: ProjectFiles): Promise<object> {
  return (await readNodeProject(repo).catch(() => undefined))?.manifest ?? {};
}
