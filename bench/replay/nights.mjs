// Replays a clone's history through one bundle.
import { support } from "../rig.mjs";
import { dueUnits, runNight, targetFile, tokensOf } from "./bundle.mjs";
import { driftJudge } from "./drift-judge.mjs";
import { ContradictionCheck } from "./plant-contradictions.mjs";
import { proofreader, SentenceCheck } from "./proofreader.mjs";

const DOCS_AND_CODE = "md markdown mdx rst adoc js jsx mjs cjs ts tsx py go rs rb php java kt cs swift ex".split(" ");

/** What both bundles are given: the commits, the task's settings, and the pages that `bundle` takes for its units. */
export async function planReplay(clone, task, bundle, options) {
  const globs = DOCS_AND_CODE.map((extension) => `*.${extension}`);
  const log = clone.git("rev-list", "--first-parent", `--max-count=${options.nights + 1}`, "HEAD", "--", ...globs);
  const [first, ...nights] = log.split("\n").reverse();
  if (nights.length < options.nights) throw new Error(`${clone.path} has a history of only ${nights.length} nights.`);

  const folders = clone.git("ls-tree", "-d", "--name-only", first).split("\n");
  const code = ["src", "lib"].find((folder) => folders.includes(folder));
  const settings = task === "docs-drift" && code ? { options: { code: [code] } } : {};
  const atStart = await dueUnits(bundle, checkOut(clone, first, targetFile(task, settings)));
  const atEnd = await dueUnits(bundle, checkOut(clone, nights.at(-1), targetFile(task, settings)));
  let pages = [...new Set([...atStart, ...atEnd])];
  if (options.pages) {
    const changed = clone.git("log", "--first-parent", "--format=", "--name-only", `${first}..HEAD`).split("\n");
    const times = (page) => changed.filter((path) => path === page).length;
    pages = pages.toSorted((a, b) => times(b) - times(a)).slice(0, options.pages);
    settings.include = pages;
  }
  return { clone, task, settings, first, nights, pages, pagesAtEnd: pages.filter((page) => atEnd.includes(page)) };
}

export async function replayNights(bundle, { clone, task, settings, first, nights, pages }, run = runNight) {
  const repo = checkOut(clone, first, targetFile(task, settings));
  const script = task === "proofread" ? proofreader : driftJudge;
  const check = task === "proofread" ? new SentenceCheck() : new ContradictionCheck();
  const skipped = new Set();

  async function night(commit, changedPages) {
    const { result, exchanges } = await run(bundle, repo, script);
    // A generated page, for one, is rightly never sent.
    for (const page of pages)
      if (result.notes.some((note) => note.startsWith(`${page} was skipped`))) skipped.add(page);
    check.afterNight({ repo, commit, exchanges, changedPages: changedPages.filter(({ path }) => !skipped.has(path)) });
    repo.commit({}, "Merge the night's fixes and state");
    return exchanges;
  }

  const firstTokens = tokensOf(await night(first, []));
  let [laterTokens, laterRequests] = [0, 0];
  for (const commit of nights) {
    const textOf = (path) => (repo.exists(path) ? repo.read(path) : "");
    const before = pages.map(textOf);
    mergeIn(repo, commit);
    const versions = pages.map((path, index) => ({ path, before: before[index], after: textOf(path) }));
    const exchanges = await night(
      commit,
      versions.filter((page) => page.before !== page.after),
    );
    laterTokens += tokensOf(exchanges);
    laterRequests += exchanges.length;
  }
  await check.afterLastNight?.(bundle, repo);
  return { firstTokens, laterTokens, laterRequests, checked: check.checked, missed: check.missed };
}

/** A checkout that borrows the clone's objects, with `files` committed on top of `commit`. */
function checkOut(clone, commit, files) {
  const repo = new support.Repo(support.scratchFolder());
  repo.git("clone", "-q", "--shared", "--no-checkout", clone.path, ".");
  repo.git("config", "gc.auto", "0");
  repo.git("checkout", "-q", "-B", "replay", commit);
  repo.commit(files, "Add the task");
  return repo;
}

/** A merge keeps our fixes, and keeps reachable every commit that the state names. In a conflict the people win. */
function mergeIn(repo, commit) {
  try {
    repo.git("merge", "-q", "--no-edit", "--strategy-option=theirs", commit);
  } catch (error) {
    // What is left is a page that we fixed and they removed.
    const removed = repo.git("diff", "--name-only", "--diff-filter=U");
    if (removed === "") throw error;
    repo.git("rm", "-q", "--", ...removed.split("\n"));
    repo.commit({}, "Merge");
  }
}
