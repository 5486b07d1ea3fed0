import type { AgentRequest } from "../../api/agent.js";
import type { Phase } from "../../api/basic-types.js";
import type { History } from "../../api/history.js";
import type { PrepareInput, TaskFacts, Unit, WritableRepo } from "../../api/task.js";
import { EndpointError, messageOf, SkipUnit, Stopped, UserError } from "../../core/errors.js";
import { compare, hash } from "../../core/hash.js";
import { fromTop } from "../../core/paths.js";
import type { Snapshot } from "../../core/snapshot.js";
import { collapse } from "../../core/text.js";
import type { Meter } from "../../core/usage.js";
import type { SecondCheckout } from "../../git/second-checkout.js";
import type { TaskOptions } from "../../instance/hooks.js";
import { keptFromModel } from "../../instance/secret-files.js";
import { instanceFor } from "../../instance/unit-overrides.js";
import type { Unchecked } from "../../state/entry.js";
import type { Memory } from "../../state/world.js";
import { EvidenceReader } from "../../workspace/evidence.js";
import { HookView } from "../../workspace/hook-view.js";
import type { Services } from "../services.js";
import { CommandTools } from "./command-tools.js";
import { filesForAgent, withoutSecretFiles } from "./hide-files.js";
import type { HistoryTools } from "./history-tools.js";
import type { HookCall, HookInput, HookName } from "./hook-call.js";
import { describeValue, valueForTask } from "./hook-call.js";
import { Remembered } from "./remembered.js";
import { HookTimeLimit, RunningHooks } from "./time-limit.js";
import { UnitNotes } from "./unit-notes.js";

const MOST_ENDPOINT_FAILURES = 5;
const PHASES: Partial<Record<HookName, Phase>> = { fix: "fix", verify: "verify", proveFix: "verify" };
const WRITING_HOOKS: readonly HookName[] = ["fix", "verify", "conclude"];

/** What `prepare` and `sharedHash` leave for the run. */
export type Prepared = { sharedHash?: string; unchecked: Unchecked };

/** One call of a hook while it runs. */
type CallInProgress = {
  view: HookView;
  phase: Phase;
  unit?: Unit;
  timeLimit: HookTimeLimit;
  paid: boolean;
  unchecked: Map<string, number>;
  /** Kept here as well as thrown, since a hook that catches every error must not turn a spent budget into a clean unit. */
  stopped?: Stopped;
};

/** Calls a task's hooks, or the default ones. Each call gets its own view of a snapshot. */
export class HookRunner {
  readonly evidence: EvidenceReader;
  readonly remembered: Remembered;
  private readonly hooks: Partial<Record<HookName, unknown>>;
  private readonly facts: TaskFacts;
  private readonly commands: CommandTools;
  /** By the second checkout, and the repository's own under undefined. */
  private readonly histories = new Map<SecondCheckout | undefined, Promise<HistoryTools>>();
  private readonly running: RunningHooks;
  /** It needs a table of HTML's entities, which a run that calls no hook does without. */
  private normalise?: PrepareInput["normalise"];
  /** What `prepare` returned. */
  private shared: unknown;
  private converseFor: Services["converseFor"];
  private fixRanCommand = false;
  private endpointFailuresInARow = 0;

  constructor(
    readonly services: Services,
    memory: Memory = {},
  ) {
    const { taskId, name, title, rules, context, writes, verifyCommands, findingFields, hooks } = services.instance;
    this.evidence = new EvidenceReader(services.workspace);
    this.remembered = new Remembered(services, this.evidence, memory.remembered);
    this.converseFor = services.converseFor;
    this.running = new RunningHooks(services.signal);
    this.hooks = { ...services.defaults, ...hooks };
    const { conventions, include, maxFixFiles, maxFixLines } = services.instance;
    this.facts = {
      id: taskId,
      instance: name,
      title,
      rules,
      context,
      conventions,
      include,
      writes,
      verify: verifyCommands,
      maxFixFiles,
      maxFixLines,
      findingFields,
    };
    this.commands = new CommandTools(services, (files) => this.view(files));
  }

  /** Whether fixes may run commands, going by the task's tools and by the fixes so far. */
  get fixesRunCommands(): boolean {
    return this.fixRanCommand || this.services.instance.agent.fixTools.includes("bash");
  }

