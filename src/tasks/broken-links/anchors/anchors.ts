import type { Heading, Outline } from "../page/outline.js";
import type { Page } from "../page/pages.js";
import { lettersOf, SLUGS, type SlugName } from "./slugs.js";

/** How a site makes anchors. */
export type AnchorRules = {
  /** One for each version of the generator that may be in use, the likeliest first. */
  slugs: [SlugName, ...SlugName[]];
  /** Stands between a repeated heading's slug and its number. Default "-". */
  repeat?: string;
  /** The site has a slug function of its own, so only letters and digits can be compared. */
  custom?: "any case" | "same case";
  /** Headings of a lower level get no anchor. */
  firstLevel?: number;
  /** A link's anchor goes through the slug function too. */
  slugsLinks?: boolean;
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
  /%?\{(?:\/\*|:)?[^{}\n#]{0,80}?(?:#|\bid=["']?)([^\s{}"'*]+)[^{}\n]{0,80}\}%?|\{\/\*\s*([\w-]+)\s*\*\/\}|\[#([^\s\]]+)\](?![([])|\s:id=(\S+)|<!--\s*#(\S+)\s*-->|^\(([^\s()]+)\)=\s*$/gm;

export function ownIdsIn(text: string): string[] {
  return Array.from(text.matchAll(OWN_ID), (match) => match.slice(1).find(Boolean) ?? "");
}

/** GitHub adds a prefix to every id, and finds one with or without it, in any letter case. */
export function gitHubKey(name: string): string {
  return name.toLowerCase().replace(/^user-content-/, "");
}

export function gitHubAnchors(outline: Outline): Anchors {
  const anchors = new Map<string, Anchor>();
  const number = numberer("-");
  for (const item of outline) {
    if (typeof item === "string") {
      if (!anchors.has(gitHubKey(item))) anchors.set(gitHubKey(item), { name: item });
      continue;
    }
    const slug = SLUGS.github(item.text);
    const [name, first] = [number(slug), anchors.get(slug)];
    if (first && name !== slug) first.doubtful = true;
    anchors.set(gitHubKey(name), { name, heading: item.text, doubtful: name !== slug, ownId: item.ownId });
  }
  return { all: [...anchors.values()], has: (fragment) => anchors.has(gitHubKey(fragment)) };
}

/** Ways in which generators and their plugins change a heading's text before they make a slug of it. */
const SPELLINGS: ((heading: Heading) => string)[] = [
  ({ text }) => plain(text).trim(),
  ({ text }) => plain(text),
  ({ text }) =>
    plain(text)
      .replace(/---?|\((?:c|r|tm)\)/gi, "")
      .trim(),
  ({ text }) =>
    plain(text)
      .replace(/:[\w+-]+:/g, "")
      .trim(),
  ({ text }) => plain(text).replace(/:[\w+-]+:/g, ""),
  ({ source = "" }) => plain(source).trim(),
  ({ source = "" }) =>
    plain(source)
      .replace(/<[^<>]*>/g, "")
      .trim(),
];

function plain(text: string): string {
  return text
    .replace(/\s*\{[^{}]*\}\s*$/, (end) => (/^\s*\{\s*(?:[:.]|\/\*|[\w-]+=)/.test(end) ? "" : end))
    .replace(OWN_ID, "")
    .replaceAll("`", "");
}

/** The anchors of a built page, which is made of these texts. */
export function siteAnchors(pages: readonly Page[], rules: AnchorRules): Anchors {
  const outline = pages.flatMap((page) => page.outline());
  const ids = [...outline.filter((item) => typeof item === "string"), ...pages.flatMap(idsOutsideHtml)];
  const all = new Map<string, Anchor>(ids.map((name) => [name, { name }]));
  const names = new Set(ids);
  const makers = SPELLINGS.flatMap((spell) => rules.slugs.map((slugName) => slugMaker(rules, slugName, spell)));
  const literal = slugMaker(rules, rules.slugs[0], ({ text }) => text.replaceAll("`", "").trim());

  for (const heading of outline) {
    if (typeof heading === "string" || heading.source === undefined) continue;
    const [ownId] = ownIdsIn(heading.source);
    if (ownId !== undefined) {
      all.set(ownId, { name: ownId, heading: plain(heading.text) });
      // Where `{#id}` is not switched on, it is a part of the text.
      names.add(literal(heading).name);
      continue;
    }
    const [usual, ...others] = makers.map((make) => make(heading));
    if (!usual || heading.level < (rules.firstLevel ?? 1)) continue;
    for (const { name } of [usual, ...others]) names.add(name);
    const first = all.get(usual.slug);
    if (first && usual.name !== usual.slug) first.doubtful = true;
    const doubtful =
      usual.name !== usual.slug || others.some(({ name }) => name !== usual.name) || Boolean(rules.custom);
    all.set(usual.name, { name: usual.name, heading: heading.text, doubtful, ownId: heading.ownId });
  }
  return { all: [...all.values()], has: finder(names, rules) };
}

/** `name` is the slug, numbered if an earlier heading had it. */
function slugMaker(
  { repeat = "-", custom }: AnchorRules,
  slugName: SlugName,
  spell: (heading: Heading) => string,
): (heading: Heading) => { slug: string; name: string } {
  const number = numberer(repeat);
  const slugOf = SLUGS[slugName];
  return (heading) => {
    const text = spell(heading);
    const slug = custom === "same case" ? withCaseOf(text, slugOf(text)) : slugOf(text);
    return { slug, name: number(slug) };
  };
}

function idsOutsideHtml(page: Page): string[] {
  const prose = page.document().prose();
  // The parser never sees the tags that hold Markdown.
  const onMarkdownTags = prose.matchAll(/<[a-z](?=[^<>\n]*\smarkdown\b)[^<>\n]*\sid=["']?([^\s"'>]+)/g);
  return [...ownIdsIn(prose), ...Array.from(onMarkdownTags, ([, id = ""]) => id)];
}

function finder(names: ReadonlySet<string>, { custom, slugs: [slugName], slugsLinks }: AnchorRules): Anchors["has"] {
  if (!custom)
    return (fragment) => names.has(fragment) || (Boolean(slugsLinks) && names.has(SLUGS[slugName](fragment)));
  const key = (name: string): string => lettersOf(custom === "any case" ? name.toLowerCase() : name);
  const keys = new Set(Array.from(names, key));
  return (fragment) => keys.has(key(fragment));
}

/** A slug with the capitals that its letters have in the heading. */
function withCaseOf(heading: string, slug: string): string {
  const letters = [...lettersOf(heading)];
  return slug.replace(/[\p{L}\p{N}]/gu, (letter) =>
    letters[0]?.toLowerCase() === letter ? (letters.shift() ?? letter) : letter,
  );
}

/** Gives each slug back as it is the first time, and numbered after that. */
function numberer(separator: string): (slug: string) => string {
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
