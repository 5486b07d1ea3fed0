import type { Files, Repo } from "../../index.js";
import { hasFile } from "../tool-commands.js";
import type { KnownLinter } from "./read-output.js";

const NONE =
  "No linter was found: the target's root has no settings for ESLint, Ruff, tsc or mypy. " +
  'Name yours in the target, as linter: { command: "go vet ./...", format: lines }.';

/** The linters that have settings at the target's root. Throws if there is none. */
export async function findLinters(repo: Repo): Promise<KnownLinter[]> {
  const found = [await eslint(repo), await ruff(repo), await tsc(repo), await mypy(repo)];
  const linters = found.filter((linter) => linter !== undefined);
  if (linters.length === 0) throw new Error(NONE);
  return linters;
}

async function eslint(repo: Files): Promise<KnownLinter | undefined> {
  const isSetUp =
    (await hasFile(repo, ["eslint.config.{js,mjs,cjs,ts,mts,cts}", ".eslintrc{,.js,.cjs,.json,.yml,.yaml}"])) ||
    (await textOf(repo, "package.json")).includes('"eslintConfig"');
  if (!isSetUp) return undefined;
  return { command: `${await runner(repo)}eslint --format json .`, format: "eslint", highestStatus: 1 };
}

async function ruff(repo: Files): Promise<KnownLinter | undefined> {
  const isSetUp =
    (await hasFile(repo, ["{,.}ruff.toml"])) || /^\[tool\.ruff[\].]/m.test(await textOf(repo, "pyproject.toml"));
  // With `fix = true` in its settings, Ruff would rewrite the files and report only what is left.
  const command = "ruff check --no-fix --no-fix-only --no-unsafe-fixes --no-cache --output-format json";
  return isSetUp ? { command, format: "ruff", highestStatus: 1 } : undefined;
}

async function tsc(repo: Files): Promise<KnownLinter | undefined> {
  const settings = await textOf(repo, "tsconfig.json");
  if (settings === "") return undefined;
  // Settings that only list other projects check nothing unless those are built.
  const mode = /"references"\s*:\s*\[\s*\{/.test(settings) ? "--build --force" : "--noEmit";
  return { command: `${await runner(repo)}tsc ${mode} --pretty false`, format: "lines", highestStatus: 2 };
}

async function mypy(repo: Files): Promise<KnownLinter | undefined> {
  for (const path of ["mypy.ini", ".mypy.ini", "pyproject.toml", "setup.cfg"]) {
    const section = /^\[(?:tool\.)?mypy\]([\s\S]*?)(?=^\[|(?![\s\S]))/m.exec(await textOf(repo, path))?.[1];
    if (section === undefined) continue;
    const namesFiles = /^(?:files|packages|modules)\s*[=:]/m.test(section);
    const folder = (await hasFile(repo, ["src/**/*.py"])) ? " src" : " .";
    const command = `mypy --no-pretty --show-error-codes --cache-dir /dev/null${namesFiles ? "" : folder}`;
    return { command, format: "lines", highestStatus: 1 };
  }
  return undefined;
}

/** Yarn may install no node_modules. */
async function runner(repo: Files): Promise<string> {
  return (await repo.exists(".yarnrc.yml")) ? "yarn run " : "";
}

async function textOf(repo: Files, path: string): Promise<string> {
  return (await repo.kind(path)) === "file" ? repo.read(path) : "";
}
