import { posix } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { matcher } from "../core/globs.js";
import { withoutBom } from "../core/text.js";

// The settings of test runners, linters, formatters and type checkers, by the conventions of the common ecosystems.

const SETTINGS_FILES = [
  "{Makefile,makefile,GNUmakefile,*.mk,justfile,Justfile,Taskfile.yml,Taskfile.yaml,Rakefile,.pre-commit-config.yaml}",
  "{.gitignore,.ignore,.eslintignore,.prettierignore,.stylelintignore,.markdownlintignore,.lycheeignore,.editorconfig}",
  "{vitest,vite,jest,ava,playwright,cypress,eslint,prettier,stylelint,babel,xo}.{config,workspace,setup}.*",
  ".{eslint,prettier,stylelint,mocha,oxlint,babel,nyc,c8,tap,npm,yarn}rc{,.*}",
  "{tsconfig,tsconfig.*,jsconfig,biome,deno,turbo,nx}.{json,jsonc}",
  "{karma.conf.*,bunfig.toml,pnpm-workspace.yaml}",
  "{conftest.py,noxfile.py,tox.ini,tox.toml,pyrightconfig.json,.flake8,.isort.cfg,.coveragerc}",
  "{,.}{pytest.ini,pytest.toml,mypy.ini,ruff.toml,pylintrc,rustfmt.toml,clippy.toml}",
  "{.golangci.*,staticcheck.conf,go.work,.cargo/config.toml,.rspec,.rubocop.yml,phpunit.xml,phpunit.xml.dist}",
  "{.markdownlint.*,.markdownlint-cli2.*,.vale.ini,lychee.toml,.yamllint,.yamllint.*,.shellcheckrc}",
];

const isSettingsFile = matcher(SETTINGS_FILES.map((glob) => `**/${glob}`));

const NODE_KEYS = [
  "jest",
  "mocha",
  "ava",
  "tap",
  "c8",
  "nyc",
  "eslintConfig",
  "eslintIgnore",
  "prettier",
  "xo",
  "standard",
];
const PYTHON_TOOLS = ["pytest", "coverage", "tox", "ruff", "black", "isort", "flake8", "pylint", "mypy", "pyright"];

/** Whether the change is to such settings. A manifest has other parts too, such as dependencies, which do not count. */
export async function changesCheckSettings(path: string, before = "", after = ""): Promise<boolean> {
  if (isSettingsFile(path)) return true;
  const name = posix.basename(path);
  try {
    return !isDeepStrictEqual(await settingsIn(name, before), await settingsIn(name, after));
  } catch {
    // A manifest that cannot be parsed has lost its settings.
    return true;
  }
}

async function settingsIn(name: string, text: string): Promise<unknown> {
  if (name === "package.json") {
    const manifest = JSON.parse(withoutBom(text) || "{}");
    return NODE_KEYS.map((key) => manifest[key]);
  }
  if (name === "setup.cfg") {
    const isOfATool = (section: string): boolean =>
      PYTHON_TOOLS.some((tool) => section.startsWith(`[${tool}`) || section.startsWith(`[tool:${tool}`));
    return text
      .split(/^(?=\[)/m)
      .filter(isOfATool)
      .map((section) => section.trim());
  }
  if (name !== "pyproject.toml" && name !== "Cargo.toml") return undefined;
  const { parse } = await import("smol-toml");
  const { tool, lints, test, lib, workspace, package: crate } = Object(parse(withoutBom(text)));
  if (name === "pyproject.toml") return PYTHON_TOOLS.map((key) => tool?.[key]);
  return [lints, test, lib?.test, lib?.doctest, crate?.autotests, workspace?.lints, workspace?.exclude];
}
