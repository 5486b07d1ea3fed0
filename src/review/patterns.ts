import { matcher } from "../core/globs.js";
import { fromTop } from "../core/paths.js";
import type { StoredFinding } from "../core/stored-finding.js";

// Globs and rules, by which one word of a command names many findings.

/** Without the backticks or quotes that keep Markdown off its stars, or a comma or colon after it. */
export function bareGlob(word: string): string {
  // A rule such as @scope/name that is copied from our own reply has a word joiner in it.
  return word
    .replaceAll("\u2060", "")
    .replace(/[,:]$/, "")
    .replace(/^([`"'])(.*)\1$/, "$2");
}

/** Whether a word is plainly meant as a glob or a path, even if it matches nothing. Emphasis such as *this* is not. */
export function looksLikeGlob(word: string): boolean {
  return /\/|\*\.|[\w-]{2}\.[a-z]\w*$|^[^*]+\*+$/i.test(bareGlob(word));
}

/** A glob may be written from the target's root or from the top of the repository. */
export function globTest(glob: string): (finding: StoredFinding, root: string) => boolean {
  const matches = matcher([glob]);
  return ({ unit, path }, root) => matches(unit) || (path !== undefined && [path, fromTop(root, path)].some(matches));
}
