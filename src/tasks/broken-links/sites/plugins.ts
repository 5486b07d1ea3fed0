import { Config } from "./config.js";
import type { Settings } from "./site.js";

/** `name` is a package's name, or the code of a plugin that the site itself holds. */
export type Plugin = { name: string; options: Config };

/** Words in the names of plugins that neither add a page nor change where a link leads. */
const HARMLESS = new RegExp(
  [
    "search|algolia|pagefind|analytics|gtag|umami|posthog|plausible|matomo|tag-manager|sitemap|feed|rss|seo|social|minify",
    "compress|optimi[sz]e|privacy|offline|pwa|lightbox|zoom|ideal-image|git-|revision|authors|committers|mermaid|diagram",
    "plantuml|kroki|katex|math|emoji|gfm|footnotes|external-links|autolink-headings|link-?check|links?-validator|htmlproofer",
    "slug|admonish|alert|callout|tabs|toc|npm2yarn|code|sass|tailwind|icon|theme|/(?:react|vue|svelte|preact|mdx|markdoc)$",
    "typeset|^meta$|^info$|^group$|^mike$|awesome-|literate-nav|section-index|autorefs|^mkdocstrings$|macros|include|exclude",
    "redirect|llms|table-reader|markdownextradata|mentions|avatar|gist|titles-from|metadata|commonmark|coffeescript|sidebar",
    "button|comment|giscus|print|pdf|snippet|highlight|shiki|twoslash|video|youtube|font|cookie|caption|reading-time|breaks",
  ].join("|"),
  "i",
);
const ABOUT_LINKS = /link|url|href|\bbase|relative|wiki|obsidian|monorepo|multirepo|polyglot/i;
const TOUCHES_LINKS = /href|\.url\b|["'`]link["'`]|link_open|\\\]\\\(/;
const ABOUT_PAGES = /on_files|gen_files|addRoute|injectRoute|writeFile|pages\s*<<|Generator|[cC]opy/;

/** Plugins as MkDocs and the JavaScript generators list them: by name, as `[name, options]`, or as a call. */
export function pluginsIn(list: Config): Plugin[] {
  if (!Array.isArray(list.value) && list.entries().length > 0) return pluginsByKey(list);
  return list.items().flatMap(pluginsInItem);
}

function pluginsByKey(table: Config): Plugin[] {
  return table.entries().map(([name, options]) => ({ name, options }));
}

function pluginsInItem(item: Config): Plugin[] {
  const { computed, value } = item;
  if (computed) return [{ name: computed.callee || computed.source, options: item.argument() }];
  if (typeof value === "string") return [{ name: value, options: new Config(undefined) }];
  if (Array.isArray(value)) {
    const name = item.at(0);
    return [{ name: name.computed?.source ?? name.textIfPlain() ?? "", options: item.at(1) }];
  }
  // A plugin that the config itself defines is an object with a name and functions.
  const methods = item.entries().filter(([, member]) => member.computed);
  if (methods.length === 0 || !item.at("name").given) return pluginsByKey(item);
  const code = methods.map(([key, method]) => `${key} ${method.computed?.source}`).join("\n");
  return [{ name: code, options: new Config(undefined) }];
}

/** What plugins that the table does not describe may do, going by their names or their code. */
export function risksOf(names: readonly string[]): Pick<Settings, "rewritesLinks" | "makesPages" | "makesNamedPages"> {
  const isCode = (name: string): boolean => /\s/.test(name);
  const unknown = names.filter((name) => isCode(name) || !HARMLESS.test(name));
  return {
    rewritesLinks: unknown.some(
      (name) => (isCode(name) ? TOUCHES_LINKS : ABOUT_LINKS).test(name) || name.startsWith("."),
    ),
    makesPages: unknown.some((name) =>
      isCode(name) ? ABOUT_PAGES.test(name) : /^\.|gen-files|(?:mono|multi)repo|archives|datapage/.test(name),
    ),
    makesNamedPages: unknown.some((name) => !isCode(name) && !/remark|rehype|markdown-it/.test(name)),
  };
}

/** Whether one of these Markdown plugins may give headings other anchors than the generator does. */
export function mayChangeSlugs(names: readonly string[]): boolean {
  return names.some((name) => /slug/i.test(name) && !/^(?:rehype|remark)-slug$/.test(name));
}
