import type { Link } from "../page/links.js";
import type { Page } from "../page/pages.js";
import { isMarkdown } from "../paths.js";
import { homeAfter } from "./follow-file.js";
import { wordsIn } from "./phrases.js";
import { MOST_FILES_READ } from "./renames.js";
import { only } from "./sections.js";
import { nameOf, type Timeline } from "./timeline.js";

/**
 * The moments, from `newest` back to `oldest`, at which one page had a link. With `replaces`, the commits have that link
 * in its place.
 */
export type Stay = { page: string; link: Link; newest: number; oldest: number; replaces?: Link };

type Holder = Pick<Stay, "page" | "link">;

/** A shorter line, such as one of a table of contents, may well be written anew on another page. */
const FEWEST_WORDS_AROUND = 5;

/**
 * Where a link has stood, newest first, back to when it was written. It is followed through a rename of its page, a
 * move of its sentence to another page, and a change of its path that kept the anchor.
 */
export async function* staysOf(timeline: Timeline, start: Holder): AsyncGenerator<Stay> {
  let newest = 0;
  for (let holder: Holder | undefined = start; holder; ) {
    const { oldest, isArrival } = await oldestMoment(timeline, holder, newest);
    // A repair that is not merged yet is in no commit, but its target may move on like any other.
    const replaces = isArrival && oldest === 0 ? await linkReplacedBy(timeline, holder) : undefined;
    if (replaces) {
      const committed = await oldestMoment(timeline, { page: holder.page, link: replaces }, 1);
      yield { ...holder, newest, oldest: committed.oldest, replaces };
      return;
    }
    yield { ...holder, newest, oldest };
    holder = isArrival ? await cameFrom(timeline, oldest, holder) : undefined;
    newest = oldest + 1;
  }
}

/** `isArrival` is false where we stopped looking. */
async function oldestMoment(
  timeline: Timeline,
  { page, link }: Holder,
  newest: number,
): Promise<{ oldest: number; isArrival: boolean }> {
  const changes = timeline.changesOf(page).filter(({ step }) => step >= newest);
  const most = await timeline.mostVersions(page, newest);
  const hadLink = await Promise.all(
    changes.slice(0, most).map(async ({ step }) => mentions(await timeline.pageAt(page, step + 1), link.written)),
  );
  const arrival = changes[hadLink.indexOf(false)];
  return { oldest: (arrival ?? changes[most])?.step ?? timeline.steps.length, isArrival: arrival !== undefined };
}

/** It needs no parser, and so is also true of a destination in code. */
function mentions(page: Page | undefined, written: string): boolean {
  const text = page?.text ?? "";
  for (let at = text.indexOf(written); at >= 0; at = text.indexOf(written, at + 1)) {
    if (/[(<"'\s=:]/.test(text[at - 1] ?? "") && /[)>"'\s]/.test(text[at + written.length] ?? " ")) return true;
  }
  return false;
}

/** The link of the newest commit that has given way to this one, in a line that is otherwise the same. */
async function linkReplacedBy(timeline: Timeline, { page, link }: Holder): Promise<Link | undefined> {
  const [now, committed] = await Promise.all([timeline.pageAt(page, 0), timeline.pageAt(page, 1)]);
  const arrived = now?.links().links.find(({ written }) => written === link.written);
  if (!now || !committed || !arrived) return undefined;
  const line = lineAround(now, arrived);
  return committed.links().links.find((old) => lineAround(committed, old) === line && !mentions(now, old.written));
}

async function cameFrom(timeline: Timeline, step: number, { page, link }: Holder): Promise<Holder | undefined> {
  const after = await timeline.pageAt(page, step);
  const arrived = after?.links().links.find(({ written }) => written === link.written);
  if (!after || !arrived) return undefined;
  const line = lineAround(after, arrived);
  const found = pagesToSearch(timeline, step, page).map(async (path) => {
    const before = await timeline.pageAt(path, step + 1);
    const old = before && earlierForm(before, arrived, line);
    // A copy, such as a translation, is meant to link to its own neighbours.
    if (!old || mentions(await timeline.pageAt(path, step), old.written)) return [];
    const change = timeline.changesOf(path).find((each) => each.step === step);
    const isSamePage = path === page || (change !== undefined && (await homeAfter(timeline, change)) === page);
    return [{ page: path, link: old, isSamePage, isSameLine: lineAround(before, old) === line }];
  });
  const holders = (await Promise.all(found)).flat();
  const isSentence = wordsIn(line).length - wordsIn(arrived.quote).length >= FEWEST_WORDS_AROUND;
  const samePage = holders.filter(({ isSamePage }) => isSamePage);
  const holder = only(samePage.length > 0 ? samePage : holders.filter(({ isSameLine }) => isSameLine && isSentence));
  return holder && { page: holder.page, link: holder.link };
}

function pagesToSearch(timeline: Timeline, step: number, page: string): string[] {
  const changes = timeline.changesIn(step).filter(({ path, before }) => before && isMarkdown(path));
  const id = timeline.changesOf(page).find((change) => change.step === step)?.after;
  const exact = changes.filter(({ before }) => before === id);
  const likely =
    changes.length > MOST_FILES_READ ? changes.filter(({ path }) => nameOf(path) === nameOf(page)) : changes;
  return (exact.length > 0 ? exact : likely).slice(0, MOST_FILES_READ).map(({ path }) => path);
}

/** The same destination, or else one with the same anchor in a line that is otherwise the same. */
function earlierForm(page: Page, { written, destination: { fragment } }: Link, line: string): Link | undefined {
  if (!page.text.includes(fragment === "" ? written : written.slice(written.indexOf("#")))) return undefined;
  const { links } = page.links();
  const isRewritten = (link: Link): boolean =>
    fragment !== "" && link.destination.fragment === fragment && lineAround(page, link) === line;
  return links.find((link) => link.written === written) ?? links.find(isRewritten);
}

/** The words of a link's line, without any destination. */
function lineAround({ text }: Page, { start, written }: Link): string {
  const end = text.indexOf("\n", start);
  const before = text.slice(text.lastIndexOf("\n", start) + 1, start);
  return wordsIn(before + text.slice(start + written.length, end < 0 ? undefined : end)).join(" ");
}
