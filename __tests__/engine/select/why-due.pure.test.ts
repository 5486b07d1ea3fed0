import { expect, test } from "vitest";
import { isInShard } from "../../../src/engine/select/unit-filter.js";
import { whyDue, withOwedFix } from "../../../src/engine/select/why-due.js";

const DAY = 86_400_000;
const NOW = new Date("2030-01-31");
const ago = (days: number) => new Date(NOW.getTime() - days * DAY).toISOString();
const failed = (count: number, days: number) => ({ failure: { hash: "h", version: "v", count, at: ago(days) } });
const judged = (days: number) => ({
  baseline: "h",
  judged: { version: "v", at: ago(days) },
  evidence: { "read:a": "1" },
});

test.each([
  [failed(1, 0), {}, "new"],
  [failed(2, 0.9), {}, undefined],
  [failed(2, 1), {}, "new"],
  [failed(4, 3.9), {}, undefined],
  [failed(4, 4), {}, "new"],
  [failed(20, 30), {}, "new"],
  [failed(3, 0), { version: "w" }, "new"],
  [judged(6), { recheckAfter: 7 }, undefined],
  [judged(7), { recheckAfter: 7 }, "evidence"],
  [judged(30), { maxAge: 30, ownsStaleness: true }, "too old"],
  [judged(29), { maxAge: 30, ownsStaleness: true }, undefined],
])("the entry %j under %j is due as %s", (entry, settings, reason) => {
  const today = {
    version: "v",
    ownsStaleness: false,
    recheckAfter: 0,
    maxAge: Number.POSITIVE_INFINITY,
    now: NOW,
    ...settings,
  };
  expect(whyDue("h", entry, today)).toBe(reason);
});

test.each([
  [{ baseline: "other" }, {}, "changed"],
  [{ baseline: "other", dueAgain: {} }, {}, "redo"],
  [judged(1), { version: "w" }, "task changed"],
  [judged(1), { version: "w", ownsStaleness: true }, undefined],
  [{ skipped: { hash: "h", version: "v" } }, {}, undefined],
  [{ skipped: { hash: "h", version: "v" } }, { version: "w" }, "new"],
  [{ ...failed(2, 0), dueAgain: {} }, {}, undefined],
])("of several reasons, %j under %j gives %s", (entry, settings, reason) => {
  const rules = { version: "v", recheckAfter: 0, maxAge: Number.POSITIVE_INFINITY, now: NOW, ...settings };
  expect(whyDue("h", entry, rules)).toBe(reason);
});

test.each([
  [undefined, { baseline: "h", unfinishedFix: [{}] }, true, "unfinished fix"],
  ["redo", { baseline: "h", unfinishedFix: [{}] }, true, "unfinished fix"],
  ["redo", { baseline: "other", unfinishedFix: [{}] }, true, "redo"],
  ["evidence", { baseline: "h", unfinishedFix: [{}] }, true, "evidence"],
  [undefined, { reportedOnly: true, findings: [{}] }, true, "task changed"],
  [undefined, { reportedOnly: true, findings: [{}] }, false, undefined],
  [undefined, { reportedOnly: true }, true, undefined],
])("a unit that is due as %s, with %j and writes %s, is taken as %s", (reason, entry, mayFix, expected) => {
  expect(withOwedFix(reason, "h", entry, mayFix)).toBe(expected);
});

test("each unit is in exactly one shard, and a task that cannot be shared is all in the first", () => {
  const shardsOf = (key: string, canBeSharded: boolean) =>
    [1, 2, 3].filter((index) => isInShard(key, { index, count: 3 }, { canBeSharded })).join();
  const keys = Array.from({ length: 30 }, (_, at) => `${at}.md`);
  expect(new Set(keys.map((key) => shardsOf(key, true)))).toEqual(new Set(["1", "2", "3"]));
  expect(new Set(keys.map((key) => shardsOf(key, false)))).toEqual(new Set(["1"]));
});
