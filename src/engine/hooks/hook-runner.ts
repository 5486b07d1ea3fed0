import { isDeepStrictEqual } from "node:util";
import type { Agent } from "../../api/agent.js";
import type { Phase } from "../../api/basic-types.js";
import type { PrepareInput, TaskFacts, Unit, WritableRepo } from "../../api/task.js";
import { EndpointError, messageOf, Stopped, UserError } from "../../core/errors.js";
import { compare, hash } from "../../core/hash.js";
import type { Snapshot } from "../../core/snapshot.js";
import { collapse, normalise } from "../../core/text.js";
import type { Hooks } from "../../instance/instance.js";
import { instanceFor } from "../../instance/overrides.js";
import type { Unchecked } from "../../state/entry.js";
import { EvidenceReader } from "../../workspace/evidence.js";
import { HookView } from "../../workspace/hook-view.js";
import type { Services } from "../services.js";
import { withoutBookkeeping } from "./hide-bookkeeping.js";
import { HookTimeLimit } from "./time-limit.js";

export type HookName = keyof Hooks;
/** What a hook receives beside the tools. */
export type HookInput = { unit?: Unit; [name: string]: unknown };

/** One finished call of a hook. A failure is kept as well, so that it is not paid for twice. */
export type Call = {
  view: HookView;
  paid: boolean;
  unchecked: Unchecked;
  outcome: { value: unknown } | { error: unknown };
};

export function returned({ outcome }: Call): unknown {
  if ("error" in outcome) throw outcome.error;
  return outcome.value;
}

const ENDPOINT_FAILURES = 5;
const EXEC_TIMEOUT = 15 * 60_000;

/** Calls a task's hooks, each on a view of its own. */
export class HookRunner {
  readonly answers: EvidenceReader;
  /** What `prepare` returned. */
  shared: unknown;
  private readonly facts: TaskFacts;
  private failuresInARow = 0;

  constructor(readonly services: Services) {
    const { taskId, name, title, rules, context, writes, verifyCommands: verify } = services.instance;
    this.answers = new EvidenceReader(services.workspace);
    this.facts = { id: taskId, instance: name, title, rules, context, writes, verify };
  }

  view(files: Snapshot, writable = false): HookView {
    return new HookView(this.services.workspace, this.answers, files, writable);
  }

  async call(name: HookName, files: Snapshot, extra: HookInput): Promise<Call> {
    const { instance, defaults, signal } = this.services;
    const hook = ({ ...defaults, ...instance.hooks } as Record<HookName, (input: object) => unknown>)[name];
    const phase = name === "fix" || name === "verify" ? name : "judge";
    const view = this.view(files, phase !== "judge" || name === "conclude");
    const watchdog = new HookTimeLimit(name, instance.hookTimeout, signal);
    const talk: Talk = { paid: false, unchecked: new Map(), unit: extra.unit, watchdog };
    const ended = (outcome: Call["outcome"]): Call => {
      const unchecked = Object.fromEntries([...talk.unchecked].sort(([a], [b]) => compare(a, b)));
      return { view, paid: talk.paid, unchecked, outcome };
    };
    try {
      signal.throwIfAborted();
      const value = await talk.watchdog.watch(async () => hook({ ...this.tools(view, phase, talk), ...extra }));
      // A hook that catches every error must not turn a spent budget into a clean unit.
      if (talk.stopped) throw talk.stopped;
      return ended({ value });
    } catch (error) {
      return ended({ error: talk.stopped ?? error });
    }
  }

  private tools(
    view: HookView,
    phase: Phase,
    talk: Talk,
  ): PrepareInput<Record<string, unknown>, WritableRepo> & { shared: unknown } {
    const { instance, signal, emit } = this.services;
    const [repo, agent] = [view.repo(), this.agent(view, phase, talk)];
    return {
      repo: { ...repo, onDisk: (use) => talk.watchdog.pausedDuring(() => repo.onDisk(use)) },
      exec: async (program, args = [], { timeout = EXEC_TIMEOUT } = {}) => {
        // No other unit would fare better, and a fix must not be blamed for it.
        await this.services.workspace.probe().catch((error: unknown) => {
          talk.stopped = new Stopped(messageOf(error), true);
          throw talk.stopped;
        });
        return talk.watchdog.pausedDuring(() => view.exec({ program, args, timeout, signal }));
      },
      agent: { run: (request) => talk.watchdog.pausedDuring(() => agent.run(request)) },
      hash,
      normalise,
      options: instance.options,
      task: this.facts,
      phase,
      log: (message) => emit({ kind: "log", message: String(message) }),
      unchecked: (what, count = 1) => {
        if (!Number.isSafeInteger(count) || count < 0) throw new UserError("unchecked takes words and a whole number.");
        const words = collapse(this.services.redact(String(what))).toWellFormed();
        if (count > 0) talk.unchecked.set(words, (talk.unchecked.get(words) ?? 0) + count);
      },
      signal,
      shared: this.shared,
    };
  }

  private agent(view: HookView, phase: Phase, talk: Talk): Agent {
    const { meter, signal, instance, emit } = this.services;
    const about = { task: instance.name, target: instance.target, unit: talk.unit?.key };
    const report = (doing: string): void => emit({ kind: "doing", unit: about.unit, doing });
    const counting = {
      admit: () => {
        if (this.failuresInARow >= ENDPOINT_FAILURES) throw this.endpointDown();
        return meter.admit();
      },
      record: (usage: Parameters<typeof meter.record>[0]) => {
        talk.paid = true;
        meter.record(usage);
      },
    };
    return {
      run: async (request) => {
        if (typeof request?.prompt !== "string") throw new UserError("agent.run needs { prompt }, a string.");
        try {
          const converse = this.services.converseFor(instanceFor(instance, talk.unit).agent);
          const answer = await converse(request, {
            phase,
            files: withoutBookkeeping(view.agentFiles(), instance.bookkeeping),
            meter: counting,
            signal,
            about,
            report,
          });
          if (this.failuresInARow < ENDPOINT_FAILURES) this.failuresInARow = 0;
          return answer;
        } catch (error) {
          if (error instanceof Stopped) talk.stopped = error;
          if (error instanceof EndpointError) this.failuresInARow++;
          throw error;
        }
      },
    };
  }

  private endpointDown(): Stopped {
    return new Stopped(`The model's endpoint failed ${ENDPOINT_FAILURES} times in a row, so the task stopped.`, true);
  }
}

type Talk = { paid: boolean; unchecked: Map<string, number>; unit?: Unit; watchdog: HookTimeLimit; stopped?: Stopped };

/** The calls of one turn. Playing the turn again, on newer files, pays only for the hooks whose reads changed. */
export class Memo {
  private readonly calls = new Map<string, { call: Call; input: unknown }>();
  paid = false;

  constructor(private readonly hooks: HookRunner) {}

  /** `input` is whatever the result depends on, apart from the files. */
  async call(
    label: string,
    name: HookName,
    files: Snapshot,
    extra: HookInput,
    input: unknown,
    before?: () => void,
  ): Promise<Call> {
    const earlier = this.calls.get(label);
    if (earlier && isDeepStrictEqual(earlier.input, input) && this.stands(earlier.call, files)) return earlier.call;
    before?.();
    const call = await this.hooks.call(name, files, extra);
    this.calls.set(label, { call, input });
    this.paid ||= call.paid;
    return call;
  }

  private stands({ view }: Call, files: Snapshot): boolean {
    if (view.ranCommand) return view.start.differences(files).length === 0;
    return this.hooks.answers.agree(view.start, files, view.evidenceKeys);
  }
}
