import { fromTop, stateDirectory } from "../core/paths.js";
import type { TaskReport } from "../core/run-result.js";
import type { StoredFinding } from "../core/stored-finding.js";
import { pathForUrl } from "./escape.js";
import { inReadingOrder } from "./finding-list.js";

/**
 * Every open finding as SARIF 2.1.0. Code scanning closes the alerts that an upload leaves out of a category, so each
 * task is a run with a category of its own, and one that failed with no finding to show has no run at all.
 */
export function renderSarif(tasks: readonly TaskReport[]): string {
  const runs = tasks.filter(({ failed, findings }) => !failed || findings.length > 0).map(runOf);
  const log = { $schema: "https://json.schemastore.org/sarif-2.1.0.json", version: "2.1.0", runs };
  return `${JSON.stringify(log, null, 2)}\n`;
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
