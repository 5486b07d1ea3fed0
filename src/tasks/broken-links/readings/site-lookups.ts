import { posix } from "node:path";
import type { Files } from "../../../index.js";
import type { Destination } from "../page/destination.js";
import type { LinkKind } from "../page/links.js";
import { below, climbsOut, folderOf, isInside, isMarkdown, isRoute, join, withoutExtension } from "../paths.js";
import type { Addresses, Served } from "../sites/addresses.js";
import type { Lookup, Source } from "../sites/site.js";
import type { SiteIndex } from "../sites/site-index.js";

const ALIAS = /^(?:@site\/|[@~]\/?)/;

/** Finds what a path means from one page of a site, in each of the ways that generators have. */
export class SiteLookups {
  /** The page's own address. One that is not built gets the address that it would have. */
  readonly address: string;

  /** `folders` are where the page's links to files start. */
  constructor(
    private readonly files: Files,
    readonly index: SiteIndex,
    readonly addresses: Addresses,
    readonly source: Source,
    readonly folders: readonly string[],
  ) {
    const { generator, site } = index;
    this.address = addresses.addressOf(source.path) ?? generator.route({ ...source, matter: {} }, site)?.address ?? "";
  }

  waysFor(kind: LinkKind): Lookup[] {
    const { lookups, plainCollections } = this.index.site;
    const isInCollection = this.source.mount.kind !== undefined || /(?:^|\/)_posts\//.test(this.source.name);
    return plainCollections && isInCollection ? ["address"] : lookups[kind];
  }

  async find(path: string, lookups: readonly Lookup[]): Promise<Served | undefined> {
    for (const lookup of lookups) {
      for (const address of this.addressesFor(path, lookup)) {
        const served = this.addresses.find(address);
        if (served) return served;
      }
      for (const file of this.filesFor(path, lookup).flatMap((each) => this.inLanguage(each))) {
        if (climbsOut(file) || file.includes("\0")) continue;
        const isBundled = (lookup === "bundled" || lookup === "siteFile") && !isMarkdown(file);
        const kind = await this.files.kind(file);
        if (kind && kind !== "directory" && (isBundled || this.addresses.addressOf(file) !== undefined))
          return { path: file };
      }
    }
    return undefined;
  }

  /** What the author would have meant if the link were to a source file, with its extension or without. */
  async findLoosely(path: string): Promise<Served | undefined> {
    const stem = path.replace(/\/$|\.html$/, "");
    const endings = isRoute(path) ? [".md", ".mdx", "/index.md", "/index.mdx", "/_index.md", "/README.md"] : [];
    for (const each of [path, ...endings.map((ending) => stem + ending)]) {
      const served = await this.find(each, ["file", "contentFile"]);
      if (served) return served;
    }
    const route = isMarkdown(path) ? withoutExtension(path) : stem;
    const inRepository = path.startsWith("/") && this.addresses.addressOf(path.slice(1)) !== undefined;
    return inRepository ? { path: path.slice(1) } : this.find(route, ["address", "baseAddress"]);
  }

  /** Hugo's `ref` takes a source with or without its extension, or just a name that only one page has. */
  async findByReference({ path, helper }: Destination): Promise<Served | undefined> {
    if (helper === "base") return this.find(path.replace(/^\/?/, "/"), ["baseAddress"]);
    if (helper === "source")
      return this.find(`/${path}`, ["contentFile", "siteFile"]).then(
        (found) => found ?? this.published(join(this.index.site.content[0]?.folder ?? "", path)),
      );
    const stem = isMarkdown(path) ? withoutExtension(path) : path;
    const name = `/${join(stem.toLowerCase())}`;
    const isNamed = (source: Source): boolean =>
      `/${withoutExtension(source.name).toLowerCase()}`.replace(/\/_?index$/, "").endsWith(name);
    const named = (): Source | undefined =>
      this.addresses.pages.find((source) => source.language === this.source.language && isNamed(source));
    return (await this.findLoosely(stem)) ?? (await this.findLoosely(`/${stem}`)) ?? this.published(named()?.path);
  }

  /** The addresses that a path may stand for. None if it leads out of the site, or the lookup is one of files. */
  addressesFor(written: string, lookup: Lookup): string[] {
    const { generator, site } = this.index;
    if (!lookup.endsWith("ddress")) return [];
    const path = generator.sourceAddresses ? written.replace(/\.md$/, ".html") : written;
    const base = site.base ?? "/";
    const isFromTop = path.startsWith("/") || lookup === "topAddress";
    const from = isFromTop ? "/" : base + this.address.replace(/[^/]*$/, "");
    // A browser stops at the top, however many "../" are left.
    const full = posix.join(from, path.replace(/(?<=^|\/)\.\.?$/, "$&/"));
    const inBase = `${full}/`.startsWith(base) ? [full.slice(base.length)] : [];
    if (!isFromTop || lookup === "address") return inBase;
    const { language } = this.source;
    if (!generator.basePerLanguage) return [full.slice(1)];
    // Docusaurus leaves a path alone that starts with the base.
    return [...(language ? [language + full] : []), full.slice(1), ...inBase];
  }

  filesFor(path: string, lookup: Lookup): string[] {
    const { folder } = this.index.site;
    const isFromTop = path.startsWith("/");
    const isBare = !isFromTop && !/^\.\.?\//.test(path);
    const tops = [this.source.mount.folder, this.index.site.content[0]?.folder ?? ""];
    switch (lookup) {
      case "file":
      case "bundled":
        return isFromTop ? [] : this.folders.map((each) => join(each, path));
      case "contentFile":
      case "topFile":
        return isFromTop || (isBare && lookup === "topFile") ? [...new Set(tops)].map((top) => join(top, path)) : [];
      case "siteFile":
        return isFromTop || isBare
          ? [folder, ...(ALIAS.test(path) ? [join(folder, "src")] : [])].map((top) =>
              join(top, path.replace(ALIAS, "")),
            )
          : [];
      default:
        return [];
    }
  }

  /** The files that would be served at an address, if they were there. */
  sourcesAt(address: string): string[] {
    const { content, statics } = this.index.site;
    const names = (rest: string): string[] => {
      const stem = rest.replace(/\/$|\.html$/, "");
      return isRoute(rest) ? [`${stem}.md`, `${stem}/index.md`] : [rest];
    };
    return [...content, ...statics]
      .filter(({ at }) => `${address}/`.startsWith(at))
      .flatMap(({ folder, at }) => names(address.slice(at.length)).map((name) => join(folder, name)));
  }

  private published(path: string | undefined): Served | undefined {
    return path !== undefined && this.addresses.addressOf(path) !== undefined ? { path } : undefined;
  }

  /** A translated page gets a file's translation if there is one, and otherwise the original. */
  private inLanguage(file: string): string[] {
    const { language = "", mount } = this.source;
    const suffixed =
      Object.keys(this.index.site.suffixes).length > 0 ? [file.replace(/(?=\.\w+$)/, `.${language}`)] : [];
    const original =
      mount.fallback !== undefined && isInside(mount.folder, file)
        ? [join(mount.fallback, below(mount.folder, file))]
        : [];
    const inMainLanguage = Object.entries(this.index.site.suffixes).filter(([, at]) => at === "");
    return [...suffixed, file, ...original, ...inMainLanguage.map(([code]) => file.replace(/(?=\.\w+$)/, `.${code}`))];
  }
}

export function isAliased(path: string): boolean {
  return ALIAS.test(path);
}

export function foldersFor(page: string, part: string | undefined): string[] {
  return [...(part === undefined ? [] : [folderOf(part)]), folderOf(page)];
}
