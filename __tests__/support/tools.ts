import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { describe, TestRunner, test } from "vitest";

const FROM_NPM = ["claude", "mcp-server-everything", "vitepress"] as const;

export type Tool =
  | "gitea"
  | "act"
  | "actionlint"
  | "node"
  | "bwrap"
  | "zizmor"
  | "lychee"
  | "mkdocs"
  | "hugo"
  | "go"
  | "mdbook"
  | "api.github.com.json"
  | (typeof FROM_NPM)[number];

function pathOf(tool: Tool): string {
  if (tool === "api.github.com.json") return fileURLToPath(new URL(`../../.tools/openapi/${tool}`, import.meta.url));
  const folder = FROM_NPM.some((name) => name === tool) ? "npm/node_modules/.bin" : "bin";
  return fileURLToPath(new URL(`../../.tools/${folder}/${tool}`, import.meta.url));
}

function absence(tools: Tool[]): string {
  return `Not in .tools/: ${tools.join(", ")}. Run 'npm run tools'.`;
}

/** The path of a program that `npm run tools` installed. */
export function toolPath(tool: Tool): string {
  if (!existsSync(pathOf(tool))) throw new Error(absence([tool]));
  return pathOf(tool);
}

/** Makes a Go command use one build cache for all tests, so that the standard library is not built anew for each. */
export function withGoCache(command: string): string {
  return `GOCACHE='${fileURLToPath(new URL("../../lib/go-cache", import.meta.url))}' ${command}`;
}

/** Called in a test, or before each. Without these tools the test says that it was skipped, and under CI it fails. */
export function needs(...tools: Tool[]): void {
  const missing = tools.filter((tool) => !existsSync(pathOf(tool)));
  if (missing.length === 0) return;
  if (process.env.CI) throw new Error(absence(missing));
  const { name, context } = TestRunner.getCurrentTest();
  // Reporters hide both the note and the console of a skipped test.
  process.stderr.write(`Skipped "${name}". ${absence(missing)}\n`);
  context.skip(absence(missing));
}

/** `describe`, for tests whose set-up already needs these tools. */
export function describeWith(tools: Tool[], name: string, define: () => void): void {
  if (tools.every((tool) => existsSync(pathOf(tool)))) describe(name, define);
  else test(name, () => needs(...tools));
}
