import { UserError } from "../core/errors.js";
import { LONGEST_TIMER } from "../core/longest-timer.js";
import { plural } from "../core/text.js";

/** Gives `work` a signal that aborts with `outer`, or once the time is up. */
export async function withTimeLimit<T>(
  seconds: number,
  outer: AbortSignal,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  const limit = new AbortController();
  const message = `The model did not finish in ${plural(seconds, "second")}. Check its server, or raise \`agent.timeout\`.`;
  const timer = setTimeout(() => limit.abort(new UserError(message)), Math.min(seconds * 1000, LONGEST_TIMER));
  const signal = AbortSignal.any([outer, limit.signal]);
  try {
    return await work(signal);
  } catch (error) {
    signal.throwIfAborted();
    throw error;
  } finally {
    clearTimeout(timer);
  }
}

/** Rejects as soon as the signal aborts, for work that may ignore it, such as a task's own code. */
export function untilAborted<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason);
    if (signal.aborted) abort();
    signal.addEventListener("abort", abort, { once: true });
    work.then(resolve, reject).finally(() => signal.removeEventListener("abort", abort));
  });
}
