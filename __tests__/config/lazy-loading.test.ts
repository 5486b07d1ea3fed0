import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { buildSync } from "esbuild";
import { afterAll, beforeAll, expect, test } from "vitest";

const scratch = realpathSync(mkdtempSync(join(tmpdir(), "config-process-")));
const HOOK = `import { appendFileSync } from "node:fs";
export function resolve(specifier, context, next) {
  appendFileSync("imports.txt", specifier + "\\n");
  return next(specifier, context);
}`;
const MAIN = `import { readFileSync } from "node:fs";
import { register } from "node:module";
register("./hook.mjs", import.meta.url);
const { loadConfig } = await import("./load.mjs");
const task = { id: "broken-links", ruleIds: ["A"], include: "*", judge: () => [] };
const readyMade = { "broken-links": async () => ({ task, version: "1" }) };
const { instances } = await loadConfig({ top: process.cwd(), cwd: process.cwd(), tasks: [], targets: [], env: {}, readyMade });
const imports = readFileSync("imports.txt", "utf8").split("\\n");
console.log(JSON.stringify([instances.length, ["@actions/glob", "jiti/static"].filter((name) => imports.includes(name))]));`;

beforeAll(() => {
  const outfile = join(scratch, "load.mjs");
  buildSync({ entryPoints: ["src/config/load-config.ts"], bundle: true, packages: "external", format: "esm", outfile });
  symlinkSync(resolve("node_modules"), join(scratch, "node_modules"));
  writeFileSync(join(scratch, "hook.mjs"), HOOK);
  writeFileSync(join(scratch, "main.mjs"), MAIN);
});
afterAll(() => rmSync(scratch, { recursive: true }));

test.each([
  ["README.md", "", []],
  ["ai-tasks/tasks/a/task.md", "---\ninclude: a\nrules: A\n---\nLook.", []],
  [
    "ai-tasks/tasks/a/index.js",
    'module.exports = { id: "a", ruleIds: ["A"], include: "a", judge: () => [] };',
    ["jiti/static"],
  ],
])("loading a repository with %s prints nothing, and imports only what it needs", (path, text, imported) => {
  const cwd = mkdtempSync(join(scratch, "repo-"));
  mkdirSync(dirname(join(cwd, path)), { recursive: true });
  writeFileSync(join(cwd, path), text);
  const output = execFileSync(process.execPath, [join(scratch, "main.mjs")], { cwd, encoding: "utf8" });
  expect(JSON.parse(output)).toEqual([1, imported]);
});
