import fc from "fast-check";
import { expect, test } from "vitest";
import { SortedMap } from "../../src/core/sorted-map.js";

// Git's order, by bytes, has the last two the other way round.
const key = fc.string({ unit: fc.constantFrom("a", "b", "/", "😀", "\uFF21"), maxLength: 3 });

test("a sorted map answers as a Map does, in whatever order it is filled, changed and asked", () => {
  const pairs = fc.array(fc.tuple(key, fc.nat()), { maxLength: 60, size: "max" });
  const changes = fc.array(fc.tuple(key, fc.option(fc.nat(), { nil: undefined, freq: 2 })));
  fc.assert(
    fc.property(pairs, changes, fc.array(key), (pairs, changes, asked) => {
      const expected = new Map([...pairs, ...changes]);
      const keys = [...expected.keys()].filter((each) => expected.get(each) !== undefined).sort();
      const map = SortedMap.of(
        pairs.map(([each]) => each),
        pairs.map(([, value]) => value),
      ).with(new Map(changes));
      expect([...map]).toEqual(keys.map((each) => [each, expected.get(each)]));
      const questions = [...keys, ...asked, ...keys.toReversed()];
      expect(questions.map((each) => map.get(each))).toEqual(questions.map((each) => expected.get(each)));
    }),
  );
});
