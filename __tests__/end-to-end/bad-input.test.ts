import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { describe, expect, test } from "vitest";
import { filesBelow, useForge } from "../support/checkouts.js";
import { night } from "../support/hosted.js";
import { startModel } from "../support/model.js";
import { createRepo, scratchFolder } from "../support/repo.js";
import { proofreader, spellingTask } from "../support/spelling.js";

const forge = useForge();
const PAGES = { "docs/a.md": "Read teh guide.\n", "docs/b.md": "Fine.\n" };
// Whatever the input, a run has to get by on this much memory.
const env = { NODE_OPTIONS: "--max-old-space-size=256" };

/** Runs a task for each case at once, and expects each to fail alone, with its message. */
async function expectFailures(cases: [files: (id: string) => object, message: string | RegExp][], more = {}) {
  const ids = cases.map((_, index) => `t${String(index).padStart(2, "0")}`);
  const files = Object.assign({}, ...cases.map(([filesFor], index) => filesFor(ids[index])));
  const repo = await createRepo({ ...PAGES, ...spellingTask({ writes: [] }, "sound"), ...files, ...more });
  const run = await repo.run({ model: await startModel(proofreader()), env });
  const said = Object.fromEntries(run.tasks.map(({ task, problems }) => [task, problems.join("\n")]));
  for (const [index, [, message]] of cases.entries()) expect.soft(said[ids[index]]).toMatch(message);
  expect(Object.values(said).join("\n")).not.toMatch(/\n\s+at /);
  expect([run.code, said.sound, repo.openFindings("sound").length]).toEqual([1, "", 1]);
  return repo;
}

