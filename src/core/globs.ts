import picomatch from "picomatch";
import { lazy } from "./lazy.js";

/** A glob that matches just this path, whatever characters it holds. */
export function literalGlob(path: string): string {
  return path.replace(/[^\w/ -]/g, (character) => (character > "~" ? character : `\\${character}`));
}

/** Matches paths against globs. A glob that starts with "!" excludes, as in a workflow's path filter. */
export function matcher(globs: readonly string[], ignore: readonly string[] = []): (path: string) => boolean {
  const compile = (list: readonly string[]): ((path: string) => boolean) => {
    // People write a folder as "drafts" or "drafts/" and mean all that is in it.
    const plain = list.map((glob) => literalGroups(plainGlob(glob))).filter(Boolean);
    const folders = plain.filter((glob) => !glob.includes("*")).map((glob) => `${glob}/**`);
    if (plain.includes("**")) return () => true;
    const tests = [...plain, ...folders].map(testFor);
    return (path) => tests.some((test) => test(path));
  };
  const included = compile(globs.filter((glob) => !isNegated(glob)));
  const excluded = compile([...ignore, ...globs.filter(isNegated).map((glob) => glob.slice(1))]);
  return (path) => included(path) && !excluded(path);
}

/** Such as `docs/a\.md`, which `literalGlob` gives. */
const LITERAL = /^\w(?:[\w/ -]|\\\.)*$/;

export function isNegated(glob: string): boolean {
  return glob.startsWith("!") && !glob.startsWith("!(");
}

/** Without a "./" at its start, and with "/**" for a slash at its end. */
export function plainGlob(glob: string): string {
  return glob.replace(/^\.?\/+/, "").replace(/\/$/, "/**");
}

/** The globs that one with braces stands for. */
export function alternativesOf(glob: string): string[] {
  const [, head, choices, tail] = /^(.*)\{([^{}]*)\}(.*)$/s.exec(glob) ?? [];
  return choices === undefined ? [glob] : choices.split(",").flatMap((choice) => alternativesOf(head + choice + tail));
}

/** A name in any folder, with nothing in it that could match a slash. */
const NAME_ANYWHERE = /^\*\*\/(?:[\w,{}?-]|\.(?!\.)|\*(?!\*)|\[\w+\])+$/;
const FOLDER_ANYWHERE = /^\*\*\/(\.?\w[\w-]*)\/\*\*$/;

/** What picomatch's own matcher says, without the objects that it makes for every path. */
function testFor(glob: string): (path: string) => boolean {
  if (LITERAL.test(glob)) {
    const literal = glob.replace(/\\(.)/g, "$1");
    return (path) => path === literal || path === glob;
  }
  // Compiling takes far longer than matching, and an earlier glob of the list often settles the matter.
  const pattern = lazy(() => picomatch.makeRe(glob, { dot: true, windows: false }));
  const matches = (path: string): boolean => path === glob || (path !== "" && pattern().test(path));
  // These two kinds of pattern would try each folder in turn, where a name alone rules most paths out.
  const folder = FOLDER_ANYWHERE.exec(glob)?.[1];
  if (folder) return (path) => path.includes(folder) && matches(path);
  if (!NAME_ANYWHERE.test(glob)) return matches;
  const nameMayMatch = (path: string): boolean => pattern().test(path.slice(path.lastIndexOf("/") + 1));
  return (path) => (nameMayMatch(path) || path.endsWith("/") || path === glob) && matches(path);
}

/** Folders such as "(auth)" are common in web projects. Brackets are a group only with a choice or a sign before them. */
function literalGroups(glob: string): string {
  return glob.replace(/(?<![\\+*?!@])\(([^()|\\]*)\)/g, "\\($1\\)");
}
