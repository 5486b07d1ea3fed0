import fc from "fast-check";
import MarkdownIt from "markdown-it";
import { expect, test } from "vitest";
import { collapse } from "../../src/core/text.js";
import { block, code, forCommit, forLog, jsonForLog, linkTarget, prose } from "../../src/report/escape.js";

const markdown = new MarkdownIt({ html: true, linkify: true });
// As on GitHub, an address needs a scheme or "www." to become a link.
markdown.linkify.set({ fuzzyLink: false }).add("//", null);

const SYNTAX = [
  ..."\\`*_[]()<>!#&|~$:@/=+-.'\"^ \t\n",
  ...["\r\n", "\r", "    ", "```", "~~~", "**", "__", "---", ":-:", "1. ", "2) ", "> ", "a", "é", "字", "😀", "12"],
  ...["<details>", "</td>", "<!--", "-->", "<!-- ai-tasks:report -->", "<img src=x>", "![a](b)", "[a]: b", "[^1]"],
  ...["&amp;", "&#64;", "https://example.invalid/a", "www.example.invalid", "me@example.invalid", ":shipit:"],
  ...["@user", "@org/team", "fixes #12", "GH-3", "!7", "o/r/issues/4", "o/r/pull/5", "[skip ci]", "[CI SKIP]"],
  ...["/reject all", "::error::", "::", "##[", "##[add-matcher]", "\u00A0", "\u3000"],
];
const CONTROLS = [
  "\0",
  "\x1b[31m",
  "\x1b]0;title\x07",
  "\x1b",
  "\x9b",
  "\x85",
  "\u202E",
  "\u2028",
  "\u200B",
  "\uD83D",
  "\u{E0041}",
];
const joined = (pieces: fc.Arbitrary<string>) => fc.array(pieces, { maxLength: 12 }).map((all) => all.join(""));
const printable = joined(fc.constantFrom(...SYNTAX));
const anyText = joined(
  fc.oneof({ arbitrary: fc.constantFrom(...SYNTAX, ...CONTROLS), weight: 9 }, fc.string({ unit: "binary" })),
);
const holds = (texts: fc.Arbitrary<string>, check: (text: string) => void) =>
  fc.assert(fc.property(texts, check), { numRuns: 500, seed: 1 });

const seen = (text: string) => text.replaceAll("\u2060", "");
const blocksOf = (page: string) => markdown.parse(page, {}).map(({ type }) => type);
const inlineOf = (page: string) => markdown.parse(page, {}).flatMap(({ children }) => children ?? []);

test("prose makes nothing but text and code, wherever on a page it stands", () => {
  holds(anyText, (text) => {
    fc.pre(prose(text) !== "");
    for (const page of ["%", "- %", "before  \n%  \nafter", "a | b\n%", "%\n\n[a] and [^1]", "### Task: % here"]) {
      const [written, plain] = [page.replace("%", () => prose(text)), page.replace("%", "word")];
      expect(blocksOf(written)).toEqual(blocksOf(plain));
      expect(inlineOf(written).filter(({ type }) => !/^(text|code_inline|hardbreak|softbreak)$/.test(type))).toEqual(
        [],
      );
    }
  });
});

test("prose shows every character that it was given", () => {
  holds(printable, (text) => {
    const shown = seen(
      inlineOf(prose(text))
        .map(({ content }) => content)
        .join(""),
    );
    if (text.includes("`")) expect(shown.replace(/[`\s]/g, "")).toBe(text.replace(/[`\s]/g, ""));
    else expect(shown).toBe(collapse(text));
  });
});

test("a code span holds its text whole, also as the label of a link", () => {
  holds(printable, (text) => {
    const tokens = inlineOf(`[${code(text, 1000)}](${linkTarget(`https://example.invalid/${text}`)}) end`);
    expect(tokens.map(({ type }) => type)).toEqual(["link_open", "code_inline", "link_close", "text"]);
    expect(seen(tokens[1].content)).toBe(collapse(text) || " ");
  });
});

test("a link leads to the path that it was given", () => {
  expect(decodeURIComponent(linkTarget("/a b\u3000(c)\\d|é@"))).toBe("/a b\u3000(c)\\d|é@");
});

test("a block holds its lines whole, and the list around it goes on", () => {
  holds(printable, (text) => {
    const page = (content: string) => `- item\n  ${block(content).join("\n  ")}\n- next\n`;
    expect(blocksOf(page(text))).toEqual(blocksOf(page("word")));
    const fence = markdown.parse(page(text), {}).find(({ type }) => type === "fence");
    expect(seen(fence?.content ?? "")).toBe(`${text.replace(/\r\n?/g, "\n")}\n`);
  });
});

test("nothing that we post or commit can mention, refer, hide, skip CI or pass for our marker", () => {
  const acts =
    /@[\w-]|#\d|\bGH-\d|\/(issues|pull)\/\d|<!--|\[(skip ci|ci skip)\]|[^\P{Cc}\n\t]|[\u202E\u200B\u{E0041}]/iu;
  holds(anyText, (text) => {
    const rendered = inlineOf(prose(text))
      .filter(({ type }) => type === "text")
      .map(({ content }) => content)
      .join("\n");
    for (const written of [prose(text), rendered, code(text), block(text).join("\n"), forCommit(text)]) {
      expect(written).not.toMatch(acts);
      expect(written.isWellFormed()).toBe(true);
    }
    expect(rendered).not.toMatch(/:shipit:|www\.|!\d/);
    expect(prose(text)).not.toMatch(/^\/|\n/);
    expect(forCommit(text)).not.toMatch(/\n|!\d/);
  });
});

test("no line of a log can command the runner or the terminal, and JSON keeps its meaning", () => {
  holds(anyText, (text) => {
    for (const line of [forLog(text), forLog(forLog(text)), jsonForLog({ [text]: [text] })].flatMap((log) =>
      log.split("\n"),
    )) {
      expect(line).not.toMatch(/^\s*::|##\[|[^\P{Cc}\t]/u);
    }
    expect(JSON.parse(jsonForLog([text]))).toEqual([text]);
  });
});

test.each([
  ["snake_case stays, and so does 3 - 2 = 1.", "snake_case stays, and so does 3 - 2 = 1."],
  ["Write `a_b*c`, not *this*.", "Write `a_b*c`, not \\*this\\*."],
  ["At 10:30:00, see src/a.ts", "At 10:30:00, see src/a.ts"],
])("ordinary words stay readable in the source: %s", (text, written) => {
  expect(prose(text)).toBe(written);
});
