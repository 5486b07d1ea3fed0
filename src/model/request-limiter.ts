/** How many requests may be in flight at one endpoint. A rate limit narrows it, and success widens it again. */
export class Lanes {
  private width = Number.POSITIVE_INFINITY;
  private inFlight = 0;
  private readonly waiting: (() => void)[] = [];
  private successes = 0;
  /** The rounds of success that earn one more lane. */
  private rounds = 1;
  private failedTrials = 0;
  private onTrial = false;

  /** Waits for a lane. A request that is being tried again goes first. */
  async enter(signal: AbortSignal, first: boolean): Promise<void> {
    signal.throwIfAborted();
    await new Promise<void>((resolve, reject) => {
      const start = (): void => {
        signal.removeEventListener("abort", abort);
        resolve();
      };
      const abort = (): void => {
        this.waiting.splice(this.waiting.indexOf(start), 1);
        reject(signal.reason);
      };
      signal.addEventListener("abort", abort, { once: true });
      this.waiting.splice(first ? 0 : this.waiting.length, 0, start);
      this.fill();
    });
  }

  leave(): void {
    this.inFlight--;
    this.fill();
  }

  /** Whether the caller's request is the only one in flight. */
  get alone(): boolean {
    return this.inFlight === 1;
  }

  /** For a refused request, before it leaves. The others in flight are what the server is seen to take. */
  narrow(): void {
    this.width = Math.max(1, Math.min(this.width, this.inFlight - 1));
    // Each trial of a lane that is not there costs a wait, so trials grow rarer.
    if (this.onTrial) this.failedTrials++;
    this.rounds = Math.min(4 * 2 ** this.failedTrials, 64);
    this.onTrial = false;
    this.successes = 0;
  }

  /** For an answered request, before it leaves. */
  widen(): void {
    if (this.waiting.length === 0 || ++this.successes < this.width * this.rounds) return;
    if (this.onTrial) this.failedTrials = 0;
    this.width++;
    this.rounds = 1;
    this.onTrial = true;
    this.successes = 0;
  }

  private fill(): void {
    while (this.inFlight < this.width && this.waiting.length > 0) {
      this.inFlight++;
      this.waiting.shift()?.();
    }
  }
}
