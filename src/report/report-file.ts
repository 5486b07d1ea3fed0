import type { OpenFinding } from "../core/open-finding.js";
import type { ItemStatus } from "../core/run-result.js";
import type { Presentation } from "../core/stored-settings.js";
import { prose } from "./escape.js";
import { listFindings, listRules } from "./finding-list.js";
import { progressSection } from "./work-list-progress.js";

/** `report.md`, which lies two directories below the target's root. */
export function renderReport(
  { title, rules }: Pick<Presentation, "title" | "rules">,
  findings: readonly OpenFinding[],
  progress: readonly ItemStatus[] = [],
): string {
  const link = (path: string, line?: number): string =>
    `../../${path.toWellFormed().split("/").map(encodeURIComponent).join("/")}${line ? `?plain=1#L${line}` : ""}`;
  const section = (heading: string, part: OpenFinding[]): string =>
    part.length === 0 ? "" : `\n## ${heading} (${part.length})\n${listFindings(part, { link }).join("")}`;
  const intro =
    findings.length === 0
      ? "No findings."
      : 'Made by ai-tasks from `open.json`. Answer a finding with `ai-tasks reject <id> --reason "…"`, `ai-tasks dismiss <id>` or `ai-tasks redo <id>`.';
  const legend = listRules(findings, rules);
  const { heading, items } = progressSection(progress);
  return [
    `# ${prose(title)}\n\n${intro}\n`,
    items.length > 0 ? `\n## ${heading}\n${items.join("")}` : "",
    section(
      "Open",
      findings.filter(({ fix }) => !fix),
    ),
    section(
      "Fixed",
      findings.filter(({ fix }) => fix),
    ),
    legend && `\n## Rules\n\n${legend}`,
  ].join("");
}
