import { rootCause } from "./fetch.js";

const END_OF_EVENT = /\r\n\r\n|\n\n|\r\r/;
const ANY_EVENT = /^data:/m;
const LAST_EVENT = /^data:\s*\[DONE\]/m;
// Any other event is only a server's way of keeping the connection open, and the SDKs throw at one that is not JSON.
const MEANINGFUL_EVENT = /^data:\s*[{[]|^event:\s*error/m;

/** Passes a body on to an SDK's stream, and notes what that does not tell: whether it was a stream, and how it ended. */
export class ReplyBody {
  /** All of the text so far. Undefined once an event has shown that the body is a stream. */
  plainText: string | undefined = "";
  /** Whether the server said that the stream is complete. */
  isComplete = false;
  /** Why the reading stopped, if the server did not end the body itself. */
  interruption?: string;

  constructor(
    private readonly reader: ReadableStreamDefaultReader<Uint8Array>,
    private readonly onBytes: () => void,
  ) {}

  /** Cancelling the body of this response leaves the connection open, for the next request to use. */
  forSdk(): Response {
    const events = this.meaningfulEvents();
    const pull = async (stream: ReadableStreamDefaultController<Uint8Array>): Promise<void> => {
      const { done, value } = await events.next();
      if (done) stream.close();
      else stream.enqueue(Buffer.from(`${value}\n\n`));
    };
    return new Response(new ReadableStream({ pull }, { highWaterMark: 0 }));
  }

  hangUp(reason: string): void {
    this.interruption ??= reason;
    this.reader.cancel().catch(() => {});
  }

  private async *meaningfulEvents(): AsyncGenerator<string, void> {
    for await (const text of this.paragraphs()) {
      if (ANY_EVENT.test(text)) this.plainText = undefined;
      this.isComplete = LAST_EVENT.test(text);
      if (this.isComplete) return;
      if (MEANINGFUL_EVENT.test(text)) yield text;
    }
  }

  private async *paragraphs(): AsyncGenerator<string, void> {
    const decoder = new TextDecoder();
    let rest = "";
    try {
      for (let chunk = await this.reader.read(); !chunk.done; chunk = await this.reader.read()) {
        this.onBytes();
        const text = decoder.decode(chunk.value, { stream: true });
        if (this.plainText !== undefined) this.plainText += text;
        const paragraphs = (rest + text).split(END_OF_EVENT);
        rest = paragraphs.pop() ?? "";
        yield* paragraphs;
      }
    } catch (error) {
      this.interruption ??= rootCause(error);
    }
    // Some servers leave out the blank line after their last event.
    if (!this.interruption) yield rest;
  }
}
