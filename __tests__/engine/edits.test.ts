import { describe, expect, test } from "vitest";
import { calls, type Script, say, startModel, submit } from "../support/model.js";
import { createRepo } from "../support/repo.js";
import { afterRun, idOf } from "../support/review.js";
import { useForge } from "../support/scene.js";
import { about, codeTask, editor, isSecondLook, judgedUnits, proofreaderBut } from "../support/spelling.js";
import { needs } from "../support/tools.js";

const typo = (quote: string, more = {}) => ({ ruleId: "TYPO", quote, detail: "Wrong.", ...more });
const edit = (path: string, oldText: string, newText: string): [string, unknown] => [
  "edit",
  { path, oldText, newText },
];
const stillOpen = (repo, instance?: string) =>
  repo
    .openFindings(instance)
    .filter(({ fix }) => !fix)
    .map(({ quote }) => quote);

/** Gives one answer to each first judging, and another to each second look. */
const answering =
  (findings: unknown[], second: object = {}): Script =>
  (request) => {
    if (about(request).phase === "fix") return say("I cannot.");
    return submit(isSecondLook(request) ? { findings: [], ...second } : { findings });
  };

describe("a finding with a replacement", () => {
  test("is fixed in two requests, and the next run makes none", async () => {
    const { repo, first, run } = await afterRun({ "docs/a.md": "Read teh guide.\n" }, {}, editor());
    expect(repo.read("docs/a.md")).toBe("Read the guide.\n");
    expect(first.requests.map(isSecondLook)).toEqual([false, true]);
    expect(first.requests[1].prompt).toContain('Before: "Read teh guide."\n   After: "Read the guide."');
    expect((await run()).requests).toEqual([]);
  });

  test.each([
    ["stands for every whole word", "teh a\nteh b, teh c\ntehsil\n", {}, "the a\nthe b, the c\ntehsil\n"],
    ["is placed by its line", "teh a\nteh b\n", { line: 2 }, "teh a\nthe b\n"],
    ["keeps the line ends and the mark at the start", "\uFEFFA.\r\nteh b\r\n", {}, "\uFEFFA.\r\nthe b\r\n"],
  ])("%s", async (_name, page, more, expected) => {
    const script = answering([typo("teh", { replacement: "the", ...more })]);
    const { repo, first } = await afterRun({ "docs/a.md": page }, {}, script);
    expect(repo.read("docs/a.md")).toBe(expected);
    expect(first.requests).toHaveLength(2);
  });

  test.each([
    ["is only a part of a word", "Here is the theory.\n", [typo("the the", { replacement: "the" })]],
    ["is already right", "Some, e.g. this.\n", [typo("e.g", { replacement: "e.g." })]],
    ["has an offset that misses", "A form.\r\nTake form it.\r\n", [typo("form", { replacement: "from", offset: 13 })]],
    [
      "stands exactly on one line and nearly on its own",
      "it's good\nit’s API\n",
      [typo("it's", { replacement: "its", line: 2 })],
    ],
    [
      "is also reported as not fixable",
      "form a\nform b\n",
      [typo("form", { replacement: "from" }), typo("form", { fixable: false })],
    ],
  ])("whose quote %s changes nothing", async (_name, page, findings) => {
    const { repo } = await afterRun({ "docs/a.md": page }, {}, answering(findings));
    expect(repo.read("docs/a.md")).toBe(page);
    expect(stillOpen(repo)).toHaveLength(1);
  });

  test("stays open if the limits have no room for all of its occurrences", async () => {
    const { repo } = await afterRun({ "docs/a.md": "teh\n\n".repeat(10) }, { maxFixLines: 8 }, editor());
    expect(stillOpen(repo)).toEqual(["teh"]);
  });

  test("matches text with other spaces and apostrophes, and the page keeps its own", async () => {
    const script = answering([
      typo("10 kB it's siez", { replacement: "10 kB it's size" }),
      typo("dont", { replacement: "don't" }),
    ]);
    const { repo } = await afterRun({ "docs/a.md": "At 10\u00a0kB it’s siez. We dont mind.\n" }, {}, script);
    expect(repo.read("docs/a.md")).toBe("At 10\u00a0kB it’s size. We don’t mind.\n");
  });

  test("is not lost to a complaint about another finding", async () => {
    const script: Script = (request) => {
      const first = [typo("teh", { replacement: "the" }), typo("not on the page")];
      return submit({ findings: isSecondLook(request) || request.turn > 0 ? [] : first });
    };
    const { repo, first } = await afterRun({ "docs/a.md": "Read teh guide.\n" }, {}, script);
    expect(first.requests[1].results[0]).toContain("not on the page");
    expect(repo.read("docs/a.md")).toBe("Read the guide.\n");
  });

  test("from a task's own judge needs no model, and the guard is asked about each", async () => {
    const task = codeTask(`writes: "$UNIT",
      judge: ({ payload }) => [...payload.content.matchAll(/(\\w+)_x/g)].map(([quote, replacement]) =>
        ({ ruleId: "TYPO", detail: "Wrong.", quote, replacement })),
      guard: ({ after }) => (after.includes("b_x") ? undefined : { refused: "b stays." })`);
    const repo = await createRepo({ ...task, "docs/a.md": "a_x b_x c_x\n" });
    expect(await repo.run()).toMatchObject({ problems: [], findings: { open: 1 }, fixes: { kept: 1 } });
    expect(repo.read("docs/a.md")).toBe("a b_x c\n");
    expect(repo.openFindings().find(({ fix }) => !fix).notFixed).toContain("b stays.");
  });

  test("that fails verify is dropped alone", async () => {
    needs("bwrap");
    const files = { "docs/a.md": "teh\n\nrecieve\n\nseperate\n\noccured\n\nwierd\n" };
    const { repo, first } = await afterRun(files, { verify: "grep -q occured $UNIT" }, editor());
    expect(repo.read("docs/a.md")).toBe("the\n\nreceive\n\nseparate\n\noccured\n\nweird\n");
    expect(stillOpen(repo)).toEqual(["occured"]);
    expect(first.requests).toHaveLength(2);
  });

  test("is taken back alone, even from a line with other edits", async () => {
    const words = [..."abcdefghi"].map((letter) => `${letter}zz`);
    const page = (list: string[]) => `${list.slice(0, 3).join(" ")}\n\n${list.slice(3).join("\n\nText.\n\n")}\n`;
    const typos = Object.fromEntries(words.map((word) => [word, word.toUpperCase()]));
    const { repo } = await afterRun({ "docs/a.md": page(words) }, {}, editor(typos));
    const rejected = await repo.cli(["reject", idOf("docs/a.md", "bzz"), "--reason", "It is a name."]);
    expect(rejected.code).toBe(0);
    expect(repo.read("docs/a.md")).toBe(page(words.map((word) => (word === "bzz" ? word : word.toUpperCase()))));
  });
});

