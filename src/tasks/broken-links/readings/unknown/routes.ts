import { posix } from "node:path";
import { cached, lazy } from "../../cached.js";
import { groupBy } from "../../group-by.js";
import {
  climbsOut,
  folderOf,
  foldersAbove,
  isMarkdown,
  isRoute,
  join,
  withFolders,
  withoutExtension,
} from "../../paths.js";
import { basesOf } from "../../sites/site-index.js";

/**
 * A way of reading under which a link that is dead on GitHub works. With a `base`, paths that start with it lead into
 * `folder`; the base "" is for paths with no leading slash. With none, the pages in `folder` link to routes.
 */
export type Habit = { folder: string; base?: string };
export type Explanation = Habit & { target: string };

/** The file that a link would mean under a habit. */
type Candidate = { habit: Habit; file: string };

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
  private readonly all = lazy(() => withFolders(this.paths));
  private readonly children = lazy(() => groupBy(this.all(), folderOf));
  private readonly names = lazy(() => new Set(this.paths.map((path) => posix.basename(path))));
  private readonly folders = lazy(() => new Set([...this.pages().keys()].flatMap(foldersAbove)));
  private readonly pages = lazy(() => {
    const pages = this.paths.filter((path) => PAGE.test(path));
    return new Map(pages.reverse().map((path) => [routeOf(path), path]));
  });
  // Many pages link to the same few, and each link is tried under many habits.
  private readonly routeAt = cached(routeOf);
  private readonly languageOf = cached(
    (page: string) => /\.[a-z]{2}(?:-\w+)?(?=\.\w+$)/.exec(page)?.[0].toLowerCase() ?? "",
  );

  constructor(private readonly paths: readonly string[]) {}

  exists(path: string): boolean {
    return path === "" || this.all().has(path);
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
    const route = this.routeAt(path);
    const page = this.pages().get(route + this.languageOf(from)) ?? this.pages().get(route);
    return page ?? (this.exists(path) && !isRoute(path) ? path : undefined);
  }

  /** Every way in which a site might make a link work. */
  explain(page: string, written: string): Explanation[] {
    const path = withoutAlias(written);
    const candidates = path.startsWith("/") ? this.candidatesFromTop(page, path) : candidatesBeside(page, path);
    const explanations: Explanation[] = [];
    for (const { habit, file } of candidates) {
      const target = this.at(file, page);
      if (target !== undefined) explanations.push({ ...habit, target });
    }
    return explanations;
  }

  private candidatesFromTop(page: string, path: string): Candidate[] {
    return basesOf(path).flatMap((base) => {
      const rest = path.slice(base.length);
      // Nearly all of the candidates would fail at their first name.
      const first = this.routeAt(rest.split("/")[0] ?? "");
      const tops = this.topsAbove(folderOf(page)).filter((folder) => first === "" || this.namesIn(folder).has(first));
      return tops.map((folder) => ({ habit: { folder, base }, file: join(folder, rest) }));
    });
  }

  /** What a folder holds, as routes name it. A folder such as `(guides)` only groups what is in it. */
  private readonly namesIn: (folder: string) => Set<string> = cached((folder) => {
    const names = (this.children().get(folder) ?? []).flatMap((path) =>
      /\/\([\w-]+\)$/.test(path) ? [...this.namesIn(path)] : routeOf(posix.basename(path)),
    );
    return new Set(names.flatMap((name) => [name, name.replace(/\.[a-z]{2}(?:-\w+)?$/, "")]));
  });

  private readonly topsAbove = cached((folder: string) =>
    [folder, ...foldersAbove(folder)]
      .flatMap((each) => [each, ...STATIC_FOLDERS.map((name) => join(each, name))])
      .filter((each) => this.exists(each)),
  );
}

function candidatesBeside(page: string, path: string): Candidate[] {
  // A page may be served as `guide.html` or as `guide/`, which puts its links one folder deeper.
  const starts = isMarkdown(path) ? [] : [folderOf(page), withoutExtension(page)];
  const tops = path.startsWith("../") ? [] : foldersAbove(page).slice(1, -1);
  return [
    ...starts.map((start) => ({ habit: { folder: folderOf(page) }, file: join(start, path) })),
    ...tops.map((folder) => ({ habit: { folder, base: "" }, file: join(folder, path) })),
  ];
}

export function withoutAlias(path: string): string {
  return path.replace(ALIAS, "/");
}
