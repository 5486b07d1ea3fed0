import { groupBy } from "../group-by.js";
import type { Unchecked } from "../unchecked-reasons.js";
import { type LinkDestination, parseDestination, type Syntax, urlOf } from "./destination.js";
import { findFormulas, mayHaveFormulas, type Span } from "./formulas.js";
import { htmlParts, type Tag } from "./html.js";
import { type Block, type Document, parseLinkDestination } from "./markdown.js";

/** Generators rewrite Markdown's links and images, each in its own way, and mostly leave HTML as it is. */
export type LinkKind = "link" | "image" | "htmlLink" | "htmlImage" | "component";

export type Link = {
  /** The destination as it stands in the page, from `start`, without angle brackets or quotation marks. */
  written: string;
  start: number;
  destination: LinkDestination;
  syntax: Syntax;
  kind: LinkKind;
  line: number;
  /** The whole link, image, definition or opening tag. */
  quote: string;
  quoteStart: number;
  /** A definition that nothing in the page refers to. */
  unused: boolean;
};

/** The links that lead into the repository or its site, in the page's order, and those that cannot be followed. */
export type Links = { links: Link[]; unchecked: Unchecked[] };

/**
 * Where a destination stands, and the whole link around it. A definition has a `label`, and JSX may compute a value.
 */
type LinkSpan = Span & { syntax: Syntax; kind: LinkKind; whole: Span; label?: string; isComputed?: boolean };

