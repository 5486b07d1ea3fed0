import { expect, test } from "vitest";
import { keepLineEnds } from "../../src/diff/line-ends.js";

test.each([
  ["one kind of end is used throughout", "a\r\nb\r\n", "x\na\ny\n", "x\r\na\r\ny\r\n"],
  ["unchanged lines keep their ends when they move up", "a\nb\r\nc\n", "b\nc\n", "b\r\nc\n"],
  ["a changed line takes the end of the line it replaces", "a\nb\r\nc\n", "a\nB\nc\n", "a\nB\r\nc\n"],
  ["an added line takes the end of the line before it", "a\r\nb\n", "a\nx\ny\nb\n", "a\r\nx\r\ny\r\nb\n"],
  ["a line added at the top takes the end of the first line", "a\r\nb\n", "x\na\nb\n", "x\r\na\r\nb\n"],
  ["a last line with no end stays so", "a\nb\r\nc", "A\nb\nc", "A\nb\r\nc"],
  ["a last line that gains an end takes the one before it", "a\nb\r\nc", "a\nb\nc\n", "a\nb\r\nc\r\n"],
])("%s", (_, oldText, newText, expected) => {
  expect(keepLineEnds(oldText, newText)).toBe(expected);
});
