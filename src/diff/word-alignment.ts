import type { Hunk } from "../core/file-patch.js";
import type { Span } from "../core/find-quote.js";
import { collapse } from "../core/text.js";
import type { Difference, Word } from "./differences.js";
import { differences, positionAfter, wordsOf } from "./differences.js";
import type { LineAlignment } from "./line-alignment.js";
/** Where an edit's text is now; or that someone has taken it back already; or undefined, where that is in doubt. */
export type Whereabouts = Span | "undone" | undefined;

/** Stands for a line of which only the hash is known. No text file holds a NUL, so it matches nothing. */
const UNKNOWN_LINE = "\0\n";

/** An edit among the words of its region. Indexes count the words as the fix left them. */
type Sought = {
  /** Its place in the region's text. */
  span: Span;
  /** What it replaced. */
  old: string;
  /** Its own words. Empty if it only removed words, or changed white space. */
  own: Span;
  /** The nearest words on either side that are still there. */
  left: number;
  right: number;
};

/** Lines up the words of a hunk, and of the changed lines around it, with the words that stand there now. */
export class WordAlignment {
  private readonly textThen: string;
  private readonly hunkStart: number;
  private readonly wordsThen: Word[];
  private readonly wordsNow: Word[];
  private readonly later: Difference[];

  constructor(
    private readonly lines: LineAlignment,
    private readonly hunk: Hunk,
  ) {
    const { before, after } = lines.region(hunk);
    const then = (start: number, end: number): string =>
      Array.from({ length: end - start }, (_, index) => lines.lineThen(start + index) ?? UNKNOWN_LINE).join("");
    this.textThen = then(before.start, before.end);
    this.hunkStart = then(before.start, hunk.at).length;
    this.wordsThen = withEnds(this.textThen, 0, this.textThen.length);
    this.wordsNow = withEnds(lines.text, lines.starts[after.start] ?? 0, lines.starts[after.end] ?? 0);
    this.later = differences(textsOf(this.wordsThen), textsOf(this.wordsNow));
  }

  find(edit: Difference): Whereabouts {
    const span = { start: this.hunkStart + edit.after.start, end: this.hunkStart + edit.after.end };
    const start =
      this.wordsThen.findLastIndex((word, at) => word.end <= span.start && at < this.wordsThen.length - 1) + 1;
    const own = { start, end: Math.max(start, this.wordsThen.findLastIndex((word) => word.start < span.end) + 1) };
    let [left, right] = [own.start - 1, own.end];
    while (this.indexNow(left) === undefined) left--;
    while (this.indexNow(right) === undefined) right++;
    const sought = { span, own, left, right, old: this.hunk.before.join("").slice(edit.before.start, edit.before.end) };
    if (own.start < own.end) return this.findWords(sought) ?? (this.isUndone(sought) ? "undone" : undefined);
    return this.isUndone(sought) ? "undone" : this.findGap(sought);
  }

  /** The place of an edit that wrote words, if they are all still there and can be taken for no others. */
  private findWords(sought: Sought): Span | undefined {
    const { own, span, old } = sought;
    const [first, last] = [this.wordNow(own.start), this.wordNow(own.end - 1)];
    const written = this.lines.convert(this.textThen.slice(span.start, span.end));
    const { text } = this.lines;
    if (!first || !last || collapse(text.slice(first.start, last.end)) !== collapse(written)) return undefined;
    if (!this.isSure(sought)) return undefined;
    const [lead, trail] = [written.slice(0, -written.trimStart().length), written.slice(written.trimEnd().length)];
    const joints = jointsWith(old, this.textThen, span);
    // Where re-wrapping has changed the space on one side of added words, that on the other side goes in its place.
    for (const [before = "", after = ""] of [[lead, trail], ...(old === "" ? [[trail, lead]] : [])]) {
      if (!text.endsWith(before, first.start) || !text.startsWith(after, last.end)) continue;
      const place = { start: first.start - before.length, end: last.end + after.length };
      if (before + after === "" || jointsWith(old, text, place) <= joints) return place;
    }
    return undefined;
  }

