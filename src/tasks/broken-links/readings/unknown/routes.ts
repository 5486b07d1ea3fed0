import { posix } from "node:path";
import { lazy } from "../../cached.js";
import { climbsOut, folderOf, foldersAbove, isMarkdown, isRoute, join, withoutExtension } from "../../paths.js";
import { basesOf } from "../../sites/site-index.js";

/**
 * A way of reading under which a link that is dead on GitHub works. With a `base`, paths that start with it lead into
 * `folder`; the base "" is for paths with no leading slash. With none, the pages in `folder` link to routes.
 */
export type Habit = { folder: string; base?: string };
export type Explanation = Habit & { target: string };

export const STATIC_FOLDERS = ["public", "static"];
const PAGE = /\.(?:md|mdx|markdown|mdoc|rst|adoc|ipynb|html?|njk|qmd)$/i;
/** Zola and the bundlers have a sign for the top of the content. */
const ALIAS = /^[@~]\//;

/** What generators leave of a path in its address: no extension, index name, order numbers, groups or capitals. */
export function routeOf(path: string): string {
  return path
    .replace(PAGE, "")
    .replace(/(?<=^|\/)(?:\d+[-._](?=\p{L})|\([\w-]+\)\/)/gu, "")
    .toLowerCase()
    .replace(/(?:^|\/)(?:_?index|readme|\+?page)$|\/$/, "");
}

/** A repository's files as any site might serve them. */
export class Routes {
  private readonly all = lazy(() => new Set(this.paths.flatMap((path) => [path, ...foldersAbove(path)])));
  private readonly names = lazy(() => new Set(this.paths.map((path) => posix.basename(path))));
  private readonly folders = lazy(() => new Set([...this.pages().keys()].flatMap(foldersAbove)));
  private readonly pages = lazy(() => {
    const pages = this.paths.filter((path) => PAGE.test(path));
    return new Map(pages.reverse().map((path) => [routeOf(path), path]));
  });

  constructor(private readonly paths: readonly string[]) {}

  exists(path: string): boolean {
    return this.all().has(path);
  }

  hasNamesake(path: string): boolean {
    return this.names().has(posix.basename(path));
  }

  hasPagesBeside(path: string): boolean {
    return this.folders().has(folderOf(routeOf(path)));
  }

  /** The file that answers at a path. A translation named `setup.fr.mdx` links to others of its language. */
  at(path: string, from: string): string | undefined {
    if (climbsOut(path)) return undefined;
    if (isMarkdown(path)) return this.exists(path) ? path : undefined;
    const language = /\.[a-z]{2}(?:-\w+)?(?=\.\w+$)/.exec(from)?.[0].toLowerCase() ?? "";
    const page = this.pages().get(routeOf(path) + language) ?? this.pages().get(routeOf(path));
    return page ?? (this.exists(path) && !isRoute(path) ? path : undefined);
  }

  /** Every way in which a site might make a link work. */
  explain(page: string, written: string): Explanation[] {
    const path = withoutAlias(written);
    const attempts: [Habit, string][] = [];
    if (path.startsWith("/")) {
      const tops = foldersAbove(page).flatMap((each) => [each, ...STATIC_FOLDERS.map((name) => join(each, name))]);
      for (const folder of tops) {
        for (const base of basesOf(path)) attempts.push([{ folder, base }, join(folder, path.slice(base.length))]);
      }
    } else {
      // A page may be served as `guide.html` or as `guide/`, which puts its links one folder deeper.
      const starts = isMarkdown(path) ? [] : [folderOf(page), withoutExtension(page)];
      for (const start of starts) attempts.push([{ folder: folderOf(page) }, join(start, path)]);
      const tops = path.startsWith("../") ? [] : foldersAbove(page).slice(1, -1);
      for (const folder of tops) attempts.push([{ folder, base: "" }, join(folder, path)]);
    }
    return attempts.flatMap(([habit, file]) => {
      const target = this.at(file, page);
      return target === undefined ? [] : { ...habit, target };
    });
  }
}

export function withoutAlias(path: string): string {
  return path.replace(ALIAS, "/");
}
