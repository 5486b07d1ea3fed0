import { posix } from "node:path";
import { problemWithName } from "../../config/check-names.js";
import { shown } from "../../config/read-files.js";
import { UserError } from "../../core/errors.js";
import { STATE_FOLDER } from "../../core/paths.js";
import { type Checkout, ignoredAmong } from "../../git/checkout.js";
import type { InitFile, InitResult } from "../../report/init-text.js";
import type { Invocation } from "../../runtime/session.js";
import { readyMade } from "../../tasks/ready-made.js";
import { formatterStyle } from "./ignore/formatter-style.js";
import { readProject } from "./ignore/index.js";
import { configInput, openRepository, type Repository } from "./open-repository.js";
import { type InitRequest, planSetUp } from "./plan-set-up.js";
import { WorkingFiles } from "./project-files.js";
import { keepToolsFromOurFiles, setUp } from "./set-up.js";
import { newTaskFiles } from "./starter-files.js";
import { type Changes, createFile, joinChanges } from "./write-files.js";
import { howToEnable } from "./write-target.js";

/** Sets a repository up, or starts a task in it. Run again, it renews what it wrote, and keeps what people have changed. */
export async function init(invocation: Invocation, request: InitRequest): Promise<InitResult> {
  const { tasks, targets = [], model, provider, baseUrl, suggest } = invocation.options;
  const { newTask, uses } = request;
  const repository = await openRepository(invocation);
  for (const name of targets) checkName(name);
  if (newTask !== undefined) {
    checkName(newTask);
    if (repository.config.tasks.has(newTask) || Object.hasOwn(readyMade, newTask)) {
      throw new UserError(`There is a task "${newTask}" already. Choose another id.`);
    }
  }

  const setsUp = newTask === undefined || [tasks, model, provider, baseUrl, uses, suggest].some(Boolean);
  // This may be broken off at a question, so nothing is written before it.
  const plan = setsUp ? await planSetUp(invocation, request, repository) : undefined;
  const started = newTask === undefined ? [] : [await startTask(repository, newTask, setsUp)];
  const { commands = [], ...rest }: Changes & Partial<InitResult> = plan
    ? await setUp(invocation, request, repository, plan)
    : await keepToolsFromOurFiles(repository, request, await WorkingFiles.of(repository.checkout), []);
  const { files, next } = joinChanges([...started, rest]);
  return {
    ok: true,
    problems: [],
    files,
    commands,
    next: [...(await adviceOnIgnoredFiles(repository.checkout, files)), ...next],
  };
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

async function startTask(repository: Repository, id: string, isEnabled: boolean): Promise<Changes> {
  const { checkout, config, directory } = repository;
  const { top } = checkout;
  const { quote } = await formatterStyle(await readProject(await WorkingFiles.of(checkout)));
  const folder = posix.join(directory, "tasks", id);
  const files = Object.entries(newTaskFiles(id, quote)).map(([path, text]) =>
    createFile(top, `${folder}/${path}`, text),
  );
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
