import assert from "node:assert/strict";
import { test } from "node:test";
import { initials } from "../src/initials.js";

test("each word gives its first letter", () => {
  assert.equal(initials("Ada King Lovelace"), "AKL");
});
