import assert from "node:assert/strict";
import { test } from "node:test";
import { fullTimeCredit, overtimePay } from "../src/pay.js";

test("a short week earns neither", () => {
  assert.equal(overtimePay([{ hours: 30 }], 2000) + fullTimeCredit([{ hours: 30 }], 2000), 0);
});
