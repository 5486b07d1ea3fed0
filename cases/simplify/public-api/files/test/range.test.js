import assert from "node:assert/strict";
import { test } from "node:test";
import { clamp } from "../src/index.js";

test("a value is kept within its bounds", () => {
  assert.deepEqual([-1, 5, 11].map((value) => clamp(value, 0, 10)), [0, 5, 10]);
});
