// How each generator's row reads a page. broken-links-built-sites holds several of them against the real programs.
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { judge, outcomeOf, PASSES, REPORTED, UNCHECKED } from "../../support/links.js";

/** Each row is a link or a destination, what becomes of it, and any files that it needs beside the site's. */
function site(name, page, files, rows) {
  describe(name, () => {
    test.each(rows.map(([link, expected, more = {}]) => [link, expected, Object.keys(more).join(", "), more]))(
      "%s: %s %s",
      async (link, expected, _, more) => {
        expect(await outcomeOf(link, page, { ...files, ...more })).toBe(expected);
      },
    );
  });
}

const matter = (lines, body = "Text.\n\nMore.\n") => `---\n${lines}\n---\n${body}`;
const mkdocs = (lines) => ({ "mkdocs.yml": `site_name: Tea\nsite_url: https://tea.example/manual/\n${lines}` });
const toc = (slugify) => mkdocs(`markdown_extensions:\n  - toc:\n      slugify: ${slugify}\n`);

site(
  "MkDocs",
  "docs/tea/brewing.md",
  {
    ...mkdocs(""),
    "docs/index.md": "# Home\n",
    "docs/tea/brewing.md": "## Heating up {#heat}\n## Tips & tricks\n## Again\n## Again\n## Größe\n",
    "docs/tea/storing.md": "## In Tins\n",
    "docs/tea/tin.png": "",
    "CONTRIBUTING.md": "",
  },
  [
    ...["#heat", "#tips-tricks", "#again_1", "#groe", "#fn:1", "storing.md#in-tins"].map((link) => [link, PASSES]),
    ...["../storing/", "/manual/tea/storing/", '<img src="../tin.png">', "![a](tin.png)"].map((link) => [link, PASSES]),
    ["#tips--tricks", "#tips-tricks"],
    ["storing.md#In-Tins", "storing.md#in-tins"],
    ["storing", "storing.md"],
    ["old/storing.md", "storing.md"],
    ["/tea/storing/", "/manual/tea/storing/"],
    ["#heating-up", REPORTED],
    ["gone.md", REPORTED],
    ["../../CONTRIBUTING.md", REPORTED],
    ['<img src="tin.png">', REPORTED],
    ["/shop/", UNCHECKED],
    ["/tea/storing.md", PASSES, mkdocs("validation:\n  absolute_links: relative_to_docs\n")],
    ["/", UNCHECKED],
    ["/pricing/", UNCHECKED, { "docs/pricing.md": "" }],
    ["storing.html", PASSES, mkdocs("use_directory_urls: no\n")],
    ["storing.html", PASSES, mkdocs("plugins: [offline]\n")],
    ["#tips-tricks", UNCHECKED, mkdocs("use_directory_urls: !ENV [URLS, false]\n")],
    ["#tips-tricks", UNCHECKED, mkdocs("INHERIT: ../base.yml\n")],
    ["#tips-tricks", UNCHECKED, mkdocs("nav: &all [*all]\n")],
    [
      "storing.md#In-Tins",
      PASSES,
      {
        "mkdocs.yml": "INHERIT: a.yml",
        "a.yml": "INHERIT: b.yml",
        "b.yml": toc("!!python/object/apply:pymdownx.slugs.slugify {}")["mkdocs.yml"],
      },
    ],
    ["storing.html", PASSES, mkdocs("use_directory_urls: false\n")],
    ["storing.md", REPORTED, mkdocs("exclude_docs: |\n  storing.md\n")],
    [
      "../keeping/",
      PASSES,
      mkdocs("plugins:\n  - redirects:\n      redirect_maps:\n        tea/keeping.md: tea/storing.md\n"),
    ],
    ["../changes.md", UNCHECKED, mkdocs("nav:\n  - changes.md\n")],
    ["../api/pot.md", UNCHECKED, mkdocs("plugins: [gen-files]\n")],
    ["../api/pot.md", UNCHECKED, { ".gitignore": "docs/api/\n" }],
    ["index.md", UNCHECKED, mkdocs("plugins: [ezlinks]\n")],
    ["lid.md#kettle.Lid", UNCHECKED, { "docs/tea/lid.md": "# Lid\n\n::: kettle.Lid\n" }],
    ["lid.md#gone", REPORTED, { "docs/tea/lid.md": "# Lid\n\n```\n::: kettle.Lid\n```\n" }],
    ["lid.md#scalds", PASSES, { "docs/tea/lid.md": '--8<-- "parts/a.md"\n', "parts/a.md": "## Scalds\n" }],
    ["lid.md#gone", REPORTED, { "docs/tea/lid.md": '--8<-- "parts/a.md"\n', "parts/a.md": "## Scalds\n" }],
    ["storing.md#In-Tins", PASSES, toc("!!python/object/apply:pymdownx.slugs.slugify {}")],
    ["storing.md#in-tins", "storing.md#In-Tins", toc("!!python/object/apply:pymdownx.slugs.slugify {}")],
    ["#größe", PASSES, toc("!!python/name:markdown.extensions.toc.slugify_unicode")],
    ["storing.md#In_Tins", PASSES, toc("!!python/name:ours.slug")],
    ["storing.md#gone", REPORTED, toc("!!python/name:ours.slug")],
    ["../storing/#in-tins", PASSES, { "mkdocs.yml": "docs_dir: !ENV DOCS\n" }],
    ["#tips-tricks", UNCHECKED, { "mkdocs.yml": "site_name: [\n" }],
  ],
);

