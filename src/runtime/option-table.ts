import type { Env } from "../core/env.js";
import { UserError } from "../core/errors.js";
import { PROTOCOLS } from "../core/protocols.js";
import { TIERS } from "../core/tiers.js";

// The command's flags and the Action's inputs are one table, so they cannot drift apart. `--help` loads this file, so
// it imports nothing heavy.

type Option<T> = { flag: string; input: string; value?: string; help: string; list?: true; parse(text: string): T };

const text = (value: string): string => value;
const list = (value: string): string[] =>
  // A comma inside braces belongs to a glob.
  (value.match(/(?:\{[^}\n]*\}|[^,\n])+/g) ?? []).map((item) => item.trim()).filter(Boolean);

function number(whole: boolean): (value: string) => number {
  return (value) => {
    // In a number that may have a fraction, a comma could be the decimal mark.
    const grouped = whole && /^[1-9]\d{0,2}([,_]\d{3})+$/.test(value);
    const plain = grouped ? value.replace(/[,_]/g, "") : value.replace(/^\$/, "");
    const parsed = Number(plain);
    if (parsed > 0 && (!whole || Number.isInteger(parsed) || parsed === Number.POSITIVE_INFINITY)) return parsed;
    throw new UserError(whole ? "a whole number above 0" : "a number above 0, such as 2 or 0.5");
  };
}

function oneOf<const T extends string>(...choices: T[]): (value: string) => T {
  return (value) => {
    const choice = choices.find((each) => each === value.toLowerCase());
    if (choice) return choice;
    throw new UserError(choices.join(" or "));
  };
}

const yesOrNo = (value: string): boolean => oneOf("true", "false")(value) === "true";

function times(value: string): number {
  if (/^\d{1,3}$/.test(value) && Number(value) > 0) return Number(value);
  throw new UserError("a whole number from 1 to 999");
}

function shard(value: string): { index: number; count: number } {
  const [, index = 0, count = 0] = /^(\d+)\s*\/\s*(\d+)$/.exec(value)?.map(Number) ?? [];
  if (index >= 1 && index <= count) return { index, count };
  throw new UserError("i/n, such as 2/4, with i from 1 to n");
}

