import picomatch from "picomatch";
import { expect, test } from "vitest";
import type { Files } from "../../src/index.js";
import { guardProse } from "../../src/tasks/proofread/guard-prose.js";
import { withoutCode } from "../../src/tasks/proofread/without-code.js";

function filesOf(texts: Record<string, string>): Files {
  return {
    list: async (globs) => Object.keys(texts).filter((path) => picomatch.isMatch(path, [globs].flat())),
    read: async (path) => texts[path],
    exists: async (path) => path in texts,
    kind: async (path) => (path in texts ? "file" : undefined),
    size: async (path) => texts[path].length,
    watch() {},
  };
}

const fromWindows = (text: string) => `\uFEFF${text.replace(/^\uFEFF/, "").replace(/\r?\n/g, "\r\n")}`;

/** Also holds that line ends and a byte-order mark make no difference. */
async function guard(path: string, before: string, after = before.replace("teh", "the"), others = {}) {
  const repo = filesOf({ ...others, [path]: before });
  const result = await guardProse({ repo, path, before, after });
  const onWindows = await guardProse({ repo, path, before: fromWindows(before), after: fromWindows(after) });
  expect(onWindows).toEqual(result && "text" in result ? { text: fromWindows(result.text) } : result);
  return result;
}

test.each([
  ["a.md", "```js\n// teh\n```"],
  ["a.md", "- a\n\n  ~~~\n  teh\n  ~~~"],
  ["a.md", "a\n\n    teh"],
  ["a.md", "| a |\n|-|\n| `teh` |"],
  ["a.md", "[a](teh.md)"],
  ["a.md", "[a][r]\n\n[r]: #teh"],
  ["a.md", "See https://example.com/teh."],
  ["a.md", '<img src="teh.png">'],
  ["a.md", "<pre>\nteh\n</pre>"],
  ["a.md", "Call <code>teh</code>."],
  ["a.md", "Hello {{ teh }}"],
  ["a.md", "\uFEFF---\r\nslug: teh\r\n---\r\n"],
  ["a.mdx", 'import A from "./teh.js";'],
  ["a.rst", "Run::\n\n    teh\n\nDone."],
  ["a.rst", ".. code-block:: sh\n\n   teh"],
  ["a.rst", "See :func:`teh` and ``x``."],
  ["a.adoc", "----\nteh\n----"],
  ...[
    "See [teh].\n\n[teh]: a.md",
    "See [a][teh].",
    "Write to teh@example.com.",
    "See www.teh.example.",
    "See ftp://example/teh now.",
    "# A {#teh}",
    "A\n{: .teh }",
    '<Link to="teh">a</Link>',
    '{{< figure title="teh" >}}',
    "{% highlight sh %}\na\n\nteh\n{% endhighlight %}",
    '!!! teh "A"\n\n    b',
    "!!! note\n\n    ```\n    teh\n    ```",
    ":::teh\na\n:::",
    "> [!teh]\n> a",
    "```{teh}\na\n```",
    "```{note}\n:class: teh a\n\nb\n```",
    ":::{code-block} sh\na\n\nteh\n:::",
    "A[^teh].",
    "[^teh]: A.",
    "So $a + teh$ holds.",
    "$$\na\n\nteh\n$$",
    "<div>\n<!-- a\n\nteh\n\n-->\n</div>",
    "<div>\n~~~\na\n\nteh\n~~~\n</div>",
    "Good :teh: work.",
    "Open docs/teh.md.",
    "---\nnav:\n  title: teh\n---\n",
    '+++\nslug = "teh"\n+++\n',
  ].map((text) => ["a.md", text]),
  ...["# A {/* #teh */}", "<teh.A />", "A {teh} b", "<A title={teh} />", "export const a = {\n\n  teh: 1 }"].map(
    (text) => ["a.mdx", text],
  ),
  ...[
    "See teh_.",
    "See `teh way`_.",
    "See `a <teh>`_.",
    "See `teh <a>`_ and teh_.",
    ".. _teh:",
    "A |teh| b.",
    ".. image:: teh",
    ".. figure:: a\n   :name: teh\n\n   A.",
    ".. note::\n   :class: teh\n\n   A.",
    ".. unknown::\n\n   teh",
    "- Run::\n\n    teh",
    "Run::\n\n> teh",
    ">>> a\nteh",
  ].map((text) => ["a.rst", text]),
  ...[
    "[[teh]]\n== A",
    "A [[teh]] b.",
    ":a: teh",
    "A {teh} b.",
    "image::a[teh]",
    "Press kbd:[teh].",
    "See <<teh,a>>.",
    "See xref:teh[a].",
    "[source]\nteh",
    " teh",
    "A +teh+ b.",
    "|===\na|\n teh\n|===",
    "Title\n-----\n\n----\nteh\n----",
  ].map((text) => ["a.adoc", text]),
])("in %s, the word in %j is left alone", async (path, text) => {
  expect(await guard(path, text)).toEqual({
    refused: expect.stringContaining("It changed code, a link or markup"),
    outOfScope: true,
  });
});

