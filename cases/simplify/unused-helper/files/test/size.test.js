import assert from "node:assert/strict";
import { test } from "node:test";
import { formatSize } from "../src/size.js";

test("a size has the largest unit that fits", () => {
  assert.deepEqual([0, 2048, 5 * 1024 ** 2].map(formatSize), ["0 B", "2 KiB", "5 MiB"]);
});
