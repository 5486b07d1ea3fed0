import type { Span } from "../../core/find-quote.js";
import { findQuote, isWholeWords, lineAt, locateQuote } from "../../core/find-quote.js";
import type { Change } from "../../core/snapshot.js";
import type { StoredFinding } from "../../core/stored-finding.js";
import { splitLines } from "../../core/text.js";
import { isWithin } from "../../diff/passages.js";
import { replaceQuote, withApostrophesOf } from "../../diff/replace-quote.js";
import { overlaps, touches } from "../../diff/spans.js";
import type { Splice } from "../../diff/splices.js";
import { conflict, splicesBetween } from "../../diff/splices.js";
import type { Entry } from "../../state/entry.js";
import type { HookCall } from "../hooks/hook-call.js";
import type { Attempt } from "./attempt-context.js";
import { takesEdits } from "./judge.js";
import type { Judging } from "./judging.js";
import type { Edit } from "./parse-findings.js";
import type { Judged } from "./reach-verdict.js";

/** A piece of a fix that is kept or dropped as one. */
export type Part = {
  /** What it is meant to fix. */
  findings: StoredFinding[];
  /** Its changes to the text of the unit's file. */
  splices: Splice[];
  /** The rest of its changes. Only the result of a `fix` hook that could not be divided has any. */
  otherChanges: Change[];
  /** What it tried to change and no fix may, each as the reason. */
  forbiddenChanges: string[];
  /** The call of `fix` that made it. Without one it is an edit, which came with its finding. */
  call?: HookCall;
  /** True where each of its changes is known to be for its findings, so that it can be taken back alone. */
  isExact: boolean;
  /** It has passed a second look in an earlier run. */
  wasChecked?: boolean;
};

/** A part for each place at which an edit applies, and the findings that have no edit which can be placed. */
export function partsFromEdits(
  { run, unit }: Attempt,
  verdict: Judged,
): { parts: Part[]; withoutEdit: StoredFinding[] } {
  if (!takesEdits(run, unit)) return { parts: [], withoutEdit: verdict.toFix };
  const { judging, entry, reported } = verdict;
  const parts: Part[] = [];
  const withoutEdit: StoredFinding[] = [];
  for (const finding of verdict.toFix) {
    const checked = checkedEditOf(entry, finding.id, judging.fileText);
    const edits = checked ? [checked] : (reported.get(finding.id)?.edits ?? []);
    const placed = edits.flatMap((edit) => placeEdit(edit, judging)).filter((splices) => splices.length > 0);
    if (placed.length === 0) withoutEdit.push(finding);
    for (const splices of placed) {
      const wasChecked = checked !== undefined;
      parts.push({ findings: [finding], splices, otherChanges: [], forbiddenChanges: [], isExact: true, wasChecked });
    }
  }
  return { parts, withoutEdit };
}

/** The edit of a fix that we dropped when the base moved, if its quote still stands once. */
function checkedEditOf(entry: Entry, id: string, text: string): Edit | undefined {
  const { quote, replacement } =
    (entry.toFixAgain?.includes(id) && entry.findings?.find((each) => each.id === id)) || {};
  if (!quote || replacement === undefined) return undefined;
  return locateQuote(text, quote).length === 1 ? { quote, replacement } : undefined;
}

/** The changes for each occurrence that the edit is about. */
function placeEdit(edit: Edit, judging: Judging): Splice[][] {
  const { fileText } = judging;
  const { quote } = edit;
  const replacement = judging.paid ? withApostrophesOf(fileText, quote, edit.replacement) : edit.replacement;
  return occurrencesMeant(edit, judging).map((span) => replaceQuote(fileText, span, quote, replacement));
}

