import { shorten } from "../../core/text.js";
import type { Splice } from "../../diff/splices.js";
import { applySplices } from "../../diff/splices.js";

const CHARACTERS_AROUND = 50;
const LONGEST_CHANGE_SHOWN = 1500;
const MOST_EXCERPTS = 5;

/** Shows changes with a few words on each side. Those that lie close together share an excerpt, so that it reads as the text will. */
export function excerptsOf(text: string, changes: readonly Splice[]): { before: string; after: string }[] {
  const groups: { start: number; end: number; changes: Splice[] }[] = [];
  for (const change of changes.toSorted((a, b) => a.start - b.start)) {
    const last = groups.at(-1);
    if (last && change.start - last.end <= CHARACTERS_AROUND) {
      last.changes.push(change);
      last.end = change.end;
    } else {
      groups.push({ start: change.start, end: change.end, changes: [change] });
    }
  }
  return groups.slice(0, MOST_EXCERPTS).map(({ start, end, changes }) => {
    const changed = applySplices(text.slice(0, end), changes).slice(start);
    // The words around end at a blank line, or at a space that is far enough away.
    const left = text
      .slice(Math.max(0, start - CHARACTERS_AROUND), start)
      .replace(/^[\s\S]*\n\s*\n|^\S*\s(?=.{30})/, "");
    const right = text.slice(end, end + CHARACTERS_AROUND).replace(/\n\s*\n[\s\S]*$|(?<=.{30})\s\S*$/, "");
    const shown = (middle: string): string => (left + shorten(middle, LONGEST_CHANGE_SHOWN) + right).trim();
    return { before: shown(text.slice(start, end)), after: shown(changed) };
  });
}
