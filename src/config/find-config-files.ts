import { realpathSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import type { Env } from "../core/env.js";
import { UserError } from "../core/errors.js";
import { compare } from "../core/hash.js";
import { git, gitEnv } from "../git/run-git.js";
import { namesIn, readIfText, shown, statOf } from "./read-files.js";

export type ConfigDirectory = {
  path: string;
  exists: boolean;
  /** The files that may define each task and target, by its name. More than one is an error when it is loaded. */
  tasks: Map<string, string[]>;
  targets: Map<string, string[]>;
};

// Near misses such as task.ts are found too, so that they get an error instead of being passed over.
const TASK_FILE = /^tasks\/([^/]+)\/(?:task|index)\.(?:md|markdown|md\.txt|ya?ml|[cm]?[jt]s)$/i;
const LOOSE_TASK = /^tasks\/([^/]+)\.md$/i;
const TARGET_FILE = /^targets\/([^/]+?)(?<!\.d)\.(?:ya?ml(?:\.txt)?|m?[jt]s)$/i;
const FRONT_MATTER_WITH_RULES = /^\s*---[\s\S]*^(?:rules|ruleIds):/m;
const IGNORED_NAME = /^[._]|^node_modules$/;

/** Finds the config directory, and the files in it. `given` is the user's path to it, from `cwd`. */
export function findConfigFiles(top: string, cwd: string, given: string | undefined): ConfigDirectory {
  const wanted = given ? resolve(cwd, given) : join(top, "ai-tasks");
  const stats = statOf(wanted);
  const tasks = new Map<string, string[]>();
  const targets = new Map<string, string[]>();
  if (!stats?.isDirectory()) {
    if (!given) return { path: wanted, exists: false, tasks, targets };
    const fault = stats ? "is not a directory" : `does not exist in ${cwd}`;
    throw new UserError(`The config path ${given} ${fault}. Give the directory that holds tasks/ or targets/.`);
  }

  const path = realpathSync.native(wanted);
  for (const file of listCandidates(path)) {
    const relativePath = shown(path, file);
    addFile(tasks, TASK_FILE.exec(relativePath)?.[1], file);
    addFile(targets, TARGET_FILE.exec(relativePath)?.[1], file);
    const looseTask = LOOSE_TASK.exec(relativePath)?.[1];
    if (looseTask && FRONT_MATTER_WITH_RULES.test(readIfText(top, file) ?? "")) addFile(tasks, looseTask, file);
  }
  return { path, exists: true, tasks, targets };
}

/** The files in `tasks/`, in each directory there, and in `targets/`. Links are followed. */
function listCandidates(configPath: string): string[] {
  const pathsIn = (directory: string): string[] => namesIn(directory).map((name) => join(directory, name));
  const inTasks = pathsIn(join(configPath, "tasks"));
  const paths = [...inTasks, ...inTasks.flatMap(pathsIn), ...pathsIn(join(configPath, "targets"))];
  return paths.filter((path) => statOf(path)?.isFile()).sort(compare);
}

function addFile(filesByName: Map<string, string[]>, name: string | undefined, file: string): void {
  if (!name || IGNORED_NAME.test(name)) return;
  filesByName.set(name, [...(filesByName.get(name) ?? []), file]);
}

/** A repository that has tasks must not be taken for one with none, which would run another task in their place. */
export async function refuseSparseCheckout(top: string, env: Env): Promise<void> {
  const gitOutput = (...args: string[]): Promise<string> => git({ cwd: top, env: gitEnv(env) }, args).catch(() => "");
  if ((await gitOutput("config", "--bool", "core.sparseCheckout")) !== "true") return;
  if (/^S /m.test(await gitOutput("ls-files", "-t", "--", "ai-tasks/"))) {
    throw new UserError("This sparse checkout leaves out the config directory. Run: git sparse-checkout add ai-tasks");
  }
}

/** Whether a file that `discover` found has the name and the directory that define a task, rather than being a near miss. */
export function definesTask(file: string, directory: string): boolean {
  return dirname(file) === directory && /^(?:task\.md|index\.m?[jt]s)$/i.test(basename(file));
}
