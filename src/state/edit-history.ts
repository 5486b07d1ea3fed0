import type { FilePatch } from "../core/file-patch.js";
import type { Span } from "../core/find-quote.js";
import { hash } from "../core/hash.js";
import type { Snapshot } from "../core/snapshot.js";
import { collapse } from "../core/text.js";
import { ownerOf } from "../diff/claims.js";
import { locateHunks, wordChangesOf } from "../diff/patch.js";
import type { PastEdit } from "./entry.js";

// Each unit remembers the last few words that its fixes changed. With that a run can refuse to repeat a change that a
// person undid, and two fixes cannot undo each other night after night.

const MOST_EDITS_PER_FIX = 200;
const MOST_EDITS_PER_UNIT = 200;
const NEIGHBOURING_WORDS = 3;
const CHARACTERS_AROUND = 300;

/** A few words that a proposed fix changes. */
export type ProposedEdit = {
  /** As it will be remembered if the fix is kept. */
  edit: PastEdit;
  path: string;
  oldText: string;
  /** The file already has this edit's result somewhere, so a past edit that looks the same may have been made there. */
  resultExistsElsewhere: boolean;
};

/** The edits that a fix consists of. One that belongs to no single finding counts for all of the fix's `findings`. */
export async function proposedEdits(
  patches: readonly FilePatch[],
  before: Snapshot,
  after: Snapshot,
  fix: Pick<PastEdit, "findings" | "byModel">,
): Promise<ProposedEdit[]> {
  const proposed: ProposedEdit[] = [];
  for (const patch of patches) {
    const { path } = patch;
    const [oldFile = "", newFile = ""] = await Promise.all([before.textIfAny(path), after.textIfAny(path)]);
    const oldWords = ` ${collapse(oldFile)} `;
    for (const located of locateHunks(patch, oldFile)) {
      for (const difference of wordChangesOf(located.hunk)) {
        if (proposed.length >= MOST_EDITS_PER_FIX) return proposed;
        const from = excerpt(oldFile, located.before.start, difference.before);
        const to = excerpt(newFile, located.after.start, difference.after);
        const owner = ownerOf(located.hunk, difference);
        const surroundings = [...from.surroundings, ...to.surroundings].map(({ left, right }) =>
          shortHash(`${path}\0${left}\0${right}`),
        );
        const edit: PastEdit = {
          findings: owner ? [owner] : fix.findings,
          from: shortHash(from.text),
          to: shortHash(to.text),
          surroundings: [...new Set(surroundings)],
          byModel: fix.byModel,
        };
        proposed.push({ edit, path, oldText: from.text, resultExistsElsewhere: hasResult(oldWords, from, to) });
      }
    }
  }
  return proposed;
}

type Excerpt = { text: string; surroundings: { left: string; right: string }[] };

/** A position is known in two ways: by the rest of its line, and by a few words on each side, which outlive re-wrapping. */
function excerpt(file: string, offset: number, span: Span): Excerpt {
  const start = offset + span.start;
  const end = offset + span.end;
  const left = file.slice(Math.max(0, start - CHARACTERS_AROUND), start);
  const right = file.slice(end, end + CHARACTERS_AROUND);
  const restOfLine = { left: left.slice(left.lastIndexOf("\n") + 1), right: right.split(/\r?\n/, 1)[0] ?? "" };
  const wordsBefore = left.split(/\s+/).slice(-NEIGHBOURING_WORDS - 1);
  const wordsAfter = right.split(/\s+/).slice(0, NEIGHBOURING_WORDS + 1);
  const neighbours = { left: wordsBefore.join(" "), right: wordsAfter.join(" ") };
  return { text: file.slice(start, end), surroundings: [restOfLine, neighbours] };
}

function hasResult(words: string, from: Excerpt, to: Excerpt): boolean {
  return to.surroundings.some(({ left, right }) => {
    const result = collapse(`${left}${to.text}${right}`);
    const original = collapse(`${left}${from.text}${right}`);
    // What a deletion leaves is always part of what was there before.
    return !original.includes(result) && words.includes(` ${result} `);
  });
}

function shortHash(text: string): string {
  return hash(text).slice(0, 8);
}

function atSamePosition(a: PastEdit, b: PastEdit): boolean {
  return a.surroundings.some((each) => b.surroundings.includes(each));
}

export function repeats({ edit, resultExistsElsewhere }: ProposedEdit, past: PastEdit): boolean {
  return !resultExistsElsewhere && edit.from === past.from && edit.to === past.to && atSamePosition(edit, past);
}

export function reverses({ edit }: ProposedEdit, past: PastEdit): boolean {
  return edit.from === past.to && edit.to === past.from && atSamePosition(edit, past);
}

/** An edit that we reverse ourselves, as when a file moved back, is forgotten: no person undid it. */
export function addToHistory(history: readonly PastEdit[], proposed: readonly ProposedEdit[]): PastEdit[] {
  const kept = history.filter((past) => !proposed.some((each) => reverses(each, past)));
  return [...kept, ...proposed.map(({ edit }) => edit)].slice(-MOST_EDITS_PER_UNIT);
}
