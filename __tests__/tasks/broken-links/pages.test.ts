import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { gitHubAnchors } from "../../../src/tasks/broken-links/anchors/anchors.js";
import { Page, Pages } from "../../../src/tasks/broken-links/page/pages.js";

/** The page with each destination that was found put between « and », which shows the offsets too. */
function marked(text, dialect) {
  return new Page(text, dialect)
    .links()
    .links.reduceRight(
      (result, { start, written }) => `${result.slice(0, start)}«${written}»${result.slice(start + written.length)}`,
      text,
    );
}

const anchorsOf = (page) => gitHubAnchors(page).all.map(({ name }) => name);

const LINKS = [
  ["a link and an image", "[a](«a.md») ![b](«b.png»)"],
  ["an image inside a link", "[![a](«a.png»)](«b.md»)"],
  ["titles", `[a](«a.md» "t") [b](«b.md» 't') [c]( «c.md» (t) )`],
  ["angle brackets", "[a](<«a b.md»>)"],
  ["brackets, escapes and entities", "[a [b]](«a(1).md») [c](«c\\_d.md») [e](«e&amp;f.md»)"],
  ["text that wraps", "[one\ntwo](«a.md») [b](\n  «b.md»\n)"],
  ["link text that looks like the link", "[`](a.md)` a.md](«a.md»)"],
  ["definitions", '[a] [a]\n\n[a]: «a.md»\n[b]:\n  «b.md» "t"\n[c\\]]: <«c d.md»>'],
  ["a definition in a quote", "> [a]:\n> «a.md»"],
  ["quotes and nested lists", "> 1. a\n>    - [a](«a.md»)\n>\t  more [b\n> c](«b.md»)"],
  ["table cells", "| [h](«h.md») | b |\n|-|-|\n| `[a](a.md)` \\| x | [a](«a.md») [b](«b\\|c.md») |"],
  ["headings", "## [a](«a.md») ##\n\n[b](«b.md»)\n---"],
  ["HTML", `<p>\n<a HREF = '«a.md»'><img alt="src='no.png' >" src=«b.png» data-src="c.png"></a>\n</p>`],
  ["HTML in a line", 'See <a\nhref=" «a.md» ">a</a>.'],
  ["HTML in a list in a quote", '> - <div>\n>   <img src="«a.png»">'],
  ["footnotes", "a[^1][^b]\n\n[^1]: word\n[^b]: [b](«b.md»)\n\n    [c](«c.md»)"],
  ["front matter", "---\nsee: '[a](a.md)'\n---\n[b](«b.md»)"],
  ["text after emoji", "🚀 文档 [é](«文档/é.md»)"],
  ["no code", "`[a](a.md)`\n\n```\n[a](a.md)\n```\n\n~~~\n<img src=a.png>\n~~~\n\n    [a](a.md)"],
  ["no comment", "<!-- [a](a.md)\n\n<img src=a.png> -->\n\nb <!-- [a](a.md) <img src=a.png> -->"],
  ["no comment that outlives its block", "<div>\n<!--\n\n[a](a.md)\n\n-->\n\n[b](«b.md»)"],
  ["no script", `<script>'<img src="a.png">'</script>`],
  ["no Markdown in a block of HTML", "<div>\n[a](a.md)\n</div>"],
  ["no escaped or unfinished link", "\\[a](a.md) [b](b c.md) [d] (d.md) [e]()"],
  ["no link in an image's description", "![[a](a.md)](«b.png»)"],
  ["no other site", "[a](https://a.example) [b](//b.example/x) [c](mailto:c@example.com) ![d](data:image/png,x)"],
  ["no placeholder", `[a]({{site.url}}/a) <a href="{{ x }}"> [b](<{% link b.md %}>) [c]($BASE/c) [d]({name}.md)`],
  [
    "no formula",
    "$$E[h](data) = 0$$ and $f[x](y)$ and \\(g[x](y)\\)\n\n$$\na[i](j)\n\n- b[k](l)\n$$\n\n\\begin{align}\nc[m](n)\n\\end{align}",
  ],
  [
    "links between dollars that are no formula",
    "$5 [a](«a.md») $8, [$b](«#b») [c](«c.md») [$d](«#d») `$` [e](«e.md») `$` \\[[f](«f.md»)\\]",
  ],
  [
    "no tooltip in the table of all-contributors",
    '[a](«#a»)\n\n<!-- ALL-CONTRIBUTORS-LIST:START - Keep -->\n<a href="#code-ada">x</a><img src="«ada.png»">\n\n[x](#doc-ada "Docs")\n<!-- ALL-CONTRIBUTORS-LIST:END -->\n\n[b](«#b»)',
  ],
  ["links after such a table's start, if it has no end", "<!-- ALL-CONTRIBUTORS-LIST:START -->\n\n[b](«#b»)"],
  ["no formula with spaces or a suffix", "$ E[h](data) = 0 $ and the $f[x](data)$th"],
  [
    "links among prices and variables",
    '- [a](«a.md») - $$\n- [tea](«b.md») - $$\n\n$5 (see [c](«c.md»)), or 4US$\n\nSet $HOME, see [d](«d.md»), add "$(pwd)"',
  ],
  [
    "links after a list nested 60 deep",
    `${Array.from({ length: 60 }, (_, at) => `${"  ".repeat(at)}- x\n`).join("")}\n[a](«a.md»)`,
  ],
];

