import type { Hunk } from "../core/file-patch.js";
import type { Span } from "../core/find-quote.js";
import { collapse } from "../core/text.js";
import { type Difference, differences, positionAfter, type Word, wordsOf } from "./differences.js";
import type { LineAlignment } from "./line-alignment.js";
import { isEmpty, shift } from "./spans.js";

/** Where a change's text is now; or that someone has taken it back already; or undefined, where that is in doubt. */
export type Location = Span | "taken back" | undefined;

/** Stands for a line of which only the mark is known. No text file holds a NUL, so it matches nothing. */
const UNKNOWN_WORD = "\0";
const UNKNOWN_LINE = `${UNKNOWN_WORD}\n`;

/** A change of the fix that is being looked for. Indexes of words are those in `wordsThen`. */
type SoughtChange = {
  /** Its characters in `textThen`. */
  span: Span;
  /** What it replaced. */
  oldText: string;
  /** The words that it wrote. Empty if it only removed words, or changed white space. */
  ownWords: Span;
  /** The nearest words on either side that are still there. */
  left: number;
  right: number;
};

/** Matches the words of a hunk's region as the fix left it ("then") with the words that are there now. */
export class WordAlignment {
  private readonly textThen: string;
  /** The hunk's offset in `textThen`. */
  private readonly hunkStart: number;
  private readonly wordsThen: Word[];
  /** With their offsets in the whole file. */
  private readonly wordsNow: Word[];
  private readonly laterChanges: Difference[];

  constructor(
    private readonly lines: LineAlignment,
    private readonly hunk: Hunk,
  ) {
    const { before, after } = lines.region(hunk);
    const linesThen = (start: number, end: number): string =>
      Array.from({ length: end - start }, (_, index) => lines.lineThen(start + index) ?? UNKNOWN_LINE).join("");
    this.textThen = linesThen(before.start, before.end);
    this.hunkStart = linesThen(before.start, hunk.at).length;
    this.wordsThen = wordsWithEnds(this.textThen, 0, this.textThen.length);
    this.wordsNow = wordsWithEnds(lines.text, lines.lineStarts[after.start] ?? 0, lines.lineStarts[after.end] ?? 0);
    this.laterChanges = differences(textsOf(this.wordsThen), textsOf(this.wordsNow));
  }

  find(change: Difference): Location {
    const sought = this.describe(change);
    if (isEmpty(sought.ownWords)) return this.isTakenBack(sought) ? "taken back" : this.findGap(sought);
    return this.findWords(sought) ?? (this.isTakenBack(sought) ? "taken back" : undefined);
  }

  private describe(change: Difference): SoughtChange {
    const span = shift(change.after, this.hunkStart);
    const endMarker = this.wordsThen.length - 1;
    const start = this.wordsThen.findLastIndex((word, index) => word.end <= span.start && index < endMarker) + 1;
    const end = this.wordsThen.findLastIndex((word) => word.start < span.end) + 1;
    const ownWords = { start, end: Math.max(start, end) };
    let left = ownWords.start - 1;
    while (this.indexNow(left) === undefined) left--;
    let right = ownWords.end;
    while (this.indexNow(right) === undefined) right++;
    const oldText = this.hunk.before.join("").slice(change.before.start, change.before.end);
    return { span, oldText, ownWords, left, right };
  }

