import { posix } from "node:path";
import { textIfAny } from "../../page/pages.js";
import { folderOf, isInside, isMarkdown, join, withoutExtension } from "../../paths.js";
import { type Config, UnreadableConfig } from "../config.js";
import { risksOf } from "../plugins.js";
import { readConfig } from "../read-config.js";
import {
  asBase,
  asFolderAddress,
  dateParts,
  type FoundConfig,
  fillPattern,
  type Lookup,
  type Mount,
  type Permalink,
  type Route,
  type Settings,
  type Site,
  type Source,
} from "../site.js";

const STYLES: Record<string, string | undefined> = {
  date: "/:categories/:year/:month/:day/:title:output_ext",
  pretty: "/:categories/:year/:month/:day/:title/",
  ordinal: "/:categories/:year/:y_day/:title:output_ext",
  none: "/:categories/:title:output_ext",
};
const POST = /^(?:(.*)\/)?_posts\/(?:.*\/)?(\d{4}-\d\d?-\d\d?)-(.*)$/;
const KNOWN_PLUGIN = /relative-links|optional-front-matter|readme-index|paginate|default-layout/;

export async function read(
  { files, paths, folder, config: path }: FoundConfig,
  defaults: Settings,
): Promise<Partial<Settings>> {
  const config = await readConfig(files, path);
  // Hexo and Jupyter Book have a `_config.yml` too.
  const others = await Promise.all(
    ["_toc.yml", "scaffolds", "source/_posts"].map((name) => files.exists(join(folder, name))),
  );
  if (config.either("source_dir", "public_dir").given || others.includes(true)) throw new UnreadableConfig(path);

  const source = join(folder, config.at("source").text() ?? "");
  const gems = (await textIfAny(files, join(folder, "Gemfile"))) ?? "";
  const plugins = config.either("plugins", "gems").texts();
  // GitHub Pages switches on several plugins, and a site with no Gemfile is most likely built there.
  const has = (plugin: string): boolean =>
    gems === "" || new RegExp(`^[^#\\n]*(?:github-pages|${plugin})`, "m").test(`${gems}\n${plugins.join("\n")}`);
  const ownPlugins = paths.filter((each) => isInside(join(source, "_plugins"), each));
  const code = await Promise.all(ownPlugins.map(async (each) => (await textIfAny(files, each)) ?? each));
  const collections = config
    .at("collections")
    .entries()
    .filter(([name, each]) => name !== "posts" && each.at("output").value === true);
  const collected = join(source, config.at("collections_dir").text() ?? "");
  const mounts: Mount[] = [
    { folder: source, at: "" },
    { folder: collected, at: "" },
    ...collections.map(([name]) => ({
      folder: join(collected, `_${name}`),
      at: `${name}/`,
      kind: name,
    })),
    ...config
      .at("include")
      .texts()
      .filter((name) => /^[_.][\w-]+\/?$/.test(name))
      .map((name) => ({ folder: join(source, name), at: asFolderAddress(name) })),
  ];
  const base = config.at("baseurl").text();
  const lookups: Lookup[] = has("relative-links") ? ["file", "contentFile", "address"] : ["address"];
  const isKramdownOnly = config.at("kramdown", "input").text()?.toLowerCase() === "kramdown";
  return {
    content: mounts,
    base: base ? asBase(base) : await baseByDomain(files, source),
    excluded: config
      .at("exclude")
      .texts()
      .map((glob) => join(source, glob)),
    placing: {
      permalinks: permalinksOf(config, source),
      buildsPlainPages: has("optional-front-matter"),
      readmeIsIndex: has("readme-index"),
    },
    made: [...defaults.made, ...(config.either("theme", "remote_theme").given ? ["assets/*.svg"] : [])],
    parts: [join(source, config.at("includes_dir").text() ?? "_includes")],
    anchors: {
      slugs: [isKramdownOnly ? "kramdown" : "github"],
      loose: !/kramdown|gfm|commonmark/i.test(config.at("markdown").text() ?? "kramdown"),
    },
    lookups: { ...defaults.lookups, link: lookups, image: lookups },
    plainCollections: config.at("relative_links", "collections").value !== true,
    ...risksOf([...plugins.filter((name) => !KNOWN_PLUGIN.test(name)), ...code]),
  };
}

