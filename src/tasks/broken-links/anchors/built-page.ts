import type { Files } from "../../../index.js";
import { cached, weaklyCached } from "../cached.js";
import { TEMPLATE_MARK } from "../page/mask-syntax.js";
import type { Page, Pages } from "../page/pages.js";
import { partsIn } from "../sites/includes.js";
import type { SiteIndex } from "../sites/site-index.js";
import { type AnchorRules, type Anchors, siteAnchors } from "./anchors.js";
import { looseKey } from "./slugs.js";

/** A page with the parts that it includes. `mayMake` says whether the build may add an anchor that we cannot see. */
export type BuiltPage = { anchors: Anchors; mayMake(anchor: string): Promise<boolean> };

/** Comments, tags and the tags of templates: what a plugin may turn into something else. */
const MARKUP =
  /<!--[^<\n]*?-->|<(?!a\s|Link)[A-Za-z][^<>]*>|\{\{(?![<%]\s*(?:rel)?ref\b)[^{}\n]*\}\}|\{%(?!\s*link\b)[^{}\n]*%\}/g;

const NO_ANCHOR = /\s(?:href|src|alt|class|style)=(?:"[^"]*"|'[^']*')|https?:\S+/g;
/** In MkDocs a tab may get an anchor from its label, after that of its section. */
const TAB = /^[ \t]*===[!+]* +"(.*)"/gm;

const anchorsByRules = weaklyCached((page: Page) => cached((rules: AnchorRules) => siteAnchors([page], rules)));

/** The anchors of a page's own text, which settle nearly every link. */
export function ownAnchors(page: Page, rules: AnchorRules): Anchors {
  return anchorsByRules(page)(rules);
}

export async function buildPage(
  files: Files,
  pages: Pages,
  index: SiteIndex,
  path: string,
  page: Page,
): Promise<BuiltPage> {
  const { texts, isUnpredictable } = await withIncludedParts(files, pages, index, path, page);
  const standsAlone = texts.length === 1;
  const anchors = standsAlone ? ownAnchors(page, index.site.anchors) : siteAnchors(texts, index.site.anchors);
  const isShell = standsAlone && page.isShell();
  const prose = texts.map((text) => text.document().prose()).join("\n");
  const isHintedAt = hintsIn(prose, anchors);
  const embeds = embedsIn(index, prose);
  const mayMake = async (anchor: string): Promise<boolean> => {
    if (isUnpredictable || isShell || isHintedAt(anchor)) return true;
    const templates = index.templates();
    if ((await templates.writtenIds()).has(anchor)) return true;
    for (const name of embeds) {
      if (await templates.mayMake(anchor, name)) return true;
    }
    for (const shown of await templates.shownPages()) {
      const other = await pages.read(files, shown);
      if (other && ownAnchors(other, index.site.anchors).has(anchor)) return true;
    }
    return false;
  };
  return { anchors, mayMake };
}

/** `isUnpredictable` is set if a part cannot be read, or if any of the texts may have any anchor. */
async function withIncludedParts(
  files: Files,
  pages: Pages,
  index: SiteIndex,
  path: string,
  page: Page,
): Promise<{ texts: Page[]; isUnpredictable: boolean }> {
  const texts = new Map([[path, page]]);
  let isUnpredictable = false;
  // The loop also visits the parts that it adds.
  for (const [each, text] of texts) {
    isUnpredictable ||= mayHaveAnyAnchor(index, text);
    for (const part of await partsIn(files, index.site, each, text.document().prose())) {
      if (part.path !== undefined && texts.has(part.path)) continue;
      const included = part.path === undefined ? undefined : await pages.read(files, part.path);
      if (part.path !== undefined && included) texts.set(part.path, included);
      else isUnpredictable = true;
    }
  }
  return { texts: [...texts.values()], isUnpredictable };
}

/** Tests whether a page's markup, headings or tabs name an anchor, in a syntax that we do not know but a plugin may. */
function hintsIn(prose: string, anchors: Anchors): (anchor: string) => boolean {
  const markup = (prose.match(MARKUP) ?? []).map((each) => looseKey(each.replace(NO_ANCHOR, "")));
  const tabLabels = Array.from(prose.matchAll(TAB), ([, label = ""]) => label);
  const tabs = tabLabels.map((label) => looseKey(label.replace(/:[\w-]+:/g, ""))).filter(Boolean);
  const headings = (prose.match(/^#{1,6} .*/gm) ?? []).map((line) => line.replace(/^#+|\]\([^)]*\)/g, ""));
  const namedInHeadings = new Set(headings.flatMap((line) => line.match(/(?<=[#={]["']?)[\p{L}\p{N}_.:-]+/gu) ?? []));
  return (anchor) => {
    const key = looseKey(anchor);
    const isNamedInMarkup =
      key.length > 3 &&
      !anchors.all.some(({ name }) => looseKey(name) === key) &&
      markup.some((each) => each.includes(key));
    return isNamedInMarkup || namedInHeadings.has(anchor) || tabs.some((tab) => key.endsWith(tab));
  };
}

/** Whether a text may have any anchor at all: a plugin adds to it, or a template fills in a heading or an id. */
function mayHaveAnyAnchor({ generator }: SiteIndex, page: Page): boolean {
  const document = page.document();
  if (document.tooDeep || generator.pluginAnchors?.test(document.prose()) || generator.pluginFences?.test(page.text)) {
    return true;
  }
  const isFilledIn = (text: string): boolean => text.includes(TEMPLATE_MARK) || text.includes("{{");
  return page.outline().some((item) => isFilledIn(typeof item === "string" ? item : item.text.replace(/`.*?`/g, "")));
}

function embedsIn({ generator }: SiteIndex, prose: string): Set<string> {
  const names = new Set(generator.embeds ? Array.from(prose.matchAll(generator.embeds), ([, name = ""]) => name) : []);
  // An imported page is read as a part.
  for (const [, name = ""] of prose.matchAll(/^import\s+(\w+)[^'";]*from\s+["'][^"']+\.mdx?["']/gm)) names.delete(name);
  return names;
}
