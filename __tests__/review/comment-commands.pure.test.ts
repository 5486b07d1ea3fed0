import fc from "fast-check";
import { expect, test } from "vitest";
import { parseCommands, splitArguments } from "../../src/review/parse-comment.js";
import { HELP } from "../../src/review/reply-text.js";
import { bareReference, resolveReference } from "../../src/review/resolve-finding.js";
import { identify } from "../../src/state/finding-identity.js";

const [ONE, TWO] = ["3fdb55a802c1", "9a1c07e2d4b6"];
const KNOWN = [ONE, TWO, "docs/a.md", "docs/b.md", "docs/my page.md", "A03", "A04"];
const isKnown = (word: string) => KNOWN.includes(bareReference(word));

function read(body: string, onLine = false) {
  return parseCommands(body).map((command) => {
    const { references, force, text } = splitArguments(command, isKnown, onLine);
    return { verb: command.verb, references: references.map(bareReference), force, text };
  });
}

test.each([
  [`/reject ${ONE} "Teh" is the product's name.`, [ONE], `"Teh" is the product's name.`],
  [`/REJECT [${ONE.toUpperCase()}], \`[${TWO}]\` - No.`, [ONE, TWO], "No."],
  [`/reject[${ONE}],[${TWO}] No.`, [ONE, TWO], "No."],
  [`/reject: ${ONE} and ${TWO} are names`, [ONE, TWO], "are names"],
  [`/reject ${ONE} and so on`, [ONE], "and so on"],
  [`/reject\u00A0${ONE}\u00A0No.`, [ONE], "No."],
  [`/reject ${ONE} --reason "No."`, [ONE], "No."],
  [`/reject ${ONE}\r\nOne "line".\r\nTwo.\r\n\r\nRegards`, [ONE], 'One "line".\nTwo.'],
  [`/reject ${ONE}\n\nIt is a name.\n\nRegards`, [ONE], "It is a name."],
  [`/reject ${ONE} decade is right`, [ONE], "decade is right"],
  [`/reject ${ONE} 20260101 is the date`, [ONE], "20260101 is the date"],
  [`/reject ${ONE} all our pages say so`, [ONE], "all our pages say so"],
  [`/reject ${ONE} docs/a.md is generated`, [ONE], "docs/a.md is generated"],
  [`/dismiss ${ONE} abc123`, [ONE, "abc123"], ""],
  [`/dismiss ${ONE} docs/a.md`, [ONE, "docs/a.md"], ""],
  ["/redo docs/a.md `docs/my page.md` Keep it short.", ["docs/a.md", "docs/my page.md"], "Keep it short."],
  ["/redo A03: A04 comes first.", ["A03:"], "A04 comes first."],
  ["/dismiss ALL.", ["all"], ""],
])("%j names %j and says %j", (body, references, text) => {
  expect(read(body)).toMatchObject([{ references, text, force: false }]);
});

test.each([
  ["/reject all our pages say so", [], "all our pages say so"],
  ["/dismiss", [], ""],
  ["/dismiss all --force", ["all"], ""],
  [`/redo ${ONE} Shorter.`, [ONE], "Shorter."],
])("on a line of the diff, %j names %j", (body, references, text) => {
  expect(read(body, true)).toMatchObject([{ references, text }]);
});

test.each(["/rejct x", "/rejects", "/dimsiss", "/Dismis all", `/rdo ${ONE}`, "/undo all", `/ignore ${ONE}`])(
  "%j is a mistyped command",
  (body) => {
    expect(parseCommands(body)).toMatchObject([{ verb: undefined }]);
  },
);

test.each([
  "/retest",
  "/rebase",
  "/red team",
  "/docs/a.md is wrong",
  `Please /reject ${ONE}`,
  `\`/dismiss ${ONE}\``,
  HELP,
])("%j holds no command of ours", (body) => {
  expect(parseCommands(body)).toEqual([]);
});

