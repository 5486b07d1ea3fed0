import { UserError } from "../../core/errors.js";
import { plural } from "../../core/text.js";

/** Ends the wait for one call of a hook: when the run is stopped, or when the hook will evidently never finish. */
export class HookTimeLimit {
  private busy = 0;
  private timer?: NodeJS.Timeout;
  private reject?: (error: unknown) => void;

  constructor(
    private readonly name: string,
    private readonly seconds: number,
    private readonly signal: AbortSignal,
  ) {}

  async watch<T>(call: () => Promise<T>): Promise<T> {
    const ended = new Promise<never>((_resolve, reject) => {
      this.reject = reject;
    });
    const onAbort = (): void => this.reject?.(this.signal.reason);
    // Node emits `beforeExit` when nothing is left to wait for. It does so again, for the next hook that stalls, only
    // if we give it something new to do: hence the `setImmediate`.
    const onStall = (): void =>
      void setImmediate(() =>
        this.reject?.(new UserError(`${this.name} never finished: it awaits a promise that nothing settles.`)),
      );
    this.signal.addEventListener("abort", onAbort);
    process.on("beforeExit", onStall);
    this.restart();
    try {
      return await Promise.race([call(), ended]);
    } finally {
      this.reject = undefined;
      clearTimeout(this.timer);
      this.signal.removeEventListener("abort", onAbort);
      process.off("beforeExit", onStall);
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
