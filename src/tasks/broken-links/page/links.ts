import { decodeHTMLAttribute } from "entities/decode";
import { isCheckable } from "./destination.js";
import { htmlParts } from "./html.js";
import { type Block, type Document, parseLinkDestination } from "./markdown.js";

export type Link = {
  /** The destination as it stands in the page, from `start`, without angle brackets or quotation marks. */
  written: string;
  start: number;
  /** The same, with entities and backslash escapes undone. */
  url: string;
  syntax: "bare" | "angled" | "html";
  line: number;
  /** The destination with what stands around it, so that it is no part of a longer one. */
  quote: string;
};

/** `lead` is where the syntax that introduces the destination starts. */
type Place = Pick<Link, "url" | "syntax"> & { lead: number; start: number; end: number };

const INLINE_LINK = /\]\((?!https?:)|\b(?:href|src)\s*=(?!["']?https?:)/i;
const DEFINITION = /\]:(?!\s*https?:)/;

/** False where a page is certain to have no link to check, and so need not be parsed. */
export function mayHaveLinks(text: string): boolean {
  return INLINE_LINK.test(text) || DEFINITION.test(text);
}

/** The links that point into the repository, in the page's order. */
export function findLinks(document: Document): Link[] {
  const { source } = document;
  const lineStarts = startsOfLines(source);
  const links: Link[] = [];
  let line = 0;
  for (const [first, blocks] of byLine(document.blocks)) {
    const from = lineStarts[first] ?? 0;
    const defines = blocks[0]?.kind === "definition";
    if (!defines && !blocks.some(({ content }) => INLINE_LINK.test(content))) continue;
    for (const place of defines ? definitionAt(source, from) : placesFrom(document, blocks, from)) {
      const { url, syntax, lead, start, end } = place;
      while ((lineStarts[line + 1] ?? Infinity) <= start) line++;
      const quote = source.slice(lead, defines ? end + Number(syntax === "angled") : pastDelimiter(source, end));
      links.push({ written: source.slice(start, end), start, url, syntax, line: line + 1, quote });
    }
  }
  return links;
}

function startsOfLines(text: string): number[] {
  const starts = [0];
  const end = /\r\n?|\n/g;
  while (end.test(text)) starts.push(end.lastIndex);
  return starts;
}

function byLine(blocks: Block[]): Map<number, Block[]> {
  const lines = new Map<number, Block[]>();
  for (const block of blocks) {
    const cells = lines.get(block.line);
    if (cells) cells.push(block);
    else lines.set(block.line, [block]);
  }
  return lines;
}

function pastDelimiter(source: string, from: number): number {
  const delimiter = /\s*\S/y;
  delimiter.lastIndex = from;
  return delimiter.test(source) ? delimiter.lastIndex : from;
}

function definitionAt(source: string, from: number): Place[] {
  const label = /\[(?:[^\]\\]|\\[\s\S])*\]:[ \t]*(?:[\r\n][\s>]*)?/y;
  const lead = source.indexOf("[", from);
  label.lastIndex = lead;
  return label.test(source) ? destinationAt(source, lead, label.lastIndex) : [];
}

function destinationAt(text: string, lead: number, start: number): Place[] {
  const { ok, str: url, pos: end } = parseLinkDestination(text, start, text.length);
  if (!ok || !isCheckable(url)) return [];
  if (text[start] === "<") return [{ url, syntax: "angled", lead, start: start + 1, end: end - 1 }];
  return [{ url, syntax: "bare", lead, start, end }];
}

/** The places in the blocks that start on one line, as offsets into the page. */
function placesFrom(document: Document, blocks: Block[], from: number): Place[] {
  const places: Place[] = [];
  let content = "";
  for (const block of blocks) {
    if (INLINE_LINK.test(block.content)) {
      const found = block.kind === "html" ? inHtml(block.content) : inText(document, block.content);
      for (const place of found) places.push(shifted(place, content.length));
    }
    content += block.content;
  }
  const locate = aligner(content, document.source, from);
  return places
    .sort((a, b) => a.start - b.start)
    .map((place) => ({
      ...place,
      lead: locate(place.lead),
      start: locate(place.start),
      end: locate(place.end - 1) + 1,
    }));
}

function shifted(place: Place, by: number): Place {
  return { ...place, lead: place.lead + by, start: place.start + by, end: place.end + by };
}

function inText(document: Document, content: string): Place[] {
  return document.inline(content).flatMap((token) => {
    const [at = 0, limit = 0] = token.map ?? [];
    if (token.type === "html_inline") return inHtml(token.content).map((place) => shifted(place, at));
    // A link with a label is a reference, which is checked once, at its definition.
    if ((token.type !== "link_open" && token.type !== "image") || token.meta) return [];
    const labelEnd = token.type === "image" ? at + "![".length + token.content.length : limit;
    return content.startsWith("](", labelEnd)
      ? destinationAt(content, labelEnd, pastDelimiter(content, labelEnd + 2) - 1)
      : [];
  });
}

function inHtml(html: string): Place[] {
  return [...htmlParts(html)]
    .flatMap((part) => (part.kind === "open" ? part.attributes : []))
    .flatMap(({ name, value, start: lead, valueStart }): Place[] => {
      if (name !== "href" && name !== "src") return [];
      const written = value.trim();
      const url = decodeHTMLAttribute(written);
      const start = valueStart + value.indexOf(written);
      return isCheckable(url) ? [{ url, syntax: "html", lead, start, end: start + written.length }] : [];
    });
}

/**
 * Maps rising offsets in a block's content to the page. The parser only drops characters (the marks of quotes, lists
 * and tables) and changes white space, so each other character is the next of its kind in the page.
 */
function aligner(content: string, source: string, from: number): (offset: number) => number {
  let done = 0;
  let at = from - 1;
  return (offset) => {
    for (; done <= offset; done++) {
      if (content.charCodeAt(done) > 32) at = source.indexOf(content.charAt(done), at + 1);
    }
    return at;
  };
}
