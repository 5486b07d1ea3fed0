import { createParser, type EventSourceMessage } from "eventsource-parser";
import { LONGEST_TIMER } from "../core/longest-timer.js";
import { plural } from "../core/text.js";
import { rootCause } from "./fetch.js";
import { type Assembly, isRecord, parseJson } from "./protocol.js";

export type Reading = { assembly: Assembly; stallSeconds: number };

/** What came with a status of 2xx. `body` is a string where it was not JSON, and only a part where interrupted. */
export type Received = { kind: "body"; body: unknown } | { kind: "interrupted"; message: string; body: unknown };

// How long a server has to send its figures after the reply, and to close the stream after its last event.
const FIGURES_WAIT = 5000;
const CLOSING_WAIT = 500;

/** Reads a reply, streamed or whole. Servers ignore `stream` and mislabel what they send, so the text decides. */
export async function receive(response: Response, reading: Reading, signal: AbortSignal): Promise<Received> {
  const reader = response.body?.getReader();
  if (!reader) return { kind: "body", body: "" };
  const events = new Events(reading.assembly);
  const decoder = new TextDecoder();
  const hangUp = (): void => void reader.cancel().catch(() => {});
  let timer: NodeJS.Timeout | undefined;
  let trouble: string | undefined;
  const stall = (): void => {
    trouble = `it stalled for ${plural(reading.stallSeconds, "second")}`;
    hangUp();
  };

  signal.addEventListener("abort", hangUp);
  try {
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      clearTimeout(timer);
      events.feed(decoder.decode(part.value, { stream: true }));
      if (events.ending) break;
      const stage = reading.assembly.stage();
      if (stage === "finished") timer = setTimeout(hangUp, FIGURES_WAIT);
      if (stage === "writing") timer = setTimeout(stall, Math.min(reading.stallSeconds * 1000, LONGEST_TIMER));
    }
  } catch (error) {
    trouble = rootCause(error);
  }
  clearTimeout(timer);
  signal.removeEventListener("abort", hangUp);
  // Hanging up at once would cost the connection, which the next request can use.
  setTimeout(hangUp, CLOSING_WAIT).unref();
  return events.result(signal.aborted ? "it was cancelled" : trouble);
}

class Events {
  ending?: Received;
  /** All of the text, until it proves to be a stream. */
  private whole: string | undefined = "";
  private readonly parser = createParser({ onEvent: (message) => this.take(message) });

  constructor(private readonly assembly: Assembly) {}

  feed(text: string): void {
    if (this.whole !== undefined) this.whole += text;
    this.parser.feed(text);
  }

  result(trouble: string | undefined): Received {
    // Some servers leave out the blank line after their last event.
    if (!trouble) this.parser.feed("\n\n");
    if (this.ending) return this.ending;
    if (this.whole !== undefined && !trouble && !/^\s*:/.test(this.whole)) {
      return { kind: "body", body: parseJson(this.whole) ?? this.whole };
    }
    const body = this.assembly.body();
    if (this.assembly.stage() === "finished") return { kind: "body", body };
    return { kind: "interrupted", message: trouble ?? "it ended early", body };
  }

  private take({ event, data }: EventSourceMessage): void {
    if (this.ending) return;
    this.whole = undefined;
    const parsed = parseJson(data);
    const error = errorIn(event, parsed ?? data);
    if (error) {
      this.ending = { kind: "body", body: { ...(isRecord(parsed) && parsed), error } };
    } else if (isRecord(parsed) || data.trim() === "[DONE]") {
      if (isRecord(parsed)) this.assembly.add({ type: event, ...parsed });
      if (!isRecord(parsed) || this.assembly.stage() === "ended") {
        this.ending = { kind: "body", body: this.assembly.body() };
      }
    } else if (data.trimStart().startsWith("{")) {
      // A piece of the reply is lost. Any other text is a server's way of keeping the line open.
      this.ending = { kind: "interrupted", message: "an event was not valid JSON", body: this.assembly.body() };
    }
  }
}

function errorIn(event: string | undefined, data: unknown): unknown {
  if (Array.isArray(data)) return errorIn(event, data[0]);
  if (!isRecord(data)) return event === "error" && (data || "no reason");
  return data.error || ((event === "error" || data.type === "error" || data.object === "error") && data);
}
