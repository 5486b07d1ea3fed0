import { expect, test } from "vitest";
import { asEdits } from "../../../src/tasks/broken-links/edits.js";
import { judge, PASSES, REPORTED } from "../../support/links.js";

/** What becomes of one link in docs/page.md. */
async function outcome(destination, others) {
  const { findings, repaired } = await judge("docs/page.md", `# Own\n\n[x](${destination})`, others);
  if (findings.length === 0) return PASSES;
  return findings[0].newDestination !== undefined ? repaired.slice("# Own\n\n[x](".length, -1) : REPORTED;
}

const withInstall = (paths) => Object.fromEntries(paths.map((path) => [path, "# Install\n"]));

test.each([
  ...["#", "#top", "#own", "#OWN", "#user-content-own", "page.md#own", "?plain=1#L3", "#own:~:text=a", ".", "..", "/"],
  ...["guide.md", "./guide.md?raw=true", "/docs/guide.md#install", "../docs//guide.md", "guide.md?plain=1#L10-L20"],
  ...["a%20b.md", "<a b.md>", "a&#32;b.md", "100%.md", "100%25.md", "guide\\.md", "../src/a.js#L10-L20"],
  ...["api", "api/#install", "api#readme", "../src#readme", "/#install", "odd#install", "../.ai-tasks/x/report.md"],
  ...["../../../issues", "../../../wiki/Home", "/../../pulls?q=a", "../../../../../owner/other"],
])("%s passes", async (destination) => {
  const paths = ["README.md", "docs/guide.md", "docs/a b.md", "docs/100%.md", "docs/api/README.md", "src/a.js"];
  expect(await outcome(destination, withInstall([...paths, "docs/odd/ReadMe.markdown"]))).toBe(PASSES);
});

test.each([
  ["setup.md", ["docs/start/setup.md"], "start/setup.md"],
  ["./setup.md?plain=1#install", ["docs/start/setup.md"], "./start/setup.md?plain=1#install"],
  ["./setup.md", ["setup.md"], "../setup.md"],
  ["/docs/setup.md", ["guides/setup.md"], "/guides/setup.md"],
  ["Guide.MD", ["docs/guide.md", "other/guide.md"], "guide.md"],
  ["readme.md", ["docs/README.md", "README.md"], "README.md"],
  ["Page.md#own", [], "page.md#own"],
  ["API/", ["docs/api/a.md"], "api/"],
  ["recipes/", ["cook/recipes/a.md"], "../cook/recipes/"],
  ["start\\setup.md", ["docs/start/setup.md"], "start/setup.md"],
  ["first_steps.md", ["docs/first-steps.md"], "first-steps.md"],
  ["e\u0301.md", ["docs/\u00e9.md"], "\u00e9.md"],
  ["<my file.md>", ["docs/new place/my file.md"], "<new place/my file.md>"],
  ["my%20file.md", ["docs/new (é)/my file.md"], "new%20%28é%29/my%20file.md"],
  ["%c3%a9.md", ["docs/ü/é.md"], "%C3%BC/%c3%a9.md"],
  ["a\\_b&amp;c.md", ["docs/x#y/a_b&c.md"], "x%23y/a\\_b&amp;c.md"],
  ["docs/cache/README.md", ["docs/cache/README.md", "README.md"], "cache/README.md"],
  ["../../setup.md", ["setup.md"], "../setup.md"],
  ["../CONTRIBUTING.md", [".github/CONTRIBUTING.md"], "../.github/CONTRIBUTING.md"],
  ["setup.md#installation", ["docs/start/setup.md"], "start/setup.md#install"],
  ["setup.md", ["mkdocs.yml", "docs/start/setup.md"], "start/setup.md"],
  ["setup.md#gone", ["docs/start/setup.md"], REPORTED],
  ["setup.md", ["a/setup.md", "b/setup.md"], REPORTED],
  ["GUIDE.md", ["docs/guide.md", "docs/Guide.md"], REPORTED],
  ["old/README.md", ["README.md"], REPORTED],
  ["old/index.md", ["docs/new/index.md"], REPORTED],
  ["old/page.md", [], REPORTED],
  ["a/1.png", ["docs/b/1.png"], REPORTED],
  ["step-2.md", ["docs/step-3.md"], REPORTED],
  ["en/setup.md", ["docs/fr/setup.md"], REPORTED],
  ["v2/setup.md", ["docs/v1/setup.md"], REPORTED],
  ["../packages/a/api.md", ["packages/b/api.md"], REPORTED],
  ["../dist/cli.js", ["src/cli.js"], REPORTED],
  ["setup.md", ["test/fixtures/setup.md"], REPORTED],
  ["guide.html", ["docs/guide.md", "demo/guide.html"], REPORTED],
  ["guide", ["docs/guide.md"], REPORTED],
  ["guide", ["docs/start/guide.md", "img/guide/a.png"], REPORTED],
  ["/img/logo.png", ["static/img/logo.png"], REPORTED],
  ["/setup.md", ["docs/setup.md"], REPORTED],
  ["/setup.md", ["docs/_sidebar.md", "docs/setup.md"], PASSES],
  ["/setup.md", ["docs/.vitepress/config.ts", "docs/setup.md"], PASSES],
  ["../src/bin/note", ["src/bin/note.rs", "src/note/mod.rs"], REPORTED],
  ["/bundler", ["docs/bundler/index.md"], REPORTED],
  ["guide.md#L3", ["docs/guide.md"], REPORTED],
  ["../src#install", ["src/a.js"], REPORTED],
  ["a%00.md", [], REPORTED],
  ["%5B*!%28.%7B", [], REPORTED],
])("%s among %j: %s", async (destination, paths, expected) => {
  expect(await outcome(destination, withInstall(paths))).toBe(expected);
});

