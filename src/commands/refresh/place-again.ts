import type { FilePatch } from "../../core/file-patch.js";
import { findQuote } from "../../core/find-quote.js";
import type { Snapshot } from "../../core/snapshot.js";
import type { StoredFinding } from "../../core/stored-finding.js";
import { ownerOf, ownersOf } from "../../diff/claims.js";
import { unmaskPatches } from "../../diff/mask-patches.js";
import { invert, wordChangesOf } from "../../diff/patch.js";
import { replaceOnlyQuote } from "../../diff/replace-quote.js";
import { touches } from "../../diff/spans.js";
import { type Splice, splicesBetween } from "../../diff/splices.js";
import { takeBackPatches } from "../../diff/take-back.js";

type Edit = Pick<StoredFinding, "id" | "quote" | "replacement">;

/**
 * The changes that make one finding's part of a patch again, in a file that has moved on. No check of the task can run
 * here, so it is empty wherever there is doubt.
 */
export async function placeAgain(files: Snapshot, stored: FilePatch, edit: Edit): Promise<Splice[]> {
  const [patch = stored] = await unmaskPatches([stored], files);
  const text = await files.textIfAny(patch.path);
  const inverse = inverseWithClaims(patch);
  const canBeParted = ownersOf([patch])?.has(edit.id) && ownersOf([inverse])?.has(edit.id);
  if (text === undefined || !canBeParted) return [];

  // Taking back the inverse makes the change, and finds its place by the words around it.
  const made = await takeBackPatches(files, [inverse], { only: [edit.id] });
  const splices =
    made.clashes.length > 0
      ? atOnlyQuote(text, edit)
      : splicesBetween(text, (await made.files.textIfAny(patch.path)) ?? text);

  const quotes = findQuote(text, edit.quote ?? "");
  const markupThen = markupBeforeChanges(patch, edit.id);
  const standsAsItDid = (splice: Splice): boolean =>
    quotes.some((quote) => touches(quote, splice)) && markupThen.includes(markupBefore(text, splice.start));
  return splices.every(standsAsItDid) ? splices : [];
}

function inverseWithClaims(patch: FilePatch): FilePatch {
  const inverse = invert(patch);
  const claimsByHunk = patch.hunks.map((hunk) =>
    wordChangesOf(hunk).map((change) => ({ finding: ownerOf(hunk, change) ?? "", ...change.after })),
  );
  return { ...inverse, hunks: inverse.hunks.map((hunk, index) => ({ ...hunk, claims: claimsByHunk[index] })) };
}

/** For where too few of the words around it are left. A fixed finding has a replacement only if its quote stood once. */
function atOnlyQuote(text: string, { quote = "", replacement }: Edit): Splice[] {
  return replacement === undefined ? [] : replaceOnlyQuote(text, quote, replacement);
}

function markupBeforeChanges({ hunks }: FilePatch, id: string): string[] {
  return hunks.flatMap((hunk) =>
    wordChangesOf(hunk)
      .filter((change) => ownerOf(hunk, change) === id)
      .map(({ before }) => markupBefore(hunk.before.join(""), before.start)),
  );
}

/** It differs once the words have become code, a heading, a quotation or a link, where the edit may be wrong. */
function markupBefore(text: string, offset: number): string {
  const before = text.slice(0, offset);
  const line = before.slice(before.lastIndexOf("\n") + 1);
  const isFenced = (before.match(/^[ \t>]*(?:```|~~~)/gm) ?? []).length % 2 === 1;
  return (isFenced ? "```" : "") + (line.match(/^[\s#]+|[`"“”<>[\]{}$]/g) ?? []).join("");
}
