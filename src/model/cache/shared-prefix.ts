import { setTimeout as sleep } from "node:timers/promises";
import { untilAborted } from "../../core/until-aborted.js";
import type { Opening } from "../conversation.js";
import type { CacheMarks, CacheRules } from "./cache-rules.js";

/** In ms. A request that is stuck in a provider's queue must not hold up the others for long. */
const LONGEST_WAIT = 20_000;
const BYTES_PER_TOKEN = 4;
// Writing a text costs a quarter of its price more, and reading it back saves nine tenths.
const SHARE_AT_WHICH_WRITING_PAYS = 0.25 / 0.9;

/** All that decides whether one conversation can read the prefix that another wrote. */
export function prefixKey({ model, tools, system, thinkingLevel }: Opening): string {
  return JSON.stringify([model, thinkingLevel, tools, system]);
}

/** The tools and the system prompt with which several conversations begin, and what the run has learnt of those. */
export class SharedPrefix {
  private readonly isCached: boolean;
  /** Settles once the first request has written the prefix, or has failed. */
  private written?: Promise<void>;
  private firstReplies = 0;
  private secondTurns = 0;

  constructor({ tools, system }: Opening, rules: CacheRules) {
    const tokens = Buffer.byteLength(JSON.stringify(tools) + system) / BYTES_PER_TOKEN;
    this.isCached = system !== "" && tokens >= rules.shortestPrefix;
  }

  /**
   * An entry can be read only once the reply that wrote it has begun, so requests that start together would all pay for
   * a write. The first caller gets a function with which to let the others go, and they wait here until it does.
   */
  async leadOrWait(signal: AbortSignal): Promise<(() => void) | undefined> {
    if (!this.isCached) return undefined;
    if (!this.written) {
      const first = new AbortController();
      this.written = sleep(LONGEST_WAIT, undefined, { signal: first.signal }).catch(() => {});
      return () => first.abort();
    }
    await untilAborted(this.written, signal);
    return undefined;
  }

  /** A first message is written to the cache only if enough such conversations have gone on to read it back. */
  marksAfter(replies: number): CacheMarks {
    const manyGoOn = this.secondTurns > this.firstReplies * SHARE_AT_WHICH_WRITING_PAYS;
    return replies > 0 || manyGoOn ? "conversation" : "prefix";
  }

  noteFirstReply(): void {
    this.firstReplies++;
  }

  noteSecondTurn(): void {
    this.secondTurns++;
  }
}
