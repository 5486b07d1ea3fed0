import type { Span } from "../../core/find-quote.js";
import { isWholeWords, lineAt, locateQuote } from "../../core/find-quote.js";
import { splitLines } from "../../core/text.js";
import { isWithin } from "../../diff/passages.js";
import { replaceOnlyQuote, replaceQuote, withApostrophesOf } from "../../diff/replace-quote.js";
import type { Splice } from "../../diff/splices.js";
import type { Judging } from "./judging.js";
import type { Edit, JudgedFinding, Place } from "./parse-findings.js";

type Where = (span: Span) => boolean;

/** The changes for each occurrence that an edit is about. Empty where there is no telling which are meant. */
export function placeEdit(edit: Edit, judging: Judging): Splice[][] {
  const { fileText, paid } = judging;
  const { quote } = edit;
  const replacement = paid ? withApostrophesOf(fileText, quote, edit.replacement) : edit.replacement;
  return occurrencesMeant(edit, judging)
    .map((span) => replaceQuote(fileText, span, quote, replacement))
    .filter((splices) => splices.length > 0);
}

/** The same for an edit of an earlier run. All that is known of its place is that its quote stood once. */
export function placeEarlierEdit({ quote, replacement }: Edit, { fileText }: Judging): Splice[][] {
  return [replaceOnlyQuote(fileText, quote, replacement)].filter((splices) => splices.length > 0);
}

/** The occurrences of its quote that a finding is about. Of one that is carried over, only the quote is known. */
export function placesMeant(
  { quote = "", edits, places }: JudgedFinding,
  judging: Judging,
  isCarried: boolean,
): Span[] {
  if (isCarried) return occurrencesMeant({ quote }, { ...judging, changes: undefined });
  return (edits.length === places.length ? edits : places).flatMap((place) => occurrencesMeant(place, judging));
}

/** Whether the judge named no line, and so means each of several occurrences. */
export function meansSeveralPlaces(finding: JudgedFinding | undefined, judging: Judging): boolean {
  if (!finding || finding.places.some(({ line }) => line !== undefined)) return false;
  return placesMeant(finding, judging, false).length > 1;
}

function occurrencesMeant(edit: Place | Edit, judging: Judging): Span[] {
  const { fileText, paid } = judging;
  const { quote, line, offset } = edit;
  if (offset !== undefined && fileText.startsWith(quote, offset))
    return [{ start: offset, end: offset + quote.length }];
  const find = (where: Where): Span[] => locateQuote(fileText, quote, where);
  const isWhole: Where = (span) => isWholeWords(fileText, span);
  // "the the" also stands in "the theory", and "e.g" in "e.g.".
  const mayBeMeant: Where = (span) => (!paid || isWhole(span)) && !isReplacedAlready(fileText, span, edit);
  const { inPayload, inFocus } = whatWasShown(judging);
  const shown = find((span) => mayBeMeant(span) && inPayload(span) && inFocus(span));
  // The judge may have read beyond what it was sent.
  if (shown.length === 0) return ifOnlyOne(find((span) => mayBeMeant(span) && !isLeftOut(judging, span)));
  if (offset !== undefined) return ifOnlyOne(shown);
  if (line === undefined) return shown.length > 1 ? shown.filter(isWhole) : shown;

  const isOnLine: Where = (span) => lineAt(fileText, span.start) === line;
  if (shown.length > 1) return shown.filter((span) => isOnLine(span) && isWhole(span));
  // Models cannot count, so a wrong line is overlooked, unless the quote nearly stands on that line too.
  const isInDoubt = !shown.some(isOnLine) && find((span) => isOnLine(span) && mayBeMeant(span)).length > 0;
  return isInDoubt ? [] : shown;
}

function ifOnlyOne(spans: Span[]): Span[] {
  return spans.length === 1 ? spans : [];
}

function isReplacedAlready(text: string, { start }: Span, edit: Place | Edit): boolean {
  if (!("replacement" in edit)) return false;
  const { quote, replacement } = edit;
  const lead = replacement.indexOf(quote);
  return lead >= 0 && lead <= start && text.startsWith(replacement, start - lead);
}

function whatWasShown(judging: Judging): { inPayload: Where; inFocus: Where } {
  const { fileText, content, changes } = judging;
  if (content !== undefined && !payloadLines(judging)) {
    // The payload is only a part of the file, or another form of it.
    const start = content.trim() === "" ? -1 : fileText.indexOf(content);
    const isOnlyThere = start >= 0 && start === fileText.lastIndexOf(content);
    const inPayload: Where = (span) => isOnlyThere && start <= span.start && span.end <= start + content.length;
    return { inPayload, inFocus: () => true };
  }
  // With a change in its evidence, the judge is shown the whole unit.
  const passages = changes?.focus?.evidence?.length ? undefined : changes?.focus?.lines;
  const inFocus: Where = ({ start }) =>
    !passages || isWithin(passages, [lineAt(fileText, start), lineAt(fileText, start)]);
  return { inPayload: (span) => !isLeftOut(judging, span), inFocus };
}

/** Whether the payload has an empty line there, as it has for a block of code that is not to be judged. */
function isLeftOut(judging: Judging, { start }: Span): boolean {
  return payloadLines(judging)?.[lineAt(judging.fileText, start) - 1]?.trim() === "";
}

const linesByJudging = new WeakMap<Judging, string[] | undefined>();

/** Undefined unless the payload has a line for each of the file's. */
function payloadLines(judging: Judging): string[] | undefined {
  if (!linesByJudging.has(judging)) {
    const lines = judging.content === undefined ? undefined : splitLines(judging.content);
    linesByJudging.set(judging, lines?.length === splitLines(judging.fileText).length ? lines : undefined);
  }
  return linesByJudging.get(judging);
}
