import { NotTextError } from "./errors.js";

// The byte-order mark stays in the text, so that writing the text back keeps it.
const utf8 = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

export function decodeText(bytes: Uint8Array, path: string): string {
  if (bytes.includes(0)) throw new NotTextError(path, "is binary or UTF-16, not UTF-8 text");
  try {
    return utf8.decode(bytes);
  } catch {
    throw new NotTextError(path, "is not UTF-8");
  }
}

export function withoutBom(text: string): string {
  return text.replace(/^\uFEFF/, "");
}

export function plainPunctuation(text: string): string {
  return text
    .replace(/[\u2018-\u201B]/g, "'")
    .replace(/[\u201C-\u201F]/g, '"')
    .replace(/[\u2010-\u2015\u2212]/g, "-")
    .replace(/\u2026/g, "...");
}

export function collapse(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}

/** The lines of a text, each with its own line end. */
export function splitLines(text: string): string[] {
  return text.match(/[^\n]*\n|[^\n]+/g) ?? [];
}

export function plural(count: number, noun: string, many = `${noun}s`): string {
  return `${grouped(count)} ${count === 1 ? noun : many}`;
}

/** The end of a long output, which is where a failed command says why. */
export function tail(text: string, length: number): string {
  return text.length <= length ? text : `…${text.slice(-length).toWellFormed()}`;
}

export function shorten(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, length - 1).replace(/[\uD800-\uDBFF]$/, "")}…`;
}

/** A whole number with commas. `toLocaleString` takes 15 ms to start. */
export function grouped(value: number): string {
  return String(value).replace(/\B(?=(?:\d{3})+$)/g, ",");
}

/** A run of backticks that is longer than any in the text, so that the text cannot end the code that it fences. */
export function fenceFor(text: string, atLeast = 3): string {
  return "`".repeat((text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), atLeast));
}
