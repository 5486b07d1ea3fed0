import MarkdownIt, { type Env, type Token } from "markdown-it";
import { ownIdsIn } from "../../broken-links/anchors/anchors.js";
import { htmlParts } from "../../broken-links/page/html.js";
import { readJsx } from "../../broken-links/page/jsx.js";
import { anyOf, matches, notWordsIn } from "./not-words.js";

// Many sites read a .md page as MDX or as a Vue template, so tags and {expressions} count in every page.
const parser = new MarkdownIt({ html: true });
parser.validateLink = () => true;
readJsx(parser);

export const CODE_SPAN: RegExp = /(?<![`\\])(?<ticks>`+)(?!`)(?:[^\n]|\n(?![ \t]*\n))*?(?<!`)\k<ticks>(?!`)/;

/** What generators and their plugins add to Markdown, and the parser takes for text. */
const EXTENSIONS = anyOf(
  // Code comes first, so that nothing in it is taken for the start of something else.
  CODE_SPAN,
  /^(?:import\s[^\n]*(?:["'{,]|["'];)[ \t]*$|export\s+(?:const|let|default|function|async|class|[{*]))[\s\S]*/,
  // The names of admonitions, containers and directives, and their options. A title after a name is prose.
  /^[ \t>]*(?:!!!|\?\?\?\+?)[ \t]*[\w -]+/,
  /^[ \t>]*(?::{2,}|\/{3,})[ \t]*(?:[\w.-]+\[?)?/,
  /^[ \t>]*:[\w-]+:(?:[ \t]+\S+)?[ \t]*$|(?<![\w:]):[a-z][\w-]*(?=[[{])|\s:id=\S+/,
  // Includes, MyST's targets and comments, and the slots of components.
  /^[ \t>]*(?:-+8<-+|<<<|@include|% ).*|^\([^\s()]+\)=|^[ \t]*#[a-z][\w-]*$/,
  // Emoji and keys.
  /:[a-z\d_+-]+:|\+\+[\w+-]+\+\+/,
  // Maths. Prices, as in "$5 to $8", are none.
  /(?<![\\$])\$(?![\s$])[^$`]{1,2000}(?<![\s\\])\$(?!\d)|\$ [^$`\n]{1,500} \$(?!\w)/,
  /\\\([\s\S]{1,2000}?\\\)|\\\[[\s\S]{1,2000}?\\\]/,
  // Targets and labels, even those that the parser cannot follow: another file or a plugin may define them.
  /\[\[[^[\]]*\]\]|\[[\^!@][^[\]]*\]|\]\([^()"'\n]*(?=[)"'])|\]\[[^[\]]*\]|\[[^[\]]*\](?:\[\]|(?![([]))/,
  // Attributes outside a tag that the parser knows.
  /(?<![\w-])(?!(?:alt|title)=)[\w-]+=(?:"[^"]*"|'[^']*'|[\w./#-]+)/,
);

/** Characters that mean something in one dialect or another. */
const SIGNS = /[*_`~^|\\{}<>[\]]|==+/g;

/** `content` is a passage as the parser gives it, and `written` its lines as they stand in the page. */
export function markupIn(content: string, written: string, env: Env): string[] {
  return [...parseInline(content, env).flatMap(inToken), ...matches(written, EXTENSIONS)];
}

/** A heading's words as a reader sees them, or nothing if it has an id of its own. */
export function headingWords(content: string, env: Env): string[] {
  if (ownIdsIn(content.replace(/`.*?`/g, "")).length > 0) return [];
  const shown = parseInline(content, env).filter(({ type }) => !["html_inline", "image"].includes(type));
  const words = shown.map((token) => token.content).join("");
  // Generators differ on whether emoji codes and attributes are a part of the anchor.
  return [words, words.replace(/:[\w+-]+:|\{[^{}]*\}/g, "").trim()];
}

function parseInline(content: string, env: Env): Token[] {
  const tokens: Token[] = [];
  parser.inline.parse(content, parser, env, tokens);
  return tokens;
}

function inToken(token: Token): string[] {
  switch (token.type) {
    case "text":
      return [...notWordsIn(token.content), ...matches(token.content, SIGNS)];
    case "softbreak":
      return [];
    case "code_inline":
    case "expression":
      return [token.content];
    case "html_inline":
      return inTag(token.content);
    case "link_open":
      return [String(token.attrGet("href"))];
    case "image":
      return [String(token.attrGet("src")), ...(token.children ?? []).flatMap(inToken)];
    default:
      // With its type, a mark that works differs from the same character as text.
      return [token.markup, token.type];
  }
}

/** All of a tag but the text of `alt` and `title`. */
function inTag(tag: string): string[] {
  const [first] = htmlParts(tag);
  const parts: string[] = [];
  let copiedUpTo = 0;
  for (const { name, value, start } of first?.kind === "open" ? first.attributes : []) {
    const isQuotedText = /["']/.test(tag[start - 1] ?? "") && !/[{}]/.test(value);
    if ((name !== "alt" && name !== "title") || !isQuotedText) continue;
    parts.push(tag.slice(copiedUpTo, start), ...notWordsIn(value), ...matches(value, /`[^`]*`/g));
    copiedUpTo = start + value.length;
  }
  return [...parts, tag.slice(copiedUpTo)];
}
