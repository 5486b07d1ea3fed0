import { type ChildProcess, type StdioOptions, spawn, spawnSync } from "node:child_process";
import { closeSync } from "node:fs";
import { type Readable, Writable } from "node:stream";
import { hasCode, UserError } from "../../core/errors.js";
import { LONGEST_TIMER } from "../../core/longest-timer.js";
import type { CommandResult } from "../../instance/conversation.js";
import { outputPipe } from "./output-pipe.js";

export type ShellCommand = {
  program: string;
  args: readonly string[];
  /** Added to the environment that every command gets. */
  env?: Record<string, string>;
  /** In ms. */
  timeout: number;
  signal: AbortSignal;
  /** Gives `stdout` and `stderr` too. In `output`, the two may then be out of order. */
  outputsApart?: boolean;
};

const OUTPUT_LIMIT = 64 * 1024 * 1024;
/** How long to go on reading after the program has ended, in ms. */
const OUTPUT_WAIT = 1000;

/**
 * Runs a program with exactly this environment, and ends what it started. `bwrapOptions` is given only if the program
 * is bubblewrap, which reads them from descriptor 3.
 */
export function runCommand(command: ShellCommand, cwd: string, bwrapOptions?: string): Promise<CommandResult> {
  const { program, timeout, signal } = command;
  signal.throwIfAborted();
  return new Promise((resolve, reject) => {
    const sandboxed = bwrapOptions !== undefined;
    const { child, outputs } = start(command, cwd, sandboxed);
    const drained = Promise.all(outputs.map((stream) => new Promise((done) => stream.on("close", done))));
    const optionsPipe = child.stdio[3];
    // The program may fail before it reads, and then says why itself.
    if (optionsPipe instanceof Writable) optionsPipe.on("error", () => {}).end(bwrapOptions);

    const chunks = collectOutput(outputs);
    const apart = command.outputsApart ? outputs.map((stream) => collectOutput([stream])) : [];
    let timedOut = false;
    const stop = (): void => {
      if (!child.pid) return;
      // The sandbox ends with its first process. Without one, a descendant may have left the process group.
      const descendants = sandboxed ? [] : descendantsOf(child.pid);
      kill([-child.pid, ...descendants]);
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
        for (const stream of [...outputs, optionsPipe]) stream?.destroy();
      };
      setTimeout(() => setImmediate(hangUp), OUTPUT_WAIT).unref();
    });
    child.on("close", async (exitCode) => {
      await drained;
      const [output = "", stdout, stderr] = [chunks, ...apart].map((each) => Buffer.concat(each).toString());
      if (signal.aborted) reject(signal.reason);
      else resolve({ output, exitCode, timedOut, ...(command.outputsApart && { stdout, stderr }) });
    });
  });
}

function start(
  { program, args, env = {}, outputsApart }: ShellCommand,
  cwd: string,
  withOptionsPipe: boolean,
): { child: ChildProcess; outputs: Readable[] } {
  const forOutput = outputPipe();
  const forErrors = outputsApart ? outputPipe() : forOutput;
  const writers = [forOutput?.writer ?? "pipe", forErrors?.writer ?? "pipe"] as const;
  const stdio: StdioOptions = ["ignore", ...writers, withOptionsPipe ? "pipe" : "ignore"];
  try {
    const child = spawn(program, args, { cwd, env, detached: true, stdio });
    const streams = new Set([forOutput?.reader ?? child.stdout, forErrors?.reader ?? child.stderr]);
    return { child, outputs: [...streams].filter((stream) => stream !== null) };
  } finally {
    for (const pipe of new Set([forOutput, forErrors])) if (pipe) closeSync(pipe.writer);
  }
}

/** The list fills as output arrives. Beyond the limit, the oldest chunks are dropped. */
function collectOutput(streams: Readable[]): Buffer[] {
  const chunks: Buffer[] = [];
  let size = 0;
  for (const stream of streams) {
    stream.on("data", (chunk: Buffer) => {
      chunks.push(chunk);
      size += chunk.length;
      while (size > OUTPUT_LIMIT) size -= chunks.shift()?.length ?? size;
    });
  }
  return chunks;
}

/** A negative id means a process group. */
function kill(ids: readonly number[]): void {
  for (const id of ids) {
    try {
      process.kill(id, "SIGKILL");
    } catch {
      // It has ended already.
    }
  }
}

/** Includes the process itself. */
function descendantsOf(first: number): number[] {
  const table = spawnSync("ps", ["-A", "-o", "pid=", "-o", "ppid="], { encoding: "utf8" }).stdout ?? "";
  const rows = [...table.matchAll(/(\d+) +(\d+)/g)].map(([, id, parent]) => ({
    id: Number(id),
    parent: Number(parent),
  }));
  const tree = new Set([first]);
  // The loop also visits the ids that it adds.
  for (const member of tree) {
    for (const { id, parent } of rows) {
      if (parent === member) tree.add(id);
    }
  }
  return [...tree];
}
