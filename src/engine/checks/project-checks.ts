import { UserError } from "../../core/errors.js";
import { isRecord } from "../../core/is-record.js";
import type { Snapshot } from "../../core/snapshot.js";
import { shorten } from "../../core/text.js";
import { describeValue, valueForTask } from "../hooks/hook-call.js";
import { nameCommand } from "./name-command.js";
import type { Subject } from "./run-on-files.js";
import { runOnFiles } from "./run-on-files.js";

const LONGEST_COMMAND_SHOWN = 200;

/** What is run for a fix beside `verify`. `notes` tell of the commands that were found and cannot be used. */
export type ProjectChecks = { format: string[]; checks: string[]; notes: string[] };

/** The task's `format`, and those commands of its `findChecks` that pass on the untouched files and change none. */
export async function findUsableChecks(subject: Subject, files: Snapshot): Promise<ProjectChecks> {
  const { formatCommands, verifyCommands } = subject.hooks.services.instance;
  const call = await subject.hooks.callIfDefined("findChecks", files);
  const found = parseFound(call && valueForTask(call));
  const notes: string[] = [];
  const usableOf = async (commands: string[], opening: string): Promise<string[]> => {
    const usable: string[] = [];
    for (const command of new Set(commands)) {
      const why = await whyUnusable(subject, command, files);
      if (why) notes.push(`${opening} \`${shorten(nameCommand(command), LONGEST_COMMAND_SHOWN)}\`: ${why}.`);
      else usable.push(command);
    }
    return usable;
  };
  const format = formatCommands ?? (await usableOf(found.format, "Fixes are not formatted with"));
  const otherChecks = found.checks.filter((command) => !verifyCommands.includes(command));
  const checks = await usableOf(otherChecks, "Fixes do not have to pass");
  return { format, checks, notes };
}

async function whyUnusable(subject: Subject, command: string, files: Snapshot): Promise<string | undefined> {
  const { passed, missing, left } = await runOnFiles(subject, [command], files);
  if (missing) return `${missing} is not installed`;
  if (!passed) return "it fails on the untouched files";
  // A cache or a report that it leaves behind does no harm.
  return left.differences(files).some((path) => files.entry(path)) ? "it changes the untouched files" : undefined;
}

function parseFound(found: unknown = {}): Omit<ProjectChecks, "notes"> {
  const commandsAt = (key: string): string[] => {
    const commands = isRecord(found) ? [found[key] ?? []].flat() : undefined;
    if (commands?.every((command) => typeof command === "string" && command.trim() !== "")) return commands.map(String);
    throw new UserError(
      `findChecks must return { format, checks } of shell commands, but returned ${describeValue(found)}.`,
    );
  };
  return { format: commandsAt("format"), checks: commandsAt("checks") };
}
