import { posix } from "node:path";
import { folderOf, isInside, join, withoutExtension } from "../../paths.js";
import { Config, UnreadableConfig } from "../config.js";
import { mayChangeSlugs, type Plugin, pluginsIn, risksOf } from "../plugins.js";
import { readConfig } from "../read-config.js";
import {
  asBase,
  asFolderAddress,
  dateParts,
  type FoundConfig,
  type Mount,
  type Route,
  type Settings,
  type Site,
  type Source,
} from "../site.js";

type Kind = "docs" | "blog" | "pages";
type Instance = { kind: Kind; options: Config };

const KINDS: Kind[] = ["docs", "blog", "pages"];
const CONTENT_PLUGIN = /^(?:@docusaurus\/plugin-)?content-(docs|blog|pages)$/;
const MADE = { docs: ["category/**", "tags/**"], blog: ["", "{tags,page,archive,authors}/**"], pages: [] };

export async function read(found: FoundConfig, defaults: Settings): Promise<Partial<Settings>> {
  const { files, paths, folder } = found;
  const config = await readConfig(files, found.config);
  // This throws if the whole config is computed.
  config.at("presets").text();
  const presets = pluginsIn(config.at("presets"));
  const plugins = pluginsIn(config.at("plugins"));
  const instances = instancesOf(presets, plugins);
  const translated = paths.filter((path) => isInside(join(folder, "i18n"), path));
  const languages = new Set(translated.map((path) => path.slice(join(folder, "i18n").length + 1).split("/")[0] ?? ""));
  languages.delete(config.at("i18n", "defaultLocale").textIfPlain() ?? "en");
  const content = (await Promise.all(instances.map((instance) => mountsOf(instance, found, [...languages])))).flat();

  const redirects = plugins.filter(({ name }) => name.includes("client-redirects"));
  const markdownPlugins = instances.flatMap(({ options }) =>
    ["remarkPlugins", "rehypePlugins", "beforeDefaultRemarkPlugins"].flatMap((key) => pluginsIn(options.at(key))),
  );
  const isKnown = ({ name }: Plugin): boolean => CONTENT_PLUGIN.test(name) || /classic/.test(name);
  const risks = risksOf([...presets, ...plugins].filter((plugin) => !isKnown(plugin)).map(({ name }) => name));
  const statics = config.at("staticDirectories");
  const base = config.at("baseUrl").textIfPlain();
  return {
    content,
    statics: (statics.given ? statics.texts() : ["static"]).map((each) => ({ folder: join(folder, each), at: "" })),
    base: base === undefined ? undefined : asBase(base),
    excluded: instances.flatMap((instance) =>
      instance.options
        .at("exclude")
        .texts()
        .map((glob) => join(folderFor(instance, folder), glob)),
    ),
    made: [
      ...defaults.made,
      ...content.flatMap(({ kind, at }) =>
        KINDS.filter((each) => each === kind)
          .flatMap((each): string[] => MADE[each])
          .map((glob) => at + glob),
      ),
    ],
    redirects: redirects.flatMap(({ options }) =>
      options
        .at("redirects")
        .items()
        .flatMap((each) => each.at("from").texts()),
    ),
    placing: {
      trailingSlash: config.at("trailingSlash").flag(),
      keepsNumbers: instances.some(({ options }) => options.at("numberPrefixParser").value === false),
    },
    anchors: {
      ...defaults.anchors,
      slugs: [config.at("markdown", "anchors", "maintainCase").value === true ? "githubKeepingCase" : "github"],
      loose: mayChangeSlugs(markdownPlugins.map(({ name }) => name)),
    },
    rewritesLinks: risksOf(markdownPlugins.map(({ name }) => name)).rewritesLinks,
    makesPages: risks.makesPages || redirects.some(({ options }) => options.at("redirects").computed),
    makesNamedPages: risks.makesNamedPages,
    hidesAddresses: redirects.some(({ options }) => options.at("createRedirects").given),
  };
}