  /** From now on `agent.run` goes there. A dry run measures requests in this way, and sends none. */
  replaceModels(converseFor: Services["converseFor"]): void {
    this.converseFor = converseFor;
  }

  view(files: Snapshot, writable = false): HookView {
    return new HookView(this.services.workspace, this.evidence, files, writable);
  }

  /** Calls `prepare`, whose result every later hook gets as `shared`, and then `sharedHash`. */
  async prepare(files: Snapshot): Promise<Prepared> {
    const preparing = await this.callIfDefined("prepare", files);
    this.shared = preparing && valueForTask(preparing);
    const unchecked = preparing?.unchecked ?? {};
    const hashing = await this.callIfDefined("sharedHash", files);
    if (!hashing) return { unchecked };
    const sharedHash = valueForTask(hashing);
    if (typeof sharedHash === "string") return { sharedHash, unchecked };
    throw new UserError(`sharedHash must return a string, but returned ${describeValue(sharedHash)}.`);
  }

  /** For the hooks that have no default. */
  async callIfDefined(name: HookName, files: Snapshot, input: HookInput = {}): Promise<HookCall | undefined> {
    return this.hooks[name] ? this.call(name, files, input) : undefined;
  }

  /** Never throws: what the hook throws is in the call's `result`. */
  async call(name: HookName, files: Snapshot, input: HookInput = {}): Promise<HookCall> {
    const { instance, signal } = this.services;
    const hook = this.hooks[name] as (input: object) => unknown;
    const call: CallInProgress = {
      view: this.view(files, WRITING_HOOKS.includes(name)),
      phase: PHASES[name] ?? "judge",
      unit: input.unit,
      timeLimit: new HookTimeLimit(name, instance.hookTimeout, this.running),
      paid: false,
      unchecked: new Map(),
    };
    // What a hook reads there is no evidence, since the past does not change.
    const previous = input.previous && {
      ...this.view(input.previous).repo(),
      commit: this.services.pastCommits.commitOf(input.previous),
    };
    const viewBefore = input.filesBefore && this.view(input.filesBefore);
    const before = viewBefore && { before: { repo: viewBefore.repo(), ...this.commandInput(call, viewBefore) } };
    const { filesBefore: _, notesBefore, ...given } = input;
    const notes = notesBefore && new UnitNotes(notesBefore, this.services.redact);
    let result: HookCall["result"];
    try {
      this.normalise ??= (await import("../../core/normalise.js")).normalise;
      signal.throwIfAborted();
      const all = Object.assign(
        this.commonInput(call, this.normalise),
        given,
        { previous },
        before,
        notes && { notes },
      );
      result = { value: await call.timeLimit.watch(async () => hook(all)) };
    } catch (error) {
      result = { error };
    }
    if (call.stopped) result = { error: call.stopped };
    if (name === "fix" && call.view.ranCommand) this.fixRanCommand = true;
    const unchecked = Object.fromEntries([...call.unchecked].sort(([a], [b]) => compare(a, b)));
    return { name, view: call.view, paid: call.paid, unchecked, notes: notes?.toStore(), result };
  }

  /** What every hook gets. */
  private commonInput(
    call: CallInProgress,
    normalise: PrepareInput["normalise"],
  ): PrepareInput<TaskOptions, WritableRepo> & { shared: unknown } {
    const { instance, signal, emit, redact } = this.services;
    const { view, timeLimit } = call;
    const repo = view.repo();
    const { onDisk } = repo;
    repo.onDisk = (use) => timeLimit.pausedDuring(() => onDisk(use));
    const { exec, runVerify } = this.commandInput(call, view);
    return {
      repo,
      exec,
      runVerify,
      remember: (name, work) => {
        // Like a command's result, it may rest on any file.
        view.ranCommand = true;
        return timeLimit.pausedDuring(() => this.remembered.recall(view.files, name, work));
      },
      history: this.historyInput(call),
      checkouts: [...(this.services.checkouts ?? [])].map(([folder, checkout]) => ({
        folder,
        history: this.historyInput(call, checkout),
      })),
      agent: { run: (request) => timeLimit.pausedDuring(() => this.runAgent(call, request)) },
      hash,
      normalise,
      options: instance.options,
      task: withoutSecretFiles(this.facts, instance, (key) => this.evidence.list(view.files, key)),
      phase: call.phase,
      log: (message) => emit({ kind: "log", message: String(message) }),
      unchecked: (what, count = 1) => {
        if (!Number.isSafeInteger(count) || count < 0) throw new UserError("unchecked takes words and a whole number.");
        const words = collapse(redact(String(what))).toWellFormed();
        if (count > 0) call.unchecked.set(words, (call.unchecked.get(words) ?? 0) + count);
      },
      signal,
      shared: this.shared,
    };
  }

