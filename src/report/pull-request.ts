import type { OpenFinding, StoredSettings } from "../core/entry.js";
import type { ItemStatus } from "../core/progress.js";
import { plural } from "../core/text.js";
import { destination, prose } from "./escape.js";
import { type Display, inReadingOrder, listFindings, listRules } from "./findings.js";
import { progressFigures, progressSection } from "./progress.js";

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
  const { settings, findings, older, rejected } = page;
  const [fixed, open] = [findings.filter(({ fix }) => fix), findings.filter(({ fix }) => !fix)];
  const report = reportLink(page.reportUrl);
  const example = inReadingOrder([...fixed, ...open])[0]?.id ?? "<id>";
  const legend = listRules(findings, settings.rules);
  const asides = [
    rejected > 0 ? `Merging records ${plural(rejected, "rejection")}.` : "",
    older > 0 ? `${plural(older, "earlier finding is", "earlier findings are")} still open.` : "",
    `Everything is in the ${report}.`,
  ];
  const head = `${marker(`report ${page.stamp}`)}\n${headline(page, fixed, open)}\n`;
  const foot = `
### How to answer

Merge to accept. To answer a finding, comment here or on its line in the diff:

| Comment | Means | The fix is taken back, and the finding |
| --- | --- | --- |
| \`/reject ${example} your reason\` | It is wrong. | never returns while that text stands. |
| \`/dismiss ${example}\` | Not now. | returns when its file next changes. |
| \`/redo ${example} your note\` | Right finding, wrong fix. | is fixed again in the next run. |

A file's path or \`all\` works in place of an id. Your own commits on this branch are kept. Closing dismisses every finding.
${legend && `\n<details><summary>Rules</summary>\n\n${legend}\n</details>\n`}
${asides.filter(Boolean).join(" ")}
`;
  const sections = [
    progressSection(page.progress),
    { heading: `Needs a person (${open.length})`, items: listFindings(open, page) },
    { heading: `Fixed (${fixed.length})`, items: listFindings(fixed, page) },
  ];
  return `${head}${fitSections(sections, BODY_LIMIT - Buffer.byteLength(head + foot), report)}${foot}`;
}

function headline({ settings, sharded, takenBack, progress }: Page, fixed: OpenFinding[], open: OpenFinding[]): string {
  const task = `**${prose(settings.title, 200)}**`;
  if (fixed.length + open.length === 0 && takenBack > 0)
    return `${task} takes back ${plural(takenBack, "merged fix", "merged fixes")}, as a reviewer asked.`;
  if (fixed.length + open.length === 0 && progress.length > 0) return `${task} has ${progressFigures(progress)}.`;
  if (fixed.length + open.length === 0)
    return `${task} has nothing left to review here. Merge this to keep the record of what was judged and decided.`;
  const needing = `${plural(open.length, "finding")} that ${open.length === 1 ? "needs" : "need"} a person`;
  if (fixed.length === 0) return `${task} has ${needing}.`;
  const files = new Set(fixed.flatMap(({ fix }) => fix?.files ?? [])).size;
  return [
    `${task} fixed ${plural(fixed.length, "finding")} in ${plural(files, "file")}${open.length > 0 ? `, and has ${needing}` : ""}.`,
    `Each fix is one commit, and was kept only after ${settings.verified ? "it passed `verify` and " : ""}its unit was judged again.`,
    sharded ? "Fixes from different shards were not verified together." : "",
  ]
    .filter(Boolean)
    .join(" ");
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
  return `[full report](${destination(url)})`;
}
