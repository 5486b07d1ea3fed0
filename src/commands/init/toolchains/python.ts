import { parse } from "smol-toml";
import { fromTop } from "../../../core/paths.js";
import { NOT_OURS } from "../../../tasks/file-kinds.js";
import { findSuites } from "../../../tasks/find-test-suites.js";
import { usesTool } from "../../../tasks/project-tools.js";
import { hasFile, type ProjectFiles, quoted, textsOf } from "../../../tasks/tool-commands.js";
import { nearest, type Place, type Toolchain } from "./toolchain.js";

const SETUP_PYTHON = "actions/setup-python@ece7cb06caefa5fff74198d8649806c4678c61a1 # v6.3.0";

const PURPOSES = "dev|develop|development|test|tests|testing|lint|linting|typing|types|mypy";
/** The names of the extras and groups that hold what tests and linters need. */
const FOR_CHECKS = new RegExp(`^(?:${PURPOSES})$`);
const REQUIREMENTS = [
  "{,test/,tests/}requirements.txt",
  `requirements{-,_,.,/}@(base|${PURPOSES}).txt`,
  `@(${PURPOSES}){-,_}requirements.txt`,
];
const CHECKERS = ["ruff", "black", "isort", "flake8", "mypy"] as const;

/** What pyproject.toml, setup.cfg and setup.py say. `listed` is the text of the chosen extras and groups. */
type Project = { isPackage: boolean; extras: string[]; groups: string[]; listed: string; isWorkspace: boolean };

export async function pythonToolchain(place: Place): Promise<Toolchain | undefined> {
  const repo = place.files.below(place.root);
  if ((await repo.list("**/*.py", { ignore: NOT_OURS })).length === 0) return undefined;
  const tools = await toolsOf(repo);
  const hasManifest = await hasFile(repo, ["{pyproject.toml,setup.py}", ...REQUIREMENTS]);
  const hasTests = (await findSuites(repo).catch(() => [])).some(({ covers }) => covers.test(".py"));
  if (!hasManifest && !hasTests && tools.length === 0) return undefined;
  return {
    language: "Python",
    action: { uses: SETUP_PYTHON, with: await pythonVersion(place) },
    ...(await commandsOf(place, await readProject(repo), tools)),
    folder: place.root,
    ownStep: /setup-python|\b(?:pip3?|uv|poetry|pdm|pipenv|conda|hatch)\b/,
  };
}

async function commandsOf(
  place: Place,
  project: Project,
  tools: string[],
): Promise<Pick<Toolchain, "prepare" | "install" | "locally">> {
  const repo = place.files.below(place.root);
  const { extras, groups, isPackage, isWorkspace } = project;
  const flags = (flag: string, values: string[]): string[] => values.map((value) => `${flag} ${quoted(value)}`);
  // A project may leave its linters to pre-commit or tox, whose copies our commands cannot reach.
  const installRest = (installer: string, listed: string): string[] => {
    const rest = tools.filter((tool) => !new RegExp(`(?:^|")${tool}(?![\\w-])`, "im").test(listed));
    return rest.length > 0 ? [`${installer} install ${rest.join(" ")}`] : [];
  };

  const lock = await nearest(place, ["uv.lock", "poetry.lock"]);
  if (lock?.name === "uv.lock") {
    const sync = [
      "uv sync --frozen",
      ...(isWorkspace ? ["--all-packages"] : []),
      ...flags("--extra", extras),
      ...flags("--group", groups),
    ];
    // A member of a workspace would use the environment at the top, where its commands do not look.
    const environment = lock.folder === place.root ? "" : 'UV_PROJECT_ENVIRONMENT="$PWD/.venv" ';
    return {
      prepare: ["pip install uv"],
      install: [environment + sync.join(" "), ...installRest("uv pip", project.listed)],
    };
  }
  if (lock) {
    const install = ["POETRY_VIRTUALENVS_IN_PROJECT=true poetry install", ...flags("--extras", extras)].join(" ");
    return { prepare: ["pip install poetry"], install: [install, ...installRest(".venv/bin/pip", project.listed)] };
  }

  const files = await repo.list(REQUIREMENTS);
  const self = isPackage ? [`-e ${quoted(extras.length > 0 ? `.[${extras.join(",")}]` : ".")}`] : [];
  // One at a time, since a file with hashes cannot be installed together with anything that has none.
  const installs = [...flags("-r", files), [...self, ...flags("--group", groups)].join(" ")].filter(Boolean);
  const listed = `${project.listed}\n${await textsOf(repo, REQUIREMENTS)}`;
  return {
    locally: "python3 -m venv .venv && . .venv/bin/activate",
    prepare: groups.length > 0 ? ["pip install --upgrade pip"] : [],
    install: [...installs.map((what) => `pip install ${what}`), ...installRest("pip", listed)],
  };
}

/** The programs that the tasks' commands will call. */
async function toolsOf(repo: ProjectFiles): Promise<string[]> {
  const suites = await findSuites(repo).catch(() => []);
  const tools: string[] = suites.some(({ command }) => command.includes("-m pytest")) ? ["pytest"] : [];
  for (const tool of CHECKERS) {
    if (await usesTool(repo, tool)) tools.push(tool);
  }
  return tools;
}

async function readProject(repo: ProjectFiles): Promise<Project> {
  const pyproject = tomlIfValid(await textsOf(repo, "pyproject.toml"));
  const forChecks = (table: unknown): [string, unknown][] =>
    Object.entries(Object(table)).filter(([name]) => FOR_CHECKS.test(name));
  const extras = forChecks(Object(pyproject.project)["optional-dependencies"]);
  const groups = forChecks(pyproject["dependency-groups"]);
  const setup = await textsOf(repo, "setup.{cfg,py}");
  // setup.py is code, so this is a guess. pip only warns of an extra that does not exist.
  const afterHeading = /extras_require[\s\S]*/.exec(setup)?.[0] ?? "";
  const olderExtras = afterHeading.match(new RegExp(`(?<=^|["'])(?:${PURPOSES})(?= *=|["']\\s*:)`, "gm")) ?? [];
  return {
    isPackage: "project" in pyproject || "build-system" in pyproject || (await repo.exists("setup.py")),
    extras: [...new Set([...extras.map(([name]) => name), ...olderExtras])],
    groups: groups.map(([name]) => name),
    listed: JSON.stringify([...extras, ...groups].map(([, requirements]) => requirements)),
    isWorkspace: "workspace" in Object(Object(pyproject.tool).uv),
  };
}

/** The install step will say what is wrong with a file that cannot be read. */
function tomlIfValid(text: string): Record<string, unknown> {
  try {
    return parse(text);
  } catch {
    return {};
  }
}

async function pythonVersion(place: Place): Promise<Record<string, string>> {
  // For pyenv, .python-version may name an environment in a version's place.
  const file =
    (await nearest(place, [".python-version"], /^(?:pypy)?\d/m)) ??
    (await nearest(place, [".tool-versions"], /^python\s/m));
  if (file) return { "python-version-file": file.path };
  const namesVersion = /^(?:requires-)?python *=/m.test(await textsOf(place.files.below(place.root), "pyproject.toml"));
  return namesVersion ? { "python-version-file": fromTop(place.root, "pyproject.toml") } : { "python-version": "3.x" };
}
