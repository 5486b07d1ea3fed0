import { spawn } from "node:child_process";
import { readdirSync, symlinkSync } from "node:fs";
import { hostname } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, onTestFinished, test } from "vitest";
import { writeTogether } from "../../../src/delivery/local/write-together.js";
import { filesBelow, gate } from "../../support/checkouts.js";
import { startModel } from "../../support/model.js";
import { createRepo, parseRun, Repo, scratchFolder } from "../../support/repo.js";
import { about, judgedUnits, proofreader, spellingTask } from "../../support/spelling.js";

const START = {
  ...spellingTask({ concurrency: 1 }),
  "docs/a.md": "Read teh guide.\n",
  "docs/b.md": "A wierd page.\n",
  "docs/z.md": "Fine.\n",
};

/** A proofreader that does this when it is first asked about the last page, by when both fixes are in the journal. */
function modelThat(act: () => unknown) {
  const honest = proofreader();
  let acted = false;
  return startModel(async (request) => {
    if (about(request).unit === "docs/z.md" && !acted) {
      acted = true;
      await act();
    }
    return honest(request);
  });
}

const ownFolder = (repo: Repo) =>
  `.git/${readdirSync(join(repo.path, ".git")).find((name) => name.startsWith("ai-tasks-"))}`;

async function killedRun() {
  const repo = await createRepo(START);
  const model = await modelThat(() => run.child.kill("SIGKILL"));
  const run = repo.start(["run"], { model });
  await run.done;
  model.requests.length = 0;
  return { repo, model, journal: `${ownFolder(repo)}/journal.jsonl` };
}

describe("during a local run", () => {
  test("a file that a person saves keeps their text, the other fix arrives, and the next run takes the unit again", async () => {
    const repo = await createRepo(START);
    const model = await modelThat(() => repo.write({ "docs/a.md": "Read teh guide, twice.\n" }));

    expect(await repo.run({ model })).toMatchObject({
      code: 0,
      files: ["docs/b.md"],
      notes: [expect.stringContaining("1 fix was left out")],
    });
    expect([repo.read("docs/a.md"), repo.read("docs/b.md")]).toEqual(["Read teh guide, twice.\n", "A weird page.\n"]);
    expect(await repo.run({ model })).toMatchObject({ units: { judged: 1 }, files: ["docs/a.md"] });
    expect(repo.read("docs/a.md")).toBe("Read the guide, twice.\n");
  });

  test("a file that a person deletes stays deleted, and a decision that they write stays too", async () => {
    const repo = await createRepo(START);
    const decision = {
      ".ai-tasks/spelling/decisions/mine.yml": "unit: docs/b.md\nrule: TYPO\nquote: wierd\nreason: A name.\n",
    };
    const model = await modelThat(() => repo.write({ "docs/a.md": null, ...decision }));
    expect(await repo.run({ model })).toMatchObject({ code: 0, files: [] });
    expect([repo.exists("docs/a.md"), repo.read("docs/b.md")]).toEqual([false, START["docs/b.md"]]);
    expect([repo.read(Object.keys(decision)[0])]).toEqual(Object.values(decision));
  });

  test("a folder that becomes a link is not written through", async () => {
    const [repo, outside] = [await createRepo(START), new Repo(scratchFolder())];
    outside.write({ "a.md": START["docs/a.md"] });
    const model = await modelThat(() => {
      repo.write({ docs: null });
      symlinkSync(outside.path, join(repo.path, "docs"));
    });
    expect(await repo.run({ model })).toMatchObject({ code: 0, files: [] });
    expect(outside.read("a.md")).toBe(START["docs/a.md"]);
  });

  test("a second run of the task is refused, while a dry run and another task go ahead", async () => {
    const repo = await createRepo({ ...START, ...spellingTask({ include: "docs/b.md", writes: [] }, "other") });
    const [held, released] = [gate(), gate()];
    const model = await modelThat(() => {
      held.open();
      return released.opened;
    });
    const first = repo.start(["run", "--json", "--task=spelling"], { model });
    await held.opened;

    const [second, dry] = await Promise.all([
      repo.run({ model }),
      repo.run({ args: ["--task=spelling", "--dry-run"] }),
    ]);
    released.open();

    expect(second).toMatchObject({ code: 1, problems: [expect.stringContaining(`process ${first.child.pid}`)] });
    expect(second.tasks).toMatchObject([
      { task: "other", units: { judged: 1 } },
      { task: "spelling", units: { judged: 0 } },
    ]);
    expect(dry.due).toEqual([{ unit: "docs/z.md", reason: "new" }]);
    expect(parseRun(await first.done)).toMatchObject({ code: 0, fixes: { kept: 2 } });
  });
});

