import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import type { Env } from "../core/env.js";
import { hasCode, UserError } from "../core/errors.js";

/** Where and how git runs. */
export type GitContext = { cwd: string; env: Env };

export class GitError extends UserError {
  constructor(
    args: readonly string[],
    readonly stderr: string,
  ) {
    super(`git ${args[0]} failed: ${stderr.trim()}`);
  }
}

const SAFE_CONFIG: [string, string][] = [
  // `--no-verify` would still let some hooks run.
  ["core.hooksPath", "/dev/null"],
  ["core.fsmonitor", "false"],
  // Each of these could write into the user's `.git`, or make one of our commands fail.
  ["core.splitIndex", "false"],
  ["core.safecrlf", "false"],
  ["gc.auto", "0"],
  ["maintenance.auto", "false"],
];

// Set when we are started from a git hook or alias. They would point every call at that repository.
const INHERITED_FROM_GIT =
  /^GIT_(DIR|WORK_TREE|INDEX_FILE|PREFIX|COMMON_DIR|OBJECT_DIRECTORY|NAMESPACE|TRACE.*|CURL_VERBOSE)$/;
// These may hold secrets, which git would pass on to filters and helpers.
const OUR_SETTINGS = /^(INPUT|AI_TASKS)_/;

/** The environment for every git command: the user's, made safe and predictable. */
export function gitEnv(env: Env): Env {
  const kept = Object.entries(env).filter(([name]) => !INHERITED_FROM_GIT.test(name) && !OUR_SETTINGS.test(name));
  const fixed = { LC_ALL: "C", GIT_OPTIONAL_LOCKS: "0", GIT_TERMINAL_PROMPT: "0", GIT_LITERAL_PATHSPECS: "1" };
  return withConfig({ ...Object.fromEntries(kept), ...fixed }, SAFE_CONFIG);
}

/** Adds settings through the environment, which keeps them out of the process list and off the disk. */
export function withConfig(env: Env, settings: readonly (readonly [string, string])[]): Env {
  const first = Number(env.GIT_CONFIG_COUNT ?? 0);
  const result: Env = { ...env, GIT_CONFIG_COUNT: String(first + settings.length) };
  for (const [index, [key, value]] of settings.entries()) {
    result[`GIT_CONFIG_KEY_${first + index}`] = key;
    result[`GIT_CONFIG_VALUE_${first + index}`] = value;
  }
  return result;
}

/** For reading only what is here. A partial clone would otherwise fetch each missing object, with a connection of its own. */
export function withoutFetching({ cwd, env }: GitContext): GitContext {
  return { cwd, env: { ...env, GIT_NO_LAZY_FETCH: "1" } };
}

export function startGit(context: GitContext, args: readonly string[]): ChildProcessWithoutNullStreams {
  // In a process group of its own, git outlives the Ctrl-C that asks us to deliver what is done.
  const child = spawn("git", args, { ...context, detached: process.platform !== "win32" });
  // Git may exit before it has read its input; its exit code then says what went wrong.
  child.stdin.on("error", () => {});
  return child;
}

/** A fetch of objects alone, which leaves no trace in refs or submodules. */
export const FETCH = ["fetch", "--quiet", "--no-tags", "--no-write-fetch-head", "--no-recurse-submodules"];

export type GitOptions = {
  input?: string | Buffer;
  /** Exit codes that are answers, not faults. */
  allow?: number[];
  /** Ends git, which then counts as failed. */
  signal?: AbortSignal;
};

export function gitBytes(
  context: GitContext,
  args: readonly string[],
  { input, allow = [], signal }: GitOptions = {},
): Promise<{ stdout: Buffer; code: number }> {
  return new Promise((resolve, reject) => {
    const child = startGit(context, args);
    const stdout: Buffer[] = [];
    const stderr: Buffer[] = [];
    child.stdout.on("data", (chunk: Buffer) => stdout.push(chunk));
    child.stderr.on("data", (chunk: Buffer) => stderr.push(chunk));
    child.on("error", (error) =>
      reject(hasCode(error, "ENOENT") ? new UserError("git was not found. Install git 2.38 or later.") : error),
    );
    const end = (): void => {
      endWithHelpers(child);
      reject(new GitError(args, "It was stopped."));
    };
    signal?.addEventListener("abort", end);
    child.on("close", (code) => {
      signal?.removeEventListener("abort", end);
      if (code === 0 || (code !== null && allow.includes(code))) resolve({ stdout: Buffer.concat(stdout), code });
      else reject(new GitError(args, Buffer.concat(stderr).toString()));
    });
    // Ending a stream takes several turns of the event loop, and most commands read nothing.
    if (input === undefined) child.stdin.destroy();
    else child.stdin.end(input);
  });
}

/** A helper that waits for a silent server would outlive git, and hold its pipes open. */
function endWithHelpers(child: ChildProcessWithoutNullStreams): void {
  try {
    if (child.pid !== undefined) process.kill(-child.pid);
  } catch {
    // Windows has no process groups.
    child.kill();
  }
}

/** Runs git and gives its output, without the final line end. */
export async function git(context: GitContext, args: readonly string[], options?: GitOptions): Promise<string> {
  return (await gitBytes(context, args, options)).stdout.toString().replace(/\n$/, "");
}

/** The NUL-ended rows that a command prints when it is given `-z`. */
export async function gitList(context: GitContext, args: readonly string[], options?: GitOptions): Promise<string[]> {
  return (await gitBytes(context, args, options)).stdout.toString().split("\0").slice(0, -1);
}

/** The input for a command that is given `-z --stdin`. */
export function zeroEnded(items: readonly string[]): string {
  return items.map((item) => `${item}\0`).join("");
}
