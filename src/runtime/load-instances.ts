import { loadConfig } from "../config/load-config.js";
import { UserError } from "../core/errors.js";
import type { TaskReport } from "../core/run-result.js";
import type { Instance } from "../instance/instance.js";
import { readyMade } from "../tasks/ready-made.js";
import type { Invocation, Session } from "./session.js";
import { blankReport, recordFailure } from "./task-report.js";

type Loaded = { instances: Instance[]; broken: TaskReport[] };

/** The instances that were asked for, with the run's own limits in place of theirs, and a report for each that is broken. */
export async function loadInstances({ cwd, env, options }: Invocation, { checkout, slug }: Session): Promise<Loaded> {
  const { config, tasks = [], targets = [] } = options;
  const loaded = await loadConfig({ top: checkout.top, cwd, config, tasks, targets, slug, env, readyMade });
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
  return { instances, broken };
}

/** Where no task was asked for, also those that are not enabled but that `more` names for a target's root. */
export async function loadInstancesAnd(
  invocation: Invocation,
  session: Session,
  more: (root: string) => string[],
): Promise<Loaded> {
  const { options } = invocation;
  const { instances, broken } = await loadInstances(invocation, session);
  const roots = new Map(instances.map(({ target, root }) => [target, root]));
  for (const [target, root] of options.tasks?.length ? [] : roots.size > 0 ? roots : [[undefined, ""] as const]) {
    for (const name of more(root)) {
      const loaded = instances.some((each) => each.name === name && each.root === root);
      if (loaded || broken.some(({ result }) => result.task === name)) continue;
      const asked = { ...options, tasks: [name], targets: target ? [target] : options.targets };
      // The name may be that of a task that has been removed.
      const added = await loadInstances({ ...invocation, options: asked }, session).catch((error: unknown) => {
        if (!(error instanceof UserError)) throw error;
      });
      instances.push(...(added?.instances ?? []));
      broken.push(...(added?.broken ?? []));
    }
  }
  return { instances, broken };
}
