import { FileError } from "../../core/errors.js";
import { matcher } from "../../core/globs.js";
import { plainPath } from "../../core/paths.js";
import { withMatchTimeout } from "./match-timeout.js";

const LONGEST_GLOB = 300;
const MOST_STARS = 6;
const MOST_GROUPS = 6;
const REPEATED_GROUP = /[+*?!@]\(|[)\]}][+?]|\)\*/;
const TOO_COMPLEX = `That glob is too complex. Use only ?, [abc], {a,b} and up to ${MOST_STARS} of * and **.`;

/** Checks a model's glob, and returns it as `matcher` takes it. One with no slash matches a name at any depth. */
export function checkedGlob(pattern: string): string {
  // Globs become backtracking regular expressions, which repeated groups or many stars can keep busy for hours.
  const stars = pattern.match(/\*+/g)?.length ?? 0;
  const groups = pattern.match(/[{(]/g)?.length ?? 0;
  if (pattern.length > LONGEST_GLOB || stars > MOST_STARS || groups > MOST_GROUPS || REPEATED_GROUP.test(pattern)) {
    throw new FileError(TOO_COMPLEX);
  }
  if (pattern.startsWith("!")) throw new FileError("A glob cannot exclude with !. Name the files that you want.");
  const plain = plainPath(pattern);
  if (plain === "") return "**";
  if (pattern.endsWith("/")) return `${plain}/**`;
  return pattern.includes("/") ? plain : `**/${plain}`;
}

/** The paths that match, either whole or relative to `folder`. */
export function pathsMatching(glob: string, paths: readonly string[], folder = ""): string[] {
  // Even a glob within the limits can stall on a long, repetitive name.
  return withMatchTimeout(() => {
    const matches = matcher([glob]);
    return paths.filter((path) => matches(path) || (folder !== "" && matches(path.slice(folder.length + 1))));
  }, TOO_COMPLEX);
}

/** The files in a folder, at any depth. */
export function filesBelow(paths: readonly string[], folder: string): readonly string[] {
  const prefix = `${folder}/`;
  return folder === "" ? paths : paths.filter((path) => path.startsWith(prefix));
}
