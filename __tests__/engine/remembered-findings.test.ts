import { expect, test } from "vitest";
import { identify } from "../../src/state/finding-identity.js";
import { call, say, submit } from "../support/model.js";
import { afterRun, idOf, reporter, STATE } from "../support/review.js";
import { about, judgedUnits, proofreader, spellingTask } from "../support/spelling.js";

const REPORT_ONLY = { writes: [] };
const A = "docs/a.md";

test.each([
  ["docs/intro.md", "Teh", "spelling|docs/intro.md|TYPO|Teh", "ad046f837e87"],
  ["a|b", "c\\d", "spelling|a\\|b|TYPO|c\\\\d", "d1deb8a7b6ae"],
])("the finding of %s about %s has its documented id", (unit, discriminator, fingerprint, id) => {
  expect(identify("spelling", unit, { ruleId: "TYPO", detail: "", discriminator })).toMatchObject({ fingerprint, id });
});

test("a finding keeps its id when its lines move and the model reports it twice in new words", async () => {
  const { repo, run, use } = await afterRun({ [A]: "Read teh guide.\n" }, REPORT_ONLY);
  const [{ id, reportedAt }] = repo.openFindings();
  expect(id).toBe(idOf(A, "teh"));
  expect((await run()).requests).toEqual([]);

  repo.write({ [A]: "# Title\n\nRead teh guide.\n" });
  use(
    reporter([
      { quote: "Read teh", detail: "One." },
      { quote: "teh guide", detail: "Two." },
    ]),
  );
  const last = await run();

  expect(last.requests[0].prompt).toContain(
    'These findings are open. Report again, with the same rule and quote, each that still holds:\n- TYPO "teh".',
  );
  expect(last.findings).toMatchObject({ new: 0, alreadyOpen: 1, open: 1 });
  expect(repo.openFindings()).toMatchObject([{ id, reportedAt, line: 3, detail: "One.\nTwo." }]);
});

test("two defects whose quotes only share a word stay two findings, and keep their own ids when reworded", async () => {
  const script = reporter([{ quote: "teh very" }, { quote: "very wierd" }]);
  const { repo, run, use } = await afterRun({ [A]: "Read teh very wierd guide.\n" }, REPORT_ONLY, script);
  repo.write({ [A]: "Read teh very wierd guide!\n" });
  use(reporter([{ quote: "very wierd guide" }, { quote: "Read teh very" }]));
  await run();

  expect(Object.fromEntries(repo.openFindings().map(({ id, quote }) => [id, quote]))).toEqual({
    [idOf(A, "teh very")]: "Read teh very",
    [idOf(A, "very wierd")]: "very wierd guide",
  });
});

test("findings with one fingerprint become one with both details, and one under another rule stays apart", async () => {
  const script = reporter([
    { quote: "teh", detail: "One." },
    { quote: "teh", detail: "Two." },
    { quote: "teh", ruleId: "STYLE" },
  ]);
  const { repo } = await afterRun(
    { [A]: "Read teh guide.\n" },
    { ...REPORT_ONLY, rules: { TYPO: "a", STYLE: "b" } },
    script,
  );

  expect(repo.openFindings()).toMatchObject([{ ruleId: "STYLE" }, { ruleId: "TYPO", detail: "One.\nTwo." }]);
});

test("an open finding closes when its unit is gone or is judged again without it", async () => {
  const { repo, run } = await afterRun({ [A]: "teh\n", "docs/b.md": "wierd\n", "docs/c.md": "occured\n" }, REPORT_ONLY);
  repo.write({ [A]: "the\n", "docs/b.md": null });

  expect((await run()).findings).toMatchObject({ resolved: 2, open: 1 });
  expect(repo.openFindings()).toMatchObject([{ unit: "docs/c.md" }]);
  expect(Object.keys(repo.baseline())).toEqual([A, "docs/c.md"]);
});

test("a finding with a fix stays until it is committed, and its leaving alone writes nothing", async () => {
  const { repo, run } = await afterRun({ [A]: "Read teh guide.\n" });
  repo.write({ [A]: "Read the guide.\nMore.\n" });
  await run();
  expect(repo.openFindings()).toMatchObject([{ quote: "teh", fix: { files: [A] } }]);

  repo.commit();
  await run();
  expect(repo.git("status", "--porcelain")).toBe("");

  repo.write({ "docs/b.md": "Fine.\n" });
  await run();
  expect(repo.openFindings()).toEqual([]);
});

