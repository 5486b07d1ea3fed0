import assert from "node:assert/strict";
import { test } from "node:test";
import { addContact, replaceContact } from "../src/contacts.js";

const input = { email: " Ada@Example.com", name: "Ada  King " };
const clean = { email: "ada@example.com", name: "Ada King" };

test("a contact is cleaned when it is added or replaced", () => {
  assert.deepEqual(addContact([], input), [clean]);
  assert.deepEqual(replaceContact([{}], 0, input), [clean]);
});

test("a bad address is refused", () => {
  assert.throws(() => replaceContact([{}], 0, { ...input, email: "ada" }), /not valid/);
});

test("an empty name is refused", () => {
  assert.throws(() => replaceContact([{}], 0, { ...input, name: " " }), /is empty/);
});
