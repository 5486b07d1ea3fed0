import { setTimeout as sleep } from "node:timers/promises";
import { EndpointError, Stopped, UserError } from "../core/errors.js";
import type { Failure } from "./classify-failure.js";
import type { Reply } from "./protocol.js";
import { Lanes } from "./request-limiter.js";
import type { Client } from "./send-request.js";

/** `adapted` means that the request was changed to suit the server, and can be sent again at once. */
export type Attempt = { kind: "reply"; reply: Reply } | { kind: "adapted" } | Failure;

export type Sending = { admit(): Promise<void>; attempt(): Promise<Attempt>; signal: AbortSignal };

/** What the run has learnt of one model at this server, so that no second conversation has to find it out. */
export type Habits = { responsesOnly?: true; refusesStream?: true; refusesStreamOptions?: true; window?: number };

const RETRY_WAITS = [250, 500, 1000];
const MOST_REFUSALS = 30;
// Most rate limits are by the minute. One that outlasts this many waits and this long is not going to lift.
const PATIENCE = { waits: 6, time: 60_000 };

/** One server under one key: its client, its rate limit, and whether it has ended the run. */
export class Endpoint {
  private readonly habits = new Map<string, Habits>();
  private readonly lanes = new Lanes();
  private readonly halt = new AbortController();
  /** Waits since the last reply, counting those in which nothing else was in flight. */
  private drought = { waits: 0, time: 0 };
  private closedUntil = 0;

  constructor(readonly client: Client) {}

  habitsOf(model: string): Habits {
    const habits = this.habits.get(model) ?? {};
    this.habits.set(model, habits);
    return habits;
  }

  /** Makes attempts until one gives a reply, or it is clear that none will. */
  async send(sending: Sending): Promise<Reply> {
    // A halt ends the waiting, but not a request in flight, whose answer is paid for.
    const waiting = AbortSignal.any([sending.signal, this.halt.signal]);
    let failures = 0;
    let refusals = 0;
    for (;;) {
      const attempt = await this.inLane(sending, waiting, failures + refusals > 0);
      switch (attempt.kind) {
        case "reply":
          return attempt.reply;
        case "adapted":
          break;
        case "busy":
          if (++refusals >= MOST_REFUSALS) throw new EndpointError(attempt.message);
          await pause(Math.max(attempt.wait ?? 0, Math.min(20 * 2 ** refusals, 2000)), waiting);
          break;
        case "passing": {
          const wait = RETRY_WAITS[failures++];
          if (wait === undefined) throw new EndpointError(attempt.message);
          await pause(Math.max(attempt.wait ?? 0, wait), waiting);
          break;
        }
        case "fatal":
          throw new Stopped(attempt.message, true);
        case "unit":
        case "overflow":
          throw new UserError(attempt.message);
        case "broken":
          throw new EndpointError(attempt.message);
      }
    }
  }

  private async inLane(sending: Sending, waiting: AbortSignal, again: boolean): Promise<Attempt> {
    await this.lanes.enter(waiting, again);
    try {
      await pause(this.closedUntil - performance.now(), waiting);
      await sending.admit();
      waiting.throwIfAborted();
      const attempt = await sending.attempt();
      this.learn(attempt);
      return attempt;
    } finally {
      this.lanes.leave();
    }
  }

  private learn(attempt: Attempt): void {
    if (attempt.kind === "fatal") this.halt.abort(new Stopped(attempt.message, true));
    if (attempt.kind === "reply") {
      this.drought = { waits: 0, time: 0 };
      this.lanes.widen();
    }
    if (attempt.kind !== "busy") return;
    this.lanes.narrow();
    if (!this.lanes.alone) return;

    // Fewer requests at once cannot help now, so the whole endpoint waits.
    const { waits, time } = this.drought;
    if (waits >= PATIENCE.waits && time >= PATIENCE.time) this.halt.abort(new Stopped(attempt.message, true));
    const wait = Math.max(attempt.wait ?? 0, Math.min((attempt.wait === undefined ? 250 : 25) * 2 ** waits, 32_000));
    this.drought = { waits: waits + 1, time: time + wait };
    this.closedUntil = performance.now() + wait;
  }
}

async function pause(time: number, signal: AbortSignal): Promise<void> {
  // A timer may fire a millisecond early, which a server that named the wait would count against us.
  if (time > 0) await sleep(time + 2, undefined, { signal }).catch(() => signal.throwIfAborted());
}
