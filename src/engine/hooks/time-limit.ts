import { UserError } from "../../core/errors.js";
import { plural } from "../../core/text.js";

type RunningHook = { name: string; reject(error: unknown): void };

/** Ends the wait for a task's hooks when the run is stopped, or when they will evidently never finish. */
export class RunningHooks {
  private readonly hooks = new Set<RunningHook>();

  constructor(private readonly signal: AbortSignal) {}

  add(hook: RunningHook): void {
    if (this.hooks.size === 0) {
      this.signal.addEventListener("abort", this.onAbort);
      process.on("beforeExit", this.onStall);
    }
    this.hooks.add(hook);
  }

  remove(hook: RunningHook): void {
    this.hooks.delete(hook);
    if (this.hooks.size > 0) return;
    this.signal.removeEventListener("abort", this.onAbort);
    process.off("beforeExit", this.onStall);
  }

  private readonly onAbort = (): void => {
    for (const { reject } of this.hooks) reject(this.signal.reason);
  };

  // Node emits `beforeExit` when nothing is left to wait for. It does so again, for the next hook that stalls, only
  // if we give it something new to do: hence the `setImmediate`.
  private readonly onStall = (): void => {
    for (const { name, reject } of this.hooks) {
      setImmediate(reject, new UserError(`${name} never finished: it awaits a promise that nothing settles.`));
    }
  };
}

/** Ends the wait for one call of a hook when it has taken too long. */
export class HookTimeLimit {
  private busy = 0;
  private timer?: NodeJS.Timeout;
  private reject?: (error: unknown) => void;

  constructor(
    private readonly name: string,
    private readonly seconds: number,
    private readonly running: RunningHooks,
  ) {}

  async watch<T>(call: () => Promise<T>): Promise<T> {
    const hook: RunningHook = { name: this.name, reject: (error) => this.reject?.(error) };
    this.running.add(hook);
    try {
      return await new Promise<T>((resolve, reject) => {
        this.reject = reject;
        this.restart();
        call().then(resolve, reject);
      });
    } finally {
      this.reject = undefined;
      clearTimeout(this.timer);
      this.running.remove(hook);
    }
  }

  /** For conversations and commands, which have time limits of their own and may have to queue. */
  async pausedDuring<T>(work: () => Promise<T>): Promise<T> {
    this.busy++;
    this.restart();
    try {
      return await work();
    } finally {
      this.busy--;
      this.restart();
    }
  }

  private restart(): void {
    clearTimeout(this.timer);
    if (this.busy > 0 || !this.reject) return;
    const late = (): void =>
      this.reject?.(
        new UserError(
          `${this.name} did not finish within ${plural(this.seconds, "second")}. Raise hookTimeout if it needs longer.`,
        ),
      );
    this.timer = setTimeout(late, this.seconds * 1000).unref();
  }
}
