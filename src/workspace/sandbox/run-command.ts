import { type ChildProcess, type StdioOptions, spawn, spawnSync } from "node:child_process";
import { closeSync } from "node:fs";
import { type Readable, Writable } from "node:stream";
import { hasCode, UserError } from "../../core/errors.js";
import type { CommandResult } from "../../instance/conversation.js";
import { outputPipe } from "./output-pipe.js";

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

/** Runs a program with exactly this environment, and ends what it started. It can read `piped` from descriptor 3. */
export function runCommand(command: Command, cwd: string, piped?: string): Promise<CommandResult> {
  const { program, timeout, signal } = command;
  signal.throwIfAborted();
  return new Promise((resolve, reject) => {
    const { child, outputs } = start(command, cwd, piped !== undefined);
    const drained = Promise.all(outputs.map((stream) => new Promise((done) => stream.on("close", done))));
    const extra = child.stdio[3];
    // The program may fail before it reads, and then says why itself.
    if (extra instanceof Writable) extra.on("error", () => {}).end(piped);

    const chunks: Buffer[] = [];
    let [size, timedOut] = [0, false];
    for (const stream of outputs) {
      stream.on("data", (chunk: Buffer) => {
        chunks.push(chunk);
        size += chunk.length;
        while (size > OUTPUT_LIMIT) size -= chunks.shift()?.length ?? size;
      });
    }
    const stop = (): void => {
      // The sandbox ends with its first process. Elsewhere a descendant may have left the group.
      if (child.pid) kill([-child.pid, ...(piped === undefined ? descendantsOf(child.pid) : [])]);
    };
    const onTimeout = (): void => {
      timedOut = true;
      stop();
    };
    const timer = setTimeout(onTimeout, Math.min(timeout, LONGEST_TIMER));
    const stopWatching = (): void => {
      clearTimeout(timer);
      signal.removeEventListener("abort", stop);
      process.off("exit", stop);
    };
    signal.addEventListener("abort", stop);
    process.on("exit", stop);

    child.on("error", (error) => {
      stopWatching();
      reject(hasCode(error, "ENOENT") ? new UserError(`${program} was not found.`) : error);
    });
    child.on("exit", () => {
      stopWatching();
      if (child.pid) kill([-child.pid]);
      // A daemon may still hold the pipes open. What they hold already is read before the immediate runs.
      const hangUp = (): void => {
        for (const stream of [...outputs, extra]) stream?.destroy();
      };
      setTimeout(() => setImmediate(hangUp), 1000).unref();
    });
    child.on("close", async (exitCode) => {
      await drained;
      if (signal.aborted) reject(signal.reason);
      else resolve({ output: Buffer.concat(chunks).toString(), exitCode, timedOut });
    });
  });
}

function start(
  { program, args, env = {} }: Command,
  cwd: string,
  withInput: boolean,
): { child: ChildProcess; outputs: Readable[] } {
  const pipe = outputPipe();
  const output = pipe?.writer ?? "pipe";
  const stdio: StdioOptions = ["ignore", output, output, withInput ? "pipe" : "ignore"];
  try {
    const child = spawn(program, args, { cwd, env, detached: true, stdio });
    return { child, outputs: [pipe?.reader, child.stdout, child.stderr].flatMap((stream) => stream ?? []) };
  } finally {
    if (pipe) closeSync(pipe.writer);
  }
}

function kill(ids: readonly number[]): void {
  for (const id of ids) {
    try {
      process.kill(id, "SIGKILL");
    } catch {
      // It has ended already.
    }
  }
}

function descendantsOf(first: number): number[] {
  const table = spawnSync("ps", ["-A", "-o", "pid=", "-o", "ppid="], { encoding: "utf8" }).stdout ?? "";
  const rows = [...table.matchAll(/(\d+) +(\d+)/g)].map(([, id, parent]) => ({
    id: Number(id),
    parent: Number(parent),
  }));
  const tree = new Set([first]);
  for (const member of tree) for (const { id, parent } of rows) if (parent === member) tree.add(id);
  return [...tree];
}