const [MDX, PYTHON, TEMPLATES] = [{ jsx: true }, { python: true, markdownInHtml: true }, { templates: true }];

const DIALECT_LINKS = [
  [
    "MDX's imports and exports",
    MDX,
    'import A from "./a.js"\nexport const b = {\n  c: "[c](c.md)",\n\n  d: x[0](y),\n}\n\n[e](«e.md»)',
  ],
  ["MDX's comments and expressions", MDX, "{/* [a](a.md)\n\n[b](b.md) */}\n\nText {list[0](x)} and [c](«c.md»)"],
  [
    "Markdown inside components, at any depth",
    MDX,
    "<Tabs>\n    <Tab label='a'>\n        [a](«a.md»)\n        ```\n        [b](b.md)\n\n        [c](c.md)\n        ```\n    </Tab>\n</Tabs>",
  ],
  [
    "attributes in JSX",
    MDX,
    '<Card style={{ a: "> b" }} on={() => x} href="«/a/»" />\n\nSee <Link to="«/b»">b</Link> <img src={c} /> <Demo src="d" />',
  ],
  ["code in an attribute", MDX, "<Code code={`\n[a](a.md)\n\n[b](b.md)\n`} />\n\n[c](«c.md»)"],
  [
    "admonitions and tabs",
    PYTHON,
    '!!! note "N"\n\n    [a](«a.md»)\n\n=== "T"\n    ```\n    [b](b.md)\n\n    [c](c.md)\n    ```\n\nText\n\n    [d](d.md)',
  ],
  ["Markdown in a tag that says so", PYTHON, '<div class="grid" markdown>\n[a](«a.md»)\n</div>'],
  [
    "templates' tags",
    TEMPLATES,
    '[a](«{{< ref "a.md" >}}») [b](«{{ site.baseurl }}/b/») [c](«{% link c.md %}#x») [d]({{ page.url }})',
  ],
  [
    "templates' code",
    TEMPLATES,
    "{% highlight md %}\n[a](a.md)\n{% endhighlight %}\n\n{{< highlight md >}}\n[b](b.md)\n{{< /highlight >}}\n[c](«c.md»)",
  ],
];