test.each([
  "> A quoted line.\n%",
  '<img src="a.png">\n%',
  "Write `<!--` there.\n%",
  "<!--\n```\n```\n-->\n%",
  "<!-- A note.\n\n    More. -->\n%",
  "<pre>\n\n    code</pre>\n%",
  "<blockquote>\n> Quoted. </blockquote>\n%",
  "<!--\n```\n-->\n%",
])("the command in %j is read", (body) => {
  expect(read(body.replace("%", `/dismiss ${ONE} <!-- unseen -->`))).toMatchObject([{ references: [ONE], text: "" }]);
});

test.each([
  "See <!--\n\n%\n\n-->",
  "<blockquote>\n\n%\n\n</blockquote>",
  "<details>\n```\n%\n```",
  "<!--\n%",
  "1. Type:\n   ```\n%\n   ```",
  "- ```\n%\n```",
  "<!-- a\nb --> %",
])("the command in %j is not read", (body) => {
  expect(read(body.replace("%", `/dismiss ${ONE}`))).toEqual([]);
});

test("a unit's key works in any letter case, and by its last part where that is unique", () => {
  const candidates = ["roles/A03", "roles/A03.1", "roles/V01", "dates/V01"].map((unit) => ({
    finding: { ...identify("work", unit, { ruleId: "TODO", detail: "" }), unit },
    status: "under review",
    root: "",
  }));
  const units = (reference: string) =>
    resolveReference("redo", reference, candidates, []).findings?.map(({ unit }) => unit);

  expect(["a03:", "`A03.1`:", "ROLES/v01", "V01"].map(units)).toEqual([
    ["roles/A03"],
    ["roles/A03.1"],
    ["roles/V01"],
    undefined,
  ]);
});

const command = fc.record({
  verb: fc.constantFrom("reject", "dismiss", "redo"),
  references: fc.array(fc.stringMatching(/^[0-9a-f]{12}$/), { minLength: 1, maxLength: 3 }),
  force: fc.boolean(),
  text: fc
    .array(fc.constantFrom("It", '"is"', "a", "name.", "`x`", "字", "@you", "1", "/redo"), { maxLength: 5 })
    .map((words) => words.join(" ")),
});
const style = fc.record({
  upper: fc.boolean(),
  wrap: fc.constantFrom("%", "[%]", "`%`", "`[%]`"),
  between: fc.constantFrom(" ", ", ", "  ", " and "),
  indent: fc.constantFrom("", " ", "   "),
});
const hiding = fc.constantFrom(
  "> %",
  ">%",
  "```\n%\n```",
  "~~~sh\n```\n%\n~~~",
  "<!--\n%\n-->",
  "<!-- % -->",
  "    %",
  "\t%",
  "<pre>\n%\n</pre>",
  "- ```\n  %\n  ```",
);

function typed({ verb, references, force, text }, { upper, wrap, between, indent }) {
  const head = `/${verb} ${references.map((id) => wrap.replace("%", id)).join(between)}`;
  return `${indent}${upper ? head.toUpperCase() : head}${force ? " --force" : ""} ${text}`;
}

test("however commands are typed, those in plain lines are read, in order, and no others", () => {
  const part = fc.record({ command, style, hidden: fc.option(hiding, { freq: 2 }) });
  fc.assert(
    fc.property(fc.array(part, { maxLength: 6 }), fc.constantFrom("\n", "\r\n"), (parts, eol) => {
      const lines = parts.map(({ command, style, hidden }) =>
        (hidden ?? "%").replace("%", () => typed(command, style)),
      );
      const body = lines.join("\n\n").replaceAll("\n", eol);
      expect(read(body)).toEqual(parts.filter(({ hidden }) => !hidden).map(({ command }) => command));
    }),
    { numRuns: 500, seed: 3 },
  );
});

test("any text at all is read with no carriage return in a reason, and holds no command once it is quoted", () => {
  const piece = fc.constantFrom(
    "/reject",
    "/redo ",
    ONE,
    " ",
    "\n",
    "\r\n",
    "\r",
    "```",
    "<!--",
    "-->",
    ">",
    "`",
    '"',
    "--force",
    "x",
  );
  fc.assert(
    fc.property(fc.string({ unit: piece, size: "medium" }), (body) => {
      expect(read(body).filter(({ text }) => text.includes("\r"))).toEqual([]);
      expect(read(body.replace(/^/gm, "> "))).toEqual([]);
    }),
    { numRuns: 500, seed: 3 },
  );
});
