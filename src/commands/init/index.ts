import { existsSync } from "node:fs";
import { join, posix, resolve } from "node:path";
import { problemWithName } from "../../config/check-names.js";
import { type ConfigDirectory, discover } from "../../config/find-config-files.js";
import { loadTarget } from "../../config/load-target.js";
import { inside, shown } from "../../config/read-files.js";
import { UserError } from "../../core/errors.js";
import { STATE_FOLDER } from "../../core/paths.js";
import { type Checkout, findCheckout, ignoredAmong } from "../../git/checkout.js";
import { gitList } from "../../git/run-git.js";
import type { InitFile, InitResult } from "../../report/init-text.js";
import type { Invocation } from "../../runtime/session.js";
import { readyMade } from "../../tasks/ready-made.js";
import { type Choices, choose, type Dialogue, UNKNOWN_USES } from "./ask-choices.js";
import { nextSteps } from "./next-steps.js";
import { describeSurvey, offersFor, surveyOf } from "./offer-tasks.js";
import { newTaskFiles, targetFile } from "./starter-files.js";
import { reviewWorkflow, runWorkflow } from "./workflows.js";
import { create, markGenerated } from "./write-files.js";

export type InitRequest = { uses?: string; newTask?: string; dialogue?: Dialogue };

/** `directory` is the config directory, from the top of the repository. */
type Site = { checkout: Checkout; config: ConfigDirectory; directory: string };
type Done = Pick<InitResult, "files" | "next">;

/** Sets a repository up, or starts a task in it. It overwrites nothing. */
export async function init(invocation: Invocation, request: InitRequest): Promise<InitResult> {
  const { tasks, targets = [], model, provider, baseUrl } = invocation.options;
  const { newTask, uses } = request;
  const site = await openSite(invocation);
  for (const name of [...targets, ...(newTask === undefined ? [] : [newTask])]) {
    const problem = /^_/.test(name)
      ? `A name that starts with "_", as ${name} does, is passed over.`
      : problemWithName(name);
    if (problem) throw new UserError(problem);
  }
  if (newTask !== undefined && (site.config.tasks.has(newTask) || Object.hasOwn(readyMade, newTask)))
    throw new UserError(`There is a task "${newTask}" already. Choose another id.`);

  const setsUp = newTask === undefined || [tasks, model, provider, baseUrl, uses].some(Boolean);
  const setUp = setsUp ? await setUpRepository(invocation, request, site) : undefined;
  const parts = [newTask === undefined ? undefined : startTask(site, newTask, setsUp), setUp].flatMap(
    (each) => each ?? [],
  );
  const files = parts.flatMap((part) => part.files);
  const ignored = await ignoredAmong(site.checkout, [
    ...files.map(({ path }) => path),
    `${STATE_FOLDER}/task/open.json`,
  ]);
  const unignore = ignored.map((path) => (path.startsWith(STATE_FOLDER) ? `${STATE_FOLDER}/` : path)).join(", ");
  const first = unignore ? [`Git ignores what has to be committed: ${unignore}. Change .gitignore.`] : [];
  return { ok: true, problems: [], files, next: [...first, ...parts.flatMap((part) => part.next)] };
}

async function openSite({ cwd, env, options }: Invocation): Promise<Site> {
  const checkout = await findCheckout(cwd, env);
  const path = options.config ? resolve(cwd, options.config) : join(checkout.top, "ai-tasks");
  const config: ConfigDirectory = existsSync(path)
    ? await discover(checkout.top, cwd, path)
    : { path, exists: false, tasks: new Map(), targets: new Map() };
  const directory = inside(checkout.top, config.path);
  if (directory === undefined) throw new UserError(`${path} is outside the repository, so no workflow could read it.`);
  return { checkout, config, directory };
}

