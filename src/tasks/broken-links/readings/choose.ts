import { posix } from "node:path";
import { lazy } from "../cached.js";
import { FRONT_MATTER } from "../page/front-matter.js";
import { type Page, textIfAny } from "../page/pages.js";
import { folderOf, foldersAbove, isInside, isReadOnGitHub, isRoute, join } from "../paths.js";
import type { SiteIndex } from "../sites/site-index.js";
import { GitHubReading } from "./github.js";
import { type Context, type Fault, isFault, type Pointer, type Reading, unchecked, type Verdict } from "./reading.js";
import { SiteReading } from "./site.js";
import { UnknownSiteReading } from "./unknown-site.js";

/** Text that is copied into an issue, a changelog, a new project or a layout. */
const SHOWN_ELSEWHERE =
  /(?:^|\/)(?:(?:issue|pull_request|merge_request|discussion)_templates?[/.]|(?:\.changeset|changelog\.d|newsfragments|archetypes|_includes|_layouts|_partials|_snippets)\/)|^(?!docs?\/)(?:.*\/)?templates?\/.+\/|\{\{|[.-]template\.\w+$/i;
const PARTS_FOLDER = /(?:^|\/)\.?(?:includes?|snippets|partials)\//;
/** A part that hundreds of pages show has the same links on nearly all of them. */
const MOST_INCLUDERS = 20;

/** A link that is dead under every reading. `reading` is the one that got furthest. */
export type Dead = { kind: "dead"; fault: Fault; reading: Reading };

/** All the ways in which one page may be read. Make one for each judging. */
export class Readings {
  private constructor(
    private readonly context: Context,
    private readonly path: string,
    private readonly page: Page,
    /** How the page is read above all. Most links work here, and need no other reading. */
    private readonly first: Reading[],
  ) {}

  static async of(context: Context, path: string, page: Page): Promise<Readings> {
    const sites = context.project.sitesOf(path);
    const gitHub = new GitHubReading(context, path);
    if (sites.length === 0) {
      const includers = isReadOnGitHub(path) ? [] : await includersOf(context, path);
      return new Readings(context, path, page, includers.length > 0 ? includers : [gitHub]);
    }
    const onSites = await Promise.all(sites.map((index) => SiteReading.of(context, index, path)));
    const isShared = (await Promise.all(sites.map((index) => isSharedWithGitHub(index, path, page)))).includes(true);
    if (!isShared) return new Readings(context, path, page, onSites);
    return new Readings(context, path, page, isReadOnGitHub(path) ? [gitHub, ...onSites] : [...onSites, gitHub]);
  }

  async judge(link: Pointer): Promise<Exclude<Verdict, Fault> | Dead> {
    const faults: Dead[] = [];
    let doubt: Exclude<Verdict, Fault> | undefined;
    for (const group of [async () => this.first, this.others]) {
      for (const reading of await group()) {
        // To GitHub, a template's tag is no link at all.
        if (link.destination.helper && !reading.site) continue;
        const verdict = await reading.follow(link);
        if (verdict.kind === "works") return verdict;
        if (isFault(verdict)) faults.push({ kind: "dead", fault: verdict, reading });
        else doubt ??= verdict;
      }
      if (doubt) return doubt;
    }
    const dead =
      faults.find(({ fault }) => fault.kind === "no anchor") ??
      faults.find(
        ({ reading, fault }) => reading instanceof UnknownSiteReading && !reading.allowsRepair(link, fault),
      ) ??
      faults[0];
    return dead && !(await this.isShownElsewhere(link)) ? dead : unchecked("shownElsewhere");
  }

  /** The readings under which a repair has to work. None where we do not know how the page is read. */
  async forRepair(link: Pointer, { fault }: Dead): Promise<Reading[]> {
    const [main] = this.first;
    const all = [...this.first, ...(await this.others())];
    if (all.some((reading) => reading instanceof UnknownSiteReading && !reading.allowsRepair(link, fault))) return [];
    const { path } = link.destination;
    if (main instanceof GitHubReading) {
      // One link is too little to recognise a site by, but enough to leave alone.
      const mayWork =
        fault.kind === "no page" &&
        path.startsWith("/") &&
        !this.isDeclaredPlain() &&
        this.context.project
          .habits()
          .explain(this.path, path)
          .some(({ base }) => base === "/");
      return mayWork || (await this.isCopied(link)) ? [] : [main];
    }
    // A path that only GitHub follows still serves whoever reads the page there.
    if (fault.kind === "no page" && (await this.worksOnGitHub(link))) return [];
    return all.filter((reading) => reading.site || !link.destination.helper);
  }

  async worksOnGitHub(link: Pointer): Promise<boolean> {
    const verdict = link.destination.helper ? undefined : await this.gitHub().follow(link);
    return verdict?.kind === "works" && verdict.target !== undefined;
  }

  /** Only a site leaves out a definition that nothing uses: on GitHub, people read the source as well. */
  get isOnlyOnSites(): boolean {
    return this.first.every(({ site }) => site);
  }

  private readonly gitHub = lazy(() => new GitHubReading(this.context, this.path));

  /** These take a look at other pages, so they wait until a link is dead under the first. */
  private readonly others = lazy(async (): Promise<Reading[]> => {
    const { context, path, page } = this;
    const isInSite = context.project.sitesOf(path).length > 0;
    if (!isInSite && this.isOnlyOnSites) return [];
    const unknown = isInSite ? undefined : await UnknownSiteReading.of(context, path, page);
    return [...(await includersOf(context, path)), ...(unknown ? [unknown] : [])];
  });

  /** A README that is kept the same as a site's page would get its link back, or break that page. */
  private async isCopied({ quote }: Pointer): Promise<boolean> {
    for (const index of this.context.project.sites) {
      for (const twin of await twinsOf(this.context, index, this.path)) {
        if ((await textIfAny(this.context.files, twin))?.includes(quote)) return true;
      }
    }
    return false;
  }

  private isDeclaredPlain(): boolean {
    return this.context.project.options.sites.some(
      ({ folder, generator }) => generator === "github" && foldersAbove(this.path).includes(folder),
    );
  }

  private async isShownElsewhere({ destination }: Pointer): Promise<boolean> {
    const { files, project } = this.context;
    const sites = project.sitesOf(this.path);
    const isPart =
      SHOWN_ELSEWHERE.test(this.path) ||
      (PARTS_FOLDER.test(this.path) && project.sites.length + project.found.unknown.length > 0);
    if ((await includersOf(this.context, this.path)).length > 0) return false;
    if (sites.length > 0) {
      const isBuilt = (
        await Promise.all(sites.map(async (index) => (await index.addresses()).addressOf(this.path) !== undefined))
      ).includes(true);
      return !isBuilt && (isPart || posix.basename(this.path).startsWith("_"));
    }
    // rustdoc takes in Markdown from a crate's sources, and its links name items.
    const crate = /^(.*?)\/?(?<![^/])src\//.exec(this.path)?.[1];
    return (
      isPart || (crate !== undefined && isRoute(destination.path) && (await files.exists(join(crate, "Cargo.toml"))))
    );
  }
}

/** The readings of the pages that show this text as a part of their own. */
async function includersOf(context: Context, path: string): Promise<Reading[]> {
  const readings: Reading[] = [];
  for (const index of context.project.sites) {
    const includers = [...((await index.includers()).get(path) ?? [])];
    // A twin that is a symbolic link, or that the build copies in, shows this very text.
    for (const page of await twinsOf(context, index, path)) {
      const kind = await context.files.kind(page);
      if (
        kind === "link" ||
        (kind === undefined && (index.isUnwritten(page) || (await context.project.isIgnored(page))))
      )
        includers.push({ page, rebases: false });
    }
    for (const { page, rebases } of includers.slice(0, MOST_INCLUDERS)) {
      // Asked only to be evidence: the page may stop including the part.
      if ((await context.files.kind(page)) === "file") await context.files.size(page);
      readings.push(await SiteReading.of(context, index, page, rebases ? path : undefined));
    }
  }
  return readings;
}

/** The pages of a site that, going by their names, may be copies of a README or the like, or links to it. */
async function twinsOf({ project }: Context, index: SiteIndex, path: string): Promise<string[]> {
  if (
    !isReadOnGitHub(path) ||
    project.sitesOf(path).length > 0 ||
    !isInside(folderOf(path).replace(/^\.github$/, ""), index.site.content[0]?.folder ?? "")
  )
    return [];
  const nameOf = (file: string): string =>
    posix
      .parse(file)
      .name.toLowerCase()
      .replace(/^_?index$/, "readme");
  const addresses = await index.addresses();
  const pages = [...addresses.pages.map((source) => source.path), ...index.site.unwritten];
  const home = join(index.site.content[0]?.folder ?? "", "index.md");
  if (nameOf(path) === "readme") return [addresses.find("")?.path ?? home];
  return pages.filter((page) => nameOf(page) === nameOf(path));
}

/** Whether a site's source is as likely to be read on GitHub. */
async function isSharedWithGitHub({ addresses, generator }: SiteIndex, path: string, page: Page): Promise<boolean> {
  const address = (await addresses()).addressOf(path);
  const isPlain = !FRONT_MATTER.test(page.text);
  if (address === undefined || (isPlain && (generator.sharesPagesWithGitHub || folderOf(path) === ""))) return true;
  return isPlain && /(?:^|\/)README\.\w+$/.test(path) && /readme/i.test(address);
}
