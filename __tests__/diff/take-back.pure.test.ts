import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Snapshot } from "../../src/core/snapshot.js";
import { makePatches } from "../../src/diff/patch.js";
import { takeBackPatches } from "../../src/diff/take-back.js";

const numRuns = Number(process.env.AI_TASKS_PROPERTY_RUNS ?? 500);
const seeded = process.env.AI_TASKS_PROPERTY_RUNS ? { numRuns } : { numRuns, seed: 3 };

const refuse = () => Promise.reject(new Error("Every file is held in memory."));
const EMPTY = Snapshot.of(new Map(), { format: "sha1", read: refuse, size: refuse });
const holding = (content: string | null) => EMPTY.with([{ path: "a.md", content }]);

/** The text once the fix is taken back from `now`, or false if that is refused. */
async function takeBack(original: string | null, fixed: string | null, now: string | null) {
  const result = await takeBackPatches(holding(now), await makePatches(holding(original), holding(fixed)));
  return result.clashes.length === 0 && ((await result.files.textIfAny("a.md")) ?? null);
}

test.each([
  ["an edit on the next line", "a teh\nb\n", "a the\nb\n", "a the\nB\n", "a teh\nB\n"],
  [
    "an edit on the same line",
    "Read teh old guide.\n",
    "Read the old guide.\n",
    "Read the new guide.\n",
    "Read teh new guide.\n",
  ],
  [
    "re-wrapping",
    "One teh two\nthree four.\n",
    "One the two\nthree four.\n",
    "One\n  the two three\nfour.\n",
    "One\n  teh two three\nfour.\n",
  ],
  ["a change of line ends", "a\nteh\nb\n", "a\nthe\nb\n", "a\r\nthe\r\nb\r\n", "a\r\nteh\r\nb\r\n"],
  ["a change of line ends around a removed line", "a\nx y\nb\n", "a\nb\n", "a\r\nb\r\n", "a\r\nx y\r\nb\r\n"],
  ["a line below a last line that had no end", "a\nteh", "a\nthe", "a\nthe\nb\n", "a\nteh\nb\n"],
  [
    "a moved paragraph",
    "Read teh guide.\n\nb\nc\nd\n",
    "Read the guide.\n\nb\nc\nd\n",
    "b\nc\nd\n\nRead the guide.\n",
    "b\nc\nd\n\nRead teh guide.\n",
  ],
  ["a byte-order mark", "\uFEFFteh a b\n", "\uFEFFthe a b\n", "\uFEFFthe a b c\n", "\uFEFFteh a b c\n"],
  [
    "an edit in a script with no spaces",
    "请阅渎这个指南。\n",
    "请阅读这个指南。\n",
    "请阅读这个手册。\n",
    "请阅渎这个手册。\n",
  ],
  ["a person's own undoing", "a teh b c\n", "a the b c\n", "a teh b d\n", "a teh b d\n"],
  ["an equal line elsewhere", "the\nx\nteh\ny\n", "the\nx\nthe\ny\n", "new\nthe\nx\nthe\ny\n", "new\nthe\nx\nteh\ny\n"],
])("a fix is taken back through %s", async (_name, original, fixed, now, expected) => {
  expect(await takeBack(original, fixed, now)).toBe(expected);
});

test.each([
  ["the fixed word was replaced", "Read teh guide.\n", "Read the guide.\n", "Read our guide.\n"],
  ["its line was rewritten", "Read teh guide now.\n", "Read the guide now.\n", "Ask the team instead!\n"],
  [
    "its line was removed, and the word stands in the next",
    "Read teh guide.\nAsk the team.\n",
    "Read the guide.\nAsk the team.\n",
    "Ask the team!\n",
  ],
  ["a removed line was put back in other words", "a\none two three\nb\n", "a\nb\n", "a\none two four\nb\n"],
  ["an added line was edited", "a\n", "a\none two\n", "a\none three\n"],
  ["a changed space became a line end", "one  two three\n", "one two three\n", "one\ntwo three\n"],
  ["two emptied lines have become one", "a b\nc\nd\ne\nf g ", "a b\n\nd\n\nF g ", "A b\nD\n\nF\ng "],
  ["a created file was edited", null, "one\n", "one\ntwo\n"],
  ["another file has the removed one's name", "one\n", null, "two\n"],
])("taking back is refused where %s", async (_name, original, fixed, now) => {
  expect(await takeBack(original, fixed, now)).toBe(false);
});

