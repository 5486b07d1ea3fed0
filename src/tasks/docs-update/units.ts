import type { Commit, History, KnownUnit, ScopeInput } from "../../index.js";
import type { Code } from "./code.js";
import { countIn } from "./names.js";
import { type PageGlobs, readPages } from "./pages.js";

/**
 * The one unit that is no commit. Its hash is the id of the commit up to which all have been judged, so the state holds
 * that id wherever it goes: through the journal, a merge, or a closed pull request.
 */
export const BOOKMARK = "(followed up to)";

const KEY_LENGTH = 12;
const HISTORY_DEPTHS = [50, 500, 5000];

/** A commit that changed the code, or the bookmark. */
export type CommitUnit = {
  key: string;
  hash: string;
  pages: PageGlobs;
  /** The names that its unmerged fix documents, and that the code has lost since. */
  goneAgain: string[];
  /** For the bookmark: the commit that it had is not in the history. */
  lostTrack?: boolean;
};

type Input = ScopeInput<object, Code>;

/** The commits after the bookmark that change code, and older ones whose findings still need them. */
export async function listUnits(input: Input): Promise<CommitUnit[]> {
  const { shared: code, repo, include, exclude } = input;
  const history = code.historyIn(input);
  const known = new Map(input.known().map((unit) => [unit.key, unit]));
  const bookmark = known.get(BOOKMARK)?.hash;
  known.delete(BOOKMARK);

  const commits = bookmark === undefined ? undefined : (await history.since(bookmark))?.toReversed();
  const changesCode = (commit: Commit): boolean =>
    code.changesOf(commit, repo.root).some(({ path, after }) => after !== undefined && code.isCode(path));
  const recent = commits?.filter(changesCode) ?? [];
  const firstNew = recent.find((commit) => !known.has(keyOf(commit)));

  // Only a run that has work moves the bookmark and forgets units, so that an idle one writes nothing.
  const older = [...known.values()].filter(({ settled, hash }) => !settled || (!firstNew && hash !== undefined));
  const units: CommitUnit[] = [];
  for (const key of new Set([...recent.map(keyOf), ...older.map(({ key }) => key)])) {
    units.push(await unitFor(input, key, known.get(key)));
  }

  const lostTrack = bookmark !== undefined && commits === undefined;
  const beforeFirstNew = firstNew && commits?.[commits.indexOf(firstNew) - 1]?.id;
  const hash = commits ? (beforeFirstNew ?? bookmark) : await newestCommit(history, lostTrack);
  return hash === undefined
    ? units
    : [{ key: BOOKMARK, hash, pages: { include, exclude }, goneAgain: [], lostTrack }, ...units];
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

function keyOf({ id }: Commit): string {
  return id.slice(0, KEY_LENGTH);
}

/** Where to start. A bookmark that could not be reached only because a fetch failed must not be given up. */
async function newestCommit(history: History, lostTrack: boolean): Promise<string | undefined> {
  const { commits, fetchFailed } = await history.latest(lostTrack ? Infinity : 1);
  if (fetchFailed) throw cannotFetch();
  return commits[0]?.id;
}

/** A commit never changes. It is due again only when the pages or the code have overtaken one of its findings. */
async function unitFor(input: Input, key: string, known: KnownUnit | undefined): Promise<CommitUnit> {
  const { repo, shared: code, include, exclude } = input;
  const pages = { include, exclude };
  const goneAgain: string[] = [];
  for (const { discriminator: name } of known?.fixedFindings ?? []) {
    if (!(await code.mayHave(repo, name))) goneAgain.push(name);
  }

  const open = known?.openFindings ?? [];
  const texts = open.length > 0 ? [...(await readPages(repo, pages)).values()] : [];
  const news = goneAgain.map((name) => `${name} is gone again`);
  for (const { ruleId, discriminator: name } of open) {
    if (ruleId === "GONE_AGAIN") {
      if (!goneAgain.includes(name)) news.push(`${name} is settled`);
    } else if (texts.some((text) => countIn(text, name) > 0)) news.push(`${name} is mentioned`);
    else if (!(await code.mayHave(repo, name))) news.push(`${name} is gone`);
  }
  const hash = news.length > 0 ? input.hash([key, ...news].join("\n")) : (known?.hash ?? key);
  return { key, hash, pages, goneAgain };
}
