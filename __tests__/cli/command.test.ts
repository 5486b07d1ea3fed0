import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { type Options, parseOptions } from "../../src/runtime/option-table.js";
import { startModel } from "../support/model.js";
import { CLEAN_ENV, createRepo, product, Repo, scratchFolder } from "../support/repo.js";
import { proofreader, spellingTask } from "../support/spelling.js";

const LINKS = { "README.md": "# Home\n\n[a](Guide.md) and [b](gone.md)\n", "guide.md": "# Guide\n" };

test("help and the version need no repository", async () => {
  const nowhere = new Repo(scratchFolder());
  const [top, run, version] = await Promise.all(
    [["--help"], ["run", "-h"], ["--version"]].map((args) => nowhere.cli(args)),
  );
  expect([top.code, run.code, version.code]).toEqual([0, 0, 0]);
  for (const name of ["run", "status", "reject", "dismiss", "redo", "init", "test", "plan", "publish"])
    expect(top.stdout).toMatch(new RegExp(`^  ${name} `, "m"));
  expect(run.stdout).toMatch(/--dry-run[\s\S]*Examples:/);
  expect(version.stdout.trim()).toBe(JSON.parse(readFileSync("package.json", "utf8")).version);
});

test.each([
  [["--dryrun"], "Did you mean --dry-run?"],
  [["stats"], "There is no command stats."],
  [["--max-units", "0"], '--max-units must be a whole number above 0, not "0".'],
  [["reject", "abcdef"], "--reason"],
  [["help", "stats"], "There is no command stats."],
  [["status"], "is not in a git checkout"],
  [["--cwd", "missing"], "missing does not exist"],
])("%j fails with a message, and --json still prints one object", async (args, message) => {
  const { code, stdout, stderr } = await new Repo(scratchFolder()).cli([...args, "--json"]);
  expect(code).toBe(1);
  expect(JSON.parse(stdout)).toEqual({ ok: false, problems: [expect.stringContaining(message)], tasks: [] });
  expect(stderr).toContain(message);
  expect(stderr).not.toMatch(/^ +at /m);
});

test.each<[string, string, Options]>([
  ["task", " a, b\nc,", { tasks: ["a", "b", "c"] }],
  ["unit", "docs/*.{md,mdx},README.md", { units: ["docs/*.{md,mdx}", "README.md"] }],
  ["max-tokens", "1,000,000", { maxTokens: 1_000_000 }],
  ["max-cost", "$0.50", { maxCost: 0.5 }],
  ["shard", "2 / 4", { shard: { index: 2, count: 4 } }],
  ["api", " ", {}],
])("--%s %j is read as people mean it", (name, text, expected) => {
  expect(parseOptions(({ flag }) => ({ label: flag, text: flag === name ? text : undefined }))).toEqual(expected);
});

test.each([
  ["max-cost", "0,500"],
  ["max-cost", "1,500"],
  ["max-minutes", "1h"],
  ["shard", "5/4"],
  ["repeat", "Infinity"],
])("--%s %j is refused rather than guessed at", (name, text) => {
  expect(() => parseOptions(({ flag }) => ({ label: flag, text: flag === name ? text : undefined }))).toThrow(name);
});

test("--dry-run lists the due units with their reasons, needs no model and writes nothing", async () => {
  const repo = await createRepo({ ...spellingTask(), "docs/a.md": "Fine.\n", "docs/b.md": "Fine.\n" });
  await repo.run({ model: await startModel(proofreader()) });
  repo.commit({ "docs/b.md": "Now teh end.\n", "docs/c.md": "New.\n" });
  const { code, stdout } = await new Repo(scratchFolder()).cli(["--cwd", repo.path, "run", "--dry-run"]);
  expect(code).toBe(0);
  expect(stdout).toMatch(/changed +docs\/b\.md/);
  expect(stdout).toMatch(/new +docs\/c\.md/);
  expect(stdout).not.toContain("docs/a.md");
  expect(repo.git("status", "--porcelain", "--ignored")).toBe("");
});

test("in a pipe, progress is plain lines on standard error, and findings are no failure", async () => {
  const { code, stdout, stderr } = await (await createRepo(LINKS)).cli([]);
  expect(code).toBe(0);
  expect(stderr).toBe("broken-links: 2 of 2 units due\nbroken-links: README.md: 1 fixed, 1 open\n");
  expect(stdout).toMatch(/^✓ broken-links[\s\S]*README\.md:3 \w+ \[\w{12}\][\s\S]*see git diff/);
  expect(stdout).not.toContain("\x1b");
});

test("a unit that fails gives exit status 1, and what task code prints leaves --json whole", async () => {
  const judge =
    'judge({ unit }) { console.log("looking"); if (unit.key === "guide.md") throw new Error("No."); return []; }';
  const task = `export default { id: "own", ruleIds: ["A"], include: "*.md", ${judge} };`;
  const run = await (await createRepo({ ...LINKS, "ai-tasks/tasks/own/index.mjs": task })).run();
  expect(run).toMatchObject({
    code: 1,
    ok: false,
    units: { judged: 1, failed: 1 },
    problems: ["guide.md failed: No."],
  });
  expect(run.stderr).toContain("looking");
});

test.runIf(process.platform === "linux")("a terminal gets a live bar, with the units in progress", async () => {
  const judge = "judge: () => new Promise((done) => setTimeout(done, 400, []))";
  const task = `export default { id: "own", ruleIds: ["A"], include: "*.md", ${judge} };`;
  const repo = await createRepo({ ...LINKS, "ai-tasks/tasks/own/index.mjs": task });
  // util-linux's script gives the command a terminal.
  const { stdout, status } = spawnSync("script", ["-qec", 'stty cols 100 rows 30; "$NODE" "$PRODUCT"', "/dev/null"], {
    cwd: repo.path,
    env: { ...CLEAN_ENV, TERM: "xterm", NO_COLOR: "1", NODE: process.execPath, PRODUCT: product() },
    encoding: "utf8",
  });
  expect(status).toBe(0);
  expect(stdout).toMatch(/─ 0\/2[\s\S]*judging +guide\.md[\s\S]*✓ own/);
});
