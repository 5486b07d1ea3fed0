import type { Files } from "../../../index.js";
import { cached, lazy } from "../cached.js";
import { literalPath, matcherWithContents } from "../globs.js";
import { groupBy } from "../group-by.js";
import { textIfAny } from "../page/pages.js";
import { roughDestinations } from "../page/quick-link-scan.js";
import { isInside, isMarkdown, isRoute, join, withoutEnding } from "../paths.js";
import { PathsByName } from "../repair/similar-names.js";
import { sample } from "../sample.js";
import { Addresses, Mounts } from "./addresses.js";
import { generatorOf } from "./find-sites.js";
import { findIncluders, type Includer } from "./includes.js";
import { redirectFiles } from "./redirects.js";
import type { Generator, Site, Source } from "./site.js";
import { Templates } from "./templates.js";

const USUAL_NAME =
  /^(?:.*api.*|blog|news|tags?|categor(?:y|ies)|authors?|reference|changelog|releases|playground|search|coverage|generated|v?\d[\w.]*)$/i;
const PAGES_SAMPLED = 300;
const FEWEST_LOST = 8;

/** The pages of one language and version, and their addresses without any ending. */
export type Edition = { pages: string[]; routes: PathsByName; pageAt: Map<string, string> };

export function editionOf({ language = "", mount }: Source): string {
  return `${language} ${mount.version ?? ""}`;
}

/** What is worked out once about a whole site, and only when a link needs it. */
export class SiteIndex {
  readonly generator: Generator;
  readonly mounts: Mounts;
  readonly isUnwritten: (path: string) => boolean;

  constructor(
    readonly site: Site,
    private readonly files: Files,
    private readonly paths: readonly string[],
  ) {
    this.generator = generatorOf(site);
    this.mounts = new Mounts(site);
    this.isUnwritten = matcherWithContents(site.unwritten);
  }

  readonly addresses: () => Promise<Addresses> = lazy(() =>
    Addresses.of(this.files, this.paths, this.site, this.mounts),
  );
  readonly templates: () => Templates = lazy(() => new Templates(this.files, this.paths, this.site.folder));
  readonly includers: () => Promise<Map<string, Includer[]>> = lazy(async () =>
    findIncluders(this.files, this.site, await this.markdownPages()),
  );

  /** Whether a plugin that makes named pages may have been given this name for a page or folder. */
  async isNameOfPlugin(name: string): Promise<boolean> {
    return (
      this.site.makesNamedPages && (USUAL_NAME.test(name) || (await this.configText()).split(/[^\w-]+/).includes(name))
    );
  }

  private readonly configText = lazy(async () => (await textIfAny(this.files, this.site.config ?? "")) ?? "");

  /** The site's published files, its templates, and the settings that `sharedHash` does not cover. */
  readonly globs: () => { files: string[]; templates: string; settings: string[] } = lazy(() => {
    const { folder, config, content, statics } = this.site;
    const folders = [...new Set([folder || "src", ...[...content, ...statics].map((mount) => mount.folder)])];
    const outermost = folders.filter((path) => !folders.some((other) => other !== path && isInside(other, path)));
    return {
      files: outermost.map(literalPath),
      templates: join(folder && literalPath(folder), "**/*.{html,vue,astro,svelte,jsx,tsx}"),
      settings: [...redirectFiles(this.site), ...(config && this.site.makesNamedPages ? [config] : [])].map(
        literalPath,
      ),
    };
  });

  readonly edition: (name: string) => Promise<Edition> = cached(async (name) => {
    const addresses = await this.addresses();
    const pages = addresses.pages.filter((source) => editionOf(source) === name).map(({ path }) => path);
    const pageAt = new Map(pages.map((path) => [withoutEnding(addresses.addressOf(path) ?? ""), path]));
    return { pages: pages.filter(isMarkdown), routes: new PathsByName(pageAt.keys()), pageAt };
  });

  /** The base that most of the site's own links start with. A workflow may build with another than the config gives. */
  readonly baseInUse: () => Promise<string | undefined> = lazy(async () => {
    const addresses = await this.addresses();
    const baseOf = (path: string): string[] =>
      basesOf(path)
        .filter((base) => addresses.find(path.slice(base.length)))
        .slice(0, 1);
    const byBase = groupBy(await this.pathsFromTop(), baseOf);
    const [mostUsed] = [...byBase].sort(([, a], [, b]) => b.length - a.length);
    const [base, paths = []] = mostUsed ?? [];
    return paths.length >= 2 ? base : undefined;
  });

  /** If most of the site's routes lead nowhere, that is far likelier our misreading than its authors' mistake. */
  readonly isMisread: () => Promise<boolean> = lazy(async () => {
    const addresses = await this.addresses();
    const { base = "/" } = this.site;
    const routes = (await this.pathsFromTop()).filter((path) => isRoute(path) && path !== "/");
    const isKnown = (address: string): boolean =>
      Boolean(addresses.find(address)) || addresses.mayBeMade(address) || addresses.mayRedirect(address);
    const bases = [base, "/", (await this.baseInUse()) ?? "/"];
    const lost = routes.filter(
      (path) => !bases.some((each) => path.startsWith(each) && isKnown(path.slice(each.length))),
    );
    return lost.length >= FEWEST_LOST && lost.length > 0.75 * routes.length;
  });

  private readonly pathsFromTop = lazy(async () => {
    const pages = sample(await this.markdownPages(), PAGES_SAMPLED);
    const texts = await Promise.all(pages.map(async (path) => (await textIfAny(this.files, path)) ?? ""));
    return [...new Set(texts.flatMap(roughDestinations).map(({ path }) => path))].filter((path) =>
      path.startsWith("/"),
    );
  });

  private async markdownPages(): Promise<string[]> {
    return (await this.addresses()).pages.map(({ path }) => path).filter(isMarkdown);
  }
}

/** The bases that a path from the top may start with, shortest first. Each leaves something of the path. */
export function basesOf(path: string): string[] {
  return Array.from(path.slice(0, -1).matchAll(/\//g), ({ index }) => path.slice(0, index + 1)).slice(0, 4);
}
