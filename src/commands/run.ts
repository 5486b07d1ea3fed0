import type { RunReport, TaskReport } from "../core/run-result.js";
import { snapshotWorkingTree } from "../git/working-tree.js";
import { failureAsNote, reporting } from "../runtime/fill-task-report.js";
import { type Invocation, type Session, withSession } from "../runtime/session.js";
import { sharedSlotCount } from "../runtime/shared-slots.js";
import { chainsOf } from "../runtime/task-chains.js";

/** Runs the tasks. One task's failure never stops the others. */
export function run(invocation: Invocation): Promise<RunReport> {
  return reporting(invocation.secrets, () => withSession(invocation, (session) => runAll(invocation, session)));
}

async function runAll(invocation: Invocation, session: Session): Promise<TaskReport[]> {
  const { publish, outcome, dryRun } = invocation.options;
  // Git looks at the working tree while the rest of the program loads. If that fails, whoever needs it gets the error.
  if (!publish && outcome === undefined) snapshotWorkingTree(session.store).catch(() => {});
  const [{ loadInstances }, { chooseDestination }, { SharedResources }] = await Promise.all([
    import("../runtime/load-instances.js"),
    import("../runtime/choose-destination.js"),
    import("../runtime/shared-resources.js"),
  ]);
  const { instances, broken, declared } = await loadInstances(invocation, session);
  if (instances.length === 0 && (!publish || broken.length > 0)) return broken;
  const destinationFor = await chooseDestination(invocation, session);
  const reportAbandoned = dryRun ? undefined : destinationFor.reportAbandoned;
  if (instances.length === 0) {
    await reportAbandoned?.(declared);
    return [];
  }
  const resources = new SharedResources(invocation, session.checkout.top, sharedSlotCount(instances));
  const jobs = new Map(instances.map((instance) => [instance, resources.job(instance, session.store)]));

  // A local run's tasks share the working tree, so some must wait for others. A published task has its own branch.
  const areIndependent = publish || outcome || dryRun || instances.length === 1;
  const chains = areIndependent
    ? instances.map((instance) => [instance])
    : chainsOf(instances, await snapshotWorkingTree(session.store));
  await Promise.all(
    chains.map(async (chain) => {
      for (const [index, instance] of chain.entries()) {
        // Each task in a chain gets an equal share of the time that is left.
        const until = Date.now() + (resources.end - Date.now()) / (chain.length - index);
        // This calls `runTask`.
        await jobs.get(instance)?.start(destinationFor(instance), until);
      }
    }),
  );
  resources.failIfNoProgress();
  if (dryRun) await resources.addEstimates();
  await resources.close();
  const reports = [...jobs.values()].map(({ report }) => report);
  await failureAsNote(reportAbandoned?.(declared), reports);
  return [...reports, ...broken];
}
