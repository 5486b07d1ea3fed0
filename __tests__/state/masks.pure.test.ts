import { expect, test } from "vitest";
import { maskPatches } from "../../src/diff/mask-patches.js";
import { makePatches } from "../../src/diff/patch.js";
import { takeBackPatches } from "../../src/diff/take-back.js";
import { formatSteps, parseSteps } from "../../src/state/format/journal.js";
import { maskChanges, unmaskSteps } from "../../src/state/mask-changes.js";
import { makeStep } from "../../src/state/step.js";
import { OTHER_TOKEN, PASSWORD, TOKEN } from "../support/credentials.js";
import { PAGE, snapshotOf } from "../support/entries.js";

const page = (text: string) => snapshotOf({ [PAGE]: text });
const BEFORE = `Send teh header with ${TOKEN} in it.\n`;
const AFTER = BEFORE.replace("teh", "the");
const rotated = (text: string) => text.replace(TOKEN, OTHER_TOKEN);

test("a journal holds no credential, and gives a step back whole only while the file has it", async () => {
  const changes = await maskChanges([{ path: PAGE, content: AFTER }], page(BEFORE));
  const journal = formatSteps([makeStep({ changes })]);
  const steps = parseSteps("the journal", journal);
  const whole = await unmaskSteps(steps, page(BEFORE));

  expect(journal).not.toContain(TOKEN);
  expect(whole).toMatchObject([{ changes: [{ content: AFTER }] }]);
  expect(formatSteps(whole)).not.toContain(TOKEN);
  expect(await unmaskSteps(steps, page(rotated(BEFORE)))).toEqual([]);
});

test("a fix is taken back from a line whose credential has been replaced since", async () => {
  const patches = await maskPatches(await makePatches(page(BEFORE), page(AFTER)), page(BEFORE));

  const { files, clashes } = await takeBackPatches(page(rotated(AFTER)), patches);

  expect(JSON.stringify(patches)).not.toContain(TOKEN);
  expect(clashes).toEqual([]);
  expect(await files.text(PAGE)).toBe(rotated(BEFORE));
});

test("taking a fix back never writes a mask", async () => {
  const [before, after] = [`a\n${TOKEN}\nb\nc\nd\n`, `a\nb\nc\nd\n${TOKEN}\n`];
  const patches = await maskPatches(await makePatches(page(before), page(after)), page(before));

  expect(await (await takeBackPatches(page(after), patches)).files.text(PAGE)).toBe(before);
  const { files, clashes } = await takeBackPatches(page("a\nb\nc\nd\n"), patches);
  expect(clashes).not.toEqual([]);
  expect(await files.text(PAGE)).toBe("a\nb\nc\nd\n");
});

test("a fix that removed a starred name in brackets is taken back", async () => {
  const [before, after] = ["all = [*items]\n", "all = list(items)\n"];

  const { files } = await takeBackPatches(page(after), await makePatches(page(before), page(after)));

  expect(await files.text(PAGE)).toBe(before);
});

test("a step gets back a credential that an earlier step of the journal wrote", async () => {
  const [first, second] = [`teh password: "${PASSWORD}"\n`, `the password: "${PASSWORD}"\n`];
  const journal = formatSteps([
    makeStep({ changes: [{ path: PAGE, content: first }] }),
    makeStep({ changes: await maskChanges([{ path: PAGE, content: second }], page(first)) }),
  ]);

  const steps = await unmaskSteps(parseSteps("the journal", journal), page(""));

  expect(steps.map(({ changes }) => changes[0]?.content)).toEqual([first, second]);
});
