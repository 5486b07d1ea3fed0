import { looseKey } from "../anchors/slugs.js";
import { lazy, weaklyCached } from "../cached.js";
import { FRONT_MATTER, frontMatterOf } from "../page/front-matter.js";
import type { Page } from "../page/pages.js";
import { type Phrases, phrasesIn } from "./phrases.js";

/** A heading and its text. A title in front matter is one too, of level 0. */
export type Section = {
  /** The heading's Markdown, with no `#`. */
  heading: string;
  /** The line of the page that holds it. */
  line: string;
  /** Its letters and digits, by which it is known in another version of the page. */
  key: string;
  level: number;
  /** The lines that it spans, with its subsections. */
  first: number;
  end: number;
  /** The text up to the next heading, and the same with the subsections. */
  own(): Phrases;
  whole(): Phrases;
};

export const sectionsOf: (page: Page) => Section[] = weaklyCached((page) => {
  const lines = page.text.split(/\r?\n/);
  const headings = page
    .document()
    .blocks.filter(({ kind }) => kind === "heading")
    .map(({ content, line, level = 1 }) => ({ heading: content, first: line, level }));
  const title = frontMatterOf(page.text, ["title"])?.title?.[0];
  if (title !== undefined && headings[0]?.level !== 1) {
    const matterEnd = (FRONT_MATTER.exec(page.text)?.[0] ?? "").split("\n").length - 1;
    headings.unshift({ heading: title, first: matterEnd, level: 0 });
  }
  return headings.map(({ heading, first, level }, at) => {
    const upTo = (end = lines.length): (() => Phrases) => lazy(() => phrasesIn(lines.slice(first + 1, end).join("\n")));
    const end = headings.find((other) => other.first > first && other.level <= level)?.first ?? lines.length;
    const key = looseKey(heading.replace(/\]\([^)]*\)|<\/?a\b[^<>]*>|\{[^{}]*\}\s*$/g, ""));
    return {
      heading,
      line: lines[first] ?? "",
      key,
      level,
      first,
      end,
      own: upTo(headings[at + 1]?.first),
      whole: upTo(end),
    };
  });
});

/** Undefined if the page has no such heading, or has it twice. */
export function sectionLike(page: Page, { key }: Section): Section | undefined {
  return only(sectionsOf(page).filter((section) => section.key === key));
}

/** Whether one of two sections of a page lies within the other. */
export function areNested(one: Section, other: Section): boolean {
  return one.first < other.end && other.first < one.end;
}

export function only<Item>(items: readonly Item[]): Item | undefined {
  return items.length === 1 ? items[0] : undefined;
}
