import { posix } from "node:path";
import type { Files } from "../../../index.js";
import { cached, lazy } from "../cached.js";
import { matcherOf, matcherWithContents } from "../globs.js";
import { groupBy } from "../group-by.js";
import { frontMatterOf } from "../page/front-matter.js";
import { textIfAny } from "../page/pages.js";
import {
  below,
  folderOf,
  foldersAbove,
  isInside,
  isMarkdown,
  join,
  withoutEnding,
  withoutExtension,
} from "../paths.js";
import { generatorOf } from "./find-sites.js";
import { hostRedirects } from "./redirects.js";
import { asFolderAddress, type Mount, type Site, type Source } from "./site.js";

/**
 * What answers at an address. A redirect, or a list that the generator makes, has no `path`, and `by` is the file that
 * asks for it.
 */
export type Served = { path?: string; by?: string };

type Alias = { address: string; by?: string };

/** A page's path in its mount, in lower case and with no extension or index name. */
export function logicalPath({ name }: Source): string {
  return withoutExtension(name)
    .replace(/(?:^|\/)_?index$/, "")
    .toLowerCase();
}

/** Finds the mount that a file belongs to. It needs no file's content. */
export class Mounts {
  private readonly byFolder = new Map<string, Mount>();
  private readonly matcherFor = cached(matcherOf);
  private readonly isExcluded: (path: string) => boolean;

  constructor(private readonly site: Site) {
    for (const mount of site.content.toReversed()) this.byFolder.set(mount.folder, mount);
    this.isExcluded = matcherWithContents(site.excluded);
  }

  /** Undefined for a file outside the content, or one that the config leaves out. */
  sourceOf(path: string, given?: Mount): Source | undefined {
    const mount = given ?? this.innermostMount(path);
    if (!mount || this.isExcluded(path)) return undefined;
    const name = below(given?.fallback ?? mount.folder, path);
    if (mount.only && isMarkdown(name) && !this.matcherFor(mount.only)(name)) return undefined;
    const [, stem, suffix = "", extension] = /^(.*)\.([\w-]+)(\.\w+)$/.exec(name) ?? [];
    if (!Object.hasOwn(this.site.suffixes, suffix)) return { path, name, mount, language: mount.language };
    return { path, name: `${stem}${extension}`, mount, language: suffix };
  }

  private innermostMount(path: string): Mount | undefined {
    const folder = foldersAbove(path).find((each) => this.byFolder.has(each));
    return folder === undefined ? undefined : this.byFolder.get(folder);
  }
}

/** Every address of a site, as the generator would build it. */
export class Addresses {
  /** By the name of the built file, with a folder's `index.html` left off. */
  private readonly served = new Map<string, Served>();
  private readonly addresses = new Map<string, string>();
  private readonly folders = new Set<string>();
  private readonly patterns: string[] = [];
  /** The pages that are built, sorted. */
  readonly pages: Source[] = [];
  /** Pages may answer at addresses that we cannot work out. */
  hidesAddresses = false;
  mayBeMade: (address: string) => boolean = () => false;
  mayRedirect: (address: string) => boolean = () => false;

  private constructor(private readonly site: Site) {}

  static async of(files: Files, paths: readonly string[], site: Site, mounts: Mounts): Promise<Addresses> {
    const addresses = new Addresses(site);
    const { pages, hidden, bundlesFiles } = generatorOf(site);
    const own = paths.map((path) => mounts.sourceOf(path)).filter((source) => source !== undefined);
    const borrowed = site.content.flatMap((mount) => borrowedBy(mount, paths, mounts));
    const published = [...own, ...borrowed].filter(({ name }) => !hidden?.test(name));
    const listed = site.listed && new Set(site.listed);
    const isResource = bundlesFiles ? bundleResourceTest(published) : (): boolean => false;
    const built = published.filter(
      ({ name, path }) => pages.test(name) && listed?.has(path) !== false && !isResource(path),
    );

    const aliases = (await withFrontMatter(files, site, built)).flatMap((source) => addresses.addPage(source));
    const [homePage] = site.listed ?? [];
    if (homePage !== undefined) addresses.add("", homePage);
    addresses.addFiles(published.filter(({ name }) => !pages.test(name)));
    for (const { folder, at } of site.statics) {
      for (const path of paths) {
        if (isInside(folder, path)) addresses.add(at + below(folder, path), path);
      }
    }
    const redirects = site.redirects.filter((from) => !from.includes("*")).map((address) => ({ address }));
    // Last, since a page that has the address keeps it.
    for (const alias of [...aliases, ...redirects, ...(await declaredAliases(files, paths, site))]) {
      addresses.addAlias(alias);
    }
    addresses.mayBeMade = withAnyEnding(matcherOf([...site.made, ...addresses.patterns]));
    addresses.mayRedirect = withAnyEnding(matcherOf([...site.redirects, ...(await hostRedirects(files, site))]));
    return addresses;
  }

  /** As a host of static files finds it. */
  find(address: string): Served | undefined {
    const bare = address.replace(/(?:(?<=^|\/)index)?\.html$|\/$/, "").replace(/\/$/, "");
    const anyEnding = [bare, `${bare}.html`, asFolderAddress(bare)];
    const exact = address.replace(/(?<=^|\/)index(?:\.html)?$/, "");
    const forms =
      generatorOf(this.site).anyEnding || bare === address ? [address, ...anyEnding, exact] : [address, exact];
    return forms.map((form) => this.served.get(form)).find(Boolean);
  }

