import { describe, expect, test } from "vitest";
import { calls, type ModelReply, startModel } from "../support/model.js";
import { createRepo, type Files } from "../support/repo.js";
import { about, codeTask, proofreader, proofreaderBut, spellingTask } from "../support/spelling.js";

const PAGE = "Read teh guide.\n";
const write = (path: string, content: string): [string, unknown] => ["write", { path, content }];
const page = (content = "Read the guide.\n") => write("docs/a.md", content);

/** The model makes this fix each time, and approves of it. */
async function run(files: Files, fix?: ModelReply) {
  const repo = await createRepo({ "docs/a.md": PAGE, ...files });
  const script = proofreaderBut(({ phase }, { turn }) => (phase === "fix" && turn === 0 ? fix : undefined));
  const model = await startModel(script);
  const again = () => repo.run({ model, args: ["--sandbox", "none"] });
  return { repo, model, again, result: await again() };
}

const rewrite = (change: string, files = "$FILES") =>
  `node -e 'for (const f of process.argv.slice(1)) fs.writeFileSync(f, fs.readFileSync(f, "utf8")${change})' ${files}`;
const SQUEEZE = '.replace(/ +/g, " ")';
const SORT = '.split(/^/m).sort().join("")';

describe("format", () => {
  test("joins the fix before verify, and what it does to other files does not", async () => {
    const task = spellingTask({ format: rewrite(SQUEEZE, "docs/a.md b.txt"), verify: "! grep '  ' $UNIT" });
    const { repo, result } = await run({ ...task, "b.txt": "a  b\n" }, calls(page("Read  the  guide.\n")));
    expect(result).toMatchObject({ problems: [], files: ["docs/a.md"] });
    expect([repo.read("docs/a.md"), repo.read("b.txt")]).toEqual(["Read the guide.\n", "a  b\n"]);
  });

  test.each([
    [
      "leaves untidy lines that the fix did not write",
      SQUEEZE,
      `A  b.\n${PAGE}`,
      "A  b.\nRead  the guide.\n",
      "A  b.\nRead the guide.\n",
    ],
    ["may move a line in a file that was in order", SORT, `B\nC\n${PAGE}`, "B\nC\nA guide.\n", "A guide.\nB\nC\n"],
    [
      "makes no half of a move in a file that was not",
      SORT,
      `B\nD\nC\nE\nF\n${PAGE}`,
      "B\nD\nC\nE\nF\nA guide.\n",
      "B\nD\nC\nE\nF\nA guide.\n",
    ],
  ])("%s", async (_, change, before, fixed, kept) => {
    const { repo } = await run(
      { ...spellingTask({ format: rewrite(change) }), "docs/a.md": before },
      calls(page(fixed)),
    );
    expect(repo.read("docs/a.md")).toBe(kept);
  });
});

describe("a verify that changes the fix's files", () => {
  test("has its mended text committed, once that has passed", async () => {
    const { repo } = await run(spellingTask({ verify: rewrite(SQUEEZE) }), calls(page("Read  the guide.\n")));
    expect(repo.read("docs/a.md")).toBe("Read the guide.\n");
  });

  test.each([
    ["never leaves them alone", "echo x >> $UNIT", /verify changed docs\/a.md while it ran/],
    ["removes them", "rm $UNIT", /verify changed docs\/a.md while it ran/],
    ["fails on what it made", `grep -q 'teh\\|  ' $UNIT; ${rewrite(SQUEEZE)}`, /verify failed/],
  ])("keeps nothing if it %s", async (_, verify, reason) => {
    const { repo, result } = await run(spellingTask({ verify, repairs: 0 }), calls(page("Read  the guide.\n")));
    expect(result.files).toEqual([]);
    expect(repo.openFindings()[0].notFixed).toMatch(reason);
  });
});

test("of the commands that findChecks finds, those that pass and change nothing are used, beside the tests", async () => {
  const found = {
    format: [rewrite(SQUEEZE), "echo x >> $UNIT"],
    checks: ["! grep -n yarn $UNIT", "false", "no-such-linter"],
  };
  const task = codeTask(`writes: "$UNIT", verify: "echo 3 passed", agent: { instructions: "Spell." },
    findChecks: () => (${JSON.stringify(found)})`);

  const bad = await run(task, calls(page("Read yarn guide.\n")));
  expect(bad.result.files).toEqual([]);
  expect(bad.repo.openFindings()[0].notFixed).toContain("1:Read yarn guide.");

  const { repo, result } = await run(task, calls(page("Read  the guide.\n")));
  expect(repo.read("docs/a.md")).toBe("Read the guide.\n");
  expect(repo.read(".ai-tasks/spelling/open.json")).toContain("echo 3 passed");
  expect(result.notes).toEqual([
    "Fixes are not formatted with `echo x >> $UNIT`: it changes the untouched files.",
    "Fixes do not have to pass `false`: it fails on the untouched files.",
    "Fixes do not have to pass `no-such-linter`: no-such-linter is not installed.",
  ]);
});

