import { expect, test } from "vitest";
import { KEY, type Script, say, startModel, submit } from "../support/model.js";
import { createRepo, type Files, parseRun, type Repo, type RunOptions } from "../support/repo.js";
import { about, proofreader, spellingTask } from "../support/spelling.js";

const CASES = "ai-tasks/tasks/spelling/cases";
const TEH = { unit: "docs/a.md", rule: "TYPO", quote: "teh" };

function caseOf(name: string, text: string, expected: object | string): Files {
  const yaml = typeof expected === "string" ? expected : JSON.stringify(expected);
  return { [`${CASES}/${name}/files/docs/a.md`]: text, [`${CASES}/${name}/case.yml`]: yaml };
}

async function runCases(repo: Repo, options: RunOptions = {}) {
  const result = parseRun(await repo.cli(["test", "--json", ...(options.args ?? [])], options));
  return { ...result, byName: Object.fromEntries((result.cases ?? []).map((each) => [each.name, each])) };
}

/** The proofreader, which as a grader gives whatever score the question ends with. */
const grading: Script = (request) => {
  const question = /^Question: (.*)$/m.exec(request.prompt)?.[1];
  if (question === undefined) return proofreader()(request);
  const score = /[\d.]+$/.exec(question)?.[0];
  return score ? submit({ reason: "As asked.", score: Number(score) }) : say("I would rather not.");
};

test("findings are pooled into precision and recall, and the repository is left as it was", async () => {
  const repo = await createRepo({
    ...spellingTask(),
    ...caseOf("fixed", "Read teh guide.\n", {
      findings: [{ ...TEH, quote: "Read teh" }],
      after: { "docs/a.md": { contains: "the guide", lacks: ["teh"] } },
    }),
    ...caseOf("clean", "Fine.\n", "findings:\n"),
    ...caseOf("missed", "A mistaek and teh end.\n", { findings: [{ ...TEH, quote: "mistaek" }] }),
    ...caseOf("noisy", "A wierd, seperate page.\n", {
      findings: [
        { ...TEH, quote: undefined },
        { ...TEH, quote: "seperate" },
      ],
    }),
    ...caseOf("unfixed", "Fine.\n", { after: { "docs/a.md": { contains: "Good" }, "doc/a.md": { lacks: "x" } } }),
  });
  const model = await startModel(proofreader());
  const { byName, ...result } = await runCases(repo, { model });

  expect(result).toMatchObject({
    code: 1,
    ok: false,
    task: "spelling",
    status: "partial",
    precision: 0.75,
    recall: 0.75,
  });
  expect(result.usage.requests).toBe(model.requests.length);
  expect(["fixed", "clean", "noisy"].map((name) => byName[name].status)).toEqual(Array(3).fill("succeeded"));
  expect(byName.missed.problems).toEqual([
    'Missed: TYPO in docs/a.md at "mistaek"',
    'Not expected: TYPO in docs/a.md at "teh": Write "the".',
  ]);
  expect(byName.unfixed.problems).toEqual([
    'docs/a.md should contain "Good"',
    "doc/a.md does not exist after the run.",
  ]);
  expect(repo.git("status", "--porcelain", "--ignored")).toBe("");
});

test("a low score fails a case, and an assertion that crashes errors it", async () => {
  const repo = await createRepo({
    ...spellingTask(),
    ...caseOf("at-default", "Read teh guide.\n", { assertions: "Kept the meaning? 0.5" }),
    ...caseOf("low", "Fine.\n", { assertions: ["Good? 0.7"], passThreshold: 0.8 }),
    ...caseOf("own-threshold", "Fine.\n", { assertions: [{ question: "Good? 0.2", passThreshold: 0.1 }] }),
    ...caseOf("crash", "Fine.\n", { assertions: ["No answer?"] }),
  });
  const model = await startModel(grading);
  const { byName } = await runCases(repo, { model });

  expect(byName).toMatchObject({
    "at-default": { status: "succeeded" },
    "own-threshold": { status: "succeeded" },
    low: { status: "failed", assertions: [{ status: "failed", score: 0.7, reason: "As asked." }] },
    crash: { status: "errored", assertions: [{ status: "errored", score: null }] },
  });
  const graded = model.requests.find(({ prompt }) => prompt.includes("Kept the meaning"));
  expect(graded?.prompt).toContain("-Read teh guide.\n+Read the guide.");
  expect(graded?.system).not.toContain("Report misspelt words");
});

