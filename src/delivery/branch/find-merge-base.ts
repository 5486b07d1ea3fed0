import { type Commit, commitsOnlyIn, commonAncestors, differencesIn } from "../../git/read-history.js";
import type { ForgeContext } from "../forge-context.js";
import type { BranchNames } from "./branch-names.js";
import { isMadeFor } from "./commit-messages.js";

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
  const lost =
    recorded && onlyOnBranch.some(({ id }) => id === recorded)
      ? await lostBaseCommits(context, names, tip, base, recorded)
      : [];
  const [commit] = await commonAncestors(context.store, tip, [base, ...lost]);
  return { commit, lost };
}

/** The recorded base, and later commits of the old base that a person merged in or rebased the branch onto. */
async function lostBaseCommits(
  { store }: ForgeContext,
  names: BranchNames,
  tip: string,
  base: string,
  recorded: string,
): Promise<string[]> {
  const later = await commitsOnlyIn(store, tip, [base, recorded]);
  const merged = later.filter((commit) => mergesBaseIn(commit, names.base)).flatMap(({ parents }) => parents.slice(1));
  const changes = await differencesIn(store, later);
  const ledger = `${names.directory}/ledger.json`;
  const first = later.find(
    ({ id, message }) => isMadeFor(names, message) || changes.get(id)?.some(({ path }) => path === ledger),
  );
  return [...new Set([recorded, ...merged, ...(first ? rebasedOnto(first, later) : [])])];
}

/** Git keeps no record of which branch a merge took in, onlyOnBranch from its message. */
function mergesBaseIn({ parents, message }: Commit, base: string): boolean {
  const [, local, tracking] =
    /^Merge (?:branch '(?:refs\/heads\/)?([^']+)'|remote-tracking branch '(?:refs\/remotes\/)?[^/']+\/([^']+)')/.exec(
      message,
    ) ?? [];
  return parents.length > 1 && (local ?? tracking) === base;
}

/** What lies below the branch's first commit of ours, onlyOnBranch from what the same rebase put there. */
function rebasedOnto(first: Commit, commits: readonly Commit[]): string[] {
  const byId = new Map(commits.map((commit) => [commit.id, commit]));
  const { email, seconds } = first.committer;
  let below = byId.get(first.parents[0] ?? "");
  while (below?.committer.email === email && Math.abs(below.committer.seconds - seconds) <= ONE_REBASE_SECONDS) {
    below = byId.get(below.parents[0] ?? "");
  }
  return below ? [below.id] : [];
}