site(
  "a translation that a script builds beside MkDocs's English",
  "docs/fr/docs/a.md",
  {
    "docs/en/mkdocs.yml": "site_name: Tea\n",
    "docs/en/docs/b.md": "",
    "docs/en/docs/img/pot.png": "",
    "docs/fr/docs/a.md": "",
  },
  [
    ["b.md", PASSES],
    ["![a](/img/pot.png)", PASSES],
    ["gone.md", REPORTED],
  ],
);

const docusaurus = (docs, rest = "", top = "") => ({
  "website/docusaurus.config.ts": `import type { Config } from "@docusaurus/types";
    const path = "../docs"; ${top}
    const config: Config = { baseUrl: "/tea/", ${rest} presets: [["classic", { docs: { path, ${docs} } } satisfies object]] };
    export default config;`,
});

site(
  "Docusaurus",
  "docs/01-guide/brewing.md",
  {
    ...docusaurus(""),
    "docs/01-guide/brewing.md": "# Title\n## Heating {#Heat}\n## Cooling {/* #cool */}\n## Tips & tricks\n",
    "docs/01-guide/02-storing.mdx": 'import Tins from "./_tins.mdx";\n\n<Tins />\n',
    "docs/01-guide/_tins.mdx": "## Tins\n",
    "docs/01-guide/index.md": "",
    "docs/pots.md": matter("id: kettles"),
    "docs/cups.md": matter("slug: /mugs"),
    "docs/draft.md": matter("draft: true"),
    "website/blog/2024-03-09-spring.md": "",
    "website/src/pages/shop.tsx": "",
    "website/static/img/pot.png": "",
  },
  [
    ...["#Heat", "#cool", "#tips--tricks", "./02-storing.mdx#tins", "pots.md", "storing", "../kettles"].map((link) => [
      link,
      PASSES,
    ]),
    ...["/docs/mugs", "/tea/docs/guide/", "/blog/2024/03/09/spring", "/shop", "![a](/img/pot.png)"].map((link) => [
      link,
      PASSES,
    ]),
    ["#heat", "#Heat"],
    ["./02-storing.md", "./02-storing.mdx"],
    ["/docs/pots", REPORTED],
    ["/docs/old/mugs", "/docs/mugs"],
    ['<Link to="/docs/gone">a</Link>', REPORTED],
    ...["#title", "./02-storing.mdx#gone", "../draft.md", "![a](/img/gone.png)"].map((link) => [link, REPORTED]),
    ["/docs/category/guide", UNCHECKED],
    [
      "/docs/all",
      PASSES,
      { "website/sidebars.js": "export default [{ link: { type: 'generated-index', slug: '/all' } }]" },
    ],
    ["/guide/brewing", PASSES, docusaurus('...shared("/")', "", "const shared = (top) => ({ routeBasePath: top });")],
    ["/guide/brewing", PASSES, docusaurus("...shared", "", 'import shared from "elsewhere";')],
    ["/docs/gone", REPORTED, docusaurus('...(process.env.CI ? { editUrl: "a" } : {})')],
    [
      "/docs/storing",
      UNCHECKED,
      { ...docusaurus("", 'plugins: [["client-redirects", { createRedirects() {} }]],'), "docs/a/storing.md": "" },
    ],
    ["../pots.md", REPORTED, docusaurus('include: ["01-guide/*.md"]')],
    ["![a](/tea/img/pot.png)", UNCHECKED, docusaurus("", "baseUrl: process.env.BASE,")],
    [
      '<img src="/tea/img/pot.png" />',
      UNCHECKED,
      { ...docusaurus("", "baseUrl: base(),"), "docs/a.md": "[a](/shop) [b](/docs/mugs)" },
    ],
    ["/mugs", PASSES, docusaurus('routeBasePath: "/"')],
    ["../storing/", PASSES, docusaurus("", "trailingSlash: true,")],
    ["/docs/next/mugs", PASSES, { "website/versions.json": '["1.0"]' }],
    ["/docs/old", PASSES, { "website/versions.json": '["1.0"]', "website/versioned_docs/version-1.0/old.md": "" }],
    ["/docs/old", UNCHECKED, { "website/static/_redirects": "/docs/old /docs/mugs\n" }],
    ["/playground", UNCHECKED, docusaurus("", 'plugins: ["some-plugin"],')],
    ["/gone", REPORTED, docusaurus("", 'plugins: ["some-plugin"],')],
    ["/gone", UNCHECKED, docusaurus("", 'plugins: [["some-plugin", { route: "gone" }]],')],
  ],
);

