import { type FileEntry, Snapshot } from "../core/snapshot.js";
import { LIST_TREE, parseTreeRows } from "./file-entries.js";
import type { Store } from "./private-store.js";
import { type GitContext, git, gitList } from "./run-git.js";

export type Commit = {
  id: string;
  tree: string;
  parents: string[];
  /** As a commit's header has it. */
  author: string;
  committer: { email: string; seconds: number };
  message: string;
};

/** One path in two trees, with null where a tree lacks it. */
export type FileDifference = { path: string; from: FileEntry | null; to: FileEntry | null };

// Windows takes the shortest command lines, of 32,767 characters.
const LONGEST_PATH_LIST = 24_000;
const DIFF_TREE = ["diff-tree", "-r", "-z", "--no-renames", "--ignore-submodules=none"];
/** Stands for a commit's id where two trees are compared, since git then prints none. */
const NO_COMMIT = "";
const LOG = ["log", "-z", "--reverse", "--topo-order", "--no-show-signature", "--encoding=UTF-8", "--date=raw"];
/** One field to a line, as `parseCommit` reads them. */
const COMMIT_FORMAT = "--format=%H%n%T%n%P%n%an <%ae> %ad%n%ce%n%ct%n%B";

/** The commits that `tip` has and none of `others` does, parents first. With a path, only those that change it. */
export async function commitsOnlyIn(
  store: Store,
  tip: string,
  others: readonly string[],
  path?: string,
): Promise<Commit[]> {
  const rows = await gitList(store, [...LOG, COMMIT_FORMAT, tip, "--not", ...others, "--", ...(path ? [path] : [])]);
  return rows.map(parseCommit);
}

function parseCommit(row: string): Commit {
  const [id = "", tree = "", parents = "", author = "", email = "", seconds, ...message] = row.split("\n");
  const committer = { email, seconds: Number(seconds) };
  return { id, tree, parents: parents.split(" ").filter(Boolean), author, committer, message: message.join("\n") };
}

/** The newest commits that `tip` shares with any of `others`. */
export async function commonAncestors(store: Store, tip: string, others: readonly string[]): Promise<string[]> {
  return (await git(store, ["merge-base", "--all", tip, ...others], { allow: [1] })).split("\n").filter(Boolean);
}

/** How two commits or trees differ. */
export async function differencesBetween(store: Store, from: string, to: string): Promise<FileDifference[]> {
  const rows = await gitList(store, [...DIFF_TREE, from, to]);
  return parseDifferences(rows).get(NO_COMMIT) ?? [];
}

/** What each of these commits changed, by its id, from one process. A merge has no entry. */
export async function differencesIn(store: Store, commits: readonly Commit[]): Promise<Map<string, FileDifference[]>> {
  return differencesFromParents(store, commits);
}

/** The same, but a merge whose `parent` is given is compared with that. */
export async function differencesFromParents(
  context: GitContext,
  commits: readonly { id: string; parent?: string }[],
): Promise<Map<string, FileDifference[]>> {
  const input = commits.map(({ id, parent }) => (parent ? `${id} ${parent}\n` : `${id}\n`)).join("");
  return parseDifferences(await gitList(context, [...DIFF_TREE, "--root", "--stdin"], { input }));
}

/** Git prints a commit's id and then two rows for each file: ":<mode> <mode> <id> <id> <status>", and its path. */
function parseDifferences(rows: readonly string[]): Map<string, FileDifference[]> {
  const entry = (mode = "", id = ""): FileEntry | null => (mode === "000000" ? null : { mode, id });
  let current: FileDifference[] = [];
  const byCommit = new Map([[NO_COMMIT, current]]);
  const remaining = rows.values();
  for (const row of remaining) {
    if (row.startsWith(":")) {
      const [fromMode, toMode, fromId, toId] = row.slice(1).split(" ");
      const path = remaining.next().value ?? "";
      current.push({ path, from: entry(fromMode, fromId), to: entry(toMode, toId) });
    } else {
      current = [];
      byCommit.set(row, current);
    }
  }
  return byCommit;
}

/** A snapshot that is right about these paths, and may lack every other. It saves listing a large tree. */
export async function filesAt(store: Store, tree: string, paths: Iterable<string>): Promise<Snapshot> {
  const wanted = [...new Set(paths)];
  if (wanted.join(" ").length > LONGEST_PATH_LIST) return Snapshot.of(await store.entriesOf(tree), store.blobs);
  const rows = wanted.length > 0 ? await gitList(store, [...LIST_TREE, tree, "--", ...wanted]) : [];
  return Snapshot.of(parseTreeRows(rows), store.blobs);
}
