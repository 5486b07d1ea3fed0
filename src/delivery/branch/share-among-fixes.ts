import type { Snapshot } from "../../core/snapshot.js";
import type { Draft, FileEdit } from "../../git/make-commits.js";
import type { Store } from "../../git/private-store.js";
import { type Commit, type FileDifference, filesAt } from "../../git/read-history.js";
import type { FixRecord } from "../../state/entry.js";
import { withoutFixes } from "../../state/fix-in-files.js";
import { type CommitStyle, fixIdIn, isBookkeepingMessage, leftoverMessage } from "./commit-messages.js";
import { isUnbrokenChain } from "./rebuild-on-base.js";

/** What one of the old commits did to a file. `fix` is the commit's fix, if the branch still proposes it. */
type Link = FileDifference & { draft: Draft; isFixCommit: boolean; fix?: FixRecord };

/** `changes` are by commit, and `fixes` are those that the branch still proposes. */
type OldHistory = {
  head: string;
  commits: readonly Commit[];
  changes: ReadonlyMap<string, FileDifference[]>;
  fixes: readonly FixRecord[];
};

type Share = { draft: Draft; to: FileEdit["to"] };

/** Commits that together make the `netChanges`, with the messages of the old `commits`. None undoes another. */
export async function shareAmongFixes(
  store: Store,
  style: CommitStyle,
  netChanges: readonly FileDifference[],
  { head, commits, changes, fixes }: OldHistory,
): Promise<Draft[]> {
  const linksByPath = new Map(netChanges.map(({ path }): [string, Link[]] => [path, []]));
  const fixById = new Map(fixes.map((fix) => [fix.id, fix]));
  // A fix that was taken back and made again has the same id both times.
  const lastCommitOf = new Map(commits.map(({ id, message }) => [fixIdIn(message), id]));
  const drafts = commits.map(({ id, message }) => {
    const draft: Draft = { message, edits: [] };
    const fixId = fixIdIn(message);
    const fix = fixId !== undefined && lastCommitOf.get(fixId) === id ? fixById.get(fixId) : undefined;
    for (const change of changes.get(id) ?? []) {
      linksByPath.get(change.path)?.push({ ...change, draft, isFixCommit: fixId !== undefined, fix });
    }
    return draft;
  });

  const rest: Draft = { message: leftoverMessage(style), edits: [] };
  const files = await filesAt(store, head, linksByPath.keys());
  for (const change of netChanges) {
    const links = linksByPath.get(change.path) ?? [];
    const shares = asTheyWere(change, links) ?? (await fixByFix(change, links, files)) ?? allInOne(change, links, rest);
    for (const { draft, to } of shares) draft.edits.push({ path: change.path, to });
  }
  return [...drafts, rest].filter(({ edits }) => edits.length > 0);
}

/** The base has left the file alone, and nothing in it was taken back. */
function asTheyWere(change: FileDifference, links: readonly Link[]): readonly Share[] | undefined {
  const lostNoFix =
    links.every(({ fix, draft }) => fix || isBookkeepingMessage(draft.message)) ||
    !links.some(({ isFixCommit }) => isFixCommit);
  return lostNoFix && isUnbrokenChain(change, links) ? links : undefined;
}

/** Taking the fixes out, newest first, gives the file as each of them leaves it. That must end at the base's file. */
async function fixByFix(
  { path, from }: FileDifference,
  links: readonly Link[],
  atHead: Snapshot,
): Promise<Share[] | undefined> {
  const withFix = links.filter(({ fix }) => fix);
  if (withFix.length < 2) return undefined;
  const shares: Share[] = [];
  let files = atHead;
  for (const { draft, fix } of withFix.toReversed()) {
    const content = await files.textIfAny(path);
    if (!fix || content === undefined) return undefined;
    const before = await withoutFixes(files, [{ ...fix, patches: fix.patches.filter((each) => each.path === path) }]);
    if (before.blob(path) !== files.blob(path)) shares.push({ draft, to: { content, mode: files.entry(path)?.mode } });
    files = before;
  }
  return shares.length > 0 && files.blob(path) === (from?.id ?? null) ? shares : undefined;
}

/** With no fix left in the file, its change is the taking back of a merged fix, or a task's bookkeeping. */
function allInOne({ to }: FileDifference, links: readonly Link[], rest: Draft): Share[] {
  const link = links.findLast(({ fix }) => fix) ?? links.findLast(({ isFixCommit }) => !isFixCommit);
  return [{ draft: link?.draft ?? rest, to }];
}
