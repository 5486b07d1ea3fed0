import type { ToolCall } from "../api/agent-events.js";
import type { Redact } from "../core/redact.js";
import { grouped } from "../core/text.js";
import { chatHistory } from "./chat/history.js";
import { type Complaint, classify, complaintIn, excerpt, TOO_LARGE_ADVICE } from "./classify-failure.js";
import { wasTruncated } from "./detect-truncation.js";
import type { Attempt, Endpoint, Habits } from "./endpoint.js";
import type { Delta, Dialogue, History, Opening, Oversight, Reply, ToolResult } from "./protocol.js";
import { type EndpointSettings, nameOf } from "./providers.js";
import { responsesHistory } from "./responses/history.js";
import type { Answer } from "./send-request.js";
import { Load } from "./shed-old-results.js";
import { estimatedTokens, NO_TOKENS, reportedTokens, type Tariff, type Tokens } from "./tokens-and-prices.js";

export type Model = {
  destination: EndpointSettings;
  endpoint: Endpoint;
  tariff?: Tariff;
  /** The context in tokens. Looking it up loads the catalogue, which a short conversation can do without. */
  window(): Promise<number>;
  stallSeconds: number;
  redact: Redact;
};

const NEEDS_RESPONSES = /tools with reasoning_effort are not supported/i;
const NO_STREAM_OPTIONS = /stream_options|include_usage/;
const NO_STREAM =
  /"param":"stream"|\bstream(?:ing)?\b.{0,60}(?:not |un)(?:supported|allowed|available)|(?:not support|unsupported|cannot use|verified to).{0,40}\bstream/i;

/** A conversation with an endpoint, over either protocol. */
export class HttpDialogue implements Dialogue {
  private readonly habits: Habits;
  private readonly load = new Load();
  private history: History;
  private overChat: boolean;
  private begun = false;

  constructor(
    private readonly model: Model,
    private readonly opening: Opening,
    private readonly oversight: Oversight,
  ) {
    const { destination, endpoint } = model;
    this.habits = endpoint.habitsOf(destination.model);
    // Mistral refuses fields that it does not know, and reports usage unasked.
    if (destination.provider === "mistral") this.habits.refusesStreamOptions = true;
    this.overChat = destination.api === "chat" && !this.habits.responsesOnly;
    this.history = this.overChat ? chatHistory(opening) : responsesHistory(opening);
  }

  async next(): Promise<Reply> {
    const { meter, signal } = this.oversight;
    if (this.load.canShed) this.shed(Math.min(await this.model.window(), this.habits.window ?? Infinity));
    return this.model.endpoint.send({ admit: () => meter.admit(), attempt: () => this.attempt(), signal });
  }

  addResult(call: ToolCall, { text, lasting }: ToolResult): void {
    const replace = this.history.addResult(call, text);
    this.load.add(text, lasting ? undefined : replace);
  }

  addMessage(text: string): void {
    this.history.addMessage(text);
    this.load.add(text);
  }

  private shed(window: number): void {
    const results = this.load.fitInto(window);
    if (results > 0) this.oversight.emit({ kind: "outputShed", results });
  }

