import type { Agent, AgentRequest } from "../../api/agent.js";
import type { CaseRun } from "../../api/case.js";
import { JUDGE_TOOLS } from "../../config/agent-settings.js";
import { suggestChoices } from "../../config/check-names.js";
import type { WrittenCase } from "../../config/load-cases.js";
import { fromTop } from "../../core/paths.js";
import type { TaskReport } from "../../core/run-result.js";
import type { Snapshot } from "../../core/snapshot.js";
import { InMemory } from "../../delivery/in-memory.js";
import { valueOfCall } from "../../engine/hooks/hook-call.js";
import { HookRunner } from "../../engine/hooks/hook-runner.js";
import type { Store } from "../../git/private-store.js";
import { snapshotWorkingTree } from "../../git/working-tree.js";
import type { AgentSetup } from "../../instance/agent-setup.js";
import type { Hooks } from "../../instance/hooks.js";
import type { Instance } from "../../instance/instance.js";
import {
  type AssertionResult,
  addUsage,
  type CaseRunResult,
  NO_COUNTS,
  NO_USAGE,
  worstOf,
} from "../../report/test-result.js";
import type { Account } from "../../runtime/budget.js";
import { describeError } from "../../runtime/fill-task-report.js";
import type { SharedResources } from "../../runtime/shared-resources.js";
import { decisionCovers } from "../../state/decisions.js";
import type { Decision } from "../../state/entry.js";
import type { State } from "../../state/world.js";
import { GRADER, scoreAssertion } from "./assertions.js";
import { type Home, type SetFiles, withCaseRepository } from "./case-repository.js";
import { checkAfter, checkFindings, describeFinding } from "./expectations.js";
import type { Trial } from "./load-suites.js";

const BLANK: CaseRunResult = {
  status: "succeeded",
  findings: NO_COUNTS,
  problems: [],
  assertions: [],
  usage: NO_USAGE,
};

/** Runs one case once. Undefined for a decision whose unit is no longer in scope. */
export async function runCase(
  resources: SharedResources,
  home: Home,
  trial: Trial,
): Promise<CaseRunResult | undefined> {
  if (trial.kind === "broken") return errored(trial.error);
  if (resources.signal.aborted) return { ...BLANK, status: "cancelled" };
  try {
    if (trial.kind === "decision") return await replay(resources, home, trial.instance, trial.decision);
    const { instance, written } = trial;
    const rules = Object.keys(instance.rules);
    const unknown = written.findings?.find(({ rule }) => !rules.includes(rule))?.rule;
    if (unknown && !instance.traits.takesAnyRule)
      return errored(`The task has no rule "${unknown}". ${suggestChoices(unknown, rules)}`);
    return await withCaseRepository(home, instance, (store, setFiles) =>
      tryWritten(resources, { ...instance, root: "", configDirectory: undefined }, written, store, setFiles),
    );
  } catch (error) {
    return errored(describeError(error));
  }
}

function errored(problem: string): CaseRunResult {
  return { ...BLANK, status: "errored", problems: [problem] };
}

type Ran = { report: TaskReport; destination: InMemory; unfinished?: CaseRunResult };

async function runPipeline(
  resources: SharedResources,
  instance: Instance,
  store: Store,
  files: Snapshot,
  { units: entries, memory }: State = { units: new Map(), memory: {} },
): Promise<Ran> {
  const destination = new InMemory(async () => ({
    world: { files, units: entries, memory },
    blocked: false,
  }));
  const { report, start } = resources.job({ ...instance, maxUnits: Infinity }, store);
  await start(destination);
  const { units, problems, notes, usage } = report.result;
  if (report.failed) return { report, destination, unfinished: { ...BLANK, status: "errored", problems, usage } };
  const fixCutShort =
    problems.length === 0 && [...destination.world.units.values()].some(({ unfinishedFix }) => unfinishedFix);
  const stopped = units.left > 0 || fixCutShort || (units.inScope === 0 && resources.signal.aborted);
  return {
    report,
    destination,
    unfinished: stopped ? { ...BLANK, status: "cancelled", problems: notes, usage } : undefined,
  };
}