/** A site with a domain of its own is served at the top of it. */
async function baseByDomain(files: FoundConfig["files"], source: string): Promise<string | undefined> {
  return (await files.exists(join(source, "CNAME"))) ? "/" : undefined;
}

/** The most particular come last. */
function permalinksOf(config: Config, source: string): Permalink[] {
  const style = config.at("permalink").text() ?? "date";
  const posts = STYLES[style] ?? style;
  const ending = /(?:\/|:output_ext)$/.exec(posts)?.[0] ?? "";
  const collections = config.at("collections").entries();
  const ofCollections = collections.flatMap(([type, each]) => {
    const own = each.at("permalink").text();
    return own === undefined && type === "posts"
      ? []
      : { type, pattern: STYLES[own ?? ""] ?? own ?? `/:collection/:path${ending}` };
  });
  const defaults = config.at("defaults").items();
  const ofScopes = defaults.flatMap((each) => {
    const folder = join(source, each.at("scope", "path").text()?.replace(/\*.*/, "") ?? "");
    const patterns = each.at("values", "permalink").texts();
    return patterns.map((pattern) => ({ pattern, folder, type: each.at("scope", "type").text() }));
  });
  return [
    { type: "posts", pattern: posts },
    { type: "pages", pattern: `/:path/:basename${ending}` },
    ...ofCollections,
    ...ofScopes,
  ];
}

function slugify(text: string, keepsMore = false): string {
  return text
    .replace(keepsMore ? /[^\p{L}\p{M}\p{N}._~!$&'()+,;=@]+/gu : /[^\p{L}\p{M}\p{N}]+/gu, "-")
    .replace(/^-|-$/g, "");
}

export function route({ path, name, mount, matter }: Source, { placing }: Site): Route | undefined {
  const stem = withoutExtension(name);
  const [, above = "", date, postTitle] = POST.exec(stem) ?? [];
  if (!matter && date === undefined && !(isMarkdown(name) && placing.buildsPlainPages)) {
    return { address: mount.at + name };
  }
  if (matter?.published?.[0] === "false") return undefined;
  const type = date === undefined ? (mount.kind ?? "pages") : "posts";
  const file = posix.basename(stem);
  const isIndex = file === "index" || (placing.readmeIsIndex && /^readme$/i.test(file));
  const applies = ({ type: only = type, folder = "" }: Permalink): boolean =>
    only === type && (folder === path || isInside(folder, path));
  const usual = placing.permalinks?.findLast(applies)?.pattern ?? "/:path/:basename:output_ext";
  const pattern = matter?.permalink?.[0] ?? (type === "pages" && isIndex ? "/:path/" : usual);
  const title = matter?.slug?.[0] ?? postTitle ?? file;
  const listed = matter?.categories ?? [];
  const categories = [
    ...above.split("/"),
    ...(matter?.category ?? []),
    // A single value may hold several, with spaces between them.
    ...(listed.length > 1 ? listed : listed.flatMap((each) => each.split(" "))),
  ];
  const day = dateParts(matter?.date?.[0] ?? date);
  const address = fillPattern(pattern, {
    ...day,
    path: type === "pages" ? mount.at + folderOf(name) : stem,
    basename: file,
    name: slugify(file).toLowerCase(),
    title: slugify(title, true),
    slug: slugify(title).toLowerCase(),
    collection: type,
    categories: [...new Set(categories)].join("/").toLowerCase(),
    output_ext: ".html",
  });
  // The site's time zone may move a post to another day, and the file's name gives the day that its author saw.
  const otherDay =
    date !== undefined && matter?.date && pattern.includes(":day")
      ? [address.replace(/\d{4}\/\d\d\/\d\d/, date.replaceAll("-", "/"))]
      : [];
  // With no extension in its address, a page is still written as an HTML file.
  const served = /(?:^|\/)[^./]+$/.test(address) ? `${address}.html` : address;
  return {
    address: served.replace(/(?<=^|\/)index\.html$/, ""),
    aliases: [...(matter?.redirect_from ?? []), ...otherDay, ...(matter ? [] : [mount.at + name])],
  };
}
