import { FileError } from "../../core/errors.js";
import { plainPath } from "../../core/paths.js";

const LONGEST = 300;
const MOST_STARS = 6;

/** A model's glob, as `matcher` takes it. One with no slash matches a name at any depth. */
export function globOf(pattern: string): string {
  // Globs become backtracking regular expressions, which repeated groups or many stars can keep busy for hours.
  const stars = pattern.match(/\*+/g)?.length ?? 0;
  if (pattern.length > LONGEST || stars > MOST_STARS || /[+*?!@]\(|[)\]}][+?]|\)\*/.test(pattern)) {
    throw new FileError(`That glob is too complex. Use only ?, [abc], {a,b} and up to ${MOST_STARS} of * and **.`);
  }
  const plain = plainPath(pattern);
  if (plain === "") return "**";
  if (pattern.endsWith("/")) return `${plain}/**`;
  return pattern.includes("/") ? plain : `**/${plain}`;
}

/** The files in a folder, at any depth. */
export function below(paths: readonly string[], folder: string): readonly string[] {
  const prefix = `${folder}/`;
  return folder === "" ? paths : paths.filter((path) => path.startsWith(prefix));
}
