import { posix } from "node:path";

/** Names that many unrelated files and folders have, so that one found elsewhere is no sign of a move. */
const COMMON_NAME = new RegExp(
  `^(?:${[
    "readme|_?index|main|mod|lib|__init__|default|summary|overview|intro|introduction|notes|todo",
    "changelog|changes|history|licen[cs]e|copying|notice|authors|contributing|code.of.conduct|security|support",
    "package|tsconfig|cargo|pyproject|makefile|dockerfile|config|types|utils?",
    "docs?|src|bin|scripts|tests?|examples?|assets|(?:images?|img|screenshot|figure|untitled)?[\\d_ -]*",
  ].join("|")})$`,
  "i",
);

/** GitHub looks for these in the top folder, .github and docs alike, so they do move among those. */
const COMMUNITY_FILE = /^(?:\.github\/|docs\/)?(?:contributing|code.of.conduct|security|support)\.md$/i;

const EDITION_FOLDER = new RegExp(
  `^(?:${[
    "(?:v|version-)?\\d+(?:\\.[\\dx]+)*",
    "(?:ar|cs|da|de|en|es|fa|fr|he|hi|id|it|ja|ko|nl|pl|pt|ru|sv|tr|uk|vi|zh)(?:[-_][a-z]{2,4})?|i18n|locales|translations",
  ].join("|")})$`,
  "i",
);

/** Folders that hold someone else's files or made ones: a namesake there is a different file. */
const SEPARATE_FOLDER = new RegExp(
  `^(?:${[
    "node_modules|vendor|third.party|_*fixtures_*|testdata|_*tests?_*|templates?",
    "dist|_?build|out|target|coverage|generated|_site",
  ].join("|")})$`,
  "i",
);

const HOLDS_PROJECTS = /^(?:packages|apps|crates|modules|plugins|services|examples)$/;

/**
 * The one file of the same name to which a missing path clearly moved, going by names alone.
 * `written` is the path as the link has it.
 */
export function movedTo(missing: string, written: string, namesakes: readonly string[]): string | undefined {
  const tail = namedSegments(written);
  const isDistinctive = tail.length > 1 && tail.some((segment) => !isCommon(segment));
  const withTail = isDistinctive ? namesakes.filter((path) => `/${path}`.endsWith(`/${tail.join("/")}`)) : [];
  const [only, another] = withTail.length > 0 ? withTail : namesakes;
  if (only === undefined || another !== undefined || areSeparate(missing, only)) return undefined;
  const clear = withTail.length > 0 || !isCommon(only) || (COMMUNITY_FILE.test(missing) && COMMUNITY_FILE.test(only));
  return clear ? only : undefined;
}

/** The namesakes worth showing: those whose folders end most like the link's. A common name alone is no likeness. */
export function likeliest(written: string, namesakes: readonly string[]): string[] {
  const folders = namedSegments(written).reverse().slice(1);
  const likeness = namesakes.map((path) => {
    const others = path.split("/").reverse().slice(1);
    const differs = folders.findIndex((name, depth) => name !== others[depth]);
    return differs < 0 ? folders.length : differs;
  });
  const best = likeness.reduce((most, each) => Math.max(most, each), 0);
  if (best === 0 && folders.length > 0 && namesakes.length > 1 && isCommon(written)) return [];
  return namesakes.filter((_, index) => likeness[index] === best);
}

function namedSegments(path: string): string[] {
  return path.split("/").filter((segment) => !/^\.{0,2}$/.test(segment));
}

export function isCommon(path: string): boolean {
  return COMMON_NAME.test(posix.parse(path).name);
}

function folderNames(path: string): string[] {
  return path.split("/").slice(0, -1);
}

/** The names of the folders that only one of two paths lies in. */
function differingFolders(one: string, other: string): string[] {
  const from = folderNames(one);
  const to = folderNames(other);
  return [...from.filter((name) => !to.includes(name)), ...to.filter((name) => !from.includes(name))];
}

/** The folders in a path that name a language or a version. */
export function editionsIn(path: string): string[] {
  return folderNames(path).filter((name) => EDITION_FOLDER.test(name));
}

/** False where the folders show that two paths are in different languages or versions. */
export function inSameEdition(one: string, other: string): boolean {
  return !differingFolders(one, other).some((name) => EDITION_FOLDER.test(name));
}

/** Whether two paths lie in different projects, languages or versions, so that a file would not move between them. */
export function areSeparate(missing: string, found: string): boolean {
  const from = folderNames(missing);
  const to = folderNames(found);
  const fork = from.findIndex((name, depth) => name !== to[depth]);
  const inOtherProject = fork > 0 && HOLDS_PROJECTS.test(from[fork - 1] ?? "") && !to.includes(from[fork] ?? "");
  return (
    inOtherProject ||
    !inSameEdition(missing, found) ||
    differingFolders(missing, found).some((name) => SEPARATE_FOLDER.test(name))
  );
}
