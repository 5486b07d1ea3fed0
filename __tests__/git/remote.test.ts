import { writeFileSync } from "node:fs";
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

/** A clone of an origin whose hook says `words` and refuses the first `times` pushes. Pauses are only noted. */
async function refusing(words: string, times: number) {
  const [origin, clone] = [await createRepo({ "a.md": "Fine.\n" }), await createRepo({ "b.md": "Other.\n" })];
  const hooks = scratchFolder();
  const script = `#!/bin/sh\necho >> tries\n[ $(wc -l < tries) -gt ${times} ] || { echo "${words}"; exit 1; }\n`;
  writeFileSync(join(hooks, "pre-receive"), script, { mode: 0o755 });
  origin.git("config", "core.hooksPath", hooks);
  clone.git("remote", "add", "origin", origin.path);
  const pauses: number[] = [];
  const store = new Store(await findCheckout(clone.path, CLEAN_ENV), scratchFolder());
  const remote = new Remote(store, async (milliseconds) => void pauses.push(milliseconds));
  return { pauses, push: () => remote.push(clone.git("rev-parse", "HEAD").trim(), "refs/heads/new", undefined) };
}

test.for(["Internal Server Error", "fatal error in commit_refs"])("a push is repeated after %j", async (words) => {
  const { pauses, push } = await refusing(words, 2);
  expect([await push(), pauses]).toEqual([true, [1000, 2000]]);
  // Another job that has made the very same commit did not push it.
  expect(await push()).toBe(false);
});

test.for([
  ["Internal Server Error", [1000, 2000, 4000, 8000], "Run again later"],
  ["GH013: Repository rule violations found", [], "ruleset"],
] as const)("a push that always gets %j is given up after pauses of %j", async ([words, expected, advice]) => {
  const { pauses, push } = await refusing(words, 9);
  await expect(push()).rejects.toThrow(advice);
  expect(pauses).toEqual(expected);
});
