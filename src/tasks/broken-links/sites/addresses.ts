import { posix } from "node:path";
import picomatch from "picomatch";
import type { Files } from "../../../index.js";
import { lazy } from "../cached.js";
import { groupBy } from "../group-by.js";
import { frontMatterOf } from "../page/front-matter.js";
import { textIfAny } from "../page/pages.js";
import { below, folderOf, foldersAbove, isInside, join, withoutExtension } from "../paths.js";
import { generatorOf } from "./find-sites.js";
import { hostRedirects } from "./redirects.js";
import { asFolderAddress, type Mount, type Site, type Source } from "./site.js";

/** What answers at an address. A redirect, or a list that the generator makes, has no `path`. */
export type Served = { path?: string };

/** Tests paths against globs, each of which also stands for all that lies below it. */
export function matcherOf(globs: readonly string[]): (path: string) => boolean {
  const plain = globs
    .map((glob) => glob.replace(/^\/|\/$/g, "").replace(/(?<=[^/*])\*\*|\*\*(?=[^/])/g, "*{,/**/*}"))
    .filter(Boolean);
  const matches = picomatch(plain, { dot: true, windows: false, nonegate: true });
  return (path) => plain.length > 0 && matches(path.replace(/\/$/, ""));
}

/** A page's path in its mount, in lower case and with no extension or index name. */
export function logicalPath({ name }: Source): string {
  return withoutExtension(name)
    .replace(/(?:^|\/)_?index$/, "")
    .toLowerCase();
}

/** Finds the mount that a file belongs to. It needs no file's content. */
export class Mounts {
  private readonly byFolder = new Map<string, Mount>();
  private readonly isExcluded: (path: string) => boolean;

  constructor(private readonly site: Site) {
    for (const mount of site.content.toReversed()) this.byFolder.set(mount.folder, mount);
    this.isExcluded = matcherOf(site.excluded.flatMap((glob) => [glob, `${glob}/**`]));
  }

  /** Undefined for a file outside the content, or one that the config leaves out. */
  sourceOf(path: string, given?: Mount): Source | undefined {
    const mount = given ?? this.byFolder.get(foldersAbove(path).find((folder) => this.byFolder.has(folder)) ?? "/");
    if (!mount || this.isExcluded(path)) return undefined;
    const name = below(given?.fallback ?? mount.folder, path);
    const [, stem, suffix = "", extension] = /^(.*)\.([\w-]+)(\.\w+)$/.exec(name) ?? [];
    if (!Object.hasOwn(this.site.suffixes, suffix)) return { path, name, mount, language: mount.language };
    return { path, name: `${stem}${extension}`, mount, language: suffix };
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
  mayBeMade: (address: string) => boolean = () => false;
  mayRedirect: (address: string) => boolean = () => false;

  private constructor(private readonly site: Site) {}

  static async of(files: Files, paths: readonly string[], site: Site, mounts: Mounts): Promise<Addresses> {
    const book = new Addresses(site);
    const { frontMatter, pages, hidden, declared } = generatorOf(site);
    const isPublished = ({ name }: Source): boolean => !hidden?.test(name);
    const own = paths.flatMap((path) => mounts.sourceOf(path) ?? []);
    const borrowed = site.content.flatMap((mount) => borrowedBy(mount, paths, mounts));
    const texts = new Map<string, string | undefined>();
    const toRead = frontMatter
      ? [...own, ...borrowed].filter((source) => isPublished(source) && pages.test(source.name))
      : [];
    await Promise.all(
      [...new Set(toRead.map(({ path }) => path))].map(async (path) =>
        texts.set(path, (await textIfAny(files, path))?.slice(0, 20_000)),
      ),
    );

    const listed = site.listed && new Set(site.listed);
    const aliases: string[] = site.redirects.filter((from) => !from.includes("*"));
    for (const source of [...own, ...borrowed].filter(isPublished)) {
      if (!pages.test(source.name)) book.addFile(source);
      else if (listed?.has(source.path) !== false) {
        aliases.push(
          ...book.addPage({
            ...source,
            matter: frontMatter && frontMatterOf(texts.get(source.path) ?? "", frontMatter),
          }),
        );
      }
    }
    for (const { folder, at } of site.statics) {
      for (const path of paths) if (isInside(folder, path)) book.add(at + below(folder, path), path);
    }
    for (const path of declared ? paths.filter((each) => declared.files.test(each)) : []) {
      const slugs = Array.from(
        ((await textIfAny(files, path)) ?? "").matchAll(declared?.pattern ?? /$^/g),
        ([, slug = ""]) => slug,
      );
      aliases.push(...slugs.flatMap((slug) => site.content.map(({ at }) => join(at, slug))));
    }
    for (const alias of aliases) book.addAlias(alias);
    book.mayBeMade = matcherOf([...site.made, ...book.patterns]);
    const redirects = matcherOf([...site.redirects, ...(await hostRedirects(files, site))]);
    book.mayRedirect = (address) => [address, address.replace(/\.html$/, ""), `${address}.html`].some(redirects);
    return book;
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
    if (address.includes("*")) return void this.patterns.push(address);
    const key = address.replace(/(?<=^|\/)index\.html$/, "");
    if (!this.served.has(key)) this.served.set(key, { path });
    for (let folder = folderOf(key); folder !== "" && !this.folders.has(folder); folder = folderOf(folder))
      this.folders.add(folder);
  }

  private addPage(source: Source): string[] {
    const route = generatorOf(this.site).route(source, this.site);
    if (!route) return [];
    if (!this.addresses.has(source.path)) this.pages.push(source);
    this.add(route.address, source.path);
    return route.aliases ?? [];
  }

  private addFile({ path, name, mount }: Source): void {
    if (generatorOf(this.site).copiesFiles) this.add(mount.at + name, path);
  }

  private addAlias(alias: string): void {
    const bare = alias.replace(/^\/+|(?:\/index)?\.html$|\/$/g, "");
    for (const form of [`${bare}.html`, asFolderAddress(bare)]) if (!this.served.has(form)) this.served.set(form, {});
  }
}

/** The files that a translation takes from the language that it falls back on. */
function borrowedBy(mount: Mount, paths: readonly string[], mounts: Mounts): Source[] {
  const { fallback } = mount;
  if (fallback === undefined || fallback === mount.folder) return [];
  return paths
    .filter((path) => isInside(fallback, path) && (mounts.sourceOf(path)?.mount.folder ?? fallback) === fallback)
    .flatMap((path) => mounts.sourceOf(path, mount) ?? []);
}
