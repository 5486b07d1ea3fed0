import fc from "fast-check";
import { expect, test } from "vitest";
import { startModel } from "../../support/model.js";
import { createRepo } from "../../support/repo.js";
import { about, codeTask, proofreaderBut, spellingTask } from "../../support/spelling.js";

test("fixes are made while other units are still being judged, and none is paid for twice", async () => {
  const pages = Object.fromEntries(["a", "b", "c"].map((name) => [`docs/${name}.md`, "Read teh guide.\n"]));
  const repo = await createRepo({ ...spellingTask(), ...pages, "docs/slow.md": "Fine.\n" });
  // No answer comes until all three fixes and the slow judging are waiting at once.
  const waiting: (() => void)[] = [];
  const model = await startModel(
    proofreaderBut(async ({ phase, unit }, { turn }) => {
      if (turn > 0 || (phase === "judge" && unit !== "docs/slow.md")) return undefined;
      await new Promise<void>((go) => {
        if (waiting.push(go) === 4) for (const each of waiting) each();
      });
    }),
  );

  expect(await repo.run({ model })).toMatchObject({ fixes: { kept: 3 }, usage: { requests: 13 } });
});

test("independent tasks share the lanes instead of queueing", async () => {
  const repo = await createRepo({
    ...spellingTask({}, "one"),
    ...spellingTask({ include: "notes" }, "two"),
    "docs/a.md": "A.\n",
    "notes/b.md": "B.\n",
  });
  const waiting: (() => void)[] = [];
  const model = await startModel(
    proofreaderBut(async () => {
      await new Promise<void>((go) => {
        if (waiting.push(go) === 2) for (const each of waiting) each();
      });
      return undefined;
    }),
  );

  expect((await repo.run({ model })).problems).toEqual([]);
  expect(model.requests.map((request) => about(request).unit).sort()).toEqual(["docs/a.md", "notes/b.md"]);
});

test("a custom contentHash is computed again only for the units that a fix can have changed", async () => {
  const pages = Object.fromEntries(
    Array.from({ length: 40 }, (_, at) => [`docs/${at}.md`, at < 5 ? "teh\n" : "Fine.\n"]),
  );
  const repo = await createRepo({
    ...codeTask(`writes: "$UNIT",
      async contentHash({ repo, unit, hash, log }) { log("hashing " + unit.key); return hash(await repo.read(unit.path)); },
      judge: ({ payload }) => payload.content === "teh\\n" ? [{ ruleId: "TYPO", detail: "Typo." }] : [],
      fix: ({ repo, unit }) => repo.write(unit.path, "the\\n")`),
    ...pages,
  });

  const { fixes, stderr } = await repo.run();

  expect(fixes.kept).toBe(5);
  expect(stderr.match(/hashing/g)).toHaveLength(45);
});

// Each unit is a cell, which is wrong while its number is odd or equals that of the cell it watches. A fix adds to the
// cell, and may add to a second one. Cells share files, hashes take in the watched cell, and verify caps the sum.
type Cell = { file: number; value: number; watches: number; step: number; nudges?: number; delays: number[] };
type Game = { cells: Cell[]; room: number; concurrency: number };

const SOURCE = `
  import { readFileSync } from "node:fs";
  const games = JSON.parse(readFileSync("games.json", "utf8"));
  const calls = new Map();
  const play = ({ repo, task, unit }) => {
    const { cells, room } = games[task.instance];
    const path = (at) => task.instance + "/" + cells[at].file + ".txt";
    const row = (at) => new RegExp("^cell" + at + " = (.*)$", "m");
    const get = async (at) => Number(row(at).exec(await repo.read(path(at)))[1]);
    const add = async (at, more) => repo.write(path(at), (await repo.read(path(at))).replace(row(at), "cell" + at + " = " + ((await get(at)) + more)));
    const pause = () => {
      const [key, { delays }] = [task.instance + unit.key, cells[unit.at]];
      calls.set(key, (calls.get(key) ?? 0) + 1);
      return new Promise((go) => setTimeout(go, delays[calls.get(key) % delays.length]));
    };
    return { cells, room, path, get, add, pause, cell: cells[unit?.at] };
  };`;
