import type { Files } from "../../../index.js";
import type { AnchorRules } from "../anchors/anchors.js";
import type { FrontMatter } from "../page/front-matter.js";
import type { LinkKind } from "../page/links.js";
import type { Dialect } from "../page/mask-syntax.js";

// An address is a URL's path after the site's base, with no leading slash: "", "guide/" or "guide/setup.html".

/** A folder whose files are served below an address, which is "" or ends with a slash. */
export type Mount = {
  folder: string;
  at: string;
  language?: string;
  version?: string;
  /** The folder whose pages are used for those that this translation lacks. */
  fallback?: string;
  /** The generator's own word for pages whose addresses follow other rules, such as "blog". */
  kind?: string;
  /** If given, globs of the only pages that are built, from the folder. */
  only?: string[];
};

/**
 * A way to find what a link means:
 * - `file`: a source file beside the page, which the site publishes.
 * - `contentFile`: the same, where a leading slash is the top of the content.
 * - `topFile`: the same, from the top of the content, even with no leading slash.
 * - `siteFile`: a file from the top of the site's folder, as `@site/…` or `~/…` names it.
 * - `bundled`: any file beside the page, which the build takes in.
 * - `reference`: a source with or without its extension, or just a name that one page has, as Hugo's `ref` takes it.
 * - `address`: what a browser makes of it on the built page.
 * - `baseAddress`: the same, after the generator has put the base before a leading slash.
 * - `topAddress`: an address from the site's top, even with no leading slash.
 */
export type Lookup =
  "file" | "contentFile" | "topFile" | "siteFile" | "bundled" | "reference" | "address" | "baseAddress" | "topAddress";

/** The lookups that are tried for each kind of link, in order. */
export type Lookups = Record<LinkKind, Lookup[]>;

/** A pattern for addresses in the generator's own notation, for the pages of a type, a folder or a language. */
export type Permalink = { pattern: string; type?: string; folder?: string; language?: string };

/** The settings that decide a page's address. Each generator has only some of them. */
export type AddressSettings = {
  /** A page is served as `setup.html`, and not as `setup/`. */
  flat?: boolean;
  flatSections?: string[];
  /** `guide/index.md` is served as `guide.html`. */
  flatIndexes?: boolean;
  /** Whether every address ends with a slash, or none does. */
  trailingSlash?: boolean;
  /** The last that applies to a page holds. */
  permalinks?: Permalink[];
  /** Patterns for source paths, each with the path to build instead. */
  rewrites?: [string, string][];
  keepsNumbers?: boolean;
  keepsCase?: boolean;
  dropsAccents?: boolean;
  buildsDrafts?: boolean;
  datesInNames?: boolean;
  /** Markdown with no front matter is built too. */
  buildsPlainPages?: boolean;
  readmeIsIndex?: boolean;
};

/** What a site's config says, as plain data. Globs of addresses are picomatch's. */
export type Settings = {
  content: Mount[];
  /** Folders that are copied as they are. */
  statics: Mount[];
  /** The path before every address, such as "/" or "/docs/". Undefined where the config does not say. */
  base?: string;
  /** Globs of the files, from the top of the repository, that the site leaves out. */
  excluded: string[];
  /** If given, the only pages that are built. The first is the home page too. */
  listed?: string[];
  /** Globs of the source files that the build writes or copies in first. */
  unwritten: string[];
  /** Globs of the addresses that the build makes without a page. */
  made: string[];
  /** Addresses that redirect, or globs of them. */
  redirects: string[];
  /** Languages that are told by a file's name, as in `setup.fr.md`, each with the address that it is served below. */
  suffixes: Record<string, string>;
  placing: AddressSettings;
  /**
   * Files that are added to every page, and where included parts are looked for, apart from the generator's usual
   * folders.
   */
  parts: string[];
  anchors: AnchorRules;
  lookups: Lookups;
  /** Posts and the pages of collections keep their links as they are written, whatever `lookups` says. */
  plainCollections?: boolean;
  /** A theme or plugin that we do not know may rewrite links. */
  rewritesLinks: boolean;
  /** A theme or plugin that we do not know may make pages. */
  makesPages: boolean;
  /** A package that we do not know may make pages, though only below a usual name or one that the config holds. */
  makesNamedPages: boolean;
  /** Pages may answer at addresses that we cannot work out. */
  hidesAddresses: boolean;
  dialect: Dialect;
};

/** This is hashed as JSON, names included. A change to its shape has every page judged again. */
export type Site = Settings & { generator: string; folder: string; config?: string };