describe.each([
  ["as typed", (text) => text],
  ["with CRLF and a byte-order mark", (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`],
])("%s", (_, save) => {
  test.each(LINKS)("the links found: %s", (_, expected) => {
    expect(marked(save(expected.replace(/[«»]/g, "")))).toBe(save(expected));
  });

  test.each(DIALECT_LINKS)("the links found in other kinds of Markdown: %s", (_, dialect, expected) => {
    expect(marked(save(expected.replace(/[«»]/g, "")), dialect)).toBe(save(expected));
  });

  test.each([
    ["# 🚀 Start\n## Größe", ["-start", "größe"]],
    ["# A\n# A\n# A 1\n<h2>A</h2>", ["a", "a-1", "a-1-1", "a-2"]],
    ["One\n===\n\nTwo\n---", ["one", "two"]],
    ["# _a_ **b** `c_d` [e](x) ~~f~~ <kbd>g</kbd> snake_case", ["a-b-c_d-e-f-g-snake_case"]],
    ["# Q&amp;A \\_b\n# :tada: New\n# Name ![badge](b.svg)", ["qa-_b", "tada-new", "name-"]],
    ["# [a][ref]\n\n[ref]: x.md", ["a"]],
    ['<h2 id="faq">Ask <b>us</b> &amp; see</h2>', ["faq", "ask-us--see"]],
    ["| a |\n|-|\n| <a id=plain></a> <a name='Old'></a> |", ["plain", "Old"]],
    ["> # Quoted\n\n- # Listed", ["quoted", "listed"]],
    ["---\ntitle: x\n---\n# Real", ["real"]],
    ['```\n# No\n<a id="no">\n```\n`<a id="no">`\n\n<!--\n# No\n<a id="no">\n-->', []],
  ])("the anchors of %j are %j", (text, names) => {
    expect(anchorsOf(new Page(save(text)))).toEqual(names);
  });
});

test("a quote is the whole link, and the line is the destination's", () => {
  const text = '[a](a.md) [![i](i.png)](b.md "t")\n[c\n](<c d>) <img src="e.png" width=8>\n\n[f]:\n  f.md\n';
  expect(new Page(text).links().links.map(({ line, quote }) => [line, quote])).toEqual([
    [1, "[a](a.md)"],
    [1, "![i](i.png)"],
    [1, '[![i](i.png)](b.md "t")'],
    [3, "[c\n](<c d>)"],
    [3, '<img src="e.png" width=8>'],
    [6, "[f]:\n  f.md"],
  ]);
});

test("in any mixture of syntax, every offset is that of its destination", () => {
  const piece = fc.constantFrom(
    ...[
      "> ",
      "- ",
      "1. ",
      "\n",
      "\n",
      "\r\n",
      "\t",
      "  ",
      "|",
      "\\|",
      "\n|-|-|\n",
      "# ",
      "`",
      "[",
      "]",
      "(",
      ">",
      "\\",
    ],
    ...["[a](to.md)", "![](to.md)", "[a](\nto.md)", "[r]: to.md\n", "[^1]: ", '<a href="to.md">', "<div>", "to.md "],
  );
  const property = fc.property(fc.array(piece, { maxLength: 25, size: "max" }), (pieces) => {
    for (const dialect of [{}, { jsx: true }, { python: true, templates: true, markdownInHtml: true }]) {
      const { links } = new Page(pieces.join(""), dialect).links();
      for (const { written, quote } of links) expect(quote).toContain(written);
      const plain = links.filter(({ destination }) => destination.path === "to.md");
      expect(plain.map(({ written }) => written)).toEqual(plain.map(() => "to.md"));
    }
  });
  fc.assert(property, { numRuns: 3000, seed: 1 });
});

test("a page is parsed again when its text differs, or after newer pages have pushed it out", () => {
  const pages = new Pages(() => ({}), 10);
  const first = pages.of("a.md", "# One");
  expect(pages.of("a.md", "# One")).toBe(first);
  const second = pages.of("a.md", "# Two");
  expect(anchorsOf(second)).toEqual(["two"]);
  pages.of("b.md", "# Longer");
  expect(pages.of("a.md", "# Two")).not.toBe(second);
});
