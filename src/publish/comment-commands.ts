import { distance } from "fastest-levenshtein";
import { isOurs } from "../report/pull-request.js";
import { bare, looksLikeId } from "../state/references.js";
import type { Verb } from "../state/review.js";

const VERBS: readonly Verb[] = ["reject", "dismiss", "redo"];

/** One command of a comment: its line after the verb, and the lines that go on from it. With no verb it was mistyped. */
export type Typed = { verb?: Verb; typed: string; rest: string; more: string[] };

/** Quoted lines, code blocks and HTML comments hold no commands. */
export function parseCommands(body: string): Typed[] {
  if (isOurs(body)) return [];
  const commands: Typed[] = [];
  let current: Typed | undefined;
  for (const line of plainLines(body)) {
    // People copy a command from the pull request's table, backticks and all.
    const [, typed, rest = ""] =
      /^ {0,3}\/([a-z]+)(?:[:,]?\s+(.*?))?\s*$/is.exec(line.replace(/^ {0,3}`(\/[^`]+)`\s*$/, "$1")) ?? [];
    if (typed === undefined) {
      if (line.trim() === "") current = undefined;
      else current?.more.push(line.trim());
      continue;
    }
    const verb = VERBS.find((each) => each === typed.toLowerCase());
    current = verb || isSlip(typed.toLowerCase(), rest) ? { verb, typed, rest, more: [] } : undefined;
    if (current) commands.push(current);
  }
  return commands;
}

/** The comment's lines, with those that hold no commands left blank. */
function plainLines(body: string): string[] {
  let fence: string | undefined;
  let closer: RegExp | undefined;
  return body.split(/\r\n?|\n/).map((line) => {
    const [, marks, info = ""] = /^\s*(?:(?:[-*+]|\d+[.)])\s+)?(`{3,}|~{3,})(.*)$/s.exec(line) ?? [];
    if (fence) {
      if (marks?.startsWith(fence) && info.trim() === "") fence = undefined;
      return "";
    }
    if (closer) {
      if (closer.test(line)) closer = /<!--(?!.*-->)/s.test(line) ? /-->/ : undefined;
      return "";
    }
    if (marks && !(marks.startsWith("`") && info.includes("`"))) fence = marks;
    if (fence || /^\s*>/.test(line)) return "";
    const text = line.replace(/<!--.*?-->/gs, "");
    const opened = /<!--|<(pre|code|blockquote)\b(?!.*<\/\1>)/is.exec(
      text.replace(/`[^`]*`/g, (span) => " ".repeat(span.length)),
    );
    if (opened) closer = opened[1] ? new RegExp(`</${opened[1]}>`, "i") : /-->/;
    return text.slice(0, opened?.index);
  });
}

/** Other bots have commands such as /retest and /rebase, so a near miss counts only where it is plainly meant for us. */
function isSlip(typed: string, rest: string): boolean {
  const [first = ""] = rest.split(/\s/, 1);
  const sorted = (word: string): string => [...word].sort().join("");
  return VERBS.some((verb) => {
    const apart = distance(typed, verb);
    return (
      sorted(typed) === sorted(verb) ||
      (apart === 1 && verb.length > 4) ||
      (apart <= 2 && looksLikeId(first) && /\d/.test(first))
    );
  });
}

export type Arguments = { references: string[]; force: boolean; text: string };

/**
 * Splits a command into references, `--force` and the reason. A word such as "decade" or "all" may begin a reason, so
 * after the first, and in a comment on a line, a word is a reference only if `isKnown` or its shape says so.
 */
export function splitArguments({ rest, more }: Typed, isKnown: (word: string) => boolean, onLine: boolean): Arguments {
  const references: string[] = [];
  let [left, force] = [rest, false];
  for (;;) {
    const [whole, word = ""] = /^(`[^`]+`[,:]?|"[^"]+"[,:]?(?=\s|$)|[0-9a-f]{6,},|\S+)\s*/i.exec(left) ?? [];
    if (whole === undefined) break;
    const first = references.length === 0;
    const isAll = bare(word) === "all";
    const idShaped = looksLikeId(word) && /\d/.test(word) && bare(word).length >= 8;
    if (/^(--|—|–)force$/i.test(word)) force = true;
    else if (
      isAll
        ? first && (!onLine || whole === left)
        : idShaped || ((first || looksLikeId(word)) && isKnown(word)) || (first && !onLine)
    )
      references.push(word);
    else if (!first && !isAll && /[/.]\w/.test(word) && isKnown(word)) references.push(word);
    else if (word !== ",") break;
    left = left.slice(whole.length);
  }
  if (/\s--force$/.test(left)) [left, force] = [left.slice(0, -8), true];
  // People who know the command line write its flags.
  const text = left.replace(/^--(?:reason|note)[= ]\s*(?:"(.*)"$|(.*))/s, "$1$2").replace(/^[-–—:]\s+/, "");
  return { references, force, text: [text, ...more].join("\n").trim() };
}
