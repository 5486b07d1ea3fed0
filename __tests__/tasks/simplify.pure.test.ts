import { expect, test } from "vitest";
import { changedLines, passagesAround } from "../../src/diff/passages.js";
import { closeGap } from "../../src/tasks/simplify/close-gap.js";

const BEFORE = "a = 1\n\nunused = 2\n\n\ndef f():\n    pass\n";
const AFTER = "a = 1\n\n\ndef f():\n    pass\n";

test.each(["unused = 2", "unused = 2\n", "unused = 2\n\n", "unused = 2\n\n\n", "\nunused = 2\n"])(
  "deleting %j leaves the wider of the two gaps around it",
  (quote) => expect(closeGap(BEFORE, BEFORE.replace(quote, ""))).toBe(AFTER),
);

test("a deletion between empty lines is shown by the text on each side", () => {
  expect(passagesAround(AFTER, changedLines(BEFORE, AFTER), 0, 2)).toEqual([[1, 4]]);
});