  /** A diff readily pairs a common word with another of its kind, so the words around it have to agree as well. */
  private isSure({ own, left, right, span }: Sought): boolean {
    const neighbours = [this.follows(own.start) && own.start - 1, this.follows(own.end) && own.end].filter(
      (at) => at !== false,
    );
    if (neighbours.length === 2) return true;
    const from = this.textThen.slice(0, span.start).lastIndexOf("\n") + 1;
    const to = `${this.textThen}\n`.indexOf("\n", span.end - 1);
    const onLine = [...this.wordsThen.entries()].filter(
      ([at, word]) => word.text !== "" && word.start >= from && word.end <= to && (at < own.start || at >= own.end),
    );
    const standing = onLine.filter(([at]) => this.indexNow(at) !== undefined).length;
    const half = standing > 0 && standing * 2 >= onLine.length;
    if (half && neighbours.length > 0) return true;
    const written = textsOf(this.wordsThen.slice(own.start, own.end));
    const rivals = this.between(left, right).filter((word) =>
      textsOf(this.wordsThen.slice(left + 1, right)).includes(word),
    );
    const besideWord = neighbours.some((at) => onLine.some(([each]) => each === at));
    return rivals.length === written.length && (half || besideWord);
  }

  /** The place of an edit that wrote no word, told from a neighbour that still has the same white space beside it. */
  private findGap({ own, span, left, right, old }: Sought): Span | undefined {
    const [head, written, tail] = this.gapAround(own.start, span);
    const gap = head + written + tail;
    const { text } = this.lines;
    const [from, to] = [this.wordNow(own.start - 1)?.end, this.wordNow(own.start)?.start];
    const at = (start: number): Span => ({ start, end: start + written.length });
    if (from !== undefined && to !== undefined && this.follows(own.start)) {
      if (text.slice(from, to) === gap) return at(from + head.length);
      if (written !== "" || old.trim() === "" || from === to) return undefined;
      return head === "" ? at(from) : tail === "" ? at(to) : undefined;
    }
    // With words added on the other side, there is no telling whether they belong before the old ones or after.
    const grown = this.between(left, right).length > right - left - 1;
    if (from !== undefined && text.startsWith(gap, from) && (!grown || tail.includes("\n")))
      return at(from + head.length);
    if (to !== undefined && text.endsWith(gap, to) && (!grown || head.includes("\n")))
      return at(to - tail.length - written.length);
    return undefined;
  }

  /** Whether someone has put back what the edit replaced, or removed all that it added. */
  private isUndone({ own, span, left, right, old }: Sought): boolean {
    const now = this.between(left, right);
    const restored = textsOf(wordsOf(old));
    if (restored.length > 0) {
      const others = textsOf(this.wordsThen.slice(left + 1, right));
      const at = [...now.keys()].filter((start) => restored.every((word, index) => now[start + index] === word));
      // Beside a line that we do not know, the old words may have stood all along.
      const placed = at.filter(
        (start) =>
          !others.includes("\0") ||
          (start === 0 && left === own.start - 1) ||
          (start + restored.length === now.length && right === own.end),
      );
      return placed.length > 0 && !(own.start < own.end && this.wordNow(own.start) && this.wordNow(own.end - 1));
    }
    if (now.length > 0) return false;
    if (own.start < own.end) return true;
    const [head, , tail] = this.gapAround(own.start, span);
    const gap = this.lines.text.slice(this.wordNow(left)?.end, this.wordNow(right)?.start);
    return gap === head + this.lines.convert(old) + tail;
  }

  /** The white space in front of a word, cut at the ends of an edit within it. */
  private gapAround(word: number, { start, end }: Span): [head: string, written: string, tail: string] {
    const part = (from?: number, to?: number): string => this.lines.convert(this.textThen.slice(from, to));
    return [part(this.wordsThen[word - 1]?.end, start), part(start, end), part(end, this.wordsThen[word]?.start)];
  }

  /** Whether a word still comes right after the one before it. */
  private follows(word: number): boolean {
    const previous = this.indexNow(word - 1);
    return previous !== undefined && this.indexNow(word) === previous + 1;
  }

  /** The words that now stand between two that are still there. */
  private between(left: number, right: number): string[] {
    return textsOf(this.wordsNow.slice((this.indexNow(left) ?? 0) + 1, this.indexNow(right)));
  }

  private indexNow(word: number): number | undefined {
    return positionAfter(this.later, word);
  }

  private wordNow(word: number): Word | undefined {
    return this.wordsNow[this.indexNow(word) ?? -1];
  }
}

/** A region lies between unchanged lines, so its ends are as good as words that always match. */
function withEnds(text: string, start: number, end: number): Word[] {
  return [{ text: "", start, end: start }, ...wordsOf(text.slice(start, end), start), { text: "", start: end, end }];
}

function textsOf(words: readonly Word[]): string[] {
  return words.map(({ text }) => text);
}

/** How often a text put in this place would run into its neighbours with no space between. */
function jointsWith(inserted: string, text: string, { start, end }: Span): number {
  const middle = inserted === "" ? "" : `${inserted[0]} ${inserted.at(-1)}`;
  return `${text[start - 1] ?? ""}${middle}${text[end] ?? ""}`.match(/\S\S/g)?.length ?? 0;
}
