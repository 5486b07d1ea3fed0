import pLimit, { type LimitFunction } from "p-limit";
import { UserError } from "../../core/errors.js";
import { redactData } from "../../core/redact.js";
import type { ProgressEvent, TaskEvent } from "../../core/run-result.js";
import {
  addUsage,
  type CaseRunResult,
  caseResult,
  NO_USAGE,
  type SuiteResult,
  suiteResult,
  type TestResult,
} from "../../report/test-result.js";
import { type Invocation, type Session, withSession } from "../../runtime/session.js";
import { SharedResources } from "../../runtime/shared-resources.js";
import type { Home } from "./case-repository.js";
import { readEarlier } from "./earlier-result.js";
import { loadSuites, type Suite, type Trial } from "./load-suites.js";
import { runCase } from "./run-case.js";

const HOW = "A case is a folder, ai-tasks/tasks/<id>/cases/<name>/, that holds case.yml and files/.";

/** Runs tasks' cases through the real pipeline. It writes nothing to the repository. */
export async function test(invocation: Invocation): Promise<TestResult> {
  const { options, cwd, secrets } = invocation;
  // A wrong path should show before anything is paid for.
  const earlier = options.compare === undefined ? undefined : readEarlier(cwd, options.compare);
  const suites = await withSession(invocation, (session) => testAll(invocation, session));
  const tasks = suites.map((suite) => ({ ...suite, earlier: earlier?.(suite.task, suite.target) }));
  return redactData({ ok: tasks.every(({ status }) => status === "succeeded"), problems: [], tasks }, secrets.redact);
}

async function testAll(invocation: Invocation, session: Session): Promise<SuiteResult[]> {
  const { suites, broken } = await loadSuites(invocation, session);
  if (suites.length + broken.length === 0) {
    throw new UserError(`There are no cases. ${HOW} For a ready-made task's own cases, name the task.`);
  }
  const concurrency = Math.max(1, ...suites.map(({ instance }) => instance.concurrency));
  // Progress is told by case, so of the pipeline's events only what task code logs goes on. Nor may a run's selection,
  // which a workflow can share between steps, leave a case's units out.
  const emit = (event: ProgressEvent): void => (event.kind === "log" ? invocation.emit(event) : undefined);
  const options = { ...invocation.options, units: undefined, shard: undefined, dryRun: false };
  const resources = new SharedResources({ ...invocation, options, emit }, session.checkout.top, concurrency);
  // This makes every task's key known as a secret before any case runs.
  for (const { instance } of suites) resources.models.converseFor(instance.agent);

  const home: Home = { store: session.store, env: invocation.env };
  const slots = pLimit(concurrency);
  const run = (trial: Trial): Promise<CaseRunResult | undefined> => runCase(resources, home, trial);
  const results = await Promise.all(suites.map((suite) => runSuite(invocation, suite, slots, run)));
  await resources.close();
  return [...results, ...broken.map(({ result }) => suiteResult(result.task, result.target, [], result.problems))];
}

async function runSuite(
  { options: { repeat = 1 }, emit, secrets }: Invocation,
  { instance, trials }: Suite,
  slots: LimitFunction,
  run: (trial: Trial) => Promise<CaseRunResult | undefined>,
): Promise<SuiteResult> {
  const { name: task, target, title } = instance;
  const tell = (event: TaskEvent): void => emit({ ...redactData(event, secrets.redact), task, target });
  let usage = NO_USAGE;
  const once = async (trial: Trial, round: number): Promise<CaseRunResult[]> => {
    const unit = repeat > 1 ? `${trial.name} (${round + 1} of ${repeat})` : trial.name;
    tell({ kind: "activity", unit, activity: "checking" });
    const made = await run(trial);
    usage = addUsage([usage, made?.usage ?? NO_USAGE]);
    tell({ kind: "usage", usage });
    tell({ kind: "unit", unit, ending: { kind: "judged", open: 0, fixed: 0 } });
    if (made && made.status !== "succeeded") tell({ kind: "log", message: `${unit}: ${made.status}` });
    return made ? [made] : [];
  };

  tell({ kind: "started", title });
  tell({ kind: "selected", inScope: trials.length, due: 0, taken: trials.length * repeat });
  const results = await Promise.all(
    trials.map(async (trial) => {
      const attempts = await Promise.all(Array.from({ length: repeat }, (_, round) => slots(once, trial, round)));
      return caseResult(trial.name, attempts.flat());
    }),
  );
  tell({ kind: "finished" });
  const cases = results.filter(({ runs }) => runs > 0);
  return suiteResult(task, target, cases, trials.length === 0 ? [`The task has no cases. ${HOW}`] : []);
}
