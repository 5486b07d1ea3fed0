import { posix } from "node:path";
import type { Files } from "../../../index.js";
import { cached } from "../cached.js";
import type { Helper } from "../page/destination.js";
import type { LinkKind } from "../page/links.js";
import { below, folderOf, isInside, isMarkdown, isRoute, join, withoutEnding, withoutExtension } from "../paths.js";
import { type Addresses, logicalPath, type Served } from "../sites/addresses.js";
import { type Lookup, SITE_ALIAS, type Source } from "../sites/site.js";
import type { SiteIndex } from "../sites/site-index.js";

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
      const referred = lookup === "reference" && (await this.findReferred(path));
      if (referred) return referred;
      for (const address of this.addressesFor(path, lookup)) {
        const served = this.addresses.find(address);
        if (served) return served;
      }
      for (const file of this.filesFor(path, lookup).flatMap((each) => this.inLanguage(each))) {
        const isBundled = (lookup === "bundled" || lookup === "siteFile") && !isMarkdown(file);
        const kind = await this.files.kind(file);
        if (kind && kind !== "directory" && (isBundled || this.addresses.addressOf(file) !== undefined)) {
          return { path: file };
        }
      }
    }
    return undefined;
  }

  /** What the author may have meant by a link that leads nowhere: its source file, or its address in another form. */
  readonly findLoosely: (path: string) => Promise<Served | undefined> = cached(async (path) => {
    const route = isMarkdown(path) ? withoutExtension(path) : withoutEnding(path);
    const fromRepository = path.startsWith("/") ? this.published(path.slice(1)) : undefined;
    return (await this.findSource(path)) ?? fromRepository ?? this.find(route, ["address", "baseAddress"]);
  });

  /** What a template's tag makes of its path. */
  async findByHelper(path: string, helper: Helper): Promise<Served | undefined> {
    if (helper === "ref") return this.findReferred(path);
    if (helper === "base") return this.find(path.replace(/^\/?/, "/"), ["baseAddress"]);
    return this.published(join(this.index.site.content[0]?.folder ?? "", path));
  }

  private async findSource(path: string): Promise<Served | undefined> {
    const endings = isRoute(path) ? [".md", ".mdx", "/index.md", "/index.mdx", "/_index.md", "/README.md"] : [];
    for (const each of [path, ...endings.map((ending) => withoutEnding(path) + ending)]) {
      const served = await this.find(each, ["file", "contentFile"]);
      if (served) return served;
    }
    return undefined;
  }

  private async findReferred(path: string): Promise<Served | undefined> {
    const stem = join(isMarkdown(path) ? withoutExtension(path) : path).replace(/(?:^|\/)_?index$/, "");
    const fromTop = path.startsWith("/") ? [stem] : [join(folderOf(this.source.name), stem), stem];
    const named = this.addresses
      .pagesNamed(posix.basename(fromTop[0] ?? ""))
      .filter(({ language }) => language === this.source.language);
    const isAt = (name: string): Source | undefined =>
      named.find((source) => logicalPath(source) === name.toLowerCase());
    const page = fromTop.map(isAt).find(Boolean) ?? (path.includes("/") ? undefined : named[0]);
    if (page) return { path: page.path };
    return isRoute(path) ? undefined : this.find(path, ["file", "topFile"]);
  }

  /** The addresses that a path may stand for. None if it leads out of the site, or the lookup is one of files. */
  addressesFor(written: string, lookup: Lookup): string[] {
    const { generator, site } = this.index;
    if (lookup !== "address" && lookup !== "baseAddress" && lookup !== "topAddress") return [];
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
    const [main = this.source.mount] = this.index.site.content;
    const tops = [this.source.mount, ...(main.language === undefined ? [main] : [])].map((mount) => mount.folder);
    switch (lookup) {
      case "file":
      case "bundled":
        return isFromTop ? [] : this.folders.map((each) => join(each, path));
      case "contentFile":
      case "topFile":
        return isFromTop || (isBare && lookup === "topFile") ? [...new Set(tops)].map((top) => join(top, path)) : [];
      case "siteFile": {
        if (!isFromTop && !isBare) return [];
        const starts = SITE_ALIAS.test(path) ? [folder, join(folder, "src")] : [folder];
        return starts.map((start) => join(start, path.replace(SITE_ALIAS, "")));
      }
      default:
        return [];
    }
  }

  /** The files that would be served at an address, if they were there. */
  sourcesAt(address: string): string[] {
    const { content, statics } = this.index.site;
    const names = (rest: string): string[] => {
      const stem = withoutEnding(rest);
      return isRoute(rest) ? [`${stem}.md`, `${stem}/index.md`] : [rest];
    };
    return [...content, ...statics]
      .filter(({ at }) => `${address}/`.startsWith(at))
      .flatMap(({ folder, at }) => names(address.slice(at.length)).map((name) => join(folder, name)));
  }

  private published(path: string): Served | undefined {
    return this.addresses.addressOf(path) !== undefined ? { path } : undefined;
  }

  /** A translated page gets a file's translation if there is one, and otherwise the original. */
  private inLanguage(file: string): string[] {
    const { language = "", mount } = this.source;
    const { suffixes, content } = this.index.site;
    const withSuffix = (code: string): string => file.replace(/(?=\.\w+$)/, `.${code}`);
    const candidates = Object.keys(suffixes).length > 0 ? [withSuffix(language), file] : [file];
    if (mount.fallback !== undefined && isInside(mount.folder, file)) {
      const name = below(mount.folder, file);
      candidates.push(join(mount.fallback, name));
      // MkDocs serves the files outside the languages' folders to all of them.
      const [main] = content;
      if (main?.language === undefined) candidates.push(join(main?.folder ?? "", name));
    }
    for (const [code, prefix] of Object.entries(suffixes)) {
      // The main language is served with no prefix.
      if (prefix === "") candidates.push(withSuffix(code));
    }
    return candidates;
  }
}

/** Where a page's links to files start: at the included part that has the link, if any, and else at the page. */
export function foldersFor(page: string, part: string | undefined): string[] {
  return part === undefined ? [folderOf(page)] : [folderOf(part), folderOf(page)];
}
