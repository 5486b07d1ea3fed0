import { expect, test } from "vitest";
import { withAdditions } from "../../../src/tasks/docs-update/additions.js";
import { addsToCode, addsWords, showChange } from "../../../src/tasks/docs-update/change.js";
import { countIn, namesIn } from "../../../src/tasks/docs-update/names.js";
import { liesInMarkedRegion } from "../../../src/tasks/docs-update/pages.js";

test.each([
  ["| `--dry-run`, `-n` | `false` | A well-known GitHub thing, e.g. this. |", ["--dry-run", "-n"]],
  ["Set APP_PORT or maxDelay, or pass --force. _Never_ both.", ["APP_PORT", "maxDelay", "--force"]],
  ["``SHELF_HOST``\n    Default: ``localhost``", ["SHELF_HOST", "localhost"]],
  ["```js\n// Some words.\nclient.close({ mode: 'soft' }, 10_000)\n```\nDone.", ["client", "close", "mode", "soft"]],
  ['- [`close`](#client_close) <a id="a_b"></a> https://example.com/x_y', ["close"]],
  ["`sweep --to <folder>` and <code>undo</code>", ["sweep", "--to", "undo"]],
])("the names in %j are %j", (text, names) => {
  expect(namesIn(text)).toEqual(names);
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
