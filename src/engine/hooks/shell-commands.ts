import { existsSync } from "node:fs";
import { stripVTControlCharacters } from "node:util";
import type { VerifyResult } from "../../api/commands.js";
import type { HookView } from "../../workspace/hook-view.js";
import { describeFailure } from "../../workspace/hook-view.js";

export type ShellRun = {
  commands: readonly string[];
  env: Record<string, string>;
  timeout: number;
  signal: AbortSignal;
};

/** `failure` describes the command that failed, and `missing` names a program that it needs and did not find. */
export type ShellResult = VerifyResult & { failure?: string; missing?: string };

const STATUS_NOT_FOUND = 127;

/** Runs the commands in order, up to the first that fails. A writable view has their changes afterwards. */
export async function runShellCommands(
  view: HookView,
  { commands, env, timeout, signal }: ShellRun,
): Promise<ShellResult> {
  const warmUp = await view.viewToWarmUpIn(commands);
  if (warmUp) await runShellCommands(warmUp, { commands, env, timeout, signal });
  // As in a workflow's `run` step: bash where there is one, and a line that fails ends the script.
  const program = existsSync("/bin/bash") ? "/bin/bash" : "sh";
  // A later command may need what an earlier one built.
  return view.inOneVisit(async (run) => {
    const start = performance.now();
    let last: Omit<ShellResult, "passed" | "seconds"> = { command: "", output: "", timedOut: false };
    for (const command of commands) {
      const result = await run({ program, args: ["-e", "-c", command], env, timeout, signal });
      const output = stripVTControlCharacters(result.output);
      const failure = describeFailure(command, result, timeout);
      const missing = failure && missingProgram(output, result.exitCode);
      last = { command, output, timedOut: result.timedOut, failure, missing };
      if (failure) break;
    }
    return { ...last, passed: !last.failure, seconds: (performance.now() - start) / 1000 };
  });
}

/** A failing test may print "not found" too, so the shell's own status has to say the same. Make reports it in words. */
function missingProgram(output: string, status: number | null): string | undefined {
  const pythonModule = /^\S*python[\d.]*: No module named (\S+)$/.exec(output.trim())?.[1];
  if (pythonModule) return pythonModule;
  if (status !== STATUS_NOT_FOUND && !/^make.*Error 127$/m.test(output)) return undefined;
  const complaints = output.matchAll(
    /: ['‘]?([^\s:'‘’]+)['’]?: (?:(?:command )?not found|No such file or directory)$/gm,
  );
  return [...complaints].at(-1)?.[1];
}
