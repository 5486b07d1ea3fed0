import type { Finding } from "../../index.js";
import type { Position, Replacement } from "./warning.js";

export type SuppliedEdit = Required<Pick<Finding, "quote" | "offset" | "replacement">>;

/** A linter's own fix as one edit of whole lines. Undefined if it does not fit the text. */
export function suppliedEdit(fileText: string, fix: readonly Replacement[] = []): SuppliedEdit | undefined {
  // Linters do not count a byte-order mark.
  const text = fileText.replace(/^\uFEFF/, "");
  const spans = fix
    .map((each) => ({ start: indexOf(text, each.start), end: indexOf(text, each.end), text: each.text }))
    .sort((a, b) => a.start - b.start);
  const fits = spans.every(
    ({ start, end }, at) => (spans[at - 1]?.end ?? 0) <= start && start <= end && end <= text.length,
  );
  const [first, last] = [spans[0], spans.at(-1)];
  if (!first || !last || !fits) return undefined;

  let start = lineStart(text, first.start);
  let end = last.end > start && text[last.end - 1] === "\n" ? last.end : lineEnd(text, last.end);
  // A quote cannot be blank.
  const isBlank = (): boolean => text.slice(start, end).trim() === "";
  while (isBlank() && start > 0) start = lineStart(text, start - 1);
  while (isBlank() && end < text.length) end = lineEnd(text, end + 1);

  const pieces = spans.map((span, at) => text.slice(spans[at - 1]?.end ?? start, span.start) + span.text);
  const replacement = pieces.join("") + text.slice(last.end, end);
  const quote = text.slice(start, end);
  if (isBlank() || replacement === quote) return undefined;
  return { quote, replacement, offset: start + fileText.length - text.length };
}

/** NaN for a line that the text does not have. A column beyond its line means the line's end. */
function indexOf(text: string, position: Position): number {
  if ("index" in position) return position.index;
  let start = 0;
  for (let line = 1; line < position.line; line++) {
    start = text.indexOf("\n", start) + 1;
    if (start === 0) return Number.NaN;
  }
  const line = text.slice(start, lineEnd(text, start));
  const before = position.column - 1;
  if (position.counts === "bytes") return start + Buffer.from(line).subarray(0, before).toString().length;
  if (position.counts === "code points") return start + [...line].slice(0, before).join("").length;
  return start + Math.min(before, line.length);
}

function lineStart(text: string, index: number): number {
  return index === 0 ? 0 : text.lastIndexOf("\n", index - 1) + 1;
}

function lineEnd(text: string, index: number): number {
  const next = text.indexOf("\n", index);
  if (next < 0) return text.length;
  return next > index && text[next - 1] === "\r" ? next - 1 : next;
}
