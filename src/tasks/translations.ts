// Tells translations from their originals by their paths. A few pages are read only where those leave doubt.

import { posix } from "node:path";
import { NOT_OURS, PROSE } from "./file-kinds.js";
import { AMBIGUOUS, isLanguageCode, LANGUAGES, type Mark, marksIn } from "./language-marks.js";
import { readsAsEnglish } from "./reads-as-english.js";
import type { ProjectFiles } from "./tool-commands.js";

const FOR_TRANSLATIONS = /(?:^|\/)[._]?(?:i18n|l10n|locales?|translations?|translated[_-]\w+)\//i;
const INDEX_PAGE = /(?:^|\/)(?:readme|_?index)\.\w+$/i;
const PAGES_SAMPLED = 3;

type PageReader = Pick<ProjectFiles, "list" | "read">;

/** The pages at one place, by their language. */
type Languages = Map<string, Mark[]>;

/** `unmarkedNames` are the file names of the pages that lie in no folder for translations. */
type Site = { repo: PageReader; pages: ReadonlySet<string>; unmarkedNames: ReadonlySet<string>; isEnglish: boolean };

/**
 * The pages that translate others. English pages never count, nor do those in `ownLanguage`, which is a code such as
 * "de-CH", nor any where we cannot tell.
 */
export async function findTranslations(repo: PageReader, ownLanguage = "en"): Promise<Set<string>> {
  const pages = await repo.list(PROSE, { ignore: NOT_OURS });
  const kept = ["en", ownLanguage.toLowerCase().split(/[-_]/)[0]];
  const places = groupByPlace(pages);
  const hasEnglishCopy = places.some((languages) => languages.has("en") && languages.size > 1);
  const readme = hasEnglishCopy ? pages.find((path) => /^readme\.\w+$/i.test(path)) : undefined;
  const site: Site = {
    repo,
    pages: new Set(pages),
    unmarkedNames: new Set(pages.filter((path) => !FOR_TRANSLATIONS.test(path)).map((path) => posix.basename(path))),
    isEnglish: readme === undefined || (await pageIsEnglish(repo, readme)) !== false,
  };
  const translations: Mark[][] = [];
  for (const languages of places) {
    for (const [language, marks] of languages) {
      if (!kept.includes(language) && (await isTranslation(marks, languages, site))) translations.push(marks);
    }
  }
  return new Set(translations.flat().map(({ path }) => path));
}

function groupByPlace(pages: readonly string[]): Languages[] {
  const byPlace = new Map<string, Languages>();
  for (const mark of pages.flatMap(marksIn)) {
    const key = `${mark.isFolder} ${mark.place}`;
    const languages: Languages = byPlace.get(key) ?? new Map();
    const marks = languages.get(mark.language) ?? [];
    marks.push(mark);
    byPlace.set(key, languages.set(mark.language, marks));
  }
  return [...byPlace.values()];
}

/** Decides for all the pages that have one language at one place, since some may have lost their original. */
async function isTranslation(marks: Mark[], languages: Languages, site: Site): Promise<boolean> {
  const [first] = marks;
  if (!first) return false;
  const { language, place, isFolder, isPlain } = first;
  const withOriginal = marks.filter(({ unmarked }) => site.pages.has(unmarked));
  const company = [...languages.keys()].filter((other) => other !== language && LANGUAGES.has(other)).length;
  // Among several languages, a folder in English is one that has yet to be translated.
  const isNoTopic = async (): Promise<boolean> => company > 1 || !(await isInEnglish(site.repo, marks));

  if (!LANGUAGES.has(language) && !AMBIGUOUS.has(language)) {
    // A rare language looks like `os/` or `ts/`, so it has to mirror the originals closely.
    const mirrors = company > 0 && withOriginal.length >= Math.max(3, 0.8 * marks.length);
    return mirrors && isLanguageCode(language) && isNoTopic();
  }
  // Where the README is not in English, or English has far fewer pages, it is the English that is the translation.
  const english = languages.get("en")?.length;
  if (english && site.isEnglish && marks.length <= 1.5 * english + 1) return true;

  const isSurelyLanguage = LANGUAGES.has(language) || isPlain || company > 0;
  if (isSurelyLanguage && FOR_TRANSLATIONS.test(place)) {
    // A site may keep its only pages in such a folder.
    const withNamesake = marks.filter(({ unmarked }) => site.unmarkedNames.has(posix.basename(unmarked)));
    if (!isFolder || withNamesake.length >= marks.length / 2) return true;
  }
  if (withOriginal.length < marks.length / 2) return false;
  // Any folder may have an index, whatever it is about: `client-es/` need not be in Spanish.
  const mirrored = withOriginal.filter(({ path }) => !isFolder || !INDEX_PAGE.test(path)).length;
  if (isPlain || (LANGUAGES.has(language) && isFolder && mirrored > 0)) return true;
  return (isSurelyLanguage || (isFolder && mirrored > 1)) && isNoTopic();
}

/** Goes by a few pages, from all over the folder. */
async function isInEnglish(repo: PageReader, marks: readonly Mark[]): Promise<boolean> {
  const step = Math.ceil(marks.length / PAGES_SAMPLED);
  const sample = marks.filter((_, index) => index % step === 0);
  const answers = await Promise.all(sample.map(({ path }) => pageIsEnglish(repo, path)));
  return answers.includes(true) && !answers.includes(false);
}

async function pageIsEnglish(repo: PageReader, path: string): Promise<boolean | undefined> {
  return readsAsEnglish(await repo.read(path).catch(() => ""));
}
