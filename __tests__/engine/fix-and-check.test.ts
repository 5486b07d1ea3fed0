import { describe, expect, test } from "vitest";
import { call, calls, type ModelReply, say, startModel, submit } from "../support/model.js";
import { createRepo } from "../support/repo.js";
import { about, codeTask, judgedUnits, proofreader, proofreaderBut, spellingTask } from "../support/spelling.js";
import { needs } from "../support/tools.js";

const PAGE = "Read teh guide.\n";
const write = (path: string, content: string): [string, unknown] => ["write", { path, content }];
const good = write("docs/a.md", "Read the guide.\n");
const fixesWith = (reply: ModelReply) =>
  proofreaderBut(({ phase }, { turn }) => (phase === "fix" && turn === 0 ? reply : undefined));

describe("a fix is discarded, with the reason, and its finding stays open", () => {
  const LONG = `${PAGE}${"More.\n".repeat(30)}`;
  test.each([
    ["that changes nothing", {}, say("It is fine."), /changed nothing/],
    ["that leaves writes", {}, calls(good, write("docs/new.md", "Hello.\n")), /docs\/new.md, which is outside writes/],
    ["that changes the config", { writes: "**" }, calls(good, write("ai-tasks/targets/x.yml", "a: b\n")), /protected/],
    [
      "of too many files",
      { writes: "**", maxFixFiles: 1 },
      calls(good, write("b.md", "B.\n")),
      /2 files, and maxFixFiles is 1/,
    ],
    [
      "of too many lines",
      { maxFixLines: 5 },
      calls(write("docs/a.md", `${LONG.replace("teh", "the")}1\n2\n3\n4\n`)),
      /6 lines/,
    ],
    ["that loses most of a file", {}, calls(good), /removed 97% of docs\/a.md/],
    [
      "that removes a line under addOnly",
      { addOnly: true },
      calls(write("docs/a.md", LONG.replace("teh", "the"))),
      /may only add/,
    ],
    ["that settles no finding", {}, calls(write("docs/a.md", `${LONG}End.\n`)), /still has every finding/],
    [
      "that introduces a finding",
      {},
      calls(write("docs/a.md", LONG.replace("teh", "a wierd"))),
      /introduced a finding: TYPO "wierd"/,
    ],
    [
      "that fails verify",
      { verify: "grep -q teh $UNIT || { echo lost it; exit 3; }" },
      undefined,
      /exit status 3:\nlost it/,
    ],
  ])("%s", async (_name, settings, reply, reason) => {
    if (settings.verify) needs("bwrap");
    const repo = await createRepo({ ...spellingTask({ repairs: 0, ...settings }), "docs/a.md": LONG });

    const result = await repo.run({ model: await startModel(reply ? fixesWith(reply) : proofreader()) });

    expect(result).toMatchObject({ code: 0, fixes: { kept: 0, discarded: 1 }, findings: { open: 1 } });
    expect(repo.git("status", "--porcelain")).toBe("?? .ai-tasks/");
    expect(repo.openFindings()[0].notFixed).toMatch(reason);
    expect(repo.read(".ai-tasks/spelling/report.md")).toContain("The fix was discarded.");
  });
});

test("a refused fix goes back once with the end of the command's output, and starts from the untouched file", async () => {
  needs("bwrap");
  const verify = 'echo "$FILES" | grep -qx docs/a.md && ! grep -n yarn "$UNIT"';
  const repo = await createRepo({ ...spellingTask({ verify }), "docs/a.md": PAGE });
  const model = await startModel(
    proofreaderBut(({ phase }, { turn, prompt }) => {
      if (phase === "fix" && turn === 0 && !prompt.includes("1:Read yarn guide."))
        return calls(write("docs/a.md", "Read yarn guide.\n"));
    }),
  );

  expect(await repo.run({ model })).toMatchObject({
    problems: [],
    fixes: { kept: 1, discarded: 0 },
    usage: { requests: 6 },
  });
  expect(repo.read("docs/a.md")).toBe("Read the guide.\n");
});

