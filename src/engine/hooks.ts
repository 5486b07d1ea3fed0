import { isDeepStrictEqual } from "node:util";
import type { Agent, Phase } from "../core/agent.js";
import { EndpointError, Stopped, UserError } from "../core/errors.js";
import { hash } from "../core/hash.js";
import type { Hooks } from "../core/instance.js";
import type { Snapshot } from "../core/snapshot.js";
import type { PrepareInput, TaskFacts, Unit, WritableRepo } from "../core/task.js";
import { normalise } from "../core/text.js";
import { Answers } from "../workspace/questions.js";
import { View } from "../workspace/view.js";
import type { Services } from "./services.js";

export type HookName = keyof Hooks;
/** What a hook receives beside the tools. */
export type HookInput = { unit?: Unit; [name: string]: unknown };

/** One finished call of a hook. A failure is kept as well, so that it is not paid for twice. */
export type Call = { view: View; paid: boolean; outcome: { value: unknown } | { error: unknown } };

export function returned({ outcome }: Call): unknown {
  if ("error" in outcome) throw outcome.error;
  return outcome.value;
}

const ENDPOINT_FAILURES = 5;
const EXEC_TIMEOUT = 15 * 60_000;

/** Calls a task's hooks, each on a view of its own. */
export class HookRunner {
  readonly answers: Answers;
  /** What `prepare` returned. */
  shared: unknown;
  private readonly facts: TaskFacts;
  private failuresInARow = 0;

  constructor(readonly services: Services) {
    const { taskId, name, title, rules, context, writes } = services.instance;
    this.answers = new Answers(services.workspace);
    this.facts = { id: taskId, instance: name, title, rules, context, writes };
  }

  view(files: Snapshot, writable = false): View {
    return new View(this.services.workspace, this.answers, files, writable);
  }

  async call(name: HookName, files: Snapshot, extra: HookInput): Promise<Call> {
    const { instance, defaults, signal } = this.services;
    const hook = ({ ...defaults, ...instance.hooks } as Record<HookName, (input: object) => unknown>)[name];
    const phase = name === "fix" || name === "verify" ? name : "judge";
    const view = this.view(files, phase !== "judge");
    const talk: Talk = { paid: false, unit: extra.unit };
    try {
      signal.throwIfAborted();
      const value = await awaitHook(name, signal, async () => hook({ ...this.tools(view, phase, talk), ...extra }));
      // A hook that catches every error must not turn a spent budget into a clean unit.
      if (talk.stopped) throw talk.stopped;
      return { view, paid: talk.paid, outcome: { value } };
    } catch (error) {
      return { view, paid: talk.paid, outcome: { error: talk.stopped ?? error } };
    }
  }

  private tools(
    view: View,
    phase: Phase,
    talk: Talk,
  ): PrepareInput<Record<string, unknown>, WritableRepo> & { shared: unknown } {
    const { instance, signal, emit } = this.services;
    return {
      repo: view.repo(),
      exec: (program, args = [], { timeout = EXEC_TIMEOUT } = {}) => view.exec({ program, args, timeout, signal }),
      agent: this.agent(view, phase, talk),
      hash,
      normalise,
      options: instance.options,
      task: this.facts,
      phase,
      log: (message) => emit({ kind: "log", message: String(message) }),
      signal,
      shared: this.shared,
    };
  }

  private agent(view: View, phase: Phase, talk: Talk): Agent {
    const { converse, meter, signal, instance, emit } = this.services;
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
          const answer = await converse(request, {
            phase,
            files: view.agentFiles(),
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

type Talk = { paid: boolean; unit?: Unit; stopped?: Stopped };

/** Ends the wait for a hook when the run is stopped, or when Node has nothing left that could ever settle it. */
async function awaitHook<T>(name: HookName, signal: AbortSignal, work: () => Promise<T>): Promise<T> {
  let [onAbort, onStall] = [(): void => {}, (): void => {}];
  const ended = new Promise<never>((_resolve, reject) => {
    onAbort = () => reject(signal.reason);
    // From a new task, so that Node carries on, and tells us again if the next hook stalls too.
    onStall = () =>
      void setImmediate(reject, new UserError(`${name} never finished: it awaits a promise that nothing settles.`));
  });
  signal.addEventListener("abort", onAbort);
  process.on("beforeExit", onStall);
  try {
    return await Promise.race([work(), ended]);
  } finally {
    signal.removeEventListener("abort", onAbort);
    process.off("beforeExit", onStall);
  }
}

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
    if (view.opaque) return view.start.differences(files).length === 0;
    return this.hooks.answers.agree(view.start, files, view.questions);
  }
}
