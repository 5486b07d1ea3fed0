import { loadConfig } from "../config/load.js";
import { UserError } from "../core/errors.js";
import type { Instance } from "../core/instance.js";
import type { TaskReport } from "../core/result.js";
import { readyMade } from "../tasks/ready-made.js";
import { blankReport, recordFailure } from "./reports.js";
import type { Invocation, Session } from "./session.js";

/** The instances that were asked for, with the run's own limits in place of theirs, and a report for each that is broken. */
export async function loadInstances(
  { cwd, env, options }: Invocation,
  { checkout, slug }: Session,
): Promise<{ instances: Instance[]; broken: TaskReport[] }> {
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
