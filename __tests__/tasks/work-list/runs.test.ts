import { expect, test } from "vitest";
import { call, type ModelReply, say, startModel, submit } from "../../support/model.js";
import { createRepo } from "../../support/repo.js";
import { needs } from "../../support/tools.js";
import { conversations, itemOf, type Worker, worker, writing } from "../../support/work-list.js";

const ITEMS = ".tasks/move/items.md";
const args = ["--task", "work-list"];

/** Each is an id and its tags. The item is done when `src/<id>/done.txt` says so. */
function planOf(items: string[], settings = {}) {
  const lines = items.map((item) =>
    item.replace(
      /^(\S+)(.*)/,
      (_, id, tags) =>
        `- [ ] ${id} — Do ${id}. Done when: ${id} is done.${tags.includes("areas") ? "" : ` [areas: src/${id}]`}${tags}\n`,
    ),
  );
  return {
    [ITEMS]: lines.join(""),
    ".tasks/move/task.json": JSON.stringify({ allowedPaths: ["src"], ...settings }, null, 2),
    "src/keep.txt": "",
  };
}

const finish = (id: string) => writing({ [`src/${id}/done.txt`]: `${id} is done\n` });

function start(
  work: (...given: Parameters<Worker["work"]>) => ModelReply[] | undefined | Promise<ModelReply[] | undefined> = () =>
    undefined,
  more: Partial<Worker> = {},
) {
  return startModel(
    worker({
      judge: (id) => ({
        pattern: `^${id} is done$`,
        missing: (found) => (found.includes("done.txt") ? [] : [`${id} is missing.`]),
      }),
      work: async (id, ...rest) => (await work(id, ...rest)) ?? [finish(id)],
      ...more,
    }),
  );
}

test("items start after those they name, longest chain first, and see the brief and themselves alone", async () => {
  const plan = planOf(["A1", "B1", "B2 [after: B1]", "B3 [after: B2] [model: large] [thinking: high]"], {
    parallel: 1,
  });
  const repo = await createRepo({
    ...plan,
    ".tasks/move/brief.md": "The brief.\n",
    ".tasks/move/rules.md": "The rules.\n",
  });
  const model = await start();

  expect(await repo.run({ model, args })).toMatchObject({
    problems: [],
    notes: [],
    fixes: { kept: 4 },
    units: { inScope: 4, judged: 4, left: 0 },
  });

  expect(conversations(model.requests, "Do")).toEqual(["B1", "B2", "A1", "B3"]);
  expect(repo.read(ITEMS)).toBe(plan[ITEMS].replaceAll("[ ]", "[x]"));
  for (const request of model.requests) {
    const { id } = itemOf(request);
    expect(request.system).toMatch(/The brief\.[\s\S]*The rules\./);
    expect(
      JSON.stringify(request.body)
        .match(/Do [AB]\d\./g)
        ?.filter((text) => text !== `Do ${id}.`),
    ).toEqual([]);
    expect([request.body.model, request.body.reasoning_effort]).toEqual(
      id === "B3" ? ["large", "high"] : ["scripted", undefined],
    );
  }
  repo.commit();
  expect(await repo.run({ args })).toMatchObject({ code: 0, notes: [], progress: Array(4).fill({ status: "done" }) });
  expect(repo.git("status", "--porcelain")).toBe("");
});

test("items whose areas overlap never run together, and others do", async () => {
  const repo = await createRepo(
    planOf(["A1 [areas: src/app]", "A2 [areas: ./src/app/pages/**]", "A3 [areas: src/apple]"]),
  );
  const waiting: (() => void)[] = [];
  const model = await start(async (id, _attempt, { turn }) => {
    if (turn > 0 || id === "A2") return undefined;
    await new Promise<void>((go) => {
      if (waiting.push(go) === 2) for (const each of waiting) each();
    });
  });

  expect((await repo.run({ model, args })).fixes.kept).toBe(3);

  const ids = model.requests.map((request) => itemOf(request).id);
  expect(ids.indexOf("A2")).toBeGreaterThan(ids.lastIndexOf("A1"));
});