describe("a fix that changes only some occurrences of a quote", () => {
  const filler = Array.from({ length: 30 }, (_, index) => `\nParagraph ${index}.\n`).join("");
  const page = `Read teh guide.\n${filler}\nAsk teh team.\n${filler}\nSee teh rest.\n`;
  const again = { findings: [typo("teh")] };
  const openLines = (repo) => repo.openFindings().flatMap(({ fix, line }) => (fix ? [] : line));
  const fixingTheFirst =
    (findings: unknown[], second: object = again): Script =>
    (request) =>
      about(request).phase === "fix"
        ? calls(edit("docs/a.md", "teh guide", "the guide"), ["finish", {}])
        : answering(findings, second)(request);

  test("shows the others to the second look, and leaves them open if it reports them", async () => {
    const { repo, first, run } = await afterRun({ "docs/a.md": page }, {}, fixingTheFirst([typo("teh")]));
    expect(repo.read("docs/a.md")).toBe(page.replace("teh", "the"));
    expect(repo.openFindings().filter(({ fix }) => !fix)).toMatchObject([
      { quote: "teh", line: 63, notFixed: "The fix changed these words elsewhere, and left them in 2 places." },
    ]);
    expect(first.requests).toHaveLength(3);
    expect(first.requests[1].prompt).toContain('- TYPO "teh". Wrong.');
    expect(about(first.requests[2]).text).toMatch(/Ask teh team[\s\S]*See teh rest/);
    expect(about(first.requests[2]).text).not.toContain("Paragraph 15.");
    expect((await run()).requests).toEqual([]);
  });

  test.each([
    ["the judge meant only that line", [typo("teh", { line: 1 })], again, []],
    ["the judge meant two lines", [typo("teh", { line: 1 }), typo("teh", { line: 125 })], again, [125]],
    ["one has its own finding", [typo("teh"), typo("teh team", { fixable: false })], again, [63, 125]],
    ["the second look finds nothing wrong with them", [typo("teh")], {}, []],
    ["the second look quotes one of them", [typo("teh")], { findings: [typo("teh rest")] }, [125]],
  ])("where %s", async (_name, findings, second, open) => {
    const { repo } = await afterRun({ "docs/a.md": page }, {}, fixingTheFirst(findings, second));
    expect(repo.read("docs/a.md")).toBe(page.replace("teh", "the"));
    expect(openLines(repo).sort((a, b) => a - b)).toEqual(open);
  });

  test("leaves no place open that a reviewer has rejected", async () => {
    const decision = 'unit: docs/a.md\nrule: TYPO\nquote: "Ask teh team"\nreason: It is a name.\n';
    const files = { "docs/a.md": page, ".ai-tasks/spelling/decisions/name.yml": decision };
    const { repo } = await afterRun(files, {}, fixingTheFirst([typo("teh")]));
    expect(openLines(repo)).toEqual([125]);
  });

  test("stays when a reviewer rejects the others", async () => {
    const { repo, run } = await afterRun({ "docs/a.md": page }, {}, fixingTheFirst([typo("teh")]));
    const { id } = repo.openFindings().find(({ fix }) => !fix);
    expect((await repo.cli(["reject", id, "--reason", "These are names."])).code).toBe(0);
    await run();
    expect(repo.read("docs/a.md")).toBe(page.replace("teh", "the"));
    expect(repo.openFindings()).toMatchObject([{ line: 1, fix: expect.anything() }]);
  });

  test("leaves nothing open once a reviewer rejects it", async () => {
    const { repo, run } = await afterRun({ "docs/a.md": page }, {}, fixingTheFirst([typo("teh")]));
    expect((await repo.cli(["reject", idOf("docs/a.md", "teh"), "--reason", "It is a name."])).code).toBe(0);
    await run();
    expect(repo.read("docs/a.md")).toBe(page);
    expect(stillOpen(repo)).toEqual([]);
  });

  test("from a task's own fix hook was given the line of the first", async () => {
    const task = codeTask(`writes: "$UNIT",
      judge: () => [{ ruleId: "TYPO", detail: "Wrong.", quote: "teh" }],
      fix: ({ findings }) => ({ declined: "Line " + findings[0].line })`);
    const repo = await createRepo({ ...task, "docs/a.md": page });
    await repo.run();
    expect(repo.openFindings()[0].notFixed).toBe("Line 1");
  });
});

