import { type Declared, loadConfig } from "../config/load-config.js";
import { UserError } from "../core/errors.js";
import type { TaskReport } from "../core/run-result.js";
import type { Instance } from "../instance/instance.js";
import { readyMade } from "../tasks/ready-made.js";
import { blankReport, recordFailure } from "./fill-task-report.js";
import type { Invocation, Session } from "./session.js";
import { useLinters } from "./use-linters.js";

type Loaded = { instances: Instance[]; broken: TaskReport[] };

/** The instances that were asked for, with the run's own limits in place of theirs, and a report for each that is broken. */
export async function loadInstances(
  { cwd, env, options }: Invocation,
  { checkout, slug }: Session,
): Promise<Loaded & { declared: Declared }> {
  const { config, tasks = [], targets = [] } = options;
  const mayBeSparse = checkout.config.has("core.sparsecheckout");
  const loaded = await loadConfig({
    top: checkout.top,
    cwd,
    config,
    tasks,
    targets,
    slug,
    mayBeSparse,
    env,
    readyMade,
    useLinters,
  });
  const instances = loaded.instances.map((instance) => ({
    ...instance,
    concurrency: options.concurrency ?? instance.concurrency,
    maxUnits: options.maxUnits ?? instance.maxUnits,
  }));
  const broken = loaded.failures.map(({ name, target, message }) => {
    const report = blankReport({ name, target, root: "" });
    recordFailure(report, new UserError(message));
    return report;
  });
  return { instances, broken, declared: loaded.declared };
}

/** Where no task was asked for by name, this also loads tasks that are not enabled: those that `moreIn` names for a root. */
export async function loadInstancesAndMore(
  invocation: Invocation,
  session: Session,
  moreIn: (root: string) => string[],
): Promise<Loaded> {
  const { options } = invocation;
  const { instances, broken } = await loadInstances(invocation, session);
  if (options.tasks?.length) return { instances, broken };
  const roots = new Map<string | undefined, string>(instances.map(({ target, root }) => [target, root]));
  if (roots.size === 0) roots.set(undefined, "");
  for (const [target, root] of roots) {
    for (const name of moreIn(root)) {
      const isLoaded = instances.some((each) => each.name === name && each.root === root);
      if (isLoaded || broken.some(({ result }) => result.task === name)) continue;
      const byName = { ...options, tasks: [name], targets: target ? [target] : options.targets };
      try {
        const added = await loadInstances({ ...invocation, options: byName }, session);
        instances.push(...added.instances);
        broken.push(...added.broken);
      } catch (error) {
        // The name may be that of a task that has been removed.
        if (!(error instanceof UserError)) throw error;
      }
    }
  }
  return { instances, broken };
}
