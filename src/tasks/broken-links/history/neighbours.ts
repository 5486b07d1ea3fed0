import { posix } from "node:path";
import type { Page } from "../page/pages.js";
import { folderOf, isMarkdown } from "../paths.js";
import { inSameEdition } from "../repair/moved-files.js";
import { sample } from "../sample.js";
import { nameOf, type Timeline } from "./timeline.js";

const MOST_NEIGHBOURS = 30;

/**
 * For text that seems to have gone from one file to another in a step: the files that stood beside those, or had one of
 * their names. What they say too is boilerplate, and shows nothing.
 */
export async function neighboursOf(
  timeline: Timeline,
  step: number,
  from: string,
  to: string,
): Promise<{ path: string; page: Page }[]> {
  const isNear = (path: string, other: string): boolean =>
    folderOf(path) === folderOf(other) || posix.basename(path) === posix.basename(other);
  const isNeighbour = (path: string): boolean =>
    path !== from &&
    path !== to &&
    (isNear(path, from) || isNear(path, to)) &&
    isSameKind(path, from) &&
    inSameEdition(path, from) &&
    timeline.has(path, step + 1);
  const textsAt = (paths: readonly string[], moment: number): Promise<{ path: string; page?: Page }>[] =>
    sample(paths.filter(isNeighbour), MOST_NEIGHBOURS).map(async (path) => ({
      path,
      page: await timeline.pageAt(path, moment),
    }));
  const removed = timeline.changesIn(step).flatMap(({ path, after }) => (after ? [] : [path]));
  // For those that are still there, today's text serves as well and needs no fetch.
  const read = await Promise.all([...textsAt(timeline.project.paths, 0), ...textsAt(removed, step + 1)]);
  return read.flatMap(({ path, page }) => (page ? [{ path, page }] : []));
}

export function isSameKind(one: string, other: string): boolean {
  if (isMarkdown(one) || isMarkdown(other)) return isMarkdown(one) && isMarkdown(other);
  return posix.extname(one) === posix.extname(other) || nameOf(one) === nameOf(other);
}