async function replay(
  resources: SharedResources,
  home: Home,
  instance: Instance,
  decision: Decision,
): Promise<CaseRunResult | undefined> {
  const { report, destination, unfinished } = await runPipeline(
    resources,
    instance,
    home.store,
    await snapshotWorkingTree(home.store),
  );
  if (unfinished || report.result.units.judged === 0) return unfinished;
  const problems: string[] = [];
  for (const finding of report.findings) {
    const text = (await destination.world.files.textIfAny(fromTop(instance.root, finding.path ?? ""))) ?? "";
    if (!decisionCovers(decision, finding, [text])) continue;
    const what = describeFinding({ ...finding, rule: finding.ruleId });
    problems.push(`Reported again: ${what}. It was rejected because: ${decision.reason}`);
  }
  const findings = { ...NO_COUNTS, found: problems.length };
  const status = problems.length > 0 ? "failed" : "succeeded";
  return { ...BLANK, status, findings, problems, usage: report.result.usage };
}

async function tryWritten(
  resources: SharedResources,
  instance: Instance,
  written: WrittenCase,
  store: Store,
  setFiles: SetFiles,
): Promise<CaseRunResult> {
  const previous = written.previous === undefined ? undefined : await setFiles(written.previous, { commit: true });
  // The run on `previous` only leaves its state, so it makes no fix.
  const earlier = previous && (await runPipeline(resources, { ...instance, writes: [] }, store, previous));
  if (earlier?.unfinished) return earlier.unfinished;
  const files = await setFiles(written.files, { commit: Boolean(earlier) });
  const { report, destination, unfinished } = await runPipeline(
    resources,
    instance,
    store,
    files,
    earlier?.destination.world,
  );
  if (unfinished) return unfinished;
  const { result, findings } = report;
  // A case that nothing looked at would pass as clean.
  if (result.units.inScope === 0) {
    const scope = instance.traits.unitsAreFiles ? `none matches ${instance.include.join(", ")}` : "scope gave no unit";
    return { ...errored(`No file of the case is in the task's scope: ${scope}.`), usage: result.usage };
  }
  const run: CaseRun = {
    name: written.name,
    findings: findings.map(({ unit, ruleId, quote, detail, fix }) => ({
      unit,
      rule: ruleId,
      quote,
      detail,
      fixed: !!fix,
    })),
    changed: result.files,
    before: (path) => files.textIfAny(path),
    after: (path) => destination.world.files.textIfAny(path),
  };
  const checked = written.findings && (await checkFindings(written.findings, findings, run.before));
  const failures = [...(checked?.failures ?? []), ...(await checkAfter(written.after, run))];

  const grader = graderFor(resources, instance, store, destination.world.files);
  const assertions: AssertionResult[] = [];
  for (const each of written.assertions ?? [])
    assertions.push(await scoreAssertion(each, written.passThreshold, run, grader));
  grader.account.close();

  const status = failures.length > 0 ? "failed" : worstOf(assertions.map((each) => each.status));
  const whyNotFixed = new Set(findings.flatMap(({ notFixed }) => notFixed ?? []));
  // A unit that was skipped looks clean, so that is said even of a case that succeeds.
  const remarks = result.units.skipped > 0 ? result.notes : [];
  const problems = status === "failed" ? [...failures, ...whyNotFixed, ...result.problems, ...result.notes] : remarks;
  const usage = addUsage([earlier?.report.result.usage ?? NO_USAGE, result.usage, grader.account.usage]);
  return { status, findings: checked?.counts ?? NO_COUNTS, problems, assertions, usage };
}

/** The task's model, without the task's instructions and tools, on the fixed files. */
function graderFor(
  resources: SharedResources,
  instance: Instance,
  store: Store,
  files: Snapshot,
): Agent & { account: Account } {
  const { tools, mcp, beforeToolExecution, afterToolExecution, ...model } = instance.agent;
  const agent: AgentSetup = { ...model, instructions: GRADER, skills: [], judgeTools: [...JUDGE_TOOLS] };
  const services = resources.servicesFor({ ...instance, agent }, store);
  return {
    account: services.meter,
    async run<Output>(request: AgentRequest<Output>) {
      const hooks: Hooks = { prepare: (input) => input.agent.run(request) };
      const asking = new HookRunner({ ...services, instance: { ...services.instance, hooks } });
      return valueOfCall(await asking.call("prepare", files, {})) as { output: Output; text: string };
    },
  };
}
