import { createParser, type EventSourceMessage } from "eventsource-parser";
import { isRecord } from "../core/is-record.js";
import { LONGEST_TIMER } from "../core/longest-timer.js";
import { plural } from "../core/text.js";
import { rootCause } from "./fetch.js";
import { asRecord, parseJson } from "./loose-json.js";
import type { StreamAssembler } from "./protocol.js";

export type ReadOptions = { assembler: StreamAssembler; stallSeconds: number };

/** What came with a status of 2xx. */
export type ReadResult =
  /** `body` is a string if it was not JSON. */
  | { kind: "body"; body: unknown }
  /** `body` is the part that arrived. */
  | { kind: "interrupted"; message: string; body: unknown };

/** How long a server has to send the token usage after the reply, in ms. */
const USAGE_WAIT = 5000;
/** How long a server has to close the stream after its last event, in ms. */
const CLOSING_WAIT = 500;

/** Reads a reply, streamed or whole. Servers ignore `stream` and mislabel what they send, so the text decides which. */
export async function readResponse(response: Response, options: ReadOptions, signal: AbortSignal): Promise<ReadResult> {
  const { assembler, stallSeconds } = options;
  const reader = response.body?.getReader();
  if (!reader) return { kind: "body", body: "" };
  const parser = new BodyParser(assembler);
  const decoder = new TextDecoder();
  let timer: NodeJS.Timeout | undefined;
  let interruption: string | undefined;
  const hangUp = (): void => {
    reader.cancel().catch(() => {});
  };
  const onStall = (): void => {
    interruption = `it stalled for ${plural(stallSeconds, "second")}`;
    hangUp();
  };

  signal.addEventListener("abort", hangUp);
  try {
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      clearTimeout(timer);
      parser.feed(decoder.decode(chunk.value, { stream: true }));
      if (parser.finalResult) break;
      const stage = assembler.stage();
      if (stage === "finished") timer = setTimeout(hangUp, USAGE_WAIT);
      if (stage === "writing") timer = setTimeout(onStall, Math.min(stallSeconds * 1000, LONGEST_TIMER));
    }
  } catch (error) {
    interruption = rootCause(error);
  }
  clearTimeout(timer);
  signal.removeEventListener("abort", hangUp);
  // Hanging up at once would close the connection, which the next request can use.
  setTimeout(hangUp, CLOSING_WAIT).unref();
  return parser.finish(signal.aborted ? "it was cancelled" : interruption);
}

/** Parses a body that is either server-sent events or one JSON document. */
class BodyParser {
  /** Set by an event after which nothing more needs to be read. */
  finalResult?: ReadResult;
  /** All of the text so far. Undefined once an event has shown that the body is a stream. */
  private plainText: string | undefined = "";
  private readonly events = createParser({ onEvent: (message) => this.onEvent(message) });

  constructor(private readonly assembler: StreamAssembler) {}

  feed(text: string): void {
    if (this.plainText !== undefined) this.plainText += text;
    this.events.feed(text);
  }

  /** `interruption` says why the reading stopped, if the server did not end the body itself. */
  finish(interruption: string | undefined): ReadResult {
    // Some servers leave out the blank line after their last event.
    if (!interruption) this.events.feed("\n\n");
    if (this.finalResult) return this.finalResult;
    // Text that starts with a colon is a stream that held only comments.
    if (this.plainText !== undefined && !interruption && !/^\s*:/.test(this.plainText)) {
      return { kind: "body", body: parseJson(this.plainText) ?? this.plainText };
    }
    const body = this.assembler.body();
    if (this.assembler.stage() === "finished") return { kind: "body", body };
    return { kind: "interrupted", message: interruption ?? "it ended early", body };
  }

  private onEvent({ event, data }: EventSourceMessage): void {
    if (this.finalResult) return;
    this.plainText = undefined;
    const json = parseJson(data);
    const error = errorInEvent(event, json ?? data);
    if (error) {
      this.finalResult = { kind: "body", body: { ...asRecord(json), error } };
    } else if (isRecord(json)) {
      this.assembler.add({ type: event, ...json });
      if (this.assembler.stage() === "ended") this.finalResult = { kind: "body", body: this.assembler.body() };
    } else if (data.trim() === "[DONE]") {
      this.finalResult = { kind: "body", body: this.assembler.body() };
    } else if (data.trimStart().startsWith("{")) {
      // A piece of the reply is lost. Any other text is only a server's way of keeping the connection open.
      this.finalResult = { kind: "interrupted", message: "an event was not valid JSON", body: this.assembler.body() };
    }
  }
}

/** Undefined for an event that reports no error. */
function errorInEvent(event: string | undefined, data: unknown): unknown {
  if (Array.isArray(data)) return errorInEvent(event, data[0]);
  if (!isRecord(data)) return event === "error" ? data || "no reason" : undefined;
  if (data.error) return data.error;
  return event === "error" || data.type === "error" || data.object === "error" ? data : undefined;
}