describe("an edit", () => {
  test.each(["format", "verify"])("that %s undoes stays open, and the others are kept", async (setting) => {
    needs("bwrap");
    const files = { "docs/a.md": "Read teh recieve guide.\n\nA wierd name.\n\nSo wierd.\n" };
    const undo = "sed -i 's/Read the/Read teh/; s/So weird/So wierd/' $UNIT";
    const { repo, first } = await afterRun(files, { [setting]: undo }, editor());
    expect(repo.read("docs/a.md")).toBe("Read teh receive guide.\n\nA weird name.\n\nSo wierd.\n");
    expect(stillOpen(repo).sort()).toEqual(["teh", "wierd"]);
    expect(repo.openFindings().find(({ quote }) => quote === "teh").notFixed).toContain("undid it");
    expect(first.requests).toHaveLength(2);
  });

  test("is kept where format wraps the line at the words that it adds", async () => {
    needs("bwrap");
    const files = { "docs/a.md": "All the rest a\nfinding of their own.\n" };
    const format = "sed -i -z 's/rest become a\\nfinding/rest\\nbecome a finding/' $UNIT";
    const { repo } = await afterRun(files, { format }, editor({ "rest a": "rest become a" }));
    expect(repo.read("docs/a.md")).toBe("All the rest\nbecome a finding of their own.\n");
    expect(stillOpen(repo)).toEqual([]);
  });
});

