import { expect, test } from "vitest";
import { parse } from "yaml";
import { fullHash, hash } from "../../src/core/hash.js";
import { call, say } from "../support/model.js";
import { createRepo } from "../support/repo.js";
import { afterRun, idOf, reporter, STATE } from "../support/review.js";
import { about, judgedUnits, proofreader, spellingTask } from "../support/spelling.js";

const [A, B] = ["docs/a.md", "docs/b.md"];
const [TEH, WIERD] = [idOf(A, "teh"), idOf(A, "wierd")];

/** A model whose fix is this one edit. */
const editing = (oldText: string, newText: string) => (request) => {
  if (about(request).phase === "judge") return proofreader()(request);
  return request.turn === 0 ? call("edit", { path: A, oldText, newText }) : say("Done.");
};

test("reject takes back one finding of a fix, writes the decision, commits nothing, and costs no second judging", async () => {
  const { repo, run } = await afterRun({ [A]: "Read teh wierd guide.\r\n", [B]: "It occured.\n" });
  const head = repo.git("rev-parse", "HEAD");

  const ended = await repo.cli(["reject", `[${TEH.slice(0, 6).toUpperCase()}]`, "--reason", 'no: "Teh" # is a name']);

  expect(ended).toMatchObject({ code: 0, stdout: `Rejected ${TEH} in docs/a.md, and took back its fix.\n` });
  expect([repo.read(A), repo.read(B)]).toEqual(["Read teh weird guide.\r\n", "It occurred.\n"]);
  expect(parse(repo.read(`${STATE}/decisions/${TEH}.yml`), { schema: "failsafe" })).toMatchObject({
    unit: A,
    rule: "TYPO",
    quote: "teh",
    fragment: repo.baseline()[A],
    finding: TEH,
    reason: 'no: "Teh" # is a name',
  });
  expect(repo.read(`${STATE}/report.md`)).not.toContain(TEH);
  expect([repo.git("rev-parse", "HEAD"), repo.git("diff", "--cached")]).toEqual([head, ""]);
  expect((await run()).requests).toEqual([]);

  expect((await repo.cli(["reject", TEH, "--reason", "Again."])).stderr).toContain("is already rejected");
  await repo.cli(["dismiss", fullHash(`spelling|${A}|TYPO|${hash("wierd")}`)]);
  expect(repo.read(A)).toBe("Read teh wierd guide.\r\n");
  expect((await run()).requests).toEqual([]);
});

test("a dismissed finding returns when its unit changes, under its old id and with no fix until a redo", async () => {
  const { repo, run, use } = await afterRun({ [A]: "Read teh guide.\n" });
  expect((await repo.cli(["dismiss", "./docs/a.md"])).stdout).toBe(
    `Dismissed ${TEH} in docs/a.md, and took back its fix.\n`,
  );
  repo.write(spellingTask({}, "spelling", "Look again."));
  expect(await run()).toMatchObject({ units: { judged: 1 }, findings: { open: 0 }, files: [] });

  repo.write({ [A]: "Read teh guide.\nMore.\n" });
  use(reporter([{ quote: "teh guide" }]));
  expect((await run()).requests).toHaveLength(1);
  expect(repo.openFindings()).toMatchObject([{ id: TEH, notFixed: expect.stringContaining("redo") }]);

  await repo.cli(["redo", "all"]);
  expect((await run()).files).toEqual([A]);
});

test("redo hands its note to the next fix alone, and answering another finding of the old fix leaves the new one", async () => {
  const { repo, run } = await afterRun({ [A]: "Read teh wierd guide.\n", [B]: "Fine.\n" });
  const ended = await repo.cli(["redo", TEH, "--note", "Keep it short."]);
  expect(ended.stdout).toBe(`Asked the next run to redo ${TEH} in docs/a.md, and took back its fix.\n`);

  const { requests } = await run();
  expect(new Set(judgedUnits(requests))).toEqual(new Set([A]));
  expect(requests.find((request) => about(request).phase === "fix").prompt).toContain("Keep it short.");

  await repo.cli(["reject", WIERD, "--reason", "A name."]);
  expect(repo.read(A)).toBe("Read the wierd guide.\n");
  repo.write({ [A]: "Read the wierd guide. It occured.\n" });
  expect(JSON.stringify((await run()).requests)).not.toContain("Keep it short.");
});

