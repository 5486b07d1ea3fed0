import type { StoredFinding } from "../core/stored-finding.js";
import { plural } from "../core/text.js";
import { code, linkTarget } from "./escape.js";
import { listFindings } from "./finding-list.js";
import { fitSections } from "./fit-sections.js";
import { type BodyContent, marker, reportLink } from "./pull-request-body.js";

// The comments that we post unasked. Each of them notifies reviewers.

const ANNOUNCEMENT_LIMIT = 10_000;
const PATHS_LISTED = 50;

export function renderAnnouncement(findings: readonly StoredFinding[], page: BodyContent, buildUrl?: string): string {
  const fixed = findings.filter(({ fix }) => fix).length;
  const run = buildUrl ? `[This run](${linkTarget(buildUrl)})` : "This run";
  const summary = `${run} added ${plural(findings.length, "finding")}${fixedClause(fixed, findings.length)}.`;
  const list = fitSections([{ items: listFindings(findings, page) }], ANNOUNCEMENT_LIMIT, reportLink(page.reportUrl));
  return `${marker("new")}\n${summary}\n${list}`;
}

function fixedClause(fixed: number, total: number): string {
  if (fixed === 0) return "";
  if (fixed < total) return `, and fixed ${fixed} of them`;
  return fixed === 1 ? ", and fixed it" : ", and fixed them";
}

export function renderClosed(dismissed: number): string {
  const what =
    dismissed === 1 ? "its finding was dismissed, and stays" : `its ${dismissed} findings were dismissed. Each stays`;
  const them = dismissed === 1 ? "it" : "them";
  return `${marker("closed")}
This was closed without merging, so ${what} hidden until its file next changes. Rejections are kept.

To have ${them} back, comment \`/redo all\` here, or \`/redo\` with an id. If a newer pull request is open by then, give the ids there.
`;
}

export type Conflict = { base: string; branch: string; paths: readonly string[]; cure: "merge" | "rebase" };

export function renderBlocked(stamp: string, { base, branch, paths, cure }: Conflict): string {
  const rows = paths.slice(0, PATHS_LISTED).map((path) => `- ${code(path)}`);
  if (paths.length > rows.length) rows.push(`- and ${paths.length - rows.length} more`);
  const how =
    cure === "merge" ? `Merge ${code(base)} into the branch` : `Rebase the branch's own commits onto ${code(base)}`;
  return `${marker(`conflict ${stamp}`)}
A commit on ${code(branch)}, other than a fix that could be made again, conflicts with ${code(base)} in:

${rows.join("\n")}

So that the commit is not lost, this task judges and pushes nothing for now, and commands wait. ${how} and resolve the conflict, or delete the branch.
`;
}
