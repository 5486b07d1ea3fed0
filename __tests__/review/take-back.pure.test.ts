import { expect, test } from "vitest";
import { Review } from "../../src/review/carry-out.js";
import { planTakeBack } from "../../src/review/plan-take-back.js";
import { restoredQuote } from "../../src/review/restored-quote.js";
import { apply } from "../../src/state/apply.js";
import { findUndoneFixes } from "../../src/state/fix-in-files.js";
import { fixedFinding, fixOf, NOW, PAGE, patchesOf, snapshotOf } from "../support/entries.js";

const teh = fixedFinding("teh");
const wierd = fixedFinding("wierd");

/** A page after these fixes, each given as its texts before and after and its findings. `now` is a person's later text. */
async function worldAfter(fixes, now = fixes.at(-1).after) {
  const records = [];
  for (const [index, { before, after, findings }] of fixes.entries()) {
    const patches = await patchesOf(before, after, findings);
    records.push(fixOf(findings, { id: `fix${index}`, order: index + 1, patches }));
  }
  const entry = { baseline: "h2", findings: fixes.flatMap(({ findings }) => findings), fixes: records };
  return { files: snapshotOf({ [PAGE]: now }), units: new Map([[PAGE, entry]]), memory: {} };
}

const BOTH = { before: "Read teh very wierd page.\n", after: "Read the very weird page.\n", findings: [teh, wierd] };

async function carryOut(world, verb: string, findings, force = false) {
  const review = new Review(world, "", NOW);
  const answers = await review.carryOut({ verb, text: "Because.", force }, findings);
  const step = await review.step();
  const after = apply(world, step ? [step] : []).world;
  return { done: answers.map(({ done }) => done), text: await after.files.text(PAGE), entry: after.units.get(PAGE) };
}

test("rejecting one finding of a fix takes back only its words, and keeps a person's later edit", async () => {
  const world = await worldAfter([BOTH], "Read the very weird page. Now!\n");
  expect(await carryOut(world, "reject", [teh])).toMatchObject({
    done: [true],
    text: "Read teh very weird page. Now!\n",
    entry: {
      findings: [{ quote: "wierd" }],
      fixes: [{ findings: [wierd.id] }],
      decisions: [{ file: `${teh.id}.yml`, quote: "teh", reason: "Because.", decidedAt: NOW.toISOString() }],
    },
  });
});

test("a fix that cannot be parted goes whole, and its other finding is to be fixed again", async () => {
  const world = await worldAfter([{ ...BOTH, after: "Study the very weird page.\nAnd this.\n" }]);
  const { text, entry } = await carryOut(world, "dismiss", [teh]);
  expect(text).toBe(BOTH.before);
  expect(entry).toMatchObject({ baseline: "h1", findings: [{ quote: "wierd", fix: undefined }], dueAgain: {} });
});

test("where a person has edited the fixed words, only a rejection is recorded, and the text stays", async () => {
  const edited = "Read our very weird page.\n";
  const world = await worldAfter([BOTH], edited);
  expect(await planTakeBack(world, PAGE, teh.id, true)).toEqual({
    kind: "clashing",
    clashes: [{ path: PAGE, line: 1 }],
    inTheWay: [],
  });
  expect(await carryOut(world, "reject", [teh])).toMatchObject({
    done: [false],
    text: edited,
    entry: { decisions: [{}] },
  });
  expect(await carryOut(world, "dismiss", [teh])).toEqual({
    done: [false],
    text: edited,
    entry: world.units.get(PAGE),
  });
});

test("--force takes back the later fix that is in the way, and no other", async () => {
  const article = fixedFinding("the");
  const world = await worldAfter([
    { before: "Read teh page.\nIt is wierd.\n", after: "Read the page.\nIt is wierd.\n", findings: [teh] },
    { before: "Read the page.\nIt is wierd.\n", after: "Read this page.\nIt is wierd.\n", findings: [article] },
    { before: "Read this page.\nIt is wierd.\n", after: "Read this page.\nIt is weird.\n", findings: [wierd] },
  ]);
  expect(await planTakeBack(world, PAGE, teh.id, false)).toMatchObject({ kind: "clashing", inTheWay: [article.id] });
  expect((await carryOut(world, "redo", [teh], true)).text).toBe("Read teh page.\nIt is weird.\n");
  // Named together they need no force, in whichever order.
  expect((await carryOut(world, "redo", [teh, article])).text).toBe("Read teh page.\nIt is weird.\n");
});

test.each([
  [BOTH.after, []],
  ["Read teh very weird page.\n", [teh.id]],
  [BOTH.before, [teh.id, wierd.id]],
  ["Read our very weird page.\n", []],
])("in %j a person has undone the fixes of %j", async (now, undone) => {
  const { units, files } = await worldAfter([BOTH], now);
  expect([...(await findUndoneFixes(units.get(PAGE), files))]).toEqual(undone);
});

test("a decision quotes the restored words once the finding's own quote is gone", () => {
  expect(restoredQuote("teh old page", "Read the old page.\n", "Read teh old page.\n")).toBe("teh old page");
  expect(restoredQuote("teh old page", "Read the new page.\n", "Read teh new page.\n")).toBe("teh");
});
