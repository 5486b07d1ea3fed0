// Finds the parts of a path that may name a language.

const words = (text: string): Set<string> => new Set(text.trim().split(/\s+/));

/** The languages that manuals are commonly translated into. `cn`, `jp` and the like are countries, but are used so. */
export const LANGUAGES = words(`
  ar az bg bn cn de el es fa fi fr hu hy ja jp kk ko kr lv mk mn nl pt ro ru sk sl sq sr sv ta te th tr tw uk ur
  uz vi zh
`);
/** These are as often a word or a topic: IT, an id, C#, machine learning. */
export const AMBIGUOUS = words(
  "af am be br ca cs da et eu gl he hi hr id is it ka km lt ml mr ms my nb ne nn no pl si sw ua",
);

const REGION = "((?:[-_](?:han[st]|latn|cyrl|[a-z]{2}|\\d{3})){0,2})";
const WHOLE_NAME = new RegExp(`^([a-z]{2,3})${REGION}$`, "i");
const END_OF_NAME = new RegExp(`[._-](${["en", ...LANGUAGES, ...AMBIGUOUS].join("|")})${REGION}$`, "i");
/** Without this, `my-ui` and `no-op` would be Burmese and Norwegian beyond doubt. */
const USUAL_REGION = /^[-_](?:[A-Z]{2}|han[st]|Han[st]|[Ll]atn|[Cc]yrl|\d{3}|br|cz|dk|hk|id|il|in|it|no|pl|ua)\b/;

/** A part of a path that may name a language: `docs/fr/a.md`, `docs-fr/a.md` or `docs/a.fr.md`. */
export type Mark = {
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

export function marksIn(path: string): Mark[] {
  const names = path.replace(/\.\w+$/, "").split("/");
  const marks: Mark[] = [];
  let start = 0;
  for (const [index, name] of names.entries()) {
    const isFolder = index < names.length - 1;
    const match = wholeNameAsLanguage(name) ?? END_OF_NAME.exec(name);
    if (match) {
      const [text, language = "", region = ""] = match;
      const place = path.slice(0, start + match.index);
      const isWholeFolder = isFolder && text === name;
      const unmarked = place + path.slice(start + name.length + (isWholeFolder ? 1 : 0));
      const isPlain = USUAL_REGION.test(region) || text.startsWith(".") || /^[A-Z]{4,}[_-]/.test(name);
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

/** Whether some language has this code. `api`, `go` and `js` are none. */
export function isLanguageCode(code: string): boolean {
  return new Intl.DisplayNames("en", { type: "language", fallback: "none" }).of(code) !== undefined;
}
