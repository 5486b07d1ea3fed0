import type { Files } from "../../../index.js";
import { TEMPLATE_MARK } from "../page/masks.js";
import type { Page, Pages } from "../page/pages.js";
import { partsIn } from "../sites/includes.js";
import type { SiteIndex } from "../sites/site-index.js";
import { type AnchorRules, type Anchors, siteAnchors } from "./anchors.js";

/** A page with the parts that it includes. It is `open` if it may have anchors that cannot be seen from here. */
export type BuiltPage = { anchors: Anchors; open: boolean };

const alone = new WeakMap<Page, { rules: AnchorRules; anchors: Anchors }>();

/** The anchors of a page's own text, which settle nearly every link. */
export function ownAnchors(page: Page, rules: AnchorRules): Anchors {
  const known = alone.get(page);
  const anchors = known?.rules === rules ? known.anchors : siteAnchors([page], rules);
  alone.set(page, { rules, anchors });
  return anchors;
}

export async function buildPage(
  files: Files,
  pages: Pages,
  index: SiteIndex,
  path: string,
  page: Page,
): Promise<BuiltPage> {
  const texts = new Map([[path, page]]);
  let open = false;
  // The loop also visits the parts that it adds.
  for (const [each, text] of texts) {
    open ||= await addsAnchors(index, text);
    for (const part of await partsIn(files, index.site, each, text.document().prose())) {
      if (part.path !== undefined && texts.has(part.path)) continue;
      const included = part.path === undefined ? undefined : await pages.read(files, part.path);
      if (part.path !== undefined && included) texts.set(part.path, included);
      else open = true;
    }
  }
  const anchors =
    texts.size === 1 ? ownAnchors(page, index.site.anchors) : siteAnchors([...texts.values()], index.site.anchors);
  // A page with next to no text of its own gets it from its layout.
  const isShell =
    texts.size === 1 &&
    anchors.all.length === 0 &&
    /^\uFEFF?(?:---|\+\+\+)/.test(page.text) &&
    page.document().blocks.length < 2;
  return { anchors, open: open || isShell };
}

async function addsAnchors({ generator, templates }: SiteIndex, page: Page): Promise<boolean> {
  const document = page.document();
  if (document.tooDeep || generator.pluginAnchors?.test(page.text)) return true;
  const isFilledIn = (text: string): boolean => text.includes(TEMPLATE_MARK) || text.includes("{{");
  if (page.outline().some((item) => isFilledIn(typeof item === "string" ? item : item.text.replace(/`.*?`/g, ""))))
    return true;
  const prose = document.prose();
  // An imported page is read as a part.
  const parts = Array.from(prose.matchAll(/^import\s+(\w+)[^'";]*from\s+["'][^"']+\.mdx?["']/gm), ([, name]) => name);
  const names = new Set(generator.embeds ? Array.from(prose.matchAll(generator.embeds), ([, name = ""]) => name) : []);
  for (const name of names) if (!parts.includes(name) && (await templates().mayMakeAnchors(name))) return true;
  return false;
}
