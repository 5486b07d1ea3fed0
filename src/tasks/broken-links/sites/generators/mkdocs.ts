import { posix } from "node:path";
import type { Files } from "../../../../index.js";
import type { AnchorRules } from "../../anchors/anchors.js";
import { textIfAny } from "../../page/pages.js";
import { climbsOut, folderOf, foldersAbove, isMarkdown, join, withoutExtension } from "../../paths.js";
import { type Config, UnreadableConfig } from "../config.js";
import { pluginsIn, risksOf } from "../plugins.js";
import { readConfig } from "../read-config.js";
import {
  asFolderAddress,
  baseOf,
  type FoundConfig,
  type Mount,
  pageAddress,
  type Route,
  type Settings,
  type Site,
  type Source,
} from "../site.js";

// The ways in which a config names PyMdown's slug functions.
const PYMDOWNX_LOWER_CASE = /pymdownx\.slugs\.(?:uslugify\b|slugify\b[\s\S]*case\W+lower(?!-))/;
const PYMDOWNX_KEEPING_CASE =
  /pymdownx\.slugs\.(?:uslugify_cased\b|slugify\b(?![\s\S]*(?:case\W+(?:lower|fold)|percent_encode|normalize)))/;

export async function read(found: FoundConfig, defaults: Settings): Promise<Partial<Settings>> {
  const { files, folder } = found;
  // The monorepo plugin builds this folder's pages into a site further up.
  for (const above of foldersAbove(folder)) {
    const outer = await textIfAny(files, join(above, "mkdocs.yml"));
    if (outer && /[!*]include /.test(outer)) throw new UnreadableConfig(found.config);
  }
  const { config, parent } = await inherited(found, found.config);
  const docs = join(folder, config.at("docs_dir").text() ?? "docs");
  const plugins = pluginsIn(config.at("plugins")).map(({ name, options }) => ({
    name: name.replace(/^material\//, ""),
    options,
  }));
  const extensions = pluginsIn(config.at("markdown_extensions"));
  const optionsOf = (name: string): Config[] =>
    [...plugins, ...extensions]
      .filter((each) => each.name.replace("markdown.extensions.", "") === name)
      .map(({ options }) => options);
  const isOffline = optionsOf("offline").some((options) => (options.at("enabled").value ?? true) === true);
  const flat = isOffline || config.at("use_directory_urls").flag() === false;
  const addressOf = (name: string): string => (isMarkdown(name) ? addressFor(name, flat) : name);

  const blogs = optionsOf("blog").map((options) => asFolderAddress(options.at("blog_dir").text() ?? "blog"));
  const hooks = await Promise.all(
    config
      .at("hooks")
      .texts()
      .map(async (hook) => (await textIfAny(files, join(folder, hook))) ?? hook),
  );
  const unknown = [...plugins.map(({ name }) => name).filter((name) => !/^(?:blog|tags|i18n)$/.test(name)), ...hooks];
  const theme = config.at("theme", "custom_dir").textIfPlain();
  const fromDocs =
    config.at("validation", "links", "absolute_links").over(config.at("validation", "absolute_links")).value ===
    "relative_to_docs";
  const fallback = parent !== undefined && folderOf(parent) !== folder ? join(folderOf(parent), "docs") : undefined;
  const languages = languagesOf(optionsOf("i18n")[0], { folder: docs, at: "", fallback }, blogs);
  return {
    ...languages,
    statics: theme ? [{ folder: join(folder, theme), at: "" }] : [],
    // With mike, each version is served below a folder of its own.
    base: config.at("extra", "version", "provider").given ? undefined : baseOf(config.at("site_url").textIfPlain()),
    excluded: ["exclude_docs", "draft_docs"].flatMap((key) => globsOf(docs, config.at(key).textIfPlain() ?? "")),
    unwritten: await missingFromMenu(files, docs, config),
    // The i18n plugin builds every page in every language.
    made: [
      ...defaults.made,
      ...[...blogs, ...Object.values(languages.suffixes ?? {})].filter(Boolean).map((at) => `${at}**`),
    ],
    redirects: optionsOf("redirects").flatMap((options) =>
      options
        .at("redirect_maps")
        .entries()
        .map(([from]) => addressOf(from)),
    ),
    placing: { flat },
    parts: optionsOf("pymdownx.snippets").flatMap((options) => partsOf(options, folder)),
    anchors: anchorRules(optionsOf("toc")[0], defaults.anchors),
    lookups: fromDocs
      ? { ...defaults.lookups, link: ["file", "contentFile", "address"], image: ["file", "contentFile", "address"] }
      : defaults.lookups,
    dialect: { ...defaults.dialect, templates: optionsOf("macros").length > 0 },
    ...risksOf(unknown),
  };
}

/** `parent` is the config that it inherits from. */
async function inherited(found: FoundConfig, path: string, depth = 0): Promise<{ config: Config; parent?: string }> {
  const own = await readConfig(found.files, path);
  const name = own.at("INHERIT").text();
  // Zensical has the same settings, in a table of their own.
  if (name === undefined) return { config: own.at("project").over(own) };
  const parent = join(folderOf(path), name);
  if (depth > 10 || !(await found.files.exists(parent))) throw new UnreadableConfig(path);
  return { config: own.over((await inherited(found, parent, depth + 1)).config), parent };
}

/** A page that the menu names and git lacks is one that the build copies in or makes. */
async function missingFromMenu(files: Files, docs: string, config: Config): Promise<string[]> {
  const names = config.at("nav").allTexts();
  const pages = names.filter((name) => /\.md$|\/$/.test(name) && !name.includes(":")).map((name) => join(docs, name));
  const areThere = await Promise.all(pages.map((page) => files.exists(page)));
  return pages.filter((page, at) => !areThere[at] && !climbsOut(page));
}

function partsOf(snippets: Config, site: string): string[] {
  const folders = snippets
    .at("base_path")
    .texts()
    .map((base) => join(site, base));
  const appended = snippets.at("auto_append").texts();
  return [...folders, ...[site, ...folders].flatMap((folder) => appended.map((name) => join(folder, name)))];
}

/** The i18n plugin keeps a translation in a folder of its own, or beside the page as `setup.fr.md`. */
function languagesOf(i18n: Config | undefined, docs: Mount, blogs: string[]): Partial<Settings> {
  const listed = i18n?.at("languages");
  const languages = Array.isArray(listed?.value)
    ? listed.items().map((each) => ({ code: each.at("locale").text() ?? "", main: each.at("default").value === true }))
    : (listed?.entries() ?? []).map(([code]) => ({ code, main: code === i18n?.at("default_language").text() }));
  const at = ({ code, main }: { code: string; main: boolean }): string => (main ? "" : `${code}/`);
  if (i18n?.at("docs_structure").text() === "folder") {
    const fallback = join(docs.folder, languages.find(({ main }) => main)?.code ?? "");
    const translations = languages.map((each) => ({
      folder: join(docs.folder, each.code),
      at: at(each),
      language: each.code,
      fallback,
    }));
    return { content: [docs, ...translations] };
  }
  const posts = blogs.map((blog) => ({ folder: join(docs.folder, blog, "posts"), at: blog, kind: "blog" }));
  return { content: [docs, ...posts], suffixes: Object.fromEntries(languages.map((each) => [each.code, at(each)])) };
}

function anchorRules(toc: Config | undefined, defaults: AnchorRules): AnchorRules {
  const slugify = toc?.at("slugify");
  const source = slugify?.computed?.source ?? JSON.stringify(slugify?.value) ?? "";
  if ((toc?.at("separator").textIfPlain() ?? "-") !== "-") return { ...defaults, loose: true };
  if (source === "" || /toc\.slugify\b/.test(source)) return defaults;
  if (/toc\.slugify_unicode\b/.test(source)) return { ...defaults, slugs: ["pythonUnicode"] };
  if (PYMDOWNX_LOWER_CASE.test(source) && !/percent_encode|normalize/.test(source)) {
    return { ...defaults, slugs: ["pymdownx"] };
  }
  if (PYMDOWNX_KEEPING_CASE.test(source)) return { ...defaults, slugs: ["pymdownxKeepingCase"] };
  return { ...defaults, slugs: ["pymdownx", "python"], loose: true };
}

/** From lines as in `.gitignore`. With a `!` among them, we would rather take a page for published. */
function globsOf(docs: string, lines: string): string[] {
  const patterns = lines
    .split("\n")
    .map((line) => line.replace(/#.*/, "").trim())
    .filter(Boolean);
  if (patterns.some((pattern) => pattern.startsWith("!"))) return [];
  return patterns.map((pattern) => join(docs, /\/./.test(pattern) ? "" : "**", pattern));
}

function addressFor(name: string, flat: boolean): string {
  return pageAddress(withoutExtension(name), flat, /^(?:index|README)$/);
}

export function route({ name, mount, language = "" }: Source, { placing: { flat = false }, suffixes }: Site): Route {
  const at = (suffixes[language] ?? "") + mount.at;
  // A post's address comes from its date and title, by a pattern and a slug function that the site may set.
  return { address: at + (mount.kind === "blog" ? `**/${posix.parse(name).name}/` : addressFor(name, flat)) };
}