test("the agent can neither read nor change the plan, nor leave allowedPaths, and what comes after a failed item waits", async () => {
  const repo = await createRepo(planOf(["A1", "A2", "A3 [after: A1]", "A4 [after: A3]"]));
  const model = await start((id) => [
    call("read", { path: ITEMS }),
    writing({ [id === "A1" ? ".tasks/move/task.json" : "other.txt"]: "{}" }),
    finish(id),
  ]);

  const result = await repo.run({ model, args });

  expect(result).toMatchObject({
    code: 0,
    fixes: { kept: 0, discarded: 2 },
    units: { left: 2 },
    notes: ["A3 waits for A1.", "A4 waits for A1."],
  });
  expect(model.requests.find((request) => itemOf(request).verb === "Do" && request.turn === 1)?.results[0]).toMatch(
    /not for you/,
  );
  expect(repo.git("status", "--porcelain")).toBe("?? .ai-tasks/");
  expect(repo.read(".ai-tasks/work-list/report.md")).toContain("`A4` Do A4 (waits for `A1`)");
  expect(await repo.run({ args })).toMatchObject({ code: 0, usage: { requests: 0 } });
});

test("five failed items in a row stop the run", async () => {
  const repo = await createRepo(planOf(["A1", "A2", "A3", "A4", "A5", "A6", "A7"], { parallel: 1 }));

  const result = await repo.run({ model: await start(() => []), args });

  expect(result).toMatchObject({
    code: 1,
    fixes: { discarded: 5 },
    units: { left: 2 },
    problems: [expect.stringMatching(/5 units in a row failed/)],
  });
});

test("a check that already fails refuses the plan before any request, naming its line", async () => {
  needs("bwrap");
  const repo = await createRepo(planOf(["A1"], { checks: ["true", "echo broken; false"] }));
  const model = await start();

  expect(await repo.run({ model, args })).toMatchObject({
    code: 1,
    problems: [expect.stringMatching(/task.json:7: This check fails[\s\S]*broken/)],
  });
  expect(model.requests).toEqual([]);
});

test("NEEDS gets the next level that fits, and so does a fix that was merely too large", async () => {
  const repo = await createRepo(planOf(["A1", "A2"]));
  const many = (id: string, count: number) =>
    writing(Object.fromEntries(Array.from({ length: count }, (_, at) => [`src/${id}/${at}.txt`, "x\n"])));
  const model = await start((id, _attempt, { prompt }) => {
    if (id === "A2") return [many(id, 6), finish(id)];
    return prompt.includes("at most 40 files")
      ? [many(id, 19), finish(id)]
      : [many(id, 1), say("NEEDS: 20 files, 900 lines")];
  });

  expect(await repo.run({ model, args })).toMatchObject({ problems: [], fixes: { kept: 2 }, findings: { open: 0 } });
  expect(repo.read(ITEMS)).toMatch(/\[x\] A1 .*\[files=40 lines=1500\]\n.*\[x\] A2 .*\[files=15 lines=600\]\n/);
});

test("a blocked item is tried once more after the other work, then waits for its answer", async () => {
  const repo = await createRepo(planOf(["A1", "A2", "A3 [after: A2]"]));
  const model = await start((id, _attempt, { prompt }) =>
    id === "A1" && !prompt.includes("Use blue.") ? [finish(id), say("BLOCKED: Which colour?")] : undefined,
  );

  expect(await repo.run({ model, args })).toMatchObject({
    code: 0,
    fixes: { kept: 2, discarded: 0 },
    findings: { open: 1 },
  });
  expect(conversations(model.requests, "Do").slice(2)).toEqual(["A3", "A1"]);
  expect(repo.exists("src/A1")).toBe(false);
  expect(repo.read(".ai-tasks/work-list/report.md")).toContain("BLOCKED: Which colour?");
  expect((await repo.run({ args })).units.changed).toBe(0);

  expect((await repo.cli(["redo", "A1", "--note", "Use blue."])).code).toBe(0);
  expect(await repo.run({ model, args })).toMatchObject({ fixes: { kept: 1 }, findings: { open: 0 } });
});