test("a module in cases/ generates cases, and assertions for every case", async () => {
  const repo = await createRepo({
    ...spellingTask(),
    ...caseOf("folder", "Fine.\n", { findings: [] }),
    [`${CASES}/generated.ts`]: `export default {
      cases: async () => ["teh", "wierd"].map((word: string) => ({
        name: word, files: { "docs/a.md": "A " + word + " page." }, findings: [{ unit: "docs/a.md", rule: "TYPO" }],
      })),
      assertions: ({ name }) => [{ name: "changed", async score(run) {
        if (name === "wierd") throw new Error("Oops.");
        return (await run.before("docs/a.md")) !== (await run.after("docs/a.md"));
      } }],
    };`,
    [`${CASES}/outside.mjs`]: 'export default { cases: [{ name: "x", files: { "../x": "" }, findings: [] }] };',
  });
  expect((await runCases(repo, { model: await startModel(proofreader()) })).byName).toMatchObject({
    teh: { status: "succeeded" },
    wierd: { status: "errored", assertions: [{ reason: "Oops." }] },
    folder: { status: "failed", assertions: [{ score: 0 }] },
    "outside.mjs": { status: "errored", problems: [expect.stringContaining("stay inside the case")] },
  });
});

test("a case that is written wrongly errors with the cause, and stops no other", async () => {
  const repo = await createRepo({
    ...spellingTask(),
    ...caseOf("key", "Fine.\n", "\nfinding: []\n"),
    ...caseOf("rule", "Fine.\n", { findings: [{ ...TEH, rule: "TYPOS" }] }),
    ...caseOf("empty", "Fine.\n", ""),
    ...caseOf("windows", "Read teh guide.\r\n", "\uFEFFfindings:\r\n  - {unit: ./docs/a.md, rule: TYPO}\r\n"),
    [`${CASES}/scope/files/elsewhere.md`]: "teh",
    [`${CASES}/scope/case.yml`]: "findings: []",
    [`${CASES}/bare/case.yml`]: "findings: []",
  });
  const { byName } = await runCases(repo, { model: await startModel(proofreader()) });
  const errored = (text: string) => ({ status: "errored", problems: [expect.stringContaining(text)] });
  expect(byName).toMatchObject({
    key: errored('key/case.yml:2: Unknown key "finding". Did you mean "findings"?'),
    rule: errored('Did you mean "TYPO"?'),
    empty: errored("checks nothing"),
    scope: errored("none matches docs/**/*.md"),
    bare: errored("It has no files/."),
    windows: { status: "succeeded" },
  });
});

test("a case has its own verify, and borrows the context files that it lacks", async () => {
  const repo = await createRepo({
    ...spellingTask({ context: "STYLE.md", verify: "false" }),
    "STYLE.md": "Write colour.\n",
    ...caseOf("own", "teh\n", { verify: "test -f docs/a.md", after: { "docs/a.md": { contains: "the" } } }),
    ...caseOf("tasks", "teh\n", { after: { "docs/a.md": { contains: "the" } } }),
  });
  const model = await startModel(proofreader());
  const { byName } = await runCases(repo, { model, args: ["--sandbox", "none"] });
  expect(byName.own).toMatchObject({ problems: [], status: "succeeded" });
  expect(byName.tasks.problems.join()).toContain("verify fails on the untouched files");
  expect(JSON.stringify(model.requests[0].body)).toContain("Write colour.");
});

