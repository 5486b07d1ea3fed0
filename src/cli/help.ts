import type { OptionName } from "../runtime/option-table.js";

type OwnOption = { flags: string; help: string };

type CommandHelp = {
  signature: string;
  summary: string;
  /** Options that the Action has too. */
  sharedOptions?: OptionName[];
  /** Other help for a shared option that means something else in this command. */
  helpOverrides?: Partial<Record<OptionName, string>>;
  ownOptions?: OwnOption[];
  /** Printed below the options. */
  footer?: string;
};

export const OPTIONS_OF_EVERY_COMMAND: OptionName[] = ["tasks", "targets", "config"];
const MODEL: OptionName[] = ["model", "provider", "baseUrl", "api", "tier", "transcripts"];
const LIMITS: OptionName[] = ["concurrency", "maxTokens", "maxCost", "maxMinutes", "sandbox"];
const FORCE: OwnOption = { flags: "--force", help: "also take back later fixes that overlap" };
const ABOUT_IDS =
  "An id may be cut to 6 digits. A unit's key, a glob, a rule or all works in its place.\nNothing is committed.";

const EXAMPLES = `Examples:
  ai-tasks                                   run every task; with no config, check Markdown links
  ai-tasks init                              set the repository up for nightly pull requests
  ai-tasks --dry-run                         see what is due, and what it would cost
  ai-tasks --task spelling --unit 'docs/**'  one task, on part of the repository
  ai-tasks --publish                         push the fixes and keep a pull request for each task
  ai-tasks reject 3fdb55a8 --reason "It is the product's name."

Environment:
  AI_TASKS_MODEL, AI_TASKS_PROVIDER, AI_TASKS_BASE_URL, AI_TASKS_API_KEY   the model
  AI_TASKS_GITHUB_TOKEN                                                    for --publish`;

export const COMMANDS: CommandHelp[] = [
  {
    signature: "run",
    summary: "judge and fix the units that are due (the default)",
    sharedOptions: [
      "units",
      "publish",
      "suggest",
      "pullRequest",
      "base",
      "signCommits",
      "dryRun",
      "maxUnits",
      "shard",
      "outcome",
      "sarif",
      ...MODEL,
      ...LIMITS,
    ],
    footer: EXAMPLES,
  },
  {
    signature: "status",
    summary: "see what is due, what is open, and which rules are noisy",
    sharedOptions: ["publish", "base"],
    helpOverrides: { publish: "read the state from the report branches" },
  },
  {
    signature: "reject <id...>",
    summary: "it is wrong: never again while the text stands",
    ownOptions: [{ flags: "--reason <text>", help: "why, for later runs to learn from (required)" }, FORCE],
    footer: ABOUT_IDS,
  },
  {
    signature: "dismiss <id...>",
    summary: "not now: back only when the unit next changes",
    ownOptions: [FORCE],
    footer: ABOUT_IDS,
  },
  {
    signature: "redo <id...>",
    summary: "right finding, wrong fix: try again next run",
    ownOptions: [{ flags: "--note <text>", help: "what the next fix should do differently" }, FORCE],
    footer: ABOUT_IDS,
  },
  {
    signature: "mute <what...>",
    summary: "no findings of a rule, or in some files, from now on",
    ownOptions: [{ flags: "--reason <text>", help: "why (required)" }, FORCE],
    footer: `It writes one file in the task's decisions/. Delete that to lift the mute. Nothing is committed.

Examples:
  ai-tasks mute WORDY --reason "We like it so."
  ai-tasks mute TYPO 'docs/quotes/**' --reason "They are quoted as written."
  ai-tasks mute 'docs/archive/**' --task proofread --reason "It is frozen."`,
  },
  {
    signature: "init",
    summary: "write the workflows and a target, or start a task",
    sharedOptions: ["model", "provider", "baseUrl", "sandbox", "suggest"],
    helpOverrides: {
      suggest: "also write the workflow that reviews contributors' pull requests",
      tasks: "the tasks to enable (default: broken-links)",
      targets: "the name of the target to write (default: repository)",
      model: "the model to write into the workflow",
    },
    ownOptions: [
      { flags: "--uses <action>", help: "where workflows find this Action, as owner/repository@ref" },
      { flags: "--new <id>", help: "start a Markdown task, with a first case" },
      { flags: "--skip-commands", help: "do not try the tasks' commands, such as your tests" },
      { flags: "--yes", help: "ask nothing, and take the defaults" },
    ],
    footer: `On a terminal it asks for what the flags leave open.
Run again, it renews its own files and keeps your changes.

Examples:
  ai-tasks init --task broken-links,proofread --provider anthropic --model <id>
  ai-tasks init --new link-text`,
  },
  {
    signature: "test",
    summary: "run tasks on their cases, and measure them",
    sharedOptions: ["repeat", "compare", "decisions", ...MODEL, ...LIMITS],
    footer: `Examples:
  ai-tasks test --json > before.json                your tasks' cases
  ai-tasks test --model <id> --compare before.json  the same with another model
  ai-tasks test --task proofread --repeat 3         a ready-made task's own cases`,
  },
  {
    signature: "plan <goal...>",
    summary: "draft a work list for a larger change",
    sharedOptions: [...MODEL, "maxTokens", "maxCost", "maxMinutes", "sandbox"],
    footer: 'It starts nothing. Example: ai-tasks plan "Replace moment with date-fns"',
  },
  {
    signature: "publish",
    summary: "deliver what other jobs worked out",
    sharedOptions: ["outcome", "base", "signCommits", "sarif"],
  },
];

/** What `ai-tasks --help` prints. It needs no parser, whose loading would take as long as all the rest. */
export function overview(): string {
  return `Usage: ai-tasks [command] [options]

Runs recurring tasks on a repository: judges what changed, fixes it, and checks each fix.

Commands:
${COMMANDS.map(({ signature, summary }) => `  ${signature.padEnd(17)}${summary}`).join("\n")}

For a command's options, such as those of a run: ai-tasks run --help
For the version: ai-tasks --version

${EXAMPLES}
`;
}
