import type { Hunk } from "../../core/file-patch.js";
import type { Span } from "../../core/find-quote.js";
import { ownerOf } from "../../diff/claims.js";
import type { Difference } from "../../diff/differences.js";
import { wordChangesOf } from "../../diff/patch.js";
import type { Replacement } from "../../report/finding-list.js";
import type { State } from "../../state/world.js";
import { fixesOf } from "../../state/world.js";

const AT_MOST_TWO_WORDS = /^\S*[ \t]?\S*[ \t]?$/;
const LONGEST_WORD = 60;
// A path counts as one word, so that a link's target is shown whole and without its brackets.
const START_OF_WORD = /[\p{L}\p{N}/.#%'_-]*$/u;
const END_OF_WORD = /^([/.#%'_-]*[\p{L}\p{N}])*/u;

/**
 * What each unmerged fix changed, in whole words, by the id of the finding that it was for. A change that adds or removes
 * lines, or that may be another finding's, says nothing as a few words. Its finding is left out, and the diff shows it.
 */
export function replacementsOf(state: State): Map<string, Replacement[]> {
  const replacements = new Map<string, Replacement[]>();
  for (const { fix } of fixesOf(state)) {
    const onlyFinding = fix.findings.length === 1 ? fix.findings[0] : undefined;
    const leftOut = new Set<string>();
    for (const hunk of fix.patches.flatMap(({ hunks }) => hunks)) {
      const edits = wordChangesOf(hunk);
      const hasUnowned = !onlyFinding && edits.some((edit) => ownerOf(hunk, edit) === undefined);
      for (const id of fix.findings) {
        const own = edits.filter((edit) => (ownerOf(hunk, edit) ?? onlyFinding) === id);
        if (hasUnowned || (own.length > 0 && hunk.before.length !== hunk.after.length)) leftOut.add(id);
        const known = replacements.get(id) ?? [];
        const fresh = inWords(hunk, own).filter(
          (a) => !known.some((b) => a.before === b.before && a.after === b.after),
        );
        replacements.set(id, [...known, ...fresh]);
      }
    }
    for (const id of leftOut) replacements.delete(id);
  }
  return replacements;
}

/** Widens each change to whole words, and joins those that lie close together. */
function inWords(hunk: Hunk, edits: readonly Difference[]): Replacement[] {
  const before = hunk.before.join("");
  const after = hunk.after.join("");
  const groups: Difference[] = [];
  for (const edit of edits) {
    const last = groups.at(-1);
    if (last && AT_MOST_TWO_WORDS.test(before.slice(last.before.end, edit.before.start))) {
      last.before.end = edit.before.end;
      last.after.end = edit.after.end;
    } else {
      groups.push(structuredClone(edit));
    }
  }
  return groups.map((group) => {
    const { start, end } = group.before;
    const left = START_OF_WORD.exec(before.slice(Math.max(0, start - LONGEST_WORD), start))?.[0] ?? "";
    const right = END_OF_WORD.exec(before.slice(end, end + LONGEST_WORD))?.[0] ?? "";
    const show = (text: string, span: Span): string => `${left}${text.slice(span.start, span.end)}${right}`;
    return { before: show(before, group.before), after: show(after, group.after) };
  });
}
