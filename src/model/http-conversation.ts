import type { ToolCall } from "../api/agent-events.js";
import type { Protocol } from "../core/protocols.js";
import type { Redact } from "../core/redact.js";
import { grouped } from "../core/text.js";
import { cacheRulesFor } from "./cache/cache-rules.js";
import type { SharedPrefix } from "./cache/shared-prefix.js";
import { chatHistory } from "./chat/history.js";
import { classifyMissingReply, classifyServerError, type Failure, TOO_LARGE_ADVICE } from "./classify-failure.js";
import type { Conversation, ConversationControls, Opening, Reply, ToolResult } from "./conversation.js";
import { wasTruncated } from "./detect-truncation.js";
import type { Endpoint, TryResult } from "./endpoint.js";
import { asksForFlex, FlexTier, withPatience } from "./flex-tier.js";
import { messagesHistory } from "./messages/history.js";
import type { Delta, History, ServingFields } from "./protocol.js";
import type { EndpointSettings } from "./providers.js";
import { type ModelQuirks, type OptionalParts, quirkShownBy, streamingFields } from "./quirks.js";
import { billedTokens, costOf } from "./request-usage.js";
import { responsesHistory } from "./responses/history.js";
import type { HttpResult } from "./send-request.js";
import { type ServerError, serverErrorIn } from "./server-error.js";
import { ContextUsage } from "./shed-old-results.js";
import { type Pricing, reportedTokens, type Tokens } from "./tokens-and-prices.js";

export type HttpModel = {
  settings: EndpointSettings;
  endpoint: Endpoint;
  /** Undefined where the price is unknown. */
  pricing(): Promise<Pricing | undefined>;
  /**
   * In tokens. A function, since looking it up loads the price catalogue, which a short conversation can do without.
   */
  contextWindow(): Promise<number>;
  stallSeconds: number;
  redact: Redact;
};

const HISTORIES: Record<Protocol, (opening: Opening) => History> = {
  chat: chatHistory,
  responses: responsesHistory,
  messages: messagesHistory,
};

const NEEDS_RESPONSES = /tools with reasoning_effort are not supported/i;

/** A conversation with an endpoint, over any protocol. */
export class HttpConversation implements Conversation {
  readonly isSlow: boolean;
  private readonly flex?: FlexTier;
  /** How often the flex tier has had no room for the request at hand. */
  private flexRefusals = 0;
  private readonly quirks: ModelQuirks;
  private readonly context = new ContextUsage();
  private api: Protocol;
  private history: History;
  private replies = 0;

  constructor(
    private readonly model: HttpModel,
    private readonly opening: Opening,
    private readonly controls: ConversationControls,
  ) {
    const { settings, endpoint } = model;
    this.quirks = endpoint.quirksOf(settings.model);
    // Mistral refuses fields that it does not know, and reports usage unasked.
    if (settings.provider === "mistral") this.quirks.refusesStreamOptions = true;
    this.api = settings.api === "chat" && this.quirks.responsesOnly ? "responses" : settings.api;
    this.history = HISTORIES[this.api](opening);
    this.isSlow = asksForFlex(settings);
    if (this.isSlow) {
      this.quirks.flex ??= new FlexTier();
      this.flex = this.quirks.flex;
    }
  }

  async nextReply(): Promise<Reply> {
    const { meter, signal } = this.controls;
    if (this.context.canShed) {
      this.shedToFit(Math.min(await this.model.contextWindow(), this.quirks.contextWindow ?? Infinity));
    }
    this.flexRefusals = 0;
    const prefix = this.sharedPrefix();
    if (this.replies === 1) prefix?.noteSecondTurn();
    const letOthersGo = await prefix?.leadOrWait(signal);
    try {
      const tryOnce = () => this.tryOnce(() => letOthersGo?.());
      return await this.model.endpoint.retryUntilReply({ admit: () => meter.admit(), tryOnce, signal });
    } finally {
      letOthersGo?.();
    }
  }

  addResult(call: ToolCall, result: ToolResult): void {
    const replace = this.history.addResult(call, result);
    this.context.add(result.text, result.neverShed ? undefined : replace);
  }

  addMessage(text: string): void {
    this.history.addMessage(text);
    this.context.add(text);
  }

  /** Undefined where requests carry no cache marks. */
  private sharedPrefix(): SharedPrefix | undefined {
    const rules = !this.quirks.refusesCacheMarks && cacheRulesFor({ ...this.model.settings, api: this.api });
    return rules ? this.model.endpoint.prefixOf(this.opening, rules) : undefined;
  }

  private shedToFit(contextWindow: number): void {
    const results = this.context.shedToFit(contextWindow);
    if (results > 0) this.controls.emit({ kind: "outputShed", results });
  }

