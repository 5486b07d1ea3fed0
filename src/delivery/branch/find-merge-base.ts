import type { Person } from "../../git/make-commits.js";
import { type Commit, commitsOnlyIn, commonAncestors, differencesIn } from "../../git/read-history.js";
import type { ForgeContext } from "../forge-context.js";
import type { BranchNames } from "./branch-names.js";
import { isMadeFor } from "./commit-messages.js";
import { GITHUB_COMMITTER } from "./own-commits.js";

/** Where a branch left the base. `git merge-base` alone gives too old a commit once the base has been rewritten. */
export type MergeBase = {
  /** The newest commit of the base, as it is or as it was, that the branch holds. */
  commit?: string;
  /** Commits that the branch took from the base, and that the base has lost since by being rewritten. */
  lost: string[];
};

/** Commits by one committer within this time are taken to come from the same rebase. */
const ONE_REBASE_SECONDS = 60;

/** `recorded` is the base commit that the branch's ledger names. The history of both sides must have been fetched. */
export async function findMergeBase(
  context: ForgeContext,
  names: BranchNames,
  tip: string,
  base: string,
  recorded: string | undefined,
): Promise<MergeBase> {
  const onlyOnBranch = await commitsOnlyIn(context.store, tip, [base]);
  // Our commits were built on the recorded commit. If the base no longer has it, the base was rewritten.
  const lostRecorded = recorded && onlyOnBranch.some(({ id }) => id === recorded) ? [recorded] : [];
  const later =
    lostRecorded.length > 0 ? await commitsOnlyIn(context.store, tip, [base, ...lostRecorded]) : onlyOnBranch;
  const lostLater = await lostAmong(context, names, { tip, base, later, wasRewritten: lostRecorded.length > 0 });
  const lost = [...new Set([...lostRecorded, ...lostLater])];
  const [commit] = await commonAncestors(context.store, tip, [base, ...lost]);
  return { commit, lost };
}

/** `later` are the commits that only the branch has, apart from the recorded base and what lies below it. */
type History = { tip: string; base: string; later: readonly Commit[]; wasRewritten: boolean };

/**
 * Commits of the old base that a person merged in or rebased the branch onto. Their own work looks the same if it comes
 * from a local branch with the base's name. So a commit counts only if something shows that the base has lost it.
 */
async function lostAmong(
  context: ForgeContext,
  names: BranchNames,
  { tip, base, later, wasRewritten }: History,
): Promise<string[]> {
  const byId = new Map(later.map((commit) => [commit.id, commit]));
  const merged = later.flatMap((merge) => mergedFromBase(merge, names.base)).filter(({ id }) => byId.has(id));
  const first = await firstOfOurs(context, names, later);
  const below = first && !isUntouched(first, context.author) ? lineFrom(first.parents[0], byId) : [];
  if (merged.length === 0 && below.length === 0) return [];

  const onlyOnBase = await commitsOnlyIn(context.store, base, [tip]);
  const wasReplaced = (commit: Commit): boolean => onlyOnBase.some((other) => isVersionOf(commit, other));
  const isLost = (id: string): boolean => wasRewritten || lineFrom(id, byId).some(wasReplaced);
  // Whoever committed them, the lowest commits are the base's as far up as it has a new version of each. Not so those
  // that we committed: they are a person's, kept from after the last pull request.
  const lowestOwn = below.findLastIndex(
    (commit) => commit.committer.email === context.author.email || !wasReplaced(commit),
  );
  return [
    ...merged.filter(({ id, wasPushed }) => wasPushed || isLost(id)).map(({ id }) => id),
    ...(first ? rebasedOnto(first, below).filter(isLost) : []),
    ...below.slice(lowestOwn + 1, lowestOwn + 2).map(({ id }) => id),
  ];
}

/** The oldest commit that we made, even if a person has squashed it into one of theirs. */
async function firstOfOurs(
  { store }: ForgeContext,
  names: BranchNames,
  commits: readonly Commit[],
): Promise<Commit | undefined> {
  const [oldest] = commits;
  if (!oldest || isMadeFor(names, oldest.message)) return oldest;
  const changes = await differencesIn(store, commits);
  const ledger = `${names.directory}/ledger.json`;
  return commits.find(
    ({ id, message }) => isMadeFor(names, message) || changes.get(id)?.some(({ path }) => path === ledger),
  );
}

/** Nobody has rebased this commit of ours. So all that lies between it and the recorded base is what we put there. */
function isUntouched({ author, committer }: Commit, we: Person): boolean {
  // GitHub writes its own time zone into a commit that it signs for us.
  if (committer.email === GITHUB_COMMITTER) return author.includes(`> ${committer.seconds} `);
  return committer.email === we.email && author.endsWith(`> ${committer.seconds} +0000`);
}

/** A commit and its first parents, newest first, as far as `commits` has them. */
function lineFrom(id: string | undefined, commits: ReadonlyMap<string, Commit>): Commit[] {
  const line: Commit[] = [];
  for (let commit = commits.get(id ?? ""); commit; commit = commits.get(commit.parents[0] ?? "")) line.push(commit);
  return line;
}

/** An amend or a rebase keeps the author with the date, and seldom changes both the message and the files. */
export function isVersionOf(a: Commit, b: Commit): boolean {
  return a.author === b.author && (a.message === b.message || a.tree === b.tree);
}

/**
 * What a commit merged in from a branch with the base's name. Git keeps no record of that, apart from the message.
 * `wasPushed` says that it was origin's branch: the message names that, or the forge made the merge.
 */
function mergedFromBase({ parents, message, committer }: Commit, base: string): { id: string; wasPushed: boolean }[] {
  const [, local, remote, tracking] =
    /^Merge (?:branch '(?:refs\/heads\/)?([^']+)'|remote-tracking branch '(?:refs\/remotes\/)?([^/']+)\/([^']+)')/.exec(
      message,
    ) ?? [];
  if ((local ?? tracking) !== base) return [];
  const wasPushed = remote === "origin" || committer.email === GITHUB_COMMITTER;
  return parents.slice(1).map((id) => ({ id, wasPushed }));
}

/** The newest of the commits `below` the branch's first commit of ours, apart from what the same rebase put there. */
function rebasedOnto(first: Commit, below: readonly Commit[]): string[] {
  const { email, seconds } = first.committer;
  const onto = below.find(
    ({ committer }) => committer.email !== email || Math.abs(committer.seconds - seconds) > ONE_REBASE_SECONDS,
  );
  return onto ? [onto.id] : [];
}
