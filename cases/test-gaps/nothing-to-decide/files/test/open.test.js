import assert from "node:assert/strict";
import { test } from "node:test";
import { isOpen } from "../src/index.js";

test("only a placed order is open", () => {
  assert.deepEqual(["placed", "shipped", "cancelled"].map((status) => isOpen({ status })), [true, false, false]);
});
