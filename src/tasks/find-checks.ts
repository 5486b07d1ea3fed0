import type { Files } from "../index.js";
import { findNodeChecks } from "./find-node-checks.js";
import { findPythonChecks } from "./find-python-checks.js";
import { automationOf, type FoundChecks, hasFile, onOwnFiles } from "./tool-commands.js";

/** What holds a code task's fixes to the project's own standards. */
export const PROJECT_STANDARDS = { findChecks, conventions: ["AGENTS.md", "CLAUDE.md"] };

/**
 * The formatters, linters and type checks that the project has set up at the target's root. The engine tries each, which
 * leaves out those that are not installed.
 */
export async function findChecks({ repo }: { repo: Files }): Promise<FoundChecks> {
  const found = await Promise.all(
    [findNodeChecks, findPythonChecks, findGoChecks, findRustChecks].map((find) => find(repo)),
  );
  return { format: found.flatMap(({ format }) => format), checks: found.flatMap(({ checks }) => checks) };
}

/** gofmt and vet come with Go, and need no setting up. */
async function findGoChecks(repo: Files): Promise<FoundChecks> {
  if (!(await repo.exists("go.mod"))) return { format: [], checks: [] };
  const checks = ["go vet ./..."];
  if (/\bstaticcheck\b/.test(await automationOf(repo))) checks.push("staticcheck ./...");
  if (await hasFile(repo, ".golangci.*")) checks.push("golangci-lint run");
  return { format: [onOwnFiles("go", "gofmt </dev/null", "gofmt -w")], checks };
}

async function findRustChecks(repo: Files): Promise<FoundChecks> {
  if (!(await repo.exists("Cargo.toml"))) return { format: [], checks: [] };
  const automation = await automationOf(repo);
  const usesRustfmt = /\b(?:cargo fmt|rustfmt)\b/.test(automation) || (await hasFile(repo, "{,.}rustfmt.toml"));
  const usesClippy = /\bclippy\b/.test(automation) || (await hasFile(repo, "{,.}clippy.toml"));
  return {
    format: usesRustfmt ? ["cargo fmt --all"] : [],
    checks: usesClippy ? ["cargo clippy --offline --workspace --all-targets -- -D warnings"] : [],
  };
}
