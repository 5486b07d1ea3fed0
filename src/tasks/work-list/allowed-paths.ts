import { type PlanFiles, readPlans } from "./load-plan.js";

/** Gives the `allowedPaths` of an item's plan by the item's key, for a job that may call no hook. */
export async function readAllowedPaths(
  files: PlanFiles,
  chosen: string | undefined,
  instance: string,
): Promise<(key: string) => string[]> {
  const plans = await readPlans(files, chosen, instance);
  return (key) => plans.find(({ slug }) => plans.length === 1 || key.startsWith(`${slug}/`))?.allowedPaths ?? [];
}