const vitepress = (body, top = "") => ({
  "docs/.vitepress/config/index.ts": `import { defineConfig } from "vitepress"; import { shared } from "./shared";
    export default defineConfig({ ...shared, locales: { root: {}, zh: {} } });`,
  "docs/.vitepress/config/shared.ts": `${top} export const shared = { base: "/tea/", ${body} };`,
});
const KEEPS_CASE = vitepress(
  "markdown: { anchor: { slugify } }",
  "const gap = /\\s+/g; const slugify = (s: string) => s.trim().replace(gap, '-');",
);

site(
  "VitePress",
  "docs/guide/brewing.md",
  {
    ...vitepress(""),
    "docs/guide/brewing.md": "## From 1.x to 2.x\n## 3 Cups\n## Big Pots\n",
    "docs/guide/storing.md": "<!--@include: ./tins.md-->\n\n<Promo />\n",
    "docs/guide/tins.md": "## Tins\n",
    "docs/guide/index.md": "",
    "docs/zh/guide/kettles.md": "",
    "docs/public/pot.png": "",
    "docs/.vitepress/theme/Promo.vue": "<template><p>Buy</p></template>",
  },
  [
    ...[
      "#from-1-x-to-2-x",
      "#_3-cups",
      "storing#tins",
      "./storing.html",
      "/guide/",
      "/guide/index.md",
      "![a](/pot.png)",
    ].map((link) => [link, PASSES]),
    ["#from-1x-to-2x", "#from-1-x-to-2-x"],
    ["/guide/old/storing", "/guide/storing"],
    ["/storing.html", "/guide/storing.html"],
    ...["storing#gone", "storing/", "kettles.md", "/docs/guide/storing.md"].map((link) => [link, REPORTED]),
    ["storing#any", UNCHECKED, { "docs/.vitepress/theme/Promo.vue": '<template><h2 :id="name" /></template>' }],
    ["#Big-Pots", PASSES, KEEPS_CASE],
    ["#big-pots", "#Big-Pots", KEEPS_CASE],
    ["#Big_Pots", PASSES, vitepress("markdown: { anchor: { slugify: (s) => ours(s) } }")],
    ["#Big_Pots", PASSES, vitepress("markdown: { anchor: { slugify: (s) => s.replace(/(a+)+$/, '') } }")],
    ["#Big-Pots", PASSES, { "docs/package.json": '{ "devDependencies": { "vitepress": "2.0.0-alpha.1" } }' }],
    ["/manual/storing", PASSES, vitepress("rewrites: { 'guide/:page': 'manual/:page' }")],
    ["/teas/green", UNCHECKED, { "docs/teas/[name].md": "" }],
  ],
);

const starlight = (options = "", rest = "") => ({
  "astro.config.mjs": `import starlight from "@astrojs/starlight"; import { defineConfig } from "astro/config";
    export default defineConfig({ ${rest} integrations: [starlight({ locales: { root: {}, fr: {} }, ${options} })] });`,
});