test("a created file is removed, and a removed one comes back", async () => {
  expect([await takeBack(null, "one\n", "one\n"), await takeBack("one\r\n", null, null)]).toEqual([null, "one\r\n"]);
});

describe("on random texts", () => {
  const change = fc.constantFrom("replace", "extend", "remove");
  const cell = fc.record({
    by: fc.constantFrom("nobody", "nobody", "nobody", "fix", "later"),
    change,
    endsLine: fc.constantFrom(false, false, false, true),
    rewrapped: fc.constantFrom(false, false, false, false, false, true),
  });
  const page = fc.record({
    cells: fc.array(cell, { minLength: 1, maxLength: 40, size: "max" }),
    eol: fc.constantFrom("\n", "\r\n", "mixed"),
  });

  /** Each cell is a word of its own, which the fix or a later edit may change. So the right result is known. */
  function render({ cells, eol }, done: string[], wrap = false) {
    const parts = cells.map(({ by, change, endsLine, rewrapped }, at) => {
      const changed = { replace: `${by}${at}`, extend: `w${at} ${by}${at}`, remove: "" }[change];
      const end = eol === "mixed" ? ["\n", "\r\n"][at % 2] : eol;
      const breaks = wrap && rewrapped ? !endsLine : endsLine;
      const words = done.includes(by) ? changed : `w${at}`;
      return breaks ? words + end : words && `${words} `;
    });
    return parts.join("");
  }
  const wordsIn = (text: string) => text.split(/\s+/).filter(Boolean);

  test("with no later edit, the original comes back", () =>
    fc.assert(
      fc.asyncProperty(
        fc.string({ unit: fc.constantFrom("a", "b", " ", "\n", "\r\n", "é", "字", "."), size: "medium" }),
        fc.string({ unit: fc.constantFrom("a", "b", " ", "\n", "\r\n", "."), size: "medium" }),
        async (original, fixed) => {
          expect(await takeBack(original, fixed, fixed)).toBe(original);
        },
      ),
      seeded,
    ));

  test("later edits that are two words away stay, byte for byte", () =>
    fc.assert(
      fc.asyncProperty(page, async ({ cells, eol }) => {
        const near = (at: number) => cells.slice(Math.max(0, at - 2), at + 3).some(({ by }) => by === "fix");
        // Blank lines are all alike, so new ones may rightly leave a place in doubt.
        const blanks = ({ change, endsLine }) => change === "remove" && endsLine;
        const apart = {
          eol,
          cells: cells.map((each, at) =>
            each.by === "later" && (near(at) || blanks(each)) ? { ...each, by: "nobody" } : each,
          ),
        };
        const [original, fixed, now] = [[], ["fix"], ["fix", "later"]].map((done) => render(apart, done));
        expect(await takeBack(original, fixed, now), JSON.stringify([original, fixed, now])).toBe(
          render(apart, ["later"]),
        );
      }),
      seeded,
    ));

  test("whatever was edited or re-wrapped later, the result is right or refused", () =>
    fc.assert(
      fc.asyncProperty(page, fc.boolean(), async (page, wrap) => {
        const result = await takeBack(render(page, []), render(page, ["fix"]), render(page, ["fix", "later"], wrap));
        if (result === false) return;
        const expected = render(page, ["later"], wrap);
        // Beside a restored word, one that was added and one that replaced its neighbour look alike.
        expect(wordsIn(result).sort()).toEqual(wordsIn(expected).sort());
        expect(result.match(/w\d+/g)).toEqual(expected.match(/w\d+/g));
      }),
      seeded,
    ));

  test("a later edit of a word that the fix wrote is always refused", () =>
    fc.assert(
      fc.asyncProperty(page, fc.nat(), fc.boolean(), async (page, pick, wrap) => {
        const now = render(page, ["fix", "later"], wrap);
        const written = now.match(/fix\d+/g) ?? [];
        fc.pre(written.length > 0);
        const edited = now.replace(new RegExp(`${written[pick % written.length]}\\b`), "theirs");
        expect(await takeBack(render(page, []), render(page, ["fix"]), edited)).toBe(false);
      }),
      seeded,
    ));

  test("taking back twice changes nothing more", () =>
    fc.assert(
      fc.asyncProperty(page, async (page) => {
        const undone = render(page, ["later"]);
        expect([undone, false]).toContain(await takeBack(render(page, []), render(page, ["fix"]), undone));
      }),
      seeded,
    ));
});
