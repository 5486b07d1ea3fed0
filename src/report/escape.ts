import { COLOURS } from "../core/redact.js";
import { collapse, fenceFor, shorten } from "../core/text.js";

// Text from a model or a file must never act as markup, a mention or a command. Everything that we post, commit or log
// passes through one of these functions.

// The word joiner is invisible, but breaks up whatever a forge would otherwise recognise.
const JOINER = "\u2060";

/** Shows control characters, and those that hide or reorder text, as what they are. */
function showHidden(text: string): string {
  return text
    .toWellFormed()
    .replace(
      /[^\P{Cc}\n\t]|[\u200B\u202A-\u202E\u2061-\u2069\u2028\u2029\u{E0000}-\u{E007F}]/gu,
      (character) => `<U+${(character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, "0")}>`,
    );
}

/** Keeps the line breaks of a command's output, and drops its colours. */
function plainLines(text: string): string {
  return showHidden(text.replace(/\r\n?/g, "\n").replace(COLOURS, ""));
}

/**
 * Disarms mentions, references to issues, HTML comments and [skip ci]. Markdown escapes would not do: forges also
 * search the source, and a squash merge makes the source a commit message.
 */
function disarm(text: string): string {
  return text
    .replace(/@(?=[\w-])/g, `@${JOINER}`)
    .replace(/(#|\bGH-)(?=\d)/gi, `$1${JOINER}`)
    .replace(/<(?=!--)|\[(?=(skip|ci|no|actions) (ci|skip|actions)\])/gi, `$&${JOINER}`)
    .replace(/\/(?=(issues|pulls?)\/\d)/gi, `/${JOINER}`);
}

/** Beside Markdown's own signs: a URL would become a link, `:name:` an emoji, and `!1` on Gitea a reference. */
function escapeMarkdown(text: string): string {
  return disarm(text)
    .replace(/[\\`*[\]|~$@]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu, "\\$&")
    .replace(/[&<>]/g, (character) => ({ "&": "&amp;", "<": "&lt;", ">": "&gt;" })[character] ?? "")
    .replace(/:(?=\/\/|[a-z+][\w+-]*:)|www(?=\.)|!(?=\d)/gi, `$&${JOINER}`);
}

/** One line of Markdown that shows the text as it is, apart from `code in backticks`, which stays code. */
export function prose(text: string, length = 1000): string {
  const parts = showHidden(shorten(collapse(text), length)).split(/(?<!`)`([^`]*[^`\s][^`]*)`(?!`)/);
  // `split` puts what its group captured, the code, at the odd indexes.
  const line = parts.map((part, index) => (index % 2 === 1 ? code(part, length) : escapeMarkdown(part))).join("");
  // At the start of a line these would make a heading, a list, a table or a command.
  return line.replace(/^[#+=/:-]/, "\\$&").replace(/^(\d+)([.)])/, "$1\\$2");
}

/** A code span, on one line. */
export function code(text: string, length = 200): string {
  const content = disarm(showHidden(shorten(collapse(text), length))) || " ";
  const fence = fenceFor(content, 1);
  return content.includes("`") ? `${fence} ${content} ${fence}` : `${fence}${content}${fence}`;
}

/** A fenced block, as lines. */
export function block(text: string): string[] {
  const content = disarm(plainLines(text));
  const fence = fenceFor(content);
  return [`${fence}text`, ...content.split("\n"), fence];
}

/** A URL that is safe between the parentheses of a Markdown link. */
export function linkTarget(url: string): string {
  const encode = (character: string): string =>
    Buffer.from(character).toString("hex").toUpperCase().replace(/../g, "%$&");
  return url.replace(/[\s\p{Cc}()<>@\\|`"]/gu, encode);
}

export function pathForUrl(path: string): string {
  return path.toWellFormed().split("/").map(encodeURIComponent).join("/");
}

/** For a commit message, where a file's name must not mention anyone, close an issue or skip CI. */
export function forCommit(text: string): string {
  return disarm(showHidden(shorten(collapse(text), 120))).replace(/!(?=\d)/g, `!${JOINER}`);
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
