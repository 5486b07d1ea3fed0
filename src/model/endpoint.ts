import { setTimeout as sleep } from "node:timers/promises";
import type { CacheRules } from "./cache/cache-rules.js";
import { prefixKey, SharedPrefix } from "./cache/shared-prefix.js";
import { errorFor, type Failure } from "./classify-failure.js";
import type { Opening, Reply } from "./conversation.js";
import type { ModelQuirks } from "./quirks.js";
import { RequestLimiter } from "./request-limiter.js";
import type { SendRequest } from "./send-request.js";

/** `adapted` means that the conversation knows what to send next: at once, or after a `wait` in ms. */
export type TryResult = { kind: "reply"; reply: Reply } | { kind: "adapted"; wait?: number } | Failure;

export type RetriableRequest = {
  /** Awaited before each try. It throws if the budget is spent. */
  admit(): Promise<void>;
  tryOnce(): Promise<TryResult>;
  signal: AbortSignal;
};

// All times are in ms.
const WAITS_AFTER_TRANSIENT_FAILURES = [250, 500, 1000];
const WAITS_AFTER_SERVER_FAULTS = [...WAITS_AFTER_TRANSIENT_FAILURES, 2000, 4000, 8000, 15_000, 30_000];
const MOST_REFUSALS = 30;
const LONGEST_REQUEST_BACKOFF = 2000;
const LONGEST_ENDPOINT_BACKOFF = 32_000;
// Most rate limits are by the minute. One that outlasts this many pauses and this long is not going to end.
const GIVE_UP_AFTER = { count: 6, time: 60_000 };

/** One server under one key. It retries requests, keeps to the server's rate limit, and remembers a fatal failure. */
export class Endpoint {
  hasReplied = false;
  private readonly quirksByModel = new Map<string, ModelQuirks>();
  private readonly prefixes = new Map<string, SharedPrefix>();
  private readonly limiter = new RequestLimiter();
  private readonly fatalFailure = new AbortController();
  /** How often, and for how long in all, the whole endpoint has paused since the last reply. */
  private pauses = { count: 0, time: 0 };
  private pausedUntil = 0;

  constructor(readonly send: SendRequest) {}

  quirksOf(model: string): ModelQuirks {
    const quirks = this.quirksByModel.get(model) ?? {};
    this.quirksByModel.set(model, quirks);
    return quirks;
  }

  prefixOf(opening: Opening, rules: CacheRules): SharedPrefix {
    const key = prefixKey(opening);
    const prefix = this.prefixes.get(key) ?? new SharedPrefix(opening, rules);
    this.prefixes.set(key, prefix);
    return prefix;
  }

  /** Tries a request until it gives a reply, or it is clear that it never will. */
  async retryUntilReply(request: RetriableRequest): Promise<Reply> {
    // Another request's fatal failure ends the waiting, but not a request in flight, whose reply is paid for.
    const stopWaiting = AbortSignal.any([request.signal, this.fatalFailure.signal]);
    const failures = new Map<Failure["kind"], number>();
    let refusals = 0;
    for (;;) {
      const result = await this.tryWhenAllowed(request, stopWaiting, failures.size + refusals > 0);
      switch (result.kind) {
        case "reply":
          return result.reply;
        case "adapted":
          await pause(result.wait ?? 0, stopWaiting);
          break;
        case "rateLimited": {
          refusals++;
          if (refusals >= MOST_REFUSALS) throw errorFor(result);
          const backoff = Math.min(20 * 2 ** refusals, LONGEST_REQUEST_BACKOFF);
          await pause(Math.max(result.retryAfter ?? 0, backoff), stopWaiting);
          break;
        }
        case "serverFault":
        case "transient":
        case "malformed": {
          const waits = result.kind === "serverFault" ? WAITS_AFTER_SERVER_FAULTS : WAITS_AFTER_TRANSIENT_FAILURES;
          const earlier = failures.get(result.kind) ?? 0;
          const backoff = waits[earlier];
          failures.set(result.kind, earlier + 1);
          if (backoff === undefined) throw errorFor(result);
          await pause(Math.max(result.retryAfter ?? 0, backoff), stopWaiting);
          break;
        }
        default:
          throw errorFor(result);
      }
    }
  }

  private async tryWhenAllowed(
    request: RetriableRequest,
    stopWaiting: AbortSignal,
    isRetry: boolean,
  ): Promise<TryResult> {
    await this.limiter.acquire(stopWaiting, isRetry);
    try {
      await pause(this.pausedUntil - performance.now(), stopWaiting);
      await request.admit();
      stopWaiting.throwIfAborted();
      const result = await request.tryOnce();
      this.learnFrom(result);
      return result;
    } finally {
      this.limiter.release();
    }
  }

  private learnFrom(result: TryResult): void {
    switch (result.kind) {
      case "reply":
        this.hasReplied = true;
        this.pauses = { count: 0, time: 0 };
        this.limiter.noteReply();
        break;
      case "rateLimited":
        this.limiter.noteRefusal();
        // Fewer requests at once cannot help if only one was in flight.
        if (this.limiter.onlyOneInFlight) this.pauseAllRequests(result);
        break;
      case "fatal":
        this.fatalFailure.abort(errorFor(result));
        break;
    }
  }

  private pauseAllRequests({ message, retryAfter }: Failure): void {
    const { count, time } = this.pauses;
    if (count >= GIVE_UP_AFTER.count && time >= GIVE_UP_AFTER.time) {
      this.fatalFailure.abort(errorFor({ kind: "fatal", message }));
    }
    // Where the server names a wait, our own backoff starts low and is only a floor.
    const firstBackoff = retryAfter === undefined ? 250 : 25;
    const backoff = Math.min(firstBackoff * 2 ** count, LONGEST_ENDPOINT_BACKOFF);
    const wait = Math.max(retryAfter ?? 0, backoff);
    this.pauses = { count: count + 1, time: time + wait };
    this.pausedUntil = performance.now() + wait;
  }
}

async function pause(time: number, signal: AbortSignal): Promise<void> {
  if (time <= 0) return;
  // A timer may fire a millisecond early, which a server that named the wait would count against us.
  await sleep(time + 2, undefined, { signal }).catch(() => signal.throwIfAborted());
}
