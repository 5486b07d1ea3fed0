import type { Estimate } from "../../core/run-result.js";
import { addToUsage, type Usage } from "../../core/usage.js";
import type { Workload } from "../../engine/estimate/workload.js";
import type { Limits } from "../budget.js";

export type PricedUnit = { judging: Usage; fixing: Usage; findings: number; fitsNow: boolean };

export type PricedWorkload = Pick<Workload, "maxUnits" | "concurrency" | "places"> & { units: readonly PricedUnit[] };

/** `isCutByBudget` says that the next run is expected to stop at its budget. */
export type Forecast = { estimate: Estimate; nights: number; isCutByBudget: boolean };

/**
 * Plays the coming runs through, until every task has taken the units that are due today. Nothing else changes
 * meanwhile, and each pull request is merged before the next night.
 */
export function planNights(tasks: readonly PricedWorkload[], limits: Limits): Forecast[] {
  const plans = tasks.map((task) => ({ task, done: 0, nights: 0, first: nothing(), isCutByBudget: false }));
  for (let night = 1; plans.some(({ task, done }) => done < task.units.length); night++) {
    const wanted = plans.map(({ task, done }) => withinOwnLimits(task, done, night === 1));
    const shares = shareOut(wanted.map((units) => fractionOf(sum(units), limits)));
    for (const [index, plan] of plans.entries()) {
      if (plan.done === plan.task.units.length) continue;
      const units = wanted[index] ?? [];
      const taken = withinShare(units, shares[index] ?? 0, limits);
      plan.done += taken.length;
      plan.nights = night;
      if (night === 1) Object.assign(plan, { first: sum(taken), isCutByBudget: taken.length < units.length });
    }
  }
  return plans.map(({ first, nights, isCutByBudget }) => ({ estimate: rounded(first), nights, isCutByBudget }));
}

/** The usage of each unit that one run would take if it had no budget. */
function withinOwnLimits(task: PricedWorkload, from: number, isNextRun: boolean): Usage[] {
  let places = isNextRun ? task.places.now : task.places.whenEmpty;
  // When the pull request fills up, the other attempts are under way already.
  let underWay = task.concurrency - 1;
  const taken: Usage[] = [];
  for (const { judging, fixing, findings, fitsNow } of task.units.slice(from, from + task.maxUnits)) {
    if (isNextRun && !fitsNow) break;
    const isFull = places <= 0;
    if (isFull && judging.requests + fixing.requests > 0 && underWay-- <= 0 && taken.length > 0) break;
    taken.push(isFull ? judging : sum([judging, fixing]));
    places -= findings;
  }
  return taken;
}

/** Each task gets an equal part of the budget, and what one does not need goes to the others. All are fractions of it. */
function shareOut(wanted: readonly number[]): number[] {
  const shares = wanted.map(() => 0);
  const leastFirst = [...wanted.entries()].sort(([, a], [, b]) => a - b);
  let left = 1;
  for (const [position, [index, fraction]] of leastFirst.entries()) {
    const equalPart = left / (wanted.length - position);
    shares[index] = equalPart;
    left -= Math.min(fraction, equalPart);
  }
  return shares;
}

/** A run that has a budget at all takes one unit at least, and starts another while half of what that needs is left. */
function withinShare(units: readonly Usage[], share: number, limits: Limits): readonly Usage[] {
  const spent = nothing();
  for (const [index, unit] of units.entries()) {
    const needs = fractionOf(unit, limits);
    if (spent.requests > 0 && needs > 0 && fractionOf(spent, limits) + needs / 2 > share) return units.slice(0, index);
    addToUsage(spent, unit);
  }
  return units;
}

/** Of whichever limit it comes nearer to. As in a run, a request with no known price counts as free. */
function fractionOf({ tokens, cost }: Usage, limits: Limits): number {
  return Math.max(tokens / limits.tokens, (cost ?? 0) / limits.cost);
}

export function sum(usages: readonly Usage[]): Usage {
  const total = nothing();
  for (const usage of usages) addToUsage(total, usage);
  return total;
}

function nothing(): Usage {
  return { requests: 0, tokens: 0, cost: 0 };
}

/** More digits would claim more than is known. */
function rounded({ requests, tokens, cost }: Usage): Estimate {
  const toThreeDigits = (value: number): number => Number(value.toPrecision(3));
  return {
    requests: requests > 0 ? Math.max(1, Math.round(requests)) : 0,
    tokens: Math.round(toThreeDigits(tokens)),
    cost: cost === null ? null : toThreeDigits(cost),
  };
}
