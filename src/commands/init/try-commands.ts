import { messageOf, Stopped, UserError } from "../../core/errors.js";
import { fromTop } from "../../core/paths.js";
import { peek } from "../../delivery/in-memory.js";
import { nameCommand } from "../../engine/checks/name-command.js";
import { findUsableChecks } from "../../engine/checks/project-checks.js";
import { runOnFiles } from "../../engine/checks/run-on-files.js";
import { RunContext } from "../../engine/run-context.js";
import type { Instance } from "../../instance/instance.js";
import { workingTree } from "../../runtime/choose-destination.js";
import type { Invocation, Session } from "../../runtime/session.js";
import { SharedResources } from "../../runtime/shared-resources.js";

/** What came of trying a task's commands on the files as they are. */
export type Trial =
  | { kind: "passed"; command: string }
  /** `missing` is a program that the command needs. */
  | { kind: "failed"; command: string; failure: string; missing?: string }
  /** One of the project's formatters or linters that fixes can do without. */
  | { kind: "left out"; note: string }
  | { kind: "no tests" }
  | { kind: "no sandbox"; why: string }
  /** The task could not get as far as listing its units, as when its linter does not run. */
  | { kind: "did not start"; why: string };

export type TaskTrials = { instance: Instance; trials: Trial[] };

export function runsCommands({ traits, writes, formatCommands = [], agent }: Instance): boolean {
  const checksFixes = traits.verifiesWith !== "nothing" || traits.findsChecks || formatCommands.length > 0;
  const fixesWithCommands = writes.length > 0 && (checksFixes || agent.fixTools.includes("bash"));
  return fixesWithCommands || traits.takesAnyRule;
}

/** Runs each task's commands as a night's run would before its first fix. No model is asked, and no file changes. */
export async function tryCommands(
  invocation: Invocation,
  session: Session,
  instances: Instance[],
): Promise<TaskTrials[]> {
  const resources = new SharedResources(invocation, session.checkout.top, 1);
  // Tasks often share their commands, and a test suite can take minutes.
  const byCommands = new Map<string, Trial[]>();
  const all: TaskTrials[] = [];
  try {
    for (const instance of instances) {
      const run = await open(resources, session, instance);
      if (!(run instanceof RunContext)) {
        all.push({ instance, trials: [run] });
        continue;
      }
      const { root, verifyCommands, formatCommands, sandbox, traits } = run.services.instance;
      const key = JSON.stringify([
        root,
        verifyCommands,
        formatCommands,
        sandbox,
        traits.findsChecks,
        run.foundNoVerify,
      ]);
      const trials = byCommands.get(key) ?? (await tryOnUntouchedFiles(run));
      byCommands.set(key, trials);
      const linter: Trial[] = traits.takesAnyRule ? [{ kind: "passed", command: "its linters" }] : [];
      all.push({ instance, trials: [...linter, ...trials] });
    }
  } finally {
    await resources.close();
  }
  return all;
}

async function open(resources: SharedResources, session: Session, instance: Instance): Promise<RunContext | Trial> {
  const services = resources.servicesFor(instance, session.store);
  const why = await services.workspace.probe().then(() => undefined, messageOf);
  if (why) return { kind: "no sandbox", why };
  if (instance.traits.takesAnyRule) services.emit({ kind: "log", message: "Trying its linters" });
  const refuse = async (): Promise<never> => {
    throw new UserError("It asks a model before it lists its units, and init asks none.");
  };
  try {
    const { world } = await peek(workingTree(session, true)(instance));
    return await RunContext.open({ ...services, converseFor: () => refuse }, world, { units: [], dryRun: true });
  } catch (error) {
    if (error instanceof Stopped) throw error;
    return { kind: "did not start", why: services.redact(messageOf(error)) };
  }
}

async function tryOnUntouchedFiles({
  hooks,
  services,
  scope,
  startFiles,
  foundNoVerify,
}: RunContext): Promise<Trial[]> {
  if (foundNoVerify) return [{ kind: "no tests" }];
  const { root, writes, formatCommands = [], verifyCommands } = services.instance;
  if (writes.length === 0) return [];
  const [unit = { key: "" }] = scope.units;
  const subject = { hooks, unit, paths: unit.path === undefined ? [] : [fromTop(root, unit.path)] };
  const trials: Trial[] = [];
  // A later command of a list may need what an earlier one built, so each list is run as one.
  for (const commands of [formatCommands, verifyCommands].filter((list) => list.length > 0)) {
    const names = commands.map(nameCommand);
    services.emit({ kind: "log", message: `Trying ${names.join(" and ")}` });
    const { command, failure, missing } = await runOnFiles(subject, commands, startFiles);
    const passed = failure ? names.slice(0, commands.indexOf(command)) : names;
    trials.push(...passed.map((name): Trial => ({ kind: "passed", command: name })));
    if (!failure) continue;
    const named = services.redact(failure.replace(command, () => nameCommand(command)));
    return [...trials, { kind: "failed", command: nameCommand(command), failure: named, missing }];
  }
  const { format, checks, notes } = await findUsableChecks(subject, startFiles);
  const found = [...format.filter((command) => !formatCommands.includes(command)), ...checks];
  return [
    ...trials,
    ...found.map((command): Trial => ({ kind: "passed", command: nameCommand(command) })),
    ...notes.map((note): Trial => ({ kind: "left out", note })),
  ];
}
