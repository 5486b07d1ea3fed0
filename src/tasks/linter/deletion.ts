import { diffArrays } from "diff";
import type { Finding } from "../../index.js";
import { codeOnly, surplus, wordsOf } from "../code-only.js";

/** Warnings whose right fix is to remove what they point at. */
const ASKS_FOR_REMOVAL =
  /unused|(?:never|not) (?:used|read)|unreachable|redundant|unnecessary|useless|duplicate|repeated|self-assign|debugger|no-console|\bT(?:100|20[13])\b/i;
/** These call only a part of a statement needless, or a result that should have been used. */
const ABOUT_A_PART =
  /\b(?:escape|comment|directive|noqa|cast|assertion|concat\w*|parenthes\w+|semicolon|comprehension|generator|conversion|computed|renamed?|spread|chain|literal|coroutine|awaitable)\b|(?:unnecessary|redundant).*\bcall\b/i;
/** A name that one of these gives may be unused while its block is needed. */
const HEAD_OF_BLOCK = /^\s*(?:async\s+)?(?:for|with|except)\b/;
const QUOTED_NAME = /[`'"]([\w$]+)[`'"]/;
const IMPORT = /^\s*(?:import\b|from\s+\S+\s+import\b|.*\brequire\(|(?:\w+\s+)?"[\w./-]+"\s*$)/;
const ASSIGNED_CALL = /^[^=(]*=\s*(?:await\s+|new\s+)?(?!require\b|function\b|async\b)([\w$.]+)\(/;
/** What stands in for code that is gone. */
const FILLER =
  /^(?:pass|return|throw|raise|panic|new|\w*Error|null|undefined|None|nil|[tT]rue|[fF]alse|0|TODO|[nN]ot|implemented)$/;
/** Losing this many words and gaining few is no rewrite. */
const MANY_WORDS = 12;

/** The first line of code that a fix has dropped, commented out or replaced by a stub, though no finding asked for that. */
export function findDeletedCode(
  path: string,
  before: string,
  after: string,
  findings: readonly Finding[],
): string | undefined {
  const oldLines = codeOnly(path, before).split("\n");
  const newCode = codeOnly(path, after);
  const mayGo = new Set(findings.flatMap((finding) => linesThatMayGo(finding, before, oldLines, newCode)));
  const trimmed = (lines: string[]): string[] => lines.map((line) => line.trim());
  const hunks = hunksOf(trimmed(oldLines), trimmed(newCode.split("\n")));

  // Words that have only moved are neither lost nor gained.
  const [oldWords, newWords] = [wordsOf(oldLines.join("\n")), wordsOf(newCode)];
  const lostInFile = surplus(oldWords, newWords);
  const gainedInFile = new Set(surplus(newWords, oldWords));
  for (const { removed, added } of hunks) {
    const lines = removed.filter((index) => !mayGo.has(index)).map((index) => oldLines[index] ?? "");
    const code = lines.filter((line) => !IMPORT.test(line) && meaningfulWords(line).length > 0);
    const words = code.flatMap(meaningfulWords);
    const lost = words.length - surplus(words, lostInFile).length;
    const gained = added.flatMap(meaningfulWords).filter((word) => gainedInFile.has(word)).length;
    const hasFewerLines = added.filter((line) => meaningfulWords(line).length > 0).length < code.length;
    const isDropped = hasFewerLines && gained === 0 && lost > words.length / 2;
    if (isDropped || (lost >= MANY_WORDS && gained < lost / 4 && hasFewerLines)) return code[0]?.trim();
  }
  return undefined;
}

function meaningfulWords(line: string): string[] {
  return wordsOf(line).filter((word) => !FILLER.test(word));
}

/** Indexes of lines: those of the linter's own edit, or the statement that it calls needless. */
function linesThatMayGo(finding: Finding, text: string, lines: readonly string[], newCode: string): number[] {
  const { ruleId, detail, line, quote = "", offset } = finding;
  const range = (first: number, count: number): number[] => Array.from({ length: count }, (_, at) => first + at);
  if (offset !== undefined)
    return range(text.slice(0, offset).split("\n").length - 1, quote.trimEnd().split("\n").length);
  if (line === undefined || !ASKS_FOR_REMOVAL.test(`${ruleId} ${detail}`)) return [];

  const first = lines[line - 1] ?? "";
  if (HEAD_OF_BLOCK.test(first) || ABOUT_A_PART.test(`${ruleId} ${detail.replace(QUOTED_NAME, "")}`)) return [];
  // What is needless is the word `else`, and not the code that it holds.
  if (/^\W*else\b/.test(first) && !/unreachable/i.test(`${ruleId} ${detail}`)) return [line - 1];
  // A variable may be unused while the call that gives its value is needed.
  const call = ASSIGNED_CALL.exec(first)?.[1];
  if (call && newCode.split(`${call}(`).length < lines.join("\n").split(`${call}(`).length) return [];
  // An unused parameter is no reason to remove its function.
  const name = QUOTED_NAME.exec(detail)?.[1];
  const [head = "", ...inBrackets] = first.split("(");
  if (name && !wordsOf(head).includes(name) && wordsOf(inBrackets.join(" ")).includes(name)) return [];
  const indent = first.search(/\S/);
  const takesRestOfBlock = /unreachable/i.test(`${ruleId} ${detail}`);
  const isOutside = (each: string): boolean => {
    const depth = each.search(/\S/);
    return depth >= 0 && (depth < indent || (depth === indent && !takesRestOfBlock && !/^\s*[)\]}]/.test(each)));
  };
  const length = lines.slice(line).findIndex(isOutside);
  return range(line - 1, length < 0 ? lines.length - line + 1 : length + 1);
}

type Hunk = { removed: number[]; added: string[] };

function hunksOf(before: string[], after: string[]): Hunk[] {
  const hunks: Hunk[] = [];
  let hunk: Hunk = { removed: [], added: [] };
  let index = 0;
  for (const { added, removed, value } of diffArrays(before, after)) {
    if (added) hunk.added.push(...value);
    else if (removed) hunk.removed.push(...value.map((_, at) => index + at));
    else {
      hunks.push(hunk);
      hunk = { removed: [], added: [] };
    }
    if (!added) index += value.length;
  }
  return [...hunks, hunk];
}
