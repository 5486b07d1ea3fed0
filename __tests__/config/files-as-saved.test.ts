import { describe, expect, test } from "vitest";
import { parseState } from "../../src/state/format/read-state.js";
import { formatState } from "../../src/state/format/write-state.js";
import { failure, markdown, one, refusal, TARGET, TASK } from "../support/config.js";

/** Ways in which people save a file that mean the same as the clean one. */
const SAVED: [string, (text: string) => string][] = [
  ["CRLF and a byte-order mark", (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`],
  ["CR alone", (text) => text.replaceAll("\n", "\r")],
  ["no final newline", (text) => text.trimEnd()],
  ["a Markdown fence around it", (text) => `\n\`\`\`yaml\n${text}\`\`\`\n\n`],
  [
    "no-break spaces from a web page",
    (text) => text.replace(/^ +|(?<=:) /gm, (spaces) => "\u00a0".repeat(spaces.length)),
  ],
  ["spaces around its values", (text) => text.replace(/: (.+)/g, ":    $1  ")],
  [
    "capitals in its keys",
    (text) => text.replace(/\b(include|root|tasks|maxUnits|enabled|unit|rule|quote):/g, (key) => key.toUpperCase()),
  ],
  ["quoted keys and values", (text) => text.replace(/^( *)(\w+): (\w[\w ./]*)$/gm, `$1"$2": '$3'`)],
];

describe("a task", () => {
  const clean = markdown("maxUnits: 20\nwrites: [$UNIT]\nagent:\n  thinkingLevel: low");
  test.each([
    ...SAVED,
    ["words in another letter case", (text) => text.replace("$UNIT", "$unit").replace("low", "Low")],
  ])("is the same with %s", async (_, save) => {
    expect(await one({ [TASK]: save(clean) })).toEqual(await one({ [TASK]: clean }));
  });

  test.each([
    ["exclude: “docs/old/**”", ":5: exclude has “docs/old/**”, but YAML takes curly quotes for letters"],
    ['exclude: "docs/*.{md,mdx"', ":5: exclude has docs/*.{md,mdx, whose { and } do not pair up"],
    ['exclude: "docs/[a-z.md"', ":5: exclude has docs/[a-z.md, whose [ and ] do not pair up"],
    ["Include: b", ":5: The key include is given twice"],
    ["maxUnits:20\ntitle: A", ":5: YAML needs a space after the colon"],
    ["<<<<<<< HEAD\ntitle: A\n=======\ntitle: B\n>>>>>>> side", ":5: This is a merge conflict marker"],
  ])("with %j fails, and says where and why", async (text, message) => {
    expect(await failure({ [TASK]: markdown(text) })).toContain(TASK + message);
  });

  test("with a conflict in its instructions fails, unless a code block shows it on purpose", async () => {
    const conflict = "<<<<<<< HEAD\nThis.\n=======\nThat.\n>>>>>>> side";
    expect(await failure({ [TASK]: markdown("", conflict) })).toContain(`${TASK}:7: This is a merge conflict marker`);
    expect((await one({ [TASK]: markdown("", `Report:\n\`\`\`\n${conflict}\n\`\`\``) })).agent.instructions).toContain(
      conflict,
    );
  });
});

describe("a target", () => {
  const clean = "root: docs\ntasks:\n  spelling:\n    maxUnits: 20\n  other:\n    task: spelling\n    enabled: false\n";
  const files = (text: string, path = TARGET) => ({ [TASK]: markdown(), "docs/a.md": "", [path]: text });
  test.each(SAVED)("is the same with %s", async (_, save) => {
    expect(await one(files(save(clean)))).toEqual(await one(files(clean)));
  });

  test("is the same with the .txt that an editor added to its name", async () => {
    expect(await one(files(clean, `${TARGET}.txt`))).toEqual(await one(files(clean)));
  });

  test("with prose around its fence is told so", async () => {
    expect(await refusal(files(`Here it is:\n\`\`\`yaml\n${clean}\`\`\`\n`))).toContain(
      `${TARGET}:2: This line is a Markdown code fence`,
    );
  });

  test("may use one anchor in hundreds of entries", async () => {
    const entries = Array.from({ length: 500 }, (_, index) => `  t${index}: { <<: *usual, enabled: false }\n`);
    const text = `tasks:\n  first: &usual { task: spelling, maxUnits: 5 }\n${entries.join("")}`;
    expect(await one(files(text), { tasks: ["t499"] })).toMatchObject({ name: "t499", maxUnits: 5 });
  });
});

describe("a decision", () => {
  const clean = "unit: docs/a.md\nrule: TYPO\nquote: no\nfragment: 012345678e10\nreason: It is a name.\n";
  const filesOf = (text: string | Buffer) =>
    new Map([
      ["baseline.json", Buffer.from('{"docs/a.md": "1"}')],
      ["decisions/a.yml", Buffer.from(text)],
    ]);
  const decisions = (text: string | Buffer) => parseState("state", filesOf(text)).units.get("docs/a.md").decisions;

  test.each([
    ...SAVED,
    ["comments and keys of the person's own", (text) => `# Asked Kim.\n---\n${text}note: later\nauthor: Kim\n`],
    ["ruleId, as open.json has it", (text) => text.replace("rule:", "ruleId:")],
    ["./ before its unit", (text) => text.replace("docs/", "./docs/")],
    ["a Windows path in capitals", (text) => text.replace("docs/a", "Docs\\A")],
    ["a folded reason", (text) => text.replace("It is a name.", ">-\n  It is\n  a name.")],
  ])("is the same with %s", (_, save) => {
    expect(decisions(save(clean))).toEqual([
      {
        file: "a.yml",
        unit: "docs/a.md",
        rule: "TYPO",
        quote: "no",
        fragment: "012345678e10",
        reason: "It is a name.",
      },
    ]);
  });

  test.each([
    [clean.replace("quote", "qoute"), '"qoute" is not a field. Write "quote".'],
    [clean.replace("quote: no", "discriminater: no"), 'Write "discriminator".'],
    [clean.replace("It is", '"Teh" is'), ":5 is not a valid decision: This value only starts with a quoted part"],
    [clean.replace("It is", "Note: it is"), 'YAML reads ": " inside a value'],
    [`${clean}quote: yes\n`, ":6 is not a valid decision: The key quote is given twice"],
    [`${clean}Quote: yes\n`, '"quote" is given twice'],
    [`${clean}---\n${clean}`, "A second YAML document"],
    [clean.replace("no", "[a, b]"), '"quote" must be text'],
    [clean.replace(/reason.*/, ""), '"reason" is missing'],
    ["", "write one rejection in it"],
    [Buffer.from(clean, "utf16le"), "Save it as UTF-8"],
  ])("that is ambiguous or broken is an error that names the cause (%#)", (text, message) => {
    expect(() => decisions(text)).toThrow(message);
  });

  test("keeps its comments, keys and line ends when a run pins it", () => {
    const written = "# Asked Kim.\r\nUnit: docs/a.md\r\nrule: TYPO\r\nreason: A name. # really\r\n";
    const state = parseState("state", filesOf(written));
    state.units.get("docs/a.md").decisions[0].fragment = "abc";
    expect(formatState(state, "", filesOf(written)).get("decisions/a.yml")).toBe(`${written}fragment: abc\r\n`);
  });
});