site(
  "Starlight",
  "src/content/docs/guides/brewing.mdx",
  {
    ...starlight(),
    "src/content/docs/guides/brewing.mdx": "",
    "src/content/docs/pour.mdx": "## Slowly\n## Fast \\{#quick\\}\n",
    "src/content/docs/Big Pots.md": "",
    "src/content/docs/cups.md": matter("slug: mugs"),
    "src/content/docs/fr/verser.md": "",
    "src/assets/pot.png": "",
    "src/pages/shop.astro": "",
  },
  [
    ...[
      "/pour/#slowly",
      "/pour#quick",
      "/pour/#_top",
      "../../pour/",
      "/big-pots/",
      "/mugs/",
      "/fr/pour/",
      "/shop/",
    ].map((link) => [link, PASSES]),
    ["![a](../../../assets/pot.png)", PASSES],
    ["![a](~/assets/pot.png)", PASSES],
    ["/guides/pour/", "/pour/"],
    ["../pour/", "../../pour/"],
    ...["/pour/#gone", "../pour.mdx", "/guides/verser/", "/blog/pour/", '<LinkCard href="/gone/" />'].map((link) => [
      link,
      REPORTED,
    ]),
    ["/pour/", "/tea/pour/", starlight("", 'base: "/tea",')],
    ["./storing", PASSES, { ...starlight("", 'trailingSlash: "never",'), "src/content/docs/guides/storing.md": "" }],
    [
      "/guides.html",
      PASSES,
      { ...starlight("", 'build: { format: "file" },'), "src/content/docs/guides/index.md": "" },
    ],
    ["/Pour/", PASSES, { "src/content.config.mjs": "docsLoader({ generateId })" }],
    ["/old/", PASSES, starlight("", 'redirects: { "/old": "/pour" },')],
  ],
);

const hugo = (lines) => ({ "site/config.toml": `baseURL = "https://tea.example/"\n${lines}` });

site(
  "Hugo",
  "site/content/docs/brewing.md",
  {
    ...hugo(""),
    "site/content/docs/brewing.md": "## Tips & tricks\n## Heating {#heat}\n",
    "site/content/docs/Storing.md": matter("aliases:\n  - /keeping/", "## Tins\n\n{{< sample >}}\n"),
    "site/content/docs/pots/index.md": '+++\nslug = "kettles"\n+++\n',
    "site/content/docs/pots/lid.png": "",
    "site/content/docs/images/spout.png": "",
    "site/content/news/spring.md": matter("title: In Spring\ndate: 2024-03-09"),
    "site/layouts/shortcodes/sample.html": '<pre id="sample-{{ .Ordinal }}"></pre>',
    "site/static/logo.png": "",
  },
  [
    ...["![Spout](/docs/images/spout.png)", "![a](/logo.png)", "#tips--tricks", "#heat", "../storing/#tins"].map(
      (link) => [link, PASSES],
    ),
    ...["/keeping/", "/docs/kettles/", "![a](/docs/kettles/lid.png)", "/docs/", '{{< ref "storing#tins" >}}'].map(
      (link) => [link, PASSES],
    ),
    ["/docs/old/storing/", "/docs/storing/"],
    ["![a](/images/logo.png)", "/logo.png"],
    ['{{< relref "Storing.md#Tins" >}}', '{{< relref "Storing.md#tins" >}}'],
    ...["Storing.md", "../storing/#gone", "/docs/storing.html", '{{< ref "gone" >}}'].map((link) => [link, REPORTED]),
    ["../storing/#sample-1", UNCHECKED],
    ["#tins", UNCHECKED, { "site/layouts/docs/single.html": '{{ readFile "content/docs/Storing.md" | markdownify }}' }],
    ["#gone", REPORTED, { "site/layouts/docs/single.html": '{{ readFile "content/docs/Storing.md" | markdownify }}' }],
    ["/tags/green/", UNCHECKED],
    ["/2024/03/in-spring/", PASSES, hugo('[permalinks]\nnews = "/:year/:month/:title/"')],
    ["/a/", PASSES, { "site/content/b.md": '{\n  "url": "/a/"\n}\n' }],
    [
      "/news/tea/",
      PASSES,
      { ...hugo('[frontmatter]\ndate = [":filename"]'), "site/content/news/2024-01-02-tea.md": "" },
    ],
    [
      "/tea-cake-a-story/",
      PASSES,
      { ...hugo('[permalinks]\nnews = "/:title/"'), "site/content/news/a.md": matter("title: Tea & Cake - a story") },
    ],
    ["/news/spring/", PASSES, hugo('[languages.en]\n[languages.fr.permalinks]\nnews = "/:title/"')],
    ["/privacy/", PASSES, { ...hugo('theme = "own"'), "site/themes/own/content/privacy.md": "" }],
    ["/x/docs/storing/", PASSES, { "site/config/production/hugo.toml": 'baseURL = "https://tea.example/x/"' }],
    ["/spring/", UNCHECKED, { "site/content/news/_index.md": matter("cascade:\n  url: /:slug/") }],
    ["/docs/pots/notes/", REPORTED, { "site/content/docs/pots/notes.md": "" }],
    ["/news/spring.html", PASSES, hugo("[uglyURLs]\nnews = true")],
    ["Storing.md", PASSES, { "site/layouts/_default/_markup/render-link.html": "" }],
    ["Storing.md", UNCHECKED, hugo('theme = "elsewhere"')],
    ["docs/pots", UNCHECKED, hugo('theme = "docsy"')],
    ["/fr/docs/tasse/", PASSES, { ...hugo("[languages.en]\n[languages.fr]"), "site/content/docs/tasse.fr.md": "" }],
  ],
);

