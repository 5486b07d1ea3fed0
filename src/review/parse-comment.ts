import { distance } from "fastest-levenshtein";
import MarkdownIt from "markdown-it";
import { isOurs } from "../report/pull-request-body.js";
import type { Verb } from "./command.js";
import { VERBS } from "./command.js";
import { bareReference, looksLikeId } from "./resolve-finding.js";

const COMMAND_LINE = /^ {0,3}\/([a-z]+)[:,.]?(?:$|\s+|(?=[[`]))(.*)$/is;
const ID_LENGTH = 12;

const markdown = new MarkdownIt({ html: true }).disable("inline");

/** A fence in a list is meant as code, even where the lines inside it are not indented as Markdown wants. */
const BEFORE_FENCE = /^[ \t]*(?:(?:[-*+]|\d+[.)])[ \t]+)?(?=```|~~~)/gm;
/** A fence right below a tag such as <details> is meant as code too, so no such tag may start an HTML block. */
const OTHER_TAG = /<(?!!--|pre\b)/gi;

// Markdown's HTML blocks do not match what a reader sees as hidden or quoted: a comment may start in the middle of a
// line, a <blockquote> goes on past blank lines, and the line below an <img> is ordinary text. A tag in backticks is no tag.
const CODE_SPAN_OR_HTML = /`[^`\n]*`|<!--.*?(?:-->|$)|<(pre|code|blockquote)\b.*?(?:<\/\1>|$)/gis;

/** One command of a comment. With no verb it was mistyped. */
export type CommentCommand = {
  verb?: Verb;
  /** The word after the slash, as it was written. */
  typed: string;
  /** The rest of its line. */
  rest: string;
  /** The other lines of its paragraph. */
  followingLines: string[];
  /** The reason or note, if the command's own paragraph has none. */
  nextParagraph: string[];
};

/** Quoted lines, code blocks and HTML comments hold no commands. */
export function parseCommands(body: string): CommentCommand[] {
  if (isOurs(body)) return [];
  const commands: CommentCommand[] = [];
  // Where the lines of the current paragraph are collected.
  let paragraph: string[] | undefined;
  for (const line of plainLines(body)) {
    const [, typed, rest = ""] = COMMAND_LINE.exec(line.trimEnd()) ?? [];
    if (typed !== undefined) {
      const verb = VERBS.find((each) => each === typed.toLowerCase());
      paragraph = [];
      if (verb || isMistypedCommand(typed.toLowerCase(), rest)) {
        commands.push({ verb, typed, rest, followingLines: paragraph, nextParagraph: [] });
      }
    } else if (line.trim() === "") {
      paragraph = undefined;
    } else {
      const last = commands.at(-1);
      paragraph ??= last?.nextParagraph.length === 0 ? last.nextParagraph : [];
      paragraph.push(line.trim());
    }
  }
  return commands;
}

/** The comment's lines, with code, quotations and HTML comments left blank. */
function plainLines(body: string): string[] {
  const lines = body.split(/\r\n?|\n/);
  // People type a command right below a quoted line, though Markdown counts that as more of the quotation.
  const isCodeOrQuoted = lines.map((line) => /^\s*>/.test(line));
  const forParser = lines.join("\n").replace(BEFORE_FENCE, "").replace(OTHER_TAG, "_<");
  for (const { type, map } of markdown.parse(forParser, {})) {
    if (map && (type === "fence" || type === "code_block")) isCodeOrQuoted.fill(true, ...map);
  }
  // Such a line cannot open a comment or a tag, but it can close one.
  const text = lines.map((line, index) => (isCodeOrQuoted[index] ? line.replace(/`|<(?!\/)/g, " ") : line)).join("\n");
  return text
    .replace(CODE_SPAN_OR_HTML, hideUnlessInSentence)
    .split("\n")
    .map((line, index) => (isCodeOrQuoted[index] ? "" : line));
}

function hideUnlessInSentence(found: string): string {
  if (!found.includes("\n")) return found.startsWith("<!--") ? "" : found;
  // The indentation keeps what follows the closing tag, on its line, from counting as a command.
  return `${found.replace(/[^\n]/g, "")}    `;
}

