import assert from "node:assert/strict";
import { test } from "node:test";
import { readFileSync } from "node:fs";
import { parseDuration } from "../src/duration.js";

for (const [text, seconds] of JSON.parse(readFileSync(new URL("durations.json", import.meta.url)))) {
  test(`"${text}" gives ${seconds}`, () => assert.equal(parseDuration(text), seconds));
}
