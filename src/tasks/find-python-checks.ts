import { parseDocument } from "yaml";
import type { Files } from "../index.js";
import { NOT_OURS } from "./file-kinds.js";
import { automationOf, type FoundChecks, hasFile, onOwnFiles, quoted, textsOf, WITH_VENV } from "./tool-commands.js";

const MYPY_COMMAND =
  /^[ \t]*(?:commands *= *|(?:- )?run: *)?(?:python3? -m |(?:uv|poetry) run )?mypy((?: +[\w./-][\w./=-]*)+)(?: +\{posargs\})?\s*$/m;

export async function findPythonChecks(repo: Files): Promise<FoundChecks> {
  const sources = await repo.list("**/*.py", { ignore: NOT_OURS });
  if (sources.length === 0) return { format: [], checks: [] };
  const settings = await textsOf(repo, "{pyproject.toml,setup.cfg,tox.ini,{,.}mypy.ini,{,.}ruff.toml}");
  // "black" is also the name of a profile of isort's.
  const automation = (await automationOf(repo)).replace(/--profile\W+black/g, "");
  const hookArguments = await preCommitArguments(repo);
  const uses = async (tool: string, ownFile?: string): Promise<boolean> =>
    new RegExp(`^\\[(?:tool[.:])?${tool}[\\].]`, "m").test(settings) ||
    new RegExp(`^[^#\\n]*(?<![\\w.-])${tool}(?![\\w.])`, "m").test(automation) ||
    (ownFile !== undefined && (await hasFile(repo, ownFile)));

  const found: FoundChecks = { format: [], checks: [] };
  const withArguments = (tool: string, rest: string): string =>
    [WITH_VENV, tool, ...(hookArguments.get(tool) ?? []), rest].join(" ").trim();
  const check = (tool: string, rest = ""): number => found.checks.push(withArguments(tool, rest));
  const format = (tool: string, rest: string): number =>
    found.format.push(onOwnFiles("pyi?", `${WITH_VENV} ${tool} --version`, withArguments(tool, rest)));

  if (await uses("ruff", "{,.}ruff.toml")) {
    // This sorts imports only where the project has chosen that rule.
    format("ruff", "check --fix-only --force-exclude");
    check("ruff", "check --no-fix");
  }
  if (await uses("isort", ".isort.cfg")) {
    format("isort", "--filter-files");
    check("isort", "--check-only .");
  }
  // Many projects lint with Ruff and format with Black.
  if (/ruff["', -]+format|^\[(?:tool\.ruff\.)?format\]/m.test(`${settings}\n${automation}`)) {
    format("ruff", "format --force-exclude");
    check("ruff", "format --check");
  }
  if (await uses("black")) {
    format("black", "--quiet");
    check("black", "--check .");
  }
  if (await uses("flake8", ".flake8")) {
    // Given ".", it would go through the virtual environment too.
    const tops = new Set(sources.map((path) => quoted(`./${path.split("/")[0]}`)));
    check("flake8", [...tops].join(" "));
  }
  if (await uses("mypy", "{,.}mypy.ini")) check("mypy", mypyArguments(settings, automation));
  if (await uses("pyright", "pyrightconfig.json")) check("pyright");
  return found;
}

/** What tox, make or a workflow gives it, since mypy has to be told what to check. */
function mypyArguments(settings: string, automation: string): string {
  const given = MYPY_COMMAND.exec(automation)?.[1];
  if (given) return given.trim();
  const section = settings.split(/^(?=\[)/m).find((text) => /^\[(?:tool\.)?mypy\]/.test(text)) ?? "";
  return /^(?:files|packages|modules) *=/m.test(section) ? "" : ".";
}

/** Some projects keep a tool's settings only in its hook, such as isort's profile. */
async function preCommitArguments(repo: Files): Promise<Map<string, string[]>> {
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
