import { Command, CommanderError } from "commander";
import { type OptionName, optionEntries } from "../commands/options.js";

export type Flags = Record<string, string | string[] | boolean | undefined>;
export type Request = { command: string; operands: string[]; flags: Flags };

const EVERYWHERE: OptionName[] = ["tasks", "targets", "config"];
const MODEL: OptionName[] = ["model", "provider", "baseUrl", "api", "transcripts"];
const LIMITS: OptionName[] = ["concurrency", "maxTokens", "maxCost", "maxMinutes", "sandbox"];
const TESTING: OptionName[] = ["repeat", "compare", "decisions"];

const EXAMPLES = `
Examples:
  ai-tasks                                   run every task; with no config, check Markdown links
  ai-tasks --dry-run                         see what is due, and why
  ai-tasks --task spelling --unit 'docs/**'  one task, on part of the repository
  ai-tasks --publish                         push the fixes and keep a pull request for each task
  ai-tasks reject 3fdb55a8 --reason "It is the product's name."

Environment:
  AI_TASKS_MODEL, AI_TASKS_PROVIDER, AI_TASKS_BASE_URL, AI_TASKS_API_KEY   the model
  AI_TASKS_GITHUB_TOKEN                                                    for --publish`;

/** `onRequest` is called with what the user asked for, unless that was help. */
export function buildProgram(onRequest: (request: Request) => void): Command {
  const program = new Command("ai-tasks")
    .description("Runs recurring tasks on a repository: judges what changed, fixes it, and checks each fix.")
    .exitOverride()
    .addHelpText("after", `\nWith no command, it runs. For the options of a run: ai-tasks run --help\n${EXAMPLES}`);

  const command = (
    signature: string,
    description: string,
    names: readonly OptionName[],
    isDefault = false,
  ): Command => {
    const sub = program.command(signature, { isDefault }).description(description);
    for (const [name, { flag, value, help, list }] of optionEntries()) {
      if (!names.includes(name) && !EVERYWHERE.includes(name)) continue;
      const flags = value ? `--${flag} <${value}>` : `--${flag}`;
      if (list) sub.option(flags, help, (item: string, earlier: string[] = []) => [...earlier, item]);
      else sub.option(flags, help);
    }
    return sub
      .option("--cwd <dir>", "work in this directory")
      .option("--json", "print the result as one JSON object")
      .action(() => onRequest({ command: sub.name(), operands: sub.args, flags: sub.opts() }));
  };

  command(
    "run",
    "judge and fix the units that are due",
    optionEntries().flatMap(([name]) => (TESTING.includes(name) ? [] : name)),
    true,
  ).addHelpText("after", EXAMPLES);
  const answer = (verb: string, description: string): Command =>
    command(`${verb} <id...>`, description, [])
      .option("--force", "also take back later fixes that overlap")
      .addHelpText(
        "after",
        "\nAn id may be cut to 6 digits. A unit's key, or all, works in its place. Nothing is committed.",
      );
  answer("reject", "it is wrong: never again while the text stands").requiredOption(
    "--reason <text>",
    "why, for later runs to learn from",
  );
  answer("dismiss", "not now: back only when the unit next changes");
  answer("redo", "right finding, wrong fix: try again next run").option(
    "--note <text>",
    "what the next fix should do differently",
  );
  command("publish", "deliver what other jobs worked out", ["outcome", "base"]);
  command("test", "run tasks on their cases, and measure them", [...MODEL, ...LIMITS, ...TESTING]);
  return program;
}

/** Gives the request, or else the message of a usage error, or undefined once help is shown. */
export function parseArguments(args: string[]): Request | { error: string } | undefined {
  let request: Request | undefined;
  const program = buildProgram((made) => {
    request = made;
  });
  for (const command of [program, ...program.commands]) command.configureOutput({ outputError: () => {} });
  // As the default command, `run` would take a mistyped command for its own argument.
  const [first = "-"] = args;
  const names = program.commands.map((command) => command.name());
  if (!first.startsWith("-") && first !== "help" && !names.includes(first)) {
    return {
      error: `There is no command ${first}. The commands are ${names.join(", ")}. To run one task, write --task ${first}.`,
    };
  }
  try {
    program.parse(args, { from: "user" });
    return request;
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    return error.exitCode === 0 ? undefined : { error: error.message.replace(/^error: /, "") };
  }
}
