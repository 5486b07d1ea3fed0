import { locateQuote } from "../../core/find-quote.js";
import { plainPunctuation, withoutBom } from "../../core/text.js";
import { keepLineEnds, type LineEnd, lastLineEnd, withLf } from "../../diff/line-ends.js";
import { replaceQuote } from "../../diff/replace-quote.js";
import { applySplices } from "../../diff/splices.js";

// A model reads and writes text with LF and no byte-order mark. These functions keep the file's own line ends and mark.

export type Replacement = { kind: "replaced"; text: string } | { kind: "missing" } | { kind: "repeated" };

/** For the `edit` tool. `oldText` must occur exactly once in `file`. */
export function replaceOnce(file: string, oldText: string, newText: string): Replacement {
  const seenByModel = withLf(withoutBom(file));
  const wanted = withLf(withoutBom(oldText));
  const index = seenByModel.indexOf(wanted);
  if (wanted === "") return { kind: "missing" };
  if (index < 0) return replaceWithOtherTypography(file, oldText, newText);
  if (seenByModel.includes(wanted, index + 1)) return { kind: "repeated" };

  const start = advance(file, bomOf(file).length, index);
  const end = advance(file, start, wanted.length);
  // The file keeps its own mark, so a model that quotes the mark must not add a second one.
  const inserted = bomOf(oldText) ? withoutBom(newText) : newText;
  const replacement = keepLineEnds(file.slice(start, end), inserted, lineEndAt(file, end - 1));
  return { kind: "replaced", text: file.slice(0, start) + replacement + file.slice(end) };
}

/** A model cannot see a no-break space, and types a curly quotation mark as a straight one. */
function replaceWithOtherTypography(file: string, oldText: string, newText: string): Replacement {
  const asTyped = (text: string): string =>
    plainPunctuation(withLf(text))
      .replace(/[\u00A0\u202F]/g, " ")
      .trim();
  const [span, another] = locateQuote(file, oldText).filter(
    ({ start, end }) => asTyped(file.slice(start, end)) === asTyped(oldText),
  );
  if (!span || another) return { kind: span ? "repeated" : "missing" };
  return { kind: "replaced", text: applySplices(file, replaceQuote(file, span, oldText, newText)) };
}

/** For the `write` tool, on a file that exists. */
export function rewrite(file: string, content: string): string {
  const newText = withoutBom(content);
  // A file with no line end has no style to keep.
  if (!file.includes("\n")) return bomOf(file) + newText;
  return bomOf(file) + keepLineEnds(withoutBom(file), newText);
}

function bomOf(text: string): string {
  return text.startsWith("\uFEFF") ? "\uFEFF" : "";
}

/** The offset that lies `count` characters after `from`, where CRLF counts as one. */
function advance(text: string, from: number, count: number): number {
  let offset = from;
  for (let left = count; left > 0; left--) offset += text.startsWith("\r\n", offset) ? 2 : 1;
  return offset;
}

/** The end of the line that holds this offset or, if that is a last line with no end, of the line before it. */
function lineEndAt(text: string, offset: number): LineEnd {
  const newline = text.indexOf("\n", offset);
  return lastLineEnd(newline < 0 ? text : text.slice(0, newline + 1));
}
