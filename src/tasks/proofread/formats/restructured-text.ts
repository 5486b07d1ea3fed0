// A scanner, since JavaScript has no parser of reStructuredText that is both maintained and small enough to bundle.
// It knows where text is prose, and passes over whatever else it meets.

import stringWidth from "string-width";
import { Lines } from "../lines.js";
import type { Layout, Passage } from "./layout.js";
import { markupIn } from "./restructured-text-inline.js";

const ADORNMENT = /^(?!(?:::|\.\.)\s*$)([!-/:-@[-`{-~])\1*\s*$/;
const BULLETS = /^\s*(?:(?:[-*+•|]|\(?(?:\d+|#|[a-zA-Z])[.)])\s+)*/;
const DIRECTIVE = /^\.\.\s+([\w:.+-]+?) ?::(?:\s+|$)/;
const FIELD = /^:[^:`\s][^:`]*:(?:\s+|$)/;
const PROSE_FIELD = /^:(?:[A-Z]|(?:param|parameter|arg|argument|key|keyword|i?var|returns?|yields?|raises?)\b)/;
/** A footnote's label, or the options in a list of a command's options. */
const LABEL = /^(?:\.\.\s+\[[^\s\]]+\]\s+|--?\w\S*(?: \S+)*(?: {2,}|$))/;
const GRID_BORDER = /^\s*\+[-=][-=+]*\+\s*$/;
const SIMPLE_BORDER = /^\s*=+(?: +=+)+\s*$/;

/** These take no argument, so their prose may begin on the first line. */
const ADMONITION = /^(?:attention|caution|danger|error|hint|important|note|seealso|tip|todo|warning)$/;
const HAS_PROSE_BODY = new RegExp(
  "^(?:admonition|topic|sidebar|epigraph|highlights|pull-quote|compound|container|only|figure|table|list-table|hlist|" +
    "version(?:added|changed|removed)|deprecated|tabs|tab|group-tab|tab-set|tab-item|dropdown|card|grid|grid-item-card|" +
    "option|envvar|confval|describe|(?:\\w+:)?(?:function|class|method|attribute|property|data|exception|module))$",
);
const CODE = /^(?:code|code-block|sourcecode)$/;

export function readRestructuredText(text: string): Layout {
  return new Scanner(new Lines(text)).read();
}

/** Each `read…` takes the number of a block's first line, and returns that of the first line that is left to read. */
class Scanner {
  private readonly passages: Passage[] = [];
  private readonly codeLines = new Map<number, string>();

  constructor(private readonly lines: Lines) {}

  read(): Layout {
    let line = 0;
    while (line < this.lines.count) line = this.lines.isBlank(line) ? line + 1 : this.readBlock(line);
    return { passages: this.passages, spans: [], codeLines: this.codeLines };
  }

  private readBlock(line: number): number {
    const text = this.lines.at(line);
    if (GRID_BORDER.test(text) || SIMPLE_BORDER.test(text)) return this.readTable(line);
    if (ADORNMENT.test(text)) {
      const isOverline = !this.lines.isBlank(line + 1) && this.lines.at(line + 2)[0] === text[0];
      return isOverline && ADORNMENT.test(this.lines.at(line + 2)) ? this.readTitle(line + 1, true) : line + 1;
    }
    if (/^(?!\.\. )\S/.test(text) && ADORNMENT.test(this.lines.at(line + 1))) return this.readTitle(line, false);

    const column = BULLETS.exec(text)?.[0].length ?? 0;
    const rest = text.slice(column);
    if (rest.startsWith(">>>")) return this.lines.nextBlank(line);
    if (DIRECTIVE.test(rest)) return this.readDirective(line, column);
    const label = (FIELD.exec(rest) ?? LABEL.exec(rest))?.[0] ?? "";
    const isProse = FIELD.test(rest) ? PROSE_FIELD.test(rest) : label !== "" || !/^(?:\.\.|__)(?:\s|$)/.test(rest);
    return isProse ? this.readParagraph(line, column, label) : this.pastIndented(line + 1, column);
  }

  private readTitle(line: number, hasOverline: boolean): number {
    const title = this.lines.at(line).trimEnd();
    const adornments = hasOverline ? [line - 1, line + 1] : [line + 1];
    const character = this.lines.at(line + 1).charAt(0);
    const longerLines = (): Map<number, string> => {
      const lengthOf = (number: number): number => this.lines.at(number).trimEnd().length;
      const width = Math.max(stringWidth(title), ...adornments.map(lengthOf));
      const tooShort = adornments.filter((number) => lengthOf(number) < width);
      return new Map(tooShort.map((number) => [number, character.repeat(width)]));
    };
    this.passages.push({
      start: this.lines.start(hasOverline ? line - 1 : line),
      end: this.lines.end(line + 1),
      kind: `title ${adornments.length} ${character}`,
      markup: () => markupIn(title, this.lines.text),
      headings: () => [title.replace(/:[\w:]+:(?=`)|[`*]/g, "").trim()],
      longerLines,
    });
    return line + 2;
  }

  private readDirective(line: number, column: number): number {
    const [opening = "", name = ""] = DIRECTIVE.exec(this.lines.at(line).slice(column)) ?? [];
    if (ADMONITION.test(name.toLowerCase())) {
      const hasText = this.lines.at(line).length > column + opening.length;
      return hasText ? this.readParagraph(line, column, opening) : line + 1;
    }
    const end = this.pastIndented(line + 1, column);
    const body = Math.min(this.lines.nextBlank(line), end);
    if (HAS_PROSE_BODY.test(name)) {
      // The words after a version number need no blank line before them.
      return /^(?:version|deprecated)/.test(name) ? line + 1 : body;
    }
    if (CODE.test(name)) this.markAsCode(body, end);
    return end;
  }

  /** After a label, the following lines may have any indentation that is deeper than the label's. */
  private readParagraph(line: number, column: number, label: string): number {
    const hangs = label !== "" && this.indentOf(line + 1) > column;
    const indent = hangs ? this.indentOf(line + 1) : column;
    const continues = (number: number): boolean => {
      if (this.indentOf(number) !== indent || (label !== "" && !hangs)) return false;
      const text = this.lines.at(number).trimStart();
      return !DIRECTIVE.test(text) && !text.startsWith(">>>") && !(hangs && FIELD.test(text));
    };
    const next = this.lines.find(line + 1, (number) => !continues(number));
    const start = this.lines.start(line) + column + label.length;
    const end = this.lines.end(next - 1);
    const text = this.lines.text.slice(start, end);
    this.passages.push({ start, end, kind: "paragraph", markup: () => markupIn(text, this.lines.text) });
    if (!text.trimEnd().endsWith("::")) return next;

    const first = this.lines.find(next, (number) => !this.lines.isBlank(number));
    const isQuoted = this.indentOf(first) === indent && /^\s*[^\p{L}\p{N}\s]/u.test(this.lines.at(first));
    if (isQuoted) return this.lines.nextBlank(first);
    const pastCode = this.pastIndented(next, indent);
    // After a label, it is not plain how deep the code has to be.
    if (label === "" && first > next) this.markAsCode(first, pastCode);
    return pastCode;
  }

  /** A row is a passage whose columns have to stay where they are. */
  private readTable(line: number): number {
    const border = this.lines.at(line);
    const isGrid = GRID_BORDER.test(border);
    const isLast = (number: number): boolean =>
      SIMPLE_BORDER.test(this.lines.at(number)) && this.lines.isBlank(number + 1);
    const next = isGrid ? this.lines.nextBlank(line) : this.lines.find(line + 1, isLast) + 1;
    if (/::|>>>|\s\.\. /.test(this.lines.text.slice(this.lines.start(line), this.lines.start(next)))) return next;
    for (let number = line + 1; number < next; number++) {
      const row = this.lines.at(number);
      if (!/\p{L}/u.test(row)) continue;
      const markup = (): string[] => {
        const isBroken = (row.match(/`+/g) ?? []).length % 2 === 1;
        return isBroken ? [row] : markupIn(row, this.lines.text);
      };
      const kind = `row ${isGrid ? barsOf(row) : crossesMargin(row, border)}`;
      this.passages.push({ start: this.lines.start(number), end: this.lines.end(number), kind, markup });
    }
    return next;
  }

  /** -1 for a blank line. */
  private indentOf(line: number): number {
    return this.lines.at(line).replaceAll("\t", "        ").search(/\S/);
  }

  private pastIndented(first: number, column: number): number {
    return this.lines.find(first, (number) => !this.lines.isBlank(number) && this.indentOf(number) <= column);
  }

  private markAsCode(first: number, pastLast: number): void {
    for (let line = first; line < pastLast; line++) {
      if (!this.lines.isBlank(line)) this.codeLines.set(line, "");
    }
  }
}

function barsOf(row: string): number[] {
  return row.split("|").map((cell) => stringWidth(cell));
}

function crossesMargin(row: string, border: string): boolean {
  const columns = row.replace(/[^ -~]/gu, (character) => "x".repeat(stringWidth(character)));
  return Array.from(border.trimEnd().matchAll(/ /g)).some(({ index }) => (columns[index] ?? " ") !== " ");
}
