import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { editItem } from "../../../src/tasks/work-list/edit-items.js";
import { levelFor, needsIn, readRefusal } from "../../../src/tasks/work-list/limit-levels.js";
import { parsePlan } from "../../../src/tasks/work-list/load-plan.js";
import { parseItems } from "../../../src/tasks/work-list/parse-items.js";

const FIRST = "- [ ] A01 — Add the adapter. Done when: it exists. [areas: lib/auth]\n";
const plan = (files: Record<string, string | undefined>) =>
  parsePlan("p", async (file) => ({ "items.md": FIRST, "task.json": '{ "allowedPaths": ["lib"] }', ...files })[file]);

describe("an item as people type it reads the same", () => {
  const SAME = {
    id: "A02",
    title: "Use it",
    doneWhen: "`can` is used.",
    areas: ["app/[id]", "lib"],
    after: ["A01"],
    big: true,
    ticked: false,
  };
  const TAGS = "[areas: app/[id], lib] [after: A01] [big]";
  test.each([
    `- [ ] A02 — Use it. Done when: \`can\` is used. ${TAGS}`,
    `* [ ] A02 - Use it. Done when: \`can\` is used. ${TAGS}`,
    `• [ ] A02 — Use it. Done when: \`can\` is used. ${TAGS}`,
    `– [ ] A02 — Use it. Done when: \`can\` is used. ${TAGS}`,
    `[ ] A02 — Use it. Done when: \`can\` is used. ${TAGS}`,
    `+ [] A02: Use it. done when: \`can\` is used. ${TAGS}`,
    `2. [ ] **A02** – Use it. **Done when:** \`can\` is used. ${TAGS}`,
    `-   [ ]   \`A02\` -- Use it. Done when \`can\` is used.  ${TAGS}  `,
    `- [ ] **A02 — Use it.** _Done when_: \`can\` is used. ${TAGS}`,
    `- [ ] A02\u00A0—\u00A0Use it. Done when: \`can\` is used. [Areas:app/[id],\`lib\`][AFTER: A01][Big]`,
    `- [ ] A02 — Use\n  it. Done\n  when: \`can\` is used. [areas: app/[id],\n  lib] [after: A01] [big]`,
    `- [ ] A02 — Use it.\nDone when: \`can\` is used.\n${TAGS}\n\nA closing remark.`,
    `- [ ] A02 — Use it. <!-- [check] -->\n\n\tDone when: \`can\` is used. ${TAGS}\n## Next`,
    `\`\`\`\n- [ ] not an item\n\`\`\`\n<!--\n- [ ] nor this\n-->\n- [ ] A02 — Use it. Done when: \`can\` is used. ${TAGS}`,
  ])("%j", async (item) => {
    for (const text of [FIRST + item, `\uFEFF${FIRST}${item}\n`.replaceAll("\n", "\r\n")]) {
      expect((await plan({ "items.md": text })).items).toMatchObject([{ id: "A01" }, SAME]);
    }
  });
});

test("limits, the model and the thinking level are tags, and links, code and indexes are text", async () => {
  const text =
    "- [x] 7 — Read [the guide](a.md), `x[big]` and rows[check]. Done when: [sic] so. [files=15 lines=500 min=60] [model: a/b:1] [thinking: High]";
  const [item] = (await plan({ "items.md": text })).items;

  expect(item).toMatchObject({
    ticked: true,
    files: 15,
    lines: 500,
    minutes: 60,
    model: "a/b:1",
    thinking: "high",
    doneWhen: "[sic] so.",
  });
  expect(item.title).toBe("Read [the guide](a.md), `x[big]` and rows[check]");
  expect([item.big, item.check]).toEqual([undefined, undefined]);
});

test("* is every item that does not have to wait for this one", async () => {
  const items = ["A1", "V1 [after: *]", "A2 [after: v1]", "V2 [after: *]", "A3"].map((each) =>
    each.replace(/^(\w+)(.*)/, "- [ ] $1 — Do. Done when: so.$2\n"),
  );

  const { after } = await plan({ "items.md": items.join("") });

  expect(Object.fromEntries(after)).toEqual({
    A1: [],
    V1: ["A1", "A3"],
    A2: ["A1", "V1", "A3"],
    V2: ["A1", "V1", "A2", "A3"],
    A3: [],
  });
});

