import type { Files } from "../../../index.js";
import { type Anchors, gitHubAnchors } from "../anchors/anchors.js";
import { ownAnchors } from "../anchors/built-page.js";
import { looseKey } from "../anchors/slugs.js";
import { resolvePath } from "../page/destination.js";
import { Page } from "../page/pages.js";
import { isInside, isMarkdown, isRoute, join } from "../paths.js";
import { SiteReading } from "../readings/site.js";
import { editionsIn } from "../repair/moved-files.js";
import { SiteIndex } from "../sites/site-index.js";
import type { Stay } from "./link-past.js";
import { only, type Section, sectionLike, sectionsOf } from "./sections.js";
import type { Timeline } from "./timeline.js";

/** A name that more files of a site have had than this, such as `index.md`, is not looked up. */
const MOST_NAMESAKES = 30;

/** Follows a link among the files of an earlier moment, by today's rules of the site, or with no site by GitHub's. */
export class PastReading {
  constructor(
    private readonly timeline: Timeline,
    private readonly index?: SiteIndex,
  ) {}

  /** The files to which a link may have led during a stay. Only a change to one of them can have broken it. */
  candidatesFor({ page, link: { destination } }: Stay): string[] {
    const beside = resolvePath(page, destination.path);
    if (destination.path === "") return [page];
    if (!this.siteOf(page)) {
      const inFolder = destination.fragment === "" ? this.timeline.everBelow(beside) : [join(beside, "README.md")];
      return [beside, ...inFolder];
    }
    const ours = new Set([...editionsIn(page), ...editionsIn(`${destination.path}/`)]);
    const named = [...this.timeline.everNamed(beside), ...this.timeline.everNamed(destination.path)];
    const inEdition = [...new Set(named)].filter(
      (path) => (isMarkdown(path) || !isRoute(destination.path)) && editionsIn(path).every((name) => ours.has(name)),
    );
    return [beside, ...(inEdition.length > MOST_NAMESAKES ? [] : inEdition)];
  }

  /** Whether a page's text may decide where this link leads. */
  readsFrontMatter({ page, link }: Stay): boolean {
    return Boolean(this.siteOf(page)?.generator.frontMatter) && isRoute(link.destination.path);
  }

  /** The file or folder to which the link led at a moment, whatever its anchor. */
  async targetAt(stay: Stay, candidates: readonly string[], moment: number): Promise<string | undefined> {
    const { page, link } = stay;
    const there = candidates.filter((path) => this.timeline.has(path, moment));
    if (there.length === 0) return undefined;
    const index = this.siteOf(page);
    if (!index) {
      // We do not know where the top of the site was when the page lay outside today's.
      const isFromUnknownTop = this.index && (link.destination.path.startsWith("/") || link.destination.helper);
      if (isFromUnknownTop) return undefined;
      const beside = resolvePath(page, link.destination.path);
      const found = there.find((path) => path === beside || isInside(beside, path));
      return found && link.destination.fragment === "" ? beside : found;
    }
    // A site of just these pages gives them the addresses that they had, and takes no reading of all the others.
    const paths = [...new Set([page, ...there])].sort();
    const files = this.filesAt(paths, moment, (path) => path === page || this.readsFrontMatter(stay));
    const { site } = index;
    const small = new SiteIndex({ ...site, listed: site.listed && [...site.listed, ...paths] }, files, paths);
    const target = await (await SiteReading.of({ files, project: this.timeline.project }, small, page)).targetOf(link);
    return target !== undefined && there.includes(target) ? target : undefined;
  }

  anchorsIn(page: Page): Anchors {
    return this.index ? ownAnchors(page, this.index.site.anchors) : gitHubAnchors(page);
  }

  /** Undefined if the anchor is no heading's, or if the page has that heading twice. */
  sectionWith(page: Page, fragment: string): Section | undefined {
    const section = only(sectionsOf(page).filter((each) => this.anchorsOfHeading(each).has(fragment)));
    return section && sectionLike(page, section);
  }

  /** How often a page has the heading to which an anchor leads. */
  countOfHeading(page: Page, fragment: string): number {
    const { all } = this.anchorsIn(page);
    const heading = all.find(({ name }) => looseKey(name) === looseKey(fragment))?.heading;
    return heading === undefined ? 0 : all.filter((each) => each.heading === heading).length;
  }

  /** The anchor to write for a heading, "" for a page's title that has none, and undefined if there is any doubt. */
  anchorFor(page: Page, section: Section): string | undefined {
    const name = this.anchorsOfHeading(section).all.findLast(({ heading }) => heading !== undefined)?.name;
    if (name === undefined) return section.level <= 1 && section === sectionsOf(page)[0] ? "" : undefined;
    const anchor = this.anchorsIn(page).all.find((each) => each.name === name);
    return anchor && !anchor.doubtful ? (anchor.ownId ?? anchor.name) : undefined;
  }

  private anchorsOfHeading({ heading, level }: Section): Anchors {
    return this.anchorsIn(new Page(level === 0 ? "" : `${"#".repeat(level)} ${heading}\n`));
  }

  private siteOf(page: string): SiteIndex | undefined {
    return this.index?.mounts.sourceOf(page) && this.index;
  }

  /** Where a text cannot matter it is empty, which saves fetching it. */
  private filesAt(paths: readonly string[], moment: number, needsText: (path: string) => boolean): Files {
    return {
      list: async () => [...paths],
      read: async (path) => (needsText(path) && (await this.timeline.pageAt(path, moment))?.text) || "",
      exists: async (path) => paths.includes(path),
      kind: async (path) => (paths.includes(path) ? "file" : undefined),
      size: async () => 0,
      watch: () => {},
    };
  }
}
