// The default command on whole repositories that hold sites.
import { expect, test } from "vitest";
import { createRepo } from "../../support/repo.js";

const MKDOCS = { "mkdocs.yml": "site_name: Tea\n" };
const STARLIGHT = {
  "astro.config.mjs":
    'import starlight from "@astrojs/starlight";\nexport default { integrations: [starlight({})] };\n',
};
const withOptions = (options) => ({
  "ai-tasks/targets/repository.yml": JSON.stringify({ tasks: { "broken-links": options } }),
});
const nested = (depth) => Array.from({ length: depth }, (_, at) => `${"  ".repeat(at)}- item\n`).join("");

async function check(files) {
  const repo = await createRepo(files);
  const result = await repo.run();
  expect(result.problems).toEqual([]);
  return { repo, result, dead: deadIn(repo) };
}

const deadIn = (repo) => repo.openFindings("broken-links").map(({ unit, discriminator }) => `${unit} ${discriminator}`);

test.each([
  [
    "an image in Hugo's content",
    {
      "site/config.toml": 'baseURL = "https://tea.example/"\n',
      "site/content/docs/a.md": "![Spout](/docs/images/spout.png)\n",
      "site/content/docs/images/spout.png": "x",
    },
  ],
  [
    "an anchor as VitePress spells it",
    {
      "docs/.vitepress/config/index.ts": "export default {}\n",
      "docs/a.md": "[Upgrade](#from-1-x-to-2-x)\n\n## From 1.x to 2.x\n",
    },
  ],
  [
    "a path from docsify's top",
    {
      "docs/.nojekyll": "",
      "docs/_sidebar.md": "",
      "docs/tea/brewing.md": "[a](tea/storing.md)\n",
      "docs/tea/storing.md": "",
    },
  ],
  [
    "a link in an included part",
    {
      ...MKDOCS,
      "docs/tea/brewing.md": '--8<-- "includes/warning.md"\n',
      "includes/warning.md": "[a](scalds.md)\n",
      "docs/tea/scalds.md": "",
    },
  ],
  ["a formula", { "a.md": "$$E[h](data) = 0$$\n", "lab/data/a.csv": "" }],
  ["a heading's own id", { ...MKDOCS, "docs/a.md": "[Heat](#heat)\n\n## Heating up {#heat}\n" }],
  [
    "an anchor that a plugin makes",
    { ...MKDOCS, "docs/a.md": "[a](api.md#kettle.Lid.open)\n", "docs/api.md": "::: kettle.Lid\n" },
  ],
])("%s is no finding, and stays as it is", async (_, files) => {
  const { repo, dead } = await check({ ...files, "control.md": "[a](absent.md)\n" });
  expect(dead).toEqual(["control.md absent.md"]);
  expect(repo.git("diff", "--name-only")).toBe("");
});

test("on Starlight only the dead anchor is reported, as an anchor, with the whole link", async () => {
  const { repo } = await check({
    ...STARLIGHT,
    "src/content/docs/index.md": "[good](/pour/#slowly) and [dead](/pour/#gone)\n",
    "src/content/docs/pour.mdx": "## Slowly\n",
  });
  expect(repo.openFindings("broken-links")).toMatchObject([
    {
      ruleId: "BROKEN_ANCHOR",
      quote: "[dead](/pour/#gone)",
      detail: "The page `src/content/docs/pour.mdx` is there, but has no such heading or anchor on the Starlight site.",
    },
  ]);
});

test("MDX is read, as a page and as a target", async () => {
  const { dead } = await check({
    "a.mdx": "## Here\n\n[a](./gone.md)\n",
    "b.md": "[a](a.mdx#no-such-heading) [b](a.mdx#here)\n",
  });
  expect(dead).toEqual(["a.mdx ./gone.md", "b.md a.mdx#no-such-heading"]);
});

test("where anchors keep their letter case, a link in another is dead", async () => {
  const { repo } = await check({
    "docs/.vitepress/config.mts": "export default { markdown: { anchor: { slugify: (s) => s.replace(/ /g, '-') } } }\n",
    "docs/a.md": "## Big Pots\n\n[a](#Big-Pots) [b](#big-pots)\n",
  });
  expect(repo.read("docs/a.md")).toBe("## Big Pots\n\n[a](#Big-Pots) [b](#Big-Pots)\n");
});

