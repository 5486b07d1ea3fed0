import { measureOpening } from "../../agent/measure-opening.js";
import { messageOf } from "../../core/errors.js";
import type { TaskReport, TaskResult } from "../../core/run-result.js";
import type { Workload } from "../../engine/estimate/workload.js";
import type { FindWorkload } from "../../engine/judge-and-fix.js";
import type { ModelChoice } from "../../instance/agent-setup.js";
import type { Limits } from "../budget.js";
import { type PricedUnit, type PricedWorkload, planNights, sum } from "./plan-nights.js";
import { type Tariff, tariffFor, usageOf } from "./price-conversations.js";

/** One task's dry run. It has no workload if it did not get as far as its units. */
export type DryRun = { report: TaskReport; findWorkload?: FindWorkload };

export type RunSettings = { choice: ModelChoice; limits: Limits; needsPrice: boolean };

/** Puts into each report what the next run is expected to cost. Tasks share the budget, so they are estimated together. */
export async function addEstimates(
  dryRuns: readonly DryRun[],
  { choice, limits, needsPrice }: RunSettings,
): Promise<void> {
  const priced = new Map<TaskReport, PricedWorkload>();
  for (const { report, findWorkload } of dryRuns) {
    try {
      if (findWorkload) {
        const workload = await findWorkload(measureOpening);
        recordRehearsal(report.result, workload);
        priced.set(report, await price(workload, choice));
      } else if (!report.failed) {
        // Its report branch is blocked, and a run does nothing until a person has seen to that.
        report.result.estimate = { requests: 0, tokens: 0, cost: 0 };
      }
    } catch (error) {
      report.result.notes.push(`The cost could not be estimated: ${messageOf(error)}`);
    }
  }

  const reports = [...priced.keys()];
  for (const [index, { estimate, nights, isCutByBudget }] of planNights([...priced.values()], limits).entries()) {
    const result = reports[index]?.result;
    if (!result) continue;
    Object.assign(result, { estimate, nights });
    // A terminal shows only the first few notes, and there may be one for each skipped unit.
    if (isCutByBudget) result.notes.unshift("The next run is expected to stop at its budget.");
    if (needsPrice && estimate.cost === null) {
      result.notes.unshift("A cost budget is set, but no price is known for the model. Give one in `agent.price`.");
    }
  }
}

/** That a unit would be skipped shows only once it is read, which is after it was listed as due. */
function recordRehearsal(result: TaskResult, { skipped, mayAskModel }: Workload): void {
  result.due = result.due?.filter(({ unit }) => !skipped.has(unit));
  result.units.changed -= skipped.size;
  result.units.left -= skipped.size;
  if (mayAskModel)
    result.notes.push("A dry run does not call the task's own judge. The estimate takes it to need no model.");
  for (const [key, reason] of skipped) result.notes.push(`${key} would be skipped: ${reason}.`);
}

async function price(workload: Workload, choice: ModelChoice): Promise<PricedWorkload> {
  // Units differ only in their model, as the items of a work list may.
  const tariffs = new Map<string | undefined, Tariff>();
  const units: PricedUnit[] = [];
  for (const { work, fitsNow } of workload.units) {
    const { setup, findings } = work;
    const usageOfAll = async (conversations: typeof work.judging): Promise<PricedUnit["judging"]> => {
      if (conversations.length === 0) return sum([]);
      const model = typeof setup.model === "object" ? setup.model.id : setup.model;
      const tariff = tariffs.get(model) ?? (await tariffFor(choice, setup));
      tariffs.set(model, tariff);
      return sum(conversations.map((conversation) => usageOf(conversation, tariff)));
    };
    units.push({ judging: await usageOfAll(work.judging), fixing: await usageOfAll(work.fixing), findings, fitsNow });
  }
  return { ...workload, units };
}
