import { expect, test } from "vitest";
import { mayRestOnChange } from "../../../src/delivery/handoff/rests-on-change.js";

const SENTENCE = "Boil the water before you pour it.\n";

test.for([
  ["corrects the same typo", "Read teh page.\n", "Read the page.\n", "Read teh page.\n", "Read the page.\n", false],
  [
    "repairs a link to it",
    "[b](b.md#set)\n",
    "[b](b.md#setup)\n",
    "# Setup\n[a](A.md)\n",
    "# Setup\n[a](a.md)\n",
    false,
  ],
  ["adds a folder to a path", "[b](b.md)\n", "[b](guide/b.md)\n", "[c](guide/c.md)\n", "[c](c.md)\n", false],
  ["removes a passage that it keeps", SENTENCE, "", `${SENTENCE}teh\n`, `${SENTENCE}the\n`, false],
  ["links to a heading that it renames", "[b](b.md#set)\n", "[b](b.md#setup)\n", "# Setup\n", "# Start\n", true],
  ["takes a spelling that it gives up", "A color.\n", "A colour.\n", "One colour.\n", "One color.\n", true],
  ["removes a passage that it removes too", SENTENCE, "", `# B\n${SENTENCE}`, "# B\n", true],
  ["points to it for a passage that it removes", SENTENCE, "See b.md\n", SENTENCE, "See a.md\n", true],
] as const)("a fix that %s", ([, before, after, seen, now, expected]) => {
  const hunks = [{ at: 0, before: [before], after: after ? [after] : [] }];
  expect(mayRestOnChange([{ path: "a.md", kind: "edited", hunks, outline: "" }], seen, now)).toBe(expected);
});