/** Empty where there is no telling which are meant. */
function occurrencesMeant({ quote, line, offset }: Edit, { fileText, content, changes }: Judging): Span[] {
  if (offset !== undefined && fileText.startsWith(quote, offset))
    return [{ start: offset, end: offset + quote.length }];
  const all = locateQuote(fileText, quote);
  if (all.length <= 1) return all;
  const lineOf = (span: Span): number => lineAt(fileText, span.start);
  if (line !== undefined) return all.filter((span) => lineOf(span) === line && isWholeWords(fileText, span));

  // The edit stands for every occurrence that the judge was shown.
  const shownLines = content === undefined ? undefined : splitLines(content);
  const isLineForLine = shownLines?.length === splitLines(fileText).length;
  if (content !== undefined && !isLineForLine) {
    // The payload is only a part of the file, or another form of it.
    const start = content.trim() === "" ? -1 : fileText.indexOf(content);
    const isOnlyThere = start >= 0 && start === fileText.lastIndexOf(content);
    return isOnlyThere ? all.filter((span) => start <= span.start && span.end <= start + content.length) : [];
  }
  const passages = changes?.focus?.evidence?.length ? undefined : changes?.focus?.lines;
  const wasShown = (number: number): boolean =>
    shownLines?.[number - 1]?.trim() !== "" && (!passages || isWithin(passages, [number, number]));
  return all.filter((span) => isWholeWords(fileText, span) && wasShown(lineOf(span)));
}

/** What a call of `fix` changed. It is divided by finding if each of its changes touches a finding's quote. */
export async function partsFromFix(
  { run, unit }: Attempt,
  { judging }: Judged,
  findings: StoredFinding[],
  call: HookCall,
): Promise<Part[]> {
  const file = run.scope.fileOf(unit);
  const changes = await call.view.changes();
  const { forbiddenChanges } = call.view;
  const whole = { findings, splices: [], otherChanges: changes, forbiddenChanges, call, isExact: false };
  const own = changes.find(({ path }) => path === file);
  if (!takesEdits(run, unit) || typeof own?.content !== "string" || own.mode || judging.fileText === "") return [whole];

  const splices = splicesBetween(judging.fileText, own.content);
  const otherChanges = changes.filter((change) => change !== own);
  if (otherChanges.length > 0 || forbiddenChanges.length > 0) return [{ ...whole, splices, otherChanges }];
  const quoted = findings.map((finding) => ({ finding, spans: findQuote(judging.fileText, finding.quote ?? "") }));
  const touchedBy = (splice: Splice): StoredFinding[] => {
    const meeting = (meets: typeof touches): StoredFinding[] =>
      quoted.filter(({ spans }) => spans.some((span) => meets(span, splice))).map(({ finding }) => finding);
    const overlapped = meeting(overlaps);
    return overlapped.length > 0 ? overlapped : meeting(touches);
  };
  const parts = splices.map((splice) => ({
    ...whole,
    findings: touchedBy(splice),
    splices: [splice],
    otherChanges: [],
    isExact: true,
  }));
  if (parts.every((part) => part.findings.length > 0)) return joinByFinding(parts);
  // A change elsewhere may be the other half of any of them, as where words were moved.
  const candidates = quoted.filter(
    ({ finding, spans }) => spans.length === 0 || parts.some((part) => part.findings.includes(finding)),
  );
  const bound = candidates.map(({ finding }) => finding);
  return [{ ...whole, findings: bound.length > 0 ? bound : findings, splices, otherChanges: [], isExact: true }];
}

/** Joins the parts that share a finding, since a finding is either fixed or not. */
export function joinByFinding(parts: readonly Part[]): Part[] {
  const partOf = new Map<StoredFinding, Part>();
  const joined = new Set<Part>();
  for (const part of parts) {
    const earlier = [...new Set(part.findings.map((finding) => partOf.get(finding)))].filter(
      (each) => each !== undefined,
    );
    const all = [...earlier, part];
    const together: Part = {
      ...part,
      findings: [...new Set(all.flatMap(({ findings }) => findings))],
      splices: all.flatMap(({ splices }) => splices),
    };
    for (const each of earlier) joined.delete(each);
    joined.add(together);
    for (const finding of together.findings) partOf.set(finding, together);
  }
  return [...joined];
}

/** Of two parts that change the same words the first is kept, or both as one if they make the very same change. */
export function withoutConflicts(parts: readonly Part[]): { kept: Part[]; conflicting: Part[] } {
  const byChange = new Map<string, Part>();
  const taken: Splice[] = [];
  const conflicting: Part[] = [];
  for (const part of parts) {
    const change = JSON.stringify([part.splices, part.otherChanges.length]);
    const same = byChange.get(change);
    if (same) {
      byChange.set(change, { ...same, findings: [...new Set([...same.findings, ...part.findings])] });
    } else if (part.splices.some((splice) => taken.some((other) => conflict(splice, other)))) {
      conflicting.push(part);
    } else {
      byChange.set(change, part);
      taken.push(...part.splices);
    }
  }
  return { kept: [...byChange.values()], conflicting };
}