test("a check passes with no change, runs again when what it covers changes, and adds items for two rounds at most", async () => {
  const repo = await createRepo(planOf(["V1 [areas: src] [check]"]));
  let gaps: string[] = [];
  const model = await start(undefined, {
    judge: (id) => ({
      pattern: `^${id} is done$`,
      missing: (found) => (id === "V1" ? gaps : found.includes("done.txt") ? [] : ["Missing."]),
    }),
  });
  expect(await repo.run({ model, args })).toMatchObject({ fixes: { kept: 0 }, progress: [{ status: "done" }] });
  expect(repo.git("diff", "--name-only")).toBe(ITEMS);
  repo.write({ "elsewhere.txt": "New.\n" });
  expect((await repo.run({ args })).units.changed).toBe(0);

  gaps = ["One is left."];
  repo.write({ "src/keep.txt": "Changed.\n" });
  const { progress } = await repo.run({ model, args });

  expect(progress.map(({ key, status }) => `${key} ${status}`)).toEqual([
    "V1.1 done",
    "V1.2 done",
    "V1 needs a person",
  ]);
  expect(repo.read(ITEMS)).toMatch(
    /^- \[x\] V1.1 — Close a gap that V1 found. One is left.[\s\S]*- \[ \] V1 .*\[after: V1.1, V1.2\] \[rounds=2\]\n$/,
  );
  expect((await repo.run({ args })).units.changed).toBe(0);
});

test("rejecting an item takes back its change and its tick, and it is not done again", async () => {
  const repo = await createRepo(planOf(["A1", "A2", "A3 [after: A1]"]));
  const model = await start();
  await repo.run({ model, args: [...args, "--max-units", "2"] });

  expect((await repo.cli(["reject", "A1", "--reason", "We keep it."])).code).toBe(0);
  const result = await repo.run({ model, args });

  expect(result.progress.map(({ status }) => status)).toEqual(["rejected", "done", "waiting"]);
  expect(repo.read(ITEMS).match(/\[.\]/g)).toEqual(["[ ]", "[x]", "[ ]"]);
  expect([repo.exists("src/A1"), repo.exists("src/A2")]).toEqual([false, true]);
});

test("a later item may remove what an earlier one added", async () => {
  const repo = await createRepo({ ...planOf(["A1", "A2 [after: A1]"]), "src/api.txt": "one\ntwo\n" });
  const model = await start((id) => [
    writing({ "src/api.txt": id === "A1" ? "one\nshim\ntwo\n" : "one\ntwo\n" }),
    finish(id),
  ]);

  expect((await repo.run({ model, args })).fixes).toEqual({ kept: 2, discarded: 0 });
});

test("one instance runs several plans under keys that tell them apart", async () => {
  const other = Object.entries(planOf(["A1"])).map(([path, text]) => [path.replace("move", "other"), text]);
  const repo = await createRepo({ ...planOf(["A1"]), ...Object.fromEntries(other) });

  expect((await repo.run({ args: [...args, "--dry-run"] })).due.map(({ unit }) => unit)).toEqual([
    "move/A1",
    "other/A1",
  ]);
});