function instancesOf(presets: Plugin[], plugins: Plugin[]): Instance[] {
  const classic =
    presets.length === 0 && !plugins.some(({ name }) => CONTENT_PLUGIN.test(name))
      ? [{ options: new Config(undefined) }]
      : presets.filter(({ name, options }) => /classic/.test(name) || options.at("docs").given);
  const instances = [
    ...classic.flatMap(({ options }) =>
      KINDS.filter((kind) => options.at(kind).value !== false).map((kind) => ({ kind, options: options.at(kind) })),
    ),
    ...plugins.flatMap(({ name, options }) =>
      KINDS.filter((kind) => CONTENT_PLUGIN.exec(name)?.[1] === kind).map((kind) => ({ kind, options })),
    ),
  ];
  if (instances.length === 0) throw new UnreadableConfig("A preset of the site's own places its pages.");
  return instances;
}

function folderFor({ kind, options }: Instance, site: string): string {
  return join(site, options.at("path").text() ?? (kind === "pages" ? "src/pages" : kind));
}

/** The folders of one content plugin: each version, in each language. */
async function mountsOf(instance: Instance, { files, folder }: FoundConfig, languages: string[]): Promise<Mount[]> {
  const { kind, options } = instance;
  const id = options.at("id").text() ?? "default";
  const at = asFolderAddress(options.at("routeBasePath").text() ?? (kind === "pages" ? "" : kind));
  const own = id === "default" ? "" : `${id}_`;
  const released = kind === "docs" ? (await readConfig(files, join(folder, `${own}versions.json`))).texts() : [];
  const last = options.at("lastVersion").text() ?? released[0] ?? "current";
  return ["current", ...released].flatMap((version) => {
    const name = version === "current" ? version : `version-${version}`;
    const path =
      options.at("versions", version, "path").text() ?? (version === last ? "" : version.replace(/^current$/, "next"));
    const source = version === "current" ? folderFor(instance, folder) : join(folder, `${own}versioned_docs`, name);
    const mount = {
      folder: source,
      at: at + asFolderAddress(path),
      kind,
      only: options.at("include").texts().length > 0 ? options.at("include").texts() : undefined,
      version: released.length > 0 ? version : undefined,
    };
    const plugin = `docusaurus-plugin-content-${kind}${id === "default" ? "" : `-${id}`}`;
    const translations = languages.map((language) => ({
      ...mount,
      folder: join(folder, "i18n", language, plugin, kind === "docs" ? name : ""),
      at: `${language}/${mount.at}`,
      language,
      fallback: source,
    }));
    return [mount, ...translations];
  });
}

export function route(source: Source, { placing }: Site): Route | undefined {
  const { mount, matter = {} } = source;
  if (matter.draft?.[0] === "true") return undefined;
  const inMount = mount.kind === "docs" ? docAddress(source, placing.keepsNumbers) : postOrPageAddress(source);
  const address = mount.at + inMount.replace(/^\//, "");
  if (placing.trailingSlash) return { address: asFolderAddress(address) };
  return { address: placing.trailingSlash === false ? address.replace(/\/$/, "") : address };
}

function docAddress({ name, matter = {} }: Source, keepsNumbers = false): string {
  // "01-setup" is "setup", but a date or a version such as "1.2-notes" keeps its numbers.
  const plain = (segment: string): string =>
    keepsNumbers || matter.parse_number_prefixes?.[0] === "false"
      ? segment
      : segment.replace(/^(?!\d+[-_.]\d)\d+\s*[-_.]+\s*(?=[^-_.\s])/, "");
  const folder = `/${asFolderAddress(folderOf(name).split("/").map(plain).join("/"))}`;
  const file = posix.parse(name).name;
  const [slug] = matter.slug ?? [];
  if (slug !== undefined) return slug.startsWith("/") ? slug : posix.join(folder, slug);
  const isIndex = ["index", "readme", posix.basename(folderOf(name)).toLowerCase()].includes(file.toLowerCase());
  return isIndex ? folder : folder + (matter.id?.[0] ?? plain(file));
}

function postOrPageAddress({ name, mount, matter = {} }: Source): string {
  const [slug] = matter.slug ?? [];
  if (slug !== undefined) return slug;
  return mount.kind === "blog" ? postAddress(name) : withoutExtension(name).replace(/(?<=^|\/)index$/, "");
}

function postAddress(name: string): string {
  const stem = withoutExtension(name).replace(/\/index$/, "");
  const [, folder = "", date, title = ""] = /^(.*?)(\d{4}[-/]\d\d?[-/]\d\d?)[-/]?(.*)$/.exec(stem) ?? [];
  const { year, month, day } = dateParts(date);
  return date === undefined ? stem : `${year}/${month}/${day}/${folder}${title}`;
}