  private async attempt(): Promise<Attempt> {
    const { destination, endpoint, stallSeconds } = this.model;
    const { emit, signal } = this.oversight;
    const { path, body } = this.history.request();
    const streaming = this.streamingFields();
    const deltas: Delta[] = [];
    const assembly = this.history.assembly((delta) => {
      deltas.push(delta);
      emit(delta);
    });
    const request = { path, body: { ...body, ...streaming }, headers: destination.headers };
    const answer = await endpoint.client(request, { assembly, stallSeconds }, signal);

    const reported = "body" in answer ? reportedTokens(answer.body) : undefined;
    const wrote = deltas.length > 0 || assembly.stage() === "writing";
    const complaint = complaintIn(answer);
    const reply = answer.kind === "body" && !complaint ? this.history.addReply(answer.body) : undefined;
    const said = reply ?? (wrote ? deltas.map(({ text }) => text).join("") : undefined);
    const tokens = reported ?? (said === undefined ? NO_TOKENS : estimatedTokens(body, said));
    this.record(answer, tokens);
    signal.throwIfAborted();

    if (reply) return this.accept(reply, tokens, { counted: reported !== undefined, streamed: deltas.length > 0 });
    const failure = complaint ? classify(complaint, destination, this.model.redact) : this.noReply(answer);
    emit({ kind: "requestFailed", reason: failure.message });
    if (failure.kind === "overflow" && this.load.canShed) {
      // A limit on one request's size may be what was met, so this says only that less has to be sent.
      this.habits.window = Math.min(this.load.tokens, this.habits.window ?? Infinity);
      this.shed(0);
      return { kind: "adapted" };
    }
    return complaint && this.adapt(complaint, streaming) ? { kind: "adapted" } : failure;
  }

  private streamingFields(): Record<string, unknown> {
    if (this.habits.refusesStream) return {};
    // A Chat stream has no usage unless it is asked for.
    const asks = this.overChat && !this.habits.refusesStreamOptions;
    return { stream: true, ...(asks && { stream_options: { include_usage: true } }) };
  }

  private record(answer: Answer, tokens: Tokens): void {
    const { meter, signal } = this.oversight;
    const mayBeBilled = answer.kind === "unreachable" ? signal.aborted : answer.kind !== "status";
    const cost = tokens.cost ?? (mayBeBilled ? (this.model.tariff?.(tokens) ?? null) : 0);
    meter.record({ requests: 1, tokens: tokens.input + tokens.output, cost });
  }

  private accept(reply: Reply, tokens: Tokens, { counted, streamed }: Record<string, boolean>): Attempt {
    const { model, system, prompt } = this.opening;
    if (counted && wasTruncated([system, prompt], this.load.texts(), tokens)) {
      const read = `the server read only ${grouped(tokens.input)} tokens of it`;
      return { kind: "unit", message: `The prompt is too large for ${model}: ${read}. ${TOO_LARGE_ADVICE}` };
    }
    if (!streamed && reply.thinking) this.oversight.emit({ kind: "thinkingDelta", text: reply.thinking });
    if (!streamed && reply.text) this.oversight.emit({ kind: "textDelta", text: reply.text });
    this.load.answered(tokens);
    this.begun = true;
    return { kind: "reply", reply };
  }

  private noReply(answer: Answer): Extract<Attempt, { message: string }> {
    const { destination, redact } = this.model;
    const server = nameOf(destination.baseUrl);
    if (answer.kind === "body") {
      const sent = excerpt(typeof answer.body === "string" ? answer.body : JSON.stringify(answer.body), redact);
      const advice = `Check the base URL and the API. It sent: ${sent || "nothing"}`;
      return { kind: "broken", message: `${server} did not answer as a model does. ${advice}` };
    }
    const cause = excerpt(answer.message, redact);
    const message =
      answer.kind === "interrupted"
        ? `The reply from ${server} broke off (${cause}).`
        : `${server} could not be reached (${cause}). Check the base URL and the server.`;
    return { kind: "passing", message };
  }

  /** Each change can be made only once, so a server that refuses everything is not asked for ever. */
  private adapt({ status, text }: Complaint, streaming: Record<string, unknown>): boolean {
    // A history cannot change protocol, so only a conversation that has not begun can.
    if (this.overChat && !this.begun && NEEDS_RESPONSES.test(text)) {
      this.habits.responsesOnly = true;
      this.history = responsesHistory(this.opening);
      this.overChat = false;
    } else if (streaming.stream_options && status !== 429 && NO_STREAM_OPTIONS.test(text)) {
      this.habits.refusesStreamOptions = true;
    } else if (streaming.stream && status !== 429 && NO_STREAM.test(text)) {
      this.habits.refusesStream = true;
    } else return this.history.adapt?.(text) ?? false;
    return true;
  }
}
