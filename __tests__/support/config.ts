import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { loadConfig } from "../../src/config/load-config.js";
import { UserError } from "../../src/core/errors.js";

export const TASK = "ai-tasks/tasks/spelling/task.md";
export const CODE = "ai-tasks/tasks/spelling/index.ts";
export const TARGET = "ai-tasks/targets/site.yml";
export const SETTINGS = "include: [docs/**/*.md]\nrules:\n  TYPO: A misspelt word.\n";

export const markdown = (more = "", body = "Report misspelt words.\nLeave code alone.") =>
  `---\n${SETTINGS}${more}\n---\n${body}\n`;
export const code = (more = "") => `import { defineTask } from "ai-tasks-action";
export default defineTask({ id: "spelling", ruleIds: ["TYPO"], include: "docs/**", judge: () => [], ${more} });`;
export const skill = (text = "Use British spelling.") =>
  `---\nname: style\ndescription: House style.\nlicense: MIT\n---\n${text}`;

export const links = { id: "broken-links", ruleIds: ["LINK"], include: "**/*.md", maxUnits: Infinity, judge: () => [] };
const readyMade = { "broken-links": async () => ({ task: links, version: "1" }) };

export function folder(files, prefix = "config-") {
  const top = realpathSync(mkdtempSync(join(tmpdir(), prefix)));
  onTestFinished(() => rmSync(top, { recursive: true }));
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(top, path)), { recursive: true });
    writeFileSync(join(top, path), content);
  }
  return top;
}

export const loadAt = (top, request = {}) =>
  loadConfig({ top, cwd: top, tasks: [], targets: [], env: {}, readyMade, ...request });
export const load = (files, request) => loadAt(folder(files), request);

export async function one(files, request) {
  const { instances, failures } = await load(files, request);
  expect(failures).toEqual([]);
  expect(instances).toHaveLength(1);
  return instances[0];
}

export async function names(files, request) {
  const { instances, failures } = await load(files, request);
  expect(failures).toEqual([]);
  return instances.map(({ target, name }) => `${target}/${name}`);
}

export async function failure(files) {
  const { instances, failures } = await load(files);
  expect(instances).toEqual([]);
  return failures[0].message;
}

export async function refusal(files, request) {
  const error = await load(files, request).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(UserError);
  return error.message;
}
