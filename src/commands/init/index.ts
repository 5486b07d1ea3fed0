import { existsSync } from "node:fs";
import { join, posix, resolve } from "node:path";
import { problemWithName } from "../../config/check-names.js";
import { type ConfigDirectory, findConfigFiles } from "../../config/find-config-files.js";
import { loadTarget } from "../../config/load-target.js";
import { inside, shown } from "../../config/read-files.js";
import { UserError } from "../../core/errors.js";
import { STATE_FOLDER } from "../../core/paths.js";
import { type Checkout, findCheckout, ignoredAmong } from "../../git/checkout.js";
import { gitList } from "../../git/run-git.js";
import type { InitFile, InitResult } from "../../report/init-text.js";
import type { Invocation } from "../../runtime/session.js";
import { readyMade } from "../../tasks/ready-made.js";
import { askChoices, type Choices, type TerminalUser, UNKNOWN_USES } from "./ask-choices.js";
import { nextSteps } from "./next-steps.js";
import { countFiles, describeFileCounts, offersFor } from "./offer-tasks.js";
import { newTaskFiles, targetFile } from "./starter-files.js";
import { suggestionsWorkflow } from "./suggestions-workflow.js";
import { reviewWorkflow, runWorkflow } from "./workflows.js";
import { createFile, markGenerated } from "./write-files.js";

export type InitRequest = { uses?: string; newTask?: string; user?: TerminalUser };

/** `directory` is the config directory, from the top of the repository. */
type Repository = { checkout: Checkout; config: ConfigDirectory; directory: string };
/** The files that one part of the set-up wrote or kept, and what it leaves for the user to do. */
type Changes = Pick<InitResult, "files" | "next">;

/** Sets a repository up, or starts a task in it. It overwrites nothing. */
export async function init(invocation: Invocation, request: InitRequest): Promise<InitResult> {
  const { tasks, targets = [], model, provider, baseUrl } = invocation.options;
  const { newTask, uses } = request;
  const repository = await openRepository(invocation);
  for (const name of targets) checkName(name);
  if (newTask !== undefined) {
    checkName(newTask);
    if (repository.config.tasks.has(newTask) || Object.hasOwn(readyMade, newTask)) {
      throw new UserError(`There is a task "${newTask}" already. Choose another id.`);
    }
  }

  const setsUp =
    newTask === undefined || [tasks, model, provider, baseUrl, uses, invocation.options.suggest].some(Boolean);
  const parts: Changes[] = [];
  // The set-up may be broken off at a question, so it runs before the new task is written, though it is listed after.
  if (setsUp) parts.push(await setUpRepository(invocation, request, repository));
  if (newTask !== undefined) parts.unshift(startTask(repository, newTask, setsUp));
  const files = parts.flatMap((part) => part.files);
  const next = [...(await adviceOnIgnoredFiles(repository.checkout, files)), ...parts.flatMap((part) => part.next)];
  return { ok: true, problems: [], files, next };
}

function checkName(name: string): void {
  if (name.startsWith("_")) throw new UserError(`A name that starts with "_", as ${name} does, is passed over.`);
  const problem = problemWithName(name);
  if (problem) throw new UserError(problem);
}

async function adviceOnIgnoredFiles(checkout: Checkout, files: InitFile[]): Promise<string[]> {
  const sampleStateFile = `${STATE_FOLDER}/task/open.json`;
  const ignored = await ignoredAmong(checkout, [...files.map(({ path }) => path), sampleStateFile]);
  if (ignored.length === 0) return [];
  const names = ignored.map((path) => (path.startsWith(STATE_FOLDER) ? `${STATE_FOLDER}/` : path));
  return [`Git ignores what has to be committed: ${names.join(", ")}. Change .gitignore.`];
}

async function openRepository({ cwd, env, options }: Invocation): Promise<Repository> {
  const checkout = await findCheckout(cwd, env);
  const path = options.config ? resolve(cwd, options.config) : join(checkout.top, "ai-tasks");
  const config: ConfigDirectory = existsSync(path)
    ? await findConfigFiles(checkout.top, cwd, path)
    : { path, exists: false, tasks: new Map(), targets: new Map() };
  const directory = inside(checkout.top, config.path);
  if (directory === undefined) throw new UserError(`${path} is outside the repository, so no workflow could read it.`);
  return { checkout, config, directory };
}

