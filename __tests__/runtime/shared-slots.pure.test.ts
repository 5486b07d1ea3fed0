import { expect, test } from "vitest";
import { needsOwnSlots, sharedSlotCount } from "../../src/runtime/shared-slots.js";

const FREE = { judge: false, fix: false, isInDoubt: false };
const inCode = (concurrency: number, guess = {}) => ({
  concurrency,
  traits: { judgeTakesFocus: false },
  ownHooksAskModel: { ...FREE, ...guess },
});
const inProse = (concurrency: number) => ({ concurrency, traits: { judgeTakesFocus: true } });

test.each([
  [
    "a wide task with no model does not widen the others",
    [inCode(64), inProse(8), inProse(4)],
    8,
    [true, false, false],
  ],
  ["one that may ask a model does", [inCode(64, { isInDoubt: true }), inProse(8)], 64, [false, false]],
  ["tasks of one width share their slots, as with --concurrency", [inCode(2), inProse(2)], 2, [false, false]],
  ["so do tasks that all need no model", [inCode(64), inCode(8)], 64, [false, false]],
])("%s", (_name, tasks, count, own) => {
  expect(sharedSlotCount(tasks)).toBe(count);
  expect(tasks.map((task) => needsOwnSlots(task, count))).toEqual(own);
});