describe("the second look", () => {
  const both = [typo("teh", { replacement: "the" }), typo("creat", { replacement: "create" })];
  const files = { "docs/a.md": "Read teh guide to creat.\n" };

  test.each([
    ["finding", []],
    ["change", ["creat"]],
  ])("that disputes one %s drops only that edit", async (subject, open) => {
    const script: Script = (request) => {
      const number = Number(/^(\d)\. TYPO "creat"/m.exec(request.prompt)?.[1]);
      return answering(both, { disputed: [{ number, about: subject, reason: "It is a system call." }] })(request);
    };
    const { repo, first } = await afterRun(files, {}, script);
    expect(repo.read("docs/a.md")).toBe("Read the guide to creat.\n");
    expect(stillOpen(repo)).toEqual(open);
    expect(first.findings.disputed).toBe(1);
    expect(first.requests).toHaveLength(2);
  });

  test("is shown an edit of several words as one change", async () => {
    const script = answering([typo("teh guide to creat", { replacement: "the guide to create" })]);
    const { first } = await afterRun(files, {}, script);
    expect(first.requests[1].prompt.match(/After: .*/g)).toEqual(['After: "Read the guide to create."']);
  });

  test("that disputes a number which no finding has does not approve", async () => {
    const disputed = [{ number: 0, about: "change", reason: "It is wrong." }];
    const { repo } = await afterRun(files, {}, answering(both, { disputed }));
    expect(repo.read("docs/a.md")).toBe(files["docs/a.md"]);
  });

  test("that objects to the new words drops that edit", async () => {
    const { repo } = await afterRun(files, {}, answering(both, { findings: [typo("create")] }));
    expect(repo.read("docs/a.md")).toBe("Read the guide to creat.\n");
  });

  test("does not hold an older mistake on the same line against a fix", async () => {
    const script = answering([typo("pacakge", { replacement: "package" })], { findings: [typo("it's API")] });
    const { repo } = await afterRun({ "docs/a.md": "The pacakge and it's API.\n" }, {}, script);
    expect(repo.read("docs/a.md")).toBe("The package and it's API.\n");
    expect(stillOpen(repo)).toEqual(["it's API"]);
  });

  test("cannot close a finding whose quote no change touched", async () => {
    const script: Script = (request) =>
      about(request).phase === "fix"
        ? calls(edit("docs/a.md", "teh", "the"), edit("docs/a.md", "colour", "color"), ["finish", {}])
        : answering([typo("teh"), typo("recieve")])(request);
    const { repo, first } = await afterRun({ "docs/a.md": "teh colour\n\nWe recieve it.\n" }, {}, script);
    expect(stillOpen(repo)).toEqual(["recieve"]);
    expect(first.requests).toHaveLength(3);
  });

  test("with confirm drops a disputed finding that has no fix", async () => {
    const disputed = [{ number: 1, about: "finding", reason: "It is a name." }];
    const script = answering([typo("teh"), typo("creat")], { disputed });
    const { repo, first } = await afterRun(files, { writes: [], confirm: true }, script);
    expect(stillOpen(repo)).toHaveLength(1);
    expect(first.findings).toMatchObject({ open: 1, disputed: 1 });
  });
});

describe("a finding without a replacement", () => {
  const files = { "docs/a.md": "Read teh guide.\n" };

  test("that is not fixable is reported, and no fix is asked for", async () => {
    const { first } = await afterRun(files, {}, answering([typo("teh", { fixable: false })]));
    expect(first).toMatchObject({ findings: { open: 1 }, fixes: { kept: 0, discarded: 0 } });
    expect(first.requests).toHaveLength(1);
  });

  test("can be declined by the fix conversation, which is not pressed", async () => {
    const left = [{ number: 1, reason: "It is a name." }];
    const script = proofreaderBut(({ phase }) => (phase === "fix" ? calls(["finish", { left }]) : undefined));
    const { repo, first } = await afterRun(files, {}, script);
    expect(repo.openFindings()[0].notFixed).toBe("It was left as it is: It is a name.");
    expect(first.fixes).toMatchObject({ kept: 0, discarded: 0 });
    expect(first.requests).toHaveLength(2);
  });

  test("whose fix is refused has the refused diff in its repair", async () => {
    const script = proofreaderBut(({ phase }) =>
      phase === "fix" ? calls(edit("docs/a.md", "teh", "wierd"), ["finish", {}]) : undefined,
    );
    const { first } = await afterRun(files, {}, script);
    const repair = first.requests.findLast((request) => about(request).phase === "fix");
    expect(repair.prompt).toContain("-Read teh guide.\n+Read wierd guide.");
  });

  test("whose fix also edits a clean page has each text of that page judged once at most", async () => {
    const script = proofreaderBut(({ phase }) =>
      phase === "fix"
        ? calls(edit("docs/a.md", "teh", "the"), edit("docs/b.md", "Fine", "Good"), ["finish", {}])
        : undefined,
    );
    const { repo, model, run } = await afterRun({ ...files, "docs/b.md": "Fine.\n" }, { writes: "docs/**" }, script);
    await run();
    expect(repo.read("docs/b.md")).toBe("Good.\n");
    const texts = model.requests
      .filter((request) => judgedUnits([request])[0] === "docs/b.md")
      .map((r) => about(r).text);
    expect(texts).toContain("Good.");
    expect(texts).toEqual([...new Set(texts)]);
  });
});

