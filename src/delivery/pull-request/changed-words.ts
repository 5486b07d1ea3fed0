import type { Hunk } from "../../core/file-patch.js";
import type { Span } from "../../core/find-quote.js";
import { ownerOf } from "../../diff/claims.js";
import type { Difference } from "../../diff/differences.js";
import { editsOf } from "../../diff/patch.js";
import type { Replacement } from "../../report/finding-list.js";
import { fixesOf } from "../../state/transitions/fixes.js";
import type { State } from "../../state/world.js";

/** What each unmerged fix changed, in whole words, by the id of the finding that it was for. */
export function replacementsOf(state: State): Map<string, Replacement[]> {
  const replacements = new Map<string, Replacement[]>();
  for (const { fix } of fixesOf(state)) {
    for (const hunk of fix.patches.flatMap(({ hunks }) => hunks)) {
      const edits = editsOf(hunk);
      for (const id of fix.findings) {
        const own = edits.filter((edit) => (ownerOf(hunk, edit) ?? fix.findings[0]) === id);
        const known = replacements.get(id) ?? [];
        const fresh = inWords(hunk, own).filter(
          (a) => !known.some((b) => a.before === b.before && a.after === b.after),
        );
        replacements.set(id, [...known, ...fresh]);
      }
    }
  }
  return replacements;
}

function inWords(hunk: Hunk, edits: readonly Difference[]): Replacement[] {
  const [before, after] = [hunk.before.join(""), hunk.after.join("")];
  const groups: Difference[] = [];
  for (const edit of edits) {
    const last = groups.at(-1);
    // Changes a word or two apart read better as one phrase.
    if (last && /^\S*[ \t]?\S*[ \t]?$/.test(before.slice(last.before.end, edit.before.start))) {
      [last.before.end, last.after.end] = [edit.before.end, edit.after.end];
    } else groups.push(structuredClone(edit));
  }
  return groups.map((group) => {
    // What a word or a path is made of, so that a link's destination is shown whole and without its brackets.
    const left =
      /[\p{L}\p{N}/.#%'_-]{0,60}$/u.exec(before.slice(Math.max(0, group.before.start - 60), group.before.start))?.[0] ??
      "";
    const right = /^([/.#%'_-]*[\p{L}\p{N}])*/u.exec(before.slice(group.before.end, group.before.end + 60))?.[0] ?? "";
    const show = (text: string, { start, end }: Span): string => `${left}${text.slice(start, end)}${right}`;
    return { before: show(before, group.before), after: show(after, group.after) };
  });
}
