import type { ProgressItem, UnitOverrides } from "../../index.js";
import { limitsOf } from "./limit-levels.js";
import type { Plan } from "./load-plan.js";
import type { Item } from "./parse-items.js";

/** A timer cannot be set much further ahead. */
const MOST_MINUTES = 30_000;

export type ItemUnit = {
  key: string;
  after: string[];
  areas: string[];
  overrides: UnitOverrides;
  slug: string;
  item: Item;
  /** What every conversation about the item gets. */
  context: Pick<Plan, "brief" | "rules" | "questions">;
};

/** An id alone is the key, unless one instance runs several plans. */
function keyOf(id: string, plan: Plan, plans: readonly Plan[]): string {
  return plans.length > 1 ? `${plan.slug}/${id}` : id;
}

/** The open items, and every check, since one that has passed is due again when what it covers changes. */
export function unitsOf(plans: readonly Plan[]): ItemUnit[] {
  return plans.flatMap((plan) => {
    const { slug, brief, rules, questions } = plan;
    return plan.items
      .filter(({ ticked, check }) => check || !ticked)
      .map((item) => ({
        key: keyOf(item.id, plan, plans),
        after: idsBefore(plan, item).map((earlier) => keyOf(earlier, plan, plans)),
        // An item that names no areas may change anything.
        areas: item.areas.length > 0 ? item.areas : ["."],
        overrides: overridesFor(plan, item),
        slug,
        item,
        context: { brief, rules, questions },
      }));
  });
}

function idsBefore(plan: Plan, item: Item): string[] {
  return [...new Set([...(plan.after.get(item.id) ?? []), ...finishedWorkUnderCheck(plan, item)])];
}

/**
 * An item that closes a gap which a check found has an id such as V01.1. It comes after the finished work that the check
 * covers, which allows it to change that work.
 */
function finishedWorkUnderCheck({ items, after }: Plan, { id }: Item): string[] {
  const check = items.find((each) => each.check && id.startsWith(`${each.id}.`));
  if (!check) return [];
  const covered = new Set(after.get(check.id));
  return items.filter((each) => each.ticked && !each.check && covered.has(each.id)).map((each) => each.id);
}

function overridesFor({ allowedPaths, checks, parallel }: Plan, item: Item): UnitOverrides {
  const { files, lines } = limitsOf(item);
  const { model, thinking: thinkingLevel, minutes } = item;
  return {
    maxFixFiles: files,
    maxFixLines: lines,
    writes: allowedPaths,
    verify: checks.map(({ command }) => command),
    concurrency: parallel,
    agent: {
      model,
      thinkingLevel,
      timeout: minutes && Math.min(minutes, MOST_MINUTES) * 60,
      // Each file takes the model a turn to read and one to change.
      maxTurns: files > 5 ? 40 + 2 * files : undefined,
    },
  };
}

export function progressOf(plans: readonly Plan[]): ProgressItem[] {
  return plans.flatMap((plan) => {
    return plan.items.map(({ id, title, ticked }) => {
      const after = plan.after.get(id)?.map((earlier) => keyOf(earlier, plan, plans)) ?? [];
      return { key: keyOf(id, plan, plans), title, done: ticked, ...(after.length > 0 && { after }) };
    });
  });
}