test.each([
  ["openpath-mode", ["open(path, mode, flags)", "close(path, mode)"], "openpath-mode-flags"],
  ["openpath-mode-flags", ["open(path, mode)"], "openpath-mode"],
  ["tips-tricks", ["Tips & tricks", "Tips"], "tips--tricks"],
  ["start", ["🚀 Start"], "-start"],
  ["user-content-set-up", ["Setup"], "user-content-setup"],
  ["instalation", ["Installation", "Usage"], "installation"],
  ["configure-server", ["Configuring server"], "configuring-server"],
  ["running-tests", ["Running the tests"], "running-the-tests"],
  ["error-handling", ["Custom error handling"], "custom-error-handling"],
  ["gr%C3%B6%C3%9Fe-", ["Größe"], "gr%C3%B6%C3%9Fe"],
  ["install-the-tools", ["Install the tools you need", "Run the service"], "install-the-tools-you-need"],
  [
    "keep-a-history-of-all-old-stack-versions",
    ["Keep a history of old stack versions"],
    "keep-a-history-of-old-stack-versions",
  ],
  ["using-aseets-in-your-stack", ["Using assets in your stack"], "using-assets-in-your-stack"],
  ["use-an-outside-cache", ['<a name="cache-from"></a> Use an outside cache (--from)'], "cache-from"],
  ["create-a-user", ["Create a user group policy"], REPORTED],
  ["the-cache", ["Clearing the cache"], REPORTED],
  ["server-tls-options", ["Server options"], REPORTED],
  ["step-2", ["Step 3"], REPORTED],
  ["step-1-2", ["Step 12"], REPORTED],
  ["usage-1", ["Usage"], REPORTED],
  ["example", ["Examples", "Examples"], REPORTED],
  ["install", ["Uninstall"], REPORTED],
  ["enable-the-cache", ["Disable the cache"], REPORTED],
  ["when-to-use-it", ["When not to use it"], REPORTED],
  ["setup-on-linux", ["Setup on Linux ARM", "Setup on Linux x64"], REPORTED],
  ["server-options-tls", ["Server options"], REPORTED],
  ["options", ["Server options"], REPORTED],
  ["fsstatpath", ["fs.lstat(path)"], REPORTED],
  ["getitem", ["`getItems`"], REPORTED],
  ["response-header", ["`response-headers`"], REPORTED],
  ["getting-started", ["Getting started {#getting-started}"], REPORTED],
])("#%s among the headings %j: %s", async (anchor, headings, expected) => {
  const guide = headings.map((heading) => `## ${heading}\n`).join("");
  const result = await outcome(`guide.md#${anchor}`, { "docs/guide.md": guide });
  expect(result).toBe(expected === REPORTED ? REPORTED : `guide.md#${expected}`);
});

