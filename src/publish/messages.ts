import type { Presentation } from "../core/entry.js";
import { plural } from "../core/text.js";
import type { Step } from "../core/world.js";
import type { Person } from "../git/commits.js";
import { forCommit } from "../report/escape.js";

// A commit message holds no text of a model: one could close an issue or switch CI off.

export type Voice = { commit: Presentation["commit"]; author: Person };

/** `trailer` marks the commit as ours. A fix's also hashes its diff, since a person's amend keeps the trailer. */
export function message({ commit, author }: Voice, subject: string, trailer: string): string {
  const prefix = commit.prefix?.trim().replace(/[\w)!]$/, "$&:");
  const first = prefix ? `${prefix} ${subject.charAt(0).toLowerCase()}${subject.slice(1)}` : subject;
  return `${first}\n\n${trailer}\n${commit.signoff ? `Signed-off-by: ${author.name} <${author.email}>\n` : ""}`;
}

export function stepMessage(voice: Voice, { commit }: Step, diff: string): string {
  if (commit?.kind === "fix") {
    return message(
      voice,
      `Fix ${forCommit(commit.rules.join(", "))} in ${forCommit(commit.unit)}`,
      `AI-Tasks-Fix: ${forCommit(commit.id)} ${diff}`,
    );
  }
  const ids = commit?.findings ?? [];
  const subject =
    ids.length === 1
      ? `Take back the fix of ${forCommit(ids.join())}`
      : `Take back the fixes of ${plural(ids.length, "finding")}`;
  return message(voice, subject, `AI-Tasks-Take-Back: ${diff}`);
}

export const bookkeeping = (voice: Voice, subject: string): string => message(voice, subject, "AI-Tasks: state");

export function readTrailer(text: string): { fix?: string; diff?: string } | undefined {
  const [found, fix, diff] = /^AI-Tasks(?:: state|-(?:Fix: (\w+)|Take-Back:) (\w+))$/m.exec(text) ?? [];
  return found ? { fix, diff } : undefined;
}