test("where verify fails on the untouched files no fix is paid for, and they are made once it passes", async () => {
  needs("bwrap");
  const repo = await createRepo({ ...spellingTask({ verify: "test -f ready" }), "docs/a.md": PAGE, "docs/b.md": PAGE });
  const model = await startModel(proofreader());

  const first = await repo.run({ model });
  expect(first).toMatchObject({ code: 0, findings: { open: 2 }, usage: { requests: 2 } });
  expect(first.problems).toEqual([expect.stringMatching(/verify fails on the untouched files.*test -f ready/)]);

  repo.write({ ready: "" });
  expect(await repo.run({ model })).toMatchObject({ fixes: { kept: 2 }, usage: { requests: 6 } });
});

test("verify sees every fix kept so far, so of two that pass alone but not together one is kept", async () => {
  needs("bwrap");
  const repo = await createRepo({
    ...spellingTask({ verify: "grep -q teh docs/*.md", repairs: 0 }),
    "docs/a.md": PAGE,
    "docs/b.md": PAGE,
  });

  expect((await repo.run({ model: await startModel(proofreader()) })).fixes).toEqual({ kept: 1, discarded: 1 });
  expect([repo.read("docs/a.md"), repo.read("docs/b.md")].sort()).toEqual([PAGE, "Read the guide.\n"]);
});

test("what a second look finds outside the changed lines is recorded as open, and costs the fix nothing", async () => {
  const repo = await createRepo({ ...spellingTask(), "docs/a.md": `${PAGE}A wierd end.\n` });
  const missesOne = proofreader({ teh: "the" });
  const model = await startModel(
    proofreaderBut(({ text }, request) => (text.includes("teh") ? (missesOne(request) as ModelReply) : undefined)),
  );

  expect(await repo.run({ model })).toMatchObject({ fixes: { kept: 1 }, findings: { new: 2, open: 1 } });
  expect(repo.openFindings().filter(({ fix }) => !fix)).toMatchObject([{ quote: "wierd", line: 2 }]);
});

test("a fix that gives another unit a finding is discarded, and that unit's baseline does not move", async () => {
  const repo = await createRepo({
    ...spellingTask({ writes: "docs", repairs: 0 }),
    "docs/a.md": PAGE,
    "docs/b.md": "Fine.\n",
  });
  const model = await startModel(fixesWith(calls(good, write("docs/b.md", "Fine, but wierd.\n"))));

  await repo.run({ model, args: ["--unit", "docs/a.md"] });

  expect(repo.openFindings()[0].notFixed).toMatch(/introduced a finding in docs\/b.md/);
  expect(judgedUnits(model.requests)).toEqual(["docs/a.md", "docs/a.md", "docs/b.md"]);
  expect(Object.keys(repo.baseline())).toEqual(["docs/a.md"]);
});

test("a fix cut short by an error resumes next run with no second judging", async () => {
  const repo = await createRepo({ ...spellingTask(), "docs/a.md": PAGE });
  const broken = await startModel(fixesWith({ status: 400, body: { error: { message: "Not today." } } }));
  expect(await repo.run({ model: broken })).toMatchObject({ code: 1, findings: { open: 1 }, usage: { requests: 2 } });

  const model = await startModel(proofreader());
  expect(await repo.run({ model })).toMatchObject({ code: 0, fixes: { kept: 1 } });
  expect(model.requests.map((request) => about(request).phase)).toEqual(["fix", "fix", "judge"]);
});

test("a task without writes only reports", async () => {
  const repo = await createRepo({ ...spellingTask({ writes: [] }), "docs/a.md": PAGE });
  const model = await startModel(proofreader());

  expect(await repo.run({ model })).toMatchObject({ findings: { open: 1 }, usage: { requests: 1 } });
  expect(repo.read(".ai-tasks/spelling/report.md")).toContain(`[${repo.openFindings()[0].id}]`);
  expect(model.requests[0].tools).toEqual(["read", "grep", "find", "ls", "submit_result"]);
});

