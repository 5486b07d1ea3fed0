import type { FilePatch } from "../../core/file-patch.js";
import { collapse } from "../../core/text.js";
import { wordChangesOf } from "../../diff/patch.js";

/** A path counts as one word, and its anchor as another. */
const WORD = /[\p{L}\p{N}_]+(?:[./-]+[\p{L}\p{N}_]+)*/gu;
/** Anything shorter may stand in two files by chance. */
const SHORTEST_PASSAGE_WORDS = 4;

/**
 * Whether a fix may rest on text that another fix took out of a file which it read, changing that from `seen` to `now`.
 * It may if it writes a word that the file has lost, such as a name, or removes a passage that the file has lost too:
 * each fix may have counted on the other's copy.
 */
export function mayRestOnChange(fix: readonly FilePatch[], seen: string, now: string): boolean {
  const hunks = fix.flatMap((patch) => patch.hunks);
  const [wordsSeen, wordsNow] = [wordsOf(seen.toLowerCase()), wordsOf(now.toLowerCase())];
  const [textSeen, textNow] = [collapse(seen), collapse(now)];
  const isLostWord = (word: string): boolean => wordsSeen.has(word) && !wordsNow.has(word);
  const isLostPassage = (passage: string): boolean =>
    passage.split(" ").length >= SHORTEST_PASSAGE_WORDS && textSeen.includes(passage) && !textNow.includes(passage);

  return hunks.some((hunk) => {
    const before = hunk.before.join("");
    const hadAlready = wordsOf(before.toLowerCase());
    const written = [...wordsOf(hunk.after.join("").toLowerCase())].filter((word) => !hadAlready.has(word));
    const removed = wordChangesOf(hunk).flatMap(({ before: { start, end } }) => before.slice(start, end).split("\n"));
    return written.some(isLostWord) || removed.map(collapse).some(isLostPassage);
  });
}

function wordsOf(text: string): Set<string> {
  return new Set(text.match(WORD));
}