const jekyll = (lines) => ({ "docs/_config.yml": `baseurl: /tea\n${lines}` });

site(
  "Jekyll",
  "docs/guide/brewing.md",
  {
    ...jekyll("collections:\n  teas:\n    output: true\n"),
    "docs/guide/brewing.md": matter("title: Brewing", "## Heating\n{: #heat }\n"),
    "docs/guide/storing.md": matter("redirect_from: /keeping/", "{% include tins.md %}\n"),
    "docs/_includes/tins.md": "## Tins\n",
    "docs/pots.md": matter("permalink: /kettles/"),
    "docs/_teas/green.md": matter("title: Green"),
    "docs/_posts/2024-03-09-spring.md": matter("categories: news"),
  },
  [
    ...[
      "#heat",
      "storing.md#tins",
      "storing",
      "storing.html",
      "/tea/keeping/",
      "../kettles/",
      "/tea/teas/green.html",
    ].map((link) => [link, PASSES]),
    ...[
      "/tea/news/2024/03/09/spring.html",
      "{{ site.baseurl }}/kettles/",
      "{% link pots.md %}",
      "{{ '/kettles/' | relative_url }}",
    ].map((link) => [link, PASSES]),
    ["/kettles/", "/tea/kettles/"],
    ["{{ site.baseurl }}/guide/kettles/", "{{ site.baseurl }}/kettles/"],
    ...["storing.md#gone", "storing/", "{% link gone.md %}"].map((link) => [link, REPORTED]),
    ["{{ page.url }}", UNCHECKED],
    ["storing.md", REPORTED, { "docs/Gemfile": 'gem "jekyll"\n' }],
    ["/tea/2024/01/02/a.html", PASSES, { ...jekyll("collections_dir: all\n"), "docs/all/_posts/2024-01-02-a.md": "" }],
    ["/tea/guide/storing/", PASSES, jekyll("permalink: pretty\n")],
  ],
);

site(
  "mdBook",
  "book/src/tea/brewing.md",
  {
    "book/book.toml": '[output.html.redirect]\n"/keeping.html" = "tea/storing.html"\n',
    "book/src/SUMMARY.md": "- [a](tea/brewing.md)\n- [b](tea/storing.md)\n- [c](tea/README.md)\n",
    "book/src/tea/brewing.md": "## Tips & tricks\n## Heating { #heat }\n",
    "book/src/tea/storing.md": "{{#include ../../../TINS.md}}\n",
    "book/src/tea/README.md": "",
    "book/src/tea/unlisted.md": "",
    "TINS.md": "## Tins\n",
  },
  [
    ...["#tips--tricks", "#heat", "storing.md#tins", "storing.html", "index.html", "../keeping.html"].map((link) => [
      link,
      PASSES,
    ]),
    ["../index.html#heat", PASSES],
    ["storing.md#Tins", "storing.md#tins"],
    ["../storing.md", "storing.md"],
    ...["unlisted.md", "../../../TINS.md", "storing.md#gone"].map((link) => [link, REPORTED]),
    ["../../std/index.html", UNCHECKED],
  ],
);

