import ignore from "ignore";
import type { Files, Repo } from "../../index.js";
import { HeadingIndex } from "./anchors/heading-index.js";
import { cached, lazy } from "./cached.js";
import { groupBy } from "./group-by.js";
import { type DeclaredSite, type Options, readOptions } from "./options.js";
import type { Dialect } from "./page/mask-syntax.js";
import { Pages, textIfAny } from "./page/pages.js";
import { acceptingAnyPath, below, climbsOut, folderOf, foldersAbove, isInside, isMarkdown, join } from "./paths.js";
import { LinkHabits } from "./readings/unknown/link-habits.js";
import { Routes } from "./readings/unknown/routes.js";
import { NameIndex } from "./repair/similar-names.js";
import { sample } from "./sample.js";
import { findSites, type Sites } from "./sites/find-sites.js";
import { SiteIndex } from "./sites/site-index.js";
import { isTestOrVendored } from "./skip-test-data.js";

/** How many pages around one are looked at to learn how links are written there, or where an anchor went. */
const NEIGHBOURS = 300;

/**
 * What a run works out once for all of its pages. It reads the files as they were when the run began, which is safe
 * since a repair changes nothing but a destination. Those reads are no page's evidence, so each page reads again,
 * through its own `repo`, whatever its verdicts depend on.
 */
export class RepositoryFacts {
  readonly pages: Pages = new Pages((path) => this.dialectOf(path));
  readonly names: NameIndex = new NameIndex();
  readonly sites: SiteIndex[];
  readonly routes: Routes;
  readonly headings: () => HeadingIndex = lazy(() => new HeadingIndex(this.files));
  private readonly byContent: Map<string, SiteIndex[]>;

  private constructor(
    readonly files: Files,
    readonly paths: readonly string[],
    readonly options: Options,
    readonly found: Sites,
  ) {
    this.routes = new Routes(paths);
    this.sites = found.known.map((site) => new SiteIndex(site, files, paths));
    this.byContent = groupBy(this.sites, ({ site }) => new Set(site.content.map(({ folder }) => folder)));
  }

  static async open(repo: Repo, given: Record<string, unknown>): Promise<RepositoryFacts> {
    const options = await readOptions(given, repo);
    const paths = await repo.top.list("**", { all: true });
    const files = acceptingAnyPath(repo.top);
    return new RepositoryFacts(files, paths, options, await findSites(files, paths, options.sites));
  }

  /** The sites that a file is a source of. Where one site lies inside another's content, the inner one has it. */
  sitesOf(path: string): SiteIndex[] {
    if (this.sites.length === 0) return [];
    const isDeclared = (folder: string): boolean => this.options.sites.some((site) => site.folder === folder);
    const folder = foldersAbove(path).find(
      (each) => this.byContent.has(each) || this.found.unknown.includes(each) || isDeclared(each),
    );
    if (folder === undefined) return [];
    return (this.byContent.get(folder) ?? []).filter(({ mounts }) => mounts.sourceOf(path));
  }

  /** The pages in the widest folder around this one that holds few enough of them. */
  readonly neighboursIn: (folder: string) => readonly string[] = cached((folder) => {
    const around = [folder, ...foldersAbove(folder)];
    const widest = around.findLast((each) => (this.pagesBelow().get(each)?.length ?? 0) <= NEIGHBOURS);
    return this.pagesIn(widest ?? folder);
  });

  /** Whether git ignores a path, as it does for what a build writes. `files` record the evidence of the page being judged. */
  async isIgnored(files: Files, path: string): Promise<boolean> {
    if (climbsOut(path)) return false;
    for (const folder of foldersAbove(path)) {
      const rules = await textIfAny(files, join(folder, ".gitignore"));
      if (!rules) continue;
      const { ignored, unignored } = this.ignoreRules(rules).test(below(folder, path));
      if (ignored || unignored) return ignored;
    }
    return false;
  }

  habitsAround(page: string): LinkHabits {
    return this.habitsAmong(this.neighboursIn(folderOf(page)));
  }

  /** The result is cached by the pattern's identity, so pass a constant. */
  readonly pathsLike: (pattern: RegExp) => string[] = cached((pattern) =>
    this.paths.filter((path) => pattern.test(path)),
  );

  readonly goFilesByFolder: () => Map<string, string[]> = lazy(() =>
    groupBy(
      this.paths.filter((path) => path.endsWith(".go")),
      folderOf,
    ),
  );

  /** What the options say of the innermost folder around a page. */
  declaredFor(page: string): DeclaredSite | undefined {
    return foldersAbove(page)
      .map((folder) => this.options.sites.findLast((site) => site.folder === folder))
      .find(Boolean);
  }

  isInUnknownSite(path: string): boolean {
    return this.found.unknown.some((folder) => isInside(folder, path));
  }

  dialectOf(path: string): Dialect {
    const dialect = this.sitesOf(path)[0]?.site.dialect ?? {};
    return /\.mdx$/i.test(path) ? { ...dialect, jsx: true } : dialect;
  }

  private readonly habitsAmong = cached(
    (pages: readonly string[]) => new LinkHabits(this.files, this.pages, this.routes, pages),
  );

  private readonly ignoreRules = cached((rules: string) =>
    ignore({ ignorecase: false, allowRelativePaths: true }).add(rules),
  );

  private readonly pagesIn = cached((folder: string) => sample(this.pagesBelow().get(folder) ?? [], NEIGHBOURS));

  private readonly pagesBelow = lazy(() => {
    const isPlainPage = (path: string): boolean =>
      isMarkdown(path) && !isTestOrVendored(path) && this.sitesOf(path).length === 0;
    return groupBy(this.paths.filter(isPlainPage), foldersAbove);
  });
}