describe("what decides a fix's check", () => {
  const manifest = (scripts = {}, rest = {}) =>
    JSON.stringify({ scripts: { test: "sh scripts/check.sh", ...scripts }, ...rest });
  const PROJECT = { "package.json": manifest(), "scripts/check.sh": "! grep yarn docs/a.md\n" };
  const task = (writes: string[]) => spellingTask({ writes, verify: "npm test", repairs: 0 });

  test.each([
    ["turns the test script into true", write("package.json", manifest({ test: "true" })), 'script "test"'],
    [
      "adds a script that runs before it",
      write("package.json", manifest({ pretest: ": > scripts/check.sh" })),
      "pretest",
    ],
    ["empties the file that the script runs", write("scripts/check.sh", "\n"), "changed scripts/check.sh"],
    ["adds settings for a test runner", write(".mocharc.yml", "dry-run: true\n"), "settings in .mocharc.yml"],
  ])("is not for a fix that %s", async (_, change, reason) => {
    const { repo, result } = await run({ ...task(["**"]), ...PROJECT }, calls(page("Read yarn guide.\n"), change));
    expect(result.files).toEqual([]);
    expect(repo.openFindings()[0].notFixed).toContain(reason);
  });

  test("is not for a fix that gives npm another shell", async () => {
    // The agent's tools cannot write this file at all.
    const ownFix = codeTask(`writes: "**", verify: "npm test", repairs: 0, agent: { instructions: "Spell." },
      async fix({ repo }) {
        await repo.write("docs/a.md", "Read yarn guide.\\n");
        await repo.write(".npmrc", "script-shell=true\\n");
      }`);
    const { repo, result } = await run({ ...ownFix, ...PROJECT }, calls());
    expect(result.files).toEqual([]);
    expect(repo.openFindings()[0].notFixed).toContain("settings in .npmrc");
  });

  test.each([
    ["the rest of package.json", task(["**"]), manifest({ start: "node ." }, { dependencies: { a: "1" } })],
    ["a file that writes names", task(["docs/**", "package.json"]), manifest({ test: "true" })],
    ["anything, where there is no check", spellingTask({ writes: "**" }), manifest({ test: "true" })],
  ])("leaves a fix free to change %s", async (_, settings, changed) => {
    const { result } = await run({ ...settings, ...PROJECT }, calls(page(), write("package.json", changed)));
    expect(result.files).toEqual(["docs/a.md", "package.json"]);
  });
});

test("a program that verify lacks fails the run before any judging, and an idle run does not look for it", async () => {
  const project = (script: string) => ({ "package.json": JSON.stringify({ scripts: { test: script } }) });
  const { repo, model, result, again } = await run({
    ...spellingTask({ verify: "npm test" }),
    ...project("no-pnpm lint"),
  });
  expect(result).toMatchObject({
    code: 1,
    problems: [expect.stringContaining("verify needs no-pnpm, which was not found")],
  });
  expect(model.requests).toEqual([]);

  repo.commit(project("true"));
  expect((await again()).files).toEqual(["docs/a.md"]);
  repo.commit(project("no-pnpm lint"));
  expect(await again()).toMatchObject({ code: 0, problems: [] });
});

test("conventions reach only the fix conversation, once and cut short, and make no unit due", async () => {
  const text = `Prefer short words.\n${"More.\n".repeat(5000)}`;
  const task = spellingTask({ conventions: ["AGENTS.md", "CLAUDE.md"] });
  const repo = await createRepo({ ...task, "docs/a.md": PAGE, "AGENTS.md": text, "CLAUDE.md": text });
  const model = await startModel(proofreader());
  await repo.run({ model });

  const shown = model.requests.filter(({ system }) => system.includes("Prefer short words."));
  expect([...new Set(shown.map((request) => about(request).phase))]).toEqual(["fix"]);
  expect(shown[0].system.length).toBeLessThan(16_000);
  repo.commit({ "AGENTS.md": "Prefer long words.\n" });
  expect((await repo.run({ model })).units.judged).toBe(0);
});
