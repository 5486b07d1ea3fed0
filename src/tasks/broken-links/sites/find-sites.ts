import { posix } from "node:path";
import type { Files } from "../../../index.js";
import type { DeclaredSite } from "../options.js";
import { textIfAny } from "../page/pages.js";
import { climbsOut, folderOf, isInside, isMarkdown, join } from "../paths.js";
import { isTestOrVendored } from "../skip-test-data.js";
import { UnreadableConfig } from "./config.js";
import { GENERATORS, type GeneratorName, OTHER_GENERATORS } from "./generators/table.js";
import { asBase, type Generator, type Settings, type Site } from "./site.js";

/** `unknown` are the folders of sites whose generator we do not know, or whose config is among the `unreadable`. */
export type Sites = { known: Site[]; unknown: string[]; unreadable: string[] };

/** Rules most paths out at the cost of one test. */
const MAY_BE_CONFIG =
  /(?:\.(?:ya?ml|toml|py|jl)|(?:onfig|eleventy)\.\w+|(?:book|mint|docfx|hugo)\.json|index\.(?:html|rst|md)|_[sS]idebar\.md|CNAME)$|\.v\w+press\//;

export function generatorOf({ generator }: Site): Generator {
  return GENERATORS[generator as GeneratorName];
}

export async function findSites(
  files: Files,
  paths: readonly string[],
  declared: readonly DeclaredSite[],
): Promise<Sites> {
  const configs = paths.filter((path) => MAY_BE_CONFIG.test(path) && !isTestOrVendored(path));
  const known = new Map<string, Site>();
  const unreadable: string[] = [];
  const unknown = new Set([...foldersOfOtherGenerators(configs), ...(await foldersInScripts(files))]);
  for (const [name, generator] of Object.entries<Generator>(GENERATORS)) {
    // The shortest name first: `mkdocs.yml` says more about its folder than `mkdocs.insiders.yml` does.
    for (const config of configs.filter((path) => generator.config.test(path)).sort((a, b) => a.length - b.length)) {
      const folder = generator.config.exec(config)?.[1] ?? "";
      try {
        const settings = await generator.read({ files, paths, folder, config }, defaultsOf(generator));
        if (!settings) continue;
        const site = withinRepository({ ...defaultsOf(generator), ...settings, generator: name, folder, config });
        if (site.content.length === 0) throw new UnreadableConfig(config);
        const key = `${name} ${site.content[0]?.folder}`;
        if (!known.has(key)) known.set(key, site);
      } catch (error) {
        if (!(error instanceof UnreadableConfig)) throw error;
        unknown.add(error.folder ?? folder);
        unreadable.push(config);
      }
    }
  }
  for (const site of known.values()) {
    unknown.delete(site.folder);
    for (const mount of site.content) unknown.delete(mount.folder);
  }
  return {
    known: declared.reduce(withDeclared, withTranslations([...known.values()], paths)),
    unknown: [...unknown].flatMap(withPagesBeside).sort(),
    unreadable,
  };
}

function foldersOfOtherGenerators(configs: readonly string[]): string[] {
  const all = new Set(configs);
  // Many a program has a `conf.py`. Sphinx's has the first page beside it.
  const hasIndexBeside = (path: string): boolean =>
    ["index.rst", "index.md"].some((name) => all.has(join(folderOf(path), name)));
  return configs
    .filter((path) => !path.endsWith("conf.py") || hasIndexBeside(path))
    .map((path) => OTHER_GENERATORS.exec(path)?.[1])
    .filter((folder) => folder !== undefined);
}

function defaultsOf({ defaults }: Generator): Settings {
  const lists = { content: [], statics: [], excluded: [], unwritten: [], made: [], redirects: [], parts: [] };
  const doubts = { rewritesLinks: false, makesPages: false, makesNamedPages: false, hidesAddresses: false };
  return { ...lists, ...doubts, suffixes: {}, placing: {}, ...defaults };
}

/** Folders that a package's scripts give to a generator, which may need no config of its own. */
async function foldersInScripts(files: Files): Promise<string[]> {
  const folders: string[] = [];
  for (const directory of ["", "docs", "website"]) {
    const manifest = (await textIfAny(files, join(directory, "package.json"))) ?? "";
    for (const [, folder = ""] of manifest.matchAll(
      /\b(?:vitepress|vuepress|docsify) (?:build|dev|serve)(?: (?!-)([\w./-]+))?/g,
    )) {
      folders.push(join(directory, folder));
    }
  }
  return folders;
}

/** A config may name folders beside the checkout, which only its own build has. */
function withinRepository(site: Site): Site {
  const inside = ({ folder }: { folder: string }): boolean => !climbsOut(folder);
  return {
    ...site,
    content: site.content.filter(inside),
    statics: site.statics.filter(inside),
    parts: site.parts.filter((path) => !climbsOut(path)),
  };
}

/**
 * Beside `docs/en/docs`, a script may build `docs/fr/docs` with the same config, taking what it lacks from the English.
 */
function withTranslations(sites: Site[], paths: readonly string[]): Site[] {
  const taken = new Set(sites.flatMap(({ content }) => content.map(({ folder }) => folder)));
  return sites.map((site) => {
    const [main, another] = site.content;
    const [, before, after = ""] = /^(.*\/|)en(\/.*|)$/.exec(main?.folder ?? "") ?? [];
    if (!main || another || main.language || before === undefined) return site;
    const mounts = languagesBetween(before, after, paths).map((language) => ({
      folder: before + language + after,
      at: `${language}/`,
      language,
      fallback: main.folder,
    }));
    return { ...site, content: [main, ...mounts.filter(({ folder }) => !taken.has(folder))] };
  });
}

/** The language codes for which `<before><code><after>` is a folder with Markdown in it. */
function languagesBetween(before: string, after: string, paths: readonly string[]): string[] {
  const languages = new Set<string>();
  for (const path of paths) {
    if (!path.startsWith(before)) continue;
    const [, language = "", rest = ""] = /^([a-z]{2}(?:[-_]\w+)?)(\/.*)$/.exec(path.slice(before.length)) ?? [];
    if (rest.startsWith(`${after}/`) && isMarkdown(path)) languages.add(language);
  }
  return [...languages];
}

/** A site in `website` usually takes its pages from `docs` beside it. */
function withPagesBeside(folder: string): string[] {
  return /^(?:web)?site$|^www$/.test(posix.basename(folder)) ? [folder, join(folderOf(folder), "docs")] : [folder];
}

/** What a maintainer says of a folder overrides what was found there. */
function withDeclared(sites: Site[], declared: DeclaredSite): Site[] {
  const { folder, generator, base, statics } = declared;
  const isThere = (site: Site): boolean =>
    site.folder === folder || site.content.some((mount) => mount.folder === folder);
  const found = sites.find((site) => isThere(site) && (generator ?? site.generator) === site.generator);
  const others = sites.filter((site) => !isThere(site) && !(generator === "github" && isInside(folder, site.folder)));
  const site = found ?? siteWithDefaults(declared);
  if (!site) return others;
  const mounts = statics.map((each) => ({ folder: each, at: "" }));
  return [
    ...others,
    { ...site, base: base === undefined ? site.base : asBase(base), statics: [...site.statics, ...mounts] },
  ];
}

/** For a declared site whose config was not found. */
function siteWithDefaults({ folder, generator }: DeclaredSite): Site | undefined {
  if (!generator || generator === "github") return undefined;
  const content = [{ folder, at: "", kind: generator === "docusaurus" ? "docs" : undefined }];
  return { ...defaultsOf(GENERATORS[generator]), generator, folder, content };
}
