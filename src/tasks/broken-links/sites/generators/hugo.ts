import { posix } from "node:path";
import type { AnchorRules } from "../../anchors/anchors.js";
import type { SlugName } from "../../anchors/slugs.js";
import { textIfAny } from "../../page/pages.js";
import { below, folderOf, isInside, join } from "../../paths.js";
import { Config, UnreadableConfig } from "../config.js";
import { readConfig } from "../read-config.js";
import {
  asFolderAddress,
  baseOf,
  type FoundConfig,
  type Lookup,
  type Mount,
  type Permalink,
  type Settings,
} from "../site.js";

export { route } from "./hugo-route.js";

/** `folders` hold the themes that are in the repository, and `hooks` are the templates that render Markdown's parts. */
type Themes = { folders: string[]; hasUnseen: boolean; hooks: string[] };

const ID_TYPES: Record<string, SlugName | undefined> = { "github-ascii": "hugoAscii", blackfriday: "blackfriday" };

export async function read(found: FoundConfig, defaults: Settings): Promise<Partial<Settings> | undefined> {
  const config = await configIfHugo(found);
  if (!config) return undefined;
  const themes = await themesOf(config, found);
  const languages = config.at("languages").entries();
  const content = mountsOf(config, found.folder, "content");
  const adapters = found.paths.filter((path) => path.endsWith("/_content.gotmpl") && isInside(found.folder, path));
  const inThemes = (name: string): Mount[] => themes.folders.map((theme) => ({ folder: join(theme, name), at: "" }));
  const flatSections = config
    .at("uglyURLs")
    .entries()
    .filter(([, isFlat]) => isFlat.flag());
  return {
    content: [...content, ...inThemes("content")],
    // A template may publish any of the assets.
    statics: [
      ...mountsOf(config, found.folder, "static"),
      ...inThemes("static"),
      { folder: join(found.folder, "assets"), at: "" },
    ],
    base: languages.some(([, each]) => each.at("baseURL").given) ? undefined : baseOf(config.at("baseURL").text()),
    made: [...defaults.made, ...madeAddresses(config, content, adapters)],
    redirects: /markdown|\bmd\b/i.test(config.at("outputs").allTexts().join(" ")) ? ["**/*.md"] : [],
    suffixes: Object.fromEntries(languages.map(([code]) => [code, prefixOf(config, code)])),
    placing: {
      flat: config.at("uglyURLs").flag(),
      flatSections: flatSections.map(([section]) => section),
      keepsCase: config.at("disablePathToLower").flag(),
      dropsAccents: config.at("removePathAccents").flag(),
      buildsDrafts: config.at("buildDrafts").flag(),
      datesInNames: config.at("frontmatter").allTexts().includes(":filename"),
      permalinks: [...permalinksOf(config), ...languages.flatMap(([code, each]) => permalinksOf(each, code))],
    },
    anchors: await anchorRules(config, found, themes),
    ...linkRules(config, themes),
    makesPages: adapters.length > 0,
    hidesAddresses:
      config.at("permalinks", "section").given ||
      Array.isArray(config.at("permalinks").value) ||
      JSON.stringify(config.at("cascade").value ?? "").includes('"url"'),
  };
}

/** Many tools have a `config.toml`, so it takes Hugo's folders or keys as well. */
async function configIfHugo(found: FoundConfig): Promise<Config | undefined> {
  const has = (name: string): Promise<boolean> => found.files.exists(join(found.folder, name));
  const isNamed = posix.parse(found.config).name === "hugo";
  const hasContent = await has("content");
  const hasLayouts = (await has("layouts")) || (await has("archetypes"));
  if (!isNamed && !hasContent && !hasLayouts && !(await has("themes"))) return undefined;
  const config = await wholeConfig(found);
  // Zola has the same folders.
  if (config.at("base_url").given) throw new UnreadableConfig(found.config);
  const hasKeys = config.either("baseURL", "languageCode", "contentDir", "markup", "module").given;
  const hasFolders = hasContent && (hasLayouts || config.either("theme", "title").given);
  return isNamed || hasKeys || hasFolders ? config : undefined;
}

/** Beside the main file, `config/_default/` and `config/production/` may hold a file for each key. */
async function wholeConfig({ files, paths, folder, config: path }: FoundConfig): Promise<Config> {
  const folders = ["_default", "production"].map((name) => join(folder, "config", name));
  let config = await readConfig(files, path);
  const others = paths.filter((other) => folders.includes(folderOf(other)) && /\.(?:toml|ya?ml|json)$/.test(other));
  for (const each of others) {
    const [key = "", language] = posix.parse(each).name.split(".");
    const { value } = await readConfig(files, each);
    const own = /^(?:hugo|config)$/.test(key) ? value : { [key]: value };
    const inLanguage = key === "languages" ? value : own;
    config = new Config(language ? { languages: { [language]: inLanguage } } : own).over(config);
  }
  return config;
}