test("plan drafts a list with read-only tools, keeps the checks that pass, overwrites nothing and starts nothing", async () => {
  needs("bwrap");
  const repo = await createRepo(planOf(["A1"]));
  const item = (id: string, after: string[], check = false) => ({
    id,
    work: `Do ${id}`,
    doneWhen: `${id} is done`,
    areas: ["src"],
    after,
    check,
  });
  const draft = (after: string) => ({
    slug: "move",
    brief: "Why.",
    rules: ["Be brief."],
    allowedPaths: ["src"],
    checks: ["test -f src/keep.txt", "exit 4"],
    items: [item("B01", []), item("V01", [after], true)],
    questions: [{ question: "Keep the old name", recommended: "Answer: no." }],
  });
  const model = await startModel(({ turn }) => submit(draft(turn === 0 ? "B99" : "*")));

  const { code, stdout, stderr } = await repo.cli(["plan", "Move it all"], { model });

  expect(code, stderr).toBe(0);
  expect(model.requests[0].tools).toEqual(["read", "grep", "find", "ls", "submit_result"]);
  expect(model.requests[1].results[0]).toMatch(/V01 comes after B99/);
  expect(stdout).toMatch(/Drafted 2 items in .tasks\/move-2[\s\S]*Left out, because `exit 4` failed/);
  expect(repo.git("status", "--porcelain")).toBe("?? .tasks/move-2/");
  expect(JSON.parse(repo.read(".tasks/move-2/task.json")).checks).toEqual(["test -f src/keep.txt"]);

  const dryRun = () => repo.run({ args: [...args, "--dry-run"] });
  expect((await dryRun()).problems).toEqual([
    expect.stringMatching(/move-2\/questions.md:5: This question has no answer/),
  ]);
  repo.write({
    ".tasks/move-2/questions.md": repo
      .read(".tasks/move-2/questions.md")
      .replace("\nAnswer:", "\nAnswer: as recommended"),
  });
  expect((await dryRun()).due).toHaveLength(3);
});

test("an item that fails on its second turn gets no third, though another was ticked meanwhile", async () => {
  const repo = await createRepo(planOf(["A1", "B1", "B2 [after: B1]"]));
  const reached = new Map<string, () => void>();
  const [raised, ticked] = ["A1", "B2"].map((id) => new Promise<void>((go) => reached.set(id, go)));
  const model = await start(async (id, attempt) => {
    if (id === "A1" && attempt === 0) return [say("NEEDS: 10 files")];
    reached.get(id)?.();
    await (id === "A1" ? ticked : raised);
    return id === "A1" ? [] : undefined;
  });

  expect((await repo.run({ model, args })).fixes).toEqual({ kept: 2, discarded: 1 });

  // The request for more room, the try and its repair.
  expect(conversations(model.requests, "Do").filter((id) => id === "A1")).toHaveLength(3);
});

test("a rejected check that is reworded and passes holds up nothing", async () => {
  const repo = await createRepo(planOf(["V1 [check] [rounds=2]", "A1 [after: V1]"]));
  await repo.run({ model: await start(), args });
  await repo.cli(["reject", "V1", "--reason", "It asks too much.", ...args]);
  repo.write({ [ITEMS]: repo.read(ITEMS).replace("V1 is done", "less is done"), "src/V1/done.txt": "V1 is done\n" });

  expect(await repo.run({ model: await start(), args })).toMatchObject({ progress: Array(2).fill({ status: "done" }) });
});

test("an item for a check's gap may remove what an earlier item added", async () => {
  const repo = await createRepo({ ...planOf(["A1", "V1 [areas: src] [after: *] [check]"]), "src/a.js": "a\nb\n" });
  const model = await start((id) => [writing({ "src/a.js": id === "A1" ? "a\nthe shim\nb\n" : "a\nb\n" })], {
    judge: (id) => ({ pattern: "shim", missing: (found) => (found.includes("a.js") === (id === "A1") ? [] : ["No."]) }),
  });

  expect(await repo.run({ model, args })).toMatchObject({ fixes: { kept: 2, discarded: 0 }, units: { left: 0 } });
});

test("the answer to a blocked item reaches the parts that it is split into", async () => {
  const repo = await createRepo(planOf(["A1"]));
  const model = await start(
    (id, _attempt, { prompt }) => {
      if (!prompt.includes("Use blue")) return [say("BLOCKED: Which colour?")];
      return id === "A1" ? [say("NEEDS: 900 files")] : undefined;
    },
    { split: () => Array(3).fill({ work: "Paint it", doneWhen: "it is painted", areas: [], after: [] }) },
  );
  await repo.run({ model, args });
  await repo.cli(["redo", "A1", "--note", "Use blue", ...args]);

  const { progress } = await repo.run({ model, args });

  expect(progress.slice(0, 3)).toMatchObject(Array(3).fill({ title: "Paint it", status: "done" }));
});