/** It looks back from an equals sign, which is far quicker than trying the names at every word. */
const INLINE_LINK = /\]\((?!https?:)|=(?<=\b(?:href|src|to)\s*=)(?!["']?https?:)/i;
const DEFINITION = /\]:(?!\s*https?:)/;
const ROLE =
  /(?<![$\w])\{(?:[\w+-]+:)*(?:doc|ref|numref|term|any|download|class|func|meth|attr|mod|exc|data|obj|const|option|envvar)\}`/g;
const TITLE_AND_BRACKET = /\s*(?:"(?:[^"\\]|\\[\s\S])*"|'(?:[^'\\]|\\[\s\S])*'|\((?:[^)\\]|\\[\s\S])*\))?\s*\)/y;
const MEDIA = /^(?:img|video|audio|source|track|iframe|embed|script|link)$/i;
/** A bot writes this table, with links such as `#code-ada` that are only there to hold a tooltip. */
const CONTRIBUTORS = /<!-- ALL-CONTRIBUTORS-LIST:START[\s\S]*?(?:ALL-CONTRIBUTORS-LIST:END|$)/;
/** A link round a paragraph, or round an image's data, is quoted from its closing bracket. */
const LONGEST_TEXT = 300;

/** False where a page is certain to have no link to check, and so need not be parsed. */
export function mayHaveLinks(text: string): boolean {
  return INLINE_LINK.test(text) || DEFINITION.test(text) || text.includes("}`");
}

export function findLinks(document: Document, templates: boolean): Links {
  const { text, lineStarts } = document;
  const roles = text.includes("}`") ? (document.prose().match(ROLE) ?? []) : [];
  const found: Links = { links: [], unchecked: roles.map(() => "role") };
  const spans = withoutTooltips(findLinkSpans(document), text);
  const labels = spans.some(({ label }) => label) ? usedLabels(text) : undefined;
  let line = 0;
  for (const { start, end, syntax, kind, whole, label, isComputed } of withoutFormulas(spans, document)) {
    const written = text.slice(start, end);
    const destination = isComputed ? "template" : parseDestination(urlOf(written, syntax), templates);
    if (destination === "template") found.unchecked.push("template");
    if (typeof destination === "string") continue;
    while ((lineStarts[line + 1] ?? Infinity) <= start) line++;
    const quoteStart = start - whole.start > LONGEST_TEXT ? start - "](".length : whole.start;
    const quote = text.slice(quoteStart, whole.end);
    const unused = label !== undefined && !/[[\]]/.test(label) && !labels?.has(labelKey(label));
    found.links.push({ written, start, destination, syntax, kind, line: line + 1, quote, quoteStart, unused });
  }
  return found;
}

function findLinkSpans(document: Document): LinkSpan[] {
  return [...groupBy(document.blocks, ({ line }) => line)].flatMap(([first, blocks]) => {
    const from = document.lineStarts[first] ?? 0;
    if (blocks[0]?.kind === "definition") return definitionAt(document.source, from);
    return blocks.some(({ content }) => INLINE_LINK.test(content)) ? spansInBlocks(document, blocks, from) : [];
  });
}

function withoutTooltips(spans: LinkSpan[], text: string): LinkSpan[] {
  const table = CONTRIBUTORS.exec(text);
  if (!table?.[0].endsWith("END")) return spans;
  const end = table.index + table[0].length;
  return spans.filter(({ start }) => text[start] !== "#" || start < table.index || start > end);
}

function withoutFormulas(spans: LinkSpan[], document: Document): LinkSpan[] {
  if (spans.length === 0 || !mayHaveFormulas(document.text)) return spans;
  const formulas = findFormulas(document.prose());
  let next = 0;
  return spans.filter(({ start, whole }) => {
    while ((formulas[next]?.end ?? Infinity) <= start) next++;
    const formula = formulas[next];
    return !formula || formula.start > whole.start || formula.end < whole.end;
  });
}

function labelKey(label: string): string {
  return label.replace(/[\s>]+/g, "").toLowerCase();
}

/** All that stands in square brackets and does not start a definition. */
function usedLabels(text: string): Set<string> {
  const uses = text.replace(/^[ \t>]*\[[^[\]]*\]:/gm, "").matchAll(/\[([^[\]]{1,999})\]/g);
  return new Set(Array.from(uses, ([, label = ""]) => labelKey(label)));
}

function definitionAt(source: string, from: number): LinkSpan[] {
  const pattern = /\[((?:[^\]\\]|\\[\s\S])*)\]:[ \t]*(?:[\r\n][\s>]*)?/y;
  const lead = source.indexOf("[", from);
  pattern.lastIndex = lead;
  const label = pattern.exec(source)?.[1];
  const found = label === undefined ? undefined : destinationAt(source, pattern.lastIndex);
  if (!found) return [];
  const kind = /\.(?:png|jpe?g|gif|svg|webp|avif)$/i.test(source.slice(found.start, found.end)) ? "image" : "link";
  return [{ ...found, kind, label, whole: { start: lead, end: found.past } }];
}

/** `past` is the offset after any closing angle bracket. */
function destinationAt(text: string, start: number): (Span & { syntax: Syntax; past: number }) | undefined {
  const { ok, pos: past } = parseLinkDestination(text, start, text.length);
  if (!ok) return undefined;
  if (text[start] !== "<") return { syntax: "bare", start, end: past, past };
  return past - start > "<>".length ? { syntax: "angled", start: start + 1, end: past - 1, past } : undefined;
}

/** The links in the blocks that start on one line, as offsets into the page. */
function spansInBlocks(document: Document, blocks: Block[], from: number): LinkSpan[] {
  const spans: LinkSpan[] = [];
  let content = "";
  for (const block of blocks) {
    if (INLINE_LINK.test(block.content)) {
      const found = block.kind === "html" ? inHtml(block.content) : inText(document, block.content);
      for (const span of found) spans.push(mapOffsets(span, (offset) => offset + content.length));
    }
    content += block.content;
  }
  const locate = offsetMapper(content, document.source, from);
  return spans.sort((a, b) => a.start - b.start).map((span) => mapOffsets(span, locate));
}

/** `to` maps the offset of a character, so an end goes by the character before it. */
function mapOffsets(link: LinkSpan, to: (offset: number) => number): LinkSpan {
  const mapSpan = ({ start, end }: Span): Span => ({ start: to(start), end: to(end - 1) + 1 });
  return { ...link, ...mapSpan(link), whole: mapSpan(link.whole) };
}

function inText(document: Document, content: string): LinkSpan[] {
  return document.inline(content).flatMap((token): LinkSpan[] => {
    const [at = 0, limit = 0] = token.map ?? [];
    if (token.type === "html_inline") return inHtml(token.content).map((span) => mapOffsets(span, (each) => each + at));
    // A link with a label is a reference, which is checked once, at its definition.
    if ((token.type !== "link_open" && token.type !== "image") || token.meta) return [];
    const isImage = token.type === "image";
    const opening = /\]\(\s*/y;
    opening.lastIndex = isImage ? at + "![".length + token.content.length : limit;
    const found = opening.test(content) ? destinationAt(content, opening.lastIndex) : undefined;
    if (!found) return [];
    TITLE_AND_BRACKET.lastIndex = found.past;
    const end = TITLE_AND_BRACKET.test(content) ? TITLE_AND_BRACKET.lastIndex : found.past;
    return [{ ...found, kind: isImage ? "image" : "link", whole: { start: isImage ? at : at - 1, end } }];
  });
}

function inHtml(html: string): LinkSpan[] {
  const spans: LinkSpan[] = [];
  for (const tag of htmlParts(html)) {
    if (tag.kind !== "open") continue;
    for (const attribute of tag.attributes) {
      const kind = kindOf(tag, attribute.name);
      const written = attribute.value.trim();
      if (!kind || !written) continue;
      const start = attribute.start + attribute.value.indexOf(written);
      // `withoutExpressions` has turned a JSX expression into a run of braces.
      const isComputed = /^\{+$/.test(written);
      spans.push({ syntax: "html", kind, start, end: start + written.length, whole: tag, isComputed });
    }
  }
  return spans;
}

/** A component may mean anything by `src`, but `href` and `to` lead where a link would. */
function kindOf({ name: tag }: Tag, attribute: string): LinkKind | undefined {
  if (/^[A-Z][a-z]/.test(tag)) {
    return attribute === "href" || (attribute === "to" && /Link/.test(tag)) ? "component" : undefined;
  }
  if (attribute !== "href" && attribute !== "src") return undefined;
  if (MEDIA.test(tag)) return "htmlImage";
  return /^(?:a|area)$/i.test(tag) ? "htmlLink" : undefined;
}

/**
 * Maps offsets in a block's content to the page. The parser only drops characters (the marks of quotes, lists and
 * tables) and changes white space, so each other character is the next of its kind in the page.
 */
function offsetMapper(content: string, source: string, from: number): (offset: number) => number {
  const offsets: number[] = [];
  let at = from - 1;
  return (offset) => {
    while (offsets.length <= offset) {
      if (content.charCodeAt(offsets.length) > 32) at = source.indexOf(content.charAt(offsets.length), at + 1);
      offsets.push(at);
    }
    return offsets[offset] ?? at;
  };
}