describe("state that cannot be read", () => {
  const CONFLICT = '{\n<<<<<<< HEAD\n  "a": "1"\n=======\n  "a": "2"\n>>>>>>> side\n}\n';
  const spoilt = (files: object) => (id: string) => ({
    ...spellingTask({}, id),
    ...Object.fromEntries(Object.entries(files).map(([name, text]) => [`.ai-tasks/${id}/${name}`, text])),
  });

  test("fails its task with the cause, and is neither replaced nor started afresh", async () => {
    const repo = await expectFailures([
      [spoilt({ "baseline.json": '{\n  "docs/a.md": "12' }), /t00\/baseline.json is not a valid state file/],
      [spoilt({ "baseline.json": "" }), "it is empty"],
      [spoilt({ "baseline.json": "[]" }), "it must be an object"],
      [spoilt({ "baseline.json": "null" }), "it must be an object"],
      [spoilt({ "baseline.json": '{"docs/a.md": 1}' }), "the hash of docs/a.md must be a string"],
      [spoilt({ "baseline.json": CONFLICT }), "merge conflict marker"],
      [spoilt({ "baseline.json": "version https://git-lfs.github.com/spec/v1\n" }), "Git LFS pointer"],
      [spoilt({ "baseline.json": Buffer.from("{}", "utf16le") }), "Save it as UTF-8"],
      [spoilt({ "open.json": '[{"id": "1"}]' }), /open.json is not a valid state file: 0.fingerprint/],
      [spoilt({ "open.json": `${"[".repeat(100_000)}${"]".repeat(100_000)}` }), /open.json is not a valid state file/],
      [spoilt({ "ledger.json": CONFLICT }), "merge conflict marker"],
      [spoilt({ "ledger.json": "{}" }), /ledger.json is not a valid state file: version/],
      [spoilt({ "ledger.json": '{"version": 3}', "baseline.json": "[]" }), /newer ai-tasks \(format 3.*Upgrade/],
      [spoilt({ "decisions/a.yml": "<<<<<<< HEAD\nunit: a\n=======\n>>>>>>> side\n" }), /a.yml:1 .*conflict marker/],
    ]);
    expect(repo.git("status", "--porcelain")).toBe("?? .ai-tasks/sound/");
  });

  test("on the base stops a published run before any request or push", async () => {
    const hosted = await forge.create({ ...PAGES, ...spoilt({ "ledger.json": '{"version": 3}' })("spelling") });
    const [model, before] = [await startModel(proofreader()), filesBelow(hosted.folder)];
    expect(await night(hosted, { model })).toMatchObject({
      code: 1,
      problems: [expect.stringContaining("newer ai-tasks")],
    });
    expect([model.requests, filesBelow(hosted.folder)]).toEqual([[], before]);
  });
});

test("settings beyond a limit fail their task within the memory cap, and those just inside it load", async () => {
  const task = (lines: string) => (id: string) => ({
    [`ai-tasks/tasks/${id}/task.md`]: `---\ninclude: docs/a.md\nrules: TYPO\n${lines}\n---\nLook.\n`,
  });
  const doubling = (wrap: (aliases: string) => string) =>
    Array.from({ length: 40 }, (_, at) => `  k${at + 1}: &k${at + 1} ${wrap(`[*k${at}, *k${at}]`)}`).join("\n");
  const keys = (count: number) => Array.from({ length: count }, (_, at) => `  k${at}: 1\n`).join("");
  await expectFailures([
    [task(`defaultOptions:\n  k0: &k0 [x]\n${doubling((list) => list)}`), "over 100,000 values"],
    [task(`defaultOptions:\n  k0: &k0 { a: b }\n${doubling((list) => `{ <<: ${list} }`)}`), "over 100,000 values"],
    [task("defaultOptions: &self { again: *self }"), "over 100,000 values"],
    [task(`defaultOptions: { a: &a x, b: [${"*a, ".repeat(1001)}] }`), "over 1,000 aliases"],
    [task(`defaultOptions: { a: ${"[".repeat(200)}${"]".repeat(200)} }`), "more than 100 levels"],
    [task(`defaultOptions: { a: ${"[".repeat(120_000)}`), "more than 100 levels"],
    [task(`defaultOptions: { a: [${",".repeat(120_000)}] }`), "not valid YAML"],
    [task(`title: ${"a".repeat(2 ** 17)}`), "over 128 KiB"],
    [task(`exclude: ${"a".repeat(5000)}`), "over 4096 characters"],
    [task(`defaultOptions:\n${keys(10_000)}`), /^$/],
  ]);
});

describe("task code", () => {
  const code =
    (hooks: string, before = "") =>
    (id: string) => ({
      [`ai-tasks/tasks/${id}/index.js`]: `${before}
export default { id: "${id}", ruleIds: ["A"], include: "docs/a.md", hookTimeout: 2, judge: () => [], ${hooks} };`,
    });
  const found = 'writes: "$UNIT", judge: () => [{ ruleId: "A", detail: "Wrong." }]';

  test("that throws, hangs or returns nonsense fails its own task, and no unit is taken as clean", async () => {
    const repo = await expectFailures([
      [code('prepare() { throw new Error("boom"); }'), "prepare failed: boom"],
      [code("scope: () => 5"), "scope must return an array of units, but returned 5"],
      [code('scope: () => [{ key: "a" }, { key: "a" }]'), 'the key "a" twice'],
      [code('scope: () => [{ key: "a", path: "../a" }]'), "../a is outside"],
      [code("contentHash: () => undefined"), "contentHash must return a string"],
      [code("judge() { throw null; }"), "docs/a.md failed: null"],
      [code("judge() {}"), /judge must return/],
      [code("judge: () => [null]"), /docs\/a.md failed: .*judge/],
      [code('judge: () => [{ ruleId: "B", detail: "x" }]'), /docs\/a.md failed: .*"?B"?/],
      [code("judge: function again() { return again(); }"), "call stack"],
      [code("judge: () => new Promise(() => setInterval(() => {}, 100))"), "judge did not finish within 2 seconds"],
      [
        code(`${found}, fix: () => new Promise(() => setInterval(() => {}, 100))`),
        "fix did not finish within 2 seconds",
      ],
      [code("", "await new Promise(() => {});"), "It never finished loading"],
      [code("judge() { throw Object.create(null); }"), "docs/a.md failed: "],
      [code('scope: () => [{ key: "a" }], payload() { const a = {}; a.a = a; return a; }'), "refers to itself"],
    ]);
    for (const id of ["t04", "t05", "t06", "t07", "t08", "t09", "t10"]) expect(repo.baseline(id)).toEqual({});
  });

  test.each([
    ["waits for nothing at all", "hookTimeout: 600, judge: () => new Promise(() => {})", "nothing settles"],
    ["throws from a timer", 'judge: () => new Promise(() => setTimeout(() => { throw new Error("late"); }))', "late"],
    ["ends the process with status 0", "judge: () => process.exit(0)", "Task code ended the process"],
  ])("that %s fails the run", async (_, hooks, message) => {
    const repo = await createRepo({ ...PAGES, ...code(hooks)("task") });
    const { code: status, stdout, stderr } = await repo.cli(["run"], { env });
    expect([status, stdout + stderr]).toEqual([1, expect.stringContaining(message)]);
  });

  test("that never pauses is ended, with the cause", () => {
    const outfile = join(scratchFolder(), "stall.mjs");
    const contents = `import { guardAgainstStall } from "./src/config/endless-loop-guard.ts";
      guardAgainstStall({ hint: 1, limit: 2 });
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);`;
    buildSync({ stdin: { contents, resolveDir: "." }, bundle: true, platform: "node", format: "esm", outfile });
    const { signal, stderr } = spawnSync(process.execPath, [outfile], { encoding: "utf8", timeout: 60_000 });
    expect([signal, stderr]).toEqual(["SIGKILL", expect.stringMatching(/Ctrl-C has no effect[\s\S]*endless loop/)]);
  });
});
