import MarkdownIt, { type Env, type Token } from "markdown-it";
import { cached } from "../../broken-links/cached.js";
import { readJsx } from "../../broken-links/page/jsx.js";
import { mask, TEMPLATE_MARK } from "../../broken-links/page/mask-syntax.js";
import { Lines } from "../lines.js";
import { proseInFrontMatter } from "./front-matter.js";
import type { Layout, Passage } from "./layout.js";
import { isPlainlyCode, markdownInFence, readFencesInHtml, titleOfFence } from "./markdown-fences.js";
import { CODE_SPAN, headingWords, markupIn } from "./markdown-inline.js";
import { anyOf, matches } from "./not-words.js";

/** What is not prose, and may have blank lines in it. */
const SPANS = anyOf(
  CODE_SPAN,
  /<(?<tag>pre|code|kbd|samp|tt|var|script|style|textarea|math|Code|CodeBlock|Math)(?:\s[^<>]*)?(?<!\/)>[\s\S]*?<\/\k<tag>>/,
  /^[ \t]*<(?:pre|script|style)(?:\s[^<>]*)?(?<!\/)>[\s\S]*/,
  /<!--[\s\S]*?(?:-->|(?![\s\S]))|\{\/\*[\s\S]*?\*\/\}|\{\{[<%][\s\S]{0,5000}?[>%]\}\}/,
  /\$\$[\s\S]{1,5000}?\$\$|\\begin\{(?<environment>[\w*]+)\}[\s\S]*?\\end\{\k<environment>\}/,
  // A fence that the parser missed, because it is indented in HTML.
  /^[ \t]*(?<fence>`{3,}|~{3,})[^`{\n]*\n[\s\S]*?^[ \t]*\k<fence>/,
  // Containers that hold code, and those that begin with options.
  /^[ \t]*(?<colons>:{3,})[ \t]*\{?(?:code|code-block|code-cell|math|mermaid|toctree|raw|eval-rst)(?![\w-])[\s\S]*?^[ \t]*\k<colons>/,
  /^[ \t]*:{2,}.*\n(?:[ \t]*---\n[\s\S]*?^[ \t]*---|(?:[ \t]*:[\w-]+:.*\n)+)/,
  /^(?::::|\/\/\/) .*(?:\n[ \t]+[\w-]+:.*(?:\n[ \t]+\S.*)*)/,
);
const HTML_HEADING = /(?<=<h[1-6](?![^<>]*\sid=)[^<>]{0,200}>)[\s\S]*?(?=<\/h[1-6]>)/gi;
const TEMPLATE_TAG = new RegExp(`${TEMPLATE_MARK}+`, "g");
const DEEPEST_FENCE = 10;

const parserFor = cached((jsx: boolean) => {
  const parser = new MarkdownIt({ html: true });
  // Only the passages that an edit changes need their inline parsing.
  parser.core.ruler.enableOnly(["block"]);
  if (jsx) readJsx(parser);
  else readFencesInHtml(parser);
  return parser;
});

export function readMarkdown(text: string, jsx: boolean): Layout {
  return new MarkdownReader(text, jsx).read();
}

class MarkdownReader {
  private readonly passages: Passage[] = [];
  private readonly codeLines = new Map<number, string>();
  /** Blocks of code, and the lines that open and close an admonition's fence. */
  private readonly fenced: { start: number; end: number }[] = [];
  private readonly env: Env = {};
  /** Of the text with what the parser would misread masked. Every offset is the page's own. */
  private readonly lines: Lines;
  private readonly bodyStart: number;

  constructor(
    private readonly text: string,
    private readonly jsx: boolean,
  ) {
    const { source, bodyStart } = mask(text, { templates: !jsx, python: !jsx });
    this.lines = new Lines(source);
    this.bodyStart = bodyStart;
  }

  read(): Layout {
    for (const { start, end } of this.bodyStart > 0 ? proseInFrontMatter(this.text.slice(0, this.bodyStart)) : []) {
      const value = this.text.slice(start, end);
      this.passages.push({ start, end, kind: "front matter", markup: () => markupIn(value, value, this.env) });
    }
    this.readBlocks(this.lines.text, 0, 0);
    return { passages: this.passages, spans: matches(this.withoutFenced(), SPANS), codeLines: this.codeLines };
  }

  private readBlocks(source: string, firstLine: number, depth: number): void {
    let line = firstLine;
    let parent = "";
    for (const token of parserFor(this.jsx).parse(source, this.env)) {
      if (token.map) line = firstLine + token.map[0];
      if (token.type === "inline") this.addPassage(token.content, line, `${parent} ${token.level}`);
      else if (token.type === "html_block") this.addPassage(token.content, line, `html ${token.level}`);
      else if (token.type === "fence" || token.type === "code_block") this.readCode(token, line, depth);
      parent = token.tag;
    }
  }

  private readCode(token: Token, line: number, depth: number): void {
    const last = line + (token.map ? token.map[1] - token.map[0] - 1 : 0);
    const markdown = markdownInFence(token);
    if (markdown !== undefined && depth < DEEPEST_FENCE) {
      this.addPassage(titleOfFence(token) ?? "", line, "title");
      this.fenced.push({ start: this.lines.start(line), end: this.lines.end(line) });
      this.readBlocks(markdown, line + 1, depth + 1);
      this.fenced.push({ start: this.lines.start(last), end: this.lines.end(last) });
      return;
    }
    this.fenced.push({ start: this.lines.start(line), end: this.lines.end(last) });
    // As it is written: a template's tag that opens in one fence and closes in another masks the fences between.
    const written = this.text.slice(this.lines.start(line + 1), this.lines.start(last));
    if (token.type !== "fence" || markdown !== undefined || !isPlainlyCode(token, written)) return;
    const quotes = matches(this.lines.at(line).split(token.markup)[0] ?? "", />/g).length;
    const quoteMarks = new RegExp(`^(?:[ \\t]*>){${quotes}}`);
    for (let inside = line + 1; inside < last; inside++) {
      this.codeLines.set(inside, quoteMarks.exec(this.lines.at(inside))?.[0] ?? "");
    }
  }

  private addPassage(content: string, line: number, kind: string): void {
    const parts = content.trim().split("\n");
    const lastLine = line + parts.length - 1;
    const range = /^t[dh] /.test(kind) ? this.findCell(content, line) : this.findLines(parts, line);
    if (content === "" || range === undefined) return;
    const markup = (): string[] => {
      const written = this.text.slice(this.lines.start(line), this.lines.end(lastLine));
      return [...markupIn(content, written, this.env), ...this.templateTags(range.start, range.end)];
    };
    const headings = (): string[] => {
      const found = /^h\d /.test(kind) ? [content] : matches(content, HTML_HEADING);
      return found.flatMap((heading) => headingWords(heading, this.env));
    };
    this.passages.push({ start: range.start, end: range.end, kind, markup, headings });
  }

  /** The parser gives only a block's lines, so its text is looked for in them. What is not found stays protected. */
  private findLines(parts: string[], line: number): { start: number; end: number } | undefined {
    const lastLine = line + parts.length - 1;
    const lastPart = parts.at(-1)?.trim() ?? "";
    const column = this.lines.at(line).lastIndexOf(parts[0]?.trim() ?? "");
    const lastColumn = this.lines.at(lastLine).lastIndexOf(lastPart);
    if (column < 0 || lastColumn < 0) return undefined;
    return { start: this.lines.start(line) + column, end: this.lines.start(lastLine) + lastColumn + lastPart.length };
  }

  /** With its padding, which an edit may adjust. */
  private findCell(content: string, line: number): { start: number; end: number } | undefined {
    const row = this.lines.at(line);
    const rowStart = this.lines.start(line);
    const written = content.replaceAll("|", "\\|");
    const start = row.indexOf(written, (this.passages.at(-1)?.end ?? 0) - rowStart);
    if (start < 0) return undefined;
    let end = start + written.length;
    while (row[end] === " ") end++;
    return { start: rowStart + start, end: rowStart + end };
  }

  private templateTags(start: number, end: number): string[] {
    const masked = this.lines.text.slice(start, end).matchAll(TEMPLATE_TAG);
    return Array.from(masked, ({ 0: marks, index }) => this.text.slice(start + index, start + index + marks.length));
  }

  private withoutFenced(): string {
    let rest = "";
    let copiedUpTo = this.bodyStart;
    for (const { start, end } of this.fenced) {
      rest += this.text.slice(copiedUpTo, start);
      copiedUpTo = end;
    }
    return rest + this.text.slice(copiedUpTo);
  }
}
