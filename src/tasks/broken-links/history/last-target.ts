import { headingKeysIn } from "../anchors/heading-index.js";
import { looseKey } from "../anchors/slugs.js";
import { weaklyCached } from "../cached.js";
import type { Link } from "../page/links.js";
import type { Page } from "../page/pages.js";
import { isMarkdown } from "../paths.js";
import type { Fault } from "../readings/reading.js";
import { followFile, type Move } from "./follow-file.js";
import { type Stay, staysOf } from "./link-past.js";
import type { PastReading } from "./past-reading.js";
import type { Timeline } from "./timeline.js";

/** A link that is dead now, and the page that has it. */
export type Dead = { page: string; link: Link; fault: Fault };

/** Where a link led at a moment. `anchor` is given if the page there had it. `moves` are those of the link since. */
export type Target = { path: string; moment: number; anchor?: string; moves: Move[] };

/** `mayBeOlder` is set if the search ran into the end of the timeline. */
export type Search = { target?: Target; mayBeOlder: boolean };

const keysOf = weaklyCached(({ text }: Page) => headingKeysIn(text));

/** Finds the last moment at which a link worked. If its anchor never did, that is the last at which its path did. */
export async function findLastTarget(timeline: Timeline, reading: PastReading, dead: Dead): Promise<Search> {
  const { link, fault } = dead;
  const anchor = fault.kind === "no anchor" ? fault.fragment : link.destination.fragment;
  const moves: Move[] = [];
  let ofPath: Target | undefined;
  let last: Stay | undefined;
  for await (const stay of staysOf(timeline, dead)) {
    const isRewritten = stay.link.written !== link.written;
    if (isRewritten && fault.kind === "no page") return { target: ofPath, mayBeOlder: false };
    if (last && stay.page !== last.page && !isRewritten) moves.push({ kind: "linkMoved", step: last.oldest });
    last = stay;
    const candidates = [...reading.candidatesFor(stay), ...(fault.kind === "no anchor" ? [fault.path] : [])];
    const readsTexts = anchor !== "" || reading.readsFrontMatter(stay);
    for (const moment of await momentsOf(timeline, stay, candidates, readsTexts)) {
      const needsAnchor = ofPath !== undefined || fault.kind === "no anchor";
      if (needsAnchor && !(await mayHaveAnchor(timeline, candidates, moment, anchor))) continue;
      const path = await reading.targetAt(stay, candidates, moment);
      if (path === undefined) continue;
      // The link works now by these rules, so something that they leave out is what breaks it.
      if (moment === 0 && fault.kind === "no page") return { mayBeOlder: false };
      if (moment === 0) continue;
      if (!(await wasLink(timeline, stay, moment))) return { target: ofPath, mayBeOlder: false };
      const target = { path, moment, moves: [...moves] };
      if (anchor === "" || !isMarkdown(path)) return { target: ofPath ?? target, mayBeOlder: false };
      if (fault.kind === "no page") ofPath ??= target;
      const page = await timeline.pageAt(path, moment);
      if (!page || !reading.anchorsIn(page).has(anchor)) continue;
      // Whoever changed the path may have meant another page.
      const isMeant = !isRewritten || (await leadsTo(timeline, target, fault.path));
      return { target: isMeant ? { ...target, anchor } : undefined, mayBeOlder: false };
    }
  }
  return { target: ofPath, mayBeOlder: last?.oldest === timeline.steps.length };
}

/** The last moment of a stay, and each one before a change that could have broken the link. Newest first. */
async function momentsOf(
  timeline: Timeline,
  { newest, oldest }: Stay,
  candidates: readonly string[],
  readsTexts: boolean,
): Promise<number[]> {
  const ofEach = [...new Set(candidates)].map(async (path) => {
    const changes = timeline.changesOf(path).filter(({ step, before }) => before && step >= newest && step < oldest);
    if (!readsTexts || !isMarkdown(path)) return changes.filter(({ after }) => !after).map(({ step }) => step + 1);
    const moments = changes.map(({ step }) => step + 1);
    const toRead = moments.slice(0, await timeline.mostVersions(path, moments[0] ?? 0));
    // Asked for together, they come in one fetch.
    await Promise.all(toRead.map((moment) => timeline.pageAt(path, moment)));
    return toRead;
  });
  return [...new Set([newest, ...(await Promise.all(ofEach)).flat()])].sort((a, b) => a - b);
}

/** It needs no parser, and rules out nearly every version. */
async function mayHaveAnchor(
  timeline: Timeline,
  candidates: readonly string[],
  moment: number,
  anchor: string,
): Promise<boolean> {
  const pages = await Promise.all(candidates.filter(isMarkdown).map((path) => timeline.pageAt(path, moment)));
  return pages.some((page) => page && keysOf(page).has(looseKey(anchor)));
}

async function wasLink(timeline: Timeline, { page, link, replaces = link }: Stay, moment: number): Promise<boolean> {
  const links = (await timeline.pageAt(page, moment))?.links().links ?? [];
  return links.some(({ written }) => written === replaces.written);
}

async function leadsTo(timeline: Timeline, { path, moment }: Target, now: string): Promise<boolean> {
  const trail = await followFile(timeline, path, moment);
  return trail.kind === "found" && trail.path === now;
}
