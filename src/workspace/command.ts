import { spawn } from "node:child_process";
import type { CommandResult } from "../core/conversation.js";
import { hasCode, UserError } from "../core/errors.js";

export type Command = {
  program: string;
  args: readonly string[];
  /** Added to the environment that every command gets. */
  env?: Record<string, string>;
  /** In ms. */
  timeout: number;
  signal: AbortSignal;
};

const OUTPUT_LIMIT = 64 * 1024 * 1024;
// A timer cannot hold more, and would fire at once.
const LONGEST_TIMER = 2 ** 31 - 1;

// Where toolchains are, and how to speak. Any other variable may be a secret, so it takes `sandbox.env` to pass one on.
const PASSED_ON =
  /^(PATH|HOME|USER|LOGNAME|SHELL|LANG|LANGUAGE|LC_\w+|TZ|CI|TMPDIR|VIRTUAL_ENV|CONDA_PREFIX|PYTHONPATH|PYTHONUSERBASE|NODE_PATH|LD_LIBRARY_PATH|PKG_CONFIG_PATH|GO(ROOT|PATH|MODCACHE|TOOLCHAIN)|GEM_(HOME|PATH)|(JAVA|CARGO|RUSTUP|VOLTA|PNPM|COREPACK|GRADLE_USER|M2|ANDROID)_HOME|(PYENV|RBENV|NODENV|DOTNET)_ROOT|(PYENV|RBENV|NODENV)_VERSION|RUSTUP_TOOLCHAIN|NVM_DIR|(ASDF|MISE)_DATA_DIR|BUN_INSTALL|SSL_CERT_(FILE|DIR)|NODE_EXTRA_CA_CERTS|SYSTEMROOT|COMSPEC|PATHEXT|TEMP|TMP)$/i;

export function inheritedEnv(env: Record<string, string | undefined>): Record<string, string> {
  return Object.fromEntries(
    Object.entries(env).flatMap(([name, value]) =>
      value !== undefined && PASSED_ON.test(name) ? [[name, value]] : [],
    ),
  );
}

/** Runs a program with exactly this environment. Nothing that it started outlives it. */
export function runCommand(command: Command, cwd: string): Promise<CommandResult> {
  const { program, args, env = {}, timeout, signal } = command;
  signal.throwIfAborted();
  return new Promise((resolve, reject) => {
    const child = spawn(program, args, { cwd, env, detached: true, stdio: ["ignore", "pipe", "pipe"] });
    const chunks: Buffer[] = [];
    let [size, timedOut] = [0, false];
    const collect = (chunk: Buffer): void => {
      chunks.push(chunk);
      size += chunk.length;
      while (size > OUTPUT_LIMIT) size -= chunks.shift()?.length ?? size;
    };
    const endGroup = (): void => {
      try {
        if (child.pid) process.kill(-child.pid, "SIGKILL");
      } catch {
        // The group has ended already, or this system has no process groups.
        child.kill("SIGKILL");
      }
    };
    const timer = setTimeout(
      () => {
        timedOut = true;
        endGroup();
      },
      Math.min(timeout, LONGEST_TIMER),
    );
    signal.addEventListener("abort", endGroup);
    child.stdout.on("data", collect);
    child.stderr.on("data", collect);
    child.on("error", (error) => reject(hasCode(error, "ENOENT") ? new UserError(`${program} was not found.`) : error));
    child.on("exit", () => {
      endGroup();
      // A process that left the group may still hold the pipes open.
      setTimeout(() => [child.stdout.destroy(), child.stderr.destroy()], 1000).unref();
    });
    child.on("close", (exitCode) => {
      clearTimeout(timer);
      signal.removeEventListener("abort", endGroup);
      if (signal.aborted) reject(signal.reason);
      else resolve({ output: Buffer.concat(chunks).toString(), exitCode, timedOut });
    });
  });
}
