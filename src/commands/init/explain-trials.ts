import type { InitResult, TriedCommand } from "../../report/init-text.js";
import { failureExcerpt } from "../../workspace/failure-excerpt.js";
import type { Toolchain } from "./toolchains/toolchain.js";
import type { TaskTrials, Trial } from "./try-commands.js";

const LONGEST_OUTPUT = 900;

/** Says once what several tasks share: how each command came out, and what to do about those that failed. */
export function explainTrials(all: TaskTrials[], toolchains: Toolchain[]): Pick<InitResult, "commands" | "next"> {
  const byTrial = new Map<string, { trial: Trial; tasks: string[] }>();
  for (const { instance, trials } of all) {
    for (const trial of trials) {
      const key = JSON.stringify([instance.root, trial.kind === "failed" ? trial.command : trial]);
      const tasks = new Set(byTrial.get(key)?.tasks).add(instance.name);
      byTrial.set(key, { trial, tasks: [...tasks] });
    }
  }
  const shared = [...byTrial.values()];
  const hasFailure = shared.some(({ trial }) => outcomeOf(trial).outcome === "failed");
  return {
    commands: shared.map(({ trial, tasks }) => ({ tasks, ...outcomeOf(trial) })),
    next: [
      ...(hasFailure && toolchains.length > 0 ? [howToInstall(toolchains)] : []),
      ...shared.flatMap(({ trial, tasks }) => adviceOn(trial, tasks.join(" and ")) ?? []),
    ],
  };
}

function outcomeOf(trial: Trial): Omit<TriedCommand, "tasks"> {
  switch (trial.kind) {
    case "passed":
      return { outcome: "passed", what: trial.command };
    case "failed":
      return { outcome: "failed", what: trial.command, output: excerptOf(trial.failure) };
    case "did not start":
      return { outcome: "failed", what: "starting the task", output: excerptOf(trial.why) };
    case "left out":
      return { outcome: "left out", what: trial.note };
    case "no tests":
      return { outcome: "not tried", what: "no test command was found" };
    case "no sandbox":
      return { outcome: "not tried", what: "any command", output: trial.why };
  }
}

/** The first line says how the command ended. */
function excerptOf(failure: string): string {
  const [ending = "", ...output] = failure.split("\n");
  return `${ending}\n${failureExcerpt(output.join("\n"), LONGEST_OUTPUT)}`.trim();
}

function howToInstall(toolchains: Toolchain[]): string {
  const commands = toolchains.flatMap(({ locally, install, folder }) =>
    [locally ?? [], install].flat().map((command) => `  ${command}${folder && `   # in ${folder}`}`),
  );
  const advice =
    "The workflow installs the project's dependencies. If they are missing here, install them and run init again";
  return commands.length > 0 ? `${advice}:\n${commands.join("\n")}` : `${advice}.`;
}

function adviceOn(trial: Trial, tasks: string): string | undefined {
  switch (trial.kind) {
    case "passed":
    case "left out":
      return undefined;
    case "no tests":
      return `No test command was found, so ${tasks} will report and not fix. Name yours in the target, as verify: make test.`;
    case "no sandbox":
      return (
        `The commands of ${tasks} were not tried, for lack of a sandbox. On GitHub's runners the Action installs one.\n` +
        "To try them here without one: ai-tasks init --sandbox none"
      );
    case "did not start":
      return `If ${tasks} cannot start even with the dependencies installed, mend what it says above, or it will fail at night too.`;
    case "failed":
      return trial.missing
        ? `\`${trial.command}\` needs ${trial.missing}. If that is not among the dependencies, have the workflow install it too.\n` +
            "If you have it here already, the sandbox hides it: add its folder to sandbox.read in the target."
        : `\`${trial.command}\` fails on the files as they are. While it does, ${tasks} will keep no fix.\n` +
            "If it passes in your shell, it needs the network, git or your home folder, which the sandbox hides.\n" +
            "Then set verify in the target to a command that does not, or set sandbox: { network: true }.";
  }
}
