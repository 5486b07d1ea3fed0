import { expect, test } from "vitest";
import { type PricedUnit, type PricedWorkload, planNights } from "../../src/runtime/estimate/plan-nights.js";
import { usageOf } from "../../src/runtime/estimate/price-conversations.js";

const NONE = Number.POSITIVE_INFINITY;
const FREE = { requests: 0, tokens: 0, cost: 0 };
const PAID = { requests: 1, tokens: 1000, cost: 0.5 };

function task(count: number, limits: Partial<PricedWorkload> = {}, unit: Partial<PricedUnit> = {}): PricedWorkload {
  const units = Array.from({ length: count }, () => ({
    judging: PAID,
    fixing: FREE,
    findings: 1,
    fitsNow: true,
    ...unit,
  }));
  return { units, maxUnits: 100, concurrency: 1, places: { now: NONE, whenEmpty: NONE }, ...limits };
}

const fourPlaces = { places: { now: 4, whenEmpty: 10 } };

// Each task's requests in the next run, and its nights.
test.each<[string, PricedWorkload[], object, number[][]]>([
  ["nothing is due", [task(0)], {}, [[0, 0]]],
  ["all fits", [task(20)], {}, [[20, 1]]],
  ["maxUnits", [task(20, { maxUnits: 8 })], {}, [[8, 3]]],
  ["the budget of tokens", [task(20)], { tokens: 5000 }, [[5, 4]]],
  ["the budget of dollars", [task(20)], { cost: 2 }, [[4, 5]]],
  [
    "dollars do not count where the price is unknown",
    [task(20, {}, { judging: { ...PAID, cost: null } })],
    { cost: 2 },
    [[20, 1]],
  ],
  ["a budget below one unit", [task(3)], { tokens: 10 }, [[1, 3]]],
  [
    "what one task leaves goes to the other",
    [task(2), task(20)],
    { tokens: 10_000 },
    [
      [2, 1],
      [8, 3],
    ],
  ],
  [
    "a task with no model takes no share",
    [task(150, {}, { judging: FREE }), task(20)],
    { tokens: 10_000 },
    [
      [0, 2],
      [10, 2],
    ],
  ],
  ["the pull request fills up", [task(20, fourPlaces)], {}, [[4, 3]]],
  [
    "attempts under way then are judged, not fixed",
    [task(20, { ...fourPlaces, concurrency: 3 }, { fixing: PAID })],
    {},
    [[10, 3]],
  ],
  ["the pull request is full today", [task(20, fourPlaces, { fitsNow: false })], {}, [[0, 3]]],
])("%s", (_, tasks, limits, expected) => {
  const forecasts = planNights(tasks, { tokens: NONE, cost: NONE, ...limits });

  expect(forecasts.map(({ estimate, nights }) => [estimate.requests, nights])).toEqual(expected);
});

test("a conversation repeats its earlier turns, which cost less only where the provider is known to cache", () => {
  const opening = { prefix: 600, prompt: 400, hasTools: true };
  const conversation = { opening, turns: 3, tokensPerTurn: 1000, chance: 0.5 };
  const pricing = ({ input, cached }) => input - cached;

  // The requests hold 1,000, 2,000 and 3,000 tokens. With a cache, all but the prefix is paid for once.
  expect(usageOf(conversation, { pricing, factor: 1, shortestCached: NONE })).toEqual({
    requests: 1.5,
    tokens: 3150,
    cost: 3000,
  });
  expect(usageOf(conversation, { pricing, factor: 1, shortestCached: 512 }).cost).toBe(1200);
  expect(usageOf(conversation, { factor: 1, shortestCached: 512 }).cost).toBeNull();
});
