import MarkdownIt, { type Env, type Token } from "markdown-it";

export const MARKDOWN_EXTENSIONS = ["md", "markdown", "mdown", "mdwn", "mkd", "mkdn", "mkdown"];

export function isMarkdown(path: string): boolean {
  return MARKDOWN_EXTENSIONS.includes(/\.([a-z]+)$/i.exec(path)?.[1]?.toLowerCase() ?? "");
}

/** `line` counts from 0. The cells of a table's row share one. */
export type Block = { kind: "heading" | "text" | "html" | "definition"; line: number; content: string };

export type Document = {
  /** The page with its front matter and footnote labels masked. Every offset is the page's own. */
  source: string;
  blocks: Block[];
  /** Parses a block's content. A token's `map` is the range that the parser had left when it met the token. */
  inline(content: string): Token[];
};

const parser = createParser();

export const parseLinkDestination: (
  text: string,
  start: number,
  end: number,
) => { ok: boolean; str: string; pos: number } = parser.helpers.parseLinkDestination;
export const unescapeAll: (text: string) => string = parser.utils.unescapeAll;

function createParser(): InstanceType<typeof MarkdownIt> {
  const markdown = new MarkdownIt({ html: true });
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
  return markdown;
}

export function parseDocument(text: string): Document {
  const source = mask(text);
  const env: Env = {};
  const blocks: Block[] = [];
  let line = 0;
  let previous = "";
  for (const { type, map, content } of parser.parse(source.replace(/^\uFEFF/, ""), env)) {
    line = map?.[0] ?? line;
    if (type === "inline") blocks.push({ kind: previous === "heading_open" ? "heading" : "text", line, content });
    else if (type === "html_block") blocks.push({ kind: "html", line, content });
    else if (type === "reference_definition") blocks.push({ kind: "definition", line, content });
    previous = type;
  }
  const inline = (content: string): Token[] => {
    const tokens: Token[] = [];
    parser.inline.parse(content, parser, env, tokens);
    return tokens;
  };
  return { source, blocks: withoutCommented(blocks), inline };
}

const FRONT_MATTER = /^\uFEFF?---[ \t]*\r?\n(?:[\s\S]*?\n)??(?:---|\.\.\.)[ \t]*(?=\r?\n|$)/;
const FOOTNOTE_LABEL = /^([ \t>]*)(\[\^[^\s[\]]+\]:)/gm;

/** Hides the two things that GitHub knows and markdown-it does not. A footnote nests as a list item does. */
function mask(text: string): string {
  const body = text.replace(FRONT_MATTER, (matter) => matter.replace(/[^\r\n]/g, " "));
  if (!body.includes("[^")) return body;
  return body.replace(FOOTNOTE_LABEL, (_, indent: string, label: string) => indent + "-   ".padEnd(label.length, "^"));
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
