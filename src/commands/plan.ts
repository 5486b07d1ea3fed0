import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { Stopped, UserError } from "../core/errors.js";
import { fromTop } from "../core/paths.js";
import { redactData } from "../core/redact.js";
import { plural } from "../core/text.js";
import type { Usage } from "../core/usage.js";
import { readOnDisk } from "../delivery/local/write-together.js";
import { valueOfCall } from "../engine/hooks/hook-call.js";
import { HookRunner } from "../engine/hooks/hook-runner.js";
import { snapshotWorkingTree } from "../git/working-tree.js";
import { forLog } from "../report/escape.js";
import { usageFigures } from "../report/result-figures.js";
import { describeError } from "../runtime/fill-task-report.js";
import { loadInstances } from "../runtime/load-instances.js";
import { type Invocation, type Session, withSession } from "../runtime/session.js";
import { SharedResources } from "../runtime/shared-resources.js";
import { type Draft, draftPlan } from "../tasks/work-list/draft-plan.js";

export type PlanResult = {
  ok: boolean;
  problems: string[];
  plan?: Omit<Draft, "files"> & { files: string[]; task: string; usage: Usage };
};

// Finding all that a change reaches takes more looking than one judging does.
const LEAST_TURNS = 100;

/** Drafts a work list for a goal, and starts nothing. */
export async function plan(invocation: Invocation, goal: string): Promise<{ result: PlanResult; text: string }> {
  const { redact } = invocation.secrets;
  const result: PlanResult = await withSession(invocation, (session) => draftAndWrite(invocation, session, goal)).then(
    (drafted) => redactData({ ok: true, problems: [], plan: drafted }, redact),
    (error: unknown) => ({
      ok: false,
      problems: [redact(error instanceof Stopped ? error.message : describeError(error))],
    }),
  );
  return { result, text: result.plan ? forLog(describe(result.plan)) : "" };
}

async function draftAndWrite(invocation: Invocation, session: Session, goal: string): Promise<PlanResult["plan"]> {
  if (goal.trim() === "")
    throw new UserError('Say what the plan is for: ai-tasks plan "Replace moment with date-fns".');
  const options = { ...invocation.options, tasks: invocation.options.tasks ?? ["work-list"] };
  const { instances, broken } = await loadInstances({ ...invocation, options }, session);
  const [instance, second] = instances;
  if (!instance) throw new UserError(broken.flatMap(({ result }) => result.problems).join("\n"));
  if (second) throw new UserError("Several targets or tasks could hold the plan. Choose one with --target or --task.");

  const { top } = session.checkout;
  const resources = new SharedResources(invocation, top, 1);
  const agent = { ...instance.agent, maxTurns: Math.max(instance.agent.maxTurns, LEAST_TURNS) };
  const services = resources.servicesFor(
    { ...instance, agent, hooks: { prepare: (input) => draftPlan(input, goal) } },
    session.store,
  );
  // The checks are tried last, when a missing sandbox would lose a draft that has been paid for.
  await services.workspace.probe();
  services.emit({ kind: "log", message: "Studying the repository." });
  const call = await new HookRunner(services).call("prepare", await snapshotWorkingTree(session.store), {});
  await resources.close();
  services.emit({ kind: "finished" });

  const draft = valueOfCall(call) as Draft;
  const files = Object.entries(draft.files).map(([path, text]) => [fromTop(instance.root, path), text] as const);
  const taken = files.find(([path]) => readOnDisk(top, path));
  if (taken)
    throw new UserError(`${taken[0]} exists, and git ignores it. A plan has to be committed, so remove that rule.`);
  for (const [path, text] of files) {
    mkdirSync(dirname(join(top, path)), { recursive: true });
    writeFileSync(join(top, path), invocation.secrets.redact(text));
  }
  const folder = fromTop(instance.root, draft.folder);
  return { ...draft, folder, files: files.map(([path]) => path), task: instance.name, usage: services.meter.usage };
}

function describe({ folder, items, questions, checks, failing, task, usage }: NonNullable<PlanResult["plan"]>): string {
  const next = [
    `Read ${folder}/items.md, and change whatever you would do differently.`,
    ...(questions > 0 ? [`Answer the ${plural(questions, "question")} in ${folder}/questions.md.`] : []),
    ...(checks.length === 0 ? [`Add a command that tests the project to "checks" in ${folder}/task.json.`] : []),
    `Run: ai-tasks --task ${task}`,
  ];
  return [
    `Drafted ${plural(items, "item")} in ${folder}/ (${usageFigures(usage)}). Nothing has been started.`,
    ...(checks.length > 0 ? [`Checks that pass today: ${checks.join("; ")}`] : []),
    ...failing.map(({ reason }) => `Left out, because ${reason.split("\n", 1)[0]?.replace(/:$/, ".")}`),
    "",
    ...next.map((step, index) => `${index + 1}. ${step}`),
  ].join("\n");
}
