import { expect, test } from "vitest";
import { hashData } from "../../src/core/hash.js";
import { apply } from "../../src/state/apply.js";
import { formatSteps, parseSteps } from "../../src/state/format/journal.js";
import { fromStoredEntry } from "../../src/state/format/stored-entry.js";
import { makeStep, needsOf, revision, unitUpdate } from "../../src/state/step.js";
import { finding, fixedFinding, fixOf, PAGE, snapshotOf } from "../support/entries.js";

const worldOf = (text: string, entry = {}) => ({
  files: snapshotOf({ [PAGE]: text }),
  units: new Map([[PAGE, { baseline: "h1", ...entry }]]),
  memory: {},
});
const start = worldOf("teh");
const fix = makeStep({
  changes: [{ path: PAGE, content: "the" }],
  needs: needsOf(start.files, [PAGE]),
  units: [unitUpdate(start, PAGE, { baseline: "h2" })],
  cursor: PAGE,
});

test("a step applies whole, once, and leaves the world that it was given as it was", async () => {
  const { world, applied, stale } = apply(start, [fix, fix]);
  expect([applied, stale]).toEqual([[fix], [fix]]);
  expect([await world.files.text(PAGE), world.units.get(PAGE), world.memory]).toEqual([
    "the",
    { baseline: "h2" },
    { cursor: PAGE },
  ]);
  expect([start.units.get(PAGE), start.memory]).toEqual([{ baseline: "h1" }, {}]);
});

test.each([
  ["its file", worldOf("teh, edited")],
  ["its entry", worldOf("teh", { findings: [finding("teh")] })],
])("nothing of a step applies once %s has changed", (_name, changed) => {
  const { world, stale } = apply(changed, [fix]);
  expect([stale, world.files, world.units, world.memory]).toEqual([[fix], changed.files, changed.units, {}]);
});

test("a step outlives the merge of its unit's earlier fixes", () => {
  const fixed = fixedFinding("wierd");
  expect(revision({ baseline: "h1", findings: [fixed], fixes: [fixOf([fixed])] })).toBe(revision({ baseline: "h1" }));
});

test("a comment and a closing each count once, but a pull request that is closed again with more counts again", () => {
  const comment = makeStep({ comment: { id: "comment-1", reply: "Done." } });
  const closed = (head: string) => makeStep({ closed: { number: 7, head } });
  const { applied } = apply(start, [comment, closed("aa"), comment, closed("aa"), closed("bb")]);
  expect(applied).toEqual([comment, closed("aa"), closed("bb")]);
});

test("a closing is stored as format 1 has it", () => {
  const line = '{"version":1,"changes":[],"needs":{},"units":[],"comment":{"id":"closed-7-abc","reply":""}}\n';
  const step = makeStep({ closed: { number: 7, head: "abc" } });
  expect([parseSteps("journal", line), formatSteps([step])]).toEqual([
    [step],
    line.replace('"version":1', '"version":2'),
  ]);
});

test.each([
  { redo: { note: "" } },
  { redo: { note: "Shorter." }, unfixed: [{ ruleId: "TYPO" }] },
  { baseline: "h", judged: { task: "v", on: "2026" }, skipped: { hash: "h", task: "v", reason: "large" } },
  { failure: { hash: "h", task: "v", count: 2, at: "2026" } },
  { traces: [{ findings: ["a"], from: "b", to: "c", places: ["d"], byModel: true }] },
])("the revision of %j is the hash of its stored form, which journals hold", (stored) => {
  expect(revision(fromStoredEntry(stored))).toBe(hashData(stored));
});