  /** The span of a change that wrote words, if they are all still there and cannot be mistaken for others. */
  private findWords(sought: SoughtChange): Span | undefined {
    const { ownWords, span, oldText } = sought;
    const { text } = this.lines;
    const first = this.wordNow(ownWords.start);
    const last = this.wordNow(ownWords.end - 1);
    const written = this.lines.withCurrentLineEnds(this.textThen.slice(span.start, span.end));
    if (!first || !last || collapse(text.slice(first.start, last.end)) !== collapse(written)) return undefined;
    if (!this.surroundingsAgree(sought)) return undefined;

    const leadingSpace = written.slice(0, -written.trimStart().length);
    const trailingSpace = written.slice(written.trimEnd().length);
    const paddings = [{ before: leadingSpace, after: trailingSpace }];
    // Where re-wrapping has changed the space on one side of added words, that on the other side is removed instead.
    if (oldText === "") paddings.push({ before: trailingSpace, after: leadingSpace });
    const joinsThen = countJoins(oldText, this.textThen, span);
    for (const { before, after } of paddings) {
      if (!text.endsWith(before, first.start) || !text.startsWith(after, last.end)) continue;
      const padded = { start: first.start - before.length, end: last.end + after.length };
      if (before + after === "" || countJoins(oldText, text, padded) <= joinsThen) return padded;
    }
    return undefined;
  }

  /** A diff readily pairs a common word with another of its kind, so the words around it have to agree as well. */
  private surroundingsAgree(sought: SoughtChange): boolean {
    const { ownWords, left, right } = sought;
    const keptNeighbours: number[] = [];
    if (this.followsPrevious(ownWords.start)) keptNeighbours.push(ownWords.start - 1);
    if (this.followsPrevious(ownWords.end)) keptNeighbours.push(ownWords.end);
    if (keptNeighbours.length === 2) return true;

    const restOfLine = this.otherWordsOnLine(sought);
    const keptOnLine = restOfLine.filter((word) => this.indexNow(word) !== undefined).length;
    const halfOfLineKept = keptOnLine > 0 && keptOnLine * 2 >= restOfLine.length;
    if (halfOfLineKept && keptNeighbours.length > 0) return true;

    const candidates = this.wordsNowBetween(left, right).filter((word) =>
      this.wordsThenBetween(left, right).includes(word),
    );
    const hasNoRival = candidates.length === ownWords.end - ownWords.start;
    return hasNoRival && (halfOfLineKept || keptNeighbours.some((word) => restOfLine.includes(word)));
  }

  /** The indexes of the words that shared a line with the change. */
  private otherWordsOnLine({ span, ownWords }: SoughtChange): number[] {
    const lineStart = this.textThen.slice(0, span.start).lastIndexOf("\n") + 1;
    const lineEnd = `${this.textThen}\n`.indexOf("\n", span.end - 1);
    const indexes: number[] = [];
    for (const [index, word] of this.wordsThen.entries()) {
      const isOwn = index >= ownWords.start && index < ownWords.end;
      if (!isOwn && word.text !== "" && word.start >= lineStart && word.end <= lineEnd) indexes.push(index);
    }
    return indexes;
  }

  /** The span of a change that wrote no word, told from a neighbour that still has the same white space beside it. */
  private findGap({ ownWords, span, left, right, oldText }: SoughtChange): Span | undefined {
    const { head, written, tail } = this.spaceBefore(ownWords.start, span);
    const gap = head + written + tail;
    const { text } = this.lines;
    const gapStart = this.wordNow(ownWords.start - 1)?.end;
    const gapEnd = this.wordNow(ownWords.start)?.start;
    const spanAt = (start: number): Span => ({ start, end: start + written.length });
    if (gapStart !== undefined && gapEnd !== undefined && this.followsPrevious(ownWords.start)) {
      if (text.slice(gapStart, gapEnd) === gap) return spanAt(gapStart + head.length);
      // The space has changed. Removed words can still go back beside the neighbour that they touched.
      if (written !== "" || oldText.trim() === "" || gapStart === gapEnd) return undefined;
      if (head === "") return spanAt(gapStart);
      return tail === "" ? spanAt(gapEnd) : undefined;
    }
    // With words added on the other side, there is no telling whether they belong before the old ones or after.
    const wordsAdded = this.wordsNowBetween(left, right).length > right - left - 1;
    if (gapStart !== undefined && text.startsWith(gap, gapStart) && (!wordsAdded || tail.includes("\n"))) {
      return spanAt(gapStart + head.length);
    }
    if (gapEnd !== undefined && text.endsWith(gap, gapEnd) && (!wordsAdded || head.includes("\n"))) {
      return spanAt(gapEnd - tail.length - written.length);
    }
    return undefined;
  }

