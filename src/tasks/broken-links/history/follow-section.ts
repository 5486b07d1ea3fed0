import type { Page } from "../page/pages.js";
import { changesSince, homeAfter, type Move, type Trail } from "./follow-file.js";
import { type SectionOfPage, sectionAfter } from "./section-after.js";
import { type Section, sectionLike } from "./sections.js";
import type { Timeline } from "./timeline.js";

/** Follows a heading from a moment to now, as it is reworded or moved and as its page is renamed. */
export async function followSection(
  timeline: Timeline,
  start: SectionOfPage,
  moment: number,
  earlierMoves: readonly Move[] = [],
): Promise<Trail<{ section: Section }>> {
  const { path } = start;
  const moves = [...earlierMoves];
  let place = start;
  for await (const change of timeline.withTexts(changesSince(timeline, path, moment))) {
    const { step } = change;
    const home = await homeAfter(timeline, change);
    const after = home === undefined ? undefined : await timeline.pageAt(home, step);
    if (home === path && after && hasLine(after, place.section.line)) continue;

    const before = await timeline.pageAt(path, step + 1);
    const section = before && sectionLike(before, place.section);
    const next = section && (await sectionAfter(timeline, step, { path, section, page: before }, home));
    if (!next) return { kind: "lost", path, step, section: section ?? place.section };
    if (next.path !== path) moves.push({ kind: next.path === home ? "renamed" : "sectionMoved", step });
    if (next.path === home && next.section.heading !== section.heading) moves.push({ kind: "reworded", step });
    if (next.path !== path) return followSection(timeline, next, step, moves);
    place = next;
  }
  return { kind: "found", ...place, moves };
}

function hasLine({ text }: Page, line: string): boolean {
  return text.includes(`\n${line}\n`) || text.includes(`\n${line}\r\n`);
}
