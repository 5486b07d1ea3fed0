import { Console } from "node:console";
import { Writable } from "node:stream";
import { messageOf, Stopped } from "../core/errors.js";

/**
 * Takes charge of the process for one command, and gives the signal that ends its work. What task code prints goes
 * to `log`, where it is redacted and can neither break `--json` nor command the runner.
 */
export function handleSignalsAndOutput(log: (text: string) => void): AbortSignal {
  const controller = new AbortController();
  let asked = 0;
  for (const name of ["SIGINT", "SIGTERM"] as const) {
    process.on(name, () => {
      // A runner that cancels sends both signals, and npm passes a terminal's Ctrl-C on a second time.
      if (name === "SIGINT" && asked > 0 && Date.now() - asked > 500) leave(130);
      if (asked === 0) log("Stopping: what is finished is being delivered.");
      asked ||= Date.now();
      controller.abort(new Stopped(`The run was stopped by ${name}. The rest waits for the next run.`, false));
    });
  }
  process.on("uncaughtException", (error) =>
    controller.abort(new Stopped(`An error was thrown outside any hook: ${messageOf(error)}`, true)),
  );
  process.on("exit", reportEarlyExit);
  // Whoever read our output has gone, as with `| head`. The work is still worth delivering.
  for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {});
  const printed = new Writable({
    write(chunk: Buffer, _encoding, done) {
      log(chunk.toString().replace(/\n$/, ""));
      done();
    },
  });
  globalThis.console = new Console({ stdout: printed, stderr: printed });
  return controller.signal;
}

/** Task code may have left a timer or a socket open, so the process is ended once its output is out. */
export async function finish(ok: boolean): Promise<never> {
  for (const stream of [process.stdout, process.stderr]) await new Promise((done) => stream.write("", done));
  return leave(ok ? 0 : 1);
}

function leave(code: number): never {
  process.off("exit", reportEarlyExit);
  process.exit(code);
}

/** Task code, or a library that it uses, may call `process.exit(0)`. That must not pass for a run that went well. */
function reportEarlyExit(): void {
  process.exitCode = 1;
  process.stderr.write(
    "Error: Task code ended the process before the run was over. The next run delivers what was finished.\n",
  );
}
