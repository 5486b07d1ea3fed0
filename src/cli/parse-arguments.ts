import { Command, CommanderError } from "commander";
import { optionEntries } from "../runtime/option-table.js";
import { COMMANDS, OPTIONS_OF_EVERY_COMMAND, overview } from "./help.js";

export type Flags = Record<string, string | string[] | boolean | undefined>;
export type Request = { command: string; operands: string[]; flags: Flags };

/** `onRequest` is called with what the user asked for, unless that was help. */
export function buildProgram(onRequest: (request: Request) => void): Command {
  const program = new Command("ai-tasks").exitOverride().configureOutput({ outputError: () => {} });
  program.helpInformation = overview;
  for (const { signature, summary, sharedOptions = [], helpOverrides, ownOptions = [], footer } of COMMANDS) {
    const command = program
      .command(signature, { isDefault: signature === "run" })
      .description(`${summary.replace(/^./, (first) => first.toUpperCase())}.`);
    for (const { flags, help } of ownOptions) command.option(flags, help);
    for (const [name, { flag, value, list, ...option }] of optionEntries()) {
      if (!OPTIONS_OF_EVERY_COMMAND.includes(name) && !sharedOptions.includes(name)) continue;
      const help = helpOverrides?.[name] ?? option.help;
      const flags = value ? `--${flag} <${value}>` : `--${flag}`;
      if (list) command.option(flags, help, (item: string, earlier: string[] = []) => [...earlier, item]);
      else command.option(flags, help);
    }
    command
      .option("--cwd <dir>", "work in this directory")
      .option("--json", "print the result as one JSON object")
      .action(() => onRequest({ command: command.name(), operands: command.args, flags: command.opts() }));
    if (footer) command.addHelpText("after", `\n${footer}`);
  }
  return program;
}

/** Gives the request, or else the message of a usage error, or undefined once help is shown. */
export function parseArguments(given: string[]): Request | { error: string } | undefined {
  let request: Request | undefined;
  const program = buildProgram((parsed) => {
    request = parsed;
  });
  const args = commandFirst(given);
  const first = (args[0] === "help" ? args[1] : args[0]) ?? "-";
  const names = program.commands.map((command) => command.name());
  // As the default command, `run` would take a mistyped command for its own argument.
  if (!first.startsWith("-") && !names.includes(first)) {
    const advice = `The commands are ${names.join(", ")}. To run one task, write --task ${first}.`;
    return { error: `There is no command ${first}. ${advice}` };
  }
  try {
    program.parse(args, { from: "user" });
    return request;
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    if (error.exitCode === 0) return undefined;
    const message = error.message.replace(/^error: (.)/, (_all, letter: string) => letter.toUpperCase());
    return { error: `${message}\nSee ai-tasks ${names.includes(first) ? first : "run"} --help.` };
  }
}

/** The flags that every command takes may also stand before it, as in `ai-tasks --cwd site status`. */
function commandFirst(args: string[]): string[] {
  let position = 0;
  for (;;) {
    const word = args[position];
    if (word === undefined) return args;
    if (!word.startsWith("-")) return [word, ...args.toSpliced(position, 1)];
    if (!/^--(json|cwd|config|task|target)(=|$)/.test(word)) return args;
    const valueFollows = word !== "--json" && !word.includes("=");
    position += valueFollows ? 2 : 1;
  }
}