test.each([
  ["a.md", "# On teh `a` [b](c.md)"],
  ["a.md", "[teh](a.md)"],
  ["a.md", "![teh](a.png)"],
  ["a.md", '<p>On teh <img alt="a" src="a.png"></p>'],
  ["a.md", "- a\n    - teh"],
  ["a.md", "---\ntitle: On teh\nslug: a\n---\n"],
  ["a.rst", "Run teh tool::\n\n    a\n"],
  ["a.rst", "Run::\n\n    a\n\nOn teh way."],
  ["a.rst", ".. note::\n\n   On teh way."],
  ["a.adoc", "----\na\n----\nteh\n----\nb\n----"],
  ["a.md", '<img alt="On teh way" src="a.png">'],
  ["a.md", '[a](b.md "On teh way")'],
  ["a.md", "[teh][a]\n\n[a]: b.md"],
  ["a.md", "| a | b |\n|-|-|\n| `a\\|b` teh | a |"],
  ["a.md", "> a\n> teh"],
  ["a.md", "From $5 to teh $8."],
  ["a.md", '!!! note "A"\n\n    On teh way.'],
  ["a.md", ":::tip[On teh way]\na\n:::"],
  ["a.md", "```{note}\nOn teh way.\n```"],
  ["a.md", "[^a]: On teh way."],
  ["a.md", "---\ndescription: >\n  On teh way\n---\n"],
  ["a.md", '+++\ntitle = "On teh way"\n+++\n'],
  ["a.mdx", '<A title="On teh way" b={1} />'],
  ["a.mdx", "<A>\n    On teh way.\n</A>"],
  ["a.rst", "See `teh way <a>`_."],
  ["a.rst", ".. note:: On teh way."],
  ["a.rst", "- Run::\n\n    a\n\n  On teh way."],
  ["a.rst", "+-----+\n| teh |\n+-----+"],
  ["a.adoc", "See {url-a}[teh way]."],
  ["a.adoc", "NOTE: See link:a[teh way]."],
  ["a.adoc", "====\n* On teh way\n===="],
  ["a.adoc", "|===\n|a |teh\n|==="],
])("in %s, the word in %j may be corrected", async (path, text) => {
  expect(await guard(path, text)).toBeUndefined();
});

test.each([
  ["a.md", "a b", "a\n\nb"],
  ["a.md", "a b", "# a b"],
  ["a.md", "a *b* c", "a *b * c"],
  ["a.md", "a b", "a `b`"],
  ["a.md", "| a |\n|-|\n| b c |", "| a |\n|-|\n| b | c |"],
  ["a.md", "---\ntitle: a b\n---\n", "---\ntitle: a: b\n---\n"],
  ["a.md", "---\ntitle: 'its'\n---\n", "---\ntitle: 'it's'\n---\n"],
  ["a.rst", "a ``b``", "a``b``"],
  ["a.rst", "Run::\n\n  a", "Run:\n\n  a"],
  ["a.rst", "+-----+\n| its |\n+-----+", "+-----+\n| it's |\n+-----+"],
  ["a.rst", "=== ===\nits a\n=== ===", "=== ===\nit's a\n=== ==="],
  ["a.adoc", "a b", " a b"],
])("in %s, %j may not become %j", async (path, before, after) => {
  expect(await guard(path, before, after)).toHaveProperty("refused");
});

