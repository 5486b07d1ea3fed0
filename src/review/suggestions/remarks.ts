import type { LineRange } from "../../core/line-range.js";
import type { Redact } from "../../core/redact.js";
import type { StoredFinding } from "../../core/stored-finding.js";
import type { Address } from "../../instance/instance.js";
import type { Replacement } from "../../report/finding-list.js";
import { matchFindings } from "../../state/finding-identity.js";
import type { HeadFile } from "./head-file.js";
import { areAlike, markOfLine, type PostedFinding } from "./markers.js";
import { type EditToOffer, isRepeated, placeSuggestions } from "./place-suggestions.js";

/** A finding that a pull request is to blame for. Its `line` is counted in `text`, the version that was judged. */
export type Found = {
  task: Address;
  finding: StoredFinding;
  path: string;
  text: string;
  edit?: EditToOffer;
  /** What its fix changes, where a few whole words can say that. */
  words?: Replacement[];
  fixWaits?: boolean;
};

/** One thing that a review says. With a `range` it is a comment on those lines of the head, and else part of the body. */
export type Remark = {
  path: string;
  /** Their lines are the head's. */
  found: Found[];
  range?: LineRange;
  suggestion?: string[];
  /** The first lines of the suggestions that have to be accepted with this one. */
  goesWith?: number[];
  /** The mark of its line. */
  mark?: string;
};

/** Well under what a comment may hold. */
const LONGEST_SUGGESTION = 20_000;

/** All that there is to say about one file. */
export function remarksOn(path: string, head: HeadFile, found: readonly Found[], redact: Redact): Remark[] {
  const edits = [...new Set(found.flatMap(({ edit }) => edit ?? []))];
  // A secret must not be posted, and a suggestion without it would take it out of the file.
  const mayShow = (text: string): boolean => text.length <= LONGEST_SUGGESTION && redact(text) === text;
  const suggestions = placeSuggestions(head, edits, mayShow);
  const onLine = (each: Found, line?: number): Found => ({ ...each, finding: { ...each.finding, line } });
  const markOf = (line?: number): string | undefined => (line ? markOfLine(head.lines[line - 1] ?? "") : undefined);

  const remarks = suggestions.map(({ range, lines, edits: own }): Remark => {
    const parted = own.filter((edit) => !isRepeated(edit));
    const others = suggestions.filter((other) => other.range !== range && other.edits.some((e) => parted.includes(e)));
    return {
      path,
      found: found.filter(({ edit }) => edit && own.includes(edit)).map((each) => onLine(each, range[0])),
      range,
      suggestion: lines,
      goesWith: others.map((other) => other.range[0]),
      mark: markOf(range[0]),
    };
  });
  const offered = new Set(suggestions.flatMap((each) => each.edits));
  for (const each of found.filter(({ edit }) => !edit || !offered.has(edit))) {
    const line = each.finding.line && head.lineFrom(each.text, each.finding.line);
    const range: LineRange | undefined = line && head.takesComment([line, line]) ? [line, line] : undefined;
    remarks.push({ path, found: [onLine(each, line)], range, mark: markOf(line) });
  }
  return remarks.sort((a, b) => (a.found[0]?.finding.line ?? 0) - (b.found[0]?.finding.line ?? 0));
}

/**
 * Whether an earlier review has said all of this, in whatever words. The same mistake on another line is news, unless
 * that is the line that we commented on, edited. So is the suggestion for a finding whose fix had to wait.
 */
export function wasSaid(
  { found, mark, suggestion }: Remark,
  head: HeadFile,
  posted: readonly PostedFinding[],
): boolean {
  const isThisLine = ({ line }: PostedFinding): boolean =>
    line === undefined || mark === undefined || line === mark || (!head.hasLineWith(line) && areAlike(line, mark));
  return found.every(({ task, finding, text }) => {
    const same = posted.filter(
      (earlier) =>
        earlier.task.name === task.name &&
        earlier.task.root === task.root &&
        earlier.unit === finding.unit &&
        (earlier.id === finding.id || matchFindings([finding], [{ ...earlier, fingerprint: "" }], [text]).size > 0),
    );
    return same.some((earlier) => isThisLine(earlier) && !(earlier.fixWaits && suggestion));
  });
}

/** What a fix that cannot be a suggestion would change, for the author to do by hand. */
export function replacementsOf({ edit, words }: Found): Replacement[] {
  if (!edit) return [];
  return words ?? edit.splices.map(({ start, end, text }) => ({ before: edit.text.slice(start, end), after: text }));
}
