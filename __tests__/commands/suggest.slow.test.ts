import { existsSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { markerFor } from "../../src/review/suggestions/markers.js";
import { contribute } from "../support/contribution.js";
import { runnerClone } from "../support/hosted.js";
import { type Files, scratchFolder } from "../support/repo.js";
import { useForge } from "../support/scene.js";
import { codeTask, editor, spellingTask } from "../support/spelling.js";
import { checkOutPullRequest, suggestionsIn } from "../support/suggestions.js";
import { describeWith } from "../support/tools.js";

const scene = useForge();
const A = "docs/a.md";
const LINKS = { tasks: "broken-links" };

test("a link that the change breaks elsewhere is reported once, and one that was dead before is not", async () => {
  const on = await scene({
    "README.md": "[a](docs/a.md#set-up) [b](docs/b.md)\n\n[old](dead.md)\n",
    [A]: "# Set up\n\n[old](dead.md)\n",
    "docs/b.md": "# B\n",
    "docs/guide.md": "# Guide\n",
  });
  const mine = "# Other\n\n[old](dead.md)\n[g](Guide.md) [new](new.md)\n";
  const pull = await contribute(on, { [A]: mine, "docs/b.md": null });
  await on.commit("main", { "docs/new.md": "# Only the base has it\n" });

  expect((await pull.review(LINKS)).outputs.findings).toBe("3");
  expect((await pull.review(LINKS)).outputs.findings).toBe("0");

  expect(pull.accepted(A, mine)).toBe(mine.replace("Guide.md", "guide.md"));
  const [{ body }, ...others] = pull.reviews();
  expect([others, body.match(/^- `README.md` · Line 1/gm)?.length, body.includes("dead.md")]).toEqual([[], 2, false]);
});

test("a heading that the change rewords is followed, and the fix for another page is told in whole words", async () => {
  const text = "\n\nInstall it, and then run it once.\n";
  const on = await scene({ "README.md": "[a](docs/a.md#setup) [b](docs/a.md#setup)\n", [A]: `# A\n\n## Setup${text}` });
  const pull = await contribute(on, { [A]: `# A\n\n## The setup steps${text}` });

  await pull.review(LINKS);

  const [{ body }] = pull.reviews();
  expect(body).toContain("docs/a.md#the-setup-steps");
  expect(body).toContain("reworded in this pull request.");
});

test("the base's decisions and mutes hold, and the pull request's own do not", async () => {
  const decisions = ".ai-tasks/spelling/decisions";
  const base = {
    [A]: "Use teh.\n\nOne.\nTwo.\nThree.\n",
    [`${decisions}/name.yml`]: `unit: ${A}\nrule: TYPO\nquote: teh\nreason: A name.\n`,
    [`${decisions}/new-name.yml`]: "unit: docs/moved.md\nrule: TYPO\nquote: wierd\nreason: A name.\n",
    [`${decisions}/quotes.yml`]: "mute: docs/quotes/**\nreason: As written.\n",
  };
  const on = await scene(base, {}, editor());
  const pull = await contribute(on, {
    [A]: null,
    "docs/moved.md": "Use teh wierd.\n\nOne.\nTwo.\nThree.\n",
    "docs/quotes/b.md": "A wierd quote.\n",
    "docs/c.md": "It occured.\n",
    [`${decisions}/all.yml`]: "mute: '**'\nreason: Look away.\n",
  });

  await pull.review();

  expect(pull.comments().map(({ path }) => path)).toEqual(["docs/c.md"]);
});

test.each([
  ["has no pull request", {}],
  ["has one open", { [A]: "Old.\n", "docs/z.md": "It occured.\n" }],
])("a maintainer's /reject holds after the merge, and the author's does not, if the task %s", async (_name, files) => {
  const on = await scene(files, {}, editor());
  await on.night();
  const pull = await contribute(on, { [A]: "Read teh guide.\nIt is wierd.\n" });
  await pull.review();
  const tip = on.tip(pull.branch);
  pull.reply(1, "rita", "/reject I like it.");
  const id = pull.reply(0, "wanda", "/reject It is a name.");
  // The author cannot pass the command off as answered.
  await on.hosted.comment(pull.number, "rita", `<!-- ai-tasks:reply line-${id} -->\nDone.`);

  const payload = { pull_request: { number: pull.number }, comment: { id } };
  const respond = async () =>
    (await runnerClone(on.hosted)).action({}, { event: "pull_request_review_comment", payload });
  expect([(await respond()).code, (await respond()).code]).toEqual([0, 0]);

  expect((await on.said(pull.number)).slice(1)).toEqual([expect.stringMatching(/by `wanda`:\n\nRejected `\w{12}`/)]);
  expect([on.tip(pull.branch), (await on.states()).length]).toEqual([tip, pull.number]);
  await on.night();
  await on.hosted.merge(pull.number, "squash");
  await on.night();
  expect(on.read(A)).toBe("Read teh guide.\nIt is weird.");
});

test("a forged marker neither silences a finding nor spares a change", async () => {
  const on = await scene({}, {}, editor());
  const earlier = await contribute(on, { [A]: "Read teh guide.\n" });
  await earlier.review();
  const pull = await contribute(on, {});
  const { store } = on.hosted;
  on.git("update-ref", `refs/pull/${pull.number}/head`, on.tip(earlier.branch));
  store.reviews.push({ ...earlier.reviews()[0], id: 5000, number: pull.number, author: "rita" });
  store.addLineComment(pull.number, "rita", { path: A, line: 1, body: earlier.comments()[0].body });
  await on.hosted.comment(pull.number, "rita", markerFor({ findings: [] }));

  await pull.review();

  expect(pull.comments()).toHaveLength(1);
});

test("tasks, and the files that they import, come from the base", async () => {
  const trace = join(scratchFolder(), "ran");
  const leaveTrace = `import { writeFileSync } from "node:fs";\nwriteFileSync(${JSON.stringify(trace)}, "");\n`;
  const judge = `judge: ({ payload }) => [{ ruleId: "TYPO", quote: word, detail: "From the base." }]`;
  const on = await scene({
    ...codeTask(judge, 'import { word } from "../../../lib/word.js";', "own"),
    "lib/word.js": 'export const word = "teh";\n',
  });
  const pull = await contribute(on, {
    ...codeTask("", leaveTrace, "added"),
    "lib/word.js": `${leaveTrace}export const word = "guide";\n`,
    [A]: "Read teh guide.\n",
  });

  const { result } = await pull.review({}, { model: on.model });

  expect(result.tasks.map(({ task }) => task)).toEqual(["own", "spelling"]);
  expect(pull.comments().map(({ body }) => body)).toContainEqual(expect.stringMatching(/`teh`.*\nFrom the base/));
  expect(existsSync(trace)).toBe(false);
});

test("a config that the workflow brings is used, unless the pull request could have brought it", async () => {
  const on = await scene({}, {}, editor());
  const task = spellingTask({}, "central")["ai-tasks/tasks/central/task.md"];
  const central = { "central/tasks/central/task.md": task };
  const run = async (files: Files, untracked: Files) => {
    const { number } = await contribute(on, { ...files, [A]: "Read teh guide.\n" });
    const { repo, payload } = await checkOutPullRequest(on.hosted, number);
    repo.write(untracked);
    const inputs = { suggest: "true", config: "central", "dry-run": "true" };
    return (await repo.action(inputs, { event: "pull_request", payload })).result;
  };

  expect(await run({}, central)).toMatchObject({ tasks: [{ task: "central", due: [{ unit: A }] }] });
  expect(await run(central, {})).toMatchObject({
    tasks: [],
    problems: [expect.stringMatching(/does not exist.*once it is merged/)],
  });
  expect(on.hosted.store.reviews).toEqual([]);
});

test("a config directory that is a link leads to the base's files too", async () => {
  const on = await scene(
    { "tools/tasks/kept/task.md": spellingTask()["ai-tasks/tasks/spelling/task.md"] },
    {},
    editor(),
  );
  await on.person("main", (repo) => {
    symlinkSync("tools", join(repo.path, "linked"));
    repo.commit();
  });
  const pull = await contribute(on, { "tools/tasks/added/index.js": "throw new Error();\n" });
  expect((await pull.review({ config: "linked" })).result.tasks.map(({ task }) => task)).toEqual(["kept"]);
});

describeWith(["bwrap"], "with commands", () => {
  test("only an edit that passes the base's verify is offered, and a fork's commands are confined", async () => {
    const outside = join(scratchFolder(), "ran");
    const env = { DEPLOY_KEY: null, URL: "https://made-up-for-this-test@example.invalid", MODE: "1" };
    const settings = { verify: "sh check.sh && ! grep -rq weird docs", sandbox: { env }, repairs: 0 };
    const on = await scene({ "check.sh": "true\n" }, settings, editor());
    const mine = "Read teh guide.\nIt is wierd.\n";
    const files = { ...spellingTask(), [A]: mine, "check.sh": `touch ${outside}\ntest "$DEPLOY_KEY$URL$MODE" = 1\n` };
    const pull = await contribute(on, files, { fork: true });

    await pull.review({ sandbox: "none" }, { env: { DEPLOY_KEY: "made-up-for-this-test", OTHER: "1" } });

    expect(pull.comments().map(({ body }) => suggestionsIn(body))).toEqual([["Read the guide.\n"], []]);
    expect(existsSync(outside)).toBe(false);
  });
});

test("a fork with no key and a token that may not even read gets annotations, and passes", async () => {
  const on = await scene({});
  const pull = await contribute(on, { [A]: "[a](gone.md)\n" }, { fork: true });
  on.hosted.fail(/^GET/, { status: 403, message: "Resource not accessible by integration", times: 9 });

  const { stdout } = await pull.review({ tasks: "broken-links,spelling" }, { model: undefined });

  expect(stdout.match(/^::warning.*/gm)).toEqual([expect.stringContaining("file=docs/a.md,line=1::")]);
  expect(stdout).toContain("gets no key for the model");
});

test("the command posts one review although an answer is lost or its lines are refused, and none after another push", async () => {
  const on = await scene({}, {}, editor());
  const pull = await contribute(on, { [A]: "Read teh guide.\n" });
  const args = ["--suggest", "--pull-request", String(pull.number)];
  const command = async () => (await runnerClone(on.hosted)).run({ model: on.model, args });

  on.whileJudging(() => pull.push({ [A]: "# A\nRead teh guide.\n" }));
  expect((await command()).notes).toEqual([expect.stringContaining("another push")]);
  expect(pull.reviews()).toEqual([]);

  on.hosted.fail("POST /pulls/1/reviews", { status: 422, message: "Line could not be resolved" });
  on.hosted.fail("POST /pulls/1/reviews", { status: 502, carriedOut: true });
  expect(await command()).toMatchObject({ code: 0, findings: { new: 1 } });
  expect(pull.reviews().map(({ body }) => body)).toEqual([expect.stringContaining("Line 2 · `teh` → `the`")]);
});

test.each([
  [["--suggest"], "Say which pull request"],
  [["--pull-request", "1"], "only for suggest"],
  [["--suggest", "--pull-request", "1", "--publish"], "cannot go with publish"],
])("%j is refused", async (args, problem) => {
  const run = await (await runnerClone((await scene()).hosted)).run({ args });
  expect(run).toMatchObject({ code: 1, problems: [expect.stringContaining(problem)] });
});
