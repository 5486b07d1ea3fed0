import { expect, test } from "vitest";
import { Review } from "../../src/review/carry-out.js";
import { proposedEdits } from "../../src/state/edit-history.js";
import { finding, fixedFinding, fixOf, NOW, PAGE, pastEdit, patchesOf, snapshotOf } from "../support/entries.js";

/** The page's entry after one command. */
async function after(verb, about, entry, text: string) {
  const review = new Review(
    { files: snapshotOf({ [PAGE]: text }), units: new Map([[PAGE, entry]]), memory: {} },
    "",
    NOW,
  );
  await review.carryOut({ verb, force: false, text: "Because." }, [about]);
  return review.world.units.get(PAGE);
}

test("a fix that a person undid is not made again for its other findings when one of them is rejected", async () => {
  const findings = [fixedFinding("teh"), fixedFinding("wierd")];
  const [rejected, other] = findings;
  // With no claims, the fix cannot be divided among its findings.
  const patches = await patchesOf("teh wierd\n", "the weird\n", []);
  const entry = { findings, fixes: [fixOf(findings, { patches })], editHistory: [pastEdit(other)] };

  const undone = await after("reject", rejected, entry, "teh wierd\n");
  expect([undone.undone, undone.editHistory, undone.dueAgain]).toEqual([[other.id], entry.editHistory, undefined]);
  const takenBack = await after("reject", rejected, entry, "the weird\n");
  expect([takenBack.undone, takenBack.editHistory, takenBack.dueAgain]).toEqual([undefined, [], {}]);
});

test.each([
  ["replaced", "Read teh guide.", "Read the guide.", "Read teh"],
  ["removed", "Read the the guide.", "Read the guide.", "the the"],
  ["inserted", "Read guide.", "Read the guide.", "Read guide"],
  ["changed beyond the quote", "Read the guidee.", "Read the guide.", "dee"],
])("a redo allows words to be %s again under a new id, and no other undone edit", async (_, wrong, right, quote) => {
  const [text, fixedText] = [`${wrong}\n\nThen do teh rest.\n`, `${right}\n\nThen do the rest.\n`];
  const patches = await patchesOf(text, fixedText, [
    { id: "old", quote: wrong },
    { id: "other", quote: "do teh" },
  ]);
  const [files, fixedFiles] = [text, fixedText].map((each) => snapshotOf({ [PAGE]: each }));
  const edits = await proposedEdits(patches, files, fixedFiles, { findings: ["old", "other"], byModel: true });
  const returned = finding(quote);

  const next = await after(
    "redo",
    returned,
    { findings: [returned], editHistory: edits.map(({ edit }) => edit) },
    text,
  );

  expect(edits).toHaveLength(2);
  expect(next.editHistory.map(({ findings }) => findings)).toEqual([["other"]]);
});
