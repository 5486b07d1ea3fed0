import assert from "node:assert/strict";
import { test } from "node:test";
import { applyCoupon } from "../src/coupon.js";

const valid = { code: "SPRING", expires: "2030-05-01" };

test("a percentage is rounded to a cent", () => {
  assert.equal(applyCoupon(999, { ...valid, percent: 10 }, "2030-04-01"), 899);
});

test("a fixed amount is taken off, also on the last day", () => {
  assert.equal(applyCoupon(999, { ...valid, cents: 200 }, "2030-05-01"), 799);
});

test("a total never goes below zero", () => {
  assert.equal(applyCoupon(100, { ...valid, cents: 200 }, "2030-04-01"), 0);
});
