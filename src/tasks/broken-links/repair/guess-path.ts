import { posix } from "node:path";
import { climbsOut, isRoute, withoutExtension } from "../paths.js";
import { isAside } from "../skip-test-data.js";
import type { Allowance, Guess } from "./guess.js";
import { inSameEdition, likeliest, movedTo } from "./moved-files.js";
import { fold, type Names } from "./similar-names.js";

/** Only names with the same first letter are compared. */
const LETTERS = 26;

/**
 * A dead path of `page`, as it is `written` and as the path that is `missing`. Only what `accepts` takes is offered.
 */
export type DeadPath = {
  page: string;
  written: string;
  missing: string;
  allowance: Allowance;
  accepts?(path: string): boolean;
};

/** Finds what a dead path meant among these names, which may be a repository's files or a site's addresses. */
export function guessAmong(
  names: Names,
  { page, written, missing: asked, allowance, accepts = () => true }: DeadPath,
): Guess {
  const slashed = written.replaceAll("\\", "/");
  const missing = asked.replace(/^(?:\.\.\/)+/, "");
  if (missing === "" || missing === ".." || missing.includes("\0")) return { candidates: [] };
  const name = fold(posix.basename(missing));
  if (!allowance.take(names.named(name).length)) return { candidates: [] };
  const namesakes = names.named(name).filter(accepts);
  const respelt = namesakes.filter((path) => fold(path) === fold(missing));
  if (respelt.length > 0 && !climbsOut(asked))
    return { sure: respelt.length === 1 ? respelt[0] : undefined, candidates: respelt };

  const isWorthShowing = (path: string): boolean =>
    path !== page &&
    accepts(path) &&
    (inSameEdition(missing, path) || inSameEdition(page, path)) &&
    (isAside(missing) || !isAside(path));
  const moved = movedTo(missing, slashed, namesakes);
  const near = namesakes.length === 0 && allowance.take(Math.ceil(names.size / LETTERS)) ? names.near(name) : [];
  return {
    sure: moved === page ? undefined : moved,
    candidates: [
      ...new Set([...respelt, ...likeliest(slashed, namesakes.filter(isWorthShowing)), ...near.filter(isWorthShowing)]),
    ],
  };
}

/**
 * The same among a repository's files. `namesWith` gives those that have an extension, or with "" all files and
 * folders. Listings are used throughout, since every path that is asked about on its own is kept as evidence.
 */
export async function guessFile(dead: DeadPath & { namesWith(extension: string): Promise<Names> }): Promise<Guess> {
  const { missing, namesWith } = dead;
  const extension = /.(\.[a-z][a-z\d]{0,7})$/.exec(fold(posix.basename(missing)))?.[1] ?? "";
  if (!isRoute(missing)) return guessAmong(await namesWith(extension), dead);
  // `guide` and `guide.html` are a built site's names for `guide.md`. We cannot know that the author meant no site.
  const pages = await namesWith(".md");
  const stem = missing.replace(/\.html?$/i, "");
  const sources = [".md", "/index.md", "/README.md"].map((ending) => stem + ending);
  const there = sources.filter((path) => pages.named(fold(posix.basename(path))).includes(path));
  if (there.length > 0) return { candidates: there };
  const names = await namesWith(extension);
  const other = guessAmong(names, dead);
  if (other.sure !== undefined && fold(other.sure) === fold(missing)) return other;
  // `bin/note` more likely lacks the extension of `bin/note.rs` than means a folder `note` elsewhere.
  const withExtension = names
    .withStem(fold(posix.basename(missing)))
    .filter((path) => withoutExtension(path) === missing);
  if (withExtension.length > 0) return { candidates: withExtension };
  if (pages.named(fold(`${posix.basename(stem)}.md`)).length === 0) return other;
  return { candidates: [...guessAmong(pages, { ...dead, missing: `${stem}.md` }).candidates, ...other.candidates] };
}
