import type { OpenFinding } from "../core/open-finding.js";
import type { ItemStatus } from "../core/run-result.js";
import type { StoredSettings } from "../core/stored-settings.js";
import { plural } from "../core/text.js";
import { linkTarget, prose } from "./escape.js";
import { type Display, inReadingOrder, listFindings, listRules } from "./finding-list.js";
import { progressFigures, progressSection } from "./work-list-progress.js";

// GitHub refuses more than 65,536 characters. Bytes are never fewer than characters.
const BODY_LIMIT = 60_000;

/** Hidden at the start of all that we post. Escaping keeps others' text from holding one. */
export function marker(name: string): string {
  return `<!-- ai-tasks:${name} -->`;
}

export function isOurs(body: string): boolean {
  return body.startsWith("<!-- ai-tasks:");
}

export type Page = Display & {
  settings: StoredSettings;
  /** The findings that the base lacks. */
  findings: readonly OpenFinding[];
  /** How many open findings the base has already. */
  older: number;
  /** How many decisions the base lacks. */
  rejected: number;
  /** How many fixes that the base has are taken back. */
  takenBack: number;
  /** The items of a finite task. */
  progress: readonly ItemStatus[];
  reportUrl: string;
  /** Tells this page from one about other findings. */
  stamp: string;
  /** Some fixes were made in different jobs. */
  sharded?: boolean;
};

export function renderBody(page: Page): string {
  const [fixed, open] = [page.findings.filter(({ fix }) => fix), page.findings.filter(({ fix }) => !fix)];
  const head = `${marker(`report ${page.stamp}`)}\n${headline(page, fixed, open)}\n`;
  const foot = `${howToAnswer(fixed, open)}${footnote(page)}`;
  const sections = [
    progressSection(page.progress),
    { heading: `Needs a person (${open.length})`, items: listFindings(open, page) },
    { heading: `Fixed (${fixed.length})`, items: listFindings(fixed, page) },
  ];
  return `${head}${fitSections(sections, BODY_LIMIT - Buffer.byteLength(head + foot), reportLink(page.reportUrl))}${foot}`;
}

function headline({ settings, sharded, takenBack, progress }: Page, fixed: OpenFinding[], open: OpenFinding[]): string {
  const files = new Set(fixed.flatMap(({ fix }) => fix?.files ?? [])).size;
  const parts = [
    fixed.length > 0 && `fixed ${plural(fixed.length, "finding")} in ${plural(files, "file")}`,
    takenBack > 0 && `takes back ${plural(takenBack, "merged fix", "merged fixes")} at a reviewer's request`,
    open.length > 0 && `has ${plural(open.length, "finding that needs", "findings that need")} a person`,
  ].filter(Boolean);
  const otherwise =
    progress.length > 0
      ? `has ${progressFigures(progress)}`
      : "has nothing left to review here. Merge this to keep the record of what was judged and decided";
  return [
    `**${prose(settings.title, 200)}** ${parts.join(", and ") || otherwise}.`,
    fixed.length > 0 &&
      `Each fix is one commit. It ${settings.verified ? "passed `verify`, and " : ""}was checked again before it was kept.`,
    sharded && "Fixes from different shards were not verified together.",
  ]
    .filter(Boolean)
    .join(" ");
}

function howToAnswer(fixed: OpenFinding[], open: OpenFinding[]): string {
  const [first] = inReadingOrder(fixed.length > 0 ? fixed : open);
  if (!first) return "";
  const id = prose(first.id);
  const merging = fixed.length > 0 ? "Merge to accept the fixes" : "Merge to put the findings on record";
  const redo = `- \`/redo ${id} your note\`: right finding, wrong fix. The next run tries again.\n`;
  return `
### How to answer

${merging}, or close to dismiss everything. Commits that you push here are kept. To answer one finding${fixed.length > 0 ? " and take its fix back" : ""}, comment:

- \`/reject ${id} your reason\`: it is wrong, and never returns while that text stands.
- \`/dismiss ${id}\`: not now. It returns when its file next changes.
${fixed.length > 0 ? redo : ""}
A file's path or \`all\` works in place of the id, and a comment on a line of the diff needs none.
`;
}

function footnote({ settings, findings, older, rejected, reportUrl }: Page): string {
  const legend = listRules(findings, settings.rules);
  const asides = [
    `The files in \`.ai-tasks/\` are the task's memory, and need no review.`,
    rejected > 0 && `Merging records ${plural(rejected, "rejection")} there.`,
    older > 0 && `${plural(older, "earlier finding is", "earlier findings are")} still open.`,
    `See the ${reportLink(reportUrl)}.`,
  ];
  return `${legend && `\n<details><summary>What the rules mean</summary>\n\n${legend}\n</details>\n`}\n${asides.filter(Boolean).join(" ")}\n`;
}

/** Each section gets an equal share of the room, and what one does not need goes to the others. */
export function fitSections(sections: { heading?: string; items: string[] }[], room: number, report: string): string {
  const filled = sections.filter(({ items }) => items.length > 0);
  const sizes = filled.map(({ items }) => Buffer.byteLength(items.join("")));
  let left = room - filled.length * (200 + Buffer.byteLength(report));
  const texts = filled.map(({ heading, items }, index) => {
    const later = sizes.slice(index + 1).reduce((sum, size) => sum + size, 0);
    const floor = left - Math.max(left - later, left / (filled.length - index));
    const shown: string[] = [];
    for (const item of items) {
      if (left - Buffer.byteLength(item) < floor) break;
      left -= Buffer.byteLength(item);
      shown.push(item);
    }
    const omitted = items.length - shown.length;
    return `${heading ? `\n### ${heading}\n` : ""}${shown.join("")}${omitted > 0 ? `\n${omitted} more did not fit here, and ${omitted === 1 ? "is" : "are"} in the ${report}.\n` : ""}`;
  });
  return texts.join("");
}

export function reportLink(url: string): string {
  return `[full report](${linkTarget(url)})`;
}
