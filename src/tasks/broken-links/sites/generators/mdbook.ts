import { resolvePath } from "../../page/destination.js";
import { Page, textIfAny } from "../../page/pages.js";
import { join, withoutExtension } from "../../paths.js";
import { risksOf } from "../plugins.js";
import { readConfig } from "../read-config.js";
import { asBase, type FoundConfig, pageAddress, type Route, type Settings, type Source } from "../site.js";

export async function read({ files, folder, config: path }: FoundConfig): Promise<Partial<Settings>> {
  const config = await readConfig(files, path);
  const source = join(folder, config.at("book", "src").text() ?? "src");
  const summaryPath = join(source, "SUMMARY.md");
  const summary = await textIfAny(files, summaryPath);
  const chapters = new Page(summary ?? "")
    .links()
    .links.map(({ destination }) => resolvePath(summaryPath, destination.path));
  const preprocessors = config
    .at("preprocessor")
    .entries()
    .map(([name]) => name)
    .filter((name) => !/^(?:links|index|gettext)$/.test(name));
  const base = config.at("output", "html", "site-url").text();
  const makesSummary = summary === undefined || preprocessors.some((name) => /summary/.test(name));
  return {
    content: [{ folder: source, at: "" }],
    base: base?.startsWith("/") ? asBase(base) : undefined,
    listed: makesSummary ? undefined : [...new Set(chapters)],
    redirects: config
      .at("output", "html", "redirect")
      .entries()
      .map(([from]) => from.replace(/#.*/, "")),
    rewritesLinks: risksOf(preprocessors).rewritesLinks,
  };
}

export function route({ name }: Source): Route {
  return { address: pageAddress(withoutExtension(name), true, /^(?:index|readme)$/i) };
}
