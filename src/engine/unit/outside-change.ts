import { locateQuote } from "../../core/find-quote.js";
import type { LineRange } from "../../core/line-range.js";
import type { ReviewedChange } from "../../core/reviewed-change.js";
import type { StoredFinding } from "../../core/stored-finding.js";
import { linesOfSpans } from "../../diff/passages.js";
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
    const lines = linesOf(reported.get(finding.id), judging);
    if (!(await change.claims(finding, { text: judging.fileText, lines }))) outside.add(finding.id);
  }
  return outside;
}

function linesOf(finding: JudgedFinding | undefined, judging: Judging): LineRange[] {
  if (!finding) return [];
  const { fileText } = judging;
  const { quote = "", line, edits } = finding;
  const splices = edits.flatMap((edit) => placeEdit(edit, judging).flat());
  // A quote may reach into a changed line although all that is wrong with it is older.
  if (splices.length > 0) return linesOfSpans(fileText, splices);
  if (line === undefined) return [];
  return [linesOfSpans(fileText, locateQuote(fileText, quote)).find(([first]) => first === line) ?? [line, line]];
}
