// Tells translations from their originals by their paths alone, so that no page has to be read.

const words = (text: string): Set<string> => new Set(text.trim().split(/\s+/));

/** The languages that manuals are commonly translated into. `cn`, `jp` and the like are countries, but are used so. */
const LANGUAGES = words(`
  ar az bg bn cn de el es fa fi fr hu hy ja jp kk ko kr lv mk mn nl pt ro ru sk sl sq sr sv ta te th tr tw uk ur
  uz vi zh
`);
/** These are as often a word or a topic: IT, an id, C#, machine learning. */
const AMBIGUOUS = words("af am be br ca cs da et eu gl he hi hr id is it ka km lt ml mr ms my nb ne nn no pl si sw ua");

const REGION = "((?:[-_](?:han[st]|latn|cyrl|[a-z]{2}|\\d{3})){0,2})";
const WHOLE_NAME = new RegExp(`^([a-z]{2,3})${REGION}$`, "i");
const END_OF_NAME = new RegExp(`[._-](${["en", ...LANGUAGES, ...AMBIGUOUS].join("|")})${REGION}$`, "i");
const FOR_TRANSLATIONS = /(?:^|\/)[._]?(?:i18n|l10n|locales?|translations?|translated[_-]\w+)\//i;
const INDEX_PAGE = /(?:^|\/)(?:readme|_?index)\.\w+$/i;

/** A part of a path that may name a language: `docs/fr/a.md`, `docs-fr/a.md` or `docs/a.fr.md`. */
type Mark = {
  path: string;
  language: string;
  /** The path up to the mark, which the other languages of the same pages share. */
  place: string;
  /** The path without the mark. */
  unmarked: string;
  isFolder: boolean;
  /** Its form leaves no doubt that it is a language, as in `pl-PL`, `a.it.md` or `README_ID.md`. */
  isPlain: boolean;
};

/** Those of the pages that translate others of them. English pages never count, and nor do any where we cannot tell. */
export function findTranslations(pages: readonly string[]): Set<string> {
  const all = new Set(pages);
  const byPlace = new Map<string, Map<string, Mark[]>>();
  for (const mark of pages.flatMap(marksIn)) {
    const key = `${mark.isFolder} ${mark.place}`;
    const byLanguage = byPlace.get(key) ?? new Map<string, Mark[]>();
    const marks = byLanguage.get(mark.language) ?? [];
    marks.push(mark);
    byPlace.set(key, byLanguage.set(mark.language, marks));
  }
  const translations = [...byPlace.values()].flatMap((byLanguage) =>
    [...byLanguage.values()].filter((marks) => isTranslation(marks, [...byLanguage.keys()], all)),
  );
  return new Set(translations.flat().map(({ path }) => path));
}

/** Decides for all the pages that have one language at one place, since some may have lost their original. */
function isTranslation(marks: Mark[], languagesAtPlace: string[], all: ReadonlySet<string>): boolean {
  const [first] = marks;
  if (!first || first.language === "en") return false;
  const { language, place, isFolder, isPlain } = first;
  const withOriginal = marks.filter(({ unmarked }) => all.has(unmarked));
  const hasCompany = languagesAtPlace.some((other) => other !== language && LANGUAGES.has(other));

  if (!LANGUAGES.has(language) && !AMBIGUOUS.has(language)) {
    // A rare language looks like `api/` or `cli/`, so it has to mirror the originals closely.
    return hasCompany && withOriginal.length >= Math.max(3, 0.8 * marks.length);
  }
  if (languagesAtPlace.includes("en")) return true;
  const isSurelyLanguage = LANGUAGES.has(language) || isPlain || hasCompany;
  if (isSurelyLanguage && FOR_TRANSLATIONS.test(place)) return true;
  if (withOriginal.length < marks.length / 2) return false;
  // Any folder may have an index, whatever it is about.
  return isSurelyLanguage || (isFolder && withOriginal.filter(({ path }) => !INDEX_PAGE.test(path)).length > 1);
}

function marksIn(path: string): Mark[] {
  const names = path.replace(/\.\w+$/, "").split("/");
  const marks: Mark[] = [];
  let start = 0;
  for (const [index, name] of names.entries()) {
    const isFolder = index < names.length - 1;
    const match = wholeNameAsLanguage(name) ?? END_OF_NAME.exec(name);
    if (match) {
      const [text, language = "", region] = match;
      const place = path.slice(0, start + match.index);
      const isWholeFolder = isFolder && text === name;
      const unmarked = place + path.slice(start + name.length + (isWholeFolder ? 1 : 0));
      const isPlain = Boolean(region) || text.startsWith(".") || /^[A-Z]{4,}[_-]/.test(name);
      marks.push({ path, language: language.toLowerCase(), place, unmarked, isFolder, isPlain });
    }
    start += name.length + 1;
  }
  return marks;
}

/** In `doc-fr` the language is the second word, and in `pt-br` the first. */
function wholeNameAsLanguage(name: string): RegExpExecArray | undefined {
  const match = WHOLE_NAME.exec(name) ?? undefined;
  return match?.[1]?.length === 3 && match[2] ? undefined : match;
}
