import { setMaxListeners } from "node:events";
import { resolve } from "node:path";
import pLimit, { type LimitFunction } from "p-limit";
import { type Models, openModels } from "../agent/open-models.js";
import { Stopped } from "../core/errors.js";
import { redactData } from "../core/redact.js";
import type { TaskEvent, TaskReport } from "../core/run-result.js";
import type { Destination } from "../delivery/destination.js";
import { work } from "../engine/index.js";
import type { Services } from "../engine/services.js";
import type { Store } from "../git/private-store.js";
import type { Instance } from "../instance/instance.js";
import { findingsOf } from "../state/world.js";
import * as defaults from "../tasks/default-hooks.js";
import { Workspaces } from "../workspace/workspace.js";
import { type Account, Budget } from "./budget.js";
import type { Invocation } from "./session.js";
import { blankReport, recordDelivery, recordFailure } from "./task-report.js";

const DEFAULT_TOKENS = 5_000_000;
const DEFAULT_MINUTES = 50;
const LONGEST_TIMER = 2 ** 31 - 1;

/** One instance's run. `until` is the end of its share of the time. Whatever goes wrong ends up in the report. */
export type TaskJob = { report: TaskReport; start(place: Destination, until?: number): Promise<void> };

/** What a command's tasks share: the models, the lanes and the budgets. */
export class TaskRunner {
  readonly models: Models;
  readonly budget: Budget;
  /** Aborts, with a `Stopped`, on a signal or when the time is up. */
  readonly signal: AbortSignal;
  readonly end: number;
  private readonly now = new Date();
  private readonly lanes: LimitFunction;
  private readonly timer: NodeJS.Timeout;
  private readonly workspaces = new Map<Store, Workspaces>();

  constructor(
    private readonly invocation: Invocation,
    top: string,
    concurrency: number,
  ) {
    const { options, env, secrets, cwd } = invocation;
    const minutes = options.maxMinutes ?? DEFAULT_MINUTES;
    const clock = new AbortController();
    const outOfTime = `The run reached its budget of ${minutes} minutes. The rest waits for the next run.`;
    this.end = this.now.getTime() + minutes * 60_000;
    const left = Math.min(this.end - Date.now(), LONGEST_TIMER);
    this.timer = setTimeout(() => clock.abort(new Stopped(outOfTime, false)), left).unref();
    this.signal = AbortSignal.any([invocation.signal, clock.signal]);
    setMaxListeners(0, this.signal, process);

    const choice = {
      model: options.model ?? (env.AI_TASKS_MODEL || undefined),
      // The variables describe one endpoint, and a flag that names another must not be mixed with them.
      provider: options.provider ?? (options.baseUrl ? undefined : env.AI_TASKS_PROVIDER || undefined),
      baseUrl: options.baseUrl ?? (env.AI_TASKS_BASE_URL || undefined),
      api: options.api,
      apiKey: invocation.apiKey,
    };
    const transcripts = options.transcripts && resolve(cwd, options.transcripts);
    this.models = openModels({ choice, secrets, needsPrice: options.maxCost !== undefined, env, transcripts, top });
    this.lanes = pLimit(concurrency);
    this.budget = new Budget({
      tokens: options.maxTokens ?? DEFAULT_TOKENS,
      cost: options.maxCost ?? Number.POSITIVE_INFINITY,
    });
  }

  /** Make every job before starting any, so that each has its share of the budget and every key is known as a secret. */
  job(instance: Instance, store: Store): TaskJob {
    const report = blankReport(instance, instance.title);
    const { meter, ...shared } = this.servicesFor(instance, store);
    const start = async (place: Destination, until = this.end): Promise<void> => {
      const began = performance.now();
      const inLane = (turn: () => Promise<void>): Promise<void> => this.inLane(meter, until, turn);
      const services = { ...shared, meter, inLane, otherTraces: () => place.otherTasksEdits() };
      shared.emit({ kind: "started", title: instance.title });
      meter.open();
      await this.runTask(services, place, meter, report).catch((error: unknown) => recordFailure(report, error));
      meter.close();
      place.close();
      const seconds = Math.round((performance.now() - began) / 100) / 10;
      Object.assign(report.result, { usage: meter.usage, seconds });
      shared.emit({ kind: "finished" });
    };
    return { report, start };
  }

  /** What an instance's hooks run on. It opens an account with the budget. */
  servicesFor(instance: Instance, store: Store): Services & { meter: Account } {
    const { invocation, signal, now } = this;
    const { redact } = invocation.secrets;
    const emit = (event: TaskEvent): void =>
      invocation.emit({ ...redactData(event, redact), task: instance.name, target: instance.target });
    const meter = this.budget.account((usage) => emit({ kind: "usage", usage }));
    const usual = this.models.converseFor(instance.agent);
    return {
      instance,
      defaults,
      workspace: this.workspacesOf(store).for(instance),
      converseFor: (setup) => (setup === instance.agent ? usual : this.models.converseFor(setup)),
      meter,
      inLane: (turn) => this.inLane(meter, this.end, turn),
      otherTraces: async () => [],
      signal,
      redact,
      emit,
      now,
    };
  }

  async close(): Promise<void> {
    clearTimeout(this.timer);
    await this.models.close();
  }

  workspacesOf(store: Store): Workspaces {
    const { env, options, setUpSandbox } = this.invocation;
    const sandbox = { wanted: options.sandbox !== "none", setUp: setUpSandbox };
    const workspaces = this.workspaces.get(store) ?? new Workspaces(store, env, sandbox, this.invocation.secrets);
    this.workspaces.set(store, workspaces);
    return workspaces;
  }

  private async inLane(account: Account, until: number, turn: () => Promise<void>): Promise<void> {
    await account.mayTakeUnit();
    await this.lanes(() => {
      this.signal.throwIfAborted();
      if (Date.now() <= until) return turn();
      throw new Stopped("The task used its share of the run's time. The rest waits for the next run.", false);
    });
  }

  private async runTask(services: Services, place: Destination, account: Account, report: TaskReport): Promise<void> {
    const { units = [], shard, dryRun = false } = this.invocation.options;
    const { result } = report;
    const { world, pending, blocked, onlyIn } = await place.open();
    result.findings.open = findingsOf(world).filter(({ fix }) => !fix).length;
    try {
      if (!blocked) {
        const selection = { units, onlyIn, shard, onlyWithFindings: pending >= services.instance.maxPending, dryRun };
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
}
