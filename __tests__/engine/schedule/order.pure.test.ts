import { setImmediate } from "node:timers/promises";
import { expect, test } from "vitest";
import { Cursor, fromCursor } from "../../../src/engine/schedule/cursor.js";
import { Locks } from "../../../src/engine/schedule/locks.js";
import { Queue } from "../../../src/engine/schedule/queue.js";

function queueOf(units: Record<string, object>, { maxUnits = 100, unfinished = [] } = {}) {
  const queue = new Queue(
    maxUnits,
    (key) => unfinished.includes(key),
    () => true,
  );
  queue.set(Object.entries(units).map(([key, { last, ...unit }]) => ({ key, unit: { key, ...unit }, last })));
  return queue;
}

/** Starts all that may start, then finishes them, and so on. Gives the keys of each such wave. */
function waves(queue: Queue) {
  const all = [];
  while (queue.hasReady) {
    const wave = [];
    while (queue.hasReady) wave.push(queue.start().key);
    for (const key of wave) queue.finish(key);
    all.push(wave.join(""));
  }
  return all;
}

test.each([
  ["independent units", { a: {}, b: {}, c: {} }, ["abc"]],
  ["the longest chain first", { a: {}, b: {}, c: { after: ["b"] }, d: { after: ["c"] } }, ["ba", "c", "d"]],
  [
    "overlapping areas apart",
    { a: { areas: ["src"] }, b: { areas: ["src/*.ts"] }, c: { areas: ["src2"] } },
    ["ac", "b"],
  ],
  ["a last unit alone", { a: { last: true }, b: {}, c: {} }, ["bc", "a"]],
  ["a unit with its own concurrency", { a: {}, b: { overrides: { concurrency: 1 } }, c: {} }, ["ac", "b"]],
])("the queue starts %s", (_name, units, expected) => {
  expect(waves(queueOf(units))).toEqual(expected);
});

test("the queue stops at maxUnits, and names what a blocked unit really waits for", () => {
  expect(waves(queueOf({ a: {}, b: {}, c: {} }, { maxUnits: 2 }))).toEqual(["ab"]);
  const queue = queueOf({ b: { after: ["a"] }, c: { after: ["a", "b"] } }, { unfinished: ["a"] });
  expect([waves(queue), queue.heldUpUnits()]).toEqual([
    [],
    [
      { key: "b", by: ["a"] },
      { key: "c", by: ["a"] },
    ],
  ]);
});

test("the cursor wraps round, and passes a unit only once all before it were attempted", () => {
  const order = fromCursor(
    [..."abcd"].map((key) => ({ key })),
    "b",
  );
  expect(order.map(({ key }) => key).join("")).toBe("cdab");
  const cursor = new Cursor();
  expect([..."dcba"].map((key) => cursor.advance(key, order))).toEqual([undefined, "d", undefined, "b"]);
});

test("a lock is handed on in the order of asking, and only by its release", async () => {
  const locks = new Locks();
  const [first, second, third, elsewhere] = Array.from({ length: 4 }, () => locks.forAttempt());
  const holders = [];
  first.lockFile("a.md").then(() => holders.push("first"));
  second.lockFile("a.md").then(() => holders.push("second"));
  third.lockFile("a.md").then(() => holders.push("third"));
  elsewhere.lockWorld().then(() => holders.push("elsewhere"));
  await setImmediate();
  expect(holders).toEqual(["first", "elsewhere"]);
  first.release();
  await setImmediate();
  expect(holders).toEqual(["first", "elsewhere", "second"]);
});
