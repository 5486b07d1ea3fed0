import { cached, weaklyCached } from "../cached.js";
import { below } from "../paths.js";
import { sample } from "../sample.js";
import { phrasesOfPage, shareIn } from "./phrases.js";
import { NOT_TEXT, renamedTo } from "./renames.js";
import type { Change, Timeline } from "./timeline.js";

/** One thing that happened to a link or to its target. */
export type Move = { kind: "renamed" | "reworded" | "sectionMoved" | "linkMoved" | "newAddress"; step: number };

/** Where something is now, or the step at which its trail ends and the file that it was in then. */
export type Trail<Place = unknown> =
  ({ kind: "found"; path: string; moves: Move[] } & Place) | ({ kind: "lost"; path: string; step: number } & Place);

/** A file that keeps less of its text than this may be a new one with the old name. */
const KEPT_IN_PLACE = 0.3;
const FILES_OF_FOLDER = 20;

/** Follows a file from a moment to now, through any number of renames. */
export async function followFile(timeline: Timeline, path: string, moment: number, moves: Move[] = []): Promise<Trail> {
  for await (const change of timeline.withTexts(await changesThatMayMove(timeline, path, moment))) {
    const { step } = change;
    const home = await homeAfter(timeline, change);
    if (home === undefined) return { kind: "lost", path, step };
    if (home !== path) return followFile(timeline, home, step, [...moves, { kind: "renamed", step }]);
  }
  return { kind: "found", path, moves };
}

/** If a file's last version still has the text of its first, those between them need not be read. */
async function changesThatMayMove(timeline: Timeline, path: string, moment: number): Promise<Change[]> {
  const changes = changesSince(timeline, path, moment);
  const lastEdit = changes.findLast(({ after }) => after);
  if (!lastEdit || (await losesText(timeline, path, moment, lastEdit.step))) return changes;
  return changes.filter((change) => !change.after || takesAnothersContent(timeline, change));
}

/** Oldest first, and no further than the file's removal. */
export function changesSince(timeline: Timeline, path: string, moment: number): Change[] {
  const changes = timeline
    .changesOf(path)
    .filter(({ step }) => step < moment)
    .reverse();
  const removal = changes.findIndex(({ after }) => after === undefined);
  return removal < 0 ? changes : changes.slice(0, removal + 1);
}

/** Where a file is after one change. Many links lead to one file, so each answer is kept. */
export function homeAfter(timeline: Timeline, change: Change): Promise<string | undefined> {
  return homesIn(timeline)(change);
}

const homesIn = weaklyCached((timeline: Timeline) =>
  cached(async (change: Change): Promise<string | undefined> => {
    const { path, step, after } = change;
    // One step may swap two files, or rename one and put another or a note in its place.
    const isGone =
      !after || takesAnothersContent(timeline, change) || (await losesText(timeline, path, step + 1, step));
    return isGone ? renamedTo(timeline, step, path) : path;
  }),
);

function takesAnothersContent(timeline: Timeline, { step, after }: Change): boolean {
  return timeline.changesIn(step).some(({ before }) => before === after);
}

async function losesText(timeline: Timeline, path: string, from: number, to: number): Promise<boolean> {
  if (NOT_TEXT.test(path)) return false;
  const [before, after] = await Promise.all([timeline.pageAt(path, from), timeline.pageAt(path, to)]);
  if (!before || !after) return false;
  const phrases = phrasesOfPage(before);
  return phrases.size > 0 && shareIn(phrases, phrasesOfPage(after)) < KEPT_IN_PLACE;
}

/** A folder has moved if most of its files have, all to one new folder and under their old names. */
export async function followFolder(timeline: Timeline, folder: string, moment: number): Promise<Trail> {
  if (timeline.everBelow(folder).some((path) => timeline.has(path, 0)))
    return { kind: "found", path: folder, moves: [] };
  const files = timeline.everBelow(folder).filter((path) => timeline.has(path, moment));
  const asked = sample(files, FILES_OF_FOLDER);
  const trails = await Promise.all(asked.map((path) => followFile(timeline, path, moment)));
  const found = trails.flatMap((trail, at) => {
    const rest = `/${below(folder, asked[at] ?? "")}`;
    return trail.kind === "found"
      ? [{ ...trail, path: trail.path.endsWith(rest) ? trail.path.slice(0, -rest.length) : "" }]
      : [];
  });
  const [first] = found;
  const isClear =
    first?.path &&
    found.length > asked.length / 2 &&
    found.every(({ path }) => path === first.path) &&
    !timeline.everBelow(first.path).some((path) => timeline.has(path, moment));
  return isClear ? first : { kind: "lost", path: folder, step: moment - 1 };
}
