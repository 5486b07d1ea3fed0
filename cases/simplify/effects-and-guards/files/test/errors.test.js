import assert from "node:assert/strict";
import { test } from "node:test";
import { errorHandler } from "../src/errors.js";

test("a missing thing gives 404", () => {
  const sent = [];
  errorHandler({ kind: "missing" }, {}, { status: (code) => ({ end: () => sent.push(code) }) });
  assert.deepEqual(sent, [404]);
});
