import { posix } from "node:path";
import type { Files } from "../../../index.js";
import { cached, lazy } from "../cached.js";
import { resolvePath } from "../page/destination.js";
import { frontMatterOf } from "../page/front-matter.js";
import { type Pages, textIfAny } from "../page/pages.js";
import { climbsOut, folderOf, foldersAbove, isInside, isMarkdown, isRoute, join, withoutExtension } from "../paths.js";
import { basesOf } from "../sites/site-index.js";

/**
 * A way of reading under which a link that is dead on GitHub works. With a `base`, paths that start with it lead into
 * `folder`; the base "" is for paths with no leading slash. With none, the pages in `folder` link to routes.
 */
export type Habit = { folder: string; base?: string };
export type Explanation = Habit & { target: string };

type Vote = { page: string; path: string; explanations: Explanation[]; worksOnGitHub: boolean };

const PAGE = /\.(?:md|mdx|markdown|mdoc|rst|adoc|ipynb|html?|njk|qmd)$/i;
const ADDRESS_KEYS = ["slug", "id", "url", "path", "permalink", "aliases", "redirect_from", "redirects"];
const STATIC_FOLDERS = ["public", "static"];
/** One link is as likely to be a mistake. */
const FEWEST_LINKS = 2;
/** Routes that are fewer than this share of a folder's links to its pages are mistakes too. */
const LEAST_SHARE = 0.2;

/** What generators leave of a path in its address: no extension, index name, order numbers, groups or capitals. */
export function routeOf(path: string): string {
  return path
    .replace(PAGE, "")
    .replace(/(?<=^|\/)(?:\d+[-._](?=\p{L})|\([\w-]+\)\/)/gu, "")
    .toLowerCase()
    .replace(/(?:^|\/)(?:_?index|readme|\+?page)$|\/$/, "");
}

/** Learns from a repository's own links how its pages are read, where no config says so. */
export class Habits {
  private readonly all = lazy(() => new Set(this.paths.flatMap((path) => [path, folderOf(path)])));
  private readonly routes = lazy(
    () =>
      new Map(
        this.paths
          .filter((path) => PAGE.test(path))
          .reverse()
          .map((path) => [routeOf(path), path]),
      ),
  );

  constructor(
    private readonly files: Files,
    private readonly paths: readonly string[],
    private readonly pages: Pages,
    private readonly neighboursIn: (folder: string) => readonly string[],
  ) {}

  /** The habits of the pages around this one that hold for it too. */
  async of(page: string): Promise<Habit[]> {
    return (await this.among(this.neighboursIn(folderOf(page)))).filter(({ folder, base }) =>
      isInside(pagesFolder(folder, base), page),
    );
  }

  /** The file that answers at a path inside the repository, as a site would have it. */
  at(path: string): string | undefined {
    if (climbsOut(path)) return undefined;
    const route = isRoute(path) || isMarkdown(path) || this.routes().has(routeOf(path));
    return (
      (route ? this.routes().get(routeOf(path)) : undefined) ??
      (this.all().has(path) && !isRoute(path) ? path : undefined)
    );
  }

  /** Every way in which a site might make a link work. */
  explain(page: string, path: string): Explanation[] {
    const found: Explanation[] = [];
    const attempt = (habit: Habit, file: string): void => {
      const target = this.at(file);
      if (target !== undefined) found.push({ ...habit, target });
    };
    if (path.startsWith("/")) {
      for (const folder of foldersAbove(page).flatMap((each) => [
        each,
        ...STATIC_FOLDERS.map((name) => join(each, name)),
      ])) {
        for (const base of basesOf(path)) attempt({ folder, base }, join(folder, path.slice(base.length)));
      }
      return found;
    }
    if (!isMarkdown(path)) {
      // A page may be served as `guide.html` or as `guide/`, which puts its links one folder deeper.
      for (const from of [folderOf(page), withoutExtension(page)])
        attempt({ folder: folderOf(page) }, join(from, path));
    }
    for (const folder of path.startsWith("../") ? [] : foldersAbove(page).slice(1, -1))
      attempt({ folder, base: "" }, join(folder, path));
    return found;
  }

  /** A site may take a picture from a folder that we know nothing of. */
  async hasNamesake(file: string): Promise<boolean> {
    return this.names().has(posix.basename(file));
  }

