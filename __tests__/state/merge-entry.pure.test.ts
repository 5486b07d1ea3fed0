import { expect, test } from "vitest";
import { mergeEntry } from "../../src/state/transitions/merge-states.js";

test("a finding that one side reworded and the other dismissed is only dismissed, and the later judging stays", () => {
  const finding = { id: "5f4ff7541266", detail: "A typo." };
  const ancestor = { baseline: "old", findings: [finding] };
  const judged = { baseline: "new", findings: [{ ...finding, detail: "A misspelt word." }] };
  const closed = { baseline: "old", dismissals: [{ finding, fragment: "old", closed: 3 }] };

  expect(mergeEntry(ancestor, judged, closed)).toMatchObject({
    baseline: "new",
    findings: [],
    dismissals: closed.dismissals,
  });
});
