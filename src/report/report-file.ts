import type { ItemStatus } from "../core/run-result.js";
import type { StoredFinding } from "../core/stored-finding.js";
import type { Presentation } from "../core/stored-settings.js";
import { pathForUrl, prose } from "./escape.js";
import { listFindings, listRules, splitByFix } from "./finding-list.js";
import { progressSection } from "./work-list-progress.js";

/** The `report.md` in a task's state directory. */
export function renderReport(
  { title, rules }: Pick<Presentation, "title" | "rules">,
  findings: readonly StoredFinding[],
  progress: readonly ItemStatus[] = [],
): string {
  const section = (heading: string, part: StoredFinding[]): string =>
    part.length === 0
      ? ""
      : `\n## ${heading} (${part.length})\n${listFindings(part, { link: linkFromReport }).join("")}`;
  const intro =
    findings.length === 0
      ? "No findings."
      : 'Made by ai-tasks from `open.json`. Answer a finding with `ai-tasks reject <id> --reason "…"`, `ai-tasks dismiss <id>` or `ai-tasks redo <id>`.';
  const { fixed, open } = splitByFix(findings);
  const legend = listRules(findings, rules);
  const { heading, items } = progressSection(progress);
  return [
    `# ${prose(title)}\n\n${intro}\n`,
    items.length > 0 ? `\n## ${heading}\n${items.join("")}` : "",
    section("Open", open),
    section("Fixed", fixed),
    legend && `\n## Rules\n\n${legend}`,
  ].join("");
}

/** The report lies two directories below the target's root. */
function linkFromReport(path: string, line?: number): string {
  const file = `../../${pathForUrl(path)}`;
  return line ? `${file}?plain=1#L${line}` : file;
}
