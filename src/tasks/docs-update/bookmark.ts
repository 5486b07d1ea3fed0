import type { Commit, History } from "../../index.js";

/**
 * The one unit that is no commit. Its hash says how far the history has been followed, so the state holds that wherever
 * it goes: through the journal, a merge, or a closed pull request.
 */
export const BOOKMARK = "(followed up to)";

const KEY_LENGTH = 12;
const TRAIL_LENGTH = 20;
const HISTORY_DEPTHS = [50, 500, 5000];

export type Bookmark = {
  /** The id of the newest commit that a run has seen. */
  commit: string;
  /** The keys of the commits before it. One of them is still there after an amend, a rebase or a squash. */
  trail: string[];
  /** The keys of the commits up to it that were not judged yet. A run may end before it gets to them. */
  owed: string[];
};

type Unseen = { commits: Commit[]; wasRewritten: boolean };

export function keyOf({ id }: Commit): string {
  return id.slice(0, KEY_LENGTH);
}

/** A person may have written only a commit's id. */
export function parseBookmark(hash: string): Bookmark {
  const [commit = "", trail = "", owed = ""] = hash.trim().split(/ after | owing /);
  if (!/^[0-9a-f]{40}(?:[0-9a-f]{24})?$/.test(commit)) {
    throw new Error(`"${BOOKMARK}" in the task's baseline.json must be a commit's full id, but is "${hash}".`);
  }
  const keysIn = (list: string): string[] => list.match(/\w+/g) ?? [];
  return { commit, trail: keysIn(trail), owed: keysIn(owed) };
}

export function formatBookmark({ commit, trail, owed }: Bookmark): string {
  return `${commit} after [${trail.join(" ")}] owing [${owed.join(" ")}]`;
}

/** At the newest commit. Undefined in a repository that has none. */
export async function bookmarkAtTip(history: History, owed: string[]): Promise<Bookmark | undefined> {
  const { commits, fetchFailed } = await history.latest(1 + TRAIL_LENGTH);
  const [tip, ...before] = commits;
  if (!tip && fetchFailed) throw cannotFetch();
  return tip && { commit: tip.id, trail: before.map(keyOf), owed };
}

/** The commits that the bookmark has not seen. Undefined if the history has none that it has. */
export async function commitsAfter(history: History, { commit, trail }: Bookmark): Promise<Unseen | undefined> {
  const since = await history.since(commit);
  if (since) return { commits: since, wasRewritten: false };
  const { commits, fetchFailed } = await history.latest(Infinity);
  const lastSeen = commits.findIndex((each) => trail.includes(keyOf(each)));
  if (lastSeen >= 0) return { commits: commits.slice(0, lastSeen), wasRewritten: true };
  // A bookmark that could not be reached only because a fetch failed must not be given up.
  if (fetchFailed) throw cannotFetch();
  return undefined;
}

/** Undefined if the history was rewritten without it. */
export async function findCommit(history: History, key: string): Promise<Commit | undefined> {
  for (const depth of HISTORY_DEPTHS) {
    const { commits, fetchFailed } = await history.latest(depth);
    const commit = commits.find((each) => keyOf(each) === key);
    if (commit) return commit;
    if (fetchFailed) throw cannotFetch();
  }
  return undefined;
}

export function cannotFetch(): Error {
  return new Error(
    "The code's history could not be fetched from origin. Nothing is lost, and the next run tries again. " +
      "If origin cannot be reached from here, check the code out with all its history (fetch-depth: 0).",
  );
}
