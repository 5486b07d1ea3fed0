import type { ProgressEvent, TaskReport, TaskResult } from "../core/run-result.js";
import { collapse, grouped, plural, shorten } from "../core/text.js";
import type { Usage } from "../core/usage.js";

// The words for a result, shared by the terminal, the workflow's log and the job summary. None is escaped yet.

/** As in "3 judged, 1 failed". A count of zero is left out. */
function listCounts(counts: Record<string, number>): string {
  return Object.entries(counts)
    .filter(([, count]) => count > 0)
    .map(([label, count]) => `${grouped(count)} ${label}`)
    .join(", ");
}

export function labelOf({ task, target }: Pick<TaskResult, "task" | "target">): string {
  return target === "repository" ? task : `${task} (${target})`;
}

export function unitFigures({ units, due }: TaskResult): string {
  // Answering a comment looks at no unit, and a run that finds none has a note to say so.
  if (units.inScope === 0) return "";
  const scope = `${grouped(units.inScope)} in scope`;
  if (units.changed === 0) return `${scope}, none due`;
  const scopeAndDue = `${scope}, ${grouped(units.changed)} due`;
  // Only a dry run lists what is due, and it judges nothing.
  if (due) return scopeAndDue;
  const { judged, failed, skipped, left } = units;
  return `${scopeAndDue}: ${listCounts({ judged, failed, skipped, "left for the next run": left })}`;
}

export function findingFigures({ findings }: TaskResult): string {
  const changes = listCounts({
    new: findings.new,
    "found again": findings.alreadyOpen,
    resolved: findings.resolved,
    "hidden by reviewers": findings.rejected,
    "disputed on a second look": findings.disputed,
  });
  const open = `${findings.open === 0 ? "none" : grouped(findings.open)} open`;
  return changes ? `${changes}; ${open}` : open;
}

export function fixFigures({ fixes, files }: TaskResult): string {
  const kept = fixes.kept > 0 ? `${grouped(fixes.kept)} kept, in ${plural(files.length, "file")}` : "";
  return [kept, listCounts({ discarded: fixes.discarded })].filter(Boolean).join("; ");
}

export function usageFigures({ requests, tokens, cost, inputTokens, cachedTokens }: Usage): string {
  if (requests === 0) return "";
  const price = cost === null ? "" : `, $${cost.toFixed(cost < 0.1 ? 4 : 2)}`;
  const share = inputTokens && cachedTokens ? Math.floor((100 * cachedTokens) / inputTokens) : 0;
  const cached = share > 0 ? ` (${share}% of input cached)` : "";
  return `${plural(requests, "request")}, ${plural(tokens, "token")}${cached}${price}`;
}

/** Empty outside a dry run, and where nothing is due. */
export function estimateFigures({ estimate, nights }: TaskResult): string {
  if (!estimate || !nights) return "";
  const price = estimate.cost === null ? ", price unknown" : "";
  const next = estimate.requests === 0 ? "no model request" : `about ${usageFigures(estimate)}${price}`;
  return `${next} in the next run; ${plural(nights, "night")} to catch up`;
}

export function describeDelivery({ delivered, result }: TaskReport): string {
  const url = result.pullRequest?.url;
  const sentences: Record<TaskReport["delivered"], string> = {
    nothing: url ? `Nothing new for ${url}` : "",
    "working tree": result.fixes.kept > 0 ? "The fixes are in the working tree: see git diff." : "",
    journal: url ? `Nothing new for ${url}` : "Nothing to review. The progress is saved.",
    opened: `Opened ${url}`,
    updated: `Updated ${url}`,
    outcome: "The outcome is written, for a publish job to deliver.",
  };
  return sentences[delivered];
}

/** A line for a log, or undefined for an event that is not worth one, such as a unit with no findings. */
export function logLineFor(event: ProgressEvent): string | undefined {
  if (event.kind === "log") return event.message;
  if (event.kind === "selected" && event.due > 0) {
    const taking = event.taken < event.due ? `, taking ${grouped(event.taken)}` : "";
    return `${grouped(event.due)} of ${plural(event.inScope, "unit")} due${taking}`;
  }
  if (event.kind !== "unit") return undefined;
  const { unit, ending } = event;
  const brief = (text: string): string => shorten(collapse(text), 200);
  if (ending.kind === "failed" || ending.kind === "skipped") return `${unit}: ${ending.kind}: ${brief(ending.reason)}`;
  if (ending.kind === "left" || ending.open + ending.fixed === 0) return undefined;
  const why = ending.discarded ? `; fix discarded: ${brief(ending.discarded)}` : "";
  return `${unit}: ${listCounts({ fixed: ending.fixed, open: ending.open })}${why}`;
}
