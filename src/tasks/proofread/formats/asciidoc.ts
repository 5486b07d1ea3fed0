// A scanner, since Asciidoctor tells only on which line a block starts, and leaves inline markup unparsed.

import { Lines } from "../lines.js";
import type { Layout, Passage } from "./layout.js";
import { anyOf, markupWithEdges, matches, notWordsIn } from "./not-words.js";

const CODE_DELIMITER = /^(?:-{4,}$|\.{4,}$|```(?!`))/;
const RAW_DELIMITER = /^(?:\+{4,}|\/{4,}|[,:]={3,})$/;
const PROSE_DELIMITER = /^(?:={4,}|\*{4,}|_{4,}|--|[|!]={3,})$/;
const ATTRIBUTES = /^\[.*\]$/;
/** The styles, ids, roles and options that leave a block's text as prose. */
const PROSE_STYLE =
  /^\[(?:[[#.%\]]|[\w-]+=|(?:NOTE|TIP|IMPORTANT|WARNING|CAUTION|quote|verse|example|sidebar|abstract|partintro|normal|discrete|float|horizontal|qanda|tabs|appendix|preface|glossary)\b)/;
const CODE_COLUMNS = /^\[.*\bcols=(?:"[^"]*|[^",\]]*)[lm]/;
const ATTRIBUTE_ENTRY = /^:!?\w[^:]*:(?:\s|$)/;
/** Comments, block macros, conditions, continuations and breaks. */
const MACHINE_LINE = /^(?:\/\/|\\?[\w-]+::\S*\[.*\]$|\+$|'{3,}$|<{3,}$)/;
const HEADING = /^(?:={1,6}|#{1,6})\s+/;
const UNDERLINE = /^([=~^+-])\1+$/;
const LIST_MARK = /^\s*(?:[*.]+|-|\d+\.|<(?:\d+|\.)>)\s+(?:\[[ x*]\]\s+)?/;
const LABEL = /^(?:(?:NOTE|TIP|IMPORTANT|WARNING|CAUTION):\s+|\.(?=[^\s.]))/;

/** The text of these is prose, unless it has attributes in it. */
const LINK_TEXT = /((?:\b(?:https?|link|xref|mailto|footnote):|\{ur[il]-)[^\s[]*\[)[^[\]=]*\]|(<<[^,<>]+,)[^<>]*>>/g;
const MARKUP = anyOf(
  /``[\s\S]+?``|`[^`]+`|\+\+\+[\s\S]+?\+\+\+|\+\+[\s\S]+?\+\+|\$\$[\s\S]+?\$\$|(?<![\w+])\+[^\s+][^+]*\+(?!\w)/,
  /\b[a-z][\w-]{0,40}:[^\s[]{0,1000}\[(?:\\\]|[^\]])*\]|\[+[^[\]]*\]+|<<[^<>]*>>|\(\(+[^()]*\)\)+|\{[^{}]*\}/,
  /(?<!\S)[\d.+*<>^]*[adehlms]?\||[*_#^~`|\\[\]{}]+|(?::{2,4}|;;)(?!\S)| \+$/,
);
const CODE_CELL = /(?<!\S)[\d.+*<>^]*[lm]\|[^|]*/g;

export function readAsciiDoc(text: string): Layout {
  return new Scanner(new Lines(text)).read();
}

/** Each `read…` takes the number of a block's first line, and returns that of the first line that is left to read. */
class Scanner {
  private readonly passages: Passage[] = [];
  private readonly codeLines = new Map<number, string>();
  /** The lists of attributes that stand above the next block. */
  private attributes: string[] = [];

  constructor(private readonly lines: Lines) {}

  read(): Layout {
    let line = 0;
    while (line < this.lines.count) line = this.lines.isBlank(line) ? line + 1 : this.readLine(line);
    return { passages: this.passages, spans: matches(this.lines.text, CODE_CELL), codeLines: this.codeLines };
  }

  private at(line: number): string {
    return this.lines.at(line).trimEnd();
  }

  private readLine(line: number): number {
    const text = this.at(line);
    if (ATTRIBUTES.test(text)) {
      this.attributes.push(text);
      return line + 1;
    }
    if (ATTRIBUTE_ENTRY.test(text)) return this.lines.find(line, (number) => !this.at(number).endsWith("\\")) + 1;
    if (/^\.[^\s.]/.test(text)) {
      this.addPassage(line, 1, line, "caption");
      return line + 1;
    }
    if (/^\/\/(?!\/\/)|^(?:ifn?def|ifeval|endif)::/.test(text)) return line + 1;
    const { attributes } = this;
    this.attributes = [];
    return this.readBlock(line, attributes);
  }

  private readBlock(line: number, attributes: string[]): number {
    const text = this.at(line);
    const isProse = attributes.every((list) => PROSE_STYLE.test(list) && !CODE_COLUMNS.test(list));
    if (CODE_DELIMITER.test(text) || RAW_DELIMITER.test(text)) return this.readDelimited(line);
    if (PROSE_DELIMITER.test(text)) return isProse ? line + 1 : this.readDelimited(line);
    if (MACHINE_LINE.test(text)) return line + 1;
    const isList = LIST_MARK.test(text);
    if (!isProse || (/^\s/.test(text) && !isList)) {
      return this.lines.find(line + 1, (number) => this.lines.isBlank(number) || this.isDelimiter(number));
    }
    if (HEADING.test(text) || this.isUnderlined(line)) return this.readHeading(line, attributes);
    const next = this.lines.find(line + 1, (number) => this.endsParagraph(number));
    this.addPassage(line, (LIST_MARK.exec(text) ?? LABEL.exec(text))?.[0].length ?? 0, next - 1, "paragraph");
    return next;
  }

  private readDelimited(line: number): number {
    const delimiter = this.at(line).startsWith("```") ? "```" : this.at(line);
    const last = this.lines.find(line + 1, (number) => this.at(number) === delimiter);
    if (CODE_DELIMITER.test(delimiter) && last < this.lines.count) {
      for (let inside = line + 1; inside < last; inside++) this.codeLines.set(inside, "");
    }
    return last + 1;
  }

  private readHeading(line: number, attributes: string[]): number {
    const text = this.at(line);
    const mark = HEADING.exec(text)?.[0] ?? "";
    const hasId = /\[\[/.test(text) || attributes.some((list) => /^\[\[|#|\bid=/.test(list));
    this.addPassage(line, mark.length, line, "heading", hasId ? [] : [text.slice(mark.length).replace(/[`*]/g, "")]);
    if (mark === "") return line + 2;
    // The author and the revision follow a document's title.
    const isHeader = mark.trim() === "=";
    return isHeader ? this.lines.find(line + 1, (number) => this.endsParagraph(number)) : line + 1;
  }

  private isUnderlined(line: number): boolean {
    const [title, underline] = [this.at(line), this.at(line + 1)];
    return UNDERLINE.test(underline) && /^[\p{L}\p{N}]/u.test(title) && Math.abs(title.length - underline.length) < 2;
  }

  private isDelimiter(line: number): boolean {
    return [CODE_DELIMITER, RAW_DELIMITER, PROSE_DELIMITER].some((pattern) => pattern.test(this.at(line)));
  }

  private endsParagraph(line: number): boolean {
    const text = this.at(line);
    // A cell with the style "a" holds blocks, and its first may be an indented literal.
    if (/(?<!\S)[\d.+*<>^]*a\|$/.test(this.at(line - 1))) return true;
    const starters = [ATTRIBUTES, ATTRIBUTE_ENTRY, MACHINE_LINE, LIST_MARK];
    return text === "" || this.isDelimiter(line) || starters.some((pattern) => pattern.test(text));
  }

  private addPassage(line: number, column: number, lastLine: number, kind: string, headings: string[] = []): void {
    const start = this.lines.start(line) + column;
    const end = this.lines.end(lastLine);
    const markup = (): string[] => markupIn(this.lines.text.slice(start, end));
    this.passages.push({ start, end, kind, markup, headings: () => headings });
  }
}

function markupIn(passage: string): string[] {
  // The first pass sees the code in a link's text, and a link that stands in code.
  const code = matches(passage, /`[^`]+`|\{[^{}]*\}|(?<![\w+])\+[^\s+][^+]*\+|\^\]/g);
  const withoutLinkText = passage.replace(LINK_TEXT, (_, macro?: string, reference?: string) =>
    macro ? `${macro}]` : `${reference}>>`,
  );
  return [...code, ...markupWithEdges(withoutLinkText, MARKUP), ...notWordsIn(passage)];
}
