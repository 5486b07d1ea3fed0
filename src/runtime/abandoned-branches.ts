import type { Declared } from "../config/load-config.js";
import { type ParsedBranch, parseBranch } from "../delivery/branch/branch-names.js";
import type { ReportBranch } from "../delivery/branch/report-branch.js";
import type { ForgeContext } from "../delivery/forge-context.js";

/** Comments on the pull requests of tasks that the config no longer has. `used` are this run's branches. */
export async function reportAbandonedBranches(
  context: ForgeContext,
  base: string,
  declared: Declared,
  used: readonly ReportBranch[],
): Promise<void> {
  // A run that could not read its own branch does not know under which name that is.
  if (used.some(({ seen }) => !seen)) return;
  const onOrigin = used[0]?.seen?.onOrigin ?? [...(await context.remote.branches()).tips.keys()];
  for (const branch of onOrigin) {
    const named = parseBranch(branch);
    if (!named || used.some(({ seen }) => seen?.own === branch) || !isAbandoned(named, declared)) continue;
    const { reportAbandoned } = await import("../delivery/pull-request/abandoned.js");
    await reportAbandoned(context, branch, named, base);
  }
}

/** A run of only some tasks or targets cannot speak for the others, nor for a task that is run with no entry. */
function isAbandoned({ name, target }: ParsedBranch, declared: Declared): boolean {
  const { entries, taskIds, hasAllTasks, hasAllTargets } = declared;
  if (entries.get(target)?.includes(name)) return false;
  if (!entries.has(target) && !hasAllTargets) return false;
  return hasAllTasks || ![...taskIds, ...[...entries.values()].flat()].includes(name);
}
