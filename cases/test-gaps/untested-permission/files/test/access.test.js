import assert from "node:assert/strict";
import { test } from "node:test";
import { mayEdit } from "../src/access.js";

test("an admin may edit anything, even a locked document", () => {
  assert.equal(mayEdit({ id: 1, role: "admin" }, { owner: 2, locked: true }), true);
});

test("a member may edit only their own documents", () => {
  assert.equal(mayEdit({ id: 1, role: "member" }, { owner: 1 }), true);
  assert.equal(mayEdit({ id: 1, role: "member" }, { owner: 2 }), false);
});
