import { expect, test } from "vitest";
import { findNewWarnings } from "../../../src/tasks/linter/new-warnings.js";

/** A warning for each line that has a "!". */
const warningsIn = (text) =>
  text
    .split("\n")
    .flatMap((line, at) => (line.includes("!") ? { path: "a", line: at + 1, rule: "R", message: "No." } : []));

test.each([
  ["lines are added above it", "a\nb!\n", "x\ny\na\nb!\n", []],
  ["its own line changes", "a\nb!\nc\n", "a\nB!\nc\n", []],
  ["its line moves", "b!\nc\nd\ne\n", "c\nd\ne\n  b!\n", []],
  ["it is mended, and the same is caused elsewhere", "a\nb\nc!\n", "a!\nb\nc\n", [1]],
  ["the same is caused above it", "a\nb\nc!\n", "a!\nb\nc!\n", [1]],
])("only a warning that was caused is new, where %s", (_, before, after, lines) => {
  const caused = findNewWarnings(warningsIn(before), warningsIn(after), new Map([["a", { before, after }]]));
  expect(caused.map(({ line }) => line)).toEqual(lines);
});
