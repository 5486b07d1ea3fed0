import {
  type Files,
  type Finding,
  type FixInput,
  findingSchema,
  findQuote,
  type JudgeInput,
  textOf,
  type Unit,
  type UnitInput,
} from "../index.js";
import { type ContextFile, fixPrompt, fixSystem, judgePrompt, judgeSystem, splitPayload } from "./default-prompts.js";
import { readUnit } from "./read-unit.js";

// The hooks that a task gets where it defines none of its own.

type Options = Record<string, unknown>;

export async function payload({ repo, unit }: UnitInput<Options, unknown, Unit>): Promise<unknown> {
  if (unit.path === undefined) return unit;
  const content = await readUnit(repo, unit.path);
  // Whatever else `scope` said about the unit tells the judge which part of the file is meant.
  const { key, path, ...rest } = unit;
  const isWholeFile = key === path && Object.keys(rest).length === 0;
  return isWholeFile ? { path, content } : { path, content, unit: { key, ...rest } };
}

export async function judge(input: JudgeInput<Options, unknown, Unit, unknown>): Promise<Finding[]> {
  const { agent, repo, task, unit } = input;
  const text = splitPayload(input.payload).content ?? textOf(input.payload);
  const isStillQuoted = ({ quote }: { quote?: string }): boolean => !quote || findQuote(text, quote).length > 0;

  const { output } = await agent.run({
    system: judgeSystem(task, input.options, await readContext(repo, task.context), input.recentDecisions),
    prompt: judgePrompt(unit, input.payload, input.openFindings.filter(isStillQuoted), input.priorDecisions),
    outputSchema: findingSchema({ ruleIds: Object.keys(task.rules) }),
    async check({ findings }) {
      const problems = await Promise.all(findings.map((finding) => problemWith(finding, unit, text, repo)));
      return problems.filter(Boolean).join("\n") || undefined;
    },
  });
  return output.findings;
}

/** Why the model has to correct a finding, if it does. `text` is what it was shown of the unit. */
async function problemWith(finding: Finding, unit: Unit, text: string, repo: Files): Promise<string | undefined> {
  if ("path" in finding && finding.path && finding.path !== (unit.path ?? unit.key)) {
    return `A finding names ${JSON.stringify(finding.path)}, but only ${unit.key} is being judged. Leave it out.`;
  }
  if (!finding.quote) return undefined;
  let times = findQuote(text, finding.quote).length;
  // A custom payload may show the file's text twice, or only a part of it.
  if (times !== 1 && unit.path !== undefined && (await repo.exists(unit.path))) {
    const timesInFile = findQuote(await readUnit(repo, unit.path), finding.quote).length;
    if (timesInFile > 0) times = timesInFile;
  }
  if (times === 1) return undefined;
  const quote = JSON.stringify(finding.quote);
  return times === 0
    ? `The quote ${quote} is not in ${unit.key}. Copy the text exactly, or leave the finding out.`
    : `The quote ${quote} occurs ${times} times in ${unit.key}. Add neighbouring words until it occurs once.`;
}

export async function fix(input: FixInput<Options, unknown, Unit>): Promise<void> {
  const { agent, repo, task, unit } = input;
  const { path } = unit;
  const hasFile = path !== undefined && (await repo.exists(path));
  const shown = hasFile ? { path, content: await readUnit(repo, path) } : unit;
  await agent.run({
    system: fixSystem(task, input.options, await readContext(repo, task.context)),
    prompt: fixPrompt(input, shown),
  });
}

async function readContext(repo: Files, globs: readonly string[]): Promise<ContextFile[]> {
  if (globs.length === 0) return [];
  const paths = await repo.list(globs);
  return Promise.all(paths.map(async (path) => ({ path, content: await repo.read(path) })));
}
