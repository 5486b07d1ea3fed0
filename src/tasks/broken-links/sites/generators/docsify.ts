import type { Files } from "../../../../index.js";
import { textIfAny } from "../../page/pages.js";
import { foldersAbove, join, withoutExtension } from "../../paths.js";
import { Computed, Config, UnreadableConfig } from "../config.js";
import { type FoundConfig, type Lookup, pageAddress, type Route, type Settings, type Source } from "../site.js";

export async function read({ files, folder }: FoundConfig, defaults: Settings): Promise<Partial<Settings> | undefined> {
  const has = (directory: string, name: string): Promise<boolean> => files.exists(join(directory, name));
  const hasSidebar = await has(folder, "_sidebar.md");
  if (!hasSidebar && !(await has(folder, "README.md")) && !(await has(folder, ".nojekyll"))) return undefined;
  const path = join(folder, "index.html");
  const html = await textIfAny(files, path);
  if (html === undefined ? !hasSidebar : !html.includes("docsify")) return undefined;
  // Any folder of a site may have a sidebar of its own.
  if (html === undefined && (await isInsideOtherSite(files, folder))) return undefined;

  const config = await settingsIn(files, folder, html ?? "");
  const basePath = config.at("basePath").text() ?? "";
  if (/^(?:\w+:)?\/\//.test(basePath)) throw new UnreadableConfig(path);
  // A path from the host's top starts with the site's base, unless that is such a folder here.
  const pages = (await files.exists(join(folder, basePath))) ? join(folder, basePath) : folder;
  const hooks = [
    ...config.at("plugins").items(),
    ...config.at("markdown").items(),
    ...config
      .at("markdown", "renderer")
      .entries()
      .map(([, each]) => each),
  ];
  const code = hooks.map(({ computed }) => computed?.source ?? "").join("\n");
  return {
    content: [{ folder: pages, at: "" }],
    // With no README of its own, it shows one from elsewhere.
    unwritten: (await has(pages, "README.md")) ? [] : ["README.md", "index.md"].map((name) => join(pages, name)),
    anchors: { ...defaults.anchors, loose: /toLowerCase|slug/i.test(code) },
    rewritesLinks: /href|link/i.test(code),
    redirects: config
      .at("alias")
      .entries()
      .map(([from]) => from.replace(/\(?\.[*+]\??\)?/g, "**").replace(/^\*\*(?!\/)/, "**/")),
    lookups: { ...defaults.lookups, link: linkLookups(config) },
    made: config
      .at("fallbackLanguages")
      .texts()
      .map((language) => `${language}/**`),
  };
}

async function isInsideOtherSite(files: Files, folder: string): Promise<boolean> {
  for (const above of foldersAbove(folder)) {
    if (await files.exists(join(above, "_sidebar.md"))) return true;
    if ((await textIfAny(files, join(above, "index.html")))?.includes("docsify")) return true;
  }
  return false;
}

function linkLookups(config: Config): Lookup[] {
  if (config.at("relativePath").value === true) return ["baseAddress"];
  // With no config to read, a link may start at the top or at its page.
  return config.given ? ["topAddress"] : ["topAddress", "baseAddress"];
}

/** `$docsify` is set in the page, or in a script beside it. */
async function settingsIn(files: Files, folder: string, html: string): Promise<Config> {
  const sources = Array.from(html.matchAll(/<script[^>]*\ssrc=["'](?![a-z]+:|\/\/)([^"'?]+)/gi), ([, path = ""]) =>
    join(folder, path),
  );
  const beside = await Promise.all(sources.map((path) => textIfAny(files, path)));
  const script = [...html.split(/<\/?script[^>]*>/i), ...beside].find(
    (text) => text && /(?:^|window\.)\s*\$docsify\s*=\s*\{/m.test(text) && text.length < 100_000,
  );
  if (script === undefined) return new Config(undefined);
  const { globalOf } = await import("../evaluate-script.js");
  return new Config(
    await globalOf(files, join(folder, "index.html"), script, "$docsify").catch(() => new Computed(script)),
  );
}

export function route({ name }: Source): Route {
  const stem = withoutExtension(name);
  return { address: pageAddress(stem, true, /^README$/), aliases: [stem] };
}
