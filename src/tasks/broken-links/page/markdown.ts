import MarkdownIt, { type Env, type Token } from "markdown-it";
import { cached, lazy } from "../cached.js";
import { readJsx } from "./jsx.js";
import { blank, type Dialect, mask } from "./mask-syntax.js";

/** `line` counts from 0. The cells of a table's row share one. `level` is a heading's. */
export type Block = { kind: "heading" | "text" | "html" | "definition"; line: number; content: string; level?: number };

export type Document = {
  /** The page as it is saved. */
  text: string;
  /** The same, with what the parser would misread masked. Every offset is the page's own. */
  source: string;
  lineStarts: number[];
  blocks: Block[];
  /** The page nests deeper than the parser goes, so a part of it was not read. */
  tooDeep: boolean;
  /** The page with its front matter and code blanked. */
  prose(): string;
  /** Parses a block's content. A token's `map` is the range that the parser had left when it met the token. */
  inline(content: string): Token[];
};

/** Each level of a list takes two. The parser recurses, so there has to be a limit. */
const DEEPEST = 300;
const CODE_SPAN = /(?<![`\\])(`+)(?!`)[^\n]*?(?<!`)\1(?!`)/g;

const parserFor = cached((jsx: boolean) => {
  const markdown = new MarkdownIt({ html: true, maxNesting: DEEPEST });
  // Most blocks hold no link, so inline parsing is left to whoever needs it.
  markdown.core.ruler.enableOnly(["normalize", "block"]);
  markdown.normalizeLink = (url) => url;
  markdown.validateLink = () => true;
  // markdown-it keeps no positions for inline tokens, and a repair needs them.
  markdown.inline.State = class extends markdown.inline.State {
    override push(type: string, tag: string, nesting: Token["nesting"]): Token {
      const token = super.push(type, tag, nesting);
      token.map = [this.pos, this.posMax];
      return token;
    }
  };
  if (jsx) readJsx(markdown);
  return markdown;
});

export const parseLinkDestination: (
  text: string,
  start: number,
  end: number,
) => { ok: boolean; str: string; pos: number } = parserFor(false).helpers.parseLinkDestination;
export const unescapeAll: (text: string) => string = parserFor(false).utils.unescapeAll;

export function parseDocument(text: string, dialect: Dialect): Document {
  const parser = parserFor(Boolean(dialect.jsx));
  const { source, bodyStart } = mask(text, dialect);
  const env: Env = {};
  const tokens = parser.parse(source.replace(/^\uFEFF/, ""), env);
  const lineStarts = startsOfLines(text);
  const inline = (content: string): Token[] => {
    const parts: Token[] = [];
    parser.inline.parse(content, parser, env, parts);
    return parts;
  };
  const codeLines = linesOfCode(tokens);
  const prose = lazy(() => withoutCode(text, bodyStart, lineStarts, codeLines));
  const tooDeep = tokens.some(({ level }) => level >= DEEPEST - 1);
  return { text, source, lineStarts, blocks: withoutCommented(blocksOf(tokens)), tooDeep, prose, inline };
}

type LineRange = [first: number, pastLast: number];

function linesOfCode(tokens: Token[]): LineRange[] {
  const code = tokens.filter(({ type }) => type === "fence" || type === "code_block");
  return code.map(({ map }) => map).filter((map) => map !== null);
}

/** Blanks the front matter, the blocks of code and what stands between backticks. */
function withoutCode(text: string, bodyStart: number, lineStarts: number[], codeLines: LineRange[]): string {
  let prose = blank(text.slice(0, bodyStart));
  let copiedUpTo = bodyStart;
  for (const [first, pastLast] of codeLines) {
    const start = lineStarts[first] ?? text.length;
    const end = lineStarts[pastLast] ?? text.length;
    prose += text.slice(copiedUpTo, start) + blank(text.slice(start, end));
    copiedUpTo = end;
  }
  prose += text.slice(copiedUpTo);
  return prose.replace(CODE_SPAN, (span) => `\`${blank(span.slice(2))}\``);
}

function blocksOf(tokens: Token[]): Block[] {
  const blocks: Block[] = [];
  let line = 0;
  let previous: Token | undefined;
  for (const token of tokens) {
    const { type, map, content } = token;
    line = map?.[0] ?? line;
    if (previous?.type === "heading_open") {
      blocks.push({ kind: "heading", line, content, level: Number(previous.tag.slice(1)) });
    } else if (type === "inline") {
      blocks.push({ kind: "text", line, content });
    } else if (type === "html_block") {
      blocks.push({ kind: "html", line, content });
    } else if (type === "reference_definition") {
      blocks.push({ kind: "definition", line, content });
    }
    previous = token;
  }
  return blocks;
}

function startsOfLines(text: string): number[] {
  const starts = [0];
  const end = /\r\n?|\n/g;
  while (end.test(text)) starts.push(end.lastIndex);
  return starts;
}

/** A comment that opens inside a block of HTML runs on past the blank line that ends the block. */
function withoutCommented(blocks: Block[]): Block[] {
  let open = false;
  return blocks.filter(({ kind, content }) => {
    const hidden = open;
    if (content.includes("-->")) open = false;
    if (kind === "html" && content.lastIndexOf("<!--") > content.lastIndexOf("-->")) open = true;
    return !hidden;
  });
}