/** Other bots have commands such as /retest and /rebase, so a near miss counts only where it is plainly meant for us. */
function isMistypedCommand(typed: string, rest: string): boolean {
  if (typed === "unmute") return true;
  const [firstWord = ""] = rest.split(/\s/, 1);
  if (isPlainlyId(firstWord) && bareReference(firstWord).length === ID_LENGTH) return true;
  const namesFindings = isPlainlyId(firstWord) || bareReference(firstWord) === "all";
  const lettersOf = (word: string): string => [...word].sort().join("");
  return VERBS.some((verb) => {
    const edits = distance(typed, verb);
    return lettersOf(typed) === lettersOf(verb) || (edits === 1 && verb.length > 4) || (edits <= 2 && namesFindings);
  });
}

/** Neither a word such as "decade" nor a number such as a date. */
function isPlainlyId(word: string): boolean {
  const id = bareReference(word);
  return looksLikeId(word) && (id.length === ID_LENGTH || (/\d/.test(id) && /[a-f]/.test(id)));
}

/** `unread` is the part of the command's own line that was taken for the reason, as it was written. */
export type Arguments = { references: string[]; force: boolean; text: string; unread: string };

/** Code, a quoted path, an id with a comma after it, or else all up to white space. */
const WORD = /^(`[^`]+`[,:]?|"[^"]+"[,:]?(?=\s|$)|\[?[0-9a-f]{6,}\]?,|\S+)\s*/i;
const FORCE = /^(--|—|–)force$/i;

/**
 * Splits a command into references, `--force` and the reason. `isKnown` says whether a word is a reference. `onLine`
 * is true for a comment on a line of the diff, which needs no reference.
 */
export function splitArguments(
  command: CommentCommand,
  isKnown: (word: string, earlier: readonly string[]) => boolean,
  onLine: boolean,
): Arguments {
  const references: string[] = [];
  const isReference = (word: string, isLastWord: boolean): boolean => {
    const [first] = references;
    if (references.at(-1)?.endsWith(":")) return false;
    if (bareReference(word) === "all") return first === undefined && (!onLine || isLastWord);
    if (isPlainlyId(word) || (first === undefined && !onLine)) return true;
    // After an id, a path begins the reason, as in "docs/a.md is generated". Only `/dismiss` takes no reason.
    const beginsReason = first !== undefined && looksLikeId(first) && !looksLikeId(word) && command.verb !== "dismiss";
    return !beginsReason && isKnown(word, references);
  };
  const joinsReferences = (word: string, after: string): boolean =>
    word === "," ||
    (/^(and|&)$/i.test(word) && references.length > 0 && isReference(WORD.exec(after)?.[1] ?? "", false));

  let unread = command.rest;
  let force = false;
  for (let next = WORD.exec(unread); next; next = WORD.exec(unread)) {
    const [matched, word = ""] = next;
    const after = unread.slice(matched.length);
    if (FORCE.test(word)) {
      force = true;
    } else if (!joinsReferences(word, after)) {
      if (!isReference(word, after === "" || FORCE.test(after))) break;
      references.push(word);
    }
    unread = after;
  }
  const withoutForce = unread.replace(/\s--force$/, "");
  return { references, force: force || withoutForce !== unread, text: reasonOf(command, withoutForce), unread };
}

/** The first words of a `/mute`, and the reason that is left once some of them are `used` to say what is muted. */
export function splitMute(command: CommentCommand): {
  words: string[];
  unreadAfter(used: number): string;
  reasonAfter(used: number): string;
  force: boolean;
} {
  const line = command.rest.replace(/(^|\s)(--|—|–)force(?=\s|$)/i, "").trimStart();
  const words: string[] = [];
  const rests = [line];
  for (let unread = line, next = WORD.exec(unread); next && words.length < 2; next = WORD.exec(unread)) {
    unread = unread.slice(next[0].length);
    words.push(next[1] ?? "");
    rests.push(unread);
  }
  const unreadAfter = (used: number): string => rests[used] ?? "";
  return {
    words,
    unreadAfter,
    reasonAfter: (used) => reasonOf(command, unreadAfter(used)),
    force: line !== command.rest,
  };
}

function reasonOf({ followingLines, nextParagraph }: CommentCommand, restOfLine: string): string {
  // People who know the command line write its flags.
  const withoutFlag = restOfLine.replace(/^--(?:reason|note)[= ]\s*(?:"(.*)"$|(.*))/s, "$1$2");
  const firstLine = withoutFlag.replace(/^[-–—:](\s+|$)/, "");
  return [firstLine, ...followingLines].join("\n").trim() || nextParagraph.join("\n");
}
