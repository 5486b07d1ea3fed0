import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { call, say } from "../support/model.js";
import type { Repo } from "../support/repo.js";
import { afterRun, idOf, reporter, STATE } from "../support/review.js";
import { about, judgedUnits, proofreader } from "../support/spelling.js";

const REPORT_ONLY = { writes: [] };
const [A, B] = ["docs/a.md", "docs/b.md"];
const REASON = "It is the product's name.";

async function reject(repo: Repo, reference: string) {
  expect(await repo.cli(["reject", reference, "--reason", REASON])).toMatchObject({ code: 0, stderr: "" });
}

function decisions(repo: Repo) {
  const names = readdirSync(join(repo.path, STATE, "decisions")).sort();
  return names.map((name) => parse(repo.read(`${STATE}/decisions/${name}`), { schema: "failsafe" }));
}

test("a rejection holds through new lines, indenting and re-wrapping, and hides no other defect", async () => {
  const script = reporter([{ quote: "teh guide" }, { quote: "wierd" }]);
  const { repo, run } = await afterRun({ [A]: "Read teh guide today.\n" }, REPORT_ONLY, script);
  await reject(repo, A);
  repo.write({ [A]: `It is wierd.\n${"More.\n".repeat(9)}    Read teh\n    guide today.\n` });

  expect((await run()).findings).toMatchObject({ new: 1, rejected: 1 });
  expect(repo.openFindings()).toMatchObject([{ quote: "wierd", line: 1 }]);
});

test("a rejected change is not made again under another rule or quote, and the judge is told the reason", async () => {
  const rules = { TYPO: "A misspelt word.", STYLE: "Bad style." };
  const { repo, run, use } = await afterRun({ [A]: "Read teh guide.\n\nIt is wierd.\n" }, { rules });
  await reject(repo, idOf(A, "teh"));
  repo.commit();
  const text = "Read teh guide.\n\nIt is weird.\n\nMore.\n";
  repo.commit({ [A]: text });
  use(reporter([{ quote: "teh", ruleId: "STYLE" }, { quote: "Read teh" }]));

  const second = await run();
  expect(second.requests[0].prompt).toContain(
    `Do not report them again, under any rule:\n- TYPO "teh". Reason: ${REASON}`,
  );
  expect([repo.read(A), repo.openFindings()]).toEqual([text, []]);

  repo.commit({ [A]: `${text}Yet more.\n` });
  use(reporter([{ quote: "Read teh guide", ruleId: "STYLE" }]));
  expect((await run()).fixes).toEqual({ kept: 0, discarded: 1 });
  expect(repo.read(A)).toContain("teh");
});

test("a decision with no quote survives our own fix, expires with a person's edit, and then shows as the earlier answer", async () => {
  const script = reporter([{ discriminator: "title", detail: "It has no title." }, { quote: "teh" }], () => say("No."));
  const { repo, run, use } = await afterRun({ [A]: "Read teh guide.\n" }, {}, script);
  const { id } = repo.openFindings().find(({ quote }) => !quote);
  await reject(repo, id);
  await repo.cli(["redo", idOf(A, "teh")]);
  use(reporter([{ discriminator: "title" }, { quote: "teh" }]));
  await run();
  expect(repo.openFindings()).toMatchObject([{ quote: "teh", fix: {} }]);
  expect(decisions(repo)).toMatchObject([{ fragment: repo.baseline()[A] }]);

  repo.commit();
  repo.write({ [A]: "Another text.\n" });
  const last = await run();

  expect(last.requests[0].prompt).toContain("but the text has changed since");
  expect(repo.openFindings()).toMatchObject([{ id, previousDecision: { reason: REASON } }]);
  expect(repo.read(`${STATE}/report.md`)).toContain(REASON);
});

test("once the rejected quote is gone, the same defect returns with the earlier answer, and another without it", async () => {
  const script = reporter([{ quote: "teh guide" }, { quote: "teh manual" }, { quote: "wierd" }]);
  const { repo, run } = await afterRun({ [A]: "Read teh guide.\n" }, REPORT_ONLY, script);
  await reject(repo, A);
  repo.write({ [A]: "Read teh manual. It is wierd.\n" });
  await run();

  const earlier = repo.openFindings().map(({ quote, previousDecision }) => [quote, previousDecision?.reason]);
  expect(Object.fromEntries(earlier)).toStrictEqual({ "teh manual": REASON, wierd: undefined });
});

test("a rejection holds although a later fix has changed another word of its quote", async () => {
  const text = "Read teh long wierd guide.\n";
  const { repo, run, use } = await afterRun(
    { [A]: text },
    {},
    reporter([{ quote: "teh long wierd" }], proofreader({ teh: "the" })),
  );
  repo.write({ [A]: "Read the long wierd guide.\nMore.\n" });
  use(proofreader());
  await run();
  await reject(repo, idOf(A, "teh long wierd"));
  expect(repo.read(A)).toBe("Read teh long weird guide.\nMore.\n");

  repo.write({ [A]: "Read teh long weird guide.\nMuch more.\n" });
  expect((await run()).findings).toMatchObject({ new: 0, rejected: 1 });
});

