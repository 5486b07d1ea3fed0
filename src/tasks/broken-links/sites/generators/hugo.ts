import { posix } from "node:path";
import type { SlugName } from "../../anchors/slugs.js";
import { textIfAny } from "../../page/pages.js";
import { below, folderOf, isInside, join, withoutExtension } from "../../paths.js";
import { Config, readConfig, UnreadableConfig } from "../config.js";
import {
  asFolderAddress,
  baseOf,
  dateParts,
  type Found,
  fillPattern,
  type Lookup,
  type Mount,
  type Route,
  type Settings,
  type Site,
  type Source,
} from "../site.js";

const ID_TYPES: Record<string, SlugName | undefined> = { "github-ascii": "hugoAscii", blackfriday: "blackfriday" };
/** Themes that are mostly not in the repository, and are known to leave links as they are. */
const PLAIN_THEME = /docsy|papermod|ananke|font-?awesome|bootstrap/i;

export async function read(found: Found, defaults: Settings): Promise<Partial<Settings> | undefined> {
  const { files, paths, folder } = found;
  const isNamed = /(?:^|\/)hugo\.\w+$/.test(found.config);
  const signs = await Promise.all(
    ["content", "layouts", "archetypes", "themes"].map((name) => files.exists(join(folder, name))),
  );
  if (!isNamed && !signs.includes(true)) return undefined;
  const config = await wholeConfig(found);
  // Zola has the same folders and a `config.toml`.
  if (config.at("base_url").given) throw new UnreadableConfig(found.config);
  const isHugo =
    config.either("baseURL", "languageCode", "contentDir", "markup", "module").given ||
    (signs[0] && (signs[1] || signs[2] || config.either("theme", "title").given));
  if (!isNamed && !isHugo) return undefined;

  const main = config.at("defaultContentLanguage").text()?.toLowerCase() ?? "en";
  const languages = config.at("languages").entries();
  const prefixOf = (language: string): string =>
    language.toLowerCase() === main && config.at("defaultContentLanguageInSubdir").value !== true
      ? ""
      : `${language.toLowerCase()}/`;
  const mounted = (target: string, name: string): Mount[] => mountsOf(config, folder, target, name, prefixOf);
  const themes = [
    ...config.at("theme").texts(),
    ...config
      .at("module", "imports")
      .items()
      .flatMap((each) => each.at("path").texts()),
  ];
  const themeFolders = themes.flatMap((theme) => [
    join(folder, config.at("themesDir").text() ?? "themes", theme),
    join(folder, "_vendor", theme),
  ]);
  const kinds = await Promise.all(themeFolders.map((each) => (each.startsWith("..") ? undefined : files.kind(each))));
  const unseen = themes.filter(
    (theme, at) => !kinds.slice(2 * at, 2 * at + 2).includes("directory") && !PLAIN_THEME.test(theme),
  );
  const hooks = paths.filter(
    (path) =>
      path.includes("/_markup/render-") &&
      [join(folder, "layouts"), ...themeFolders].some((each) => isInside(each, path)),
  );
  const hasHook = hooks.some((path) => /render-(?:link|image)\b/.test(path));
  const headingHooks = await Promise.all(
    hooks.filter((path) => path.includes("render-heading")).map((path) => textIfAny(files, path)),
  );
  // Hugo's own hooks, which find pages by their files, are on by default where there are several languages.
  const findsFiles = (kind: string): boolean =>
    hasHook || languages.length > 1 || config.at("markup", "goldmark", "renderHooks", kind).given;
  const address: Lookup =
    config.at("canonifyURLs").value === true || config.at("relativeURLs").value === true ? "baseAddress" : "address";
  const lookups = (kind: string): Lookup[] => (findsFiles(kind) ? ["reference", address] : [address]);
  const parser = config.at("markup", "goldmark", "parser");
  const taxonomies = config.at("taxonomies").given ? config.at("taxonomies").allTexts() : ["tags", "categories"];
  const imported = config
    .at("module", "imports")
    .items()
    .flatMap((each) => each.at("mounts").items())
    .flatMap((each) => each.at("target").texts());
  const content = mounted("content", "contentDir");
  const adapters = paths.filter((path) => path.endsWith("/_content.gotmpl") && isInside(folder, path));
  return {
    content,
    statics: [
      ...mounted("static", "staticDir"),
      ...themeFolders
        .filter((_, at) => kinds[at] === "directory")
        .map((theme) => ({ folder: join(theme, "static"), at: "" })),
      // A template may publish any of the assets.
      { folder: join(folder, "assets"), at: "" },
    ],
    base: languages.some(([, each]) => each.at("baseURL").given) ? undefined : baseOf(config.at("baseURL").text()),
    made: [
      ...defaults.made,
      ...taxonomies.map((name) => `{,*/}${name}/**`),
      ...imported.flatMap(
        (target) => /^(?:content|static)\b\/?(.*)/.exec(target)?.[1]?.concat("/**").replace(/^\//, "") ?? [],
      ),
      ...content.flatMap((mount) =>
        adapters
          .filter((path) => isInside(mount.folder, path))
          .map((path) => join(mount.at, folderOf(below(mount.folder, path)), "*")),
      ),
    ],
    suffixes: Object.fromEntries(languages.map(([code]) => [code, prefixOf(code)])),
    flat: config.at("uglyURLs").value === true,
    permalinks: [
      config.at("permalinks"),
      config.at("permalinks", "page"),
      ...languages.map(([, each]) => each.at("permalinks")),
    ]
      .flatMap((table) => table.entries())
      .flatMap(([section, pattern]): [string, string][] => pattern.texts().map((text) => [section, text])),
    switches: [
      ...["disablePathToLower", "buildDrafts"].filter((name) => config.at(name).value === true),
      ...config
        .at("uglyURLs")
        .entries()
        .flatMap(([section, { value }]) => (value === true ? `ugly ${section}` : [])),
    ],
    anchors: {
      slugs: [ID_TYPES[parser.either("autoIDType", "autoHeadingIDType").text() ?? ""] ?? "hugo"],
      loose: headingHooks.some((text) => !text?.includes(".Anchor")),
      terms: parser.at("autoDefinitionTermID").value === true,
    },
    lookups: {
      link: lookups("link"),
      image: lookups("image"),
      htmlLink: [address],
      htmlImage: [address],
      component: [address],
    },
    rewritesLinks: hasHook || unseen.length > 0,
    makesPages:
      adapters.length > 0 || config.at("permalinks", "section").given || Array.isArray(config.at("permalinks").value),
  };
}

/** Beside the main file, `config/_default/` may hold a file for each key. */
async function wholeConfig({ files, paths, folder, config: path }: Found): Promise<Config> {
  let config = await readConfig(files, path);
  for (const each of paths.filter(
    (other) => folderOf(other) === join(folder, "config/_default") && /\.(?:toml|ya?ml|json)$/.test(other),
  )) {
    const [key = "", language] = posix.parse(each).name.split(".");
    const { value } = await readConfig(files, each);
    const own = /^(?:hugo|config)$/.test(key) ? value : { [key]: value };
    config = new Config(language ? { languages: { [language]: key === "languages" ? value : own } } : own).over(config);
  }
  return config;
}

/** `module.mounts` take the place of the folder that the setting `name` gives. */
function mountsOf(
  config: Config,
  site: string,
  target: string,
  name: string,
  prefixOf: (language: string) => string,
): Mount[] {
  const main = config.at("defaultContentLanguage").text() ?? "en";
  const mount = (folder: string, language: string | undefined, at = ""): Mount => ({
    folder: join(site, folder),
    at: (target === "content" ? prefixOf(language ?? main) : "") + asFolderAddress(at),
    language: target === "content" ? (language ?? main) : undefined,
  });
  const mounts = config
    .at("module", "mounts")
    .items()
    .flatMap((each) => {
      const [first, ...rest] = each.at("target").text()?.split("/") ?? [];
      const language = each.at("lang").text() ?? each.at("sites", "matrix", "languages").texts()[0];
      return first === target ? mount(each.at("source").text() ?? "", language, rest.join("/")) : [];
    });
  if (mounts.length > 0) return mounts;
  const translated = config
    .at("languages")
    .entries()
    .flatMap(([code, each]) =>
      each
        .at(name)
        .texts()
        .map((folder) => mount(folder, code)),
    );
  const usual = (config.at(name).given ? config.at(name).texts() : [target]).map((folder) => mount(folder, undefined));
  return [...translated, ...usual.filter(({ folder }) => !translated.some((each) => each.folder === folder))];
}

export function route({ name, mount, matter = {}, language }: Source, site: Site): Route | undefined {
  if (matter.draft?.[0] === "true" && !site.switches.includes("buildDrafts")) return undefined;
  const prefix =
    site.suffixes[language ?? ""] ?? (mount.at.startsWith(`${mount.language}/`) ? `${mount.language}/` : "");
  const inMount = mount.at.slice((site.suffixes[mount.language ?? ""] ?? prefix).length);
  const stem = inMount + withoutExtension(name);
  const isSection = posix.basename(stem) === "_index" || stem === "index";
  const path = stem.replace(/(?:^|\/)_?index$/, "");
  const clean = (text: string): string => {
    const dashed = text
      .trim()
      .replace(/\s+/g, "-")
      .replace(/[^\p{L}\p{N}\p{M}._~+@#*/-]/gu, "");
    return site.switches.includes("disablePathToLower") ? dashed : dashed.toLowerCase();
  };
  const [slug] = matter.slug ?? [];
  const pattern = site.permalinks.findLast(([section]) =>
    section === "/" ? !path.includes("/") : isInside(section, path),
  )?.[1];
  const [title, file] = [matter.title?.[0]?.replaceAll("/", "-"), posix.basename(path)];
  const own =
    pattern && !isSection
      ? fillPattern(pattern, {
          ...dateParts(matter.date?.[0]),
          section: path.split("/")[0],
          sections: folderOf(path),
          title,
          slug: slug ?? title,
          filename: file,
          contentbasename: file,
          slugorfilename: slug ?? file,
          slugorcontentbasename: slug ?? file,
        })
      : slug === undefined || isSection
        ? path
        : join(folderOf(path), slug);
  const isFlat = site.flat || site.switches.includes(`ugly ${path.split("/")[0]}`);
  const ending = (address: string): string =>
    /\.html?$/.test(address)
      ? address
      : isFlat && !isSection
        ? `${address.replace(/\/$/, "")}.html`
        : asFolderAddress(address);
  const [url] = matter.url ?? [];
  const address =
    url === undefined
      ? prefix + ending(clean(own))
      : (url.startsWith("/") ? "" : prefix) + ending(url.replace(/^\//, ""));
  const aliases = (matter.aliases ?? []).flatMap((alias) =>
    alias.startsWith("/")
      ? [alias, prefix + alias.slice(1)]
      : [alias, join(folderOf(address.replace(/\/$/, "")), alias)],
  );
  // Every folder at the top of the content has a page that lists it, with or without an `_index.md`.
  const section = path.includes("/") ? [prefix + clean(path.split("/")[0] ?? "")] : [];
  return { address, aliases: [...aliases, ...section] };
}