const docsify = (settings) => ({ "docs/index.html": `<script>window.$docsify = { ${settings} };</script>` });

site(
  "docsify",
  "docs/tea/brewing.md",
  {
    "docs/.nojekyll": "",
    "docs/_sidebar.md": "",
    "docs/tea/brewing.md": "",
    "docs/tea/storing.md": "## 2 Tins\n## Jars :id=glass\n",
    "docs/tea/pot.png": "",
  },
  [
    ...[
      "tea/storing.md",
      "/tea/storing",
      "tea/storing?id=_2-tins",
      "#/tea/storing?id=glass",
      "![a](pot.png)",
      "storing.md",
    ].map((link) => [link, PASSES]),
    ["tea/storing?id=2-tins", "tea/storing?id=_2-tins"],
    ["tea/storing#Glass", PASSES],
    ["tea/gone.md", REPORTED],
    ["![color](#fff)", PASSES],
    ["README.md", UNCHECKED],
    ["old/storing.md", "tea/storing.md", docsify("")],
    ["storing.md", REPORTED, docsify("")],
    [
      "storing.md",
      PASSES,
      {
        "docs/index.html": '<script src="docsify-settings.js"></script>',
        "docs/docsify-settings.js": "window.$docsify = { relativePath: true }",
      },
    ],
    ["tea/pots?id=what39s-new", PASSES, { "docs/tea/pots.md": "## What's new\n" }],
    ["storing.md", PASSES, docsify("relativePath: true")],
    ["changes.md", UNCHECKED, docsify("alias: { '.*?/changes': 'https://tea.example/c.md' }")],
  ],
);

const ROUTED = "[a](/manual/guide/storing) [b](/manual/guide/pots#lids) [c](/manual/cups)";

site(
  "a site that is known only by its links",
  "docs/guide/brewing.md",
  {
    "docs/guide/brewing.md": "",
    "docs/index.md": ROUTED,
    "docs/guide/01-storing.md": "## From 1.x\n",
    "docs/guide/pots.md": "## Lids\n",
    "docs/cups.md": matter("slug: mugs"),
    "docs/old/kettles.md": "",
  },
  [
    ...["/manual/guide/pots", "/manual/guide/storing/", "pots", "../pots/#lids"].map((link) => [link, PASSES]),
    ...["/manual/guide/gone", "/manual/guide/pots#gone", "kettles.md", "pots.md#lidss"].map((link) => [link, REPORTED]),
    ...["/pricing", "/manual/api/pot", "/manual/mugs", "01-storing.md#from-1-x", "![a](/logo.png)"].map((link) => [
      link,
      UNCHECKED,
    ]),
    ["/manual/guide/gone", UNCHECKED, { "next.config.js": 'redirects: [{ source: "/manual/guide/gone" }]' }],
  ],
);

site(
  "a plain repository with a few slips",
  "docs/a.md",
  { "docs/a.md": "", "docs/b.md": "[c](c.md) [a](a.md)", "docs/c.md": "" },
  [
    ["b", REPORTED],
    ["docs/b.md", "b.md"],
    ["/b.md", REPORTED],
    ["/b.md", "/docs/b.md", { "README.md": "[a](/docs/a.md) [c](/docs/c.md)" }],
  ],
);

test.each([
  [{ folder: "docs", base: "/manual/" }, "/manual/b", PASSES],
  [{ folder: "docs", base: "/manual/" }, "/manual/gone", REPORTED],
  [{ folder: "docs/", static: "files" }, "![a](/pot.png)", PASSES],
  [{ folder: "docs", generator: "VitePress" }, "/b#from-1x", "/b#from-1-x"],
  [{ folder: "docs", generator: "hugo", base: "https://tea.example/manual" }, "/manual/b/", PASSES],
])("with the option sites: %j, %s %s", async (declared, link, expected) => {
  const files = { "docs/b.md": "## From 1.x\n", "files/pot.png": "" };
  expect(await outcomeOf(link, "docs/a.md", files, { sites: [declared] })).toBe(expected);
});

test("a folder that is said to be read on GitHub is, whatever config lies beside it", async () => {
  const files = { "mkdocs.yml": "", "docs/a.md": "## Tips & tricks\n" };
  expect(await outcomeOf("#tips-tricks", "docs/a.md", files, { sites: { folder: "docs", generator: "github" } })).toBe(
    "#tips--tricks",
  );
});

