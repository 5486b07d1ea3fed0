// The generator is the judge: each site here is really built, and every link of its first page followed in the HTML.
import { execFileSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { measure } from "../../../bench/sites/measure.mjs";
import { CLEAN_ENV, createRepo, product, scratchFolder } from "../../support/repo.js";
import { needs, toolPath } from "../../support/tools.js";

const HEADINGS = [
  "Tips & tricks",
  "From 1.x to 2.x",
  "3 cups, please!",
  "Größe und Café",
  "The `--hot` flag",
  "snake_case and *more*",
  "Again",
  "Again",
  "Heating up {#Heat}",
  "What's new?",
];

/** Each generator's own anchors for those headings, and so the others' mistakes. */
const ANCHORS = [
  ...["tips--tricks", "tips-tricks", "from-1x-to-2x", "from-1-x-to-2-x", "3-cups-please", "_3-cups-please"],
  ...["größe-und-café", "groe-und-cafe", "große-und-cafe", "the---hot-flag", "the-hot-flag", "snake_case-and-more"],
  ...["snake-case-and-more", "again", "Again", "again-1", "again_1", "Heat", "heat", "heating-up", "whats-new"],
  ...["what-s-new", "gone"],
];

/** A page's words are what pairs it with its HTML. */
const words = (name) => `The page about ${name} has words of its own: ${`${name} `.repeat(12)}\n\n`;
const storing = `${words("storing")}${HEADINGS.map((heading) => `## ${heading}\n\n`).join("")}`;
const brewing = (links) =>
  words("brewing") +
  links.map((link, at) => (link.startsWith("<") ? link : `[link number ${at}](${link})`)).join("\n\n");
const anchorsOn = (path) => ANCHORS.map((anchor) => `${path}#${anchor}`);

const SITES = {
  mkdocs: {
    base: "/manual/",
    build: (out) => ["build", "--quiet", "--site-dir", out],
    files: {
      "mkdocs.yml":
        "site_name: Tea\nsite_url: https://tea.example/manual/\nmarkdown_extensions: [attr_list, pymdownx.snippets]\n",
      "docs/README.md": words("home"),
      "docs/tea/storing.md": `${storing}--8<-- "parts/tins.md"\n`,
      "parts/tins.md": "## Tins\n",
      "docs/tea/tin.png": "x",
      "docs/tea/brewing.md": brewing([
        ...anchorsOn("storing.md"),
        ...[
          "storing.md#tins",
          "../README.md",
          "../storing/",
          "storing/",
          "storing",
          "old/storing.md",
          "gone.md",
          "tin.png",
        ],
        ...[
          "/manual/tea/storing/",
          "/tea/storing/",
          "../../mkdocs.yml",
          '<img src="../tin.png">',
          '<img src="./tin.png">',
        ],
      ]),
    },
  },
  vitepress: {
    base: "/manual/",
    build: (out) => ["build", "docs", "--outDir", out],
    files: {
      ".gitignore": "node_modules\ndocs/.vitepress/cache\n",
      "docs/.vitepress/config.mts":
        'export default { base: "/manual/", ignoreDeadLinks: true, rewrites: { "old/:page": "new/:page" } };\n',
      "docs/tea/index.md": words("home"),
      "docs/old/pots.md": words("pots"),
      "docs/tea/storing.md": `${storing}<!--@include: ../../parts/tins.md-->\n`,
      "parts/tins.md": "## Tins\n",
      "docs/public/tin.pdf": "x",
      "docs/tea/brewing.md": brewing([
        ...anchorsOn("storing"),
        ...["storing.md#tins", "./", "index.md", "./storing.html", "storing/", "/tea/storing", "/storing", "gone.md"],
        ...["/new/pots", "../old/pots.md", "/tin.pdf", "/files/tin.pdf"],
      ]),
    },
  },
  hugo: {
    base: "/manual/",
    build: (out) => ["--quiet", "--noBuildLock", "--destination", out],
    files: {
      "hugo.toml": 'baseURL = "https://tea.example/manual/"\n[permalinks]\nnews = "/:year/:title/"\n',
      "layouts/single.html": "<main>{{ .Content }}</main>",
      "layouts/list.html": "<main>{{ .Content }}</main>",
      "content/tea/Storing.md": `---\naliases: [/keeping/]\n---\n${storing}`,
      "content/tea/pots/index.md": `---\nslug: kettles\n---\n${words("pots")}`,
      "content/tea/pots/lid.png": "x",
      "content/tea/draft.md": "---\ndraft: true\n---\n",
      "content/news/a.md": `---\ntitle: In Spring\ndate: 2024-03-09\n---\n${words("spring")}`,
      "static/tin.png": "x",
      "content/tea/brewing.md": brewing([
        ...anchorsOn("../storing/"),
        ...[
          "Storing.md",
          "storing/",
          "../Storing/",
          "/manual/keeping/",
          "/tea/storing/",
          "../kettles/",
          "../pots/",
          "../draft/",
        ],
        ...[
          "../kettles/lid.png",
          "/manual/2024/in-spring/",
          "/manual/news/a/",
          "/manual/tea/",
          "/manual/tin.png",
          "../gone/",
        ],
      ]),
    },
  },
  mdbook: {
    base: "/",
    build: (out) => ["build", "--dest-dir", out],
    files: {
      "book.toml": '[book]\ntitle = "Tea"\n[output.html.redirect]\n"/keeping.html" = "tea/storing.html"\n',
      "src/SUMMARY.md": "- [Tea](tea/README.md)\n- [Brewing](tea/brewing.md)\n- [Storing](tea/storing.md)\n",
      "src/tea/README.md": words("home"),
      "src/tea/unlisted.md": "",
      "src/tea/storing.md": `${storing}{{#include ../../parts/tins.md}}\n`,
      "parts/tins.md": "## Tins\n",
      "src/tea/brewing.md": brewing([
        ...anchorsOn("storing.md"),
        ...[
          "storing.md#tins",
          "README.md",
          "index.md",
          "storing.html",
          "../keeping.md",
          "../storing.md",
          "unlisted.md",
          "gone.md",
        ],
      ]),
    },
  },
};

function build(name, repo) {
  const [out, program] = [scratchFolder(), toolPath(name)];
  if (name === "vitepress" && !repo.exists("node_modules"))
    symlinkSync(join(dirname(program), ".."), join(repo.path, "node_modules"));
  execFileSync(program, SITES[name].build(out), { cwd: repo.path, env: CLEAN_ENV, stdio: "pipe" });
  return measure({ product: product(), checkout: repo.path, built: out, base: SITES[name].base });
}

test.each(Object.keys(SITES))("the findings are just the links that are dead on a site built by %s", async (name) => {
  needs(name);
  const repo = await createRepo(SITES[name].files);

  const before = build(name, repo);

  expect(before).toMatchObject({ false: [], missed: [], notOnSite: [] });
  expect(before.real.length).toBeGreaterThan(15);
  expect(before.links - before.real.length).toBeGreaterThan(12);
  expect(new Set(before.repairs.map(({ verdict }) => verdict))).toEqual(new Set(["right"]));

  await repo.run();
  repo.commit({ ".ai-tasks": null });
  const after = build(name, repo);

  expect(after).toMatchObject({ false: [], missed: [], repairs: [] });
  expect(after.real).toHaveLength(before.real.length - before.repairs.length);
});

test("the benchmark catches a wrong reading", async () => {
  needs("hugo");
  const options = { sites: [{ folder: ".", generator: "github" }] };
  const repo = await createRepo({
    ...SITES.hugo.files,
    "ai-tasks/targets/repository.yml": JSON.stringify({ tasks: { "broken-links": { options } } }),
  });

  const result = build("hugo", repo);

  expect(result.false.length).toBeGreaterThan(10);
  expect(result.missed).toEqual([expect.stringContaining("Storing.md")]);
  expect(result.repairs).toContainEqual({
    verdict: "wrong",
    text: expect.stringContaining("/manual/tin.png → /static/tin.png"),
  });
});
