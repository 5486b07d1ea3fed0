// Finds a bundle, and runs it against the scripted model.
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { support, timeNode } from "../rig.mjs";
import { readPrompt } from "./prompt.mjs";

const NO_LIMITS = ["--max-units=100000", "--max-tokens=Infinity"];

/** The entry point in a dist folder, or in the `dist/` that a commit of this repository holds. */
export function bundleAt(folderOrCommit) {
  const inFolder = resolve(folderOrCommit, "index.js");
  if (existsSync(inFolder)) return inFolder;
  const folder = support.scratchFolder();
  const archive = join(folder, "bundle.tar");
  execFileSync("git", ["archive", "--output", archive, folderOrCommit, "dist", "package.json"]);
  execFileSync("tar", ["-xf", archive, "-C", folder]);
  return join(folder, "dist/index.js");
}

export function targetFile(task, settings = {}) {
  return { "ai-tasks/targets/repository.yml": JSON.stringify({ tasks: { [task]: settings } }) };
}

/**
 * One local run, with no limit that could put work off. Gives the task's result, and each request with its reply and
 * its tokens. It throws unless every due unit was dealt with, so that no figure is of less work.
 */
export async function runNight(bundle, repo, script) {
  const exchanges = [];
  const model = await support.startModel((request) => {
    const prompt = readPrompt(request.prompt);
    const reply = script(prompt, request);
    const bytes = Buffer.byteLength(JSON.stringify(request.body)) + Buffer.byteLength(JSON.stringify(reply));
    exchanges.push({ prompt, turn: request.turn, results: request.results, reply, tokens: bytes / 4 });
    return reply;
  });
  const env = { AI_TASKS_BASE_URL: model.url, AI_TASKS_MODEL: "scripted" };
  const result = await run(bundle, repo, NO_LIMITS, env);
  model.requests.length = 0;
  if (result.units.left > 0 || result.problems.length > 0) {
    throw new Error(`The run did not finish its work: ${JSON.stringify(result)}`);
  }
  return { result, exchanges };
}

export async function dueUnits(bundle, repo) {
  const { due } = await run(bundle, repo, ["--dry-run"]);
  return due.map(({ unit }) => unit);
}

/** What a dry run expects of the next `runNight`. */
export async function estimateOf(bundle, repo) {
  return (await run(bundle, repo, ["--dry-run", ...NO_LIMITS])).estimate;
}

export function tokensOf(exchanges) {
  return exchanges.reduce((sum, { tokens }) => sum + tokens, 0);
}

async function run(bundle, repo, args, env) {
  const { stdout } = await timeNode([bundle, "run", "--json", ...args], { cwd: repo.path, env });
  return JSON.parse(stdout).tasks[0];
}
