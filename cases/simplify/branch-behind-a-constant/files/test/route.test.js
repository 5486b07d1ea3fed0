import assert from "node:assert/strict";
import { test } from "node:test";
import { findRoute } from "../src/route.js";

test("a route matches whole, with or without a final slash", () => {
  const routes = [{ path: "/" }, { path: "/users" }];
  assert.equal(findRoute(routes, "/users/"), routes[1]);
  assert.equal(findRoute(routes, "/users/1"), undefined);
});
