import assert from "node:assert/strict";
import { test } from "node:test";
import { total } from "../src/checkout.js";

test("delivery at home is free from 50 euros", () => {
  assert.equal(total({ cents: 4999, country: "NL" }), 5494);
  assert.equal(total({ cents: 5000, country: "NL" }), 5000);
});

test("delivery abroad is never free", () => {
  assert.equal(total({ cents: 9000, country: "BE" }), 10200);
});