  private async tryOnce(onReplying: () => void): Promise<TryResult> {
    const { settings, endpoint, stallSeconds, redact } = this.model;
    const { emit, signal } = this.controls;
    const streaming = streamingFields(this.quirks, this.api);
    const marks = this.sharedPrefix()?.marksAfter(this.replies) ?? "none";
    const flex = this.flex?.isOpen ? this.flex : undefined;
    const serving: ServingFields = flex ? { ...streaming, service_tier: "flex" } : streaming;
    const request = { ...this.history.request(serving, marks), headers: settings.headers };
    const deltas: Delta[] = [];
    const assembler = this.history.newAssembler((delta) => {
      deltas.push(delta);
      emit(delta);
    });
    let hasBegun = false;
    const noteReplying = (): void => {
      // A stream that has ended with its first event held only an error, or a whole reply.
      hasBegun ||= assembler.stage() !== "ended";
      onReplying();
    };
    const { result, gaveUp } = await withPatience(this.isSlow, signal, (giveUp) =>
      endpoint.send(request, { assembler, stallSeconds, onReplying: noteReplying }, giveUp),
    );
    const serverError = serverErrorIn(result);
    const reply = result.kind === "body" && !serverError ? this.history.addReply(result.body) : undefined;

    const pay = async (output: unknown): Promise<Tokens> => {
      const tokens = billedTokens({ requestBody: request.body, result, output, wasCancelled: gaveUp });
      await this.recordUsage(result, tokens);
      signal.throwIfAborted();
      return tokens;
    };

    if (reply) {
      const tokens = await pay(reply);
      const reported = "body" in result && reportedTokens(result.body);
      const truncation = reported && reported.input > 0 && this.truncationFailure(reported);
      return truncation || this.accept(reply, tokens, deltas.length > 0);
    }

    // A level that the server has taken once is not what it refuses now.
    const thinkingLevel = this.replies === 0 ? this.opening.thinkingLevel : undefined;
    const failure = serverError
      ? classifyServerError(serverError, { ...settings, thinkingLevel }, redact)
      : classifyMissingReply(result, { ...settings, isKnownToWork: endpoint.hasReplied && !gaveUp }, redact);
    // A reply that broke off is paid for too, and so is one that the server could not read.
    const unreadable = failure.kind === "malformed" ? result : undefined;
    await pay(hasBegun || deltas.length > 0 ? assembler.body() : unreadable);
    emit({ kind: "requestFailed", reason: failure.message });
    const adapted =
      this.shedAfterOverflow(failure) || (serverError && this.adaptTo(serverError, { ...streaming, marks }));
    if (adapted) return { kind: "adapted" };
    const wait = gaveUp ? flex?.close() : flex?.waitAfter(failure, serverError?.text ?? "", this.flexRefusals++);
    return wait === undefined ? failure : { kind: "adapted", wait };
  }

  private async recordUsage(result: HttpResult, tokens: Tokens): Promise<void> {
    const cost = costOf(tokens, result, await this.model.pricing(), this.model.settings.provider);
    this.controls.meter.record({
      requests: 1,
      tokens: tokens.input + tokens.output,
      cost,
      inputTokens: tokens.input,
      cachedTokens: tokens.cached,
    });
  }

  private truncationFailure(reported: Tokens): Failure | undefined {
    const { model, system, prompt } = this.opening;
    if (!wasTruncated([system, prompt], this.context.addedTexts(), reported)) return undefined;
    const read = `the server read only ${grouped(reported.input)} tokens of it`;
    return { kind: "badInput", message: `The prompt is too large for ${model}: ${read}. ${TOO_LARGE_ADVICE}` };
  }

  private accept(reply: Reply, tokens: Tokens, wasStreamed: boolean): TryResult {
    if (!wasStreamed) {
      if (reply.thinking) this.controls.emit({ kind: "thinkingDelta", text: reply.thinking });
      if (reply.text) this.controls.emit({ kind: "textDelta", text: reply.text });
    }
    this.context.noteReply(tokens);
    if (this.replies === 0) this.sharedPrefix()?.noteFirstReply();
    this.replies++;
    return { kind: "reply", reply };
  }

  /** True if the request was too large, and is now smaller. */
  private shedAfterOverflow(failure: Failure): boolean {
    if (failure.kind !== "overflow" || !this.context.canShed) return false;
    // The limit that was met may be on a request's size, not on the context. Either way, less has to be sent.
    this.quirks.contextWindow = Math.min(this.context.tokens, this.quirks.contextWindow ?? Infinity);
    this.shedToFit(0);
    return true;
  }

  /**
   * True if the next request will leave out what the server refused. Each change can be made only once, so a server
   * that refuses everything is not asked for ever.
   */
  private adaptTo(error: ServerError, sent: OptionalParts): boolean {
    // A history cannot be converted, so the protocol can change only before the first reply.
    if (this.api === "chat" && this.replies === 0 && NEEDS_RESPONSES.test(error.text)) {
      this.quirks.responsesOnly = true;
      this.history = responsesHistory(this.opening);
      this.api = "responses";
      return true;
    }
    const quirk = quirkShownBy(error, sent);
    if (!quirk) return this.history.adaptTo?.(error.text) ?? false;
    Object.assign(this.quirks, quirk);
    return true;
  }
}
