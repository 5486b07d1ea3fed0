import type { Files } from "../../index.js";
import { SLUGS } from "../broken-links/anchors/slugs.js";
import { textIfAny } from "../broken-links/page/pages.js";
import { PROSE, SOURCE } from "../file-kinds.js";

export type Rewording = { before: string; after: string };

const MAY_LINK = [PROSE, SOURCE, "**/*.{html,vue,svelte,astro,njk,erb,json,yml,yaml,toml,txt,sh,c,h,cc,cpp,hpp}"];
const NEVER_LINKS = ["**/{node_modules,.ai-tasks}/**"];
const READ_AT_ONCE = 32;

const SLUG_RULES: ((heading: string) => string)[] = [
  ...Object.values(SLUGS),
  // Docutils, and then Asciidoctor.
  (heading) => SLUGS.blackfriday(heading.normalize("NFKD").replace(/\p{M}/gu, "")).replace(/^[^a-z]+/, ""),
  (heading) => `_${SLUGS.github(heading.replaceAll(".", " ")).replace(/[-_]+/g, "_").replace(/^_|_$/g, "")}`,
];

const ANCHOR = /(?:#|[?&]id=|<<|xref:(?=[\w-]+\[))([\p{L}\p{M}\p{N}%_-]+)/gu;
/** The ways in which reStructuredText and AsciiDoc refer to a section by its title. */
const BY_TITLE = [
  /`([^`<>]+)`_/g,
  /<([^`<>]+)_>`/g,
  /(?<![\p{L}\p{N}_.-])([\p{L}\p{N}.-]+)_(?![\p{L}\p{N}_])/gu,
  /:(?:ref|any|numref):`(?:[^`<>]*<)?(?:[\w/-]+:)?([^`<>]+)>?`/g,
  /<<([^<>,]+)[,>]/g,
];

/**
 * A file that links to an anchor which the headings no longer have. Where a link leads is not followed, since only the
 * site's generator knows that: a link to the same anchor on another page counts too.
 */
export async function findLinkingFile(
  repo: Files,
  page: { path: string; text: string },
  rewordings: Rewording[],
): Promise<string | undefined> {
  const anchors = lostNames(rewordings, SLUG_RULES);
  const titles = lostNames(rewordings, isReferredToByTitle(page.path) ? [plainTitle] : []);
  if (anchors.size === 0 && titles.size === 0) return undefined;
  const links = (path: string, text: string): boolean =>
    linksToAnchor(text, anchors) || (isReferredToByTitle(path) && refersToTitle(text, titles));

  if (links(page.path, page.text)) return page.path;
  const others = (await repo.list(MAY_LINK, { ignore: NEVER_LINKS })).filter((path) => path !== page.path);
  for (let first = 0; first < others.length; first += READ_AT_ONCE) {
    const paths = others.slice(first, first + READ_AT_ONCE);
    const texts = await Promise.all(paths.map((path) => textIfAny(repo, path)));
    const found = paths.find((path, index) => links(path, texts[index] ?? ""));
    if (found !== undefined) return found;
  }
  return undefined;
}

/** Letter case is left out, since most generators drop it. */
function lostNames(rewordings: Rewording[], rules: ((heading: string) => string)[]): Set<string> {
  const lost = new Set<string>();
  for (const { before, after } of rewordings) {
    for (const rule of rules) {
      const name = rule(before).toLowerCase();
      if (name !== rule(after).toLowerCase()) lost.add(name);
    }
  }
  return lost;
}

function linksToAnchor(text: string, anchors: Set<string>): boolean {
  for (const [, written = ""] of text.matchAll(ANCHOR)) {
    const anchor = decoded(written).toLowerCase();
    // A repeated heading gets a number, which changes when one of the repeats is reworded.
    if (anchors.has(anchor) || anchors.has(anchor.replace(/(?<=.)[-_]\d+$/, ""))) return true;
  }
  return false;
}

function refersToTitle(text: string, titles: Set<string>): boolean {
  const references = BY_TITLE.flatMap((pattern) => Array.from(text.matchAll(pattern)));
  return references.some(([, title = ""]) => titles.has(plainTitle(title)));
}

function isReferredToByTitle(path: string): boolean {
  return /\.(?:rst|adoc|asciidoc|py)$/i.test(path);
}

function plainTitle(title: string): string {
  return title.trim().replace(/\s+/g, " ").toLowerCase();
}

function decoded(anchor: string): string {
  try {
    return decodeURIComponent(anchor);
  } catch {
    return anchor;
  }
}