/** A page of a site. `name` is its path in its mount, with no language suffix. */
export type Source = { path: string; name: string; mount: Mount; matter?: FrontMatter; language?: string };

/** Where a page is served. A `*` in an address stands for a part that we cannot work out. */
export type Route = { address: string; aliases?: string[] };

/** Where a generator's config was found. `paths` are all of the repository's. */
export type FoundConfig = { files: Files; paths: readonly string[]; folder: string; config: string };

/**
 * Syntax that puts another file's text into a page. The pattern's first group names the file, from one of these folders.
 * With `rebases`, the part's links to files start at its own folder.
 */
export type Include = { pattern: RegExp; from: ("page" | "site" | "content" | "parts")[]; rebases?: boolean };

/** A site generator that we know. `generators/table.ts` lists them. */
export type Generator = {
  title: string;
  /** Matches the path of a config file, with the site's folder as its first group. */
  config: RegExp;
  /** Undefined if the file turns out to be another tool's. Throws `UnreadableConfig`. */
  read(found: FoundConfig, defaults: Settings): Promise<Partial<Settings> | undefined>;
  /** Undefined for a page that is not published, such as a draft. */
  route(source: Source, site: Site): Route | undefined;
  /** The files that become pages. */
  pages: RegExp;
  /** The names in a content folder that are not published. */
  hidden?: RegExp;
  /** The keys that `route` needs. With none, no page has to be read to know its address. */
  frontMatter?: string[];
  /** Files other than pages in a content folder are published too. */
  copiesFiles?: boolean;
  /** Those beside an index page go wherever that page does. */
  bundlesFiles?: boolean;
  /** In an address, `setup.md` means that page. */
  sourceAddresses?: boolean;
  /** Its own router finds a page with or without `.html` or a final slash. */
  anyEnding?: boolean;
  /** Addresses stand after a `#`, and anchors in `?id=`. */
  hashRouter?: boolean;
  /** A page with no front matter may never have been meant for the site. */
  sharesPagesWithGitHub?: boolean;
  /** Each language is built below a base of its own. */
  basePerLanguage?: boolean;
  /** Every page has these anchors, or gets them from footnotes, tabs and code. */
  builtInAnchors: RegExp;
  includes: Include[];
  /** Names, in its first group, a template or component whose output may hold anchors. */
  embeds?: RegExp;
  /** Marks a page to which a plugin adds anchors. */
  pluginAnchors?: RegExp;
  /** The same, for what is written as a block of code. */
  pluginFences?: RegExp;
  /** Files outside the content that give a page its address, in the pattern's first group. */
  declared?: { files: RegExp; pattern: RegExp };
  defaults: Pick<Settings, "anchors" | "lookups" | "dialect"> & Partial<Settings>;
};

/** `@site/`, `@/` and `~/` stand for a folder at the top of the site. */
export const SITE_ALIAS = /^(?:@site\/|[@~]\/?)/;

/** "" or a path that ends with a slash, from any spelling of it. */
export function asFolderAddress(path: string): string {
  return `${path}/`.replace(/\/+/g, "/").replace(/^\.?\//, "");
}

/** "/" or a path such as "/docs/", from any spelling of it. */
export function asBase(path: string): string {
  return `/${asFolderAddress(path)}`;
}

/** The base path in a site's URL, or undefined where there is no full URL. */
export function baseOf(url: string | undefined): string | undefined {
  const path = /^(?:https?:)?\/\/[^/]+(.*)$/.exec(url ?? "")?.[1];
  return path === undefined ? undefined : asBase(path);
}

/** The address of a page whose path, without its extension, is `stem`. */
export function pageAddress(stem: string, flat: boolean, index = /^index$/): string {
  const name = stem.slice(stem.lastIndexOf("/") + 1);
  if (index.test(name)) return stem.slice(0, -name.length);
  return flat ? `${stem}.html` : `${stem}/`;
}

/** Fills in the `:name` parts of a pattern for addresses. */
export function fillPattern(pattern: string, values: Record<string, string | undefined>): string {
  return pattern
    .replace(/:([a-z_]+)(\[[\d:a-z]*\])?/g, (_, name: string, slice) => (slice ? undefined : values[name]) ?? "**")
    .replace(/\/+/g, "/")
    .replace(/^\//, "");
}

/** The parts of the date with which a text starts. */
export function dateParts(text: string | undefined): { year?: string; month?: string; day?: string } {
  const [, year, month, day] = /^(\d{4})[-/](\d\d?)[-/](\d\d?)/.exec(text ?? "") ?? [];
  return { year, month: month?.padStart(2, "0"), day: day?.padStart(2, "0") };
}
