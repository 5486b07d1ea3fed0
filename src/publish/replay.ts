import type { State } from "../core/world.js";
import { type Commit, commitChain, commitsOnlyIn, editsBetween, pick } from "../git/commits.js";
import { fixesOf } from "../state/fixes.js";
import { diffHash, makePatches } from "../state/patch.js";
import { isOwnState, type Joined, withoutFixes } from "./merge-base.js";
import { readTrailer } from "./messages.js";
import type { Names, Site } from "./site.js";

/**
 * Makes a branch's own commits again on the base: those pushed after its pull request ended, or all of them where the
 * base was rewritten. `old` are commits whose history is not the branch's own.
 */
export async function replay(
  site: Site,
  names: Names,
  tip: string,
  old: string,
  base: string,
  state: State,
): Promise<Joined> {
  const { store, author } = site;
  const standing = new Set(fixesOf(state).map(({ fix }) => fix.id));
  const dropped = new Set<string>();
  let head = base;
  for (const commit of await ownCommits(site, names, tip, [old, base])) {
    const trailer = readTrailer(commit.message);
    const ours = trailer !== undefined && (await isUnamended(site, names, commit, trailer.diff));
    if (ours && (!trailer.diff || (trailer.fix && !standing.has(trailer.fix)))) continue;
    const picked = await pick(store, commit, head, author);
    const conflicts = picked.conflicts.filter((path) => !isOwnState(names, path));
    const edits = (await editsBetween(store, head, picked.tree)).filter(({ path }) => !isOwnState(names, path));
    const paths = new Set(
      (await editsBetween(store, commit.parents[0] ?? commit.id, commit.id)).map(({ path }) => path),
    );
    // Git follows a rename, which could carry a fix out of `writes`.
    if (ours && (conflicts.length > 0 || edits.some(({ path }) => !paths.has(path)))) dropped.add(trailer.fix ?? "");
    else if (conflicts.length > 0) return { blocked: conflicts };
    else if (edits.length > 0)
      head = await commitChain(store, head, [{ message: commit.message, author: commit.author, edits }], author);
  }
  return { head, state: withoutFixes(state, dropped), conflicted: true };
}

/** Without merges, and without the old base's commits that a person merged in or rebased onto. */
async function ownCommits({ store }: Site, names: Names, tip: string, others: string[]): Promise<Commit[]> {
  const commits = await commitsOnlyIn(store, tip, others);
  const mergesBase = ({ message }: Commit): boolean =>
    readTrailer(message) !== undefined ||
    [`'${names.base}'`, `/${names.base}'`].some((name) =>
      message.split("\n", 1)[0]?.split(" into ")[0]?.includes(name),
    );
  const foreign = commits.flatMap((commit) =>
    commit.parents.length > 1 && mergesBase(commit) ? commit.parents.slice(1) : [],
  );
  const own = foreign.length > 0 ? await commitsOnlyIn(store, tip, [...others, ...foreign]) : commits;
  return own.filter(({ parents }) => parents.length < 2);
}

async function isUnamended(
  { store }: Site,
  names: Names,
  { id, parents: [parent] }: Commit,
  diff: string | undefined,
): Promise<boolean> {
  if (!parent) return false;
  const paths = (await editsBetween(store, parent, id))
    .map(({ path }) => path)
    .filter((path) => !isOwnState(names, path));
  if (!diff) return paths.length === 0;
  return diffHash(await makePatches(await store.snapshotOf(parent), await store.snapshotOf(id), paths.sort())) === diff;
}
