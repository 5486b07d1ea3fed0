import { posix } from "node:path";
import type { ExecResult, PrepareInput, Repo } from "../../index.js";
import { type KnownLinter, LinterFailure, readOutput } from "./read-output.js";
import type { Warning } from "./warning.js";

export type Tools = Pick<PrepareInput, "repo" | "exec">;

/** What one linter said of one snapshot. */
export type Report = { command: string; warnings: Warning[] };

/** Each linter runs once for a snapshot, however many hooks ask. */
export async function runLinters(linters: readonly KnownLinter[], { repo, exec }: Tools): Promise<Report[]> {
  const reports: Report[] = [];
  for (const linter of linters) {
    const { command } = linter;
    const result = await exec("bash", ["-c", script(command, repo.root)], { reuse: true, allowFailure: true });
    const warnings = warningsIn(linter, result);
    await checkPaths(command, warnings, repo);
    reports.push({ command, warnings });
  }
  return reports;
}

export function warningsOf(reports: readonly Report[], path: string): Warning[] {
  return reports.flatMap(({ warnings }) => warnings.filter((warning) => warning.path === path));
}

/** Prints the folder first, since linters give absolute paths. With `pipefail`, a filter cannot hide a crash. */
function script(command: string, root: string): string {
  const depth = root === "" ? 0 : root.split("/").length;
  const npm = Array.from({ length: depth + 1 }, (_, up) => `$PWD/${"../".repeat(up)}node_modules/.bin`);
  const path = [...npm, "$PWD/.venv/bin", "$PWD/venv/bin", "$PATH"].join(":");
  return `pwd -P; set -o pipefail; export NO_COLOR=1 PATH="${path}"\n${command}`;
}

function warningsIn(linter: KnownLinter, result: ExecResult): Warning[] {
  const { stdout = "" } = result;
  const [root = ""] = stdout.split("\n", 1);
  return readOutput(linter, { ...result, stdout: stdout.slice(root.length + 1) }, root);
}

/** A linter that names files from another folder would otherwise seem to have nothing to say about ours. */
async function checkPaths(command: string, warnings: readonly Warning[], repo: Repo): Promise<void> {
  const [first] = warnings;
  if (!first) return;
  for (const { path } of warnings) {
    const isThere = await repo.top.size(posix.join(repo.root, path)).then(
      () => true,
      () => false,
    );
    if (isThere || path.includes("node_modules/")) return;
  }
  throw new LinterFailure(
    `The linter \`${command}\` names no file of the repository. Its paths must be absolute, or start at the target's root.\n${first.path}: ${first.message}`,
  );
}
