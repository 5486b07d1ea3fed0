import { diffArrays } from "diff";
import { splitLines, withoutBom } from "../core/text.js";

// A model sees and writes text with LF and no byte-order mark. These put its changes in the file's own form.

export type Replacement = { kind: "replaced"; text: string } | { kind: "missing" } | { kind: "repeated" };

type Line = { text: string; end: string };

const MOST_DIFFERENCES = 2000;

export function replaceOnce(file: string, oldText: string, newText: string): Replacement {
  const body = withoutBom(file);
  const seen = body.replaceAll("\r\n", "\n");
  const wanted = withoutBom(oldText).replaceAll("\r\n", "\n");
  const at = seen.indexOf(wanted);
  if (at < 0 || wanted === "") return { kind: "missing" };
  if (seen.includes(wanted, at + 1)) return { kind: "repeated" };

  const start = advance(file, file.length - body.length, at);
  const end = advance(file, start, wanted.length);
  // The end of the line on which the match stops or, on a last line that has none, of the line before.
  const next = file.indexOf("\n", end - 1);
  const local = endAt(file, next >= 0 ? next : file.lastIndexOf("\n"));
  const fresh = oldText.startsWith("\uFEFF") ? withoutBom(newText) : newText;
  return {
    kind: "replaced",
    text: file.slice(0, start) + withEnds(file.slice(start, end), fresh, local) + file.slice(end),
  };
}

export function rewrite(file: string, content: string): string {
  const body = withoutBom(file);
  const mark = file.slice(0, file.length - body.length);
  // A file with no line end has no style to keep.
  if (!body.includes("\n")) return mark + withoutBom(content);
  return mark + withEnds(body, withoutBom(content), endAt(body, body.lastIndexOf("\n")));
}

/** Moves on by `count` characters, taking CRLF as one. */
function advance(text: string, from: number, count: number): number {
  let at = from;
  for (let left = count; left > 0; left--) at += text.startsWith("\r\n", at) ? 2 : 1;
  return at;
}

function endAt(text: string, newline: number): string {
  return text[newline - 1] === "\r" ? "\r\n" : "\n";
}

/** Gives each line of `after` the end of the line of `before` that it is, replaces or follows. */
function withEnds(before: string, after: string, fallback: string): string {
  const old = linesWithEnds(before).map(({ text, end }) => ({ text, end: end || fallback }));
  const fresh = linesWithEnds(after);
  const ends = old.every(({ end }) => end === fallback) ? [] : counterparts(old, fresh).map((at) => old[at]?.end);
  return fresh.map(({ text, end }, index) => text + (end && (ends[index] ?? fallback))).join("");
}

/** For each fresh line, the index of the old line in whose place it stands. */
function counterparts(old: Line[], fresh: Line[]): number[] {
  const texts = (lines: Line[]): string[] => lines.map(({ text }) => text);
  const changes = diffArrays(texts(old), texts(fresh), { maxEditLength: MOST_DIFFERENCES });
  if (!changes) return byText(old, fresh);

  const places: number[] = [];
  let next = 0;
  let replaced = 0;
  for (const { added, removed, count } of changes) {
    for (let n = 0; n < count && !removed; n++) {
      places.push(added ? Math.max(0, Math.min(next - replaced + n, next - 1)) : next + n);
    }
    if (!added) next += count;
    replaced = removed ? count : 0;
  }
  return places;
}

// For a rewrite so thorough that a diff would take too long.
function byText(old: Line[], fresh: Line[]): number[] {
  const places = new Map(old.map(({ text }, index) => [text, index]));
  return fresh.map(({ text }, index) => (old[index]?.text === text ? index : (places.get(text) ?? index)));
}

function linesWithEnds(text: string): Line[] {
  return splitLines(text).map((line) => {
    const end = line.endsWith("\n") ? endAt(line, line.length - 1) : "";
    return { text: line.slice(0, line.length - end.length), end };
  });
}
