import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { describe, test } from "vitest";

const FROM_NPM = ["claude", "mcp-server-everything"] as const;

export type Tool = "gitea" | "act" | "actionlint" | "node" | "bwrap" | "zizmor" | "lychee" | (typeof FROM_NPM)[number];

function pathOf(tool: Tool): string {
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

/** `describe`, for tests that need these tools. Without them it says that it was skipped, and under CI it fails. */
export function describeWith(tools: Tool[], name: string, define: () => void): void {
  const missing = tools.filter((tool) => !existsSync(pathOf(tool)));
  if (missing.length === 0) {
    describe(name, define);
    return;
  }
  test(name, ({ skip }) => {
    if (process.env.CI) throw new Error(absence(missing));
    // Reporters hide both the note and the console of a skipped test.
    process.stderr.write(`Skipped "${name}". ${absence(missing)}\n`);
    skip(absence(missing));
  });
}
