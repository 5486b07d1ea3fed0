import { findQuote } from "../core/find-quote.js";
import { fromTop } from "../core/paths.js";
import type { StoredFinding } from "../core/stored-finding.js";
import { ownerOf } from "../diff/claims.js";
import { offsets } from "../diff/differences.js";
import { pathsOf, wordChangesOf } from "../diff/patch.js";
import type { Comment } from "../github/comments.js";
import type { FixRecord } from "../state/entry.js";
import type { State } from "../state/world.js";
import { entryOf, findingsOf } from "../state/world.js";
import type { Resolved } from "./resolve-finding.js";

type DiffLine = NonNullable<Comment["diffLine"]>;

const CHOICES_SHOWN = 10;

/** The finding that a comment on the diff is about. Where that is in doubt, the reviewer is asked for an id. */
export function findingOnLine(diffLine: DiffLine, state: State, root: string): Resolved {
  const text = diffLine.text?.trim() ?? "";
  const findings = findingsOf(state);
  const fixesInFile = ({ id, unit }: StoredFinding): FixRecord[] =>
    (entryOf(state, unit).fixes ?? []).filter(
      (fix) => fix.findings.includes(id) && pathsOf(fix).includes(diffLine.path),
    );
  const inFile = findings.filter(
    (finding) => fromTop(root, finding.path ?? "") === diffLine.path || fixesInFile(finding).length > 0,
  );
  const matchingText = inFile.filter((finding) => {
    if (!finding.fix) return findQuote(text, finding.quote ?? "").length > 0;
    return text !== "" && fixesInFile(finding).some((fix) => changedLines(fix, finding.id, diffLine).includes(text));
  });
  const hasLineNumber = ({ line }: StoredFinding): boolean => line !== undefined && line === diffLine.line;

  // The first of these that finds anything decides. Lines move, so their text counts for more than their number.
  const guesses = [
    // In the state files, which are part of the diff, a line may hold the id itself.
    findings.filter(({ id }) => text.includes(id)),
    matchingText.filter(hasLineNumber),
    matchingText,
    inFile.filter(hasLineNumber),
    // A comment on the whole file, or a finding about the whole file.
    inFile.filter(({ line, fix }) => diffLine.line === undefined || (line === undefined && !fix)),
  ];
  const found = guesses.find((each) => each.length > 0) ?? [];
  if (found.length === 1) return { findings: found };
  const choices = (found.length > 0 ? found : inFile).slice(0, CHOICES_SHOWN).map(({ id }) => `\`${id}\``);
  if (found.length > 1) return { problem: `That line could mean ${choices.join(" or ")}, so give an id.` };
  const others = choices.length > 0 ? ` The file has ${choices.join(", ")}.` : "";
  return { problem: `No finding is on that line, so give an id.${others}` };
}

/** The lines, on the comment's side of the diff, that a fix changed for this finding or for none in particular. */
function changedLines({ patches }: FixRecord, id: string, diffLine: DiffLine): string[] {
  const side = diffLine.side === "old" ? "before" : "after";
  const hunks = patches.find(({ path }) => path === diffLine.path)?.hunks ?? [];
  return hunks.flatMap((hunk) => {
    const spans = wordChangesOf(hunk)
      .filter((edit) => (ownerOf(hunk, edit) ?? id) === id)
      .map((edit) => edit[side]);
    const starts = offsets(hunk[side]);
    const isChanged = (line: string, index: number): boolean => {
      const lineStart = starts[index] ?? 0;
      return spans.some(({ start, end }) => start < lineStart + line.length && lineStart < Math.max(end, start + 1));
    };
    return hunk[side].filter(isChanged).map((line) => line.trim());
  });
}
