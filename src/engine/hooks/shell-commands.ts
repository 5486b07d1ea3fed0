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

/** Runs the commands in order, up to the first that fails. `failure` describes that one. */
export async function runShellCommands(
  view: HookView,
  { commands, env, timeout, signal }: ShellRun,
): Promise<VerifyResult & { failure?: string }> {
  const warmUp = await view.viewToWarmUpIn(commands);
  if (warmUp) await runShellCommands(warmUp, { commands, env, timeout, signal });
  // As in a workflow's `run` step: bash where there is one, and a line that fails ends the script.
  const program = existsSync("/bin/bash") ? "/bin/bash" : "sh";
  // A later command may need what an earlier one built.
  return view.inOneVisit(async () => {
    const start = performance.now();
    let last = { command: "", output: "", timedOut: false, failure: undefined as string | undefined };
    for (const command of commands) {
      const result = await view.run({ program, args: ["-e", "-c", command], env, timeout, signal }, false);
      const output = stripVTControlCharacters(result.output);
      const failure = describeFailure(command, { ...result, output }, timeout);
      last = { command, output, timedOut: result.timedOut, failure };
      if (failure) break;
    }
    return { ...last, passed: !last.failure, seconds: (performance.now() - start) / 1000 };
  });
}
