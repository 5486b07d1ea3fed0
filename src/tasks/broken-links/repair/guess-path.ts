import { posix } from "node:path";
import { climbsOut, isRoute, withoutExtension } from "../paths.js";
import { isTestOrVendored } from "../skip-test-data.js";
import type { ComparisonBudget, Guess } from "./guess.js";
import { inSameEdition, likeliest, movedTo } from "./moved-files.js";
import { foldName, type PathsByName } from "./similar-names.js";

/** Only names with the same first letter are compared. */
const LETTERS = 26;

/**
 * A dead path of `page`, as it is `written` and as the path that is `missing`. Only what `accepts` takes is offered.
 */
export type DeadPath = {
  page: string;
  written: string;
  missing: string;
  budget: ComparisonBudget;
  accepts?(path: string): boolean;
};

/** Finds what a dead path meant among these names, which may be a repository's files or a site's addresses. */
export function guessAmong(
  names: PathsByName,
  { page, written, missing: asked, budget, accepts = () => true }: DeadPath,
): Guess {
  const slashed = written.replaceAll("\\", "/");
  const missing = asked.replace(/^(?:\.\.\/)+/, "");
  if (missing === "" || missing === ".." || missing.includes("\0")) return { candidates: [] };
  const name = foldName(posix.basename(missing));
  if (!budget.take(names.named(name).length)) return { candidates: [] };
  const namesakes = names.named(name).filter(accepts);
  const respelt = namesakes.filter((path) => foldName(path) === foldName(missing));
  if (respelt.length > 0 && !climbsOut(asked)) {
    return { sure: respelt.length === 1 ? respelt[0] : undefined, candidates: respelt };
  }

  const isWorthShowing = (path: string): boolean =>
    path !== page &&
    accepts(path) &&
    (inSameEdition(missing, path) || inSameEdition(page, path)) &&
    (isTestOrVendored(missing) || !isTestOrVendored(path));
  const moved = movedTo(missing, slashed, namesakes);
  const near = namesakes.length === 0 && budget.take(Math.ceil(names.size / LETTERS)) ? names.near(name) : [];
  return {
    sure: moved === page ? undefined : moved,
    candidates: [
      ...new Set([...respelt, ...likeliest(slashed, namesakes.filter(isWorthShowing)), ...near.filter(isWorthShowing)]),
    ],
  };
}

/**
 * The same among a repository's files. `namesWith` gives those that have an extension, or with "" all files and
 * folders. Listings are used throughout, since each path that is looked up on its own is stored as evidence.
 */
export async function guessFile(
  dead: DeadPath & { namesWith(extension: string): Promise<PathsByName> },
): Promise<Guess> {
  const { missing, namesWith } = dead;
  const extension = /.(\.[a-z][a-z\d]{0,7})$/.exec(foldName(posix.basename(missing)))?.[1] ?? "";
  if (!isRoute(missing)) return guessAmong(await namesWith(extension), dead);
  // `guide` and `guide.html` are a built site's names for `guide.md`. We cannot know that the author meant no site.
  const pages = await namesWith(".md");
  const stem = missing.replace(/\.html?$/i, "");
  const sources = [".md", "/index.md", "/README.md"].map((ending) => stem + ending);
  const there = sources.filter((path) => pages.named(foldName(posix.basename(path))).includes(path));
  if (there.length > 0) return { candidates: there };
  const names = await namesWith(extension);
  const other = guessAmong(names, dead);
  if (other.sure !== undefined && foldName(other.sure) === foldName(missing)) return other;
  // `bin/note` more likely lacks the extension of `bin/note.rs` than means a folder `note` elsewhere.
  const withExtension = names
    .withStem(foldName(posix.basename(missing)))
    .filter((path) => withoutExtension(path) === missing);
  if (withExtension.length > 0) return { candidates: withExtension };
  if (pages.named(foldName(`${posix.basename(stem)}.md`)).length === 0) return other;
  return { candidates: [...guessAmong(pages, { ...dead, missing: `${stem}.md` }).candidates, ...other.candidates] };
}
