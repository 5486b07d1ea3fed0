import { cached, weaklyCached } from "../cached.js";
import type { Heading } from "../page/outline.js";
import type { Page } from "../page/pages.js";
import { type SlugStep, slugBySteps } from "./slug-steps.js";
import { looseKey, SLUGS, type SlugName } from "./slugs.js";

/** How a site makes anchors. */
export type AnchorRules = {
  /** One for each version of the generator that may be in use, the likeliest first. */
  slugs: [SlugName, ...SlugName[]];
  /** Stands between a repeated heading's slug and its number. Default "-". */
  repeat?: string;
  /** The site's own slug function, where it is a chain of plain steps. It replaces `slugs`. */
  steps?: SlugStep[];
  /** The site has a slug function that we cannot follow, so only letters and digits are compared. */
  loose?: boolean;
  /** Each term of a definition list gets an anchor. */
  terms?: boolean;
  /** Headings of a lower level get no anchor. */
  firstLevel?: number;
  /** A link's anchor goes through the slug function too. */
  slugsLinks?: boolean;
  /** A link's anchor is put in lower case. */
  lowersLinks?: boolean;
};

export type Anchor = {
  name: string;
  /** The heading's text; absent for an `id` or `name` attribute. */
  heading?: string;
  /** Another heading has the same text, or the site may spell this anchor otherwise. A repair never leads to it. */
  doubtful?: boolean;
  /** An id that the author put in the heading. Unlike its slug, that outlasts a rewording and works on a built site. */
  ownId?: string;
};

/** `all` are the anchors to offer in place of a dead one. `has` also knows their other spellings. */
export type Anchors = { all: Anchor[]; has(fragment: string): boolean };

export const NO_ANCHORS: Anchors = { all: [], has: () => false };