test.each([
  ["an issue's template", ".github/ISSUE_TEMPLATE/bug.md", "../blob/main/setup.md", {}],
  ["a changeset", ".changeset/a.md", "setup.md", {}],
  ["a new project's README", "templates/app/README.md", "setup.md", {}],
  ["text for rustdoc", "src/docs/a.md", "Router", { "Cargo.toml": "", "src/router/mod.rs": "" }],
  ["a Go program's help", "cmd/help.md", "#flags", { "cmd/main.go": "//go:embed help.md\n" }],
  [
    "a part that nothing is seen to include",
    "docs/_part.mdx",
    "./setup.md",
    { "docusaurus.config.js": "module.exports = {}" },
  ],
])("%s is not resolved from its own file", async (_, page, link, files) => {
  expect(await outcomeOf(link, page, { "docs/start/setup.md": "", ...files })).toBe(UNCHECKED);
});

test("a part is read from the pages that include it, and repaired only so that all of them gain", async () => {
  const include = '--8<-- "includes/warning.md"\n';
  const files = {
    "mkdocs.yml": "",
    "docs/tea/brewing.md": include,
    "docs/tea/scalds.md": "",
    "docs/tea/aid/burns.md": "",
  };
  const outcome = (link, more = {}) => outcomeOf(link, "includes/warning.md", { ...files, ...more });
  expect([await outcome("scalds.md"), await outcome("gone.md"), await outcome("burns.md")]).toEqual([
    PASSES,
    REPORTED,
    "aid/burns.md",
  ]);
  expect(await outcome("burns.md", { "docs/index.md": include })).toBe(REPORTED);
});

test("in a translation for Hugo, a route may lead to the page of either language", async () => {
  const files = {
    "hugo.toml": "[languages.en]\n[languages.es]",
    "content/b.md": "## Pots\n",
    "content/b.es.md": "## Ollas\n",
  };
  const outcome = (link) => outcomeOf(link, "content/a.es.md", files);
  expect([await outcome("/b#ollas"), await outcome("/b#pots"), await outcome("/b#gone")]).toEqual([
    PASSES,
    UNCHECKED,
    REPORTED,
  ]);
});

test("a README that docsify shows as its home page is read from there too", async () => {
  const files = { ...docsify('homepage: "../README.md"'), "docs/.nojekyll": "", "docs/guide.md": "" };
  expect(await outcomeOf("guide.md", "README.md", files)).toBe(PASSES);
});

test("a README that is a copy of a site's home page is reported, and left as it is", async () => {
  const files = { "mkdocs.yml": "", "docs/setup.md": "" };
  expect(await outcomeOf("setup.md", "README.md", { ...files, "docs/index.md": "[x](setup.md)" })).toBe(REPORTED);
  expect(await outcomeOf("setup.md", "README.md", { ...files, "docs/index.md": "" })).toBe("docs/setup.md");
});

test("a destination that works in Markdown and not in HTML is reported for the tag, and left", async () => {
  const text = '![a](../pot.png) <img src="../pot.png">';
  const { findings } = await judge("docs/tea/a.md", text, { "mkdocs.yml": "", "docs/pot.png": "" });
  expect(findings).toMatchObject([{ quote: '<img src="../pot.png">', newDestination: undefined }]);
});

test("candidates come from the same site and language", async () => {
  const files = {
    ...starlight(),
    "src/content/docs/fr/a/pots.md": "",
    "src/content/docs/a/pots.md": "",
    "src/content/docs/b/pots.md": "",
    "notes/pots.md": "",
  };
  const { findings } = await judge("src/content/docs/index.md", "[x](/pots/)", files);
  expect(findings[0].detail).toBe("The page is missing from the Starlight site. It may mean `/a/pots/` or `/b/pots/`.");
});

