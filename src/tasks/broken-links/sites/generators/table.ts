import type { Generator, Include, Lookup, Lookups } from "../site.js";
import * as docsify from "./docsify.js";
import * as docusaurus from "./docusaurus.js";
import * as hugo from "./hugo.js";
import * as jekyll from "./jekyll.js";
import * as mdbook from "./mdbook.js";
import * as mkdocs from "./mkdocs.js";
import * as starlight from "./starlight.js";
import * as vitepress from "./vitepress.js";

/** HTML reaches the browser as it is written, unless a generator says otherwise. */
function lookups(link: Lookup[], image: Lookup[], html: Partial<Lookups> = {}): Lookups {
  return { link, image, htmlLink: ["address"], htmlImage: ["address"], component: [...link, "address"], ...html };
}

/** Feeds, sitemaps, styles and scripts come from themes and from the generator itself. */
const BUILT_FILES = [
  "**/*.{rss,atom,css,js,webmanifest,ico}",
  "{*,**/{index,feed,rss,atom,sitemap,llms,search}*}.{xml,json,txt}",
  "404.html",
];
const PAGED_LISTS = "**/page{,/}[0-9]*/**";
const MDX_IMPORT: Include = {
  pattern: /^import\s[^'";]*from\s+["']([^"']+\.mdx?)["']/gm,
  from: ["page", "site"],
  rebases: true,
};
const COMPONENT = /<([A-Z]\w+)[\s/>]/g;

/** All that differs between the generators. Each one's own file reads its config and works out a page's address. */
export const GENERATORS = {
  mkdocs: {
    ...mkdocs,
    title: "MkDocs",
    config: /^(.*?)\/?(?<![^/])(?:(?:mkdocs|properdocs)(?:[.-][\w-]+)?\.ya?ml|zensical\.toml)$/,
    pages: /\.(?:md|markdown|mdown|mkdn|mkd|ipynb)$/,
    hidden: /(?:^|\/)\.|^templates\//,
    copiesFiles: true,
    builtInAnchors: /^(?:fn(?:ref\d*)?:|__)/,
    includes: [
      { pattern: /^[ \t]*-+8<-+[ \t]+["']([^"':\n]+)/gm, from: ["parts", "site", "content"] },
      {
        pattern: /(?<=^[ \t]*-+8<-+[ \t]*\r?\n(?:[ \t]*[\w./:-]+\r?\n){0,20})[ \t]*([\w./-]+\.\w+)/gm,
        from: ["parts", "site", "content"],
      },
      { pattern: /\{%-?\s*include(?:-markdown)?\s+["']([^"']+)/g, from: ["page", "content", "site"], rebases: true },
      { pattern: /\{!>?\s*([^\s!]+)[^!\n]*!\}/g, from: ["site", "content", "page"] },
    ],
    pluginAnchors:
      /^[ \t]*:::[ \t]*[\w-]|<!--\s*material\/tags|\[TAGS\]|^[ \t]*\{\{.*\(|\{%-?\s*for\b|<swagger-ui|^!!swagger|\[OAD/m,
    defaults: {
      made: [...BUILT_FILES, "assets/{javascripts,stylesheets,images/social}/**"],
      anchors: { slugs: ["python"], repeat: "_" },
      lookups: lookups(["file", "address"], ["file", "address"]),
      dialect: { python: true, markdownInHtml: true },
    },
  },
  docusaurus: {
    ...docusaurus,
    title: "Docusaurus",
    config: /^(.*?)\/?(?<![^/])docusaurus\.config\.[cm]?[jt]s$/,
    pages: /\.(?:mdx?|[jt]sx?)$/,
    hidden: /(?:^|\/)[_.]/,
    frontMatter: ["id", "slug", "draft", "parse_number_prefixes"],
    anyEnding: true,
    basePerLanguage: true,
    builtInAnchors: /^(?:__docusaurus|(?:user-content-)?fn(?:ref)?-|footnote-label$)/,
    includes: [MDX_IMPORT],
    embeds: COMPONENT,
    pluginFences: /^`{3,}mdx-code-block\s+(?:(?![\s<]|import)|[^`]*\sid=)/m,
    declared: {
      files: /(?:^|\/)(?:_category_\.\w+|[\w.-]*sidebars?[\w-]*\.\w+)$/i,
      pattern: /\bslug["']?\s*:\s*["'`]?([^\s"'`,}]+)/g,
    },
    defaults: {
      made: [...BUILT_FILES, "search", "assets/**"],
      anchors: { slugs: ["github"], firstLevel: 2 },
      lookups: lookups(
        ["file", "topFile", "siteFile", "bundled", "baseAddress"],
        ["bundled", "siteFile", "baseAddress"],
        {
          htmlLink: ["address", "baseAddress"],
          component: ["baseAddress"],
        },
      ),
      dialect: { jsx: true },
    },
  },
  vitepress: {
    ...vitepress,
    title: "VitePress",
    config: /^(.*?)\/?(?<![^/])\.vitepress\/config(?:\/index)?\.m?[jt]s$/,
    pages: /\.md$/,
    hidden: /(?:^|\/)\./,
    sourceAddresses: true,
    builtInAnchors: /^(?:app|VPContent|fn(?:ref)?\d.*|footnote.*)$/,
    includes: [{ pattern: /<!--\s*@include:\s*([^\s{#]+?)(?=[\s{#]|-->)/g, from: ["page", "content"] }, MDX_IMPORT],
    embeds: /<([A-Z]\w+|[a-z]+(?:-[a-z]+)+)[\s/>]/g,
    pluginAnchors: /<!--\s*@content\s*-->|\sv-for=|^#.*\{\{/m,
    defaults: {
      made: BUILT_FILES,
      anchors: { slugs: ["vitepress"] },
      lookups: lookups(["baseAddress"], ["bundled", "contentFile", "baseAddress"], {
        htmlImage: ["bundled", "contentFile", "baseAddress", "address"],
      }),
      dialect: {},
    },
  },
  starlight: {
    ...starlight,
    title: "Starlight",
    config: /^(.*?)\/?(?<![^/])astro\.config\.[cm]?[jt]s$/,
    pages: /\.(?:mdx?|markdown|mdoc|astro|html|[jt]s)$/,
    hidden: /(?:^|\/)(?:\.|_[^/]*$)/,
    frontMatter: ["slug", "draft"],
    builtInAnchors: /^(?:_top$|starlight__|tab-|user-content-fn|footnote-label$)/,
    includes: [MDX_IMPORT],
    embeds: COMPONENT,
    defaults: {
      made: BUILT_FILES,
      anchors: { slugs: ["github", "githubWithNoFinalDash"] },
      lookups: lookups(["address"], ["bundled", "siteFile", "address"]),
      dialect: {},
    },
  },
  hugo: {
    ...hugo,
    title: "Hugo",
    config: /^(.*?)\/?(?<![^/])(?:config\/_default\/)?(?:hugo|config)\.(?:toml|ya?ml|json)$/,
    pages: /\.(?:md|markdown|mdown|html?|adoc|asciidoc|org|rst|pdc)$/,
    frontMatter: ["url", "slug", "aliases", "draft", "headless", "title", "date", "cascade"],
    copiesFiles: true,
    bundlesFiles: true,
    builtInAnchors: /^(?:fn(?:ref\d*)?:|TableOfContents$)/,
    includes: [
      {
        pattern:
          /\{\{[<%]\s*[\w/-]*(?:include|read|import|insert|content|snippet|reuse)[\w-]*\s[^}]{0,200}?["']([^"'#.]*(?:\.{1,2}\/[^"'#.]*)*(?:\.md)?)["'#]/gi,
        from: ["page", "content", "site"],
      },
    ],
    embeds: /\{\{[<%]\s*(?![\w/-]*\s[^}]{0,200}?\.md["'])(\w[\w/-]*)/g,
    defaults: {
      made: [...BUILT_FILES, PAGED_LISTS, "**/_print/**"],
      anchors: { slugs: ["hugo"] },
      lookups: lookups(["address"], ["address"]),
      dialect: { templates: true },
    },
  },
  jekyll: {
    ...jekyll,
    title: "Jekyll",
    config: /^(.*?)\/?(?<![^/])_config\.ya?ml$/,
    pages: /\.(?:md|markdown|mkdown|mkdn|mkd|html?|adoc|textile)$/,
    hidden: /(?:^|\/)(?:[.#~]|_(?!posts\/)|node_modules\/)/,
    frontMatter: ["permalink", "redirect_from", "published", "slug", "date", "category", "categories"],
    copiesFiles: true,
    sharesPagesWithGitHub: true,
    builtInAnchors: /^(?:fn(?:ref)?:|markdown-toc)/,
    includes: [{ pattern: /\{%-?\s*include(?:_relative)?\s+(\S+\.(?:md|markdown))\b/g, from: ["parts", "page"] }],
    embeds: /\{%-?\s*include(?:_cached|_relative)?\s+(?!\S+\.(?:md|markdown)\b)([^\s%]+)/g,
    defaults: {
      made: [...BUILT_FILES, PAGED_LISTS],
      anchors: { slugs: ["github"] },
      lookups: lookups(["address"], ["address"]),
      dialect: { templates: true, markdownInHtml: true },
    },
  },
  mdbook: {
    ...mdbook,
    title: "mdBook",
    config: /^(.*?)\/?(?<![^/])book\.toml$/,
    pages: /\.md$/,
    copiesFiles: true,
    sourceAddresses: true,
    builtInAnchors: /^(?:footnote-|fr-|admonition-|\d+$)/,
    includes: [{ pattern: /\{\{\s*#include\s+([^\s:}]+)/g, from: ["page"] }],
    pluginAnchors: /\{\{\s*#(?!include|title|playground|rustdoc_include|tab|endtab)|^r\[|<!--\s*cmdrun/m,
    defaults: {
      made: [...BUILT_FILES, "print.html", "toc.html"],
      anchors: { slugs: ["mdbook", "mdbookLoweringAscii"], terms: true },
      lookups: lookups(["address"], ["address"]),
      dialect: {},
    },
  },
  docsify: {
    ...docsify,
    title: "docsify",
    config: /^(.*?)\/?(?<![^/])(?:index\.html|_sidebar\.md)$/,
    pages: /\.md$/,
    copiesFiles: true,
    sourceAddresses: true,
    hashRouter: true,
    builtInAnchors: /^(?:main|app)$/,
    includes: [{ pattern: /\]\(([^\s)]+\.md)\s+["'][^"']*:include/g, from: ["page", "content"] }],
    defaults: {
      anchors: { slugs: ["docsify", "docsify4"], lowersLinks: true },
      lookups: lookups(["topAddress"], ["file", "topAddress"], {
        htmlLink: ["topAddress", "address"],
        htmlImage: ["topAddress", "address"],
      }),
      dialect: {},
    },
  },
} satisfies Record<string, Generator>;

export type GeneratorName = keyof typeof GENERATORS;

/** Config files of generators that are not in the table. Their pages are read by a guess, and never changed. */
export const OTHER_GENERATORS = new RegExp(
  `^(.*?)/?(?<![^/])(?:${[
    String.raw`conf\.py|myst\.yml|_quarto\.yml|pelicanconf\.py|make\.jl|docfx\.json|retype\.yml|\.gitbook\.yaml|book\.json`,
    String.raw`\.vuepress/.*|\.vitepress/.*|siteConfig\.js|\.?eleventy(?:\.config)?\.[cm]?js|mint\.json|_Sidebar\.md|(?<=docs/)CNAME`,
    String.raw`(?:rspress|vocs|source|quartz)\.config\.[cm]?[jt]sx?|theme\.config\.[jt]sx?|gatsby-config\.[cm]?[jt]s`,
  ].join("|")})$`,
);