test("a config is never run", async () => {
  const config = 'require("fs").writeFileSync("ran", ""); while (true) {}\nmodule.exports = { baseUrl: "/" };\n';
  const { repo, dead } = await check({ "docusaurus.config.js": config, "docs/a.md": "[a](/docs/a) [b](/docs/b)\n" });
  expect([dead, repo.exists("ran")]).toEqual([["docs/a.md /docs/b"], false]);
});

test("tests' data and vendored code are no units, unless a manual has them or include names them", async () => {
  const aside = [
    "tests/a.md",
    "src/__fixtures__/README.md",
    "test-tap/fixture/a.md",
    "pkg/testdata/a.md",
    "vendor/x/README.md",
  ];
  const ours = ["a/test-utils/a.md", "book/src/tests/a.md", "docs/testing/fixtures/a.md", "tests/README.md"];
  const files = {
    "book/book.toml": "",
    ...Object.fromEntries([...aside, ...ours].map((path) => [path, "[a](gone.md)\n"])),
  };
  const { result, dead } = await check(files);
  expect([result.units.inScope, dead]).toEqual([4, ours.map((path) => `${path} gone.md`)]);
  expect((await check({ ...files, ...withOptions({ include: ["**/*.md", "tests/*.md"] }) })).result.units.inScope).toBe(
    5,
  );
});

test("a Sphinx project is told what was not checked, on a quiet night too", async () => {
  const { repo, result } = await check({
    "docs/conf.py": "",
    "docs/index.md": "See {doc}`gone` and {py:class}`tea.Pot`.\n\n```\n{ref}`code`\n```\n",
    "docs/api.rst": "",
  });
  const note = "Not checked: links written as Sphinx roles (2); reStructuredText and AsciiDoc pages (1).";
  expect(result.notes).toEqual([note]);
  expect((await repo.cli([])).stdout).toContain(note);
});

test("a config that cannot be read is named, and its site's links are left as they are", async () => {
  const { repo, result } = await check({ "mkdocs.yml": "site_name: [\n", "docs/a.md": "## A & B\n[a](#a-b)\n" });
  expect(result.notes).toEqual([expect.stringContaining("could not be worked out, such as mkdocs.yml (1)")]);
  expect(repo.git("diff", "--name-only")).toBe("");
});

test("ignore leaves destinations out, however they are written", async () => {
  const page = "[a](/api/) [b](/api/x/y.html#z) [c](../made/a.md) [d](a.md#js-only) [e](/apis/x)\n";
  const { dead } = await check({
    "docs/a.md": page,
    ...withOptions({ options: { ignore: ["/api/**", "made/", "#js-*"] } }),
  });
  expect(dead).toEqual(["docs/a.md /apis/x"]);
});

test.each([
  [{ ignored: ["a"] }, 'There is no option "ignored". The options are ignore, sites.'],
  [{ ignore: [1] }, 'The option "ignore" must be a list of globs'],
  [{ sites: [{ folder: "docs", generator: "hexo" }] }, "generator is one of mkdocs, docusaurus"],
  [{ sites: [{ root: "docs" }] }, "must be a list of { folder, generator, base, static }"],
  [{ sites: [{ folder: "gone" }] }, "names gone, but there is no such folder"],
])("the options %j are an error", async (options, words) => {
  const { code, problems } = await (await createRepo({ "docs/a.md": "", ...withOptions({ options }) })).run();
  expect([code, problems]).toEqual([1, [expect.stringContaining(words)]]);
});

test("a deeply nested list hides nothing, and a page nested beyond reading is skipped with the reason", async () => {
  const page = (depth) => `${nested(depth)}\n## After\n\n[a](gone.md) [b](#gone)\n`;
  const { result, dead } = await check({
    "a.md": page(60),
    "b.md": page(400),
    "c.md": "[a](a.md#after) [b](b.md#after)\n",
  });
  expect(dead).toEqual(["a.md #gone", "a.md gone.md"]);
  expect(result.notes).toEqual([expect.stringMatching(/^b\.md was skipped: .* nested too deeply/)]);
});

