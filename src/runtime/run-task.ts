import { Stopped } from "../core/errors.js";
import type { TaskReport } from "../core/run-result.js";
import type { Destination } from "../delivery/destination.js";
import type { FindWorkload, WorkResult } from "../engine/judge-and-fix.js";
import { judgeAndFix } from "../engine/judge-and-fix.js";
import type { Services } from "../engine/services.js";
import { findingsOf } from "../state/world.js";
import type { Account } from "./budget.js";
import { recordDelivery, recordFailure } from "./fill-task-report.js";
import type { Options } from "./option-table.js";

/** One instance's run, from start to finish. What happens goes into its `report`. A dry run gives the way to its workload. */
export async function runTask(
  services: Services & { meter: Account },
  destination: Destination,
  { units = [], shard, dryRun = false }: Options,
  report: TaskReport,
): Promise<FindWorkload | undefined> {
  let work: WorkResult | undefined;
  const { world, commit, baseState, blocked, onlyIn, change } = await destination.open();
  report.result.findings.open = findingsOf(world).filter(({ fix }) => !fix).length;
  if (!blocked) {
    const filter = { units, onlyIn, change, shard, baseState, dryRun };
    const startCommit = commit ? async () => commit : services.startCommit;
    try {
      // To the engine, the destination is only a journal to save steps in.
      work = await judgeAndFix({ ...services, startCommit }, world, filter, destination);
      recordWork(report, work);
    } catch (error) {
      // Whatever was finished before this is still delivered.
      recordInterruption(report, error);
    }
  }
  // The other tasks may use what is left of this one's budget while it delivers.
  services.meter.close();
  if (!dryRun) recordDelivery(report, await destination.deliver());
  return work?.findWorkload;
}

function recordWork(report: TaskReport, { discarded, failed, findWorkload: _, ...figures }: WorkResult): void {
  Object.assign(report.result, figures, { fixes: { kept: 0, discarded } });
  report.failed = failed;
}

function recordInterruption(report: TaskReport, error: unknown): void {
  if (!(error instanceof Stopped)) recordFailure(report, error);
  else if (error.failure) recordFailure(report, error.message);
  else report.result.notes.push(error.message);
}
