import type { FileEntry } from "../../core/snapshot.js";
import { pathsOf } from "../../diff/patch.js";
import { commitChain, type Draft } from "../../git/make-commits.js";
import {
  type Commit,
  commitsOnlyIn,
  commonAncestors,
  differencesBetween,
  differencesIn,
  type FileDifference,
  filesAt,
} from "../../git/read-history.js";
import { git } from "../../git/run-git.js";
import type { FixRecord } from "../../state/entry.js";
import { hasFix } from "../../state/fix-in-files.js";
import type { State } from "../../state/world.js";
import type { ForgeContext } from "../forge-context.js";
import { type CommitStyle, leftoverMessage } from "./commit-messages.js";
import { commitWithoutFixes, isOwnState, type Joined, mergeInBase } from "./merge-in-base.js";

export type Rebuild = {
  tip: string;
  base: string;
  /** Commits whose history is not the branch's own: the head of a pull request that has ended, or the old base. */
  behind: readonly string[];
  state: State;
  /** Fixes that must not come along, even if a rebase has made their commits look new. */
  unwanted?: readonly FixRecord[];
};

/**
 * Makes a branch's own commits again on the base: those pushed after its pull request ended, or all of them where the
 * base was rewritten. One three-way merge decides the files, so what a person changed in a merge or an amend is kept too.
 */
export async function rebuildOnBase(
  context: ForgeContext,
  style: CommitStyle,
  { tip, base, behind, state, unwanted = [] }: Rebuild,
): Promise<Joined> {
  const { store, author } = context;
  const own = await withoutUnwanted(context, tip, [base, ...behind], await notOnBase(context, base, unwanted));
  // Git before 2.40 cannot be told a merge base. So we make a commit with the base's files that has `behind` as parents.
  const tree = await git(store, ["rev-parse", `${base}^{tree}`]);
  const merges = [...behind, ...own.mergeBases];
  const graft = await commitChain(store, base, [{ message: "Graft", edits: [], tree, merges }], author);
  const joined = await mergeInBase(context, style, own.tip, graft, state);
  if ("conflicts" in joined) return joined;

  const netChanges = (await differencesBetween(store, base, joined.head)).filter(
    ({ path }) => !isOwnState(style.names, path),
  );
  const commits = await commitsOnlyIn(store, tip, [base, ...behind]);
  const drafts = shareAmongCommits(netChanges, commits, await differencesIn(store, commits), leftoverMessage(style));
  return { ...joined, head: await commitChain(store, base, drafts, author) };
}

/** What a person has made on the base too is theirs. Taking it out would make a conflict with a change beside it. */
async function notOnBase({ store }: ForgeContext, base: string, fixes: readonly FixRecord[]): Promise<FixRecord[]> {
  if (fixes.length === 0) return [];
  const files = await filesAt(store, base, fixes.flatMap(pathsOf));
  const remaining: FixRecord[] = [];
  for (const fix of fixes) {
    const formerFindings = [...(fix.formerFindings ?? [])];
    for (const id of fix.findings) if (await hasFix(files, fix, id)) formerFindings.push(id);
    remaining.push({ ...fix, formerFindings });
  }
  return remaining;
}

/**
 * Takes fixes out of the branch, and out of the commits that its changes are counted from. Otherwise taking them out
 * would count as one of those changes: it would conflict with the base's edits of these lines, and undo a fix that a
 * person copied there. The new tip descends from the new `mergeBases`.
 */
async function withoutUnwanted(
  context: ForgeContext,
  tip: string,
  others: readonly string[],
  unwanted: readonly FixRecord[],
): Promise<{ tip: string; mergeBases: string[] }> {
  const { store, author } = context;
  const { commit, removed } = await commitWithoutFixes(context, tip, unwanted);
  if (commit === tip) return { tip, mergeBases: [] };
  const mergeBases: string[] = [];
  for (const ancestor of await commonAncestors(store, tip, others)) {
    const without = await commitWithoutFixes(context, ancestor, removed);
    if (without.commit !== ancestor) mergeBases.push(without.commit);
  }
  const draft = { message: "Graft", edits: [], merges: mergeBases };
  return { tip: await commitChain(store, commit, [draft], author), mergeBases };
}

/** Gives each file's change to the commits that made it. Where the base changed the file too, the last of them gets it all. */
function shareAmongCommits(
  netChanges: readonly FileDifference[],
  commits: readonly Commit[],
  changes: ReadonlyMap<string, FileDifference[]>,
  leftoverText: string,
): Draft[] {
  const changesByPath = new Map<string, (FileDifference & { draft: Draft })[]>(
    netChanges.map(({ path }) => [path, []]),
  );
  const drafts = commits.map(({ id, message, author }) => {
    const draft: Draft = { message, author, edits: [] };
    for (const change of changes.get(id) ?? []) changesByPath.get(change.path)?.push({ ...change, draft });
    return draft;
  });
  const rest: Draft = { message: leftoverText, edits: [] };
  for (const { path, from, to } of netChanges) {
    const chain = changesByPath.get(path) ?? [];
    if (isUnbrokenChain({ path, from, to }, chain))
      for (const link of chain) link.draft.edits.push({ path, to: link.to });
    else (chain.at(-1)?.draft ?? rest).edits.push({ path, to });
  }
  return [...drafts, rest].filter(({ edits }) => edits.length > 0);
}

/** Whether these changes to one file, each starting where the last one ended, add up to the `whole`. */
export function isUnbrokenChain(whole: FileDifference, chain: readonly FileDifference[]): boolean {
  const versions = [whole.from, ...chain.map((link) => link.to)];
  return [...chain.map((link) => link.from), whole.to].every((entry, at) => same(entry, versions[at]));
}

function same(a: FileEntry | null, b: FileEntry | null | undefined): boolean {
  return a?.id === b?.id && a?.mode === b?.mode;
}
