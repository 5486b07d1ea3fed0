import { stripVTControlCharacters } from "node:util";
import { shorten, tail } from "../core/text.js";

const LONGEST_LINE = 400;
const LINES_BEFORE = 4;
const LINES_AFTER = 8;
/** The end is always shown, since most tools sum up there. */
const SHARE_FOR_THE_END = 0.15;
const GAP = "…";

/** How test runners, compilers and linters mark a failure, from the surest signs to the least sure. */
const SIGNS = [
  /^E {2,}\S|^\s*(?:--- FAIL|FAIL|FAILED|not ok|panic:|Traceback|[✖✗×●])(?:\s|$)|\b\w*(?:Error|Exception)(?: \[\w+\])?:|\berror(?: TS\d+|\[\w+\])?:|panicked at/,
  /\b(?:error|fail(?:ed|ure|ing)?|assert\w*|expected|not found)\b|^\S+:\d+:/i,
];
/** A test that passed, or a row of a coverage table. Either may have "error" in its name. */
const HARMLESS =
  /^\s*(?:[✓✔√]|ok\b|PASS\b|--- PASS|=== RUN|# Subtest)|\bPASSED\b|^\S+(?:\s+\d+)+\s+[\d.]+%|\|\s*[\d.]+\s*\|/;

/** A failed command's output with no escapes, cut down to the lines that say what failed. */
export function failureExcerpt(output: string, length: number): string {
  const text = stripVTControlCharacters(output).trim();
  if (text.length <= length) return text;
  const lines = text.split(/\r?\n/).map((line) => shorten(line, LONGEST_LINE));
  const telling = tellingLines(lines, length * (1 - SHARE_FOR_THE_END));
  if (telling.length === 0) return tail(text, length);

  const rows = telling.map((index, place) => {
    const follows = index === (telling[place - 1] ?? -1) + 1;
    return follows ? lines[index] : `${GAP}\n${lines[index]}`;
  });
  const start = rows.join("\n");
  const rest = lines.slice((telling.at(-1) ?? 0) + 1).join("\n");
  return rest ? `${start}\n${tail(rest, Math.floor(length * SHARE_FOR_THE_END) - 2)}` : start;
}

/** The indexes, in order, of the lines with a sign of failure and those around them. The first failure counts most. */
function tellingLines(lines: readonly string[], length: number): number[] {
  const chosen = new Set<number>();
  let room = length;
  for (const sign of SIGNS) {
    for (const [index, line] of lines.entries()) {
      if (room < LONGEST_LINE) break;
      if (!sign.test(line) || HARMLESS.test(line)) continue;
      const first = Math.max(0, index - LINES_BEFORE);
      const around = lines.slice(first, index + LINES_AFTER + 1).map((_, offset) => first + offset);
      for (const each of [index, ...around]) {
        const shown = lines[each] ?? "";
        const cost = shown.length + `\n${GAP}\n`.length;
        if (chosen.has(each) || cost > room || HARMLESS.test(shown)) continue;
        chosen.add(each);
        room -= cost;
      }
    }
  }
  return [...chosen].sort((a, b) => a - b);
}