test.each([
  [{ "items.md": `${FIRST}- [ ] Use it. Done when: so.` }, /items.md:2: This item has no id/],
  [{ "items.md": `${FIRST}\n${FIRST.replace("A01", "a01")}` }, /items.md:3: The id a01 is used already, on line 1/],
  [{ "items.md": `${FIRST}- [ ] A02 — Use it. [after: A01]` }, /items.md:2: A02 has no "Done when:"/],
  [{ "items.md": `${FIRST}- [ ] A02 — Use it. Done when: …` }, /items.md:2: A02 has no "Done when:"/],
  [{ "items.md": `${FIRST}- A02 — Use it. Done when: so.` }, /items.md:2: This item has no box/],
  [
    { "items.md": `${FIRST}- [ ] A02 — Use it. Done when: so. [after: A1]` },
    /items.md:2: A02 comes after A1, but no item has that id/,
  ],
  [{ "items.md": `${FIRST}- [ ] A02 — Use it. Done when: so. [afer: A01]` }, /items.md:2: \[afer: A01\] is not a tag/],
  [
    { "items.md": `${FIRST}- [ ] A02 — Use it. Done when: so. [files=many]` },
    /items.md:2: \[files=many\] is not a tag/,
  ],
  [{ "items.md": `${FIRST}- [ ] A02 — Use it. Done when: so. [thinking: hard]` }, /items.md:2: .* names no level/],
  [
    { "items.md": "- [ ] A1 — Do. Done when: so. [after: A2]\n- [ ] A2 — Do. Done when: so. [after: A1]" },
    /items.md:1: .*A1 after A2 after A1/,
  ],
  [{ "items.md": "# Nothing yet\n" }, /items.md:1: There is no item/],
  [{ "task.json": undefined }, /task.json:1: This file is missing/],
  [{ "task.json": '{\n"allowedPaths": ["lib"],\n}' }, /task.json:3: This is not JSON/],
  [{ "task.json": '{\n"allowedPaths": ["lib"],\n"check": []\n}' }, /task.json:3: "check" is not a key/],
  [{ "task.json": '{ "checks": [] }' }, /task.json:1: "allowedPaths" must be a list/],
  [{ "task.json": '{\n"allowedPaths": "lib",\n"parallel": 0 }' }, /task.json:3: "parallel" must be a whole number/],
  [
    {
      "questions.md": "# Questions\n\n## Keep the old name?\n\nRecommended: yes.\n\nAnswer:\n\n## Why?\nAnswer: So.\n",
    },
    /questions.md:3: .*Keep the old name\?/,
  ],
  [{ "questions.md": "- Q1: Name the table.\n  A: TBD\n" }, /questions.md:1: This question has no answer/],
  [{ "questions.md": "1. First?\n   Answer: yes\n2. Second?\n" }, /questions.md:3: .*Second\?/],
])("the plan with %j is refused, naming the line", async (files, message) => {
  await expect(plan(files)).rejects.toThrow(message);
});

test.each([
  "# Questions\n\nNone.\n",
  "## Keep it?\r\n\r\nRecommended: Would no be better?\r\n\r\n**Answer:** yes\r\n",
  "## Q1. Keep it?\n\nAnswer:\n\nYes. Why not?\n",
  "- Keep it? Answer: yes\n- [x] Drop it?\n  - A: no\n",
  "Q: Keep it?\nA: Yes.\n\nQ: Drop it?\nA: No.\n",
])("the questions %j are answered", async (text) => {
  expect((await plan({ "questions.md": text })).items).toHaveLength(1);
});