test.each([
  ["docs/a.md", "b.md#cold-brew", {}, "The section seems to have moved to `c.md`."],
  [
    "docs/a.md",
    "/b#cold-brew",
    { "docs/.vitepress/config.js": "export default {}" },
    "The section seems to have moved to `/c`.",
  ],
  [
    "docs/a.md",
    "b.md#cold-brew",
    { "docs/d.md": "## Cold brew\n" },
    "The page is there, but has no such heading or anchor.",
  ],
])("an anchor that one other page has is named as moved: %s, %s, %j", async (page, link, more, words) => {
  const files = { "docs/b.md": "## Hot\n", "docs/c.md": "## Cold brew\n", "docs/fr/c.md": "", ...more };
  const { findings } = await judge(page, `[x](${link})`, files);
  expect(findings).toMatchObject([{ newDestination: undefined }]);
  expect(findings[0].detail.slice(-words.length)).toBe(words);
});

test.each([
  ["a script that runs VitePress", { "package.json": '{ "scripts": { "a": "vitepress build docs" } }' }, UNCHECKED],
  ["another anchor in a site's spelling", { "docs/b.md": "## A & B\n[a](#a-b)" }, REPORTED],
  ["a conf.py that is not Sphinx's", { "conf.py": "" }, "#from-1x"],
])("beside %s, an anchor in VitePress's spelling: %j %s", async (_, files, expected) => {
  const page = { "docs/a.md": "## From 1.x\n", ...files };
  const { findings, unchecked } = await judge("docs/a.md", "## From 1.x\n[a](#from-1-x)", page);
  expect(unchecked.length > 0 ? UNCHECKED : (findings[0].newDestination ?? REPORTED)).toBe(expected);
});

test.each([
  ["docs/CONTRIBUTING.md", { "mkdocs.yml": "" }],
  ["DEVELOPMENT.md", { "mkdocs.yml": "", "docs/a.md": '--8<-- "DEVELOPMENT.md"' }],
  ["packages/a/README.md", { ".vitepress/config.js": "export default {}" }],
])("%s is read on GitHub as well as on its site", async (page, files) => {
  expect(await outcomeOf("#a--b", page, { ...files, [page]: "## A & B\n" })).toBe(PASSES);
});

test("where nearly all of a site's routes lead nowhere, the site is taken to be misread", async () => {
  const links = (count) => Array.from({ length: count }, (_, at) => `[a](/gone-${at}/)`).join(" ");
  const files = { "hugo.toml": 'baseURL = "https://tea.example/"' };
  expect((await judge("content/a.md", links(3), files)).findings).toHaveLength(3);
  expect(await judge("content/a.md", links(10), files)).toMatchObject({ findings: [], unchecked: { length: 10 } });
});

test("no config, however odd, stops a README from being checked", async () => {
  const keys = `INHERIT docs_dir nav hooks plugins theme markdown_extensions exclude_docs site_url source collections defaults
    permalink permalinks include exclude baseURL base baseUrl languages module mounts contentDir uglyURLs taxonomies srcDir
    rewrites locales presets docs path versions i18n integrations redirects markdown scope values target from book src`;
  const leaf = fc.constantFrom(
    null,
    true,
    1,
    "",
    ".",
    "..",
    "../a",
    "/",
    "docs",
    "*",
    "[",
    "(",
    ":a",
    "a\0",
    "classic",
    "blog",
  );
  const { table } = fc.letrec((tie) => ({
    value: fc.oneof({ maxDepth: 3 }, leaf, fc.array(tie("value"), { maxLength: 3 }), tie("table")),
    table: fc.dictionary(fc.constantFrom(...keys.split(/\s+/)), tie("value"), { maxKeys: 6 }),
  }));
  const names = [
    "mkdocs.yml",
    "_config.yml",
    "hugo.yaml",
    "docusaurus.config.js",
    ".vitepress/config.js",
    "astro.config.mjs",
  ];
  const property = fc.asyncProperty(fc.constantFrom(...names), table, async (name, config) => {
    const text = (name.includes("js") ? "export default " : "") + JSON.stringify(config);
    const files = { [`site/${name}`]: text, "site/docs/b.md": "" };
    await judge("site/docs/a.md", "[a](/b/#c) [d](../e.md) ![f](g.png)", files);
    expect((await judge("README.md", "[a](#gone)", files)).findings).toHaveLength(1);
  });
  await fc.assert(property, { numRuns: 400, seed: 1 });
});

test("a plain README among Hugo's pages is repaired for GitHub, where it is read", async () => {
  const files = { ...hugo(""), "site/content/images/lid.png": "" };
  expect(await outcomeOf("![a](old/lid.png)", "site/content/images/README.md", files)).toBe("lid.png");
});