async function setUpRepository(
  { options, env }: Invocation,
  request: InitRequest,
  repository: Repository,
): Promise<Changes> {
  const { checkout, config } = repository;
  const fileCounts = countFiles(
    await gitList(checkout, ["ls-files", "-z", "--cached", "--others", "--exclude-standard"]),
  );
  const offers = offersFor(fileCounts);
  const newTasks = request.newTask === undefined ? [] : [request.newTask];
  const ownTasks = [...config.tasks.keys(), ...newTasks];
  if (!options.tasks) request.user?.say(describeFileCounts(fileCounts));
  const chosen = await askChoices({ ...options, uses: request.uses }, offers, ownTasks, env, request.user);
  // With no target every task of the repository's own runs, and writing one must not switch those off.
  const tasks = [...new Set([...chosen.tasks, ...(config.targets.size === 0 ? ownTasks : newTasks)])];

  // An existing target or .gitattributes may be unreadable, so both are read before the other files are created.
  const keptTarget = await keepExistingTarget(repository, tasks);
  const attributes = markGenerated(checkout.top);
  const workflows = writeWorkflows(repository, chosen, options.suggest);
  const targetPath = posix.join(repository.directory, "targets", `${options.targets?.[0] ?? "repository"}.yml`);
  const target = keptTarget ?? {
    files: [createFile(checkout.top, targetPath, targetFile(tasks, offers, chosen.uses))],
    next: [],
  };
  return {
    files: [...workflows.files, ...target.files, attributes],
    next: [...target.next, ...workflows.next, ...nextSteps({ ...chosen, tasks }, offers)],
  };
}

/** What to give as `config`, or undefined for the default directory. */
function configInput(directory: string): string | undefined {
  return directory === "ai-tasks" ? undefined : directory || ".";
}

function writeWorkflows(
  { checkout: { top }, directory }: Repository,
  { uses, model, provider, baseUrl }: Choices,
  suggests = false,
): Changes {
  const config = configInput(directory);
  const choice = { uses, inputs: { config, model, provider, "base-url": baseUrl } };
  const write = (name: string, text: string): InitFile => {
    const yamlPath = `.github/workflows/${name}.yaml`;
    return createFile(top, existsSync(join(top, yamlPath)) ? yamlPath : `.github/workflows/${name}.yml`, text);
  };
  const run = write("ai-tasks", runWorkflow(choice));
  const files = [run, write("ai-tasks-review", reviewWorkflow(choice))];
  if (suggests) files.push(write("ai-tasks-suggestions", suggestionsWorkflow(choice)));
  const next: string[] = [];
  if (run.action === "kept" && (model || provider || baseUrl)) {
    next.push(`${run.path} was there, so it lacks what you chose now. Edit it, or delete it and run this again.`);
  }
  if (uses === UNKNOWN_USES && files.some(({ action }) => action === "created")) {
    next.push("In the workflows, replace OWNER with the owner of the ai-tasks-action repository.");
  }
  return { files, next };
}

/** Undefined where there is no target yet. */
async function keepExistingTarget(
  { checkout: { top }, config }: Repository,
  tasks: string[],
): Promise<Changes | undefined> {
  const targets = await Promise.all([...config.targets].map(([name, files]) => loadTarget(top, name, files)));
  const path = targets[0]?.origin.file;
  if (path === undefined) return undefined;
  const unlisted = tasks.filter((id) => !targets.some(({ entries }) => entries.has(id)));
  return { files: [{ path, action: "kept" }], next: unlisted.length > 0 ? [howToEnable(path, unlisted)] : [] };
}

function howToEnable(target: string, ids: string[]): string {
  const entries = ids.map((id) => `  ${id}: {}`).join("\n");
  return `To have ${ids.join(" and ")} run every night, add to the tasks in ${target}:\n${entries}`;
}

function startTask({ checkout: { top }, config, directory }: Repository, id: string, isEnabled: boolean): Changes {
  const folder = posix.join(directory, "tasks", id);
  const files = Object.entries(newTaskFiles(id)).map(([path, text]) => createFile(top, `${folder}/${path}`, text));
  const [target] = [...config.targets.values()].flat();
  const configPath = configInput(directory);
  const flags = configPath === undefined ? `--task ${id}` : `--task ${id} --config ${configPath}`;
  const next = [
    `The task reports vague link text for now. Make it yours in ${folder}/task.md, and its case too.`,
    `Measure it, with AI_TASKS_MODEL and AI_TASKS_API_KEY set: ai-tasks test ${flags}`,
    `Try it on the repository: ai-tasks ${flags} --max-units 5`,
  ];
  if (!isEnabled && target) next.push(howToEnable(shown(top, target), [id]));
  else if (!isEnabled && !config.exists) {
    next.push("Only your own tasks run now. To add broken-links and the workflows: ai-tasks init");
  }
  return { files, next };
}