test("decisions and dismissals follow renamed files, edited or not, and the old name can be rejected anew", async () => {
  const { repo, run } = await afterRun({
    [A]: "Read teh guide.\n",
    [B]: "It is wierd.\n",
    "docs/c.md": "It occured.\n",
  });
  await reject(repo, A);
  await reject(repo, B);
  await repo.cli(["dismiss", "docs/c.md"]);
  repo.write({ [A]: null, [B]: null, "docs/c.md": null });
  repo.write({ "docs/x.md": "Read teh guide.\n", "docs/y.md": "# Y\n\nIt is wierd.\n", "docs/z.md": "It occured.\n" });

  expect(await run()).toMatchObject({ findings: { new: 0, rejected: 3 }, files: [] });
  expect(
    decisions(repo)
      .map(({ unit }) => unit)
      .sort(),
  ).toEqual(["docs/x.md", "docs/y.md"]);

  expect((await repo.cli(["redo", "docs/z.md"])).code).toBe(0);
  repo.write({ [A]: "A new page, with teh same slip.\n" });
  // The edit that was rejected on the page that moved is only reported on this one.
  expect((await run()).files).toEqual(["docs/z.md"]);
  expect(repo.openFindings().find(({ unit }) => unit === A).notFixed).toContain(`docs/x.md: ${REASON}`);
  await reject(repo, A);
  expect(
    decisions(repo)
      .map(({ unit }) => unit)
      .sort(),
  ).toEqual([A, "docs/x.md", "docs/y.md"]);
});

test("a decision waits for its deleted file, and does not pass to a later, unrelated one", async () => {
  const { repo, run } = await afterRun({ [A]: "Read teh guide.\n" }, REPORT_ONLY);
  await reject(repo, A);
  repo.write({ [A]: null });
  await run();
  repo.write({ [B]: "Ask teh team.\n" });
  await run();
  repo.write({ [A]: "Read teh guide again.\n" });
  await run();

  expect(repo.openFindings()).toMatchObject([{ unit: B }]);
});

test("hand-written decisions take effect with no judging, and their files stay as they were typed", async () => {
  const files = { [A]: "It's teh wierd guide.\n", [B]: "It occured, teh end.\n", "docs/c.md": "Please recieve it.\n" };
  const { repo, run } = await afterRun(files, REPORT_ONLY);
  const wider = "# Agreed in the meeting.\r\nunit: docs/a.md\r\nrule: typo\r\nquote: It’s teh\r\nreason: no\r\n";
  repo.write({
    [`${STATE}/decisions/wider.yml`]: wider,
    [`${STATE}/decisions/whole-rule.yaml`]: "unit: docs/b.md\nrule: TYPO\nreason: A quotation.\n",
    [`${STATE}/decisions/stale.yml`]: "unit: docs/c.md\nrule: TYPO\nfragment: 012345678e10\nreason: Old.\n",
  });

  expect((await run()).requests).toEqual([]);
  expect(repo.openFindings().map(({ quote }) => quote)).toEqual(["wierd", "recieve"]);
  expect(repo.read(`${STATE}/decisions/wider.yml`)).toBe(wider);

  repo.write({ [A]: `${files[A]}More.\n`, [B]: `${files[B]}More.\n` });
  await run();
  expect(
    repo
      .openFindings()
      .map(({ quote }) => quote)
      .sort(),
  ).toEqual(["occured", "recieve", "teh", "wierd"]);
});

test("deleting a decision brings its finding back with a fix, but not a dismissed fix of the same unit", async () => {
  const { repo, run } = await afterRun({ [A]: "Read teh guide.\n\nIt is wierd.\n", [B]: "Fine.\n" });
  await reject(repo, idOf(A, "teh"));
  await repo.cli(["dismiss", idOf(A, "wierd")]);
  repo.write({ [`${STATE}/decisions/${idOf(A, "teh")}.yml`]: null });

  expect(new Set(judgedUnits((await run()).requests))).toEqual(new Set([A]));
  expect(repo.read(A)).toBe("Read the guide.\n\nIt is wierd.\n");

  repo.write({ [A]: "Read the guide.\n\nIt is wierd.\n\nMore.\n" });
  expect(await run()).toMatchObject({ findings: { open: 1 }, fixes: { kept: 0, discarded: 0 } });
});

test("every page is judged with the reasons of the latest 20 decisions", async () => {
  const { repo, run } = await afterRun({ [A]: "Fine.\n" }, REPORT_ONLY);
  for (let day = 10; day < 32; day++) {
    const decision = `unit: ${A}\nrule: TYPO\nquote: word${day}\nreason: Lesson ${day}.\ndecidedAt: 2025-01-${day}\n`;
    repo.write({ [`${STATE}/decisions/${99 - day}.yml`]: decision });
  }
  repo.write({ [B]: "Good.\n" });

  const [{ system }, ...others] = (await run()).requests;

  expect(others).toEqual([]);
  expect(system.match(/(?<=Lesson )\d+/g)).toEqual(Array.from({ length: 20 }, (_, index) => String(index + 12)));
});

test("a fix that would change a rejected quote is discarded", async () => {
  const { repo, run, use } = await afterRun({ [A]: "Read teh guide.\n" });
  await reject(repo, A);
  repo.write({ [A]: "Read teh wierd guide.\n" });
  const eager = ({ turn }) =>
    turn === 0 ? call("edit", { path: A, oldText: "teh wierd", newText: "the weird" }) : say("Done.");
  use((request) => (about(request).phase === "fix" ? eager(request) : proofreader()(request)));

  expect((await run()).fixes).toEqual({ kept: 0, discarded: 1 });
  expect(repo.openFindings()).toMatchObject([{ notFixed: expect.stringContaining("a reviewer said to leave") }]);
});