  /**
   * Whether a route that leads to no file is dead. It is not if the site has pages from elsewhere at that place, or a
   * page's front matter may give it that address. `file` is where its source would be.
   */
  async isSurelyMissing(page: string, path: string, file: string): Promise<boolean> {
    const neighbours = this.neighboursIn(folderOf(page));
    const [votes, habits] = [await this.votesAmong(neighbours), await this.of(page)];
    const start = (link: string): string => (link.startsWith("/") ? folderOf(link.replace(/\/$/, "")) : "relative");
    const alike = votes.filter((vote) => isRoute(vote.path) && !vote.worksOnGitHub && start(vote.path) === start(path));
    const count = (works: boolean): number =>
      new Set(alike.filter((vote) => vote.explanations.length > 0 === works).map((vote) => vote.path)).size;
    const holds = (folder: string): boolean => isInside(folder, file) && this.folders().has(routeOf(folderOf(file)));
    if (!habits.some(({ folder }) => holds(folder)) || count(true) < Math.max(1, count(false))) return false;
    return !(await this.namedAmong(neighbours)).has(posix.basename(routeOf(file)));
  }

  private readonly names = lazy(() => new Set(this.paths.map((path) => posix.basename(path))));
  private readonly folders = lazy(() => new Set([...this.routes().keys()].flatMap(foldersAbove)));

  /** The last parts of the addresses that pages give themselves in their front matter. */
  private readonly namedAmong = cached(async (pages: readonly string[]) => {
    const texts = await Promise.all(pages.map(async (path) => (await textIfAny(this.files, path)) ?? ""));
    const addresses = texts.flatMap((text) => Object.values(frontMatterOf(text, ADDRESS_KEYS) ?? {}).flat());
    return new Set(addresses.map((address = "") => posix.basename(routeOf(address))));
  });

  private readonly votesAmong = cached(async (pages: readonly string[]) =>
    (await Promise.all(pages.map(this.votesOf))).flat(),
  );

  private readonly votesOf = cached(async (page: string): Promise<Vote[]> => {
    const links = (await this.pages.read(this.files, page))?.links().links ?? [];
    return [...new Set(links.map(({ destination }) => destination.path))].filter(Boolean).map((path) => {
      const worksOnGitHub = this.all().has(resolvePath(page, path));
      return { page, path, worksOnGitHub, explanations: worksOnGitHub ? [] : this.explain(page, path) };
    });
  });

  private readonly among = cached(async (pages: readonly string[]): Promise<Habit[]> => {
    const votes = await this.votesAmong(pages);
    const supporters = new Map<string, { habit: Habit; votes: Vote[] }>();
    for (const vote of votes) {
      for (const { folder, base } of vote.explanations) {
        // A picture that is found one folder deeper is as likely to have one "../" too many.
        if (base === undefined && !isRoute(vote.path)) continue;
        for (const each of base === undefined ? [folder, ...foldersAbove(folder)] : [folder]) {
          const key = JSON.stringify([each, base]);
          if (!supporters.has(key)) supporters.set(key, { habit: { folder: each, base }, votes: [] });
          supporters.get(key)?.votes.push(vote);
        }
      }
    }
    const plain = votes.filter(({ worksOnGitHub }) => worksOnGitHub);
    return [...supporters.values()]
      .filter(({ habit, votes: own }) => isEstablished(habit, [...new Set(own)], plain))
      .map(({ habit }) => habit);
  });
}

/** Static files lie beside the pages that use them. */
function pagesFolder(folder: string, base: string | undefined): string {
  return base !== undefined && STATIC_FOLDERS.some((name) => `/${folder}`.endsWith(`/${name}`))
    ? folderOf(folder)
    : folder;
}

/** `plain` are the links that work on GitHub, which speak against a habit if they have its form. */
function isEstablished({ folder, base }: Habit, votes: Vote[], plain: Vote[]): boolean {
  if (new Set(votes.map(({ path }) => path)).size < FEWEST_LINKS) return false;
  const against = (hasForm: (vote: Vote) => boolean): number =>
    plain.filter((vote) => isInside(folder, vote.page) && hasForm(vote)).length;
  if (base === undefined) {
    // The habit of one folder says nothing of those around it.
    const inner = new Set(votes.map(({ page }) => page.slice(folder.length + 1).replace(/(?<=\/).*/, "")));
    const isOwn = inner.size > 1 || votes.some(({ page }) => folderOf(page) === folder);
    return isOwn && votes.length >= LEAST_SHARE * (votes.length + against(({ path }) => isMarkdown(path)));
  }
  if (base !== "") return votes.length >= against(({ path }) => path.startsWith("/"));
  // One page whose links all start a folder higher has just been moved.
  return (
    new Set(votes.map(({ page }) => page)).size > 1 &&
    votes.length > against(({ page, path }) => folderOf(page) !== folder && isMarkdown(path))
  );
}
