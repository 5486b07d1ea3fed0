import MarkdownIt from "markdown-it";
import { expect, test } from "vitest";
import { defaultSettings } from "../../src/core/stored-settings.js";
import { renderBody } from "../../src/report/pull-request-body.js";
import { submit } from "../support/model.js";
import { STATE, useForge } from "../support/scene.js";
import { about } from "../support/spelling.js";

const stage = useForge();

const FIX = { files: ["docs/a.md"], fixedAt: "2026-01-01T00:00:00Z", fragment: "after" };

/** The text that a reviewer sees for one finding. */
function shown(fields, replacements = []) {
  const finding = {
    id: "3fdb55a802c1",
    unit: "docs/a.md",
    path: "docs/a.md",
    ruleId: "TYPO",
    line: 3,
    detail: "Misspelt.",
    ...fields,
  };
  const body = renderBody({
    settings: defaultSettings("Spelling"),
    findings: [finding],
    replacements: new Map([[finding.id, replacements]]),
    ...{ older: 0, rejected: 0, takenBack: 0, progress: [], reportUrl: "report.md", stamp: "0" },
  });
  return new MarkdownIt().render(body).replace(/<[^>]+>/g, "");
}

test.for([
  ["an open finding", { quote: "teh" }, [], "Line 3 · teh · TYPO [3fdb55a802c1]\nMisspelt.\n"],
  [
    "a fix of just the quote",
    { quote: "(teh)", fix: FIX },
    [{ before: "teh", after: "the" }],
    "Line 3 · teh → the · TYPO [3fdb55a802c1]\nMisspelt.\n",
  ],
  [
    "a fix inside a longer quote",
    { quote: "for 30 days", fix: FIX },
    [{ before: "30", after: "60" }],
    "for 30 days · TYPO [3fdb55a802c1]\nMisspelt.\nFix: 30 → 60\n",
  ],
  [
    "a fix of a link's destination",
    { quote: "[Setup](setup.md)", fix: FIX },
    [{ before: "setup.md", after: "docs/setup.md" }],
    "Line 3 · [Setup](setup.md) → [Setup](docs/setup.md) · TYPO [3fdb55a802c1]\nMisspelt.\n\n",
  ],
  [
    "a fix that adds to the quote",
    { quote: "?", fix: FIX },
    [{ before: "", after: "!" }],
    "Line 3 · ? · TYPO [3fdb55a802c1]\nMisspelt.\nFix: added !\n",
  ],
] as const)("%s is shown with its place, its quote once, and its id", ([, fields, replacements, text]) => {
  expect(shown(fields, [...replacements])).toContain(text);
});

test("redo is offered only where there is a fix", () => {
  expect(shown({ fix: FIX })).toContain("/redo 3fdb55a802c1");
  expect(shown({})).not.toContain("/redo");
});

test("2,000 findings fit GitHub's limit, the body counts those left out, and one of them can be dismissed", async () => {
  const page = (name: string) => Array.from({ length: 500 }, (_, at) => `第${name}${at}行 🚀\n`).join("");
  const files = Object.fromEntries(["a", "b", "c", "d"].map((name) => [`docs/${name}.md`, page(name)]));
  const scene = await stage(files, { writes: [], maxPending: 2000 }, (request) => {
    const quotes = about(request).text.trim().split("\n");
    return submit({ findings: quotes.map((quote) => ({ ruleId: "TYPO", quote, detail: "这一行写错了 🙈🙈🙈" })) });
  });
  expect((await scene.night()).findings.open).toBe(2000);

  const body = await scene.body();
  const [, omitted] =
    /(\d+) more did not fit here, and are in the \[full report\]\(http.*\/report\.md\)/.exec(body) ?? [];
  expect(body.match(/`\[\w{12}\]`/g).length + Number(omitted)).toBe(2000);
  expect(body).toContain("How to answer");
  const [, id] = /`\[(\w{12})\]`(?![\s\S]*`\[\w{12}\]`)/.exec(scene.read(`${STATE}/report.md`));
  expect(body).not.toContain(id);

  await scene.command(1, `/dismiss ${id}`);
  expect(await scene.body()).toContain("1,999 findings");
});
