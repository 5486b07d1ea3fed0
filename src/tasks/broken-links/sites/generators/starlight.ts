import { SLUGS } from "../../anchors/slugs.js";
import { textIfAny } from "../../page/pages.js";
import { join, withoutExtension } from "../../paths.js";
import { SPREAD, UnreadableConfig } from "../config.js";
import { mayChangeSlugs, pluginsIn, risksOf } from "../plugins.js";
import { readConfig } from "../read-config.js";
import { asBase, type FoundConfig, pageAddress, type Route, type Settings, type Site, type Source } from "../site.js";

export async function read(
  { files, folder, config: path }: FoundConfig,
  defaults: Settings,
): Promise<Partial<Settings>> {
  const config = await readConfig(files, path);
  const integrations = pluginsIn(config.at("integrations"));
  const starlight = integrations.find(({ name }) => name === "@astrojs/starlight");
  const source = join(folder, config.at("srcDir").text() ?? "src");
  const docs = join(source, "content/docs");
  const names = ["content.config", "content/config"].flatMap((name) =>
    ["ts", "js", "mjs", "mts"].map((ending) => `${name}.${ending}`),
  );
  const collections = (await Promise.all(names.map((name) => textIfAny(files, join(source, name))))).join("\n");
  // Without Starlight, or with a loader of its own, an Astro site places its pages by code.
  if (!starlight || /generateId|docs:\s*defineCollection\(\{\s*loader:\s*glob/.test(collections)) {
    throw Object.assign(new UnreadableConfig(path), { folder: source });
  }

  const { options } = starlight;
  if (options.at("locales").computed) throw new UnreadableConfig(path);
  const languages = options
    .at("locales")
    .entries()
    .map(([code]) => code)
    .filter((code) => code !== "root");
  const main = options.at("defaultLocale").text() ?? "root";
  const fallback = main === "root" ? docs : join(docs, main);
  const markdown = ["remarkPlugins", "rehypePlugins"].flatMap((key) => pluginsIn(config.at("markdown", key)));
  const others = [
    ...integrations.filter((each) => each !== starlight),
    ...pluginsIn(options.at("plugins")),
    ...markdown,
  ];
  const format = config.at("build", "format").text() ?? "directory";
  const base = config.at("base");
  const redirects = config.at("redirects");
  const risks = risksOf(others.map(({ name }) => name));
  return {
    content: [
      { folder: docs, at: "" },
      ...languages.map((language) => ({ folder: join(docs, language), at: `${language}/`, language, fallback })),
      { folder: join(source, "pages"), at: "", kind: "pages" },
    ],
    statics: [{ folder: join(folder, config.at("publicDir").text() ?? "public"), at: "" }],
    base: base.computed ? undefined : asBase(base.textIfPlain() ?? ""),
    redirects: redirects.entries().map(([from]) => asGlob(from)),
    placing: {
      flat: format !== "directory",
      flatIndexes: format === "file",
      trailingSlash: config.at("trailingSlash").text() === "never" ? false : undefined,
    },
    anchors: { ...defaults.anchors, loose: mayChangeSlugs(markdown.map(({ name }) => name)) },
    ...risks,
    makesPages: risks.makesPages || redirects.computed !== undefined || redirects.at(SPREAD).given,
  };
}

/** Astro writes a parameter as `[name]`, and one that may hold slashes as `[...name]`. */
function asGlob(path: string): string {
  return path.replace(/\[\.\.\.\w+\]/g, "**").replace(/\[\w+\]/g, "*");
}

export function route({ name, mount, matter = {} }: Source, { placing }: Site): Route | undefined {
  const { flat = false, flatIndexes, trailingSlash } = placing;
  const stem = withoutExtension(name);
  // A script named `feed.xml.ts` answers at `feed.xml`.
  if (mount.kind === "pages") {
    return { address: /\.[jt]s$/.test(name) ? asGlob(stem) : pageAddress(asGlob(stem), flat) };
  }
  if (matter.draft?.[0] === "true") return undefined;
  const slug = matter.slug?.[0]?.replace(/^\/|\/$/g, "") ?? mount.at + stem.split("/").map(SLUGS.github).join("/");
  const address = slug === "" ? "" : pageAddress(flatIndexes ? slug.replace(/\/index$/, "") : slug, flat);
  return trailingSlash === false ? { address: address.replace(/\/$/, ""), aliases: [address] } : { address };
}
