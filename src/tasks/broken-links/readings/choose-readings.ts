import { lazy } from "../cached.js";
import { literalPath } from "../globs.js";
import { describeMistypedAddress } from "../page/destination.js";
import { FRONT_MATTER } from "../page/front-matter.js";
import type { Page } from "../page/pages.js";
import { below, folderOf, isReadOnGitHub, isRoute } from "../paths.js";
import type { SiteIndex } from "../sites/site-index.js";
import { GitHubReading } from "./github.js";
import {
  type BareLink,
  type Fault,
  isFault,
  type LinkStatus,
  type PageContext,
  type Reading,
  unchecked,
} from "./reading.js";
import { includersOf, isInCopyOnSite, mayBeShownElsewhere } from "./shown-elsewhere.js";
import { SiteReading } from "./site.js";
import { UnknownSiteReading } from "./unknown/reading.js";

/** A link that is dead under every reading. `reading` is the one that says most about it. */
export type DeadLink = { kind: "dead"; fault: Fault; reading: Reading };

/** All the ways in which one page may be read. Make a new one each time that a page is judged. */
export class Readings {
  private constructor(
    private readonly context: PageContext,
    private readonly path: string,
    private readonly page: Page,
    private readonly gitHub: GitHubReading,
    /** How the page is mainly read. Most links work here, and need no other reading. */
    private readonly main: Reading[],
    private readonly includers: () => Promise<Reading[]>,
  ) {}

  static async of(context: PageContext, path: string, page: Page): Promise<Readings> {
    const gitHub = new GitHubReading(context, path);
    const includers = lazy(() => includersOf(context, path));
    const main = await mainReadings(context, path, page, gitHub, includers);
    return new Readings(context, path, page, gitHub, main, includers);
  }

  /** Only a site leaves out a definition that nothing uses. On GitHub, people read the source as well. */
  get isOnlyOnSites(): boolean {
    return !this.main.includes(this.gitHub);
  }

  private get isMainlyOnGitHub(): boolean {
    return this.main[0] === this.gitHub;
  }

  async judge(link: BareLink): Promise<Exclude<LinkStatus, Fault> | DeadLink> {
    const faults: DeadLink[] = [];
    let doubt: Exclude<LinkStatus, Fault> | undefined;
    for (const group of [async () => this.main, this.others]) {
      // To GitHub, a template's tag is no link at all.
      for (const reading of (await group()).filter(({ site }) => site || !link.destination.helper)) {
        const verdict = await reading.follow(link);
        if (verdict.kind === "works") return verdict;
        if (isFault(verdict)) faults.push({ kind: "dead", fault: verdict, reading });
        // What a site's build makes is no help to a reader on GitHub.
        else if (!(verdict.why === "madePage" && this.isMainlyOnGitHub)) doubt ??= verdict;
      }
    }
    // A mistyped web address is dead on every site, whatever doubts there are.
    if (describeMistypedAddress(link.destination.path)) {
      return { kind: "dead", fault: { kind: "no page", path: "" }, reading: this.gitHub };
    }
    const dead =
      faults.find(({ reading, fault }) => forbidsRepair(reading, link, fault)) ??
      faults.find(({ fault }) => fault.kind === "no anchor") ??
      faults[0];
    if (doubt || !dead) return doubt ?? unchecked("template");
    if ((await this.includers()).length === 0 && (await mayBeShownElsewhere(this.context, this.path, link))) {
      return unchecked("shownElsewhere");
    }
    this.watchOtherReadings(link, dead);
    return dead;
  }

  /** A change to other pages may give this one a reading under which the link works. */
  private watchOtherReadings(link: BareLink, dead: DeadLink): void {
    const { files, project } = this.context;
    // What the pages around it link to decides how this one is read.
    if (dead.reading instanceof UnknownSiteReading || this.mayWorkOnASite(link, dead)) {
      files.watch(`${literalPath(folderOf(this.path))}/**/*.md*`);
    }
    // A site's page may come to include this one.
    if (!dead.reading.site && !isReadOnGitHub(this.path)) {
      for (const { globs } of project.sites) files.watch(globs().files);
    }
  }

