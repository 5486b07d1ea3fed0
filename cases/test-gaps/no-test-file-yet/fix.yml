- path: test/csv.test.js
  content: |2
    import assert from "node:assert/strict";
    import { test } from "node:test";
    import { csvCell } from "../src/csv.js";

    test("a cell is quoted only where it has to be", () => {
      assert.equal(csvCell("plain"), "plain");
      assert.equal(csvCell('a, "b"'), '"a, ""b"""');
    });