describe("proofread", () => {
  async function proofread(files, typos) {
    const repo = await createRepo({ "ai-tasks/targets/all.yml": "tasks:\n  proofread: {}\n", ...files });
    const model = await startModel(editor(typos, "SPELLING"));
    expect(await repo.run({ model })).toMatchObject({ code: 0, problems: [] });
    return { repo, model };
  }

  test("keeps sixteen corrections and drops the one in inline code", async () => {
    const words = [..."abcdefghijklmnopq"].map((letter) => `${letter}zz`);
    const page = (list: string[]) => `${list.slice(1).join(" and so on.\n\n")} is \`${list[0]}\`.\n`;
    const typos = Object.fromEntries(words.map((word) => [word, word.replace("zz", "oo")]));
    const { repo, model } = await proofread({ "a.md": page(words) }, typos);
    expect(repo.read("a.md")).toBe(page(["azz", ...Object.values(typos).slice(1)]));
    expect(model.requests).toHaveLength(2);
  });

  test("sends no code block, and leaves the same typo in one", async () => {
    const page = (word: string) => `We ${word} it.\n\n\`\`\`js\nsecretSauce(recieve);\n\`\`\`\n`;
    const { repo, model } = await proofread({ "a.md": page("recieve") }, { recieve: "receive" });
    expect(repo.read("a.md")).toBe(page("receive"));
    expect(JSON.stringify(model.requests)).not.toContain("secretSauce");
  });

  test("corrects a typo in the text, and still reports the same one in a heading that is linked to", async () => {
    const files = { "a.md": "Read teh guide.\n\n## About teh tool\n", "b.md": "See [it](a.md#about-teh-tool).\n" };
    const { repo } = await proofread(files, { teh: "the" });
    expect(repo.read("a.md")).toBe("Read the guide.\n\n## About teh tool\n");
    expect(repo.openFindings("proofread").filter(({ fix, unit }) => !fix && unit === "a.md")).toMatchObject([
      { quote: "teh", line: 3, notFixed: expect.stringContaining("a heading that b.md links to") },
    ]);
  });

  test("corrects a typo in the text, and says nothing of the same letters in code and addresses", async () => {
    const page = (word: string) =>
      `Read ${word} guide.\n\nRun \`teh --help\`, or see [it](https://example.com/teh/x).\n`;
    const { repo } = await proofread({ "a.md": page("teh") }, { teh: "the" });
    expect(repo.read("a.md")).toBe(page("the"));
    expect(stillOpen(repo, "proofread")).toEqual([]);
  });

  test("lengthens a title's underline, and only reports a heading that is linked to", async () => {
    const files = { "a.rst": "Instal\n======\n\nText.\n", "b.md": "# Usge\n", "c.md": "See [it](b.md#usge).\n" };
    const { repo } = await proofread(files, { "Instal\n": "Install\n", Usge: "Usage" });
    expect(repo.read("a.rst")).toBe("Install\n=======\n\nText.\n");
    expect(repo.read("b.md")).toBe("# Usge\n");
  });
});

describe("when the base moves", () => {
  const setScene = useForge();

  test("an edit whose quote still stands is made again, and only the person's change is paid for", async () => {
    const rest = Array.from({ length: 30 }, (_, index) => `\nParagraph ${index}.\n`).join("");
    const scene = await setScene({ "docs/a.md": `Read teh guide.\n${rest}` }, { judges: "changes" }, editor());
    await scene.night();
    await scene.commit("main", { "docs/a.md": `Please read teh guide.\n${rest}` });
    const before = scene.model.requests.length;

    await scene.night();

    expect(scene.read("docs/a.md")).toMatch(/^Please read the guide\.\n/);
    expect(scene.isMergeable()).toBe(true);
    const prompts = scene.model.requests.slice(before).map(({ prompt }) => prompt);
    expect(prompts).toHaveLength(1);
    expect(prompts[0]).not.toContain("Paragraph 20.");
  });

  test("an edit gives way to the one that the judge makes now", async () => {
    const typos = { "3 times": "5 times" };
    const scene = await setScene({ "docs/a.md": "It tries 3 times.\n" }, {}, editor(typos));
    await scene.night();
    await scene.commit("main", { "docs/a.md": "It then tries 3 times.\n" });
    typos["3 times"] = "7 times";

    await scene.night();

    expect(scene.read("docs/a.md")).toBe("It then tries 7 times.");
  });
});
