import { existsSync } from "node:fs";
import { join } from "node:path";
import { buildInstance } from "../../config/build-instance.js";
import { type ConfigDirectory, findConfigFiles } from "../../config/find-config-files.js";
import { type BrokenCase, loadCases, type WrittenCase } from "../../config/load-cases.js";
import { loadReadyMade } from "../../config/load-task.js";
import { findQuote } from "../../core/find-quote.js";
import { fromTop } from "../../core/paths.js";
import type { TaskReport } from "../../core/run-result.js";
import { peek } from "../../delivery/in-memory.js";
import type { Instance } from "../../instance/instance.js";
import { traitsOf } from "../../instance/traits.js";
import { workingTree } from "../../runtime/choose-destination.js";
import { packageTop } from "../../runtime/installed-package.js";
import { loadInstancesAndMore } from "../../runtime/load-instances.js";
import type { Invocation, Session } from "../../runtime/session.js";
import { useLinters } from "../../runtime/use-linters.js";
import type { Decision } from "../../state/entry.js";
import { rejectionsOf } from "../../state/mutes.js";
import { readyMade } from "../../tasks/ready-made.js";

/** A case with the instance that it runs: one that was written, or a reviewer's rejection to replay. */
export type Trial =
  | { kind: "written"; name: string; instance: Instance; written: WrittenCase }
  | { kind: "decision"; name: string; instance: Instance; decision: Decision }
  | ({ kind: "broken" } & BrokenCase);

export type Suite = { instance: Instance; trials: Trial[] };

/** The cases of the tasks that were asked for, and a report for each task that does not load. */
export async function loadSuites(
  invocation: Invocation,
  session: Session,
): Promise<{ suites: Suite[]; broken: TaskReport[] }> {
  const { options, cwd } = invocation;
  const { top } = session.checkout;
  const config = findConfigFiles(top, cwd, options.config);
  const named = (options.tasks ?? []).length > 0;
  const casesOf = (id: string): string => join(config.path, "tasks", id, "cases");
  // A task that has cases is tested even before a target enables it.
  const withCases = (): string[] => [...config.tasks.keys()].filter((id) => existsSync(casesOf(id)));
  const { instances, broken } = await loadInstancesAndMore(invocation, session, withCases);
  const suites: Suite[] = [];
  for (const instance of instances) {
    const { taskId } = instance;
    const siblings = instances.filter((each) => each.taskId === taskId);
    // Cases belong to a task, so they are paid for once however many instances it has.
    const first = siblings.find(({ name }) => name === taskId) ?? siblings[0];
    const own = named || instance === first ? await loadCases(top, casesOf(taskId)) : [];
    const trials = [
      ...own.map((each) => trialOf(each, instance)),
      ...(named || !config.exists ? await shippedTrials(instance, config, invocation, top) : []),
      ...(options.decisions ? await decisionTrials(instance, session) : []),
    ];
    if (named || trials.length > 0) suites.push({ instance, trials });
  }
  return { suites, broken };
}

function trialOf(written: WrittenCase | BrokenCase, instance: Instance): Trial {
  if ("error" in written) return { kind: "broken", ...written };
  const { verify: _, ...withoutVerify } = instance.hooks;
  const hooks = written.verify ? withoutVerify : instance.hooks;
  const verifyCommands = written.verify ?? instance.verifyCommands;
  const options = { ...instance.options, ...written.options };
  const changed: Instance = { ...instance, options, verifyCommands, hooks, traits: traitsOf(hooks, verifyCommands) };
  return { kind: "written", name: written.name, instance: changed, written };
}

/** A ready-made task's cases were written for its defaults, so of the target's entry only `agent` counts. */
async function shippedTrials(
  instance: Instance,
  config: ConfigDirectory,
  { env }: Invocation,
  top: string,
): Promise<Trial[]> {
  const { name, target, taskId, agent, concurrency } = instance;
  const load = config.tasks.has(taskId) ? undefined : readyMade[taskId];
  if (!load) return [];
  const task = await loadReadyMade(config, taskId, load);
  const entry = { settings: {}, origin: task.origin };
  const plain = await buildInstance({ name, target, root: "" }, task, entry, { top, env, useLinters });
  const cases = await loadCases(packageTop(), join(packageTop(), "cases", taskId));
  return cases.map((each) => trialOf(each, { ...plain, agent, concurrency }));
}

/** A decision whose text has gone can no longer be replayed. */
async function decisionTrials(instance: Instance, session: Session): Promise<Trial[]> {
  const { world } = await peek(workingTree(session, true)(instance));
  const trials: Trial[] = [];
  for (const decision of rejectionsOf(world)) {
    if (instance.traits.unitsAreFiles) {
      const text = await world.files.textIfAny(fromTop(instance.root, decision.unit));
      if (text === undefined || (decision.quote && findQuote(text, decision.quote).length === 0)) continue;
    }
    const name = `decisions/${decision.file}`;
    trials.push({ kind: "decision", name, instance: onlyJudging(instance, decision.unit), decision });
  }
  return trials;
}

function onlyJudging(instance: Instance, key: string): Instance {
  const { scope } = instance.hooks;
  const reporting = { ...instance, writes: [] };
  if (!scope) return { ...reporting, include: [key.replace(/[^\p{L}\p{N}\p{M}/. _-]/gu, "\\$&")] };
  const narrowed: typeof scope = async (input) => {
    const units = await scope(input);
    return Array.isArray(units) ? units.filter((unit) => unit?.key === key) : units;
  };
  return { ...reporting, hooks: { ...instance.hooks, scope: narrowed } };
}
