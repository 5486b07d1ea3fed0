import { setMaxListeners } from "node:events";
import { resolve } from "node:path";
import pLimit, { type LimitFunction } from "p-limit";
import { type Models, openModels } from "../agent/open-models.js";
import { Stopped } from "../core/errors.js";
import { lazy } from "../core/lazy.js";
import { LONGEST_TIMER } from "../core/longest-timer.js";
import { redactData } from "../core/redact.js";
import type { TaskEvent, TaskReport } from "../core/run-result.js";
import type { Destination } from "../delivery/destination.js";
import type { Services } from "../engine/services.js";
import { headCommit } from "../git/checkout.js";
import { PastCommits } from "../git/past-commits.js";
import type { Store } from "../git/private-store.js";
import type { DefaultHooks } from "../instance/hooks.js";
import type { Instance } from "../instance/instance.js";
import { Workspaces } from "../workspace/workspace.js";
import { type Account, Budget, type NamedLimit } from "./budget.js";
import type { DryRun, RunSettings } from "./estimate/add-estimates.js";
import { blankReport, recordFailure, secondsSince } from "./fill-task-report.js";
import { type EndedJob, notesOnHurriedUnits, problemsOfNoProgress } from "./report-budget.js";
import { runTask } from "./run-task.js";
import type { Invocation } from "./session.js";
import { needsOwnSlots } from "./shared-slots.js";

const DEFAULT_TOKENS = 5_000_000;
const DEFAULT_DOLLARS = 10;
const DEFAULT_MINUTES = 50;

/** An idle run calls none of these, and does not load them. */
const loadDefaults = lazy(() => import("../tasks/default-hooks.js"));
const defaults: DefaultHooks = {
  payload: async (input) => (await loadDefaults()).payload(input),
  judge: async (input) => (await loadDefaults()).judge(input),
  fix: async (input) => (await loadDefaults()).fix(input),
};

/** One instance's run. `until` is the end of its share of the time. Whatever goes wrong ends up in the report. */
export type TaskJob = { report: TaskReport; start(destination: Destination, until?: number): Promise<void> };

/** What a command's tasks share: the models, the budgets, and the slots that limit how many attempts run at once. */
export class SharedResources {
  readonly models: Models;
  readonly budget: Budget;
  /** Aborts, with a `Stopped`, on a signal or when the time is up. */
  readonly signal: AbortSignal;
  /** When the time is up, in ms since 1970. */
  readonly end: number;
  private readonly now = new Date();
  private readonly slots: LimitFunction;
  private readonly timer: NodeJS.Timeout;
  private readonly timeLimit: NamedLimit;
  private readonly jobs: (DryRun & { account: Account })[] = [];
  private readonly settings: RunSettings;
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
    this.timeLimit = { option: "max-minutes", size: `${minutes} minutes` };
    this.timer = setTimeout(() => {
      for (const { account } of this.jobs) account.noteStop(this.timeLimit);
      clock.abort(new Stopped(outOfTime, false));
    }, left).unref();
    this.signal = AbortSignal.any([invocation.signal, clock.signal]);
    setMaxListeners(0, this.signal, process);

    const choice = {
      model: options.model ?? (env.AI_TASKS_MODEL || undefined),
      // The variables describe one endpoint, and a flag that names another must not be mixed with them.
      provider: options.provider ?? (options.baseUrl ? undefined : env.AI_TASKS_PROVIDER || undefined),
      baseUrl: options.baseUrl ?? (env.AI_TASKS_BASE_URL || undefined),
      api: options.api,
      tier: options.tier,
      apiKey: invocation.apiKey,
    };
    const transcripts = options.transcripts && resolve(cwd, options.transcripts);
    const needsPrice = options.maxCost !== undefined;
    this.models = openModels({ choice, secrets, needsPrice, env, transcripts, top });
    this.slots = pLimit(concurrency);
    // A request with no known price counts as free, so the default holds only where there is a price.
    const limits = { tokens: options.maxTokens ?? DEFAULT_TOKENS, cost: options.maxCost ?? DEFAULT_DOLLARS };
    this.budget = new Budget(limits, this.signal);
    this.settings = { choice, limits, needsPrice };
  }

  /** Make every job before starting any, so that each has its share of the budget and every key is known as a secret. */
  job(instance: Instance, store: Store, own?: Pick<Services, "converseFor">): TaskJob {
    const report = blankReport(instance, instance.title);
    const { meter, ...shared } = { ...this.servicesFor(instance, store), ...own };
    const job: DryRun & { account: Account } = { report, account: meter };
    this.jobs.push(job);
    const start = async (destination: Destination, until = this.end): Promise<void> => {
      const began = performance.now();
      const inSlot = (attempt: () => Promise<void>): Promise<void> => this.inSlot(instance, meter, until, attempt);
      const services = { ...shared, meter, inSlot, otherTasksEdits: () => destination.otherTasksEdits() };
      shared.emit({ kind: "started", title: instance.title });
      meter.open();
      try {
        job.findWorkload = await runTask(services, destination, this.invocation.options, report);
      } catch (error) {
        recordFailure(report, error);
      }
      meter.close();
      destination.close();
      Object.assign(report.result, { usage: meter.usage, seconds: secondsSince(began) });
      report.result.notes.push(...notesOnHurriedUnits(meter.results));
      shared.emit({ kind: "finished" });
    };
    return { report, start };
  }

  /** Call when every job of a run has ended. */
  failIfNoProgress(): void {
    if (this.invocation.options.dryRun) return;
    const jobs: EndedJob[] = this.jobs.map(({ report, account }) => ({ report, results: account.results }));
    for (const { report, problem } of problemsOfNoProgress(jobs)) recordFailure(report, problem);
  }

  /** Call when every job of a dry run has ended. */
  async addEstimates(): Promise<void> {
    const { addEstimates } = await import("./estimate/add-estimates.js");
    await addEstimates(this.jobs, this.settings);
  }

  /** What an instance's hooks run on. It opens an account with the budget. */
  servicesFor(instance: Instance, store: Store): Services & { meter: Account } {
    const { invocation, signal, now } = this;
    const { redact } = invocation.secrets;
    const emit = (event: TaskEvent): void =>
      invocation.emit(Object.assign(redactData(event, redact), { task: instance.name, target: instance.target }));
    const meter = this.budget.account((usage) => emit({ kind: "usage", usage }), instance.asksNoModel);
    const usual = this.models.converseFor(instance.agent);
    return {
      instance,
      defaults,
      workspace: this.workspacesOf(store).for(instance),
      converseFor: (setup) => (setup === instance.agent ? usual : this.models.converseFor(setup)),
      meter,
      inSlot: (attempt) => this.inSlot(instance, meter, this.end, attempt),
      otherTasksEdits: async () => [],
      startCommit: () => headCommit(store.checkout),
      pastCommits: new PastCommits(store),
      openCheckout: async (folder) => (await import("../git/second-checkout.js")).openSecondCheckout(store, folder),
      signal,
      redact,
      secrets: invocation.secrets,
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

  private async inSlot(
    instance: Instance,
    account: Account,
    until: number,
    attempt: () => Promise<void>,
  ): Promise<void> {
    await account.mayTakeUnit();
    const start = (): Promise<void> => {
      this.signal.throwIfAborted();
      if (Date.now() <= until) return account.follow(attempt);
      account.noteStop(this.timeLimit);
      throw new Stopped("The task used its share of the run's time. The rest waits for the next run.", false);
    };
    await (needsOwnSlots(instance, this.slots.concurrency) ? start() : this.slots(start));
  }
}
