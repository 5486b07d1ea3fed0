import type { ItemStatus } from "../core/run-result.js";
import type { StoredFinding } from "../core/stored-finding.js";
import type { Presentation } from "../core/stored-settings.js";
import { code, pathForUrl, prose } from "./escape.js";
import { describeInParts, inReadingOrder, linked, listRules, splitByFix } from "./finding-list.js";
import { linesByStatus, progressFigures } from "./work-list-progress.js";

/** The `report.md` in a task's state directory. It is in every pull request's diff, so a finding gets one line. */
export function renderReport(
  { title, rules }: Pick<Presentation, "title" | "rules">,
  findings: readonly StoredFinding[],
  progress: readonly ItemStatus[] = [],
): string {
  const section = (heading: string, part: StoredFinding[]): string =>
    part.length === 0 ? "" : `\n## ${heading} (${part.length})\n\n${inReadingOrder(part).map(findingLine).join("")}`;
  const intro =
    findings.length === 0
      ? "No findings."
      : 'Made by ai-tasks from `open.json`. Answer a finding with `ai-tasks reject <id> --reason "…"`, `ai-tasks dismiss <id>` or `ai-tasks redo <id>`.';
  const { fixed, open } = splitByFix(findings);
  const legend = listRules(findings, rules);
  return [
    `# ${prose(title)}\n\n${intro}\n`,
    progress.length > 0 ? `\n## Progress: ${progressFigures(progress)}\n\n${linesByStatus(progress).join("")}` : "",
    section("Open", open),
    section("Fixed", fixed),
    legend && `\n## Rules\n\n${legend}`,
  ].join("");
}

function findingLine(finding: StoredFinding): string {
  const display = { link: linkFromReport };
  // A quote is enough to find the place. With its line, every finding below an added paragraph would be in the diff.
  const { lines, output } = describeInParts(finding.quote ? { ...finding, line: undefined } : finding, display);
  const file = linked(code(finding.path ?? finding.unit), display, finding.path);
  return `- ${[file, ...lines].join(" · ")}${output ? ` ${code(output, output.length)}` : ""}\n`;
}

/** The report lies two directories below the target's root. */
function linkFromReport(path: string, line?: number): string {
  const file = `../../${pathForUrl(path)}`;
  return line ? `${file}?plain=1#L${line}` : file;
}
