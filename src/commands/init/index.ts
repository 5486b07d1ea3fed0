import { existsSync } from "node:fs";
import { join, posix, resolve } from "node:path";
import { type ConfigDirectory, discover } from "../../config/discover.js";
import { inside, shown } from "../../config/files.js";
import { problemWithName } from "../../config/names.js";
import { loadTarget } from "../../config/target.js";
import { UserError } from "../../core/errors.js";
import { STATE_FOLDER } from "../../core/paths.js";
import { type Checkout, findCheckout, ignoredAmong } from "../../git/checkout.js";
import { gitList } from "../../git/process.js";
import type { InitResult } from "../../report/init-text.js";
import { readyMade } from "../../tasks/ready-made.js";
import type { Invocation } from "../session.js";
import { choose, type Dialogue } from "./choices.js";
import { nextSteps } from "./next-steps.js";
import { offersFor } from "./offers.js";
import { newTaskFiles, targetFile } from "./starters.js";
import { reviewWorkflow, runWorkflow } from "./workflows.js";
import { create, markGenerated } from "./writing.js";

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
  const { checkout, config, directory } = site;
  const { top } = checkout;
  const offers = offersFor(await gitList(checkout, ["ls-files", "-z", "--cached", "--others", "--exclude-standard"]));
  const own = [...config.tasks.keys(), ...(request.newTask === undefined ? [] : [request.newTask])];
  const chosen = await choose({ ...options, uses: request.uses }, offers, own, env, request.dialogue);
  const inputs = {
    config: directory === "ai-tasks" ? undefined : directory || ".",
    model: chosen.model,
    provider: chosen.provider,
    "base-url": chosen.baseUrl,
  };
  // With no target every task of the repository's own runs, and writing one must not switch those off.
  const tasks = [...new Set([...chosen.tasks, ...(config.targets.size === 0 ? own : own.slice(config.tasks.size))])];
  const unlisted = await notInAnyTarget(site, tasks);
  const [target] = [...config.targets.values()].flat();
  const targetPath = posix.join(directory, "targets", `${options.targets?.[0] ?? "repository"}.yml`);
  const workflow = (name: string, text: string): Done["files"][number] => {
    const twin = `.github/workflows/${name}.yaml`;
    return create(top, existsSync(join(top, twin)) ? twin : `.github/workflows/${name}.yml`, text);
  };
  // First, since it is the one file that may turn out to be unreadable.
  const attributes = markGenerated(top);
  const files: Done["files"] = [
    workflow("ai-tasks", runWorkflow({ uses: chosen.uses, inputs })),
    workflow("ai-tasks-review", reviewWorkflow({ uses: chosen.uses, inputs })),
    target
      ? { path: shown(top, target), action: "kept" }
      : create(top, targetPath, targetFile(tasks, offers, chosen.uses)),
    attributes,
  ];
  const enable = target && unlisted.length > 0 ? [howToEnable(shown(top, target), unlisted)] : [];
  const keptWorkflow =
    files[0]?.action === "kept" && [chosen.model, chosen.provider, chosen.baseUrl, request.uses].some(Boolean);
  const carryOver = keptWorkflow
    ? [`${files[0]?.path} was there, so it lacks what you chose now. Edit it, or delete it and run this again.`]
    : [];
  return { files, next: [...enable, ...carryOver, ...nextSteps({ ...chosen, tasks }, offers)] };
}

async function notInAnyTarget({ checkout, config }: Site, tasks: string[]): Promise<string[]> {
  const targets = await Promise.all([...config.targets].map(([name, files]) => loadTarget(checkout.top, name, files)));
  return tasks.filter((id) => !targets.some(({ entries }) => entries.has(id)));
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
