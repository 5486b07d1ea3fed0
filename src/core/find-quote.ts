import { collapse } from "./text.js";

/** Offsets into a text; `end` is exclusive. */
export type Span = { start: number; end: number };

/** Every occurrence of a quote in a text. Any run of white space matches any other. */
export function findQuote(text: string, quote: string): Span[] {
  const [first = "", ...rest] = collapse(quote).split(" ");
  if (first === "") return [];
  const spans: Span[] = [];
  const gap = /\s+/y;
  for (let start = text.indexOf(first); start >= 0; start = text.indexOf(first, start + 1)) {
    let end = start + first.length;
    const whole = rest.every((word) => {
      gap.lastIndex = end;
      if (!gap.test(text) || !text.startsWith(word, gap.lastIndex)) return false;
      end = gap.lastIndex + word.length;
      return true;
    });
    if (whole) spans.push({ start, end });
  }
  return spans;
}

export function findOnce(text: string, quote: string | undefined): Span | undefined {
  const spans = findQuote(text, quote ?? "");
  return spans.length === 1 ? spans[0] : undefined;
}

export function overlap(a: Span, b: Span): boolean {
  return a.start < b.end && b.start < a.end;
}

export function lineAt(text: string, offset: number): number {
  let line = 1;
  for (let at = text.indexOf("\n"); at >= 0 && at < offset; at = text.indexOf("\n", at + 1)) line++;
  return line;
}

/** The text of a payload: every string in it. */
export function textOf(payload: unknown): string {
  const seen = new Set<object>();
  const strings = (value: unknown): string[] => {
    if (typeof value === "string") return [value];
    if (typeof value !== "object" || value === null || ArrayBuffer.isView(value) || seen.has(value)) return [];
    seen.add(value);
    return Object.values(value).flatMap(strings);
  };
  // A NUL between the strings keeps a quote from matching across two of them.
  return strings(payload).join("\0");
}
