import { textIfAny } from "../../page/pages.js";
import { foldersAbove, join, withoutExtension } from "../../paths.js";
import { Config, UnreadableConfig } from "../config.js";
import { type Found, type Lookup, pageAddress, type Route, type Settings, type Source } from "../site.js";

export async function read({ files, folder }: Found, defaults: Settings): Promise<Partial<Settings> | undefined> {
  const has = (place: string, name: string): Promise<boolean> => files.exists(join(place, name));
  const hasSidebar = await has(folder, "_sidebar.md");
  if (!hasSidebar && !(await has(folder, "README.md")) && !(await has(folder, ".nojekyll"))) return undefined;
  const path = join(folder, "index.html");
  const html = await textIfAny(files, path);
  if (html === undefined ? !hasSidebar : !html.includes("docsify")) return undefined;
  // Any folder of a site may have a sidebar of its own.
  for (const above of html === undefined ? foldersAbove(folder) : []) {
    if ((await has(above, "_sidebar.md")) || (await textIfAny(files, join(above, "index.html")))?.includes("docsify"))
      return undefined;
  }

  const script = html?.split(/<\/?script[^>]*>/i).find((part) => /\$docsify\s*=/.test(part));
  const { globalOf } = await import("../script.js");
  const value = await globalOf(files, path, script ?? "", "$docsify").catch(() => undefined);
  const config = new Config(script === undefined ? undefined : value);
  const basePath = config.at("basePath").text() ?? "";
  if (/^(?:\w+:)?\/\//.test(basePath)) throw new UnreadableConfig(path);
  const isRelative = config.at("relativePath").value === true;
  // With no config to read, a link may start at either place.
  const link: Lookup[] = isRelative
    ? ["baseAddress"]
    : config.given && !config.computed
      ? ["topAddress"]
      : ["topAddress", "baseAddress"];
  return {
    content: [{ folder: basePath.startsWith("/") ? folder : join(folder, basePath), at: "" }],
    redirects: config
      .at("alias")
      .entries()
      .map(([from]) => from.replace(/\(?\.[*+]\??\)?/g, "**").replace(/^\*\*(?!\/)/, "**/")),
    lookups: { ...defaults.lookups, link },
    made: config
      .at("fallbackLanguages")
      .texts()
      .map((language) => `${language}/**`),
  };
}

export function route({ name }: Source): Route {
  const stem = withoutExtension(name);
  return { address: pageAddress(stem, true, /^README$/), aliases: [stem] };
}