test("an edit changes one item and keeps every other byte", () => {
  const text = "\uFEFF* [ ] A1 - Do.  Done when: so.\r\n    [big] [files=9 min=5]  \r\n\r\nEnd";
  const above = [{ id: "A1.1", work: "Start", doneWhen: "begun", areas: ["a"], after: [] }];

  const edited = editItem(text, parseItems(text).items[0], {
    ticked: true,
    drop: ["big", "files", "lines"],
    add: ["[files=40 lines=1500]"],
    above,
  });

  expect(edited).toBe(
    "\uFEFF* [ ] A1.1 — Start. Done when: begun. [areas: a]\r\n* [x] A1 - Do.  Done when: so. [min=5] [files=40 lines=1500]  \r\n\r\nEnd",
  );
});

test("whatever words a model gives an item, they make no tag and no other item", () => {
  const pieces = [
    "[check]",
    "[after: X9]",
    "[model: dear]",
    "`",
    "``",
    "\\",
    "\n- [ ] B1 — ",
    "<!--",
    "-->",
    "Done when:",
    "```",
    " ",
    "word",
    "[",
    "]",
    "*",
  ];
  const words = fc.array(fc.constantFrom(...pieces)).map((parts) => `Do ${parts.join("")}`);
  fc.assert(
    fc.property(words, words, (work, doneWhen) => {
      const above = [{ id: "A01.1", work, doneWhen, areas: ["a"], after: [] }];
      const { items, faults } = parseItems(editItem(FIRST, parseItems(FIRST).items[0], { above }));
      expect(faults).toEqual([]);
      expect(items.map(({ id, areas, after, check, model }) => [id, areas, after, check, model])).toEqual([
        ["A01.1", ["a"], [], undefined, undefined],
        ["A01", ["lib/auth"], [], undefined, undefined],
      ]);
    }),
    { seed: 1, numRuns: 2000 },
  );
});

test.each([
  ["NEEDS: 20 files, 900 lines", { files: 40, lines: 1500 }],
  ["I looked.\n**NEEDS:** about 6 files and 100 changed lines", { files: 15, lines: 600 }],
  ["`NEEDS: 3 files, 1,600 lines`", { files: 200, lines: 5000 }],
  ["NEEDS: 201 files, 10 lines", undefined],
])("%j gets the level %j", (answer, level) => {
  expect(levelFor({ files: 5, lines: 150 }, needsIn(readRefusal(answer)))).toEqual(level);
});

test("an ordinary last message is no refusal", () => {
  expect(["Done. Nothing is BLOCKED: all works.", "Needs: review"].map(readRefusal)).toEqual([undefined, undefined]);
});

test("an id may have several words, and a wrapped item with no box is not passed over", () => {
  const { items, faults } = parseItems("- [ ] API-AUTH-1 — Do x. Done when: y.\n- A2 — Do z.\n  Done when: z.\n");

  expect(items).toMatchObject([{ id: "API-AUTH-1", title: "Do x" }]);
  expect(faults).toMatchObject([{ line: 2, message: expect.stringContaining("no box") }]);
});

test.each([
  "☐",
  "- ☑",
  "✅",
  "\\- \\[ \\]",
  "> - [ ]",
  "### [ ]",
  "- - [ ]",
  "→ [ ]",
  "a) [ ]",
  "1.2. [ ]",
  "**[ ]**",
  "| [ ] |",
  "<li>[ ]",
  "- [~]",
  "- ［ ］",
  "  ☐",
  "•",
  "###",
  "",
])("an item that starts with %j is not passed over: its line is named", (marks) => {
  const item = `${marks} A02 — Use it. Done when: so.\n`;

  expect(parseItems(FIRST + item)).toMatchObject({ items: [{ doneWhen: "it exists." }], faults: [{ line: 2 }] });
  expect(parseItems(`${FIRST}\n# Next\n${item}`).faults).toMatchObject([{ line: 4 }]);
});

test.each([
  "Each item says when it is done, after Done when: in a sentence.",
  "`[ ]` is an open item, and `[x]` a finished one.",
  "[1] The design, and [x](https://example.com).",
  "## ✅ Finished",
  "<>".repeat(40),
  "2024 — the year in which this began.",
  "- [ ] A02 — Use it. Done when: it shows\n  ☑ for a pass.",
])("%j is no stray item", (text) => {
  expect(parseItems(`${FIRST}\n${text}\n`).faults).toEqual([]);
});