test.each([
  [
    "/img/body/01.png",
    ["site/img/async/01.png", "site/img/body/01.png", "other/img/body/01.png"],
    " It may mean `/other/img/body/01.png` or `/site/img/body/01.png`.",
  ],
  ["en/setup.md", ["fr/setup.md", "v1/setup.md", "test/fixtures/setup.md"], ""],
  ["examples/README.md", ["README.md", "types/README.md"], ""],
])("the candidates for %s among %j are only the likeliest", async (destination, paths, advice) => {
  const { findings } = await judge("a.md", `[x](${destination})`, withInstall(paths));
  expect(findings[0].detail.split("is missing from the repository.")[1]).toBe(advice);
});

test("one replacement suits every syntax in which the destination is written", async () => {
  const text = "[a](<x1.md>) [b](x1.md) <a href=x1.md>c</a> [d](x1.md.bak)\n\n[e]: x1.md\n";
  const { findings, repaired } = await judge("a.md", text, { "it's new/x1.md": "", "x1.md.bak": "" });
  expect(findings).toHaveLength(1);
  expect(repaired).toBe(text.replace(/x1\.md(?!\.)/g, "it%27s%20new/x1.md"));
});

test("a page with thousands of dead anchors and headings has each one reported", async () => {
  const text = Array.from({ length: 4000 }, (_, n) => `## Part ${n}\n[x](#part-${n + 4000})\n`).join("");
  const { findings, repaired } = await judge("a.md", text, {});
  expect(findings).toHaveLength(4000);
  expect(repaired).toBe(text);
});

test.each([
  ["# Setup {: #start }\n[a](#start)", "which works on a built site and not on GitHub"],
  ["[a](#L3)", "needs `?plain=1`"],
  ["[a](help@example.com)", "needs `mailto:`"],
  ["[a]((https://example.com))", "stray bracket"],
  ["[a](www.example.com)", "needs `https://`"],
  ["[a](gone.md)", "The page is missing from the repository."],
  ["![a](gone.png)", "The file is missing from the repository."],
  ["[a](#gone)", "This page has no such heading or anchor."],
  ["<a id='a`b-c'></a> [a](#a-b-cd)", "It may mean `#a%60b-c`."],
])("the finding for %j says: %s", async (text, words) => {
  expect((await judge("a.md", text, {})).findings).toMatchObject([{ detail: expect.stringContaining(words) }]);
});

test("each occurrence of a repairable destination is an edit of an exact slice of the page", async () => {
  const text = "\uFEFF😀\r\n\r\n> [![a](Logo.png)](Guide.md) [b](gone.md) [b](gone.md)\r\n\r\n<a href='Guide.md'>\r\n";
  const { page, findings, repaired } = await judge("a.md", text, { "guide.md": "", "logo.png": "" });
  const edit = (discriminator: string, quote: string, line: number) => {
    const replacement = quote.replace(discriminator, discriminator.toLowerCase());
    return { discriminator, quote, line, offset: text.indexOf(quote), replacement };
  };
  expect(asEdits(page, findings)).toMatchObject([
    edit("Logo.png", "![a](Logo.png)", 3),
    edit("Guide.md", "[![a](Logo.png)](Guide.md)", 3),
    edit("Guide.md", "<a href='Guide.md'>", 5),
    { discriminator: "gone.md", quote: "[b](gone.md)", fixable: false },
  ]);
  expect(repaired).toBe(text.replaceAll("Guide", "guide").replace("Logo", "logo"));
});
