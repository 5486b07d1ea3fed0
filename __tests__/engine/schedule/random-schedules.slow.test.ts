import fc from "fast-check";
import { expect, test } from "vitest";
import { createRepo } from "../../support/repo.js";
import { codeTask } from "../../support/spelling.js";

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
    if (!input.feedback) input.log("fixing " + input.task.instance + " " + input.unit.key + ";");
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

type Result = { values: number[]; kept: number; discarded: number };

const sum = (values: number[]) => values.reduce((a, b) => a + b, 0);

/** What taking the units one at a time gives, in this order. */
function playInOrder({ cells, room }: Game, order: number[]): Result {
  const start = cells.map(({ value }) => value);
  const isWrong = (values: number[], at: number) =>
    values[at] % 2 === 1 || (cells[at].watches !== at && values[at] === values[cells[at].watches]);
  const result = { values: start, kept: 0, discarded: 0 };
  for (const at of order) {
    const { values } = result;
    if (!isWrong(values, at)) continue;
    const { step, nudges } = cells[at];
    const after = values.with(at, values[at] + step);
    if (nudges !== undefined) after[nudges] += 2;
    const harms = cells.some((_, other) => isWrong(after, other) && (other === at || !isWrong(values, other)));
    if (harms || sum(after) - sum(start) > room) {
      result.discarded++;
    } else {
      result.values = after;
      result.kept++;
    }
  }
  return result;
}

function ordersOf(items: number[]): number[][] {
  if (items.length === 0) return [[]];
  return items.flatMap((first, at) => ordersOf(items.toSpliced(at, 1)).map((rest) => [first, ...rest]));
}

/** Every result that taking the units one at a time can give, as JSON. */
function serialResults(game: Game) {
  return new Set(ordersOf([...game.cells.keys()]).map((order) => JSON.stringify(playInOrder(game, order))));
}

const anyGame = fc.integer({ min: 3, max: 6 }).chain((count) => {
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

// A game that ends alike in every order says nothing about the order.
const games = anyGame.filter((game) => serialResults(game).size > 1);

function repoWith(played: Record<string, Game>) {
  const files: Record<string, string> = {};
  const tasks: Record<string, unknown> = {};
  for (const [name, { cells, concurrency }] of Object.entries(played)) {
    tasks[name] = { task: "spelling", writes: name, concurrency };
    for (const [at, { file, value }] of cells.entries()) {
      const path = `${name}/${file}.txt`;
      files[path] = `${files[path] ?? ""}cell${at} = ${value}\n`;
    }
  }
  return createRepo({
    ...codeTask(HOOKS, SOURCE),
    ...files,
    "games.json": JSON.stringify(played),
    "ai-tasks/targets/all.yml": JSON.stringify({ tasks }),
  });
}

// One run plays many games, each as an instance of its own, which saves starting the command for each.
const BATCH = 40;
const batches = Math.ceil(Number(process.env.AI_TASKS_TEST_SCHEDULES ?? 80) / BATCH);

test.each([...Array(batches).keys()])(
  "under random schedules the kept fixes are what some serial order gives (seed %i)",
  async (seed) => {
    const sample = fc.sample(games, { seed, numRuns: BATCH });
    const played = Object.fromEntries(sample.map((game, at) => [`game${at}`, game]));
    const repo = await repoWith(played);

    const { problems, tasks, stderr } = await repo.run();

    expect(problems).toEqual([]);
    expect(tasks).toHaveLength(BATCH);
    let outOfKeyOrder = 0;
    let withCollision = 0;
    for (const { task, fixes } of tasks) {
      const game = played[task];
      const values = game.cells.map(({ file }, at) =>
        Number(new RegExp(`cell${at} = (.*)`).exec(repo.read(`${task}/${file}.txt`))?.[1]),
      );
      const result = JSON.stringify({ values, kept: fixes.kept, discarded: fixes.discarded });
      const possible = [...serialResults(game)];
      expect(possible.length, JSON.stringify(game)).toBeGreaterThan(1);
      expect(possible, JSON.stringify(game)).toContain(result);

      if (result !== JSON.stringify(playInOrder(game, [...game.cells.keys()]))) outOfKeyOrder++;
      // A first try at a fix is made twice only if another unit's fix changed what it had read.
      const fixCalls = stderr.match(new RegExp(`fixing ${task} cell\\d+;`, "g")) ?? [];
      if (new Set(fixCalls).size < fixCalls.length) withCollision++;
    }
    // An engine that took the units one by one would pass all of the above. Timing decides these two, and each is
    // usually about half of the games.
    expect(outOfKeyOrder, "games that did not end as in key order").toBeGreaterThan(BATCH / 10);
    expect(withCollision, "games in which two fixes collided").toBeGreaterThan(BATCH / 10);
  },
);