test("a site's pages are judged again when what places them changes, and not for its other settings", async () => {
  const hugo = (more) => ({ "hugo.toml": `baseURL = "https://tea.example/"\n${more}` });
  const { repo, dead } = await check({
    ...hugo(""),
    "content/a.md": "[a](/b/)\n",
    "content/b.md": "",
    "content/c.md": "",
  });
  const after = async (files) => {
    repo.commit(files);
    return [(await repo.run()).units.judged, deadIn(repo)];
  };
  expect(dead).toEqual([]);
  expect(await after(hugo('title = "Tea"'))).toEqual([0, []]);
  expect(await after({ "content/b.md": "---\nslug: bee\ndraft: true\n---\n" })).toEqual([2, ["content/a.md /b/"]]);
  expect(await after({ "content/c.md": "---\naliases: [/b/]\n---\n" })).toEqual([2, []]);
  expect(await after(hugo("uglyURLs = true"))).toEqual([3, []]);
  expect(await after({})).toEqual([0, []]);
});

test("a page with findings is not judged again for another page's edit, but is for a new file", async () => {
  const { repo } = await check({ ...MKDOCS, "docs/a.md": "[a](setup.md) [b](#gone)\n", "docs/b.md": "" });
  repo.commit({ "docs/b.md": "More.\n" });
  expect((await repo.run()).units.judged).toBe(1);
  repo.commit({ "docs/start/setup.md": "" });
  await repo.run();
  expect(repo.read("docs/a.md")).toBe("[a](start/setup.md) [b](#gone)\n");
});

test.each([
  ["git comes to ignore the missing page", { "docs/a.md": "[a](api/pot.md)\n" }, { ".gitignore": "docs/api/\n" }],
  [
    "a page comes to include the part",
    { "warning.md": "[a](b.md#x)\n", "docs/b.md": "# X\n", "docs/c.md": "", "x/b.md": "" },
    { "docs/c.md": '--8<-- "warning.md"\n' },
  ],
])("a finding closes when %s", async (_, files, change) => {
  const { repo, dead } = await check({ ...MKDOCS, ...files, ...withOptions({ writes: [] }) });
  repo.commit(change);
  await repo.run();
  expect([dead.length, deadIn(repo)]).toEqual([1, []]);
});

test("a link that works by an alias is dead once the alias goes", async () => {
  const { repo } = await check({
    "hugo.toml": "",
    "content/a.md": "[a](/old/)\n",
    "content/b.md": "---\naliases: [/old/]\n---\n",
  });
  repo.commit({ "content/b.md": "" });
  await repo.run();
  expect(deadIn(repo)).toEqual(["content/a.md /old/"]);
});

test("a report shows a destination once, and the terminal shows the link", async () => {
  const repo = await createRepo({ "a.md": "See [the plan](plans/gone.md).\n" });
  expect((await repo.cli([])).stdout).toContain("[the plan](plans/gone.md): The page is missing from the repository.");
  expect(repo.read(".ai-tasks/broken-links/report.md").split("plans/gone.md")).toHaveLength(2);
});

test("a task that may not write says what the link should be", async () => {
  const { repo } = await check({ "a.md": "[a](setup.md)\n", "docs/setup.md": "", ...withOptions({ writes: [] }) });
  expect(repo.openFindings("broken-links")[0].detail).toContain("The link should be `docs/setup.md`.");
});

test("an image inside a link that a reviewer said to leave does not cost the page its other repairs", async () => {
  const { repo } = await check({ "a.md": "[![a](logo.png)](#gone)\n", "logo.png": "", "docs/setup.md": "" });
  await repo.cli(["reject", repo.openFindings("broken-links")[0].id, "--reason", "A script makes it."]);
  repo.commit({ "logo.png": null, "art/logo.png": "", "a.md": `${repo.read("a.md")}[b](setup.md)\n` });
  await repo.run();
  expect(repo.read("a.md")).toBe("[![a](logo.png)](#gone)\n[b](docs/setup.md)\n");
});
