// The least that any tool must do to learn that nothing has changed.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";

const git = (...args) => execFileSync("git", args, { encoding: "utf8", maxBuffer: 1 << 30 });
const dirty = git("status", "--porcelain", "-z");
const baseline = JSON.parse(readFileSync(".ai-tasks/spelling/baseline.json", "utf8"));
let changed = 0;
for (const row of git("ls-files", "-s", "-z").split("\0")) {
  const path = row.slice(row.indexOf("\t") + 1);
  if (path.endsWith(".md") && baseline[path] !== row.slice(7, 19)) changed++;
}
console.log(dirty.length, changed);
