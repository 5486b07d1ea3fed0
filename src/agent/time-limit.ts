import { setMaxListeners } from "node:events";
import { UserError } from "../core/errors.js";
import { LONGEST_TIMER } from "../core/longest-timer.js";
import { plural } from "../core/text.js";
import { untilAborted } from "../core/until-aborted.js";

export type TimeLimit = {
  signal: AbortSignal;
  /** Stops the clock for a wait that is not the model's fault. */
  pausedDuring<T>(wait: Promise<T>): Promise<T>;
};

/** Gives `work` a signal that aborts with `outer`, or once the time is up. */
export async function withTimeLimit<T>(
  seconds: number,
  outer: AbortSignal,
  work: (limit: TimeLimit) => Promise<T>,
): Promise<T> {
  const limit = new AbortController();
  const message = `The model did not finish in ${plural(seconds, "second")}. Check its server, or raise \`agent.timeout\`.`;
  const signal = AbortSignal.any([outer, limit.signal]);
  // Each of a turn's calls listens, and Node would warn of a leak at the eleventh.
  setMaxListeners(0, signal);
  const abortAfter = (time: number): NodeJS.Timeout =>
    setTimeout(() => limit.abort(new UserError(message)), Math.min(time, LONGEST_TIMER));
  let end = performance.now() + seconds * 1000;
  let timer = abortAfter(seconds * 1000);

  async function pausedDuring<Result>(wait: Promise<Result>): Promise<Result> {
    const left = Math.max(0, end - performance.now());
    clearTimeout(timer);
    try {
      return await untilAborted(wait, signal);
    } finally {
      end = performance.now() + left;
      timer = abortAfter(left);
    }
  }

  try {
    return await work({ signal, pausedDuring });
  } catch (error) {
    signal.throwIfAborted();
    throw error;
  } finally {
    clearTimeout(timer);
  }
}
