import {
  type CustomTool,
  type DefaultFixInput,
  type DefaultJudgeInput,
  type DefaultJudgeResult,
  defineTool,
  type Files,
  type Finding,
  findingSchema,
  type JsonSchema,
  type LeftFinding,
  type Unit,
  type UnitInput,
  z,
} from "../index.js";
import { type ContextFile, fixPrompt, fixSystem, judgePrompt, judgeSystem } from "./default-prompts.js";
import { Submissions } from "./judge-submissions.js";
import { readConventions } from "./read-conventions.js";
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

export async function judge(input: DefaultJudgeInput): Promise<DefaultJudgeResult> {
  const { agent, repo, task, focus, takesEdits } = input;
  const context = await readContext(repo, task.context);
  const submissions = new Submissions(input);
  const schema = findingSchema({ ruleIds: Object.keys(task.rules), edits: takesEdits, fields: task.findingFields });
  try {
    const { output } = await agent.run<Submitted>({
      system: judgeSystem(input, context),
      prompt: judgePrompt(input),
      outputSchema: focus?.toCheck ? withDisputes(schema) : schema,
      check: ({ findings, disputed }) =>
        complaintAboutDisputes(disputed, focus?.toCheck?.length) ?? submissions.complaintAbout(findings),
      onEvent: (event) => submissions.note(event),
    });
    const disputes = (output.disputed ?? []).map(({ number, about, reason }) => ({ index: number - 1, about, reason }));
    return { findings: await submissions.soundFindings(output.findings), disputes };
  } catch (error) {
    // A second look that gave no valid answer has approved nothing.
    const sound = submissions.wereAllRefused && !focus?.toCheck ? await submissions.soundFindings([]) : [];
    if (sound.length === 0) throw error;
    return { findings: sound, disputes: [] };
  }
}

type Submitted = { findings: Finding[]; disputed?: { number: number; about: "finding" | "change"; reason: string }[] };

/** A dispute that names no finding must not pass for approval. */
function complaintAboutDisputes(disputed: Submitted["disputed"] = [], count = 0): string | undefined {
  const stray = count > 0 && disputed.find(({ number }) => number < 1 || number > count);
  return stray ? `There is no finding ${stray.number}. They are numbered from 1 to ${count}.` : undefined;
}

function withDisputes(schema: JsonSchema<Submitted>): JsonSchema<Submitted> {
  const dispute = {
    type: "object",
    properties: {
      number: { type: "integer" },
      about: { enum: ["finding", "change"], type: "string" },
      reason: { type: "string" },
    },
    required: ["number", "about", "reason"],
  };
  return { ...schema, properties: { ...Object(schema.properties), disputed: { type: "array", items: dispute } } };
}

export async function fix(input: DefaultFixInput): Promise<{ left: LeftFinding[] }> {
  const { agent, repo, task, unit } = input;
  const { path } = unit;
  const hasFile = path !== undefined && (await repo.exists(path));
  const shown = hasFile ? { path, content: await readUnit(repo, path) } : unit;
  let left: LeftFinding[] = [];
  const finish = defineTool({
    name: "finish",
    description: "Ends the work. Call it in the same reply as your last change.",
    parameters: z.object({
      left: z
        .array(z.object({ number: z.int(), reason: z.string() }))
        .optional()
        .describe("The findings that you left on purpose, counted from 1."),
    }),
    readOnly: false,
    ends: true,
    execute(given) {
      left = (given.left ?? []).map(({ number, reason }) => ({ index: number - 1, reason }));
      return "Done.";
    },
  });
  await agent.run({
    system: fixSystem(
      task,
      input.options,
      await readContext(repo, task.context),
      await readConventions(repo, task.conventions),
    ),
    prompt: fixPrompt(input, shown),
    tools: [finish as CustomTool],
  });
  return { left };
}

async function readContext(repo: Files, globs: readonly string[]): Promise<ContextFile[]> {
  if (globs.length === 0) return [];
  const paths = await repo.list(globs);
  return Promise.all(paths.map(async (path) => ({ path, content: await repo.read(path) })));
}
