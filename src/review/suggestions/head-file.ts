import { lineAt } from "../../core/find-quote.js";
import type { LineRange } from "../../core/line-range.js";
import { splitLines } from "../../core/text.js";
import { type Difference, differences, offsets, positionAfter } from "../../diff/differences.js";
import { lastLineEnd } from "../../diff/line-ends.js";
import { isWithin, mergeRanges } from "../../diff/passages.js";
import { isEmpty, shift } from "../../diff/spans.js";
import { applySplices, type Splice } from "../../diff/splices.js";
import { markOfLine } from "./markers.js";

/** A forge shows this many lines on each side of a change, and takes no comment beyond them. */
const CONTEXT_LINES = 3;

/** A file as the pull request's head has it. Suggestions count their lines here, while the merge is what was judged. */
export class HeadFile {
  readonly lines: string[];
  private readonly starts: number[];
  private readonly shown: LineRange[];
  private marks?: Set<string>;
  private readonly alignments = new Map<string, { changes: Difference[]; starts: number[] }>();

  constructor(
    readonly text: string,
    /** The lines that the pull request's diff adds. */
    private readonly added: readonly LineRange[],
  ) {
    this.lines = splitLines(text);
    this.starts = offsets(this.lines);
    this.shown = mergeRanges(added.map(([first, last]) => [first - CONTEXT_LINES, last + CONTEXT_LINES]));
  }

  /** Whether a comment on these lines would be about the change, and would be taken. */
  takesComment(range: LineRange): boolean {
    return this.isShown(range) && this.added.some(([from, to]) => from <= to && from <= range[1] && range[0] <= to);
  }

  isShown(range: LineRange): boolean {
    return isWithin(this.shown, range);
  }

  hasLineWith(mark: string): boolean {
    this.marks ??= new Set(this.lines.map(markOfLine));
    return this.marks.has(mark);
  }

  /** Where a line of another version stands here. Undefined if it is not here as it is there. */
  lineFrom(version: string, line: number): number | undefined {
    const index = positionAfter(this.alignmentWith(version).changes, line - 1);
    return index !== undefined && index < this.lines.length ? index + 1 : undefined;
  }

  /** The same for a splice that was made for another version. */
  spliceFrom(version: string, splice: Splice): Splice | undefined {
    const { starts } = this.alignmentWith(version);
    const first = Math.min(lineAt(version, splice.start), starts.length - 1);
    const here = this.lineFrom(version, first);
    if (here === undefined) return undefined;
    const moved = shift(splice, (this.starts[here - 1] ?? 0) - (starts[first - 1] ?? 0));
    const end = starts[lineAt(version, Math.max(splice.start, splice.end - 1))] ?? version.length;
    const isSame = this.text.startsWith(version.slice(starts[first - 1], end), this.starts[here - 1]);
    return isSame ? { ...moved, text: splice.text } : undefined;
  }

  /** The lines that a suggestion has to replace for this splice. */
  linesOf(splice: Splice): LineRange {
    const lineOf = (offset: number): number => Math.min(lineAt(this.text, offset), this.lines.length);
    const first = lineOf(splice.start);
    const startsLine = splice.start === this.starts[first - 1];
    if (isEmpty(splice) && startsLine && splice.text.endsWith("\n") && !this.takesComment([first, first])) {
      // New lines may as well join the line above, which may be the changed one.
      return first > 1 ? [first - 1, first - 1] : [first, first];
    }
    // A splice that takes a line's end away joins the next line to it.
    const keepsNextLine = splice.text === "" ? startsLine : splice.text.endsWith("\n");
    return [first, lineOf(keepsNextLine ? Math.max(splice.start, splice.end - 1) : splice.end)];
  }

  /**
   * The lines to suggest in the place of these, without their ends. A forge gives them the end that the replaced lines
   * have, so this is undefined where that would not give the very bytes that the splices do.
   */
  suggestionFor([first, last]: LineRange, splices: readonly Splice[]): string[] | undefined {
    const old = this.lines.slice(first - 1, last).join("");
    const start = this.starts[first - 1] ?? 0;
    const wanted = applySplices(
      old,
      splices.map((splice) => ({ ...splice, ...shift(splice, -start) })),
    );
    const lines = splitLines(wanted).map((line) => line.replace(/\r?\n$/, ""));
    const end = lastLineEnd(old.includes("\n") ? old : this.text);
    const accepted = lines.join(end) + (lines.length > 0 && old.endsWith("\n") ? end : "");
    // Markdown takes a lone CR for a line's end, and one empty line for none.
    const survivesMarkdown = !lines.some((line) => line.includes("\r")) && !(lines.length === 1 && lines[0] === "");
    return accepted === wanted && survivesMarkdown ? lines : undefined;
  }

  private alignmentWith(version: string): { changes: Difference[]; starts: number[] } {
    let alignment = this.alignments.get(version);
    if (!alignment) {
      const lines = splitLines(version);
      alignment = { changes: differences(lines, this.lines), starts: offsets(lines) };
      this.alignments.set(version, alignment);
    }
    return alignment;
  }
}