test("a save in the middle of writing keeps the person's text, and puts the other files back", () => {
  const folder = new Repo(scratchFolder());
  folder.write({ "a.md": "old", "b.md": "saved just now" });
  const file = (text: string) => ({ bytes: Buffer.from(text), mode: 0o644 });
  const writes = [
    { path: "a.md", was: file("old"), now: file("new") },
    { path: "new/c.md", was: null, now: file("new") },
    { path: "b.md", was: file("old"), now: file("new") },
  ];
  expect(writeTogether(folder.path, join(folder.path, "undo"), writes, () => expect.unreachable())).toBe(false);
  expect([readdirSync(folder.path), folder.read("a.md"), folder.read("b.md")]).toEqual([
    ["a.md", "b.md"],
    "old",
    "saved just now",
  ]);
});

describe("after a kill", () => {
  test("the working tree is untouched, and the next run delivers the journal although its last line is cut off", async () => {
    const { repo, model, journal } = await killedRun();
    expect(repo.git("status", "--porcelain")).toBe("");
    repo.write({ [journal]: `${repo.read(journal)}{"version":1,"chan` });
    expect(await repo.run({ model })).toMatchObject({ problems: [], files: ["docs/a.md", "docs/b.md"] });
    expect(judgedUnits(model.requests)).toEqual(["docs/z.md"]);
    expect(repo.exists(journal)).toBe(false);
  });

  test.each([
    ["broken", (text: string) => `garbage\n${text}`, /Line 1 of .*journal.jsonl is not a step/],
    ["newer", (text: string) => text.replaceAll('"version":2', '"version":3'), /newer ai-tasks/],
  ])("a %s journal is an error, and is kept", async (_, spoil, message) => {
    const { repo, model, journal } = await killedRun();
    const spoilt = spoil(repo.read(journal));
    repo.write({ [journal]: spoilt });
    expect(await repo.run({ model })).toMatchObject({ code: 1, problems: [expect.stringMatching(message)] });
    expect([repo.read(journal), model.requests]).toEqual([spoilt, []]);
  });

  test("the next run removes the temporary folder that the killed one left", async () => {
    const [repo, env] = [await createRepo(START), { TMPDIR: scratchFolder() }];
    const model = await modelThat(() => run.child.kill("SIGKILL"));
    const run = repo.start(["run"], { model, env });
    await run.done;
    const left = () => readdirSync(env.TMPDIR).filter((name) => name.startsWith("ai-tasks"));
    expect(left()).toHaveLength(1);
    await repo.run({ model, env });
    expect(left()).toEqual([]);
  });

  test("a lock whose process id another program has got since does not hold the next run up", async () => {
    const { repo, model } = await killedRun();
    const other = spawn("sleep", ["600"]);
    onTestFinished(() => void other.kill());
    repo.write({ [`${ownFolder(repo)}/lock`]: `${other.pid} 1 ${hostname()}` });
    expect((await repo.run({ model })).problems).toEqual([]);
  });

  test("in the middle of writing, a person's edit of a file that was written already stays", async () => {
    const model = await startModel(proofreader());
    const log = new Repo(scratchFolder());
    const runTo = (repo: Repo, moment: number) => {
      const preload = pathToFileURL(resolve("__tests__/support/kill-at.mjs"));
      const env = { NODE_OPTIONS: `--import=${preload}`, KILL_LOG: join(log.path, "moments"), KILL_AT: `${moment}` };
      return repo.cli(["run"], { model, env });
    };
    await runTo(await createRepo(START), -1);
    const repo = await createRepo(START);
    await runTo(repo, log.read("moments").split("\n").indexOf("half of writeFileSync .b.md.ai-tasks-new"));
    expect(repo.git("status", "--porcelain")).toBe(" M docs/a.md\n?? docs/.b.md.ai-tasks-new");
    repo.write({ "docs/a.md": "Read the guide, twice.\n" });

    expect(await repo.run({ model })).toMatchObject({ problems: [], files: ["docs/b.md"] });

    expect(repo.read("docs/a.md")).toBe("Read the guide, twice.\n");
    expect(Object.keys(filesBelow(join(repo.path, "docs")))).toEqual(["a.md", "b.md", "z.md"]);
  });
});

test("two tasks that fix the same file both deliver, the second on top of the first", async () => {
  const repo = await createRepo({
    ...spellingTask({}, "one", "Report only teh."),
    ...spellingTask({}, "two"),
    "docs/a.md": "Read teh guide.\nA wierd page.\n",
  });
  const [first, second] = [proofreader({ teh: "the" }), proofreader({ wierd: "weird" })];
  const model = await startModel((request) => (request.system.includes("only teh") ? first : second)(request));
  const run = await repo.run({ model });
  expect(run.tasks).toMatchObject([1, 2].map(() => ({ fixes: { kept: 1 }, problems: [], notes: [] })));
  expect(repo.read("docs/a.md")).toBe("Read the guide.\nA weird page.\n");
});