test("a doubled word may go, though a line goes with it", async () => {
  expect(await guard("a.md", "> On the\n> the\n> way.", "> On the\n> way.")).toBeUndefined();
});

test("a refusal quotes the code", async () => {
  expect(await guard("a.md", "Run `npm instal`.", "Run `npm install`.")).toEqual({
    refused: 'It changed code, a link or markup, which this task leaves alone: "npm instal".',
    outOfScope: true,
  });
});

test.each([
  ["Its\n===\n\nA.", "It's", "It's\n====\n\nA."],
  ["=====\n Its\n=====\n", "It is", "======\n It is\n======\n"],
  ["Its\n---\n", "日本語", "日本語\n------\n"],
])("the lines round the title of %j grow for %j", async (before, title, text) => {
  expect(await guard("a.rst", before, before.replace("Its", title))).toEqual({ text });
});

test.each([
  ["a.md", "# On teh way\n\n[a](#on-teh-way)", "a.md", ""],
  ["a.md", "# On teh `a.b`", "b.md", "[a](a.md#on-teh-ab)"],
  ["a.md", "# On teh `a.b`", "src/b.ts", 'const help = "https://example.com/a#on-teh-a-b";'],
  ["a.md", "# Café teh", "b.md", "[a](a.md#caf%C3%A9-teh)"],
  ["a.md", "# teh\n\n# teh", "b.md", "[a](a.md#teh-1)"],
  ["a.rst", "On teh way\n==========", "b.rst", "See :ref:`it <a:On teh way>`."],
  ["a.rst", "On teh way\n==========\n\nSee `on teh\nway`_.", "a.rst", ""],
  ["a.adoc", "== On teh way", "b.adoc", "xref:a.adoc#_on_teh_way[a]"],
])("in %s, the heading of %j stays, since %s links to it", async (path, text, file, link) => {
  expect(await guard(path, text, undefined, { [file]: link })).toEqual({
    refused: `It changed a heading that ${file} links to, which would break the link.`,
  });
});

test.each([
  ["# On teh way {#on-teh-way}", "# On the way {#on-teh-way}"],
  ["# On teh", "# On the"],
  ["# On teh way", "# On Teh Way"],
])("the heading %j may become %j, since no link breaks", async (before, after) => {
  expect(await guard("a.md", before, after, { "b.md": "[a](a.md#on-teh-way)" })).toBeUndefined();
});

test.each([
  ["a.md", "a\n```js\nb\n\nc\n```\nd", "a\n```js\n\n\n\n```\nd"],
  ["a.md", "> ~~~\n> > b\n> ~~~\n", "> ~~~\n>\n> ~~~\n"],
  ["a.md", "````{note}\na\n```sh\nb\n```\n````", "````{note}\na\n```sh\n\n```\n````"],
  ["a.mdx", "<A>\n    ```\n    b\n    ```\n</A>", "<A>\n    ```\n\n    ```\n</A>"],
  [
    "a.rst",
    "a::\n\n  b\n\n.. code:: sh\n   :caption: c\n\n   d\n\ne",
    "a::\n\n\n\n.. code:: sh\n   :caption: c\n\n\n\ne",
  ],
  ["a.adoc", "a\n\n----\nb\n----\nc", "a\n\n----\n\n----\nc"],
])("in %s, the code of %j is not sent", async (path, text, expected) => {
  expect(await withoutCode(path, text)).toBe(expected);
  expect(await withoutCode(path, fromWindows(text))).toBe(fromWindows(expected));
});

test.each([
  ["a.md", "```{unknown}\na\n```"],
  ["a.md", "```sh\na\n\nProse.\n"],
  ["a.md", "```sh\na\n\nProse.\n\n```sh\nb\n```"],
  ["a.md", "```\n{% comment %}\n```\nProse.\n```\n{% endcomment %}\n```"],
  ["a.md", "a\n\n    b"],
  ["a.rst", ".. unknown::\n\n   a"],
  ["a.adoc", "Title\n-----\n\na\n\nOther\n-----"],
])("in %s, %j may hold prose, and is sent whole", async (path, text) => {
  expect(await withoutCode(path, text)).toBe(text);
});
