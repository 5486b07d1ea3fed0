import type { Backlog } from "../core/run-result.js";
import { grouped } from "../core/text.js";

/** Says what a full pull request keeps waiting. Undefined if nothing does. */
export function describeBacklog({ findings, units }: Backlog): string | undefined {
  const parts = [
    findings > 0 && `${grouped(findings)} more ${findings === 1 ? "finding waits" : "findings wait"}`,
    units > 0 && `${grouped(units)} ${units === 1 ? "unit waits" : "units wait"} to be judged`,
  ].filter(Boolean);
  return parts.length > 0 ? `${parts.join(", and ")} until the pull request has room.` : undefined;
}
