import type { TaskResult } from "../core/run-result.js";
import { makeStep } from "../state/step.js";
import type { World } from "../state/world.js";
import type { MeasureOpening, Workload } from "./estimate/workload.js";
import { valueForTask } from "./hooks/hook-call.js";
import { RunContext } from "./run-context.js";
import { Scheduler } from "./schedule/scheduler.js";
import { withSecondCheckouts } from "./second-checkouts.js";
import type { UnitFilter } from "./select/unit-filter.js";
import type { Journal, Services } from "./services.js";
import type { Summary } from "./summarise.js";
import { summarise } from "./summarise.js";

export type FindWorkload = (measure: MeasureOpening) => Promise<Workload>;

/** Only a dry run has `due` and `findWorkload`. */
export type WorkResult = Summary & Pick<TaskResult, "due"> & { findWorkload?: FindWorkload };

/** One instance's run: judges and fixes the units that are due, and hands each finished step to the journal. */
export async function judgeAndFix(
  given: Services,
  { units, memory, files: ownFiles }: World,
  filter: UnitFilter,
  journal: Journal,
): Promise<WorkResult> {
  const { services, files } = await withSecondCheckouts(given, ownFiles);
  const start = { units, memory, files: await services.workspace.withIgnoredUnits(files) };
  const run = await RunContext.open(services, start, filter);
  if (filter.change) {
    const { assumeJudgedBefore } = await import("./select/assume-judged.js");
    const step = await assumeJudgedBefore(run, filter.change, filter.onlyIn ?? []);
    run.accept(step);
    await journal.save([step]);
  }
  const scheduler = new Scheduler(run, filter, journal);
  const { due, queued } = await scheduler.queueDueUnits();
  const taken = Math.min(queued, services.instance.maxUnits);
  services.emit({ kind: "selected", inScope: run.scope.units.length, due: due.length, taken });

  if (!filter.dryRun && scheduler.hasWork) {
    // Git answers while the first units are judged. If it fails, whoever needs the commit gets the error.
    run.startCommit().catch(() => {});
    await services.secrets.loadRules();
    // Every event about a unit names it.
    services.secrets.searchAhead(due.slice(0, taken).map(({ key }) => key));
    const preflight = await run.hooks.callIfDefined("preflight", run.world.files);
    if (preflight) valueForTask(preflight);
    if (due[0]) await run.readiness.requirePrograms(due[0].unit);
    await journal.begin();
    await scheduler.attemptQueuedUnits();
    await scheduler.carryEvidenceOverOwnFixes();
    await scheduler.rejudgeAfterOwnFixes();
    await scheduler.fillFreePlaces();
  }
  if (!filter.dryRun) await scheduler.recordUnitsWaiting();
  const remembered = await run.hooks.remembered.toStore(run.world.files);
  if (remembered && !filter.dryRun) await journal.save([makeStep({ remembered })]);

  const summary = await summarise(run, start, scheduler.log);
  if (!filter.dryRun) return summary;
  const findWorkload: FindWorkload = async (measure) =>
    (await import("./estimate/find-workload.js")).findWorkload(run, scheduler.unitsWithinReach, measure);
  return { ...summary, due: due.map(({ key, reason }) => ({ unit: key, reason })), findWorkload };
}
