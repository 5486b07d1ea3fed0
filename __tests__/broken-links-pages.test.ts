import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Page, Pages } from "../src/tasks/broken-links/page/pages.js";

/** The page with each destination that was found put between « and », which shows the offsets too. */
function marked(text) {
  return new Page(text).links.reduceRight(
    (result, { start, written }) => `${result.slice(0, start)}«${written}»${result.slice(start + written.length)}`,
    text,
  );
}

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
];

describe.each([
  ["as typed", (text) => text],
  ["with CRLF and a byte-order mark", (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`],
])("%s", (_, save) => {
  test.each(LINKS)("the links found: %s", (_, expected) => {
    expect(marked(save(expected.replace(/[«»]/g, "")))).toBe(save(expected));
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
    expect(Array.from(new Page(save(text)).anchors.values(), ({ name }) => name)).toEqual(names);
  });
});

test("a quote covers the destination and its delimiters, and the line is the destination's", () => {
  const { links } = new Page('[a](a.md) [b](b.md "t")\n[c\n](<c d>) <img src="e.png" width=8>\n\n[f]:\n  f.md\n');
  expect(links.map(({ line, quote }) => [line, quote])).toEqual([
    [1, "](a.md)"],
    [1, '](b.md "'],
    [3, "](<c d>"],
    [3, 'src="e.png"'],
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
    for (const { url, written } of new Page(pieces.join("")).links) if (url === "to.md") expect(written).toBe(url);
  });
  fc.assert(property, { numRuns: 3000, seed: 1 });
});

test("a page is parsed again when its text differs, or after newer pages have pushed it out", () => {
  const pages = new Pages(10);
  const first = pages.of("a.md", "# One");
  expect(pages.of("a.md", "# One")).toBe(first);
  const second = pages.of("a.md", "# Two");
  expect([...second.anchors.keys()]).toEqual(["two"]);
  pages.of("b.md", "# Longer");
  expect(pages.of("a.md", "# Two")).not.toBe(second);
});