test("a fix that cannot be split goes whole, and its other finding is fixed again by the next run", async () => {
  const text = "Read teh wierd guide.\n";
  const { repo, run, use } = await afterRun({ [A]: text }, {}, editing(text, "Please see the weird manual.\n"));

  const { stdout } = await repo.cli(["reject", TEH, "--reason", "A name."]);

  expect(stdout).toContain(`That also took back the fix of ${WIERD}, which the next run makes again.`);
  expect([repo.read(A), repo.openFindings().map(({ id, fix }) => [id, fix])]).toEqual([text, [[WIERD, undefined]]]);
  use(proofreader());
  await run();
  expect(repo.read(A)).toBe("Read teh weird guide.\n");
});

test("a later fix of the same words stops the command, and --force takes back just that one too", async () => {
  const { repo, run, use } = await afterRun({ [A]: "Read teh guide.\n\nEnd.\n" });
  for (const typos of [{ the: "our" }, { End: "Fin" }]) {
    repo.write({ [A]: `${repo.read(A)}\n` });
    use(proofreader(typos));
    await run();
  }
  const later = idOf(A, "the");

  const stopped = await repo.cli(["dismiss", TEH]);
  expect(stopped.code).toBe(1);
  expect(stopped.stdout + stopped.stderr).toContain(
    `the later fix of ${later} changed the same words (docs/a.md line 1). Give the command again with --force`,
  );
  expect([repo.read(A), repo.openFindings().length]).toEqual(["Read our guide.\n\nFin.\n\n\n", 3]);

  expect(await repo.cli(["dismiss", TEH, "--force"])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining(later),
  });
  expect(repo.read(A)).toBe("Read teh guide.\n\nFin.\n\n\n");
});

test("a person's edit of the same words is never undone, even with --force, but the rejection is recorded", async () => {
  const { repo } = await afterRun({ [A]: "Read teh guide.\n" });
  repo.write({ [A]: "Read our guide.\n" });

  const ended = await repo.cli(["reject", TEH, "--force", "--reason", "A name.", "--json"]);

  expect(ended.code).toBe(1);
  expect(JSON.parse(ended.stdout)).toMatchObject({
    ok: false,
    answers: [{ id: TEH, done: false, message: expect.stringContaining("Put the old words back by hand") }],
  });
  expect([repo.read(A), repo.exists(`${STATE}/decisions/${TEH}.yml`)]).toEqual(["Read our guide.\n", true]);

  repo.write({ [A]: "Read teh guide!\n" });
  expect((await repo.cli(["reject", TEH, "--reason", "A name."])).stdout).toContain("Its fix was undone already.");
  expect(repo.openFindings()).toEqual([]);
});

test("nothing is done unless every reference is understood, and the message says what is wrong", async () => {
  // The ids of these two findings share their first six digits.
  const seen = new Map<string, string>();
  let twins: string[] = [];
  for (let count = 0; twins.length === 0; count++) {
    const prefix = hash(`spelling|${A}|TYPO|${count}`).slice(0, 6);
    if (seen.has(prefix)) twins = [prefix, seen.get(prefix), String(count)];
    seen.set(prefix, String(count));
  }
  const [prefix, ...discriminators] = twins;
  const { repo } = await afterRun(
    { [A]: "Text.\n" },
    { writes: [] },
    reporter(discriminators.map((discriminator) => ({ discriminator }))),
  );
  const ids = repo.openFindings().map(({ id }) => id);
  const refusal = async (...args: string[]) => {
    const { code, stderr } = await repo.cli(args);
    expect(code).toBe(1);
    return stderr;
  };

  expect((await refusal("dismiss", prefix)).match(/[0-9a-f]{12}/g)).toEqual(ids);
  expect(await refusal("dismiss", ids[0], "0123456789ab")).toContain("No finding has the id `0123456789ab`.");
  expect(await refusal("redo", "abc")).toContain("An id needs 6 digits or more.");
  expect(await refusal("reject", ids[0])).toContain("--reason");
  expect(repo.openFindings()).toHaveLength(2);

  await repo.cli(["dismiss", ids.join(", ")]);
  expect(repo.openFindings()).toEqual([]);
  expect((await (await createRepo()).cli(["dismiss", "all"])).stderr).toContain("There is no state here.");
});

