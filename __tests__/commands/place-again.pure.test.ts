import { expect, test } from "vitest";
import { placeAgain } from "../../src/commands/refresh/place-again.js";
import { Snapshot } from "../../src/core/snapshot.js";
import { withExactClaims } from "../../src/diff/claims.js";
import { makePatches } from "../../src/diff/patch.js";
import { applySplices, splicesBetween } from "../../src/diff/splices.js";

const filesOf = (content: string) => Snapshot.of(new Map(), { format: "sha1" }).with([{ path: "a.md", content }]);

/** The base's text with an edit made again, which was first made to the first occurrence of its quote in `old`. */
async function editedAgain(old: string, quote: string, replacement: string, base: string) {
  const fixed = old.replace(quote, replacement);
  const [patch] = await makePatches(filesOf(old), filesOf(fixed));
  const made = splicesBetween(old, fixed).map((splice) => ({ ...splice, findings: ["id"] }));
  const edit = { id: "id", quote, replacement: old.split(quote).length === 2 ? replacement : undefined };
  return applySplices(base, await placeAgain(filesOf(base), withExactClaims(patch, old, made), edit));
}

test.each([
  ["another word changed", "Read teh wierd guide.\n", "Read teh weird guide.\n", "Read the weird guide.\n"],
  ["both neighbours changed", "Raed teh giude\n", "Read teh guide\n", "Read the guide\n"],
  [
    "the quote stands twice",
    "Read teh wierd guide on teh.\n",
    "Read teh weird guide on teh.\n",
    "Read the weird guide on teh.\n",
  ],
  [
    "lines end in CRLF",
    "A.\r\nRead teh wierd guide.\r\n",
    "A.\r\nRead teh weird guide.\r\n",
    "A.\r\nRead the weird guide.\r\n",
  ],
  [
    "a link before it was mended",
    "See [a](x.md) in teh guide.\n",
    "See [a](y.md) in teh guide.\n",
    "See [a](y.md) in the guide.\n",
  ],
])("an edit is made again where %s", async (_, old, base, wanted) => {
  expect(await editedAgain(old, "teh", "the", base)).toBe(wanted);
});

test.each([
  ["its word was changed", "Read teh guide.\n", "Read a guide.\n"],
  ["its word became code", "Now read teh long guide.\n", "Now `read teh long` guide.\n"],
  ["its line became a block of code", "Read teh guide.\n", "    Read teh guide.\n"],
  ["its line is gone, and a fenced block has the quote", "Read teh guide.\n", "Run:\n\n```\nrm teh\n```\n"],
  ["its word became part of another", "Read teh guide.\n", "Read tehran guide.\n"],
  ["it was made already, and the quote is now an example", "Read teh guide.\n", "Read the guide, never teh.\n"],
  ["its line is gone, and the quote stands twice", "Read teh guide.\n", "One teh.\nOr teh.\n"],
])("an edit is not made where %s", async (_, old, base) => {
  expect(await editedAgain(old, "teh", "the", base)).toBe(base);
});

test("an edit is not made where another word of its quote has changed", async () => {
  const base = "Now eat a pear every day.\n";

  expect(await editedAgain("Now eat a apple every day.\n", "a apple", "an apple", base)).toBe(base);
});
