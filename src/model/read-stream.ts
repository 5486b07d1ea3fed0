import { isRecord } from "../core/is-record.js";
import { LONGEST_TIMER } from "../core/longest-timer.js";
import { plural } from "../core/text.js";
import { rootCause } from "./fetch.js";
import { asRecord, parseJson } from "./loose-json.js";
import type { StreamAssembler } from "./protocol.js";
import { ReplyBody } from "./reply-body.js";

export type ReadOptions = {
  assembler: StreamAssembler;
  stallSeconds: number;
  /** Called with each event that shows that the server has read the request, and is replying. */
  onReplying(): void;
};

/** `event` is the name that the server gave it, and `data` is its parsed JSON. */
export type StreamEvent = { event: string | null; data: unknown };

/** A response with a status of 2xx, and the way in which its SDK reads a stream. */
export type SdkResponse = { response: Response; eventsOf(response: Response): AsyncIterable<StreamEvent> };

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
export async function readResponse(
  { response, eventsOf }: SdkResponse,
  { assembler, stallSeconds, onReplying }: ReadOptions,
  signal: AbortSignal,
): Promise<ReadResult> {
  if (!response.body) return { kind: "body", body: "" };
  const body = new ReplyBody(response.body.getReader(), restartTimer);
  const cancel = (): void => body.hangUp("it was cancelled");
  const giveUp = (): void => body.hangUp(`it stalled for ${plural(stallSeconds, "second")}`);
  let timer: NodeJS.Timeout | undefined;

  function restartTimer(): void {
    clearTimeout(timer);
    const stage = assembler.stage();
    if (stage === "finished") timer = setTimeout(giveUp, USAGE_WAIT);
    if (stage === "writing") timer = setTimeout(giveUp, Math.min(stallSeconds * 1000, LONGEST_TIMER));
  }

  signal.addEventListener("abort", cancel);
  try {
    for await (const { event, data } of eventsOf(body.forSdk())) {
      const error = errorInEvent(event, data);
      if (error) return { kind: "body", body: { usage: asRecord(assembler.body()).usage, ...asRecord(data), error } };
      if (isRecord(data)) assembler.add({ type: event, ...data });
      if (assembler.stage() !== "queued") onReplying();
      if (assembler.stage() === "ended") return { kind: "body", body: assembler.body() };
      restartTimer();
    }
    return resultAtEnd(body, assembler);
  } catch (error) {
    // An event was malformed, so a piece of the reply is lost.
    return { kind: "interrupted", message: rootCause(error), body: assembler.body() };
  } finally {
    clearTimeout(timer);
    signal.removeEventListener("abort", cancel);
    // Hanging up at once would close the connection, which the next request can use.
    setTimeout(cancel, CLOSING_WAIT).unref();
  }
}

function resultAtEnd({ plainText, isComplete, interruption }: ReplyBody, assembler: StreamAssembler): ReadResult {
  // Text that starts with a colon is a stream that held only comments.
  if (plainText !== undefined && !interruption && !/^\s*:/.test(plainText)) {
    return { kind: "body", body: parseJson(plainText) ?? plainText };
  }
  const body = assembler.body();
  if (isComplete || assembler.stage() === "finished") return { kind: "body", body };
  return { kind: "interrupted", message: interruption ?? "it ended early", body };
}

/** Undefined for an event that reports no error. */
function errorInEvent(event: string | null, data: unknown): unknown {
  if (Array.isArray(data)) return errorInEvent(event, data[0]);
  if (!isRecord(data)) return event === "error" ? data || "no reason" : undefined;
  if (data.error) return data.error;
  return event === "error" || data.type === "error" || data.object === "error" ? data : undefined;
}
