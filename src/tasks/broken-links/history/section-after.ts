import type { Page } from "../page/pages.js";
import { isMarkdown } from "../paths.js";
import { inSameEdition } from "../repair/moved-files.js";
import { neighboursOf } from "./neighbours.js";
import { areRelated, type Phrases, phrasesOfPage, shareIn, without } from "./phrases.js";
import { MOST_FILES_READ } from "./renames.js";
import { areNested, only, type Section, sectionLike, sectionsOf } from "./sections.js";
import type { Timeline } from "./timeline.js";

// A heading is known by the text below it. Its place in the page shows nothing, since another may have taken that.

/** Shares of the old section's own phrases: under a related heading, under any other, and for a part that went elsewhere. */
const KEPT = 0.6;
const KEPT_UNDER_OTHER_WORDS = 0.8;
const SPLIT_OFF = 0.25;
/** With less of the old text than this, the new section is another one that took it in. */
const INHERITED = 0.3;
/** A shorter text shows something only if it is unchanged. */
const FEWEST_PHRASES = 8;
/** A still shorter one, such as "None so far", could stand under any heading. */
const FEWEST_UNDER_OTHER_WORDS = 4;

export type SectionOfPage = { path: string; section: Section };

/** What one step made of a section. `home` is where that step left its page. */
export async function sectionAfter(
  timeline: Timeline,
  step: number,
  old: SectionOfPage & { page: Page },
  home: string | undefined,
): Promise<SectionOfPage | undefined> {
  const homePage = home === undefined ? undefined : await timeline.pageAt(home, step);
  const same = homePage && sectionLike(homePage, old.section);
  if (home !== undefined && same) return { path: home, section: same };

  // What other sections say too, such as "Default: false", tells none of them apart.
  const others = sectionsOf(old.page).filter((other) => !areNested(other, old.section));
  const boilerplate = others.map((other) => other.own());
  const own = without(old.section.own(), boilerplate);
  const whole = without(old.section.whole(), boilerplate);
  const fresh = await newSections(timeline, step, old, home, whole);
  const holds = (phrases: Phrases, part: "own" | "whole") => (place: SectionOfPage) =>
    isSameText(phrases, old.section[part](), place.section[part](), {
      isRelated: areRelated(old.section.heading, place.section.heading),
      isOnOtherPage: place.path !== home,
    });
  const byOwn = fresh.filter(holds(own, "own"));
  const found = only(byOwn.length > 0 ? byOwn : fresh.filter(holds(whole, "whole")));
  if (!found) return undefined;
  const lost = without(own, [found.section.whole()]);
  const tookPart = ({ section }: SectionOfPage): boolean =>
    shareIn(lost, section.own()) * lost.size > SPLIT_OFF * own.size;
  if (fresh.some(tookPart)) return undefined;
  return found.path === home || (await isMove(timeline, step, old, found.path, home)) ? found : undefined;
}

/** Pages made from one template have the same sections, though none went from one to the other. */
async function isMove(
  timeline: Timeline,
  step: number,
  old: SectionOfPage & { page: Page },
  to: string,
  home: string | undefined,
): Promise<boolean> {
  const textOf = async (path: string): Promise<Phrases[]> => {
    const page = await timeline.pageAt(path, step);
    return page ? sectionsOf(page).map(({ own }) => own()) : [];
  };
  const neighbours = await neighboursOf(timeline, step, old.path, to);
  const text = old.section.whole();
  const own = without(
    text,
    neighbours.map(({ page }) => phrasesOfPage(page)),
  );
  if (own.size < INHERITED * text.size) return false;
  if (home !== undefined) return true;
  // A page that is taken apart leaves the rest of its text somewhere too.
  const rest = without(new Set(sectionsOf(old.page).flatMap((section) => [...section.own()])), await textOf(to));
  const elsewhere = await Promise.all(pagesChanged(timeline, step, old.path, home).map(textOf));
  return without(rest, elsewhere.flat()).size <= (1 - KEPT) * rest.size;
}

function isSameText(
  telling: Phrases,
  all: Phrases,
  next: Phrases,
  { isRelated, isOnOtherPage }: { isRelated: boolean; isOnOtherPage: boolean },
): boolean {
  const kept = shareIn(telling, next);
  const inherited = shareIn(next, all);
  if (isRelated) return kept >= (telling.size < FEWEST_PHRASES ? 1 : KEPT) && inherited >= INHERITED;
  if (telling.size < FEWEST_UNDER_OTHER_WORDS) return false;
  if (telling.size < FEWEST_PHRASES) return !isOnOtherPage && kept === 1 && inherited === 1;
  return kept >= KEPT_UNDER_OTHER_WORDS && inherited >= KEPT;
}

/** The headings that a step added, in the pages that have some of the text after it. */
async function newSections(
  timeline: Timeline,
  step: number,
  old: SectionOfPage & { page: Page },
  home: string | undefined,
  text: Phrases,
): Promise<SectionOfPage[]> {
  const found = pagesChanged(timeline, step, old.path, home).map(async (path) => {
    const page = await timeline.pageAt(path, step);
    if (!page || (text.size >= FEWEST_PHRASES && shareIn(text, phrasesOfPage(page)) < SPLIT_OFF)) return [];
    const before = path === home ? old.page : await timeline.pageAt(path, step + 1);
    const known = new Set(before && sectionsOf(before).map(({ key }) => key));
    return sectionsOf(page)
      .filter(({ key }) => !known.has(key))
      .map((section) => ({ path, section }));
  });
  return (await Promise.all(found)).flat();
}

/** The pages to which a step may have moved a section: not those of another language or version. */
function pagesChanged(timeline: Timeline, step: number, from: string, home: string | undefined): string[] {
  const changed = timeline
    .changesIn(step)
    .filter(({ path, after }) => after && isMarkdown(path) && inSameEdition(path, home ?? from))
    .map(({ path }) => path);
  return changed.length > MOST_FILES_READ ? changed.filter((path) => path === home) : changed;
}
