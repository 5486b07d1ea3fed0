import { locateQuote } from "../../core/find-quote.js";
import type { LineRange } from "../../core/line-range.js";
import type { ReviewedChange, Sighting } from "../../core/reviewed-change.js";
import type { StoredFinding } from "../../core/stored-finding.js";
import { isWithin, linesOfSpans } from "../../diff/passages.js";
import type { Judging } from "./judging.js";
import type { JudgedFinding } from "./parse-findings.js";
import { placeEdit } from "./place-edit.js";

/** The ids of the findings that a contributor's change is not to blame for. */
export async function findOutsideChange(
  change: ReviewedChange,
  judging: Judging,
  findings: readonly StoredFinding[],
  reported: ReadonlyMap<string, JudgedFinding>,
): Promise<Set<string>> {
  const outside = new Set<string>();
  for (const finding of findings) {
    if (!(await change.claims(finding, sightingOf(reported.get(finding.id), judging)))) outside.add(finding.id);
  }
  return outside;
}

function sightingOf(finding: JudgedFinding | undefined, judging: Judging): Sighting {
  const text = judging.fileText;
  const places = finding?.edits.flatMap((edit) => placeEdit(edit, judging)) ?? [];
  if (places.length === 0) return { text, lines: finding ? quotedLines(finding, judging) : [], isOneChangeEach: false };
  // A quote may reach into a changed line although all that is wrong with it is older.
  return {
    text,
    lines: linesOfSpans(text, places.flat()),
    isOneChangeEach: places.every(({ length }) => length === 1),
  };
}

function quotedLines({ quote = "", line }: JudgedFinding, { fileText, changes }: Judging): LineRange[] {
  if (line === undefined) return [];
  const all = linesOfSpans(fileText, locateQuote(fileText, quote));
  // The quote may also stand in an older part, which the judge was not shown and so cannot mean.
  const shown = all.filter((range) => isWithin(changes?.focus?.lines ?? [], range));
  const meant = shown.length > 0 ? shown : all;
  return [meant.find(([first]) => first === line) ?? shown[0] ?? [line, line]];
}
