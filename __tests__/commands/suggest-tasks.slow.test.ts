import { expect, test } from "vitest";
import { contribute } from "../support/contribution.js";
import { runnerClone } from "../support/hosted.js";
import { calls, submit } from "../support/model.js";
import { useForge } from "../support/scene.js";
import { about, editor, judgedUnits, proofreader, proofreaderBut } from "../support/spelling.js";
import { suggestionsIn } from "../support/suggestions.js";
import { describeWith } from "../support/tools.js";

const scene = useForge();
const A = "docs/a.md";
const FILLER = Array.from({ length: 20 }, (_, at) => `Paragraph ${at}.\n\n`).join("");

test("a change that one run cannot finish is continued by the next, and no file is paid for twice", async () => {
  const on = await scene({}, {}, editor());
  const pull = await contribute(on, {
    [A]: "Read teh guide.\n",
    "docs/b.md": "Fine.\n",
    "docs/c.md": "A wierd one.\n",
  });
  const judged = async (inputs: Record<string, string>) => [
    ...new Set(judgedUnits((await pull.review(inputs)).requests)),
  ];

  expect(await judged({ units: A })).toEqual([A]);
  expect(await judged({ "max-units": "1" })).toEqual(["docs/b.md"]);
  expect(await judged({ "max-units": "1" })).toEqual(["docs/c.md"]);
  expect(await judged({})).toEqual([]);
  expect(pull.comments().map(({ path }) => path)).toEqual([A, "docs/c.md"]);
});

test("half of a fix is not offered, although its two changes are alike", async () => {
  const old = `Set up cfg first.\n\n${FILLER}`;
  const model = proofreaderBut(({ phase, unit, text }, { turn }) => {
    const finding = { ruleId: "TYPO", quote: "Then use cfg", detail: "Spell it out." };
    if (phase === "judge") return submit({ findings: text.includes(finding.quote) ? [finding] : [] });
    if (turn === 0) return calls(["read", { path: unit }]);
    const rename = (verb: string): [string, unknown] => [
      "edit",
      { path: unit, oldText: `${verb} cfg`, newText: `${verb} config` },
    ];
    return turn === 1 ? calls(rename("up"), rename("use")) : undefined;
  });
  const on = await scene({ [A]: old }, {}, model);
  const pull = await contribute(on, { [A]: `${old}Then use cfg.\n` });

  const { outputs } = await pull.review();

  expect([outputs.fixes, pull.comments().map(({ body }) => suggestionsIn(body))]).toEqual(["1", [[]]]);
});

test.each([
  ["an edit", editor(), [["See the end.\n"]]],
  ["no edit", proofreader(), [[]]],
])("a mistake with %s is told on the new line, although an old line has it too", async (_name, model, suggestions) => {
  const old = `Read teh guide.\n\n${FILLER}`;
  const on = await scene({ [A]: old }, {}, model);
  const pull = await contribute(on, { [A]: `${old}See teh end.\n` });

  await pull.review();

  expect(pull.comments().map(({ line }) => line)).toEqual([43]);
  expect(pull.comments().map(({ body }) => suggestionsIn(body))).toEqual(suggestions);
});

test("a target with a root, started by hand: a review, a rejection, and a force push", async () => {
  const page = "site/docs/a.md";
  const on = await scene(
    { "ai-tasks/targets/site.yml": "root: site\ntasks:\n  spelling:\n", [page]: "" },
    {},
    editor(),
  );
  const pull = await contribute(on, { [page]: "Read teh guide.\n", [A]: "A wierd page.\n" }, { fork: true });
  const inputs = { suggest: "true", "pull-request": String(pull.number) };
  const byHand = async () =>
    (await runnerClone(on.hosted)).action(inputs, { event: "workflow_dispatch", payload: {}, model: on.model });

  expect((await byHand()).outputs.findings).toBe("1");
  expect(pull.accepted(page, "Read teh guide.\n")).toBe("Read the guide.\n");
  await on.command(pull.number, "/reject all It is a name.");

  await on.person("main", (repo) => repo.commit({ "README.md": "The base moves.\n" }));
  await on.person(pull.branch, (repo) => {
    repo.write({ [page]: "Read teh guide.\nSee teh wierd end.\n" });
    repo.git("commit", "-qa", "--amend", "-m", "Again");
  });
  on.git("update-ref", `refs/pull/${pull.number}/head`, on.tip(pull.branch));
  await byHand();
  expect(pull.comments().flatMap(({ body }) => suggestionsIn(body))).toEqual([
    "Read the guide.\n",
    "See teh weird end.\n",
  ]);
});

test("where the forge fails, the findings are annotations and the check fails", async () => {
  const on = await scene({}, {}, editor());
  const pull = await contribute(on, { [A]: "Read teh guide.\n" });
  on.hosted.fail(/^POST/, { status: 422, message: "The pull request is locked", times: 2 });

  const { code, stdout } = await pull.attempt();

  expect([code, stdout.match(/^::(warning|error).*/gm)]).toEqual([
    1,
    [expect.stringContaining("file=docs/a.md,line=1::"), expect.stringContaining("is locked")],
  ]);
});

test("docs-drift reviews a changed page, while docs-update and a work list have nothing to say", async () => {
  const model = editor({ "8080": "3000" }, "WRONG_FACT");
  const on = await scene({ "src/a.js": "export const port = 3000;\n", "TODO.md": "- [ ] Tidy up\n" }, {}, model);
  const pull = await contribute(on, { "src/b.js": "export const host = 1;\n", [A]: "The port is 8080.\n" });

  const { requests } = await pull.review({ tasks: "docs-drift,docs-update,work-list" });

  expect(new Set(requests.map((request) => about(request).unit))).toEqual(new Set([A]));
  expect(pull.accepted(A, "The port is 8080.\n")).toBe("The port is 3000.\n");
});

describeWith(["bwrap"], "with a linter", () => {
  test("a fork with no key gets its new warnings in every file, and passes", async () => {
    const linter = { command: "grep -rHn bad docs | sed -E 's/:bad.*/:1: A bad word/'", format: "lines" };
    const on = await scene({ [A]: "bad old\n" }, { linter, concurrency: 1 });
    const pull = await contribute(on, { [A]: "bad old\nbad new\n", "docs/b.md": "bad too\n" }, { fork: true });
    on.hosted.fail(/^POST/, { status: 403, message: "Resource not accessible by integration" });

    const { stdout } = await pull.review({}, { model: undefined });

    expect(stdout.match(/(?<=^::warning.*)file=[^:]*/gm)).toEqual(["file=docs/a.md,line=2", "file=docs/b.md,line=1"]);
  });
});