async function themesOf(config: Config, { files, paths, folder }: FoundConfig): Promise<Themes> {
  const imports = config.at("module", "imports").items();
  const folders: string[] = [];
  let hasUnseen = false;
  for (const name of [...config.at("theme").texts(), ...imports.flatMap((each) => each.at("path").texts())]) {
    const before = folders.length;
    for (const parent of [config.at("themesDir").text() ?? "themes", "_vendor"]) {
      const theme = join(folder, parent, name);
      if ((await files.kind(theme)) === "directory") folders.push(theme);
    }
    hasUnseen ||= folders.length === before;
  }
  const isOurs = (path: string): boolean => [join(folder, "layouts"), ...folders].some((each) => isInside(each, path));
  return { folders, hasUnseen, hooks: paths.filter((path) => path.includes("/_markup/render-") && isOurs(path)) };
}

function mainLanguage(config: Config): string {
  return config.at("defaultContentLanguage").text() ?? "en";
}

function prefixOf(config: Config, language: string): string {
  const isMain = language.toLowerCase() === mainLanguage(config).toLowerCase();
  return isMain && !config.at("defaultContentLanguageInSubdir").flag() ? "" : `${language.toLowerCase()}/`;
}

/** `module.mounts` replace `contentDir` and `staticDir`. */
function mountsOf(config: Config, site: string, target: "content" | "static"): Mount[] {
  const mount = (folder: string, language = mainLanguage(config), at = ""): Mount =>
    target === "static"
      ? { folder: join(site, folder), at: asFolderAddress(at) }
      : { folder: join(site, folder), at: prefixOf(config, language) + asFolderAddress(at), language };
  const listed = config.at("module", "mounts").items();
  const mounts = listed.flatMap((each) => {
    const [first, ...rest] = each.at("target").text()?.split("/") ?? [];
    const language = each.at("lang").text() ?? each.at("sites", "matrix", "languages").texts()[0];
    return first === target ? mount(each.at("source").text() ?? "", language, rest.join("/")) : [];
  });
  if (mounts.length > 0) return mounts;
  const foldersIn = (settings: Config): string[] => settings.at(`${target}Dir`).texts();
  const languages = config.at("languages").entries();
  const translated = languages.flatMap(([code, each]) => foldersIn(each).map((folder) => mount(folder, code)));
  const usual = (foldersIn(config).length > 0 ? foldersIn(config) : [target]).map((folder) => mount(folder));
  return [...translated, ...usual.filter(({ folder }) => !translated.some((each) => each.folder === folder))];
}

/** Lists of tags, what modules bring, and what a content adapter puts beside itself. */
function madeAddresses(config: Config, content: Mount[], adapters: string[]): string[] {
  const taxonomies = config.at("taxonomies").given ? config.at("taxonomies").allTexts() : ["tags", "categories"];
  const imports = config.at("module", "imports").items();
  const targets = imports.flatMap((each) => each.at("mounts").items()).flatMap((each) => each.at("target").texts());
  const adapted = ({ folder, at }: Mount): string[] =>
    adapters.filter((path) => isInside(folder, path)).map((path) => join(at, folderOf(below(folder, path)), "*"));
  return [
    ...taxonomies.map((name) => `{,*/}${name}/**`),
    ...targets
      .filter((target) => /^(?:content|static)\b/.test(target))
      .map((target) => join(...target.split("/").slice(1), "**")),
    ...content.flatMap(adapted),
  ];
}

function permalinksOf(settings: Config, language?: string): Permalink[] {
  const entries = [...settings.at("permalinks").entries(), ...settings.at("permalinks", "page").entries()];
  return entries.flatMap(([folder, patterns]) => patterns.texts().map((pattern) => ({ pattern, folder, language })));
}

async function anchorRules(config: Config, { files }: FoundConfig, { hooks }: Themes): Promise<AnchorRules> {
  const parser = config.at("markup", "goldmark", "parser");
  const headingHooks = hooks.filter((path) => path.includes("render-heading"));
  const texts = await Promise.all(headingHooks.map((path) => textIfAny(files, path)));
  return {
    slugs: [ID_TYPES[parser.either("autoIDType", "autoHeadingIDType").text() ?? ""] ?? "hugo"],
    loose: texts.some((text) => !text?.includes(".Anchor")),
    terms: parser.at("autoDefinitionTermID").flag(),
  };
}

function linkRules(config: Config, { hooks, hasUnseen }: Themes): Pick<Settings, "lookups" | "rewritesLinks"> {
  const hasHook = hooks.some((path) => /render-(?:link|image)\b/.test(path));
  const html: Lookup[] = [
    config.at("canonifyURLs").flag() || config.at("relativeURLs").flag() ? "baseAddress" : "address",
  ];
  // Hugo's own hooks, which find pages by their files, are on by default where there are several languages.
  const findsFiles = (kind: string): boolean =>
    hasHook ||
    config.at("languages").entries().length > 1 ||
    config.at("markup", "goldmark", "renderHooks", kind).given;
  const ways = (kind: string): Lookup[] => (findsFiles(kind) ? ["reference", ...html] : html);
  return {
    lookups: { link: ways("link"), image: ways("image"), htmlLink: html, htmlImage: html, component: html },
    rewritesLinks: hasHook || hasUnseen,
  };
}
