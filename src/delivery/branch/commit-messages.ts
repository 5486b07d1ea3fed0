import type { Presentation } from "../../core/stored-settings.js";
import { plural } from "../../core/text.js";
import type { Person } from "../../git/make-commits.js";
import { forCommit } from "../../report/escape.js";
import type { Step } from "../../state/world.js";
import type { BranchNames } from "./branch-names.js";
// A commit message holds no text of a model: one could close an issue or switch CI off.

export type CommitStyle = Pick<Presentation, "commit" | "rules"> & { names: BranchNames; author: Person };

const IDS_LISTED = 30;

export function stepMessage(voice: CommitStyle, { commit, units, changes }: Step): string {
  if (commit?.kind === "bookkeeping") {
    return message(
      voice,
      commit.subject ? forCommit(commit.subject) : own(voice, `Update the bookkeeping of ${forCommit(commit.unit)}`),
      [],
    );
  }
  if (commit?.kind !== "fix") {
    const ids = commit?.findings ?? [];
    const what =
      ids.length === 1 ? `the fix of ${forCommit(ids.join())}` : `the fixes of ${plural(ids.length, "finding")}`;
    const where = changes.length === 1 ? ` in ${forCommit(changes[0]?.path ?? "")}` : "";
    return message(voice, own(voice, `Take back ${what}${where}`), [
      "A reviewer asked for this in a comment.",
      ids.length > 1 ? listIds(ids) : "",
    ]);
  }
  const fix = units.flatMap(({ now }) => now?.fixes ?? []).findLast(({ id }) => id === commit.id);
  const rules = commit.rules.flatMap((rule) => (voice.rules[rule] ? forCommit(`${rule}: ${voice.rules[rule]}`) : []));
  const subject = commit.subject
    ? forCommit(commit.subject)
    : own(voice, `Fix ${forCommit(commit.rules.join(", "))} in ${forCommit(commit.unit)}`);
  return message(
    voice,
    subject,
    [rules.join("\n"), listIds(fix?.findings ?? [])],
    [`AI-Tasks-Fix: ${forCommit(commit.id)}`],
  );
}

export function stateMessage(voice: CommitStyle, title: string): string {
  const body = "This records what was judged, found and decided, so that\nnone of it is done again.";
  return message(voice, own(voice, `Update the report: ${forCommit(title)}`), [body]);
}

export function mergeMessage(voice: CommitStyle, dropped: number): string {
  const base = forCommit(voice.names.base);
  const body =
    dropped > 0 ? `This drops ${plural(dropped, "fix", "fixes")} that ${base} has come to conflict with.` : "";
  return message(voice, own(voice, `Merge ${base} into the report branch`), [body]);
}

export function leftoverMessage(voice: CommitStyle): string {
  const body =
    "The branch was made again on its base. These changes were made\nin merges, or have followed a renamed file.";
  return message(voice, own(voice, "Keep the rest of the branch's changes"), [body]);
}

/** Whether we made a commit for this branch. A person may have amended it since. */
export function isMadeFor(names: BranchNames, text: string): boolean {
  return text.split("\n").includes(branchTrailer(names));
}

function branchTrailer({ branch }: BranchNames): string {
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
function own({ commit }: CommitStyle, subject: string): string {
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
  return `${[first, ...paragraphs, [...trailers, branchTrailer(names), ...signoff].join("\n")].filter(Boolean).join("\n\n")}\n`;
}
