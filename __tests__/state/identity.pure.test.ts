import { expect, test } from "vitest";
import { decisionCovers, decisionHolds, resembles } from "../../src/state/decisions.js";
import { identify, matchFindings } from "../../src/state/finding-identity.js";
import { decision, finding } from "../support/entries.js";

const TEXT = "Read teh guide, and then the wierd page of the guide.";
const idOf = (more = {}, unit = "a.md") => identify("spelling", unit, { ruleId: "TYPO", quote: "a b", ...more }).id;

test("an id ignores wording, lines and white space, but not the unit, the rule or the quote", () => {
  expect(idOf({ detail: "Other words.", line: 9, quote: " a\n  b " })).toBe(idOf());
  expect(new Set([idOf(), idOf({}, "b.md"), idOf({ ruleId: "STYLE" }), idOf({ quote: "a c" })]).size).toBe(4);
});

test("a discriminator takes the quote's place, and a separator in a name cannot give another finding's id", () => {
  expect(idOf({ discriminator: "x", quote: "one" })).toBe(idOf({ discriminator: "x", quote: "two" }));
  expect(idOf({ ruleId: "B|C" }, "A")).not.toBe(idOf({ ruleId: "C" }, "A|B"));
});

test.each([
  ["the same quote", ["teh"], ["teh"], ["teh"]],
  ["a longer quote of the same words", ["Read teh guide"], ["teh"], ["teh"]],
  ["another part of the text", ["wierd"], ["teh"], [undefined]],
  ["a quote that stands twice", ["guide"], ["teh guide"], [undefined]],
  ["two quotes of one finding, of which the exact one wins", ["Read teh", "teh"], ["teh"], [undefined, "teh"]],
])("findings are matched with earlier ones: %s", (_name, now, earlier, expected) => {
  const findings = now.map((quote) => finding(quote));
  const matches = matchFindings(
    findings,
    earlier.map((quote) => finding(quote)),
    [TEXT],
  );
  expect(findings.map((each) => matches.get(each)?.quote)).toEqual(expected);
});

test("overlapping quotes of different rules are different findings", () => {
  expect(matchFindings([finding("Read teh", { ruleId: "STYLE" })], [finding("teh")], [TEXT]).size).toBe(0);
});

test.each([
  [{ fragment: "now", quote: "gone" }, true],
  [{ fragment: "old", quote: "teh" }, true],
  [{ fragment: "old", quote: "gone" }, false],
  [{ fragment: "old" }, false],
  [{}, true],
])("the decision %j holds: %s", (fields, holds) => {
  expect(decisionHolds(decision(fields), { hash: "now", texts: [TEXT] })).toBe(holds);
});

test.each([
  [{ quote: "Read teh" }, true],
  [{ quote: "wierd" }, false],
  [{ quote: "teh", rule: "STYLE" }, true],
  [{ quote: "Read teh", rule: "STYLE" }, false],
  [{ rule: "typo" }, true],
  [{ discriminator: finding("teh").discriminator }, true],
  [{ discriminator: "another" }, false],
])("the decision %j covers the finding teh: %s", (fields, covers) => {
  expect(decisionCovers(decision(fields), finding("teh"), [TEXT])).toBe(covers);
});

test("a finding resembles an expired decision only through a word that stands once", () => {
  expect(resembles(decision({ quote: "a wierd book" }), finding("wierd page"), [TEXT])).toBe(true);
  expect(resembles(decision({ quote: "one guide" }), finding("teh guide"), [TEXT])).toBe(false);
});
