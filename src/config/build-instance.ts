import type { Linter } from "../api/linter.js";
import type { UserError } from "../core/errors.js";
import { hashData } from "../core/hash.js";
import type { Hooks } from "../instance/hooks.js";
import type { Address, Instance, SandboxSettings } from "../instance/instance.js";
import { traitsOf } from "../instance/traits.js";
import { buildAgentSetup } from "./build-agent-setup.js";
import { errorIn, type Origin } from "./error-location.js";
import type { LoadedTask } from "./load-task.js";
import type { EntrySettings, TaskSettings } from "./task-settings.js";

/** Puts linters in the place of a task's judge. `hints` tell the model which fixes are kept. */
export type UseLinters = (linters: Linter[] | "auto", own: Hooks) => Promise<{ hooks: Hooks; hints: string }>;

export type Surroundings = {
  top: string;
  env: Record<string, string | undefined>;
  configDirectory?: string;
  useLinters: UseLinters;
};

/** Lays a target's entry over its task, and fills in every default. */
export async function buildInstance(
  address: Address,
  task: LoadedTask,
  entry: { settings: EntrySettings; origin: Origin },
  { top, env, configDirectory, useLinters }: Surroundings,
): Promise<Instance> {
  const settings = { ...task.settings, ...entry.settings };
  const fault = (key: string, message: string): UserError =>
    errorIn(key in entry.settings ? entry.origin : task.origin, [key], message);

  const { verify: _, ...withoutVerify } = task.hooks;
  const ownHooks = entry.settings.verify ? withoutVerify : task.hooks;
  const { linter } = settings;
  const linting = linter && (await useLinters(linter, ownHooks));
  const hooks = linting?.hooks ?? ownHooks;
  const rules = rulesOf(entry.settings.rules || entry.settings.ruleIds ? entry.settings : task.settings);
  const options = { ...settings.defaultOptions, ...entry.settings.options };
  const agent = buildAgentSetup(top, task, entry.settings.agent ?? {}, entry.origin);
  if (linting) agent.hints = [linting.hints, agent.hints].filter(Boolean).join("\n\n");
  const include = settings.include ?? (linter ? ["**"] : []);
  const verifyCommands = settings.verify ?? [];
  const traits = traitsOf(hooks, verifyCommands, linter !== undefined);

  if (Object.keys(rules).length === 0 && !traits.takesAnyRule) {
    const advice = 'The task has no rules. Name what it may report, as rules: { TYPO: "A misspelt word." }.';
    throw fault(entry.settings.ruleIds ? "ruleIds" : "rules", advice);
  }
  if (traits.unitsAreFiles && include.every((glob) => /^!(?!\()/.test(glob))) {
    throw fault("include", 'The task includes no files. Say which to judge, as include: ["docs/**/*.md"].');
  }
  if (!hooks.judge && agent.instructions === "") {
    const advice = task.code
      ? "Set agent.instructions or agent.instructionsPath, or write a judge hook."
      : "Write what to look for below the front matter.";
    throw errorIn(task.origin, [], `The task has no instructions. ${advice}`);
  }

  // The size limits guard against a model. A task's own fix is trusted code.
  const unlessTrusted = (limit: number): number => (traits.fixIsTrusted ? Infinity : limit);
  return {
    ...address,
    taskId: task.id,
    version: hashData({
      code: task.code,
      instructions: agent.instructions,
      skills: agent.skills,
      rules,
      options,
      ...(linter && { linter }),
    }),
    title: settings.title ?? task.id,
    rules,
    pullRequest: settings.pullRequest ?? {},
    commit: settings.commit ?? {},
    include,
    exclude: settings.exclude ?? [],
    writes: settings.writes ?? [],
    context: settings.context ?? [],
    conventions: settings.conventions ?? [],
    bookkeeping: settings.bookkeeping ?? [],
    maxFailures: settings.maxFailures ?? Infinity,
    maxUnits: settings.maxUnits ?? 100,
    maxPending: settings.maxPending ?? 50,
    judges: settings.judges ?? "whole",
    confirm: settings.confirm ?? false,
    findingFields: settings.findingFields ?? {},
    namesPrevious: task.namesPrevious ?? false,
    usualWork: task.usualWork,
    ownHooksAskModel: task.ownHooksAskModel,
    asksNoModel: task.asksNoModel && !linter,
    recheckAfter: settings.recheckAfter ?? 0,
    maxAge: settings.maxAge ?? Infinity,
    // A fix that is made ahead of its turn has the linter run on files that are never committed.
    concurrency: settings.concurrency ?? (linter ? 1 : 8),
    maxFixFiles: settings.maxFixFiles ?? unlessTrusted(20),
    maxFixLines: settings.maxFixLines ?? unlessTrusted(600),
    maxFixShrink: settings.maxFixShrink ?? unlessTrusted(0.5),
    addOnly: settings.addOnly ?? false,
    verifyCommands,
    formatCommands: settings.format,
    hookTimeout: settings.hookTimeout ?? 600,
    verifyTimeout: settings.verifyTimeout ?? 900,
    repairs: settings.repairs ?? (traits.fixIsTrusted ? 0 : 1),
    options,
    sandbox: sandboxOf(settings.sandbox, env),
    agent,
    hooks,
    traits,
    configDirectory,
  };
}

function rulesOf({ ruleIds = [], rules }: TaskSettings): Record<string, string> {
  return { ...Object.fromEntries(ruleIds.map((id) => [id, ""])), ...rules };
}

function sandboxOf(given: TaskSettings["sandbox"], ours: Surroundings["env"]): SandboxSettings {
  const { network = false, read = [], env = [] } = given ?? {};
  const wanted = Array.isArray(env) ? env.map((name) => [name, undefined] as const) : Object.entries(env);
  const variables = wanted.flatMap(([name, written]): [string, string][] => {
    const value = written ?? ours[name];
    return typeof value === "string" ? [[name, value]] : [];
  });
  return { network, read, env: Object.fromEntries(variables) };
}
