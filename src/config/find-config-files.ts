import { realpath } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { UserError } from "../core/errors.js";
import { compare } from "../core/hash.js";
import { type Env, git, gitEnv } from "../git/run-git.js";
import { readIfText, shown, statOf } from "./read-files.js";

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

export async function discover(top: string, cwd: string, given: string | undefined): Promise<ConfigDirectory> {
  const wanted = given ? resolve(cwd, given) : join(top, "ai-tasks");
  const stats = await statOf(wanted);
  const tasks = new Map<string, string[]>();
  const targets = new Map<string, string[]>();
  if (!stats?.isDirectory()) {
    if (!given) return { path: wanted, exists: false, tasks, targets };
    const fault = stats ? "is not a directory" : `does not exist in ${cwd}`;
    throw new UserError(`The config path ${given} ${fault}. Give the directory that holds tasks/ or targets/.`);
  }

  const path = await realpath(wanted);
  const add = (to: Map<string, string[]>, name: string | undefined, file: string): void => {
    if (name && !/^[._]|^node_modules$/.test(name)) to.set(name, [...(to.get(name) ?? []), file]);
  };
  for (const file of await find(path, ["tasks/*", "tasks/*/*", "targets/*"])) {
    const below = shown(path, file);
    add(tasks, TASK_FILE.exec(below)?.[1], file);
    add(targets, TARGET_FILE.exec(below)?.[1], file);
    const loose = LOOSE_TASK.exec(below)?.[1];
    if (loose && /^\s*---[\s\S]*^(?:rules|ruleIds):/m.test((await readIfText(top, file)) ?? ""))
      add(tasks, loose, file);
  }
  return { path, exists: true, tasks, targets };
}

/** A repository that has tasks must not be taken for one with none, which would run another task in their place. */
export async function refuseSparse(top: string, env: Env): Promise<void> {
  const ask = (...args: string[]): Promise<string> => git({ cwd: top, env: gitEnv(env) }, args).catch(() => "");
  if ((await ask("config", "--bool", "core.sparseCheckout")) !== "true") return;
  if (/^S /m.test(await ask("ls-files", "-t", "--", "ai-tasks/")))
    throw new UserError("This sparse checkout leaves out the config directory. Run: git sparse-checkout add ai-tasks");
}

/** Whether a file that `discover` found has a name and a place that define the task. */
export function definesTask(file: string, directory: string): boolean {
  return dirname(file) === directory && /^(?:task\.md|index\.m?[jt]s)$/i.test(basename(file));
}

async function find(directory: string, patterns: string[]): Promise<string[]> {
  const { create } = await import("@actions/glob");
  const literal = escapeGlob(directory);
  const lines = patterns.map((pattern) => `${literal}/${pattern}`).join("\n");
  const files = await withoutDebugLines(async () =>
    (await create(lines, { implicitDescendants: false, matchDirectories: false })).glob(),
  );
  return files.sort(compare);
}

function escapeGlob(path: string): string {
  const escaped = process.platform === "win32" ? path : path.replaceAll("\\", "\\\\");
  return escaped.replace(/[[*?]/g, "[$&]");
}

/** @actions/glob always writes "::debug::" lines to standard output, where they would spoil `--json`. */
async function withoutDebugLines<T>(work: () => Promise<T>): Promise<T> {
  const { stdout } = process;
  const original = stdout.write;
  let working = true;
  const filtered = (...args: unknown[]): boolean =>
    (working && typeof args[0] === "string" && args[0].startsWith("::debug::")) ||
    Reflect.apply(original, stdout, args);
  stdout.write = filtered;
  try {
    return await work();
  } finally {
    working = false;
    if (stdout.write === filtered) stdout.write = original;
  }
}
