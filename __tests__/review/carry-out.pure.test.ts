import { expect, test } from "vitest";
import { Review } from "../../src/review/carry-out.js";
import { fixedFinding, fixOf, NOW, PAGE, pastEdit, patchesOf, snapshotOf } from "../support/entries.js";

/** The page's entry after one command. */
async function after(verb, finding, entry, text: string) {
  const review = new Review(
    { files: snapshotOf({ [PAGE]: text }), units: new Map([[PAGE, entry]]), memory: {} },
    "",
    NOW,
  );
  await review.carryOut({ verb, force: false, text: "Because." }, [finding]);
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