test("all leaves committed fixes alone, and a unit that two tasks have needs --task", async () => {
  const { repo, run } = await afterRun({ [A]: "Read teh guide.\n" });
  repo.commit();
  expect((await repo.cli(["dismiss", "all"])).stderr).toContain("No finding is waiting for review.");
  repo.write({ ...spellingTask({ writes: [] }, "audit"), [B]: "It is wierd.\n" });
  await run();

  expect((await repo.cli(["dismiss", B])).stderr).toContain("has findings of audit and spelling. Choose with --task");
  expect((await repo.cli(["dismiss", "all", "--task", "spelling"])).code).toBe(0);
  expect([repo.read(A), repo.read(B)]).toEqual(["Read the guide.\n", "It is wierd.\n"]);
  expect(repo.openFindings("audit")).toHaveLength(1);
});

test("under a target's root, a file is named from that root or from the top, and a moved file is owned up to", async () => {
  const target = { "ai-tasks/targets/site.yml": "root: site\ntasks:\n  spelling: {}\n" };
  const { repo } = await afterRun({ ...target, [`site/${A}`]: "Read teh guide.\n", [`site/${B}`]: "It is wierd.\n" });
  repo.git("mv", `site/${B}`, "site/docs/c.md");

  const { stdout } = await repo.cli(["dismiss", `site/${A}`, B]);

  expect(repo.read(`site/${A}`)).toBe("Read teh guide.\n");
  expect(stdout).toContain("docs/b.md is gone; if it was moved, undo the fix there by hand.");
});

const ROWS = `import { defineTask } from "ai-tasks-action";
const rows = async (repo) => (await repo.read("table.md")).split("\\n").slice(0, -1);
export default defineTask({
  id: "spelling", title: "Rows", ruleIds: ["STALE", "ODD"], writes: ["table.md"],
  scope: async ({ repo }) => (await rows(repo)).map((_, row) => ({ key: "row-" + row, path: "table.md", row })),
  payload: async ({ repo, unit }) => (await rows(repo))[unit.row],
  judge: ({ payload }) => ["old", "odd"].filter((word) => payload.includes(word)).map((word) => (
    { ruleId: word === "old" ? "STALE" : "ODD", detail: "It says " + word, fixable: word === "old" })),
  async fix({ repo, unit }) {
    const all = await rows(repo);
    await repo.write("table.md", all.with(unit.row, all[unit.row].replace("old", "new")).join("\\n") + "\\n");
  },
});
`;

test("of ten adjacent fixed rows in eighty, a rejection takes back one, and no row is due afterwards", async () => {
  const table = (cell: (row: number) => string) =>
    Array.from({ length: 80 }, (_, row) => `| ${row} | ${cell(row)} |\n`).join("");
  const among = (row: number) => row >= 30 && row < 40;
  const repo = await createRepo({
    "ai-tasks/tasks/spelling/index.js": ROWS,
    "table.md": table((row) => (among(row) ? "old" : "fine")),
  });
  expect(await repo.run()).toMatchObject({ problems: [], fixes: { kept: 10 } });

  await repo.cli(["reject", "row-34", "--reason", "It is history."]);

  expect(await repo.run()).toMatchObject({ units: { changed: 0 } });
  expect(repo.read("table.md")).toBe(table((row) => (row === 34 ? "old" : among(row) ? "new" : "fine")));
  expect(
    parse(repo.read(`${STATE}/decisions/${hash("spelling|row-34|STALE|")}.yml`), { schema: "failsafe" }),
  ).toMatchObject({ fragment: repo.baseline()["row-34"] });
});

test("rejections hold where a taking back has left their unit's hash unknown", async () => {
  const repo = await createRepo({ "ai-tasks/tasks/spelling/index.js": ROWS, "table.md": "old odd\nold\n" });
  await repo.run();
  repo.write({ "table.md": "new odd, edited\nnew\n" });
  await repo.run();

  for (const rule of ["STALE", "ODD"]) await repo.cli(["reject", hash(`spelling|row-0|${rule}|`), "--reason", "No."]);

  expect((await repo.run()).findings).toMatchObject({ new: 0, rejected: 2 });
  expect(repo.read("table.md")).toBe("old odd, edited\nnew\n");
});
