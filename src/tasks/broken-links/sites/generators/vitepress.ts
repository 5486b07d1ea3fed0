import type { AnchorRules } from "../../anchors/anchors.js";
import { foldersAbove, join, withoutExtension } from "../../paths.js";
import { type Config, SPREAD, UnreadableConfig } from "../config.js";
import { mayChangeSlugs } from "../plugins.js";
import { readConfig } from "../read-config.js";
import { asBase, type FoundConfig, pageAddress, type Route, type Settings, type Site, type Source } from "../site.js";

const PARAMETER = /:(\w+)(\(\.\*\)|[*+])?|\*(\w+)|\(\.\*\)/g;

export async function read(found: FoundConfig, defaults: Settings): Promise<Partial<Settings>> {
  const { files, folder } = found;
  const own = await readConfig(files, found.config);
  const config = !own.at("extends").given || own.at("extends").computed ? own : own.over(own.at("extends"));
  const pages = join(folder, config.at("srcDir").text() ?? "");
  const rewrites = config.at("rewrites");
  if (rewrites.computed) throw new UnreadableConfig(found.config);
  const languages = config
    .at("locales")
    .entries()
    .map(([code]) => code.replaceAll("/", ""))
    .filter((code) => /^(?!root$)[\w-]+$/.test(code));
  const base = config.at("base");
  const setUp = ["config", "preConfig"].flatMap((key) => config.at("markdown", key).computed?.source ?? []);
  const anchors = anchorRules(config.at("markdown", "anchor", "slugify"), defaults.anchors);
  return {
    content: [
      { folder: pages, at: "" },
      // A rewrite may take a language's folder out of its addresses, so those go by the whole path.
      ...(rewrites.given
        ? []
        : languages.map((language) => ({ folder: join(pages, language), at: `${language}/`, language }))),
    ],
    statics: [{ folder: join(pages, config.at("vite", "publicDir").textIfPlain() ?? "public"), at: "" }],
    base: base.computed ? undefined : asBase(base.textIfPlain() ?? ""),
    excluded: config
      .at("srcExclude")
      .texts()
      .map((glob) => join(pages, glob)),
    placing: { rewrites: rewrites.entries().map(([from, to]) => [from, to.text() ?? from]) },
    // Settings that come from a package may include a slug function.
    anchors: {
      ...anchors,
      loose: anchors.loose || (!anchors.steps && (isPartlyUnseen(config) || mayChangeSlugs(setUp))),
      slugsLinks: await isSecondVersion(found),
    },
    rewritesLinks: setUp.some((code) => /link_open|href|[lL]inks?\b/.test(code)),
  };
}

function isPartlyUnseen(config: Config): boolean {
  return [config.at("extends"), config.at("markdown", SPREAD)].some(({ computed }) => computed);
}

function anchorRules({ computed }: Config, defaults: AnchorRules): AnchorRules {
  if (!computed) return defaults;
  return computed.steps ? { ...defaults, steps: computed.steps } : { slugs: ["vitepress", "github"], loose: true };
}

async function isSecondVersion({ files, folder }: FoundConfig): Promise<boolean> {
  for (const directory of [folder, ...foldersAbove(folder)]) {
    const manifest = await readConfig(files, join(directory, "package.json"));
    const version = manifest
      .at("devDependencies", "vitepress")
      .over(manifest.at("dependencies", "vitepress"))
      .textIfPlain();
    if (version !== undefined) return !/^\W*[01]\./.test(version);
  }
  return false;
}

export function route({ name, mount }: Source, { placing: { rewrites = [] } }: Site): Route {
  const path = rewrites.map(([from, to]) => rewritten(name, from, to)).find(Boolean) ?? name;
  // `[name].md` is built once for each value that a script gives.
  return { address: mount.at + pageAddress(withoutExtension(path).replace(/\[\w+\]/g, "**"), true) };
}

function rewritten(name: string, from: string, to: string): string | undefined {
  const keys: string[] = [];
  const pattern = from.replace(new RegExp(`${PARAMETER.source}|[^\\w/-]`, "g"), (part, key, many, rest) => {
    if (part.length === 1) return `\\${part}`;
    keys.push(key ?? rest ?? "");
    return key && !many ? "([^/]+)" : "(.*)";
  });
  const values = new RegExp(`^${pattern}$`).exec(name);
  return values
    ? to.replace(PARAMETER, (_, key, __, rest) => values[keys.indexOf(key ?? rest ?? "") + 1] ?? "")
    : undefined;
}
