import type { Commit, KnownUnit, ScopeInput } from "../../index.js";
import { BOOKMARK, bookmarkAtTip, commitsAfter, formatBookmark, keyOf, parseBookmark } from "./bookmark.js";
import type { Code } from "./code.js";
import { countIn } from "./names.js";
import { type PageGlobs, readPages } from "./pages.js";

/** A commit that changed the code, or the bookmark. */
export type CommitUnit = {
  key: string;
  hash: string;
  pages: PageGlobs;
  /** The names that its unmerged fix documents, and that the code has lost since. */
  goneAgain: string[];
  /** For the bookmark: the history has none of the commits that it had seen. */
  lostTrack?: boolean;
};

type Input = ScopeInput<object, Code>;

/** The commits that change code and that the bookmark has not seen or still owes, and older ones that findings need. */
export async function listUnits(input: Input): Promise<CommitUnit[]> {
  const { shared: code, repo, include, exclude } = input;
  const history = code.historyIn(input);
  const known = new Map(input.known().map((unit) => [unit.key, unit]));
  const stored = known.get(BOOKMARK)?.hash;
  known.delete(BOOKMARK);

  const bookmark = stored === undefined ? undefined : parseBookmark(stored);
  const unseen = bookmark && (await commitsAfter(history, bookmark));
  const changesCode = (commit: Commit): boolean =>
    code.changesOf(commit, repo.root).some(({ path, after }) => after !== undefined && code.isCode(path));
  const recent = unseen?.commits.filter(changesCode).map(keyOf) ?? [];
  // They stay in scope until a bookmark without them is stored, or they would be forgotten and then paid for again.
  const current = [...new Set([...(bookmark?.owed ?? []), ...recent])];

  // Only a run that has work moves the bookmark and forgets units, so that an idle one writes nothing.
  const moves = !unseen || unseen.wasRewritten || recent.length > 0;
  const older = [...known.values()].filter(({ settled, hash }) => !settled || (!moves && hash !== undefined));
  const units: CommitUnit[] = [];
  for (const key of new Set([...current, ...older.map(({ key }) => key)])) {
    units.push(await unitFor(input, key, known.get(key)));
  }

  const owed = current.filter((key) => !known.has(key));
  const moved = moves ? await bookmarkAtTip(history, owed) : undefined;
  const hash = moved ? formatBookmark(moved) : stored;
  if (hash === undefined) return units;
  const lostTrack = bookmark !== undefined && !unseen;
  return [{ key: BOOKMARK, hash, pages: { include, exclude }, goneAgain: [], lostTrack }, ...units];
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
