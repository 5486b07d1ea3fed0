import picomatch from "picomatch";
import { type Files, SkipUnit } from "../../index.js";
import { isProse, NOT_ABOUT_TODAY, NOT_OURS, RECORDS } from "../file-kinds.js";
import { readUnit } from "../read-unit.js";
import { saysItIsGenerated } from "../skip-generated-files.js";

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

const LANGUAGE =
  "(?:ar|bg|bn|ca|cn|cs|da|de|el|es|fa|fi|fr|he|hi|hr|hu|id|it|ja|jp|ko|kr|nb|nl|no|pl|pt|ro|ru|sk|sr|sv|ta|th|tr|tw|uk|ur|vi|zh)" +
  "(?:[-_](?:[a-z]{2}|han[st]))?";
const TRANSLATION = new RegExp(
  `(?:^|/)(?:i18n|l10n|locales?|translations?|(?:docs?[-_])?${LANGUAGE})/(?!en\\b)|(?:\\.|readme[-_])${LANGUAGE}\\.\\w+$`,
  "i",
);

const COMMENT = /<!--[\s\S]*?-->|\{\/\*[\s\S]*?\*\/\}|^(?:\.\.|\/\/) .*/gm;
const ENDS_REGION = /(?:\b|_)end(?:\b|_)|stop\s*-->|^<!--\s*\//i;
const FOR_A_LINTER = /prettier|lint|vale|spell/i;

export async function readPages(repo: Files, { include, exclude }: PageGlobs): Promise<Pages> {
  // A project that writes in another language says so by naming that folder.
  const named = include.filter((glob) => !glob.startsWith("!") && TRANSLATION.test(`${glob}/`));
  const isNamed = picomatch(named.flatMap((glob) => [glob, `${glob}/**`]));
  const pages = new Map<string, string>();
  for (const path of await repo.list(include, { ignore: [...exclude, ...NOT_FOR_USERS] })) {
    if (!isProse(path) || (isTranslation(path) && !isNamed(path))) continue;
    try {
      pages.set(path, await readUnit(repo, path));
    } catch (error) {
      if (!(error instanceof SkipUnit)) throw error;
    }
  }
  return pages;
}

export function isTranslation(path: string): boolean {
  return TRANSLATION.test(path);
}

/** A generated page counts as documentation, but what is added to it would be lost at the next build. */
export function handWritten(pages: Pages): string[] {
  return [...pages].filter(([path, text]) => !saysItIsGenerated(path, text)).map(([path]) => path);
}

/** Tools that fill in a part of a page mark it with two comments. `above` and `below` are the page around a place. */
export function liesInMarkedRegion(above: string, below: string): boolean {
  const markers = (text: string): string[] => text.match(COMMENT)?.filter((each) => !FOR_A_LINTER.test(each)) ?? [];
  return markers(above).length > 0 && ENDS_REGION.test(markers(below)[0] ?? "");
}
