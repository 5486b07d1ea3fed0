import type { Page } from "../page/pages.js";
import { changesSince, homeAfter, type Move, type Trail } from "./follow-file.js";
import { type SectionOfPage, sectionAfter } from "./section-after.js";
import { type Section, sectionLike } from "./sections.js";
import type { Change, Timeline } from "./timeline.js";

/** Follows a heading from a moment to now, as it is reworded or moved and as its page is renamed. */
export async function followSection(
  timeline: Timeline,
  start: SectionOfPage,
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
async function changesToRead(timeline: Timeline, path: string, moment: number): Promise<Change[]> {
  const changes = changesSince(timeline, path, moment);
  const first = changes.slice(0, await timeline.mostVersions(path, moment));
  await Promise.all(first.map(({ step }) => timeline.pageAt(path, step)));
  return changes;
}

function hasLine({ text }: Page, line: string): boolean {
  return text.includes(`\n${line}\n`) || text.includes(`\n${line}\r\n`);
}
