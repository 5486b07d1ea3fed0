import { expect, test } from "vitest";
import { codeOnly } from "../../../src/tasks/code-only.js";
import { isAbout, withAdditions } from "../../../src/tasks/docs-update/additions.js";
import { formatBookmark, parseBookmark } from "../../../src/tasks/docs-update/bookmark.js";
import { addsToCode, addsWords, showChange } from "../../../src/tasks/docs-update/change.js";
import { countIn, namesAdded, namesIn } from "../../../src/tasks/docs-update/names.js";
import { breaksSentence } from "../../../src/tasks/docs-update/page-parts.js";
import { liesInMarkedRegion } from "../../../src/tasks/docs-update/pages.js";

test.each([
  ["| `--dry-run`, `-n` | `false` | A well-known GitHub thing, e.g. this. |", ["--dry-run", "-n"]],
  ["Set APP_PORT or maxDelay, or pass --force. _Never_ both.", ["APP_PORT", "maxDelay", "--force"]],
  ["``SHELF_HOST``\n    Default: ``localhost``", ["SHELF_HOST", "localhost"]],
  ["```js\n// Some words.\nclient.close({ mode: 'soft' }, 10_000)\n```\nDone.", ["client", "close", "mode", "soft"]],
  ['- [`close`](#client_close) <a id="a_b"></a> https://example.com/x_y', ["close"]],
  ["`sweep --to <folder>` and <code>undo</code>", ["sweep", "--to", "undo"]],
  ["`max-size` makes a well-known flush() emit WRN004.", ["max-size", "flush", "WRN004"]],
  ["Like so::\n\n    shelf.open()\n\nPlain words.\n\n.. note::\n\n    More words.\n", ["shelf", "open"]],
  ["[source,js]\n----\nshelf.open()\n----\nPlain words.\n", ["shelf", "open"]],
])("the names in %j are %j", (text, names) => {
  expect(namesIn(text)).toEqual(names);
});

test.each([
  ["```yaml\nport: 80\n", ["retries", "often"]],
  ["```yaml\r\nport: 80\r\n", ["retries", "often"]],
  [".. code-block:: yaml\n   :caption: Settings\n\n   port: 80\n", ["retries", "often"]],
  ["```yaml\nport: 80\n```\n", []],
  ["A stray ` here.\n\nAnd `port` there.\n", []],
])("a line below %j has the names %j", (above, names) => {
  expect(namesAdded(above, "   retries: often")).toEqual(names);
});

test.each([
  ["## `port`\n\n```sh\n# An example\n```\n\nWhere it listens.\n", true],
  ["port\n----\n\nWhere it listens.\n", true],
  ["## Options\n\n- `port`: where it listens.\n", true],
  ["## Options\n\n- `host`: like `port`, it says where.\n", false],
  ["## `port`\n\nWhere it listens.\n\n## `host`\n\n", false],
])("lines below %j are about port: %s", (above, expected) => {
  expect(isAbout("port", { above, text: "This option may be a function." })).toBe(expected);
});

test.each([
  ["It supports `GET`, `HEAD`,\n", "`PUT` and `POST`.\n", true],
  ["* `method`: it is one of the\n", "  methods below.\n", true],
  ["It supports `GET`.\n", "It is fast.\n", false],
  ["- `--all` takes every file\n", "- `--to` says where\n", false],
  ["| `--all` | off | Takes every file\n", "| `--to` | trash | Says where\n", false],
  ["```js\nconst options = {\n  port: 80,\n", "  host: 'a',\n", false],
  ["    build   Builds the whole site\n", "    serve   Serves it\n", false],
])("between %j and %j a sentence runs on: %s", (above, below, expected) => {
  expect(breaksSentence(above, below)).toBe(expected);
});

test.each([
  ["a.hpp", "keep // gone"],
  ["a.proto", "keep /* gone */"],
  ["a.lua", 'add("--keep") -- gone'],
  ["a.clj", '(add "keep;") ; gone'],
  ["a.erl", "keep. % gone"],
  ["a.ml", "keep (* gone *)"],
  ["a.pl", "keep # gone"],
  ["bin/tool", "#!/bin/sh\nkeep # gone"],
  ["bin/tool", "#!/usr/bin/env node\nthis.#keep // gone"],
])("a comment in %s is no code: %j", (path, text) => {
  expect(codeOnly(path, text).match(/keep|gone/g)).toEqual(["keep"]);
});

test("a bookmark reads back, and a person may write only a full id", () => {
  const commit = "a".repeat(40);
  const bookmark = { commit, trail: [], owed: ["b1", "c2"] };
  expect(parseBookmark(formatBookmark(bookmark))).toEqual(bookmark);
  expect(parseBookmark(commit)).toEqual({ commit, trail: [], owed: [] });
  expect(() => parseBookmark("abc1234")).toThrow("must be a commit's full id");
});

test.each([
  ["--dry", "--dry-run", 0],
  ["-n", "--n -n", 1],
  ["close", "closed, onclose, close()", 1],
  ["/health", '"GET /health" "/healthz"', 1],
  ["a.b", "axb", 0],
])("%s stands in %j %i times", (name, text, count) => {
  expect(countIn(text, name)).toBe(count);
});

test.each([
  ["<!-- BEGIN_TF_DOCS -->\n", "<!-- END_TF_DOCS -->\n", true],
  ["<!-- commands -->\n", "<!-- commandsstop -->\n", true],
  [".. [[[cog\n", ".. [[[end]]]\n", true],
  ["<!-- toc -->\n<!-- /toc -->\n", "<!-- start -->\n<!-- end -->\n", false],
  ["<!-- usage-start -->\n", "<!-- usage-end -->\n", false],
  ["<!-- prettier-ignore-start -->\n", "<!-- prettier-ignore-end -->\n", false],
])("between %j and %j lies a generated part: %s", (above, below, expected) => {
  const pages = new Map([["index.md", '{% include-markdown "../README.md" end="<!-- usage-end -->" %}']]);
  expect(liesInMarkedRegion(above, below, pages)).toBe(expected);
});

test.each([
  ["a\nb\n", 1, "x\n", "a\nx\nb\n"],
  ["a\r\nb\r\n", 2, "\nx\ny", "a\r\nb\r\n\r\nx\r\ny\r\n"],
  ["a", 1, "x", "a\nx\n"],
])("%j with an addition after line %i", (page, afterLine, text, expected) => {
  expect(withAdditions(page, [{ afterLine, text }])).toBe(expected);
});

const change = (...files: [before: string, after: string][]) => ({
  id: "",
  subject: "A change",
  code: files.map(([before, after], index) => ({ path: `${index}.js`, before, after })),
  docs: [],
  writable: [],
  pages: new Map(),
});

test("a comment, a new layout and a move add nothing", () => {
  const moved = change(["f(a, b);\ng();\n", "// See --force.\nf(\n  a,\n  b,\n);\n"], ["", "g();\n"]);
  expect(addsWords(moved)).toBe(false);
  expect(addsToCode(moved, "--force")).toBe(false);
  expect(addsToCode(change(["", "const { dryRun } = flags;\n"]), "--dry-run")).toBe(true);
});

test("a large commit is shown as the lines that bring a new word", () => {
  const { text, isCut } = showChange(change(["f(a);\n", `${"f(a, a);\n".repeat(5000)}option("--last");\n`]));
  expect(text).toContain('5001: option("--last");');
  expect(text).not.toContain("f(a, a)");
  expect(isCut).toBe(false);
});