const HOOKS = `
  scope: (input) => play(input).cells.map((_, at) => ({ key: "cell" + at, path: play(input).path(at), at })),
  async payload(input) { const { get, cell } = play(input); return [await get(input.unit.at), await get(cell.watches), cell.watches === input.unit.at]; },
  async judge(input) {
    await play(input).pause();
    const [own, watched, itself] = input.payload;
    return own % 2 === 1 || (own === watched && !itself) ? [{ ruleId: "TYPO", detail: "Wrong." }] : [];
  },
  async fix(input) {
    const { add, pause, cell } = play(input);
    await add(input.unit.at, cell.step);
    await pause();
    if (cell.nudges !== undefined) await add(cell.nudges, 2);
  },
  async verify(input) {
    const { cells, room, get, pause } = play(input);
    let grown = 0;
    for (const [at, { value }] of cells.entries()) grown += (await get(at)) - value;
    await pause();
    if (grown > room) throw new Error("Too much.");
  }`;

/** Every result that taking the units one at a time can give. */
function serialResults({ cells, room }: Game) {
  const sum = (values: number[]) => values.reduce((a, b) => a + b, 0);
  const start = cells.map(({ value }) => value);
  const wrong = (values: number[], at: number) =>
    values[at] % 2 === 1 || (cells[at].watches !== at && values[at] === values[cells[at].watches]);
  const results = new Set<string>();
  const visit = (values: number[], left: number[], kept: number, discarded: number) => {
    if (left.length === 0) results.add(JSON.stringify([values, kept, discarded]));
    for (const at of left) {
      const rest = left.filter((other) => other !== at);
      const after = values.map(
        (value, index) => value + (index === at ? cells[at].step : 0) + (index === cells[at].nudges ? 2 : 0),
      );
      const harms = cells.some((_, other) => wrong(after, other) && (other === at || !wrong(values, other)));
      if (!wrong(values, at)) visit(values, rest, kept, discarded);
      else if (harms || sum(after) - sum(start) > room) visit(values, rest, kept, discarded + 1);
      else visit(after, rest, kept + 1, discarded);
    }
  };
  visit(start, [...cells.keys()], 0, 0);
  return results;
}

const games = fc.integer({ min: 3, max: 6 }).chain((count) => {
  const index = fc.nat(count - 1);
  const cell = fc.record({
    file: fc.nat(2),
    value: fc.constantFrom(1, 1, 3, 3, 5, 2, 4),
    watches: index,
    step: fc.constantFrom(1, 1, 3, 2),
    nudges: fc.option(index, { nil: undefined, freq: 2 }),
    delays: fc.array(fc.nat(12), { minLength: 3, maxLength: 3 }),
  });
  return fc.record({
    cells: fc.array(cell, { minLength: count, maxLength: count }),
    room: fc.integer({ min: 2, max: 14 }),
    concurrency: fc.integer({ min: 2, max: 6 }),
  });
});

// One run plays many games, each as an instance of its own, which saves starting the command for each.
const BATCH = 40;
const batches = Math.ceil(Number(process.env.AI_TASKS_TEST_SCHEDULES ?? 80) / BATCH);

test.each([...Array(batches).keys()])(
  "under random schedules the kept fixes are what some serial order gives (seed %i)",
  async (seed) => {
    const played = Object.fromEntries(
      fc.sample(games, { seed, numRuns: BATCH }).map((game, at) => [`game${at}`, game]),
    );
    const files: Record<string, string> = {};
    for (const [name, { cells }] of Object.entries(played)) {
      for (const [at, { file, value }] of cells.entries())
        files[`${name}/${file}.txt`] = `${files[`${name}/${file}.txt`] ?? ""}cell${at} = ${value}\n`;
    }
    const tasks = Object.entries(played).map(([name, { concurrency }]) => [
      name,
      { task: "spelling", writes: name, concurrency },
    ]);
    const target = JSON.stringify({ tasks: Object.fromEntries(tasks) });
    const repo = await createRepo({
      ...codeTask(HOOKS, SOURCE),
      ...files,
      "games.json": JSON.stringify(played),
      "ai-tasks/targets/all.yml": target,
    });

    const result = await repo.run();

    expect(result.problems).toEqual([]);
    let ambiguous = 0;
    for (const { task, fixes } of result.tasks) {
      const game = played[task];
      const values = game.cells.map(({ file }, at) =>
        Number(new RegExp(`cell${at} = (.*)`).exec(repo.read(`${task}/${file}.txt`))?.[1]),
      );
      const possible = serialResults(game);
      expect([...possible], JSON.stringify(game)).toContain(JSON.stringify([values, fixes.kept, fixes.discarded]));
      if (possible.size > 1) ambiguous++;
    }
    // Otherwise the games would not test the order at all.
    expect(ambiguous).toBeGreaterThan(BATCH / 8);
  },
);