/** `{#id}` in the forms of the generators and their plugins: with classes, a colon or a comment, `[#id]` and `:id=`. */
const OWN_ID =
  /%?\{(?:\/\*|:)?[^{}\n#]{0,80}?(?:#|\bid=["']?)([^\s{}"'*\\]+)[^{}\n]{0,80}\}%?|\{\/\*\s*([\w-]+)\s*\*\/\}|\[#([^\s\]]+)\](?![([])|\s:id=(\S+)|<!--\s*#(\S+)\s*-->|^\(([^\s()]+)\)=\s*$/gm;

export function ownIdsIn(text: string): string[] {
  return Array.from(text.matchAll(OWN_ID), (match) => match.slice(1).find(Boolean) ?? "");
}

/** GitHub adds a prefix to every id, and finds one with or without it, in any letter case. */
export function gitHubKey(name: string): string {
  return name.toLowerCase().replace(/^user-content-/, "");
}

export const gitHubAnchors: (page: Page) => Anchors = weaklyCached((page) => {
  const anchors = new Map<string, Anchor>();
  const number = repeatCounter("-");
  for (const item of page.outline()) {
    if (typeof item === "string") {
      if (!anchors.has(gitHubKey(item))) anchors.set(gitHubKey(item), { name: item });
      continue;
    }
    const slug = SLUGS.github(item.text);
    const name = number(slug);
    const first = anchors.get(slug);
    if (first && name !== slug) first.doubtful = true;
    anchors.set(gitHubKey(name), { name, heading: item.text, doubtful: name !== slug, ownId: item.ownId });
  }
  return { all: [...anchors.values()], has: (fragment) => anchors.has(gitHubKey(fragment)) };
});

/** Ways in which generators and their plugins change a heading's text before they make a slug of it. */
function spellingsOf({ text, source = "" }: Heading): string[] {
  const outsideCode = (pattern: RegExp): string =>
    plain(text.replace(pattern, (part) => (part.startsWith("`") ? part : "")));
  const withoutEmoji = outsideCode(/`.*?`|:[\w+-]+:/g);
  const withTypography = outsideCode(/`.*?`|---?|\((?:c|r|tm)\)/gi);
  const trimmed = [plain(text), withTypography, withoutEmoji, plain(source), plain(source).replace(/<[^<>]*>/g, "")];
  return [...trimmed.map((each) => each.trim()), plain(text), withoutEmoji];
}

function plain(text: string): string {
  return text
    .replace(/\{\s*(?:[:.]|\/\*|[\w-]+=)[^{}]*\}\s*$/, "")
    .replace(OWN_ID, "")
    .replace(/`|\\$/g, "");
}

/** The anchors of a built page, which is made of these texts. */
export function siteAnchors(pages: readonly Page[], rules: AnchorRules): Anchors {
  const outline = pages.flatMap((page) => [...page.outline(), ...(rules.terms ? termsIn(page) : [])]);
  const ids = [...outline.filter((item) => typeof item === "string"), ...pages.flatMap(idsOutsideHtml)];
  const all = new Map<string, Anchor>(ids.map((name) => [name, { name }]));
  const names = new Set(ids);
  const sluggers = (rules.steps ? [slugBySteps(rules.steps)] : rules.slugs.map((name) => SLUGS[name])).map(cached);
  // Each way of spelling counts its own repeats.
  const repeatCounters = cached((_way: number) => repeatCounter(rules.repeat ?? "-"));

  for (const heading of outline) {
    if (typeof heading === "string" || heading.source === undefined) continue;
    const [ownId] = ownIdsIn(heading.source.replace(/`.*?`/g, ""));
    if (ownId !== undefined) {
      all.set(ownId, { name: ownId, heading: plain(heading.text) });
      // Where `{#id}` is not switched on, it is a part of the text.
      for (const slugOf of sluggers) names.add(slugOf(heading.text.replaceAll("`", "").trim()));
      continue;
    }
    const slugs = spellingsOf(heading).flatMap((text) => sluggers.map((slugOf) => slugOf(text)));
    const spelt = slugs.map((slug, way) => repeatCounters(way)(slug));
    if (heading.level < (rules.firstLevel ?? 1)) continue;
    for (const each of spelt) names.add(each);
    // The first way of spelling is the likeliest.
    const [slug = ""] = slugs;
    const [name = ""] = spelt;
    const first = all.get(slug);
    if (first && name !== slug) first.doubtful = true;
    const doubtful = name !== slug || spelt.some((other) => other !== name) || Boolean(rules.loose);
    all.set(name, { name, heading: heading.text, doubtful, ownId: heading.ownId });
  }
  if (rules.loose) {
    const keys = new Set(Array.from(names, looseKey));
    return { all: [...all.values()], has: (fragment) => keys.has(looseKey(fragment)) };
  }
  const asLinked = (fragment: string): string[] => [
    fragment,
    ...(rules.lowersLinks ? [fragment.toLowerCase()] : []),
    ...(rules.slugsLinks ? sluggers.map((slugOf) => slugOf(fragment)) : []),
  ];
  return { all: [...all.values()], has: (fragment) => asLinked(fragment).some((name) => names.has(name)) };
}

function termsIn(page: Page): Heading[] {
  return Array.from(page.text.matchAll(/^(\S.*)(?=\r?\n(?:[ \t]*\r?\n)? {0,3}: )/gm), ([, text = ""]) => ({
    text,
    source: text,
    level: 6,
  }));
}

function idsOutsideHtml(page: Page): string[] {
  const prose = page.document().prose();
  // The parser never sees the tags that hold Markdown.
  const onMarkdownTags = prose.matchAll(/<[a-z](?=[^<>\n]*\smarkdown\b)[^<>\n]*\sid=["']?([^\s"'>]+)/g);
  return [...ownIdsIn(prose), ...Array.from(onMarkdownTags, ([, id = ""]) => id)];
}

/** Gives each slug back as it is the first time, and numbered after that. */
function repeatCounter(separator: string): (slug: string) => string {
  const counts = new Map<string, number>();
  return (slug) => {
    let name = slug;
    // Python-Markdown numbers an empty slug at once.
    while (counts.has(name) || (name === "" && separator === "_")) {
      counts.set(slug, (counts.get(slug) ?? 0) + 1);
      name = `${slug}${separator}${counts.get(slug)}`;
    }
    counts.set(name, 0);
    return name;
  };
}
