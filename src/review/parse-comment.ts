import { distance } from "fastest-levenshtein";
import { isOurs } from "../report/pull-request-body.js";
import type { Verb } from "./command.js";
import { bareReference, looksLikeId } from "./resolve-finding.js";

const VERBS: readonly Verb[] = ["reject", "dismiss", "redo"];
const INDENTED_CODE = /^(?: {4}| *\t)/;

/** One command of a comment. With no verb it was mistyped. */
export type Typed = {
  verb?: Verb;
  typed: string;
  /** Its line after the verb. */
  rest: string;
  /** The lines that go on from it. */
  more: string[];
  /** The next paragraph, which is the reason or note if there is no other. */
  below: string[];
};

/** Quoted lines, code blocks and HTML comments hold no commands. */
export function parseCommands(body: string): Typed[] {
  if (isOurs(body)) return [];
  const commands: Typed[] = [];
  let paragraph: string[] | undefined;
  for (const line of plainLines(body)) {
    const [, typed, rest = ""] = /^ {0,3}\/([a-z]+)[:,.]?(?:$|\s+|(?=[[`]))(.*)$/is.exec(line.trimEnd()) ?? [];
    const last = commands.at(-1);
    if (typed !== undefined) {
      const verb = VERBS.find((each) => each === typed.toLowerCase());
      paragraph = [];
      if (verb || isSlip(typed.toLowerCase(), rest)) commands.push({ verb, typed, rest, more: paragraph, below: [] });
    } else if (line.trim() === "") paragraph = undefined;
    else if (paragraph || !INDENTED_CODE.test(line)) {
      paragraph ??= last?.below.length === 0 ? last.below : [];
      paragraph.push(line.trim());
    }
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
  const named = isPlainlyId(first) || bareReference(first) === "all";
  return (
    (isPlainlyId(first) && bareReference(first).length === 12) ||
    VERBS.some((verb) => {
      const apart = distance(typed, verb);
      return sorted(typed) === sorted(verb) || (apart === 1 && verb.length > 4) || (apart <= 2 && named);
    })
  );
}

/** Neither a word such as "decade" nor a number such as a date. */
function isPlainlyId(word: string): boolean {
  const id = bareReference(word);
  return looksLikeId(word) && (id.length === 12 || (/\d/.test(id) && /[a-f]/.test(id)));
}

export type Arguments = { references: string[]; force: boolean; text: string };

/** Code, a quoted path, an id with a comma after it, or else all up to white space. */
const WORD = /^(`[^`]+`[,:]?|"[^"]+"[,:]?(?=\s|$)|\[?[0-9a-f]{6,}\]?,|\S+)\s*/i;
const FORCE = /^(--|—|–)force$/i;

/** Splits a command into references, `--force` and the reason. `isKnown` says whether a word names a finding. */
export function splitArguments(command: Typed, isKnown: (word: string) => boolean, onLine: boolean): Arguments {
  const references: string[] = [];
  const isReference = (word: string, last: boolean): boolean => {
    const [first] = references;
    if (references.at(-1)?.endsWith(":")) return false;
    if (bareReference(word) === "all") return first === undefined && (!onLine || last);
    if (isPlainlyId(word) || (first === undefined && !onLine)) return true;
    // After an id, a path begins the reason, as in "docs/a.md is generated". Only `/dismiss` takes none.
    const fits = first === undefined || looksLikeId(word) || !looksLikeId(first) || command.verb === "dismiss";
    return fits && isKnown(word);
  };
  let [left, force] = [command.rest, false];
  for (let next = WORD.exec(left); next; next = WORD.exec(left)) {
    const [{ length }, word = ""] = next;
    const after = left.slice(length);
    const joins =
      word === "," ||
      (/^(and|&)$/i.test(word) && references.length > 0 && isReference(WORD.exec(after)?.[1] ?? "", false));
    if (FORCE.test(word)) force = true;
    else if (!joins && isReference(word, after === "" || FORCE.test(after))) references.push(word);
    else if (!joins) break;
    left = after;
  }
  if (/\s--force$/.test(left)) [left, force] = [left.slice(0, -8), true];
  // People who know the command line write its flags.
  const own = left.replace(/^--(?:reason|note)[= ]\s*(?:"(.*)"$|(.*))/s, "$1$2").replace(/^[-–—:](\s+|$)/, "");
  return { references, force, text: [own, ...command.more].join("\n").trim() || command.below.join("\n") };
}
