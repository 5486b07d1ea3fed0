import type { Presentation } from "../../core/stored-settings.js";
import { plural } from "../../core/text.js";
import type { Person } from "../../git/make-commits.js";
import { forCommit } from "../../report/escape.js";
import type { Step, StepCommit } from "../../state/step.js";
import { type BranchNames, parseBranch } from "./branch-names.js";
// A commit message holds no text of a model: one could close an issue or switch CI off.

export type CommitStyle = Pick<Presentation, "commit" | "rules"> & { names: BranchNames; author: Person };

const IDS_LISTED = 30;
const BOOKKEEPING_TRAILER = "AI-Tasks-Kind: bookkeeping";

export function stepMessage(style: CommitStyle, step: Step): string {
  const { commit } = step;
  if (commit?.kind === "fix") return fixMessage(style, commit, step);
  if (commit?.kind !== "bookkeeping") return takeBackMessage(style, commit?.findings ?? [], step);
  const usual = ownSubject(style, `Update the bookkeeping of ${forCommit(commit.unit)}`);
  return message(style, commit.subject ? forCommit(commit.subject) : usual, [], [BOOKKEEPING_TRAILER]);
}

function fixMessage(style: CommitStyle, commit: Extract<StepCommit, { kind: "fix" }>, { units }: Step): string {
  const fix = units.flatMap(({ now }) => now?.fixes ?? []).findLast(({ id }) => id === commit.id);
  const rules = commit.rules
    .filter((rule) => style.rules[rule])
    .map((rule) => forCommit(`${rule}: ${style.rules[rule]}`));
  const usual = ownSubject(style, `Fix ${forCommit(commit.rules.join(", "))} in ${forCommit(commit.unit)}`);
  const subject = commit.subject ? forCommit(commit.subject) : usual;
  const paragraphs = [rules.join("\n"), listIds(fix?.findings ?? [])];
  return message(style, subject, paragraphs, [`AI-Tasks-Fix: ${forCommit(commit.id)}`]);
}

function takeBackMessage(style: CommitStyle, ids: readonly string[], { changes }: Step): string {
  const what =
    ids.length === 1 ? `the fix of ${forCommit(ids.join())}` : `the fixes of ${plural(ids.length, "finding")}`;
  const where = changes.length === 1 ? ` in ${forCommit(changes[0]?.path ?? "")}` : "";
  const paragraphs = ["A reviewer asked for this in a comment.", ids.length > 1 ? listIds(ids) : ""];
  return message(style, ownSubject(style, `Take back ${what}${where}`), paragraphs);
}

/** `previousTip` is where the branch was before this push. The new history need not hold that commit. */
export function stateMessage(style: CommitStyle, title: string, previousTip?: string): string {
  const body = "This records what was judged, found and decided, so that\nnone of it is done again.";
  const trailers = previousTip ? [`AI-Tasks-After: ${previousTip}`] : [];
  return message(style, ownSubject(style, `Update the report: ${forCommit(title)}`), [body], trailers);
}

export function mergeMessage(style: CommitStyle): string {
  return message(style, ownSubject(style, `Merge ${forCommit(style.names.base)} into the report branch`), []);
}

export function dropMessage(style: CommitStyle, dropped: number): string {
  const subject = `Drop ${plural(dropped, "fix", "fixes")} that ${forCommit(style.names.base)} conflicts with`;
  return message(style, ownSubject(style, subject), []);
}

export function leftoverMessage(style: CommitStyle): string {
  const body =
    "The branch was made again on its base. These changes were made\nin merges, or have followed a renamed file.";
  return message(style, ownSubject(style, "Keep the rest of the branch's changes"), [body]);
}

/** Whether we made a commit for this branch. A person may have amended it since. */
export function isMadeFor(names: BranchNames, text: string): boolean {
  const lines = text.split("\n");
  if (lines.includes(branchTrailer(names.branch))) return true;
  // A person has renamed the branch, and our earlier commits have the name that we gave it.
  const isRenamed = parseBranch(names.branch) === undefined;
  return isRenamed && lines.some((line) => line.startsWith(branchTrailer(`ai-tasks/${names.name}/`)));
}

export function fixIdIn(text: string): string | undefined {
  return /^AI-Tasks-Fix: (.+)$/m.exec(text)?.[1];
}

export function isBookkeepingMessage(text: string): boolean {
  return text.split("\n").includes(BOOKKEEPING_TRAILER);
}

export function previousTipIn(text: string): string | undefined {
  return /^AI-Tasks-After: (.+)$/m.exec(text)?.[1];
}

function branchTrailer(branch: string): string {
  return `AI-Tasks-Branch: ${forCommit(branch)}`;
}

function listIds(ids: readonly string[]): string {
  const rows = ids.slice(0, IDS_LISTED).map((id) => `- ${forCommit(id)}`);
  if (ids.length > rows.length) rows.push(`- and ${ids.length - rows.length} more`);
  return ids.length < 2
    ? ids.map((id) => `The finding is ${forCommit(id)}.`).join()
    : `The findings are:\n${rows.join("\n")}`;
}

/** A subject in our own words starts in lower case after a prefix. One that a task gives stays as it is. */
function ownSubject({ commit }: CommitStyle, subject: string): string {
  return commit.prefix?.trim() ? `${subject.charAt(0).toLowerCase()}${subject.slice(1)}` : subject;
}

function message(
  { commit, author, names }: CommitStyle,
  subject: string,
  paragraphs: string[],
  trailers: string[] = [],
): string {
  const prefix = commit.prefix?.trim().replace(/[\w)!]$/, "$&:");
  const first = prefix ? `${prefix} ${subject}` : subject;
  const signoff = commit.signoff ? [`Signed-off-by: ${author.name} <${author.email}>`] : [];
  return `${[first, ...paragraphs, [...trailers, branchTrailer(names.branch), ...signoff].join("\n")].filter(Boolean).join("\n\n")}\n`;
}
