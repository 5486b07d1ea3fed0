import { parseDocument } from "yaml";
import { NOT_OURS } from "./file-kinds.js";
import { mypyKnowsItsFiles, pythonSettingsOf, usesTool } from "./project-tools.js";
import {
  automationOf,
  type FoundChecks,
  onOwnFiles,
  type ProjectFiles,
  quoted,
  textsOf,
  WITH_VENV,
} from "./tool-commands.js";

const MYPY_COMMAND =
  /^[ \t]*(?:commands *= *|(?:- )?run: *)?(?:python3? -m |(?:uv|poetry) run )?mypy((?: +[\w./-][\w./=-]*)+)(?: +\{posargs\})?\s*$/m;

export async function findPythonChecks(repo: ProjectFiles): Promise<FoundChecks> {
  const sources = await repo.list("**/*.py", { ignore: NOT_OURS });
  if (sources.length === 0) return { format: [], checks: [] };
  const settings = await pythonSettingsOf(repo);
  const automation = await automationOf(repo);
  const hookArguments = await preCommitArguments(repo);

  const found: FoundChecks = { format: [], checks: [] };
  const withArguments = (tool: string, rest: string): string =>
    [WITH_VENV, tool, ...(hookArguments.get(tool) ?? []), rest].join(" ").trim();
  const check = (tool: string, rest = ""): number => found.checks.push(withArguments(tool, rest));
  const format = (tool: string, rest: string): number =>
    found.format.push(onOwnFiles("pyi?", `${WITH_VENV} ${tool} --version`, withArguments(tool, rest)));

  if (await usesTool(repo, "ruff")) {
    // This sorts imports only where the project has chosen that rule.
    format("ruff", "check --fix-only --force-exclude");
    check("ruff", "check --no-fix");
  }
  if (await usesTool(repo, "isort")) {
    format("isort", "--filter-files");
    check("isort", "--check-only .");
  }
  // Many projects lint with Ruff and format with Black.
  if (/ruff["', -]+format|^\[(?:tool\.ruff\.)?format\]/m.test(`${settings}\n${automation}`)) {
    format("ruff", "format --force-exclude");
    check("ruff", "format --check");
  }
  if (await usesTool(repo, "black")) {
    format("black", "--quiet");
    check("black", "--check .");
  }
  if (await usesTool(repo, "flake8")) {
    // Given ".", it would go through the virtual environment too.
    const tops = new Set(sources.map((path) => quoted(`./${path.split("/")[0]}`)));
    check("flake8", [...tops].join(" "));
  }
  if (await usesTool(repo, "mypy")) check("mypy", await mypyArguments(repo, automation));
  if (await usesTool(repo, "pyright")) check("pyright");
  return found;
}

/** What tox, make or a workflow gives it, since mypy has to be told what to check. */
async function mypyArguments(repo: ProjectFiles, automation: string): Promise<string> {
  const given = MYPY_COMMAND.exec(automation)?.[1];
  if (given) return given.trim();
  return (await mypyKnowsItsFiles(repo)) ? "" : ".";
}

/** Some projects keep a tool's settings only in its hook, such as isort's profile. */
async function preCommitArguments(repo: ProjectFiles): Promise<Map<string, string[]>> {
  const byTool = new Map<string, string[]>();
  const text = await textsOf(repo, ".pre-commit-config.yaml");
  const { repos } = Object(parseDocument(text).toJS());
  for (const hook of [repos].flat().flatMap((each) => each?.hooks)) {
    if (!["black", "isort", "flake8", "mypy"].includes(hook?.id) || !Array.isArray(hook.args)) continue;
    const words: string[] = hook.args.map(String);
    byTool.set(hook.id, words.filter((word) => !/^--(?:check|check-only|diff)$/.test(word)).map(quoted));
  }
  return byTool;
}
