import { editionsIn } from "../repair/moved-files.js";
import { followFile, followFolder, type Move, type Trail } from "./follow-file.js";
import { followSection } from "./follow-section.js";
import type { Dead, Target } from "./last-target.js";
import type { PastReading } from "./past-reading.js";
import { phrasesOfPage, shareIn } from "./phrases.js";
import { type Section, sectionLike } from "./sections.js";
import type { Timeline } from "./timeline.js";

/** A file, and an anchor in it. With no anchor a link keeps its own, and with "" it has none. */
export type Place = { path: string; anchor?: string };

/**
 * What became of a link's target. If that is `lost`, its trail ends at `step`, and `refutesGuess` says that
 * the target with a similar name is not the one that it had.
 */
export type Trace =
  | { kind: "found"; place: Place; moves: Move[]; isPutAway: boolean }
  | { kind: "lost"; step: number; refutesGuess: boolean };

/** A target with a similar name has to have this much of the old one's text. */
const KEPT_BY_GUESS = 0.3;
const ARCHIVE = /(?:^|\/)[._]?(?:archived?|archives|attic|deprecated|legacy|obsolete|old|outdated|retired)\//i;

/** Follows the target that a link had to where it is now. `guess` is where names alone would send the link. */
export async function traceTarget(
  timeline: Timeline,
  reading: PastReading,
  { page, link, fault }: Dead,
  target: Target,
  guess: Place | undefined,
): Promise<Trace> {
  const broke = target.moment - 1;
  const trail = await follow(timeline, reading, target);
  if (trail.kind === "lost") {
    const refutesGuess = guess !== undefined && (await refutes(timeline, reading, trail, guess));
    return { kind: "lost", step: trail.step, refutesGuess };
  }
  const now = trail.section && (await timeline.pageAt(trail.path, 0));
  const section = now && trail.section && sectionLike(now, trail.section);
  const anchor = section && reading.anchorFor(now, section);
  if (trail.section && anchor === undefined) {
    const isSamePlace = guess?.path === trail.path && guess.anchor === link.destination.fragment;
    return { kind: "lost", step: broke, refutesGuess: !isSamePlace };
  }
  if (!section && (await isRenumbered(timeline, reading, target, trail.path))) {
    return { kind: "lost", step: broke, refutesGuess: true };
  }
  // The anchor was no heading's, so there is no text to know it by.
  if (!section && fault.kind === "no anchor" && fault.path === trail.path) {
    return { kind: "lost", step: broke, refutesGuess: false };
  }
  // A link within a page is none the worse for that page's moves.
  const isWithinPage = link.destination.path === "" && trail.path === page;
  const moves = [...target.moves, ...trail.moves]
    .filter(({ kind }) => !isWithinPage || kind === "reworded")
    .sort((a, b) => b.step - a.step);
  const keepsAnchor = section && target.anchor !== undefined && reading.sectionWith(now, target.anchor) === section;
  return {
    kind: "found",
    place: { path: trail.path, anchor: keepsAnchor ? undefined : anchor },
    moves: moves.length > 0 ? moves : [{ kind: "newAddress", step: broke }],
    isPutAway: isPutAway(page, target.path, trail.path),
  };
}

async function follow(
  timeline: Timeline,
  reading: PastReading,
  { path, moment, anchor }: Target,
): Promise<Trail<{ section?: Section }>> {
  if (!timeline.has(path, moment)) return followFolder(timeline, path, moment);
  const page = anchor === undefined ? undefined : await timeline.pageAt(path, moment);
  const section = page && reading.sectionWith(page, anchor ?? "");
  return section ? followSection(timeline, { path, section }, moment) : followFile(timeline, path, moment);
}

/** Equal headings are told apart by their order. With one more or fewer, the same anchor may lead to another. */
async function isRenumbered(
  timeline: Timeline,
  reading: PastReading,
  { path, moment, anchor }: Target,
  pathNow: string,
): Promise<boolean> {
  if (anchor === undefined) return false;
  const pages = await Promise.all([timeline.pageAt(path, moment), timeline.pageAt(pathNow, 0)]);
  const [before = 0, now] = pages.map((page) => page && reading.countOfHeading(page, anchor));
  return before > 1 && now !== before;
}

/** A page that has gone to an archive, or to an old version's folder, may no longer be what a page of today means. */
function isPutAway(page: string, from: string, to: string): boolean {
  if (ARCHIVE.test(to) && !ARCHIVE.test(from) && !ARCHIVE.test(page)) return true;
  const known = new Set([...editionsIn(page), ...editionsIn(from)]);
  const added = editionsIn(to).filter((name) => !known.has(name));
  return added.some((name) => /\d/.test(name) || editionsIn(from).length > 0);
}

/** A similar name needs the old text to show for it, even if it came as the old one went. */
async function refutes(
  timeline: Timeline,
  reading: PastReading,
  { path, step, section }: Extract<Trail<{ section?: Section }>, { kind: "lost" }>,
  guess: Place,
): Promise<boolean> {
  const [old, now] = await Promise.all([timeline.pageAt(path, step + 1), timeline.pageAt(guess.path, 0)]);
  if (!old || !now) return false;
  const phrases = section?.whole() ?? phrasesOfPage(old);
  const guessed = (section && reading.sectionWith(now, guess.anchor ?? "")?.whole()) ?? phrasesOfPage(now);
  return phrases.size > 0 && shareIn(phrases, guessed) < KEPT_BY_GUESS;
}
