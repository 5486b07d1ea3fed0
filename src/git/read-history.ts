import { type FileEntry, Snapshot } from "../core/snapshot.js";
import type { Entries, Store } from "./private-store.js";
import { git, gitList } from "./run-git.js";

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
export type Difference = { path: string; from: FileEntry | null; to: FileEntry | null };

// Windows takes the shortest command lines, of 32,767 characters.
const LONGEST_PATH_LIST = 24_000;
const DIFF_TREE = ["diff-tree", "-r", "-z", "--no-renames", "--ignore-submodules=none"];

/** The commits that `tip` has and none of `others` does, parents first. With a path, only those that change it. */
export async function commitsOnlyIn(
  store: Store,
  tip: string,
  others: readonly string[],
  path?: string,
): Promise<Commit[]> {
  const order = ["--reverse", "--topo-order"];
  const format = [
    "--no-show-signature",
    "--encoding=UTF-8",
    "--date=raw",
    "--format=%H%n%T%n%P%n%an <%ae> %ad%n%ce%n%ct%n%B",
  ];
  const rows = await gitList(store, [
    "log",
    "-z",
    ...order,
    ...format,
    tip,
    "--not",
    ...others,
    "--",
    ...(path ? [path] : []),
  ]);
  return rows.map((row) => {
    const [id = "", tree = "", parents = "", author = "", email = "", seconds, ...message] = row.split("\n");
    const committer = { email, seconds: Number(seconds) };
    return { id, tree, parents: parents.split(" ").filter(Boolean), author, committer, message: message.join("\n") };
  });
}

/** The newest commits that `tip` shares with any of `others`. */
export async function commonAncestors(store: Store, tip: string, others: readonly string[]): Promise<string[]> {
  return (await git(store, ["merge-base", "--all", tip, ...others], { allow: [1] })).split("\n").filter(Boolean);
}

/** How two commits or trees differ. */
export async function differencesBetween(store: Store, from: string, to: string): Promise<Difference[]> {
  return readDifferences(await gitList(store, [...DIFF_TREE, from, to])).get("") ?? [];
}

/** What each of these commits changed, by its id, from one process. A merge has no entry. */
export async function differencesIn(store: Store, commits: readonly Commit[]): Promise<Map<string, Difference[]>> {
  const input = commits.map(({ id }) => `${id}\n`).join("");
  return readDifferences(await gitList(store, [...DIFF_TREE, "--root", "--stdin"], { input }));
}

function readDifferences(rows: readonly string[]): Map<string, Difference[]> {
  const entry = (mode = "", id = ""): FileEntry | null => (mode === "000000" ? null : { mode, id });
  let current: Difference[] = [];
  const found = new Map([["", current]]);
  for (let at = 0; at < rows.length; at++) {
    const row = rows[at] ?? "";
    if (row.startsWith(":")) {
      const [fromMode, toMode, fromId, toId] = row.slice(1).split(" ");
      current.push({ path: rows[++at] ?? "", from: entry(fromMode, fromId), to: entry(toMode, toId) });
    } else {
      current = [];
      found.set(row, current);
    }
  }
  return found;
}

/** A snapshot that is right about these paths, and may lack every other. It saves listing a large tree. */
export async function filesAt(store: Store, tree: string, paths: Iterable<string>): Promise<Snapshot> {
  const wanted = [...new Set(paths)];
  if (wanted.join(" ").length > LONGEST_PATH_LIST) return Snapshot.of(await store.entriesOf(tree), store.blobs);
  const entries: Entries = new Map();
  const rows =
    wanted.length > 0 ? await gitList(store, ["ls-tree", "-r", "-z", "--full-tree", tree, "--", ...wanted]) : [];
  for (const row of rows) {
    const tab = row.indexOf("\t");
    const [mode = "", , id = ""] = row.slice(0, tab).split(" ");
    entries.set(row.slice(tab + 1), { mode, id });
  }
  return Snapshot.of(entries, store.blobs);
}