  /** The pages whose `logicalPath` ends with this name. */
  pagesNamed(name: string): Source[] {
    return this.byName().get(name.toLowerCase()) ?? [];
  }

  private readonly byName = lazy(() => groupBy(this.pages, (source) => posix.basename(logicalPath(source))));

  /** Undefined for a file that is not published. */
  addressOf(path: string): string | undefined {
    return this.addresses.get(path);
  }

  /** Whether anything is served below an address that has no final slash. */
  hasFolder(address: string): boolean {
    return this.folders.has(address);
  }

  private add(address: string, path: string): void {
    if (!this.addresses.has(path)) this.addresses.set(path, address);
    if (address.includes("*")) {
      this.patterns.push(address);
      return;
    }
    const key = address.replace(/(?<=^|\/)index\.html$/, "");
    if (!this.served.has(key)) this.served.set(key, { path });
    for (let folder = folderOf(key); folder !== "" && !this.folders.has(folder); folder = folderOf(folder)) {
      this.folders.add(folder);
    }
  }

  private addPage(source: Source): Alias[] {
    const route = generatorOf(this.site).route(source, this.site);
    // Hugo's `cascade` may give a pattern for the addresses of all the pages below.
    this.hidesAddresses ||=
      this.site.hidesAddresses || Boolean(source.matter?.cascade?.some((value) => value.includes("/:")));
    if (!route) return [];
    if (!this.addresses.has(source.path)) this.pages.push(source);
    this.add(route.address, source.path);
    return route.aliases?.map((address) => ({ address, by: source.path })) ?? [];
  }

  private addFiles(sources: Source[]): void {
    const { copiesFiles, bundlesFiles } = generatorOf(this.site);
    if (!copiesFiles) return;
    // By their paths in their mounts, since the translations of a page share its files.
    const bundles = groupBy(bundlesFiles ? this.pages : [], ({ name }) =>
      /(?:^|\/)_?index\.\w+$/.test(name) ? [folderOf(name)] : [],
    );
    for (const { path, name, mount } of sources) {
      const folder = foldersAbove(name).find((each) => each !== "" && bundles.has(each)) ?? "/";
      const pages =
        bundles.get(folder)?.toSorted((a, b) => Number(b.mount === mount) - Number(a.mount === mount)) ?? [];
      for (const page of pages) {
        this.add(asFolderAddress(withoutEnding(this.addressOf(page.path) ?? "")) + below(folder, name), path);
      }
      this.add(mount.at + name, path);
    }
  }

  private addAlias({ address, by }: Alias): void {
    const bare = address.replace(/^\/+|(?:\/index)?\.html$|\/$/g, "");
    for (const form of [`${bare}.html`, asFolderAddress(bare)]) {
      if (!this.served.has(form)) this.served.set(form, { by });
    }
  }
}

/** In Hugo, other Markdown in the folder of an `index.md` is material for that page, and no page itself. */
function bundleResourceTest(sources: Source[]): (path: string) => boolean {
  const isIndex = (path: string): boolean => /(?:^|\/)index(?:\.[\w-]+)+$/.test(path);
  const bundles = new Set(
    sources.filter(({ name }) => name.includes("/") && isIndex(name)).map(({ path }) => folderOf(path)),
  );
  return (path) => !isIndex(path) && foldersAbove(path).some((folder) => bundles.has(folder));
}

async function withFrontMatter(files: Files, site: Site, sources: Source[]): Promise<Source[]> {
  const { frontMatter: keys } = generatorOf(site);
  if (!keys) return sources;
  const matterOf = cached(async (path: string) => frontMatterOf((await textIfAny(files, path)) ?? "", keys));
  return Promise.all(sources.map(async (source) => ({ ...source, matter: await matterOf(source.path) })));
}

async function declaredAliases(files: Files, paths: readonly string[], site: Site): Promise<Alias[]> {
  const { declared } = generatorOf(site);
  if (!declared) return [];
  const isOurs = (path: string): boolean => [site, ...site.content].some(({ folder }) => isInside(folder, path));
  const found = paths
    .filter((path) => declared.files.test(path) && isOurs(path))
    .map(async (by) => {
      const slugs = ((await textIfAny(files, by)) ?? "").matchAll(declared.pattern);
      return [...slugs].flatMap(([, slug = ""]) => site.content.map(({ at }) => ({ address: join(at, slug), by })));
    });
  return (await Promise.all(found)).flat();
}

function withAnyEnding(matches: (address: string) => boolean): (address: string) => boolean {
  return (address) => [address, withoutEnding(address), `${withoutEnding(address)}.html`].some(matches);
}

/** The files that a translation takes from the language that it falls back on. */
function borrowedBy(mount: Mount, paths: readonly string[], mounts: Mounts): Source[] {
  const { fallback } = mount;
  if (fallback === undefined || fallback === mount.folder) return [];
  return paths
    .filter((path) => isInside(fallback, path) && (mounts.sourceOf(path)?.mount.folder ?? fallback) === fallback)
    .map((path) => mounts.sourceOf(path, mount))
    .filter((source) => source !== undefined);
}