test("a fix that a person undid reopens its finding, and is made again only after a redo", async () => {
  const { repo, run } = await afterRun({ [A]: "Read teh guide.\n\nIt is wierd.\n" });
  repo.write({ [A]: "Read teh guide.\n\nIt is weird.\n" });
  const second = await run();

  expect(second.requests.map((request) => about(request).phase)).not.toContain("fix");
  const undone = repo.openFindings().filter(({ fix }) => !fix);
  expect(undone).toMatchObject([{ id: idOf(A, "teh"), notFixed: expect.stringContaining("redo") }]);
  expect(repo.openFindings()).toHaveLength(2);

  await repo.cli(["redo", idOf(A, "teh")]);
  await run();
  expect(repo.read(A)).toBe("Read the guide.\n\nIt is weird.\n");
});

test("a true quote is shown at its real line, and an invented quote or path is never published or fixed", async () => {
  const text = `${"Fine.\n".repeat(29)}Read teh guide.\n${"Fine.\n".repeat(10)}`;
  const real = { ruleId: "TYPO", detail: "Misspelt.", quote: "teh", line: 3 };
  const invented = [
    { ...real, quote: "nowhere", line: 900 },
    { ...real, quote: "guide", path: "docs/none.md" },
  ];
  const { repo, first } = await afterRun({ [A]: text }, REPORT_ONLY, ({ turn }) =>
    submit({ findings: turn === 0 ? [real, ...invented] : [real] }),
  );

  expect(first.requests[1].results.join()).toMatch(/"nowhere" is not in docs\/a.md[\s\S]*docs\/none.md/);
  expect(repo.openFindings()).toMatchObject([{ quote: "teh", line: 30 }]);
});

test("a unit with no verdict is not judged, keeps its findings, and is judged by the next run", async () => {
  const { repo, run, use } = await afterRun(
    { [A]: "Fine.\n", "docs/b.md": "teh\n", "docs/c.md": "Good.\n" },
    REPORT_ONLY,
  );
  repo.write({ [A]: "Fine!\n", "docs/b.md": "teh end\n", "docs/c.md": "Good!\n" });
  use((request) => (about(request).unit === "docs/b.md" ? say("I could not read the file.") : proofreader()(request)));

  const failing = await run();
  expect(failing).toMatchObject({ code: 1, units: { judged: 2, failed: 1 } });
  expect(failing.requests.filter((request) => about(request).unit === "docs/b.md")).toHaveLength(4);
  expect(repo.openFindings()).toMatchObject([{ id: idOf("docs/b.md", "teh") }]);

  use(proofreader());
  expect(judgedUnits((await run()).requests)).toEqual(["docs/b.md"]);
});

test("new instructions have that task's units judged again, and leave other tasks and decisions alone", async () => {
  const other = spellingTask({ ...REPORT_ONLY, include: ["notes/*.md"] }, "notes");
  const { repo, run } = await afterRun({ ...other, [A]: "teh\n", "docs/b.md": "Fine.\n", "notes/n.md": "Fine.\n" });
  await repo.cli(["reject", A, "--reason", "A name."]);
  const decision = repo.read(`${STATE}/decisions/${idOf(A, "teh")}.yml`);

  repo.write(spellingTask({}, "spelling", "Report every misspelt word."));

  expect(judgedUnits((await run()).requests).sort()).toEqual([A, "docs/b.md"]);
  expect([repo.openFindings(), repo.read(A)]).toEqual([[], "teh\n"]);
  expect(repo.read(`${STATE}/decisions/${idOf(A, "teh")}.yml`)).toBe(decision);
});

test("an agent that greps for a word which the report quotes finds no state file, and the next run is idle", async () => {
  const { repo, run, use } = await afterRun({ [A]: "Read teh guide.\n" }, REPORT_ONLY);
  expect(repo.read(`${STATE}/report.md`)).toContain("teh");
  repo.commit({ "docs/b.md": "Fine.\n" });
  use(({ turn }) => (turn === 0 ? call("grep", { pattern: "teh" }) : submit({ findings: [] })));

  const [found] = (await run()).requests[1].results;

  expect(found).toContain(A);
  expect(found).not.toContain(".ai-tasks");
  expect((await run()).requests).toEqual([]);
});
