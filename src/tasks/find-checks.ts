import { findNodeChecks } from "./find-node-checks.js";
import { findPythonChecks } from "./find-python-checks.js";
import { hasSettings, usesTool } from "./project-tools.js";
import { type FoundChecks, onOwnFiles, type ProjectFiles } from "./tool-commands.js";

/** What holds a code task's fixes to the project's own standards. */
export const PROJECT_STANDARDS = { findChecks, conventions: ["AGENTS.md", "CLAUDE.md"] };

/**
 * The formatters, linters and type checks that the project has set up at the target's root. The engine tries each, which
 * leaves out those that are not installed.
 */
export async function findChecks({ repo }: { repo: ProjectFiles }): Promise<FoundChecks> {
  const found = await Promise.all(
    [findNodeChecks, findPythonChecks, findGoChecks, findRustChecks].map((find) => find(repo)),
  );
  return { format: found.flatMap(({ format }) => format), checks: found.flatMap(({ checks }) => checks) };
}

/** gofmt and vet come with Go, and need no setting up. */
async function findGoChecks(repo: ProjectFiles): Promise<FoundChecks> {
  if (!(await repo.exists("go.mod"))) return { format: [], checks: [] };
  const checks = ["go vet ./..."];
  if (await usesTool(repo, "staticcheck")) checks.push("staticcheck ./...");
  if (await hasSettings(repo, "golangci-lint")) checks.push("golangci-lint run");
  return { format: [onOwnFiles("go", "gofmt </dev/null", "gofmt -w")], checks };
}

async function findRustChecks(repo: ProjectFiles): Promise<FoundChecks> {
  if (!(await repo.exists("Cargo.toml"))) return { format: [], checks: [] };
  return {
    format: (await usesTool(repo, "rustfmt")) ? ["cargo fmt --all"] : [],
    checks: (await usesTool(repo, "clippy")) ? ["cargo clippy --offline --workspace --all-targets -- -D warnings"] : [],
  };
}
