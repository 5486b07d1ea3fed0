import { gitHubAnchors, siteAnchors } from "../../anchors/anchors.js";
import { headingKeysIn } from "../../anchors/heading-index.js";
import { looseKey } from "../../anchors/slugs.js";
import { weaklyCached } from "../../cached.js";
import type { Page } from "../../page/pages.js";

/** A line that some generator turns into more text: a component, a directive, a template's tag or a marker. */
const ADDS_ANCHORS =
  /^[ \t]*(?:<(?!Tab|Callout|Note|Info|Warning|Tip|Image|Card|Step|Badge)[A-Z]|:::[ \t]*(?:\{|\w+\.\w)|::[a-z]|\{\{|\{%|--8<--|(?:```|~~~)+\{|<!--\s*(?:@include|[A-Z]{5}))|^> [A-Z]{4,}: /m;
/** A shorter heading is the end of too many anchors. */
const SHORTEST_PART = 3;

const testFor = weaklyCached(anchorTest);

/** Whether any site might give a page this anchor. */
export function mayHaveAnchor(page: Page, fragment: string): boolean {
  return testFor(page)(fragment);
}

function anchorTest(page: Page): (fragment: string) => boolean {
  if (page.isShell() || page.document().tooDeep || ADDS_ANCHORS.test(page.text)) return () => true;
  const anchors = siteAnchors([page], { slugs: ["github", "python", "kramdown"], loose: true });
  const keys = headingKeysIn(page.text);
  const parts = [...keys].filter((key) => key.length >= SHORTEST_PART);
  // What follows a heading's words may be a badge, which is no part of its anchor.
  const starts = new Set(anchors.all.map(({ heading = "" }) => looseKey(heading.split(/\s[:[{<(]/)[0] ?? "")));
  return (fragment) => {
    const key = looseKey(fragment);
    // Some sites put the anchor of a section before those of the sections in it.
    const isNested = (part: string): boolean =>
      key.endsWith(part) && parts.some((outer) => key.startsWith(outer) && outer.length + part.length <= key.length);
    return (
      /^(?:fn|footnote)/.test(fragment) ||
      anchors.has(fragment) ||
      keys.has(key) ||
      starts.has(key) ||
      parts.some(isNested)
    );
  };
}

const anchorsOnSites = weaklyCached((page: Page) => siteAnchors([page], { slugs: ["python", "vitepress"] }));

/** Who makes this anchor, if only GitHub or only a generator does. */
export function whoseSpelling(page: Page, fragment: string): "github" | "site" | undefined {
  const isOnGitHub = gitHubAnchors(page).has(fragment);
  if (isOnGitHub === anchorsOnSites(page).has(fragment.toLowerCase())) return undefined;
  return isOnGitHub ? "github" : "site";
}
