const MOST_ROUNDS = 64;

/**
 * Limits how many requests are in flight at one endpoint. There is no limit until the server refuses a request as too
 * many. From then on each refusal lowers the limit, and a run of replies raises it by one.
 */
export class RequestLimiter {
  private limit = Number.POSITIVE_INFINITY;
  private inFlight = 0;
  private readonly queue: (() => void)[] = [];
  private repliesSinceChange = 0;
  /** The limit is raised after this many rounds without a refusal. A round is as many replies as the limit. */
  private roundsBeforeRaise = 1;
  private lastChangeWasRaise = false;
  /** How many raises in a row have led to a refusal. */
  private failedRaises = 0;

  /** Waits until a request may be sent. A retry goes to the front of the queue. Call `release` afterwards. */
  async acquire(signal: AbortSignal, isRetry: boolean): Promise<void> {
    signal.throwIfAborted();
    await new Promise<void>((resolve, reject) => {
      const start = (): void => {
        signal.removeEventListener("abort", abort);
        resolve();
      };
      const abort = (): void => {
        this.queue.splice(this.queue.indexOf(start), 1);
        reject(signal.reason);
      };
      signal.addEventListener("abort", abort, { once: true });
      if (isRetry) this.queue.unshift(start);
      else this.queue.push(start);
      this.startQueued();
    });
  }

  release(): void {
    this.inFlight--;
    this.startQueued();
  }

  get onlyOneInFlight(): boolean {
    return this.inFlight === 1;
  }

  /** Call this before `release`. The other requests in flight show how many the server takes. */
  noteRefusal(): void {
    this.limit = Math.max(1, Math.min(this.limit, this.inFlight - 1));
    // Each raise that fails costs a wait, so raises grow rarer.
    if (this.lastChangeWasRaise) this.failedRaises++;
    this.roundsBeforeRaise = Math.min(4 * 2 ** this.failedRaises, MOST_ROUNDS);
    this.lastChangeWasRaise = false;
    this.repliesSinceChange = 0;
  }

  /** Call this before `release`. */
  noteReply(): void {
    // With nothing waiting, a higher limit would be of no use.
    if (this.queue.length === 0) return;
    this.repliesSinceChange++;
    if (this.repliesSinceChange < this.limit * this.roundsBeforeRaise) return;

    if (this.lastChangeWasRaise) this.failedRaises = 0;
    this.limit++;
    this.roundsBeforeRaise = 1;
    this.lastChangeWasRaise = true;
    this.repliesSinceChange = 0;
  }

  private startQueued(): void {
    while (this.inFlight < this.limit && this.queue.length > 0) {
      this.inFlight++;
      this.queue.shift()?.();
    }
  }
}
