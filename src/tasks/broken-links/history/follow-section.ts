import type { Page } from "../page/pages.js";
import { isMarkdown } from "../paths.js";
import { inSameEdition } from "../repair/moved-files.js";
import { changesSince, homeAfter, type Move, type Trail } from "./follow-file.js";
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

type Place = { path: string; section: Section };

/** Follows a heading from a moment to now, as it is reworded or moved and as its page is renamed. */
export async function followSection(
  timeline: Timeline,
  start: Place,
  moment: number,
): Promise<Trail<{ section: Section }>> {
  const moves: Move[] = [];
  let place = start;
  let changes = await changesToRead(timeline, place.path, moment);
  for (let change = changes.shift(); change; change = changes.shift()) {
    const { step, path } = change;
    const home = await homeAfter(timeline, change);
    const after = home === undefined ? undefined : await timeline.pageAt(home, step);
    if (home === path && after && hasLine(after, place.section.line)) continue;

    const before = await timeline.pageAt(path, step + 1);
    const section = before && sectionLike(before, place.section);
    const next = section && (await sectionAfter(timeline, step, { path, section, page: before }, home));
    if (!next) return { kind: "lost", path, step, section: section ?? place.section };
    if (next.path !== path) moves.push({ kind: next.path === home ? "renamed" : "sectionMoved", step });
    if (next.path === home && next.section.heading !== section.heading) moves.push({ kind: "reworded", step });
    if (next.path !== path) changes = await changesToRead(timeline, next.path, step);
    place = next;
  }
  return { kind: "found", ...place, moves };
}

/** It asks for all the versions at once, which makes one fetch of them. */
async function changesToRead(
  timeline: Timeline,
  path: string,
  moment: number,
): Promise<ReturnType<typeof changesSince>> {
  const changes = changesSince(timeline, path, moment);
  const first = changes.slice(0, await timeline.mostVersions(path, moment));
  await Promise.all(first.map(({ step }) => timeline.pageAt(path, step)));
  return changes;
}

function hasLine({ text }: Page, line: string): boolean {
  return text.includes(`\n${line}\n`) || text.includes(`\n${line}\r\n`);
}

/** What one step made of a section. `home` is where that step left its page. */
async function sectionAfter(
  timeline: Timeline,
  step: number,
  old: Place & { page: Page },
  home: string | undefined,
): Promise<Place | undefined> {
  const homePage = home === undefined ? undefined : await timeline.pageAt(home, step);
  const same = homePage && sectionLike(homePage, old.section);
  if (home !== undefined && same) return { path: home, section: same };

  // What other sections say too, such as "Default: false", tells none of them apart.
  const others = sectionsOf(old.page).filter((other) => !areNested(other, old.section));
  const boilerplate = others.map((other) => other.own());
  const own = without(old.section.own(), boilerplate);
  const whole = without(old.section.whole(), boilerplate);
  const fresh = await newSections(timeline, step, old, home, whole);
  const holds = (phrases: Phrases, part: "own" | "whole") => (place: Place) =>
    isSameText(phrases, old.section[part](), place.section[part](), {
      isRelated: areRelated(old.section.heading, place.section.heading),
      isOnOtherPage: place.path !== home,
    });
  const byOwn = fresh.filter(holds(own, "own"));
  const found = only(byOwn.length > 0 ? byOwn : fresh.filter(holds(whole, "whole")));
  if (!found) return undefined;
  const lost = without(own, [found.section.whole()]);
  const tookPart = ({ section }: Place): boolean => shareIn(lost, section.own()) * lost.size > SPLIT_OFF * own.size;
  return fresh.some(tookPart) ? undefined : found;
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
  if (telling.size < FEWEST_PHRASES) return !isOnOtherPage && kept === 1 && inherited === 1;
  return kept >= KEPT_UNDER_OTHER_WORDS && inherited >= KEPT;
}

/** The headings that a step added, in the pages that have some of the text after it. */
async function newSections(
  timeline: Timeline,
  step: number,
  old: Place & { page: Page },
  home: string | undefined,
  text: Phrases,
): Promise<Place[]> {
  const changed = timeline
    .changesIn(step)
    .filter(({ path, after }) => after && isMarkdown(path) && (path === home || inSameEdition(path, home ?? old.path)))
    .map(({ path }) => path);
  const paths = changed.length > MOST_FILES_READ ? changed.filter((path) => path === home) : changed;
  const found = paths.map(async (path) => {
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