  private historyInput({ view, timeLimit }: CallInProgress, checkout?: SecondCheckout): History {
    const use = <Result>(work: (tools: HistoryTools) => Promise<Result>): Promise<Result> => {
      const opening = this.histories.get(checkout) ?? this.openHistory(checkout);
      this.histories.set(checkout, opening);
      return timeLimit.pausedDuring(async () => work(await opening));
    };
    return {
      latest: (count) => use((tools) => tools.latest(count)),
      since: (commit) => use((tools) => tools.since(commit)),
      uncommitted: () => use((tools) => tools.uncommitted(checkout?.files ?? view.files.withoutIgnored())),
      read: (ids) => use((tools) => tools.read(ids)),
    };
  }

  private async openHistory(checkout?: SecondCheckout): Promise<HistoryTools> {
    const { HistoryTools } = await import("./history-tools.js");
    const ofCheckout = checkout && { pastCommits: checkout.pastCommits, startCommit: async () => checkout.commit };
    return HistoryTools.open({ ...this.services, ...ofCheckout });
  }

  private commandInput(call: CallInProgress, view: HookView): Pick<PrepareInput, "exec" | "runVerify"> {
    const run = async <Result>(command: () => Promise<Result>): Promise<Result> => {
      // Without a sandbox no other unit would fare better, so the task stops and no fix is blamed.
      await this.services.workspace.probe().catch((error: unknown) => {
        call.stopped = new Stopped(messageOf(error), true);
        throw call.stopped;
      });
      return call.timeLimit.pausedDuring(command);
    };
    return {
      exec: (program, args = [], options = {}) => run(() => this.commands.exec(view, program, args, options)),
      runVerify: (options = {}) => run(() => this.commands.runVerify(view, call.unit, options)),
    };
  }

  private async runAgent<Output>(
    call: CallInProgress,
    request: AgentRequest<Output>,
  ): Promise<{ output: Output; text: string }> {
    if (typeof request?.prompt !== "string") throw new UserError("agent.run needs { prompt }, a string.");
    const { instance, signal, emit } = this.services;
    const unit = call.unit?.key;
    const path = call.unit?.path;
    if (path !== undefined && keptFromModel(instance)(fromTop(instance.root, path))) {
      throw new SkipUnit("it may hold secrets, and goes to a model only if `include` names it");
    }
    try {
      const converse = this.converseFor(instanceFor(instance, call.unit).agent);
      const answer = await converse(request, {
        phase: call.phase,
        files: filesForAgent(call.view, instance),
        meter: this.meterFor(call),
        signal,
        about: { task: instance.name, target: instance.target, unit },
        report: (doing) => emit({ kind: "doing", unit, doing }),
      });
      // Once the task has given up on the endpoint, a late success does not start it again.
      if (this.endpointFailuresInARow < MOST_ENDPOINT_FAILURES) this.endpointFailuresInARow = 0;
      return answer;
    } catch (error) {
      if (error instanceof Stopped) call.stopped = error;
      if (error instanceof EndpointError) this.endpointFailuresInARow++;
      throw error;
    }
  }

  private meterFor(call: CallInProgress): Meter {
    const { meter } = this.services;
    return {
      ...meter,
      admit: (...request) => {
        if (this.endpointFailuresInARow < MOST_ENDPOINT_FAILURES) return meter.admit(...request);
        const message = `The model's endpoint failed ${MOST_ENDPOINT_FAILURES} times in a row, so the task stopped.`;
        throw new Stopped(message, true);
      },
      record: (usage) => {
        call.paid = true;
        meter.record(usage);
      },
    };
  }
}
