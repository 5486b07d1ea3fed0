import { join } from "node:path";
import { hashData } from "../core/hash.js";
import { isRecord } from "../core/is-record.js";
import { nearest } from "../core/nearest.js";
import { WORK_OF_READY_MADE } from "../core/usual-work.js";
import type { Hooks } from "../instance/hooks.js";
import type { Instance } from "../instance/instance.js";
import { errorAt, errorIn, type Origin } from "./error-location.js";
import { type ConfigDirectory, definesTask } from "./find-config-files.js";
import { guessHooksAskModel } from "./hooks-ask-model.js";
import { importDefault } from "./import-code.js";
import { parseFrontMatter } from "./parse-yaml.js";
import { readText, shown } from "./read-files.js";
import { readTaskCode } from "./read-task-code.js";
import { codeTaskSchema, codeTaskShape, markdownTaskSchema, type TaskSettings } from "./task-settings.js";
import { parse } from "./value-schemas.js";

export type ReadyMade = () => Promise<{ task: unknown; version: string; asksNoModel?: true }>;

/** A task as its author wrote it, before any target's entry. */
export type LoadedTask = {
  id: string;
  origin: Origin;
  /** What `instructionsPath` and `skills` are relative to. */
  directory: string;
  settings: TaskSettings;
  hooks: Hooks;
  /** Changes when the task's code does; "" for a Markdown task. */
  code: string;
  /** Having `previous` may take a fetch, so it is given only to code that names it. */
  namesPrevious?: boolean;
} & Pick<Instance, "usualWork" | "ownHooksAskModel" | "asksNoModel">;

export async function loadTask(top: string, config: ConfigDirectory, id: string): Promise<LoadedTask> {
  const directory = join(config.path, "tasks", id);
  const found = config.tasks.get(id) ?? [];
  const [path, second] = found.filter((file) => definesTask(file, directory));
  if (path === undefined) {
    const advice = `A task is not read from here. Move it to ${shown(top, directory)}/task.md, or index.ts for code.`;
    throw errorAt(shown(top, found[0] ?? directory), undefined, advice);
  }
  const file = shown(top, path);
  if (second) throw errorAt(file, undefined, `${shown(top, second)} defines the same task. Keep one of the two.`);

  if (/\.md$/i.test(path)) {
    const { data, origin, body } = parseFrontMatter(readText(top, path), file);
    const { id: written, ...settings } = parse(markdownTaskSchema, data, origin);
    checkId(written, id, origin);
    const instructions = [body, settings.agent?.instructions].filter(Boolean).join("\n\n");
    const agent = { ...settings.agent, instructions };
    return { id, origin, directory, settings: { ...settings, agent }, hooks: {}, code: "" };
  }
  const defined = await importDefault(top, path, "defineTask");
  const task = fromObject(defined, id, { file });
  const texts = await readTaskCode(path);
  const namesPrevious = Object.values(texts).some((text) => /\bprevious\b/.test(text));
  const ownHooksAskModel = guessHooksAskModel(defined, Object.values(texts));
  return { ...task, directory, code: hashData(texts), namesPrevious, ownHooksAskModel };
}

export async function loadReadyMade(config: ConfigDirectory, id: string, load: ReadyMade): Promise<LoadedTask> {
  const { task, version, asksNoModel } = await load();
  const origin = { file: `The ready-made task ${id}` };
  if (!isRecord(task)) throw errorIn(origin, [], "It is not what defineTask returns.");
  const usualWork = WORK_OF_READY_MADE[id];
  const ownHooksAskModel = guessHooksAskModel(task);
  return {
    ...fromObject(task, id, origin),
    directory: config.path,
    code: version,
    usualWork,
    ownHooksAskModel,
    asksNoModel,
  };
}

function fromObject(task: Record<string, unknown>, id: string, origin: Origin): Omit<LoadedTask, "directory" | "code"> {
  const known = Object.keys(codeTaskShape);
  // Hooks may call other methods through `this`, but a name close to a hook's is a typo.
  const isOwnMethod = (key: string): boolean => typeof task[key] === "function" && !nearest(key, known);
  const keys = [...known, ...Object.keys(task).filter((key) => !isOwnMethod(key))];
  const parsed = parse(codeTaskSchema, Object.fromEntries(keys.map((key) => [key, task[key]])), origin);
  checkId(parsed.id, id, origin);
  const entries = Object.entries(parsed).filter(([key]) => key !== "id");
  const hooks: Hooks = {};
  for (const [name, value] of entries) {
    if (typeof value === "function") Object.assign(hooks, { [name]: value.bind(task) });
  }
  const settings: TaskSettings = Object.fromEntries(entries.filter(([, value]) => typeof value !== "function"));
  return { id, origin, hooks, settings };
}

function checkId(written: string | undefined, id: string, origin: Origin): void {
  if (written === undefined || written === id) return;
  const advice = `The id is "${written}", but must equal the directory's name. Write "${id}", or rename the directory.`;
  throw errorIn(origin, ["id"], advice);
}
