import { type BuiltPage, buildPage, ownAnchors } from "../anchors/built-page.js";
import { cached, lazy } from "../cached.js";
import { parseDestination } from "../page/destination.js";
import { isMarkdown, isRoute } from "../paths.js";
import type { ComparisonBudget, Guess } from "../repair/guess.js";
import { guessInSite, pathInSite } from "../repair/guess-in-site.js";
import type { Served } from "../sites/addresses.js";
import type { Lookup } from "../sites/site.js";
import { editionOf, type SiteIndex } from "../sites/site-index.js";
import {
  type BareLink,
  dependOn,
  type Fault,
  isFault,
  type LinkStatus,
  type PageContext,
  type Reading,
  unchecked,
  withDestination,
} from "./reading.js";
import { foldersFor, SiteLookups } from "./site-lookups.js";
import { whyItMayWork } from "./site-may-serve.js";

/** Follows links as they are on one page of a site that the table describes. */
export class SiteReading implements Reading {
  readonly site: string;

  private constructor(
    private readonly context: PageContext,
    readonly lookups: SiteLookups,
  ) {
    this.site = lookups.index.generator.title;
  }

  /** `part` is an included file whose links start at its own folder. */
  static async of(context: PageContext, index: SiteIndex, page: string, part?: string): Promise<SiteReading> {
    const source = index.mounts.sourceOf(page) ?? { path: page, name: page, mount: { folder: "", at: "" } };
    return new SiteReading(
      context,
      new SiteLookups(context.files, index, await index.addresses(), source, foldersFor(page, part)),
    );
  }

  async follow(given: BareLink): Promise<LinkStatus> {
    const verdict = await this.verdictOn(this.asRouted(given));
    await this.noteEvidence(given, verdict);
    return verdict;
  }

  /** The file that a link leads to, whatever its anchor. */
  async targetOf(link: BareLink): Promise<string | undefined> {
    return (await this.find(this.asRouted(link)))?.path;
  }

  guess(link: BareLink, fault: Fault, budget: ComparisonBudget): Promise<Guess> {
    return guessInSite(this.context.project, this.lookups, link, fault.path, budget);
  }

  pathTo(target: string, like: BareLink): Promise<string | undefined> {
    return pathInSite(
      this.lookups,
      target,
      like,
      async (path) => (await this.find(withDestination(like, { path })))?.path,
    );
  }

  async pagesNear(page: string): Promise<readonly string[]> {
    const { index, source } = this.lookups;
    return (await index.edition(editionOf(index.mounts.sourceOf(page) ?? source))).pages;
  }

  private asRouted(link: BareLink): BareLink {
    return this.lookups.index.generator.hashRouter ? withoutHashRoute(link) : link;
  }

  /** The site's index is shared by all pages and records no evidence, so this records what could change the verdict. */
  private async noteEvidence({ destination }: BareLink, verdict: LinkStatus): Promise<void> {
    const { files } = this.context;
    const { generator, globs } = this.lookups.index;
    const why = verdict.kind === "unchecked" ? verdict.why : verdict.kind;
    if (why === "no anchor" || why === "madeAnchor") files.watch(globs().templates);
    if (why === "no page" || why === "redirected") files.watch(globs().settings);
    if (why === "no page" || why === "madePage") await this.listFiles();
    if (verdict.kind !== "no page") return;
    // A draft may be published, and any page may give itself the missing address.
    if (generator.frontMatter && isRoute(destination.path)) files.watch(globs().files);
    else await dependOn(files, verdict.path);
  }

  private readonly listFiles = lazy(() => this.context.files.list(this.lookups.index.globs().files, { all: true }));

  private async verdictOn(link: BareLink): Promise<LinkStatus> {
    const { path, fragment } = link.destination;
    const served = await this.find(link);
    const verdict = served && (await this.followAnchor(served, fragment));
    if (verdict && !isFault(verdict)) return verdict;
    const rewritten = path === "" ? undefined : await this.findIfRewritten(link, served);
    if (rewritten) {
      const other = await this.followAnchor(rewritten, fragment);
      return isFault(other) ? (verdict ?? other) : unchecked("rewritten");
    }
    if (verdict) return verdict;
    const meant = await this.lookups.findLoosely(path);
    const { why, missing } = await whyItMayWork(
      this.context,
      this.lookups,
      link,
      this.lookupsFor(link),
      meant !== undefined,
    );
    return why ? unchecked(why) : { kind: "no page", path: missing };
  }

  /** Where else a link may lead: by a theme or plugin that we do not know, or in a Hugo from before its link hooks. */
  private async findIfRewritten(link: BareLink, served: Served | undefined): Promise<Served | undefined> {
    const { lookups } = this;
    const { path } = link.destination;
    const others = [
      ...(this.lookupsFor(link).includes("reference") ? [await lookups.find(path, ["address"])] : []),
      ...(lookups.index.site.rewritesLinks
        ? [await lookups.findLoosely(path), await lookups.find(path, ["reference"])]
        : []),
    ];
    return others.find((other) => other && other.path !== served?.path);
  }

  private async find(link: BareLink): Promise<Served | undefined> {
    const { destination } = link;
    if (destination.path === "") return { path: this.lookups.source.path };
    return destination.helper
      ? this.lookups.findByHelper(destination.path, destination.helper)
      : this.lookups.find(destination.path, this.lookupsFor(link));
  }

  private lookupsFor({ kind, destination }: BareLink): Lookup[] {
    return destination.helper ? ["contentFile", "baseAddress"] : this.lookups.waysFor(kind);
  }

  private async followAnchor({ path, by }: Served, fragment: string): Promise<LinkStatus> {
    const { files, project } = this.context;
    if (by !== undefined) await dependOn(files, by);
    if (path === undefined) return { kind: "works" };
    const { generator, site } = this.lookups.index;
    const works: LinkStatus = { kind: "works", target: path };
    // The address lasts while the file is there, and its front matter is the same.
    await (generator.frontMatter && generator.pages.test(path) ? dependOn(files, path) : files.exists(path));
    if (/^(?:|top)$/i.test(fragment) || generator.builtInAnchors.test(fragment) || !generator.pages.test(path)) {
      return works;
    }
    const page = isMarkdown(path) ? await project.pages.read(files, path) : undefined;
    if (!page) return unchecked("madeAnchor");
    if (ownAnchors(page, site.anchors).has(fragment)) return works;
    const { anchors, mayMake } = await this.built(path);
    if (anchors.has(fragment)) return works;
    return (await mayMake(fragment)) ? unchecked("madeAnchor") : { kind: "no anchor", path, fragment, anchors };
  }

  private readonly built = cached(async (path: string): Promise<BuiltPage> => {
    const { files, project } = this.context;
    return buildPage(files, project.pages, this.lookups.index, path, project.pages.of(path, await files.read(path)));
  });
}

/** docsify's own addresses are `#/guide?id=setup`, and it shows an included file as it would an image. */
function withoutHashRoute(link: BareLink): BareLink {
  const isRouted = link.destination.path.replace(/^\.?\/$/, "") === "" && link.destination.fragment.startsWith("/");
  const routed = isRouted ? parseDestination(link.destination.fragment) : undefined;
  const destination = typeof routed === "object" ? routed : link.destination;
  // On a cover page, `![color](#fff)` sets the background.
  const isColour = link.kind === "image" && destination.path === "";
  const fragment = new URLSearchParams(destination.query).get("id") ?? destination.fragment;
  return {
    ...link,
    kind: link.quote.includes(":include") ? "image" : link.kind,
    destination: { ...destination, fragment: isColour ? "" : fragment },
  };
}
