import type { LineRange } from "../../core/line-range.js";
import { conflict, type Splice } from "../../diff/splices.js";
import type { CheckedEdit } from "./fix-splices.js";
import type { HeadFile } from "./head-file.js";

/** Lines of the head, and what is to take their place. */
export type Suggestion = { range: LineRange; lines: string[]; edits: EditToOffer[] };

/** `repeatsStandAlone` says that where an edit changes the same words several times, each of those is right by itself. */
export type EditToOffer = CheckedEdit & { repeatsStandAlone: boolean };

type Run = { range: LineRange; splices: Splice[] };
type Placed = Run & Suggestion;

/** An edit's changes that are no further apart become one suggestion, so that one click accepts them all. */
const MOST_LINES_BETWEEN = 4;

/**
 * Turns one file's edits into suggestions that share no line, since accepting one outdates every other on its lines.
 * An edit is offered whole or not at all. `mayShow` is asked about each suggestion's text.
 */
export function placeSuggestions(
  head: HeadFile,
  edits: readonly EditToOffer[],
  mayShow: (text: string) => boolean,
): Suggestion[] {
  let placed: Placed[] = [];
  for (const edit of edits) {
    let withEdit: Placed[] | undefined = placed;
    for (const run of runsOf(head, edit)) withEdit &&= addRun(head, withEdit, run, edit, mayShow);
    placed = withEdit ?? placed;
  }
  return placed.map(({ range, lines, edits }) => ({ range, lines, edits })).sort((a, b) => a.range[0] - b.range[0]);
}

/** Whether each of an edit's changes may be accepted without the others. */
export function isRepeated({ text, splices, repeatsStandAlone }: EditToOffer): boolean {
  const changes = new Set(splices.map((splice) => `${text.slice(splice.start, splice.end)}\0${splice.text}`));
  return repeatsStandAlone && changes.size === 1;
}

/** Empty if the edit needs a change that cannot be suggested. */
function runsOf(head: HeadFile, edit: EditToOffer): Run[] {
  const single: Run[] = [];
  const mayBeParted = isRepeated(edit);
  for (const made of edit.splices) {
    const splice = head.spliceFrom(edit.text, made);
    if (splice) single.push({ range: head.linesOf(splice), splices: [splice] });
    else if (!mayBeParted) return [];
  }
  if (mayBeParted) return single.filter(({ range }) => head.takesComment(range));

  const runs: Run[] = [];
  for (const run of single) {
    const last = runs.at(-1);
    const isNear = last && run.range[0] - last.range[1] - 1 <= MOST_LINES_BETWEEN;
    if (isNear && head.isShown(joined([last, run]).range)) runs[runs.length - 1] = joined([last, run]);
    else runs.push(run);
  }
  return runs.every(({ range }) => head.takesComment(range)) ? runs : [];
}

/** Undefined if the run cannot stand with those that are placed. */
function addRun(
  head: HeadFile,
  placed: readonly Placed[],
  run: Run,
  edit: EditToOffer,
  mayShow: (text: string) => boolean,
): Placed[] | undefined {
  const sharing = placed.filter(({ range }) => range[0] <= run.range[1] && run.range[0] <= range[1]);
  const earlier = sharing.flatMap(({ splices }) => splices);
  // Two tasks may well make the same change.
  const added = run.splices.filter((splice) => !earlier.some((other) => isSameSplice(splice, other)));
  if (added.some((splice) => earlier.some((other) => conflict(splice, other)))) return undefined;

  const { range, splices } = joined([...sharing, { ...run, splices: added }]);
  const lines = head.suggestionFor(range, splices);
  if (!lines || !mayShow(lines.join("\n"))) return undefined;
  const edits = [...new Set([...sharing.flatMap((each) => each.edits), edit])];
  return [...placed.filter((each) => !sharing.includes(each)), { range, splices, lines, edits }];
}

function joined(runs: readonly Run[]): Run {
  const bounds = runs.flatMap(({ range }) => range);
  return { range: [Math.min(...bounds), Math.max(...bounds)], splices: runs.flatMap(({ splices }) => splices) };
}

function isSameSplice(a: Splice, b: Splice): boolean {
  return a.start === b.start && a.end === b.end && a.text === b.text;
}
