import { posix } from "node:path";
import { type Finding, locateQuote, type UnitInput } from "../../index.js";

/** `mutation` is text for the quote's place that breaks the behaviour and still builds. */
export type Gap = Finding & { mutation?: string };

export const MUTATION_FIELD = {
  type: "string",
  description:
    "Always give it. Text to put in the place of the whole quote that breaks this behaviour, as a slip would, and still builds. It is tried on a copy, to prove that no test notices.",
};

/** Two versions of the source file. Each ends in a comment with the other's words, to mislead a test that reads the text. */
export type Mutant = { broken: string; harmless: string };

const LONGEST_SHOWN = 140;
const PARSE_PYTHON = "import sys; compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')";

export function mutate(path: string, source: string, gap: Gap): Mutant | { problem: string } {
  const { quote = "", mutation } = gap;
  if (typeof mutation !== "string") return { problem: "There is no mutation." };
  const [span, ...others] = locateQuote(source, quote);
  if (!span) return { problem: `The quote is not in ${path}.` };
  if (others.length > 0) return { problem: `The quote stands ${others.length + 1} times in ${path}, and not once.` };
  if (mutation.trim() === quote.trim()) return { problem: "The mutation is the same as the quote." };
  const original = source.slice(span.start, span.end);
  // A quote that matches only loosely is found without the white space around it.
  const text = original === quote ? mutation : mutation.trim();
  const broken = source.slice(0, span.start) + text + source.slice(span.end);
  return { broken: withComment(path, broken, original), harmless: withComment(path, source, text) };
}

function withComment(path: string, source: string, words: string): string {
  const mark = /\.(?:py|rb|exs?|sh)$/.test(path) ? "#" : "//";
  // Formatters in the test command want two empty lines in Python, and one elsewhere.
  const gap = path.endsWith(".py") ? ["", ""] : [""];
  const comment = words.split("\n").map((line) => `${mark} ${line.trim()}`.trim());
  return [source.trimEnd(), ...gap, ...comment, ""].join(source.includes("\r\n") ? "\r\n" : "\n");
}

/** What is wrong with a version of the unit's file. The tests cannot say that of a script which none of them loads. */
export async function findSyntaxError(input: UnitInput, text: string): Promise<string | undefined> {
  const { path } = input.unit;
  if (path.endsWith(".py")) {
    const options = { files: { [path]: text }, allowFailure: true };
    const { output } = await input.exec("python3", ["-c", PARSE_PYTHON, path], options).catch(() => ({ output: "" }));
    return /^(?:Syntax|Indentation|Tab)Error.*/m.exec(output)?.[0];
  }
  const extension = posix.extname(path);
  if (!/^\.[cm]?[jt]sx?$/.test(extension)) return undefined;
  const { parse } = await import("@babel/parser");
  const plugins: ("typescript" | "jsx")[] = extension.includes("t") ? ["typescript"] : [];
  if (!extension.endsWith("ts")) plugins.push("jsx");
  try {
    parse(text, { sourceType: "unambiguous", plugins });
    return undefined;
  } catch (error) {
    return String(error);
  }
}

/** The end of a sentence, such as "`a < b` becomes `a <= b`". */
export function describeBreak({ quote = "", mutation = "" }: Gap): string {
  const [before, after] = withoutSharedLines(quote, mutation);
  if (after === "") return `${asCode(before, 0)} is removed`;
  let same = 0;
  while (same < before.length && before[same] === after[same]) same++;
  // A long quote is shown from shortly before the place that differs.
  const start = Math.max(before.length, after.length) > LONGEST_SHOWN ? Math.max(0, same - LONGEST_SHOWN / 4) : 0;
  return `${asCode(before, start)} becomes ${asCode(after, start)}`;
}

/** Each text on one line, from the first line that differs. A comment above it would seem to take in the code. */
function withoutSharedLines(quote: string, mutation: string): [string, string] {
  const [before, after] = [quote.trim().split("\n"), mutation.trim().split("\n")];
  while (before.length > 1 && after.length > 1 && before[0] === after[0]) {
    before.shift();
    after.shift();
  }
  const oneLine = (lines: string[]): string => lines.join(" ").trim().replace(/\s+/g, " ");
  return [oneLine(before), oneLine(after)];
}

function asCode(text: string, start: number): string {
  const end = start + LONGEST_SHOWN;
  const shown = `${start > 0 ? "…" : ""}${text.slice(start, end)}${text.length > end ? "…" : ""}`;
  return shown.includes("`") ? `\`\` ${shown} \`\`` : `\`${shown}\``;
}
