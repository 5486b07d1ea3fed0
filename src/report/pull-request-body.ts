import type { Backlog, ItemStatus } from "../core/run-result.js";
import type { StoredFinding } from "../core/stored-finding.js";
import type { StoredSettings } from "../core/stored-settings.js";
import { plural } from "../core/text.js";
import { describeBacklog } from "./backlog-text.js";
import { code, linkTarget, prose } from "./escape.js";
import { type Display, inReadingOrder, listFindings, listRules, splitByFix } from "./finding-list.js";
import { fitSections } from "./fit-sections.js";
import { sharedBy } from "./fix-facts.js";
import { progressFigures, progressSection } from "./work-list-progress.js";

// GitHub refuses more than 65,536 characters. Bytes are never fewer than characters.
const BODY_LIMIT = 60_000;

/** An invisible first line by which we know our own posts. Text that we quote is escaped, so it cannot hold one. */
export function marker(name: string): string {
  return `<!-- ai-tasks:${name} -->`;
}

export function isOurs(body: string): boolean {
  return body.startsWith("<!-- ai-tasks:");
}

/** What a report pull request's body shows. */
export type BodyContent = Display & {
  settings: StoredSettings;
  /** The findings that are not on the base branch yet. */
  findings: readonly StoredFinding[];
  /** The ids of those whose fix was dropped because the base conflicted with it, and is left to the next run. */
  toFixAgain?: ReadonlySet<string>;
  /** How many open findings are on the base branch already. */
  older: number;
  backlog?: Backlog;
  /** Further markers for the first line, which say whose pull request it is. */
  markers?: string;
  /** How many decisions are not on the base branch yet. */
  rejected: number;
  /** How many fixes that were already merged are taken back. */
  takenBack: number;
  /** The items of a finite task. */
  progress: readonly ItemStatus[];
  reportUrl: string;
  /** Tells this page from one about other findings. */
  stamp: string;
  /** Some fixes were made in different jobs. */
  sharded?: boolean;
};

export function renderBody(page: BodyContent, bytes = BODY_LIMIT): string {
  const postponed = page.findings.filter(({ id, fix }) => !fix && page.toFixAgain?.has(id));
  const { fixed, open } = splitByFix(page.findings.filter((finding) => !postponed.includes(finding)));
  const head = `${marker(`report ${page.stamp}`)}${page.markers ?? ""}\n${headline(page, fixed, open, postponed)}\n${backlogLine(page)}`;
  const foot = `${howToAnswer(fixed, [...open, ...postponed])}${footnote(page)}`;
  const sections = [
    progressSection(page.progress),
    { heading: `Needs a person (${open.length})`, items: listFindings(open, page) },
    { heading: `Fixed (${fixed.length})`, items: fixedItems(fixed, page) },
    { heading: `Waiting for the next run (${postponed.length})`, items: postponedItems(postponed, page) },
  ];
  const room = bytes - Buffer.byteLength(head + foot);
  return head + fitSections(sections, room, reportLink(page.reportUrl)) + foot;
}

function fixedItems(fixed: StoredFinding[], page: BodyContent): string[] {
  const shared = sharedBy(fixed);
  const [first, ...rest] = listFindings(fixed, { ...page, shownAbove: shared.all });
  if (first === undefined) return [];
  return [shared.lines.length > 0 ? `\n${shared.lines.join("  \n")}\n${first}` : first, ...rest];
}

function postponedItems(postponed: StoredFinding[], page: BodyContent): string[] {
  const [first, ...rest] = listFindings(postponed, page);
  if (first === undefined) return [];
  const again = page.settings.verified ? "again and has them pass `verify`" : "again";
  const why = `The base has changed under these fixes, so they are not in the diff for now. The next run makes them ${again}, where they still apply.`;
  return [`\n${why}\n${first}`, ...rest];
}

function headline(
  { settings, sharded, takenBack, progress }: BodyContent,
  fixed: StoredFinding[],
  open: StoredFinding[],
  postponed: StoredFinding[],
): string {
  const files = new Set(fixed.flatMap(({ fix }) => fix?.files ?? [])).size;
  const parts = [
    fixed.length > 0 && `fixed ${plural(fixed.length, "finding")} in ${plural(files, "file")}`,
    takenBack > 0 && `takes back ${plural(takenBack, "merged fix", "merged fixes")} at a reviewer's request`,
    open.length > 0 && `has ${plural(open.length, "finding that needs", "findings that need")} a person`,
    postponed.length > 0 && `has ${plural(postponed.length, "fix that waits", "fixes that wait")} for the next run`,
  ].filter(Boolean);
  const otherwise =
    progress.length > 0
      ? `has ${progressFigures(progress)}`
      : "has nothing left to review here. Merge this to keep the record of what was judged and decided";
  const sentences = [`**${prose(settings.title, 200)}** ${parts.join(", and ") || otherwise}.`];
  if (fixed.length > 0)
    sentences.push(`Each fix is one commit${settings.verified ? ", and has passed `verify`" : ""}.`);
  if (sharded) sentences.push("Fixes from different shards were not verified together.");
  return sentences.join(" ");
}

function backlogLine({ backlog }: BodyContent): string {
  const text = backlog && describeBacklog(backlog);
  return text
    ? `\n${text} Merge it or answer some findings, and the next run brings more: fixes and new faults first.\n`
    : "";
}

function howToAnswer(fixed: StoredFinding[], open: StoredFinding[]): string {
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
${fixed.length > 0 ? redo : ""}- ${code(`/mute ${first.ruleId} your reason`)}: no more findings of this rule, now or later. It takes a glob too.

A file's path, a glob, a rule or \`all\` works in place of the id, and a comment on a line of the diff needs none.
`;
}

function footnote({ settings, findings, older, rejected, reportUrl }: BodyContent): string {
  const legend = listRules(findings, settings.rules);
  const asides = [
    `The files in \`.ai-tasks/\` are the task's memory, and need no review.`,
    rejected > 0 && `Merging records ${plural(rejected, "rejection")} there.`,
    older > 0 && `${plural(older, "earlier finding is", "earlier findings are")} still open.`,
    `See the ${reportLink(reportUrl)}.`,
  ];
  const foldedLegend = legend ? `\n<details><summary>What the rules mean</summary>\n\n${legend}\n</details>\n` : "";
  return `${foldedLegend}\n${asides.filter(Boolean).join(" ")}\n`;
}

export function reportLink(url: string): string {
  return `[full report](${linkTarget(url)})`;
}
