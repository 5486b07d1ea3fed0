// Runs the main job on a scratch copy of the example handbook. It needs no install and no key.
import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const inProject = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));
const cwd = mkdtempSync(join(tmpdir(), "handbook-"));
const git = (...args) => execFileSync("git", ["--no-pager", ...args], { cwd, stdio: "inherit" });
const withModel = Boolean(process.env.AI_TASKS_MODEL);
const args = withModel ? [] : ["--task", "broken-links,settings-table"];

try {
  cpSync(inProject("examples/handbook"), cwd, { recursive: true });
  git("init", "--quiet", "--initial-branch=main");
  git("add", "--all");
  console.log(`In a scratch copy of examples/handbook:\n\n$ ${["ai-tasks", ...args].join(" ")}`);
  const { status } = spawnSync(process.execPath, [inProject("dist/index.js"), ...args], { cwd, stdio: "inherit" });
  console.log("\n$ git diff");
  git("diff", "--no-ext-diff", "--unified=1");
  if (!withModel) console.log("\nTo run the spelling task as well, set AI_TASKS_MODEL and AI_TASKS_API_KEY.");
  process.exitCode = status ?? 1;
} finally {
  rmSync(cwd, { recursive: true, force: true });
}
