import { fromTop, stateDirectory } from "../core/paths.js";
import type { TaskReport } from "../core/run-result.js";
import type { StoredFinding } from "../core/stored-finding.js";
import { pathForUrl } from "./escape.js";
import { inReadingOrder } from "./finding-list.js";

/** GitHub refuses a file with no run. This one's category is no task's, so it closes no alert. */
const EMPTY_RUN = { tool: { driver: { name: "ai-tasks" } }, automationDetails: { id: "ai-tasks/" }, results: [] };

/**
 * Every open finding as SARIF 2.1.0. Code scanning closes the alerts that an upload leaves out of a category, so each
 * task is a run with a category of its own, and one whose findings are not known has no run at all.
 */
export function renderSarif(tasks: readonly TaskReport[]): string {
  const known = tasks.filter(findingsAreKnown);
  const runs = known.length > 0 ? known.map(runOf) : [EMPTY_RUN];
  const log = { $schema: "https://json.schemastore.org/sarif-2.1.0.json", version: "2.1.0", runs };
  return `${JSON.stringify(log, null, 2)}\n`;
}

/** A unit that fails keeps its earlier findings. A task that did not load or deliver may have some that it cannot show. */
function findingsAreKnown({ failed, findings, result }: TaskReport): boolean {
  return !failed || findings.length > 0 || (result.units.inScope > 0 && result.findings.open === 0);
}

function runOf(report: TaskReport): object {
  const { result, title, rules = {} } = report;
  const open = inReadingOrder(report.findings.filter(({ fix }) => !fix));
  // The state may still hold findings of a rule that the task has dropped.
  const described = new Map([...open.map(({ ruleId }) => [ruleId, ""] as const), ...Object.entries(rules)]);
  const driver = {
    name: "ai-tasks",
    rules: [...described.keys()].sort().map((id) => ({
      id,
      shortDescription: { text: withoutLinks(described.get(id) || `${title}: ${id}`) },
    })),
  };
  return {
    tool: { driver },
    automationDetails: { id: `ai-tasks/${result.task}/${result.target}/` },
    results: open.map((finding) => resultOf(finding, report)),
  };
}

function resultOf(
  { id, ruleId, detail, unit, path, line, quote }: StoredFinding,
  { root, result }: TaskReport,
): object {
  // Code scanning wants a file for every result, and a unit that has none is at least listed in the report.
  const file = path === undefined ? `${stateDirectory(root, result.task)}/report.md` : fromTop(root, path);
  const physicalLocation = {
    artifactLocation: { uri: pathForUrl(file) },
    region: { startLine: line ?? 1, snippet: quote && line ? { text: quote } : undefined },
  };
  return {
    ruleId,
    level: "warning",
    message: { text: withoutLinks(detail) || ruleId },
    locations: [{ physicalLocation, logicalLocations: unit === path ? undefined : [{ name: unit }] }],
    // The only fingerprint that GitHub matches alerts on. Ours outlives moved lines and a model's rewording.
    partialFingerprints: { primaryLocationLineHash: id },
  };
}

/** Even SARIF's plain text has links, as [text](target). */
function withoutLinks(text: string): string {
  return text.toWellFormed().replaceAll("](", "]\u2060(");
}
