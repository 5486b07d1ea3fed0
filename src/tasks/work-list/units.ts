import type { ProgressItem, UnitOverrides } from "../../index.js";
import { limitsOf } from "./limit-levels.js";
import type { Plan } from "./load-plan.js";
import type { Item } from "./parse-items.js";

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
function keyIn(plans: readonly Plan[], { slug }: Plan): (id: string) => string {
  return (id) => (plans.length > 1 ? `${slug}/${id}` : id);
}

/** The open items, and every check, since one that has passed is due again when what it covers changes. */
export function unitsOf(plans: readonly Plan[]): ItemUnit[] {
  return plans.flatMap((plan) => {
    const { slug, brief, rules, questions } = plan;
    const keyOf = keyIn(plans, plan);
    return plan.items
      .filter(({ ticked, check }) => check || !ticked)
      .map((item) => ({
        key: keyOf(item.id),
        after: [...new Set([...(plan.after.get(item.id) ?? []), ...checkedWork(plan, item)])].map(keyOf),
        // An item that names no areas may change anything.
        areas: item.areas.length > 0 ? item.areas : ["."],
        overrides: overridesFor(plan, item),
        slug,
        item,
        context: { brief, rules, questions },
      }));
  });
}

/** An item for a check's gap comes after the finished work that the check covers, and so may take some of it back. */
function checkedWork({ items, after }: Plan, { id }: Item): string[] {
  const check = items.find((each) => each.check && id.startsWith(`${each.id}.`));
  const covered = check && new Set(after.get(check.id));
  return covered ? items.flatMap((each) => (each.ticked && !each.check && covered.has(each.id) ? each.id : [])) : [];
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
    // Each file takes a turn to read and one to change.
    agent: {
      model,
      thinkingLevel,
      timeout: minutes && Math.min(minutes, 30_000) * 60,
      maxTurns: files > 5 ? 40 + 2 * files : undefined,
    },
  };
}

export function progressOf(plans: readonly Plan[]): ProgressItem[] {
  return plans.flatMap((plan) => {
    const keyOf = keyIn(plans, plan);
    return plan.items.map(({ id, title, ticked }) => {
      const after = plan.after.get(id)?.map(keyOf) ?? [];
      return { key: keyOf(id), title, done: ticked, ...(after.length > 0 && { after }) };
    });
  });
}
