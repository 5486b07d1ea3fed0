import type { Failure } from "./classify-failure.js";
import type { EndpointSettings } from "./providers.js";

// All times are in ms.
/** OpenAI and Gemini both say to allow this long for one request. */
export const LONGEST_FLEX_REQUEST = 15 * 60_000;
const WAITS_FOR_ROOM = [1000, 2000, 4000];
const LONGEST_WAIT_FOR_ROOM = 60_000;
const REST_WHEN_FULL = 5 * 60_000;

/** These have no cheaper tier, and some refuse a field that they do not know. */
const WITHOUT_FLEX = new Set(["anthropic", "deepseek", "mistral", "groq", "xai", "cerebras", "ollama"]);
const NAMES_TIER = /service[_ ]tier|\bflex\b|no endpoints found/i;

export function asksForFlex({ tier, api, provider = "" }: EndpointSettings): boolean {
  return tier === "flex" && api !== "messages" && !WITHOUT_FLEX.has(provider);
}

/** Gives `send` a signal that aborts with `outer`, and for a slow conversation also once a request has taken too long. */
export async function withPatience<T>(
  isSlow: boolean,
  outer: AbortSignal,
  send: (signal: AbortSignal) => Promise<T>,
): Promise<{ result: T; gaveUp: boolean }> {
  const limit = new AbortController();
  const timer = isSlow ? setTimeout(() => limit.abort(), LONGEST_FLEX_REQUEST) : undefined;
  const signal = AbortSignal.any([outer, limit.signal]);
  const result = await send(signal).finally(() => clearTimeout(timer));
  return { result, gaveUp: signal.aborted };
}

/** Whether one model's flex tier is worth asking. All conversations with that model share this. */
export class FlexTier {
  private closedUntil = 0;

  get isOpen(): boolean {
    return performance.now() >= this.closedUntil;
  }

  /**
   * How long to wait before the next try, which goes to the usual tier if this one has closed. `earlier` counts the
   * request's refusals so far. Undefined for a failure that has nothing to do with the tier.
   */
  waitAfter({ kind, retryAfter = 0 }: Failure, errorText: string, earlier: number): number | undefined {
    const isFull = kind === "rateLimited" || kind === "serverFault" || kind === "transient" || retryAfter > 0;
    if (!isFull) return NAMES_TIER.test(errorText) ? this.close(Number.POSITIVE_INFINITY) : undefined;
    const wait = WAITS_FOR_ROOM[earlier];
    if (wait === undefined || retryAfter > LONGEST_WAIT_FOR_ROOM) return this.close();
    return Math.max(wait, retryAfter);
  }

  /** Gives the wait before the usual tier is asked, which is none. */
  close(time = REST_WHEN_FULL): number {
    this.closedUntil = Math.max(this.closedUntil, performance.now() + time);
    return 0;
  }
}
