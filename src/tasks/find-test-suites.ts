import type { FileUnit, TaskFacts } from "../index.js";
import { NOT_OURS } from "./file-kinds.js";
import { asCommand, readNodeProject, scriptCommand, splitTestScript } from "./node-scripts.js";
import { type ProjectFiles, WITH_VENV } from "./tool-commands.js";

/** A test command of the target's root, and the source files that it can test. */
export type Suite = { command: string; covers: RegExp };

type Ecosystem = { covers: RegExp; find(repo: ProjectFiles): Promise<string | undefined> };

/** The flags keep each tool from asking for a network that the sandbox does not have. */
const ECOSYSTEMS: Ecosystem[] = [
  { covers: /\.(?:[cm]?[jt]s|[jt]sx)$/, find: nodeCommand },
  { covers: /\.py$/, find: pythonCommand },
  { covers: /\.go$/, find: (repo) => ifFilesExist(repo, ["go.mod", "**/*_test.go"], "go test ./...") },
  { covers: /\.rs$/, find: (repo) => ifFilesExist(repo, ["Cargo.toml"], "cargo test --offline --workspace") },
  { covers: /\.rb$/, find: rubyCommand },
  { covers: /\.php$/, find: (repo) => ifFilesExist(repo, ["phpunit{,.dist}.xml{,.dist}"], "vendor/bin/phpunit") },
  { covers: /\.(?:java|kt)$/, find: jvmCommand },
  { covers: /\.cs$/, find: (repo) => ifFilesExist(repo, ["*.{sln,slnx}", "**/*Tests.cs"], "dotnet test --no-restore") },
  { covers: /\.swift$/, find: (repo) => ifFilesExist(repo, ["Package.swift", "Tests/**/*.swift"], "swift test") },
  { covers: /\.ex$/, find: (repo) => ifFilesExist(repo, ["mix.exs", "test/**/*_test.exs"], "mix test") },
];

/** One suite for each ecosystem that has tests at the target's root. */
export async function findSuites(repo: ProjectFiles): Promise<Suite[]> {
  const suites: Suite[] = [];
  for (const { covers, find } of ECOSYSTEMS) {
    const command = await find(repo);
    if (command) suites.push({ command, covers });
  }
  return suites;
}

export async function findVerify({ repo }: { repo: ProjectFiles }): Promise<string[]> {
  return (await findSuites(repo)).map(({ command }) => command);
}

/**
 * Declines a fix that no test command would check: `npm test` passing says nothing about a Python file beside it. A
 * command that a person set is trusted to cover every file.
 */
export function whyUntested(task: TaskFacts, suites: Suite[], { path }: FileUnit): { declined: string } | undefined {
  const commandsWereDetected = task.verify.join("\n") === suites.map(({ command }) => command).join("\n");
  if (!commandsWereDetected || suites.some(({ covers }) => covers.test(path))) return undefined;
  return {
    declined: `No fix was tried, because no test command was found for the language of ${path}. Set verify in the target.`,
  };
}

/** The command, if each glob matches a file. */
async function ifFilesExist(repo: ProjectFiles, globs: string[], command: string): Promise<string | undefined> {
  for (const glob of globs) {
    const matches = await repo.list(glob, { ignore: NOT_OURS });
    if (matches.length === 0) return undefined;
  }
  return command;
}

async function nodeCommand(repo: ProjectFiles): Promise<string | undefined> {
  const project = await readNodeProject(repo);
  if (!project) return undefined;
  // What `npm init` writes, and what people put in its place, runs no test.
  const steps = (project.scripts.get("test") ?? "").replace(/"[^"]*"|'[^']*'/g, "").split(/&&|\|\||;/);
  if (steps.every((step) => /^\s*(?:echo\b.*|exit\b.*|true|:)?\s*$/.test(step))) return undefined;
  // Code that is broken on purpose has to fail a test, and not the linter that the script runs first.
  const { tests, checks } = splitTestScript(project);
  if (checks.length > 0 && tests.length > 0)
    return tests.map((step) => `CI=true ${asCommand(project, step)}`).join(" && ");
  // CI keeps a test runner from watching.
  return `CI=true ${scriptCommand(project, "test")}`;
}

async function pythonCommand(repo: ProjectFiles): Promise<string | undefined> {
  const tests = await repo.list(["**/test_*.py", "**/*_test.py", "**/tests.py"], { ignore: NOT_OURS });
  const [first] = tests;
  if (first === undefined) return undefined;
  const python = `${WITH_VENV} python3`;
  const settings = await repo.list(["{pyproject.toml,setup.cfg,setup.py,tox.ini,Pipfile}", "*requirements*.txt"]);
  const texts = await Promise.all(settings.map((path) => repo.read(path).catch(() => "")));
  const pytest = `${python} -m pytest -q`;
  if (texts.some((text) => text.includes("pytest"))) return pytest;
  if (await ifFilesExist(repo, ["{pytest.ini,{,test/,tests/}conftest.py}"], pytest)) return pytest;
  if (await repo.exists("manage.py")) return `${python} manage.py test`;
  // unittest passes when it finds no test, so it is chosen only where it is sure to find them all.
  const folder = /^tests?\//.exec(first)?.[0] ?? "";
  const findsAll = tests.every((path) => path.startsWith(`${folder}test_`) && !path.includes("/", folder.length));
  const isUnittest = findsAll && (await repo.read(first).catch(() => "")).includes("TestCase");
  return isUnittest ? `${python} -m unittest discover -s ${folder || "."}` : undefined;
}

async function rubyCommand(repo: ProjectFiles): Promise<string | undefined> {
  return (
    (await ifFilesExist(repo, ["Gemfile", "spec/**/*_spec.rb"], "bundle exec rspec")) ??
    ifFilesExist(repo, ["Gemfile", "Rakefile", "test/**/*.rb"], "bundle exec rake test")
  );
}

async function jvmCommand(repo: ProjectFiles): Promise<string | undefined> {
  const tests = "**/src/test/**";
  return (
    (await ifFilesExist(repo, ["gradlew", tests], "./gradlew --offline test")) ??
    (await ifFilesExist(repo, ["mvnw", tests], "./mvnw --offline --batch-mode test")) ??
    ifFilesExist(repo, ["pom.xml", tests], "mvn --offline --batch-mode test")
  );
}
