import type { Span } from "../core/find-quote.js";

export function lengthOf({ start, end }: Span): number {
  return end - start;
}

export function isEmpty({ start, end }: Span): boolean {
  return start === end;
}

export function shift({ start, end }: Span, by: number): Span {
  return { start: start + by, end: end + by };
}

/** Unlike `overlaps`, this also holds where one ends just as the other starts. */
export function touches(a: Span, b: Span): boolean {
  return a.start <= b.end && b.start <= a.end;
}

export function overlaps(a: Span, b: Span): boolean {
  return a.start < b.end && b.start < a.end;
}