async function setUpRepository({ options, env }: Invocation, request: InitRequest, site: Site): Promise<Done> {
  const { checkout, config } = site;
  const survey = surveyOf(await gitList(checkout, ["ls-files", "-z", "--cached", "--others", "--exclude-standard"]));
  const offers = offersFor(survey);
  const started = request.newTask === undefined ? [] : [request.newTask];
  const own = [...config.tasks.keys(), ...started];
  if (!options.tasks) request.dialogue?.say(describeSurvey(survey));
  const chosen = await choose({ ...options, uses: request.uses }, offers, own, env, request.dialogue);
  // With no target every task of the repository's own runs, and writing one must not switch those off.
  const tasks = [...new Set([...chosen.tasks, ...(config.targets.size === 0 ? own : started)])];

  // What is there may turn out to be unreadable, so it is read before anything is created.
  const keptTarget = await keepTarget(site, tasks);
  const attributes = markGenerated(checkout.top);
  const workflows = writeWorkflows(site, chosen);
  const targetPath = posix.join(site.directory, "targets", `${options.targets?.[0] ?? "repository"}.yml`);
  const target = keptTarget ?? {
    files: [create(checkout.top, targetPath, targetFile(tasks, offers, chosen.uses))],
    next: [],
  };
  return {
    files: [...workflows.files, ...target.files, attributes],
    next: [...target.next, ...workflows.next, ...nextSteps({ ...chosen, tasks }, offers)],
  };
}

function writeWorkflows({ checkout: { top }, directory }: Site, { uses, model, provider, baseUrl }: Choices): Done {
  const config = directory === "ai-tasks" ? undefined : directory || ".";
  const choice = { uses, inputs: { config, model, provider, "base-url": baseUrl } };
  const write = (name: string, text: string): InitFile => {
    const twin = `.github/workflows/${name}.yaml`;
    return create(top, existsSync(join(top, twin)) ? twin : `.github/workflows/${name}.yml`, text);
  };
  const run = write("ai-tasks", runWorkflow(choice));
  const files = [run, write("ai-tasks-review", reviewWorkflow(choice))];
  const next: string[] = [];
  if (run.action === "kept" && (model || provider || baseUrl))
    next.push(`${run.path} was there, so it lacks what you chose now. Edit it, or delete it and run this again.`);
  if (uses === UNKNOWN_USES && files.some(({ action }) => action === "created"))
    next.push("In the workflows, replace OWNER with the owner of the ai-tasks-action repository.");
  return { files, next };
}

/** Undefined where there is no target yet. */
async function keepTarget({ checkout: { top }, config }: Site, tasks: string[]): Promise<Done | undefined> {
  const targets = await Promise.all([...config.targets].map(([name, files]) => loadTarget(top, name, files)));
  const path = targets[0]?.origin.file;
  if (path === undefined) return undefined;
  const unlisted = tasks.filter((id) => !targets.some(({ entries }) => entries.has(id)));
  return { files: [{ path, action: "kept" }], next: unlisted.length > 0 ? [howToEnable(path, unlisted)] : [] };
}

function howToEnable(target: string, ids: string[]): string {
  return `To have ${ids.join(" and ")} run every night, add to the tasks in ${target}:\n${ids.map((id) => `  ${id}: {}`).join("\n")}`;
}

function startTask({ checkout: { top }, config, directory }: Site, id: string, isEnabled: boolean): Done {
  const folder = posix.join(directory, "tasks", id);
  const files = Object.entries(newTaskFiles(id)).map(([path, text]) => create(top, `${folder}/${path}`, text));
  const [target] = [...config.targets.values()].flat();
  const only = `--task ${id}${directory === "ai-tasks" ? "" : ` --config ${directory || "."}`}`;
  const next = [
    `The task reports vague link text for now. Make it yours in ${folder}/task.md, and its case too.`,
    `Measure it, with AI_TASKS_MODEL and AI_TASKS_API_KEY set: ai-tasks test ${only}`,
    `Try it on the repository: ai-tasks ${only} --max-units 5`,
  ];
  if (!isEnabled && target) next.push(howToEnable(shown(top, target), [id]));
  else if (!isEnabled && !config.exists)
    next.push("Only your own tasks run now. To add broken-links and the workflows: ai-tasks init");
  return { files, next };
}
