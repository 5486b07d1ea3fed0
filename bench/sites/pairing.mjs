// Pairs Markdown with the HTML that was built from it by their words alone, so that it knows nothing of any generator.
import { basename } from "node:path";
import { unescape as percentDecode } from "node:querystring";
import MarkdownIt from "markdown-it";

const markdown = new MarkdownIt({ html: true });
markdown.normalizeLink = (url) => url;
markdown.validateLink = () => true;

const SHINGLE = 16;
/** The share of a source's text that a built page has to hold to be made from it. */
const LEAST_SHARE = 0.5;
const TEMPLATE = /\{\{.*?\}\}|\{%.*?%\}/g;

const letters = (text) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

/** A destination with no template syntax or escapes, by which a finding and a link are matched. */
export function plainDestination(written) {
  const inner = (tag) => /["']([^"']+)["']|\b(?:link|(?:rel)?ref)\s+(\S+)/.exec(tag)?.slice(1).find(Boolean) ?? "";
  return percentDecode(markdown.utils.unescapeAll(written.replace(TEMPLATE, inner))).trim();
}

/** A page's internal links, and the runs of its text. What only looks like a link here finds no partner later. */
export function parseSource(text) {
  const body = text
    .replace(/^\uFEFF?(---|\+\+\+)\r?\n[\s\S]*?\n\1/, "")
    .replace(TEMPLATE, plainDestination)
    .replace(/^[ \t]+/gm, "")
    .replace(/^(<\/?[a-zA-Z][^<>]*>)$/gm, "\n$1\n");
  const [links, runs] = [[], []];
  let open;
  for (const token of markdown.parse(body, {}).flatMap((block) => block.children ?? block)) {
    if (token.type === "link_open") {
      open = { href: token.attrGet("href"), text: "", isMedia: false };
      links.push(open);
    } else if (token.type === "link_close") open = undefined;
    else if (token.type === "image") links.push({ href: token.attrGet("src"), text: token.content, isMedia: true });
    else if (token.type.startsWith("html")) {
      for (const [, name, href] of token.content.matchAll(/\s(href|src|to)=["']([^"']+)/g))
        links.push({ href, isMedia: name === "src" });
    } else if (token.type === "text" || token.type === "code_inline") {
      runs.push(letters(token.content));
      if (open) open.text += token.content;
    }
  }
  const internal = links.filter(({ href }) => href && !/^(?:[a-z][\w+.-]*:|\/\/)/i.test(href));
  return { runs, links: internal.map((link) => ({ ...link, href: plainDestination(link.href) })) };
}

/** For each source, the built page that is most like it, if any is like it enough. */
export function pairPages(sources, pages) {
  const holders = new Map();
  for (const [path, { runs }] of sources) {
    for (const shingle of shinglesOf(runs)) holders.set(shingle, [...(holders.get(shingle) ?? []), path]);
  }
  const best = new Map();
  const sizes = new Map([...sources].map(([path, { runs }]) => [path, shinglesOf(runs).size]));
  for (const page of pages) {
    const [text, seen, counts] = [letters(page.text), new Set(), new Map()];
    for (let at = 0; at < text.length; at++) {
      const shingle = text.slice(at, at + SHINGLE);
      if (!holders.has(shingle) || seen.has(shingle)) continue;
      seen.add(shingle);
      for (const path of holders.get(shingle)) counts.set(path, (counts.get(path) ?? 0) + 1);
    }
    for (const [path, count] of counts) {
      const share = count / sizes.get(path);
      // Versions and untranslated copies have the same words, so the names decide. A page of everything loses by size.
      const score = share + 0.3 * likeness(path, page.name) - 0.02 * Math.log(text.length);
      if (share >= LEAST_SHARE && score > (best.get(path)?.score ?? -Infinity)) best.set(path, { page, score });
    }
  }
  // A README, or a version that is no longer built, may be a mere copy of the page's real source.
  const isCopy = (path, own) =>
    [...best].some(([other, { page, score }]) => {
      if (other === path || page !== own.page) return false;
      return (
        /^README|^\.github\//.test(path) ||
        (/README/.test(path) && score > own.score) ||
        (basename(other) === basename(path) &&
          (score > own.score || (score === own.score && other.length < path.length)))
      );
    });
  return new Map([...best].filter(([path, found]) => !isCopy(path, found)).map(([path, { page }]) => [path, page]));
}

function shinglesOf(runs) {
  return new Set(runs.flatMap((run) => run.match(new RegExp(`.{${SHINGLE}}`, "g")) ?? []));
}

function likeness(path, name) {
  const [a, b] = [path, name].map((each) => new Set(each.toLowerCase().split(/[^\p{L}\p{N}]+/u)));
  b.delete("html");
  b.delete("index");
  return [...b].reduce((sum, word) => sum + (a.has(word) ? 1 : -1), 0) / 4 - a.size / 50;
}

/** The links of a built page that may have come from this one: those most like it among those with its text. */
export function partnersOf(link, page) {
  const [path, fragment = ""] = link.href.replace("?id=", "#").split("#");
  const words = (each) =>
    each
      .toLowerCase()
      .replace(/\?.*|\.(?:mdx?|html)$/g, "")
      .split("/")
      .filter((word) => !/^(?:\.*|_?index|readme)$/.test(word));
  const scored = page.links.flatMap((built) => {
    const [builtPath, builtFragment = ""] = percentDecode(built.href).split("#");
    if (built.isMedia !== link.isMedia || /^(?:[a-z]+:|\/\/)/.test(builtPath) || builtFragment !== fragment) return [];
    const [own, other] = [words(path).reverse(), words(builtPath).reverse()];
    const differs = own.findIndex((word, at) => word !== other[at]);
    const shared = differs < 0 ? own.length : differs;
    const isSameText = link.text !== undefined && letters(link.text) === letters(built.text);
    if (!isSameText && (link.text ? builtPath !== path : shared === 0 && builtPath !== path)) return [];
    return { built, score: shared + Number(isSameText) + 2 * Number(builtPath === path) };
  });
  const most = Math.max(...scored.map(({ score }) => score));
  return scored.filter(({ score }) => score === most).map(({ built }) => built);
}