  /** The readings under which a repair has to work. None where we do not know how the page is read. */
  async forRepair(link: BareLink, dead: DeadLink): Promise<Reading[]> {
    const { context, path, gitHub } = this;
    const all = [...this.main, ...(await this.others())];
    if (all.some((reading) => forbidsRepair(reading, link, dead.fault))) return [];
    if (this.isMainlyOnGitHub) {
      // One link is too little to recognise a site by, but enough to leave alone.
      const mayWork =
        link.destination.path.startsWith("/") &&
        this.mayWorkOnASite(link, dead) &&
        !(await context.project.habitsAround(path).startAtRepository());
      const isSitesAnchor =
        dead.fault.kind === "no anchor" &&
        !isReadOnGitHub(path) &&
        (await context.project.habitsAround(path).spellsAnchorsAsASite(dead.fault));
      return mayWork || isSitesAnchor || (await isInCopyOnSite(context, path, link)) ? [] : [gitHub];
    }
    // A link that only GitHub follows still serves whoever reads the page there. A wrong anchor costs them least.
    if ((dead.fault.kind === "no page" || /(?:^|\/)README\./.test(path)) && (await this.worksOnGitHub(link))) return [];
    return all.filter(({ site }) => site || !link.destination.helper);
  }

  async worksOnGitHub(link: BareLink): Promise<boolean> {
    const verdict = link.destination.helper ? undefined : await this.gitHub.follow(link);
    // If a site's address is also the name of a folder, that is only chance.
    return (
      verdict?.kind === "works" &&
      verdict.target !== undefined &&
      !(link.destination.path.startsWith("/") && isRoute(link.destination.path))
    );
  }

  private mayWorkOnASite({ destination }: BareLink, { fault, reading }: DeadLink): boolean {
    const { project } = this.context;
    if (reading !== this.gitHub || fault.kind !== "no page" || project.declaredFor(this.path)) return false;
    return project.routes.explain(this.path, destination.path).some(({ base }) => base === "/" || base === undefined);
  }

  /** Finding these means reading other pages, so it waits until a link fails under the main readings. */
  private readonly others = lazy(async (): Promise<Reading[]> => {
    const { context, path, page } = this;
    if (context.project.sitesOf(path).length > 0) return this.includers();
    if (this.isOnlyOnSites) return [];
    const unknown = await UnknownSiteReading.of(context, path, page);
    return [...(await this.includers()), ...(await linkedFromTop(context, path)), ...(unknown ? [unknown] : [])];
  });
}

async function mainReadings(
  context: PageContext,
  path: string,
  page: Page,
  gitHub: Reading,
  findIncluders: () => Promise<Reading[]>,
): Promise<Reading[]> {
  const sites = context.project.sitesOf(path);
  if (sites.length === 0) {
    const includers = isReadOnGitHub(path) ? [] : await findIncluders();
    if (includers.length === 0) return [gitHub];
    // A page at the top of the repository is read on GitHub too, whatever includes it.
    return folderOf(path) === "" ? [gitHub, ...includers] : includers;
  }
  const onSites = await Promise.all(sites.map((index) => SiteReading.of(context, index, path)));
  const shared = await Promise.all(sites.map((index) => isSharedWithGitHub(index, path, page)));
  if (!shared.includes(true)) return onSites;
  return isReadOnGitHub(path) ? [gitHub, ...onSites] : [...onSites, gitHub];
}

/** The repository's own README may be a symbolic link to a package's, whose links then start at the top. */
async function linkedFromTop(context: PageContext, path: string): Promise<Reading[]> {
  const name = below(folderOf(path), path);
  const isLinked = name !== path && isReadOnGitHub(name) && (await context.files.kind(name)) === "link";
  return isLinked ? [new GitHubReading(context, name)] : [];
}

/** Whether a site's source is as likely to be read on GitHub. */
async function isSharedWithGitHub(
  { addresses, generator, mounts }: SiteIndex,
  path: string,
  page: Page,
): Promise<boolean> {
  const address = (await addresses()).addressOf(path);
  const isPlain = !FRONT_MATTER.test(page.text);
  if (address === undefined || (isPlain && generator.sharesPagesWithGitHub)) return true;
  // A site that takes in the whole repository does not make GitHub's own pages less read there.
  if (mounts.sourceOf(path)?.mount.folder === "") return isReadOnGitHub(path) || (isPlain && folderOf(path) === "");
  // Nobody would choose an address such as `README/` or `CONTRIBUTING.html`. Hugo puts it in lower case.
  return isPlain && isReadOnGitHub(path) && /[A-Z]{6}|\breadme\b/.test(address);
}

/** Whether a reading is of a site whose rules we would need to know to repair this link. */
function forbidsRepair(reading: Reading, link: BareLink, fault: Fault): boolean {
  return reading instanceof UnknownSiteReading && !reading.allowsRepair(link, fault);
}
