import { COLOURS } from "../core/redact.js";
import { collapse, shorten } from "../core/text.js";

// Text from a model or a file stays text. Everything that we post, commit or log passes through one of these.

const JOINER = "\u2060";

/** Shows control characters, and those that hide or reorder text, as what they are. */
function visible(text: string): string {
  return text
    .toWellFormed()
    .replace(
      /[^\P{Cc}\n\t]|[\u200B\u202A-\u202E\u2061-\u2069\u2028\u2029\u{E0000}-\u{E007F}]/gu,
      (character) => `<U+${(character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, "0")}>`,
    );
}

/** A command's colours are noise, not text. */
function plainLines(text: string): string {
  return visible(text.replace(/\r\n?/g, "\n").replace(COLOURS, ""));
}

/** Forges look for these in the source as well as in the rendered page, and a squash makes the source a commit message. */
function inert(text: string): string {
  return text
    .replace(/@(?=[\w-])/g, `@${JOINER}`)
    .replace(/(#|\bGH-)(?=\d)/gi, `$1${JOINER}`)
    .replace(/<(?=!--)|\[(?=(skip|ci|no|actions) (ci|skip|actions)\])/gi, `$&${JOINER}`)
    .replace(/\/(?=(issues|pulls?)\/\d)/gi, `/${JOINER}`);
}

/** Addresses would become links, `:name:` an image, and `!1` on Gitea a reference. */
function escaped(text: string): string {
  return inert(text)
    .replace(/[\\`*[\]|~$@]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu, "\\$&")
    .replace(/[&<>]/g, (character) => ({ "&": "&amp;", "<": "&lt;", ">": "&gt;" })[character] ?? "")
    .replace(/:(?=\/\/|[a-z+][\w+-]*:)|www(?=\.)|!(?=\d)/gi, `$&${JOINER}`);
}

/** One line of Markdown that shows the text as it is, apart from `code in backticks`, which stays code. */
export function prose(text: string, length = 1000): string {
  const parts = visible(shorten(collapse(text), length)).split(/(?<!`)`([^`]*[^`\s][^`]*)`(?!`)/);
  const line = parts.map((part, index) => (index % 2 === 1 ? code(part, length) : escaped(part))).join("");
  // At the start of a line these would make a heading, a list, a table or a command.
  return line.replace(/^[#+=/:-]/, "\\$&").replace(/^(\d+)([.)])/, "$1\\$2");
}

/** A code span, on one line. */
export function code(text: string, length = 200): string {
  const content = inert(visible(shorten(collapse(text), length))) || " ";
  const fence = "`".repeat(longestBackticks(content) + 1);
  return content.includes("`") ? `${fence} ${content} ${fence}` : `${fence}${content}${fence}`;
}

/** A fenced block, as lines. */
export function block(text: string): string[] {
  const content = inert(plainLines(text));
  const fence = "`".repeat(Math.max(3, longestBackticks(content) + 1));
  return [`${fence}text`, ...content.split("\n"), fence];
}

function longestBackticks(text: string): number {
  return (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
}

/** A link's destination. */
export function linkTarget(url: string): string {
  const encode = (character: string): string =>
    Buffer.from(character).toString("hex").toUpperCase().replace(/../g, "%$&");
  return url.replace(/[\s\p{Cc}()<>@\\|`"]/gu, encode);
}

/** For a commit message, where a file's name must not mention anyone, close an issue or skip CI. */
export function forCommit(text: string): string {
  return inert(visible(shorten(collapse(text), 120))).replace(/!(?=\d)/g, `!${JOINER}`);
}

/** For a terminal or a workflow's log, where a line could otherwise move the cursor or command the runner. */
export function forLog(text: string): string {
  return plainLines(text)
    .replace(/^([^\S\n]*):(?=:)/gm, "$1:\\")
    .replaceAll("##[", "##\\[");
}

/** JSON that means the same, and is as safe in a log. */
export function jsonForLog(data: unknown): string {
  return JSON.stringify(data, null, 2)
    .replace(
      /[\u007F-\u009F\u2028\u2029]/g,
      (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
    )
    .replaceAll("##[", "#\\u0023[");
}
