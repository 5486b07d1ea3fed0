import { posix } from "node:path";
import type { FileChange } from "../../../index.js";
import { weaklyCached } from "../cached.js";
import { FRONT_MATTER, frontMatterOf } from "../page/front-matter.js";
import type { Page } from "../page/pages.js";
import { folderOf, isMarkdown } from "../paths.js";
import { areSeparate, isCommon } from "../repair/moved-files.js";
import { isSameKind, neighboursOf } from "./neighbours.js";
import { areRelated, type Phrases, phrasesIn, shareIn, without, wordsIn } from "./phrases.js";
import { nameOf, type Timeline } from "./timeline.js";

// Git calls any two files a rename if they are half alike, as two pages made from one template are. We ask for more.

/** Of a step that changes more files than this, only the likeliest are read. */
export const MOST_FILES_READ = 300;
/** Shares of the old file's own phrases: for a move, for a new name or title, and for a part that went elsewhere. */
const KEPT = 0.6;
const KEPT_IF_RELABELLED = 0.8;
const SPLIT_OFF = 0.2;
/** With less of the old text than this, the new file is another one that took it in. */
const INHERITED = 0.3;
const FEWEST_PHRASES_UNDER_NEW_TITLE = 8;
export const NOT_TEXT = /\.(?:png|jpe?g|gif|webp|avif|ico|pdf|zip|gz|mp[34]|webm|mov|woff2?|ttf)$/i;
const TITLE = /^#{1,6}[ \t]+(.*)|^(\S.*)\r?\n(?:===|---).*/m;
const OPENING_COMMENT = /^(?:\s*(?:\/\*[\s\S]*?\*\/|(?:\/\/|#|--|;).*))*/;

type Content = { title?: string; phrases: Phrases };

/** The file that a step made of this one, if there is exactly one. */
export async function renamedTo(timeline: Timeline, step: number, path: string): Promise<string | undefined> {
  const changes = timeline.changesIn(step);
  const id = changes.find((change) => change.path === path)?.before;
  const added = changes.filter((change) => !change.before && isSameKind(change.path, path));
  const copies = added.filter(({ after }) => after === id).map((change) => change.path);
  if (copies.length === 0) return NOT_TEXT.test(path) ? undefined : renamedWithEdits(timeline, step, path, added);

  const twins = changes.filter(({ before, after }) => before === id && !after).map((change) => change.path);
  const copy = closest(path, copies);
  if (copy === undefined || (twins.length > 1 && closest(copy, twins) !== path)) return undefined;
  if (NOT_TEXT.test(path) || isPlainMove(path, copy)) return copy;
  const page = await timeline.pageAt(path, step + 1);
  if (!page) return copy;
  // An empty file or a placeholder is the same as many others.
  const neighbours = await neighboursOf(timeline, step, path, copy);
  const isCommonText = neighbours.some((other) => other.page.text === page.text && !twins.includes(other.path));
  return isCommonText || phrasesIn(page.text).size === 0 ? undefined : copy;
}

async function renamedWithEdits(
  timeline: Timeline,
  step: number,
  path: string,
  added: readonly FileChange[],
): Promise<string | undefined> {
  const paths = added.map((change) => change.path);
  const toRead = paths.length > MOST_FILES_READ ? paths.filter((each) => nameOf(each) === nameOf(path)) : paths;
  if (toRead.length === 0 || toRead.length > MOST_FILES_READ) return undefined;
  const [oldPage, ...pages] = await Promise.all([
    timeline.pageAt(path, step + 1),
    ...toRead.map((each) => timeline.pageAt(each, step)),
  ]);
  if (!oldPage) return undefined;
  const old = contentOf(path, oldPage);
  const files = toRead.flatMap((each, at) => (pages[at] ? [{ path: each, ...contentOf(each, pages[at]) }] : []));
  const alike = files.filter(({ phrases }) => shareIn(old.phrases, phrases) >= KEPT);
  const namesakes = alike.filter((file) => nameOf(file.path) === nameOf(path)).map((file) => file.path);
  const best = alike.length === 1 ? alike[0] : alike.find((file) => file.path === closest(path, namesakes));
  if (!best || shareIn(best.phrases, old.phrases) < INHERITED) return undefined;

  const neighbours = await neighboursOf(timeline, step, path, best.path);
  const boilerplate = neighbours.map((each) => contentOf(each.path, each.page).phrases);
  const own = without(old.phrases, boilerplate);
  const lost = without(own, [best.phrases]);
  const isSplit = files.some(({ phrases }) => shareIn(lost, phrases) * lost.size >= SPLIT_OFF * own.size);
  const needed = shareToKeep(isPlainMove(path, best.path), old, best, own);
  return shareIn(own, best.phrases) >= needed && !isSplit ? best.path : undefined;
}

/** With a new name and a new title, one replaced sentence may be all that tells two pages of a template apart. */
function shareToKeep(keepsName: boolean, old: Content, now: Content, own: Phrases): number {
  const keepsTitle = old.title === now.title || areRelated(old.title ?? "", now.title ?? "");
  if (keepsName && keepsTitle) return KEPT;
  if (keepsName || keepsTitle) return KEPT_IF_RELABELLED;
  return own.size < FEWEST_PHRASES_UNDER_NEW_TITLE ? Number.POSITIVE_INFINITY : 1;
}

function isPlainMove(from: string, to: string): boolean {
  const keepsFolderName = posix.basename(folderOf(from)) === posix.basename(folderOf(to));
  const isIndex = nameOf(from) === nameOf(folderOf(from));
  return nameOf(from) === nameOf(to) && (!isCommon(from) || keepsFolderName || isIndex) && !areSeparate(from, to);
}

/** The one path that ends most like this one, as after a move of its folder. */
function closest(path: string, others: readonly string[]): string | undefined {
  const names = path.split("/").reverse();
  const likeness = others.map((other) => {
    const differs = other
      .split("/")
      .reverse()
      .findIndex((name, depth) => name !== names[depth]);
    return differs < 0 ? names.length : differs;
  });
  const most = likeness.reduce((best, each) => Math.max(best, each), 0);
  const [only, another] = others.filter((_, at) => likeness[at] === most);
  return another === undefined ? only : undefined;
}

function contentOf(path: string, page: Page): Content {
  return isMarkdown(path) ? contentOfPage(page) : contentOfCode(page);
}

const contentOfPage = weaklyCached(({ text }: Page): Content => {
  const body = text.replace(FRONT_MATTER, "");
  const [heading = "", marked, underlined] = TITLE.exec(body) ?? [];
  const title = frontMatterOf(text, ["title"])?.title?.[0] ?? marked ?? underlined ?? "";
  return { title: wordsIn(title).join(" "), phrases: phrasesIn(body.replace(heading, "")) };
});

const contentOfCode = weaklyCached(
  ({ text }: Page): Content => ({
    phrases: phrasesIn(text.replace(OPENING_COMMENT, "")),
  }),
);