  /** Whether someone has put back what the change replaced, or removed all that it added. */
  private isTakenBack(sought: SoughtChange): boolean {
    const { ownWords, span, left, right, oldText } = sought;
    const oldWords = textsOf(wordsOf(oldText));
    if (oldWords.length > 0) {
      const ownWordsRemain = !isEmpty(ownWords) && this.wordNow(ownWords.start) && this.wordNow(ownWords.end - 1);
      return !ownWordsRemain && this.hasOldWordsBack(sought, oldWords);
    }
    if (this.wordsNowBetween(left, right).length > 0) return false;
    if (!isEmpty(ownWords)) return true;
    const { head, tail } = this.spaceBefore(ownWords.start, span);
    const gap = this.lines.text.slice(this.wordNow(left)?.end, this.wordNow(right)?.start);
    return gap === head + this.lines.withCurrentLineEnds(oldText) + tail;
  }

  private hasOldWordsBack({ ownWords, left, right }: SoughtChange, oldWords: readonly string[]): boolean {
    const now = this.wordsNowBetween(left, right);
    const starts = [...now.keys()].filter((start) => oldWords.every((word, index) => now[start + index] === word));
    if (!this.wordsThenBetween(left, right).includes(UNKNOWN_WORD)) return starts.length > 0;
    // A line that we do not know may have held the old words all along, so they must touch a neighbour of the change.
    const afterLeftNeighbour = left === ownWords.start - 1 && starts.includes(0);
    const beforeRightNeighbour = right === ownWords.end && starts.includes(now.length - oldWords.length);
    return afterLeftNeighbour || beforeRightNeighbour;
  }

  /** The white space that was in front of a word: the part that a change wrote, and the parts before and after that. */
  private spaceBefore(word: number, { start, end }: Span): { head: string; written: string; tail: string } {
    const part = (from?: number, to?: number): string => this.lines.withCurrentLineEnds(this.textThen.slice(from, to));
    return {
      head: part(this.wordsThen[word - 1]?.end, start),
      written: part(start, end),
      tail: part(end, this.wordsThen[word]?.start),
    };
  }

  /** Whether a word still comes right after the one before it. */
  private followsPrevious(word: number): boolean {
    const previous = this.indexNow(word - 1);
    return previous !== undefined && this.indexNow(word) === previous + 1;
  }

  private wordsThenBetween(left: number, right: number): string[] {
    return textsOf(this.wordsThen.slice(left + 1, right));
  }

  /** The words that now stand between two that are still there. */
  private wordsNowBetween(left: number, right: number): string[] {
    return textsOf(this.wordsNow.slice((this.indexNow(left) ?? 0) + 1, this.indexNow(right)));
  }

  private indexNow(word: number): number | undefined {
    return positionAfter(this.laterChanges, word);
  }

  private wordNow(word: number): Word | undefined {
    return this.wordsNow[this.indexNow(word) ?? -1];
  }
}

/** Adds an empty word at each end. A region lies between unchanged lines, so its ends always match. */
function wordsWithEnds(text: string, start: number, end: number): Word[] {
  return [{ text: "", start, end: start }, ...wordsOf(text.slice(start, end), start), { text: "", start: end, end }];
}

function textsOf(words: readonly Word[]): string[] {
  return words.map(({ text }) => text);
}

/** How many of its neighbours a text put in this span would touch, with no space between. */
function countJoins(inserted: string, text: string, { start, end }: Span): number {
  const middle = inserted === "" ? "" : `${inserted[0]} ${inserted.at(-1)}`;
  return `${text[start - 1] ?? ""}${middle}${text[end] ?? ""}`.match(/\S\S/g)?.length ?? 0;
}