test("a judge that gives no valid result is corrected three times, and then its unit fails", async () => {
  const repo = await createRepo({ ...spellingTask(), "docs/a.md": PAGE });
  const model = await startModel(({ turn }) =>
    turn % 2 ? call("submit_result", "{") : submit({ findings: [{ ruleId: "OTHER", detail: "x" }] }),
  );

  expect(await repo.run({ model })).toMatchObject({ code: 1, units: { failed: 1, judged: 0 }, usage: { requests: 4 } });
  expect(repo.baseline()).toEqual({});
});

describe("a task's own hooks", () => {
  const JUDGE =
    'judge: ({ payload }) => payload.content.includes("teh") ? [{ ruleId: "TYPO", detail: "Typo.", quote: "teh", right: "the" }] : [],';
  const FIX =
    'async fix({ repo, unit, findings }) { await repo.write(unit.path, (await repo.read(unit.path)).replace("teh", findings[0].right)); },';

  test("may delete the unit, which then has no findings, and the next run is idle", async () => {
    const repo = await createRepo({
      ...codeTask(`${JUDGE} writes: "$UNIT", fix: ({ repo, unit }) => repo.remove(unit.path)`),
      "docs/a.md": PAGE,
    });

    expect((await repo.run()).fixes.kept).toBe(1);
    expect(repo.exists("docs/a.md")).toBe(false);
    repo.commit();
    await repo.run();
    expect(repo.git("status", "--porcelain")).toBe("");
  });

  test("may add to a fix in verify, but only within writes", async () => {
    const verify = (path: string) =>
      `${JUDGE} ${FIX} writes: ["$UNIT", "log.txt"], verify: ({ repo, files }) => repo.write("${path}", files.join())`;
    const [inside, outside] = [
      await createRepo(codeTask(verify("log.txt"))),
      await createRepo(codeTask(verify("other.txt"))),
    ];
    for (const repo of [inside, outside]) repo.write({ "docs/a.md": PAGE });

    expect((await inside.run()).files).toEqual(["docs/a.md", "log.txt"]);
    expect(inside.read("log.txt")).toBe("docs/a.md");
    expect((await outside.run()).fixes).toEqual({ kept: 0, discarded: 1 });
    expect(outside.read("docs/a.md")).toBe(PAGE);
  });

  test("may find the command to verify with, and only report where there is none", async () => {
    needs("bwrap");
    const find = 'findVerify: async ({ repo }) => ((await repo.exists("check.sh")) ? "sh check.sh" : undefined)';
    const files = { ...codeTask(`${JUDGE} ${FIX} writes: "$UNIT", ${find}`), "docs/a.md": PAGE };

    expect(await (await createRepo(files)).run()).toMatchObject({
      fixes: { kept: 0, discarded: 0 },
      notes: [expect.stringMatching(/only reported/)],
    });
    expect((await (await createRepo({ ...files, "check.sh": "grep -q teh docs/a.md" })).run()).fixes.discarded).toBe(1);
    expect((await (await createRepo({ ...files, "check.sh": "true" })).run()).fixes.kept).toBe(1);
  });

  test("that finds the command later has its open findings fixed then", async () => {
    needs("bwrap");
    const find = 'findVerify: async ({ repo }) => ((await repo.exists("check.sh")) ? "sh check.sh" : undefined)';
    const repo = await createRepo({ ...codeTask(`${JUDGE} ${FIX} writes: "$UNIT", ${find}`), "docs/a.md": PAGE });
    await repo.run();
    expect((await repo.run()).units.changed).toBe(0);

    repo.write({ "check.sh": "true" });

    expect((await repo.run()).fixes.kept).toBe(1);
  });
});

test("a unit whose file an earlier fix removed is skipped, and fails nothing", async () => {
  const task = codeTask(`concurrency: 1, writes: ["docs/**"],
    judge: ({ payload }) => (payload.content.includes("teh") ? [{ ruleId: "TYPO", detail: "Wrong." }] : []),
    async fix({ repo, unit }) { await repo.write(unit.path, "the"); await repo.remove("docs/b.md"); }`);
  const repo = await createRepo({ ...task, "docs/a.md": "teh", "docs/b.md": "Fine." });

  expect(await repo.run()).toMatchObject({ code: 0, units: { judged: 1, skipped: 1, left: 0 }, fixes: { kept: 1 } });
});
