import { type Files, type Repo, SkipUnit } from "../../index.js";
import { generatedByAttributes } from "../default-scope.js";
import { isProse, NOT_ABOUT_TODAY, NOT_OURS, RECORDS } from "../file-kinds.js";
import { saysItIsGenerated } from "../generated-notice.js";
import { readUnit } from "../read-unit.js";
import { findTranslations } from "../translations.js";

/** The target's `include` and `exclude`. */
export type PageGlobs = { include: string[]; exclude: string[] };

/** The text of each page that users read, by its path. */
export type Pages = ReadonlyMap<string, string>;

const NOT_FOR_USERS = [
  ...NOT_OURS,
  ...RECORDS,
  ...NOT_ABOUT_TODAY,
  "**/{CONTRIBUTING,GOVERNANCE,MAINTAINERS,SECURITY,AGENTS,CLAUDE}.*",
  ".*/**",
];

const COMMENT = /<!--[\s\S]*?-->|\{\/\*[\s\S]*?\*\/\}|^(?:\.\.|\/\/) .*/gm;
const ENDS_REGION = /(?:\b|_)end(?:\b|_)|stop\s*-->|^<!--\s*\//i;
/** As MkDocs and Sphinx write it. */
const INCLUSION_END = /(?<=\bend=")[^"\n]+|(?<=:end-before:).+/g;
const FOR_A_LINTER = /prettier|lint|vale|spell/i;

export async function readPages(repo: Files, { include, exclude }: PageGlobs): Promise<Pages> {
  const included = await repo.list(include, { ignore: [...exclude, ...NOT_FOR_USERS] });
  const prose = included.filter((path) => isProse(path));
  const translations = await findTranslations(repo);
  const originals = prose.filter((path) => !translations.has(path));
  const pages = new Map<string, string>();
  // An `include` that takes only one language has said which the manual is in.
  for (const path of originals.length > 0 ? originals : prose) {
    try {
      pages.set(path, await readUnit(repo, path));
    } catch (error) {
      if (!(error instanceof SkipUnit)) throw error;
    }
  }
  return pages;
}

/** A generated page counts as documentation, but what is added to it would be lost at the next build. */
export async function writablePages(repo: Repo, pages: Pages, writes: readonly string[]): Promise<string[]> {
  // A task with no `writes` only reports, and still has to know whether a page has a place for a name.
  const allowed = new Set(writes.length > 0 ? await repo.list([...writes]) : pages.keys());
  const isGenerated = await generatedByAttributes(repo);
  return [...pages]
    .filter(([path, text]) => allowed.has(path) && !isGenerated(path) && !saysItIsGenerated(path, text))
    .map(([path]) => path);
}

/**
 * Tools that fill in a part of a page mark it with two comments. `above` and `below` are the page around a place. A part
 * that one of the `pages` includes is marked in the same way, but written by hand.
 */
export function liesInMarkedRegion(above: string, below: string, pages: Pages): boolean {
  const wordsOf = (marker: string): string => marker.replace(/^\W+|\W+$/g, "");
  const included = new Set([...pages.values()].flatMap((text) => text.match(INCLUSION_END) ?? []).map(wordsOf));
  const markers = (text: string): string[] =>
    text.match(COMMENT)?.filter((each) => !FOR_A_LINTER.test(each) && !included.has(wordsOf(each))) ?? [];
  return markers(above).length > 0 && ENDS_REGION.test(markers(below)[0] ?? "");
}