export const OPTIONS = {
  tasks: { flag: "task", input: "tasks", value: "a,b", list: true, parse: list, help: "only these tasks" },
  targets: { flag: "target", input: "targets", value: "name", list: true, parse: list, help: "only these targets" },
  config: {
    flag: "config",
    input: "config",
    value: "dir",
    parse: text,
    help: "the config directory (default: ai-tasks)",
  },
  units: {
    flag: "unit",
    input: "units",
    value: "glob",
    list: true,
    parse: list,
    help: "only the due units that match",
  },
  publish: {
    flag: "publish",
    input: "publish",
    parse: yesOrNo,
    help: "push the report branch and keep its pull request",
  },
  suggest: {
    flag: "suggest",
    input: "suggest",
    parse: yesOrNo,
    help: "review a contributor's pull request, with each fix as a suggestion",
  },
  pullRequest: {
    flag: "pull-request",
    input: "pull-request",
    value: "n",
    parse: number(true),
    help: "the pull request that --suggest reviews",
  },
  base: {
    flag: "base",
    input: "base",
    value: "branch",
    parse: text,
    help: "where pull requests go (default: the checked-out branch)",
  },
  signCommits: {
    flag: "sign-commits",
    input: "sign-commits",
    parse: yesOrNo,
    help: "have GitHub sign the commits (default: where a ruleset requires it)",
  },
  dryRun: {
    flag: "dry-run",
    input: "dry-run",
    parse: yesOrNo,
    help: "list what is due, estimate its cost; call no model, write nothing",
  },
  model: { flag: "model", input: "model", value: "id", parse: text, help: "the model (default: AI_TASKS_MODEL)" },
  provider: {
    flag: "provider",
    input: "provider",
    value: "name",
    parse: text,
    help: "openai, anthropic, google, openrouter, ollama and others",
  },
  baseUrl: { flag: "base-url", input: "base-url", value: "url", parse: text, help: "any OpenAI-compatible endpoint" },
  api: {
    flag: "api",
    input: "api",
    value: PROTOCOLS.join("|"),
    parse: oneOf(...PROTOCOLS),
    help: "the endpoint's protocol",
  },
  tier: {
    flag: "tier",
    input: "tier",
    value: TIERS.join("|"),
    parse: oneOf(...TIERS),
    help: "flex is slower and half the price",
  },
  concurrency: {
    flag: "concurrency",
    input: "concurrency",
    value: "n",
    parse: number(true),
    help: "units in progress at once (default: 8)",
  },
  maxUnits: {
    flag: "max-units",
    input: "max-units",
    value: "n",
    parse: number(true),
    help: "due units that each task takes (default: 100)",
  },
  maxTokens: {
    flag: "max-tokens",
    input: "max-tokens",
    value: "n",
    parse: number(true),
    help: "the run's budget in tokens (default: 5000000)",
  },
  maxCost: {
    flag: "max-cost",
    input: "max-cost",
    value: "usd",
    parse: number(false),
    help: "the run's budget in dollars (default: 10, where the price is known)",
  },
  maxMinutes: {
    flag: "max-minutes",
    input: "max-minutes",
    value: "n",
    parse: number(false),
    help: "the run's budget in minutes (default: 50)",
  },
  sandbox: {
    flag: "sandbox",
    input: "sandbox",
    value: "none",
    parse: oneOf("none"),
    help: "run commands with no sandbox",
  },
  shard: { flag: "shard", input: "shard", value: "i/n", parse: shard, help: "take only this share of the units" },
  outcome: {
    flag: "outcome",
    input: "outcome",
    value: "dir",
    parse: text,
    help: "where the work is handed from a run to a publish job",
  },
  transcripts: {
    flag: "transcripts",
    input: "transcripts",
    value: "dir",
    parse: text,
    help: "save each conversation with the model here",
  },
  sarif: { flag: "sarif", input: "sarif", value: "file", parse: text, help: "write every open finding here, as SARIF" },
  repeat: {
    flag: "repeat",
    input: "repeat",
    value: "n",
    parse: times,
    help: "run each case n times, to show flakiness",
  },
  compare: {
    flag: "compare",
    input: "compare",
    value: "file",
    parse: text,
    help: "show an earlier --json result beside this one",
  },
  decisions: {
    flag: "decisions",
    input: "decisions",
    parse: yesOrNo,
    help: "also replay the reviewers' rejections as cases",
  },
} satisfies Record<string, Option<unknown>>;

export type OptionName = keyof typeof OPTIONS;
export type Options = { [Name in OptionName]?: ReturnType<(typeof OPTIONS)[Name]["parse"]> };

export function optionEntries(): [OptionName, Option<unknown>][] {
  return Object.entries(OPTIONS) as [OptionName, Option<unknown>][];
}

/** `read` gives what the user wrote for an option, and how they know that option. Empty text means the default. */
export function parseOptions(read: (option: Option<unknown>) => { label: string; text: string | undefined }): Options {
  const options: Record<string, unknown> = {};
  for (const [name, option] of optionEntries()) {
    const { label, text: written = "" } = read(option);
    try {
      if (written.trim() !== "") options[name] = option.parse(written.trim());
    } catch (error) {
      if (error instanceof UserError)
        throw new UserError(`${label} must be ${error.message}, not ${JSON.stringify(written)}.`);
      throw error;
    }
  }
  return options;
}

/** One option's value from an environment variable. */
export function parseVariable<Name extends OptionName>(name: Name, variable: string, env: Env): Options[Name] {
  return parseOptions((option) => ({ label: variable, text: option === OPTIONS[name] ? env[variable] : undefined }))[
    name
  ];
}

/** A number alone would be passed over, and the run would fix and publish the whole repository in its place. */
export function wantsSuggestions({ suggest = false, pullRequest }: Options): boolean {
  if (pullRequest !== undefined && !suggest) throw new UserError("pull-request is only for suggest. Give that too.");
  return suggest;
}

export { list as parseList };
