import type { RunContext } from "../run-context.js";
import type { DueUnit } from "./find-due-units.js";

/**
 * Whether a unit is due for what someone did since the task first ran, so that a finding which it gains is a new fault.
 * That may take the fetch of a commit, so it is asked only where findings compete for places in the pull request.
 */
export async function isRecent(run: RunContext, { unit, reason }: DueUnit): Promise<boolean> {
  if (reason !== "new") return reason === "changed" || reason === "evidence" || reason === "redo";
  // A unit that was never judged may be a new file, or one that earlier runs did not get to.
  const file = run.scope.isIgnored(unit, run.startFiles) ? undefined : run.scope.fileOf(unit);
  const earlier = file === undefined ? undefined : await run.earliestFiles();
  return file !== undefined && earlier !== undefined && !earlier.entry(file);
}
