import { setMaxListeners } from "node:events";
import pLimit from "p-limit";
import { type Models, openModels } from "../agent/converse.js";
import { Stopped } from "../core/errors.js";
import { type Instance, storedSettings } from "../core/instance.js";
import { stateDirectory } from "../core/paths.js";
import { redactData } from "../core/redact.js";
import type { RunReport, TaskEvent, TaskReport } from "../core/result.js";
import { findingsOf } from "../core/world.js";
import type { Services } from "../engine/services.js";
import { work } from "../engine/work.js";
import { snapshotWorkingTree } from "../git/working-tree.js";
import { WorkingTree } from "../state/local.js";
import type { Place } from "../state/place.js";
import * as defaults from "../tasks/defaults.js";
import { Workspaces } from "../workspace/workspace.js";
import { type Account, Budget } from "./budget.js";
import { loadInstances } from "./instances.js";
import { blankReport, recordDelivery, recordFailure, reporting } from "./reports.js";
import { chainsOf } from "./schedule.js";
import { type Invocation, type Session, withSession } from "./session.js";

const DEFAULT_TOKENS = 5_000_000;
const DEFAULT_MINUTES = 50;
const LONGEST_TIMER = 2 ** 31 - 1;

/** What a run's tasks share. */
type Shared = {
  invocation: Invocation;
  models: Models;
  workspaces: Workspaces;
  lanes: ReturnType<typeof pLimit>;
  signal: AbortSignal;
  now: Date;
};

/** Runs the tasks. One task's failure never stops the others. */
export function run(invocation: Invocation): Promise<RunReport> {
  return reporting(invocation.secrets.redact, () => withSession(invocation, (session) => runAll(invocation, session)));
}

async function runAll(invocation: Invocation, session: Session): Promise<TaskReport[]> {
  const { options, env, secrets } = invocation;
  const now = new Date();
  const { instances, broken } = await loadInstances(invocation, session);
  if (instances.length === 0) return broken;
  const placeFor = await choosePlace(invocation, session);

  const minutes = options.maxMinutes ?? DEFAULT_MINUTES;
  const end = now.getTime() + minutes * 60_000;
  const clock = new AbortController();
  const outOfTime = new Stopped(
    `The run reached its budget of ${minutes} minutes. The rest waits for the next run.`,
    false,
  );
  const timer = setTimeout(() => clock.abort(outOfTime), Math.min(end - Date.now(), LONGEST_TIMER)).unref();
  const signal = AbortSignal.any([invocation.signal, clock.signal]);
  setMaxListeners(0, signal, process);

  const choice = {
    model: options.model ?? (env.AI_TASKS_MODEL || undefined),
    // The variables describe one endpoint, and a flag that names another must not be mixed with them.
    provider: options.provider ?? (options.baseUrl ? undefined : env.AI_TASKS_PROVIDER || undefined),
    baseUrl: options.baseUrl ?? (env.AI_TASKS_BASE_URL || undefined),
    api: options.api,
    apiKey: invocation.apiKey,
  };
  const models = openModels({ choice, secrets, needsPrice: options.maxCost !== undefined, env });
  const lanes = pLimit(Math.max(...instances.map(({ concurrency }) => concurrency)));
  const shared: Shared = { invocation, models, workspaces: new Workspaces(session.store, env), lanes, signal, now };
  const budget = new Budget({
    tokens: options.maxTokens ?? DEFAULT_TOKENS,
    cost: options.maxCost ?? Number.POSITIVE_INFINITY,
  });
  const jobs = new Map(instances.map((instance) => [instance, prepareJob(shared, budget, instance)]));

  // Each published task has a branch of its own.
  const apart = options.publish || options.dryRun || instances.length === 1;
  const chains = apart
    ? instances.map((instance) => [instance])
    : chainsOf(instances, await snapshotWorkingTree(session.store));
  await Promise.all(
    chains.map(async (chain) => {
      for (const [index, instance] of chain.entries()) {
        const until = Date.now() + (end - Date.now()) / (chain.length - index);
        await jobs.get(instance)?.start(placeFor(instance), until);
      }
    }),
  );
  clearTimeout(timer);
  return [...[...jobs.values()].map(({ report }) => report), ...broken];
}

async function choosePlace({ options, env }: Invocation, session: Session): Promise<(instance: Instance) => Place> {
  if (!options.publish) {
    return (instance) =>
      new WorkingTree(session.store, stateDirectory(instance.root, instance.name), {
        settings: storedSettings(instance),
        readOnly: options.dryRun,
      });
  }
  const [site, { ReportBranch }, { findBase }] = await Promise.all([
    session.connect(),
    import("../publish/report-branch.js"),
    import("../publish/base-branch.js"),
  ]);
  const base = options.base ?? (await findBase(session.checkout, site.remote, env));
  return (instance) => new ReportBranch(site, instance, base, storedSettings(instance));
}

type Job = {
  report: TaskReport /** `until` is the end of the task's share of the time. */;
  start(place: Place, until: number): Promise<void>;
};

function prepareJob(
  { invocation, models, workspaces, lanes, signal, now }: Shared,
  budget: Budget,
  instance: Instance,
): Job {
  const { redact } = invocation.secrets;
  const report = blankReport(instance, instance.title);
  const emit = (event: TaskEvent): void =>
    invocation.emit({ ...redactData(event, redact), task: instance.name, target: instance.target });
  const account = budget.account((usage) => emit({ kind: "usage", usage }));
  // Now, so that every task's key is known as a secret before any task runs.
  const converse = models.converseFor(instance.agent);
  const start = async (place: Place, until: number): Promise<void> => {
    const began = performance.now();
    const inLane = async (turn: () => Promise<void>): Promise<void> => {
      await account.mayTakeUnit();
      await lanes(() => {
        signal.throwIfAborted();
        if (Date.now() > until)
          throw new Stopped("The task used its share of the run's time. The rest waits for the next run.", false);
        return turn();
      });
    };
    const otherTraces = (): ReturnType<Place["otherTraces"]> => place.otherTraces();
    const services = {
      instance,
      defaults,
      workspace: workspaces.for(instance),
      converse,
      meter: account,
      inLane,
      signal,
      redact,
      emit,
      now,
      otherTraces,
    };
    emit({ kind: "started", title: instance.title });
    account.open();
    await runTask(invocation, services, place, account, report).catch((error: unknown) => recordFailure(report, error));
    account.close();
    place.close();
    Object.assign(report.result, { usage: account.usage, seconds: Math.round((performance.now() - began) / 100) / 10 });
    emit({ kind: "finished" });
  };
  return { report, start };
}

async function runTask(
  { options }: Invocation,
  services: Services,
  place: Place,
  account: Account,
  report: TaskReport,
): Promise<void> {
  const { result } = report;
  const dryRun = options.dryRun ?? false;
  const { world, pending, blocked } = await place.open();
  result.findings.open = findingsOf(world).filter(({ fix }) => !fix).length;
  try {
    if (!blocked) {
      const selection = {
        units: options.units ?? [],
        onlyWithFindings: pending >= services.instance.maxPending,
        dryRun,
      };
      const { discarded, failed, ...figures } = await work(services, world, selection, place);
      Object.assign(result, figures, { fixes: { kept: 0, discarded } });
      report.failed = failed;
    }
  } catch (error) {
    // Whatever was finished before this is still delivered.
    if (error instanceof Stopped && !error.failure) result.notes.push(error.message);
    else recordFailure(report, error instanceof Stopped ? error.message : error);
  }
  account.close();
  if (!dryRun) recordDelivery(report, await place.deliver());
}
