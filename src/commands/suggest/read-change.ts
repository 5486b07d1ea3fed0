import { UserError } from "../../core/errors.js";
import type { LineRange } from "../../core/line-range.js";
import type { Snapshot } from "../../core/snapshot.js";
import { splitLines } from "../../core/text.js";
import { findAddedLines, findChangedFiles } from "../../git/changed-files.js";
import { mergeCommits } from "../../git/make-commits.js";
import type { Store } from "../../git/private-store.js";
import { commonAncestors } from "../../git/read-history.js";
import { Remote } from "../../git/remote.js";
import { git } from "../../git/run-git.js";
import { HeadFile } from "../../review/suggestions/head-file.js";

/** A commit and its files. */
export type Version = { commit: string; files: Snapshot };

/** What a pull request would do to its base. It is all read from origin, so it does not matter what is checked out. */
export type Change = {
  /** The tip of the base branch, which is where tasks and decisions come from. */
  base: string;
  head: string;
  before: Version;
  after: Version;
  /** The files that differ in `after`, each with its path in `before` if it had one. */
  changed: ReadonlyMap<string, string | undefined>;
  headFile(path: string): Promise<HeadFile>;
  /** What `after` would be with an earlier head. Undefined if that is gone. */
  afterEarlier(head: string): Promise<string | undefined>;
};

export async function readChange(store: Store, baseBranch: string, head: string): Promise<Change> {
  const remote = new Remote(store);
  const ref = `refs/heads/${baseBranch}`;
  const base = (await remote.tips([ref])).get(ref);
  if (!base) throw new UserError(`origin has no branch ${baseBranch}, so what the pull request changes is unknown.`);
  await remote.deepen(head, base);
  const [common = base] = await commonAncestors(store, head, [base]);

  // A link is dead or alive by what the base has now. Only where the two conflict is the head judged by itself.
  const merge = await merged(store, base, head);
  const [from, to] = merge ? [base, merge] : [common, head];
  const snapshots = new Map<string, Promise<Snapshot>>();
  const filesAt = (commit: string): Promise<Snapshot> => remembered(snapshots, commit, () => store.snapshotOf(commit));
  const inDiff = await findChangedFiles(store, common, head);

  async function readHeadFile(path: string): Promise<HeadFile> {
    const files = await filesAt(head);
    const text = (await files.textIfAny(path)) ?? "";
    if (!inDiff.has(path) || text === "") return new HeadFile(text, []);
    const old = (await filesAt(common)).blob(inDiff.get(path) ?? "");
    const whole: LineRange = [1, splitLines(text).length];
    return new HeadFile(text, old ? await findAddedLines(store, old, files.blob(path) ?? "") : [whole]);
  }

  const headFiles = new Map<string, Promise<HeadFile>>();
  const headFile = (path: string): Promise<HeadFile> => remembered(headFiles, path, readHeadFile);

  const afterEarlier = (earlier: string): Promise<string | undefined> =>
    remote.exclusively(async () => {
      if (earlier === head) return to;
      if (!(await remote.fetchIfOffered(earlier))) return undefined;
      if (!merge) return earlier;
      await remote.deepen(earlier, base);
      return merged(store, base, earlier);
    });

  return {
    base,
    head,
    before: { commit: from, files: await filesAt(from) },
    after: { commit: to, files: await filesAt(to) },
    changed: await findChangedFiles(store, from, to),
    headFile,
    afterEarlier,
  };
}

function remembered<T>(known: Map<string, T>, key: string, make: (key: string) => T): T {
  const value = known.get(key) ?? make(key);
  known.set(key, value);
  return value;
}

/** A commit in the store alone. Undefined on a conflict. */
async function merged(store: Store, base: string, head: string): Promise<string | undefined> {
  const { tree, conflicts } = await mergeCommits(store, base, head);
  if (conflicts.length > 0) return undefined;
  const person = ["-c", "user.name=ai-tasks", "-c", "user.email=ai-tasks@localhost"];
  return git(store, [...person, "commit-tree", "--no-gpg-sign", "-m", "Merge", "-p", base, "-p", head, tree]);
}
