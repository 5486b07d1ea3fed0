import { join } from "node:path";
import { expect, test } from "vitest";
import { findCheckout } from "../../src/git/checkout.js";
import { Store } from "../../src/git/private-store.js";
import { Remote } from "../../src/git/remote.js";
import { CLEAN_ENV, createRepo, scratchFolder } from "../support/repo.js";

async function remoteAt(url: string) {
  const clone = await createRepo({ "b.md": "Other.\n" });
  clone.git("remote", "add", "origin", url);
  return new Remote(new Store(await findCheckout(clone.path, CLEAN_ENV), scratchFolder()));
}

test("fetchIfOffered tells a commit that the server hands out from one that it does not", async () => {
  const origin = await createRepo({ "a.md": "Fine.\n" });
  const remote = await remoteAt(origin.path);
  expect(await remote.fetchIfOffered(origin.git("rev-parse", "HEAD").trim())).toBe(true);
  expect(await remote.fetchIfOffered("1".repeat(40))).toBe(false);
});

test("fetchIfOffered throws where the server cannot be reached", async () => {
  const remote = await remoteAt(join(scratchFolder(), "missing"));
  await expect(remote.fetchIfOffered("1".repeat(40))).rejects.toThrow("Could not fetch from origin");
});
