import { messageOf, UserError } from "../core/errors.js";
import type { Instance } from "../instance/instance.js";
import { buildInstance, type UseLinters } from "./build-instance.js";
import { problemWithName, suggestChoices } from "./check-names.js";
import { type ChosenEntry, chooseEntries, chooseTargets } from "./choose-entries.js";
import { errorIn } from "./error-location.js";
import { findConfigFiles, refuseSparseCheckout } from "./find-config-files.js";
import { type LoadedTask, loadReadyMade, loadTask, type ReadyMade } from "./load-task.js";
import { inside, shown } from "./read-files.js";
import { entrySchema } from "./task-settings.js";
import { parse } from "./value-schemas.js";

export type ConfigRequest = {
  /** The absolute real path of the repository's top. */
  top: string;
  /** Absolute. A given `config` is relative to it. */
  cwd: string;
  /** Default: `ai-tasks` at the top, which need not exist. */
  config?: string;
  /** Names of instances; empty for all that are enabled. */
  tasks: string[];
  /** Names of targets; empty for those whose slug fits. */
  targets: string[];
  /** The owner/name of `origin`. */
  slug?: string;
  /** False saves asking git whether the checkout leaves the config directory out. */
  mayBeSparse?: boolean;
  /** The values for names in `sandbox.env`. */
  env: Record<string, string | undefined>;
  readyMade: Record<string, ReadyMade>;
  useLinters: UseLinters;
};

/** What the config holds, whether or not it was asked for. `entries` are the names in each target that was read. */
export type Declared = {
  entries: Map<string, string[]>;
  taskIds: string[];
  hasAllTasks: boolean;
  hasAllTargets: boolean;
};

export type Config = {
  instances: Instance[];
  failures: { name: string; target: string; message: string }[];
  declared: Declared;
};

/** Loads the instances that a run asks for. One that is broken is a failure, and stops no other. */
export async function loadConfig(request: ConfigRequest): Promise<Config> {
  const { top, env, useLinters } = request;
  const readyMade = new Map(Object.entries(request.readyMade));
  const directory = findConfigFiles(top, request.cwd, request.config);
  if (!directory.exists && request.mayBeSparse !== false) await refuseSparseCheckout(top, env);
  const onlyReadyMade = request.tasks.length > 0 && request.tasks.every((name) => readyMade.has(name));
  if (directory.exists && directory.tasks.size + directory.targets.size === 0 && !onlyReadyMade) {
    throw new UserError(
      `The config directory ${shown(top, directory.path) || "."} has no task and no target. ` +
        "Add tasks/<id>/task.md, tasks/<id>/index.ts or targets/<name>.yml to it.",
    );
  }
  const taskIds = [...new Set([...directory.tasks.keys(), ...readyMade.keys()])];
  const targets = await chooseTargets(directory, request);
  const chosen = chooseEntries(targets, taskIds, request);
  const declared = {
    entries: new Map(targets.map(({ name, entries }) => [name, [...entries.keys()]])),
    taskIds,
    hasAllTasks: request.tasks.length === 0,
    hasAllTargets: request.targets.length === 0,
  };

  // A task's code runs once, however many instances it has.
  const tasks = new Map<string, Promise<LoadedTask>>();
  function taskOf(id: string): Promise<LoadedTask> {
    const loaded = tasks.get(id);
    if (loaded) return loaded;
    // A task of the repository's own replaces a ready-made one with the same id.
    const load = directory.tasks.has(id) ? undefined : readyMade.get(id);
    const task = load ? loadReadyMade(directory, id, load) : loadTask(top, directory, id);
    tasks.set(id, task);
    return task;
  }

  async function instanceOf({ address, data, origin }: ChosenEntry): Promise<Instance> {
    const problem = problemWithName(address.name);
    if (problem) throw errorIn(origin, [], problem);
    const settings = parse(entrySchema, data ?? {}, origin);
    const id = settings.task ?? address.name;
    if (!taskIds.includes(id))
      throw errorIn(origin, ["task"], `There is no task "${id}". ${suggestChoices(id, taskIds)}`);
    const surroundings = { top, env, useLinters, configDirectory: inside(top, directory.path) };
    return buildInstance(address, await taskOf(id), { settings, origin }, surroundings);
  }

  const config: Config = { instances: [], failures: [], declared };
  for (const entry of chosen) {
    try {
      config.instances.push(await instanceOf(entry));
    } catch (error) {
      config.failures.push({ name: entry.address.name, target: entry.address.target, message: messageOf(error) });
    }
  }
  return config;
}
