import type { Files, Repo } from "../../index.js";
import { readNodeProject } from "../node-scripts.js";
import { hasSettings, mypyKnowsItsFiles } from "../project-tools.js";
import { hasFile, textsOf } from "../tool-commands.js";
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
  if (!(await hasSettings(repo, "eslint"))) return undefined;
  return { command: `${await runner(repo)}eslint --format json .`, format: "eslint", highestStatus: 1 };
}

async function ruff(repo: Files): Promise<KnownLinter | undefined> {
  if (!(await hasSettings(repo, "ruff"))) return undefined;
  // With `fix = true` in its settings, Ruff would rewrite the files and report only what is left.
  const command = "ruff check --no-fix --no-fix-only --no-unsafe-fixes --no-cache --output-format json";
  return { command, format: "ruff", highestStatus: 1 };
}

async function tsc(repo: Files): Promise<KnownLinter | undefined> {
  if (!(await hasSettings(repo, "tsc"))) return undefined;
  // Settings that only list other projects check nothing unless those are built.
  const mode = /"references"\s*:\s*\[\s*\{/.test(await textsOf(repo, "tsconfig.json")) ? "--build --force" : "--noEmit";
  return { command: `${await runner(repo)}tsc ${mode} --pretty false`, format: "lines", highestStatus: 2 };
}

async function mypy(repo: Files): Promise<KnownLinter | undefined> {
  if (!(await hasSettings(repo, "mypy"))) return undefined;
  const folder = (await hasFile(repo, ["src/**/*.py"])) ? " src" : " .";
  const files = (await mypyKnowsItsFiles(repo)) ? "" : folder;
  return {
    command: `mypy --no-pretty --show-error-codes --cache-dir /dev/null${files}`,
    format: "lines",
    highestStatus: 1,
  };
}

/** Yarn may install no node_modules. */
async function runner(repo: Files): Promise<string> {
  const project = await readNodeProject(repo).catch(() => undefined);
  return project?.manager === "yarn" ? "yarn run " : "";
}