test("--repeat shows a flaky case, and --compare shows the earlier result beside it", async () => {
  const repo = await createRepo({ ...spellingTask({ writes: [] }), ...caseOf("one", "teh\n", { findings: [TEH] }) });
  const first = await runCases(repo, { model: await startModel(proofreader()) });
  expect(first).toMatchObject({ code: 0, ok: true, status: "succeeded" });
  repo.write({ "earlier.json": first.stdout });

  let asked = 0;
  const model = await startModel((request) => (asked++ === 0 ? submit({ findings: [] }) : proofreader()(request)));
  const { stdout, code } = await repo.cli(["test", "--repeat", "4", "--compare", "earlier.json"], { model });
  expect(code).toBe(1);
  expect(stdout).toContain("✗ one flaky, 3 of 4 runs succeeded (earlier: succeeded)");
  expect(stdout).toMatch(/Recall +100% +75%/);

  const wrong = await runCases(repo, { model, args: ["--compare", "ai-tasks/tasks/spelling/task.md"] });
  expect(wrong.problems).toEqual([expect.stringContaining("is not JSON")]);
  expect(asked).toBe(4);
});

test("--decisions fails where a rejected finding returns, and minds no other finding", async () => {
  const decision = (unit: string, quote: string) => `unit: "${unit}"\nrule: TYPO\nquote: ${quote}\nreason: A name.\n`;
  const repo = await createRepo({
    ...spellingTask(),
    "docs/[a] (1).md": "The teh brand.\n",
    "docs/b.md": "Parcl is wierd.\n",
    "docs/c.md": "Not recieve.\n",
    ".ai-tasks/spelling/decisions/a.yml": decision("docs/[a] (1).md", "teh"),
    ".ai-tasks/spelling/decisions/b.yml": decision("docs/b.md", "Parcl"),
    ".ai-tasks/spelling/decisions/gone.yml": decision("docs/c.md", "occured"),
  });
  const model = await startModel(proofreader());
  const { cases } = await runCases(repo, { model, args: ["--decisions"] });
  expect(cases).toMatchObject([
    { name: "decisions/a.yml", status: "failed", problems: [expect.stringContaining("rejected because: A name.")] },
    { name: "decisions/b.yml", status: "succeeded" },
  ]);
  expect(model.requests.map((request) => about(request).unit).sort()).toEqual(["docs/[a] (1).md", "docs/b.md"]);
  expect(JSON.stringify(model.requests)).not.toContain("A name.");
});

test("a spent budget cancels cases, and a refused key errors them without showing it", async () => {
  const repo = await createRepo({
    ...spellingTask(),
    ...caseOf("a", "Fine.\n", { findings: [] }),
    ...caseOf("b", "Fine.\n", { findings: [] }),
  });
  const args = ["--max-tokens", "1", "--concurrency", "1"];
  const spent = await runCases(repo, { model: await startModel(proofreader()), args });
  expect(spent).toMatchObject({
    code: 1,
    status: "partial",
    cases: [{ status: "succeeded" }, { status: "cancelled" }],
  });

  const refused = await runCases(repo, {
    model: await startModel(() => ({ status: 401, body: { error: { message: KEY } } })),
  });
  expect(refused).toMatchObject({ code: 1, status: "errored", precision: null, recall: null });
  expect(refused.stdout + refused.stderr).not.toContain(KEY);
});

test("a task that no target enables yet is tested, and having no cases is an error", async () => {
  const repo = await createRepo({ ...spellingTask(), "ai-tasks/targets/site.yml": "tasks: [broken-links]\n" });
  expect(await runCases(repo)).toMatchObject({ code: 1, problems: [expect.stringContaining("There are no cases.")] });
  repo.write(caseOf("clean", "Fine.\n", { findings: [] }));
  const { tasks } = await runCases(repo, { model: await startModel(proofreader()) });
  expect(tasks).toMatchObject([{ task: "spelling", status: "succeeded" }]);
});
