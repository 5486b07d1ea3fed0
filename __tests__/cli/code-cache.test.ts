import { execFileSync } from "node:child_process";
import { chmodSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { expect, test } from "vitest";
import { scratchFolder } from "../support/repo.js";

function createBundle() {
  const folder = scratchFolder();
  const cache = join(folder, "cache");
  mkdirSync(cache, { mode: 0o700 });
  const contents = 'import { loadBundle } from "./src/cli/load-bundle.ts"; loadBundle(__dirname, (id) => require(id));';
  const launcher = join(folder, "index.cjs");
  buildSync({ stdin: { contents, resolveDir: "." }, bundle: true, platform: "node", outfile: launcher });
  writeFileSync(join(folder, "main.js"), 'console.log(require("./1.index.js").word());');
  const says = (word: string) => writeFileSync(join(folder, "1.index.js"), `exports.word = () => "${word}";`);
  says("one");
  const run = (env = {}) =>
    execFileSync(process.execPath, [launcher], { env: { XDG_CACHE_HOME: cache, ...env }, encoding: "utf8" }).trim();
  const entries = () =>
    readdirSync(cache, { recursive: true, encoding: "utf8" })
      .filter((name) => name.endsWith(".js"))
      .map((name) => join(cache, name));
  return { cache, says, run, entries };
}

test("compiled code is kept, and is not run once it is damaged or its source has changed", () => {
  const { says, run, entries } = createBundle();
  expect(run()).toBe("one");
  const [entry] = entries();
  const written = statSync(entry).mtimeMs;
  expect([run(), statSync(entry).mtimeMs]).toEqual(["one", written]);

  says("two");
  expect(run()).toBe("two");
  writeFileSync(entry, readFileSync(entry, "latin1").replace("two", "six"), "latin1");
  expect(run()).toBe("two");
});

test("nothing is kept in CI, or in a folder that others can write", () => {
  const { cache, run, entries } = createBundle();
  expect(run({ CI: "true" })).toBe("one");
  chmodSync(cache, 0o1777);
  expect([run(), entries()]).toEqual(["one", []]);
});
