import type { Span } from "../core/find-quote.js";
import { findQuote } from "../core/find-quote.js";
import { hash } from "../core/hash.js";
import type { Snapshot } from "../core/snapshot.js";
import { offsets, tokens } from "../diff/differences.js";
import { makePatches } from "../diff/patch.js";
import { proposedEdits } from "./edit-history.js";
import type { PastEdit } from "./entry.js";

// A finding whose merged fix was undone comes back as a new one, often with another id. Only the words and their
// position still tie it to the edits that were made for it.

/** Every run of tokens in a quote is tried, which a bound on their length keeps quick. */
const MOST_TOKENS_IN_AN_EDIT = 100;
/** Stands for whatever a fix would write. It is a token of its own, and in no text. */
const ANY_WORDS = "\uFFFC";

/** The past edits whose old words are back where they were, within this quote. */
export async function findUndoneEdits(
  history: readonly PastEdit[],
  files: Snapshot,
  path: string,
  quote: string,
): Promise<PastEdit[]> {
  const text = history.length > 0 ? await files.textIfAny(path) : undefined;
  if (text === undefined) return [];
  const undone = new Set<PastEdit>();
  for (const span of findQuote(text, quote).flatMap((quoted) => runsOfTokens(text, quoted))) {
    const oldWords = hash(text.slice(span.start, span.end));
    const ofSameWords = history.filter(({ from }) => oldWords.startsWith(from));
    if (ofSameWords.length === 0) continue;
    const position = await surroundingsOf(files, path, text, span);
    for (const past of ofSameWords) if (past.surroundings.some((each) => position.includes(each))) undone.add(past);
  }
  return [...undone];
}

/** Empty runs too, since an edit may only insert. A quote may start or end within a token, and edits never do. */
function runsOfTokens(text: string, within: Span): Span[] {
  const all = offsets(tokens(text));
  const first = all.findLastIndex((offset) => offset <= within.start);
  const last = all.findIndex((offset) => offset >= within.end);
  // Removing a word takes the space on one side of it along.
  const boundaries = all.slice(Math.max(0, first - 1), last + 2);
  return boundaries.flatMap((start, at) =>
    boundaries.slice(at, at + MOST_TOKENS_IN_AN_EDIT + 1).map((end) => ({ start, end })),
  );
}

/** The position that an edit of this span would be remembered by. */
async function surroundingsOf(files: Snapshot, path: string, text: string, { start, end }: Span): Promise<string[]> {
  const edited = files.with([{ path, content: text.slice(0, start) + ANY_WORDS + text.slice(end) }]);
  const patches = await makePatches(files, edited, [path]);
  const edits = await proposedEdits(patches, files, edited, { findings: [], byModel: false });
  return edits.flatMap(({ edit }) => edit.surroundings);
}
