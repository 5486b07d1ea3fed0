import type { ToolCall } from "../../api/agent-events.js";
import { Stopped } from "../../core/errors.js";
import { isRecord } from "../../core/is-record.js";
import type { Redact } from "../../core/redact.js";
import { untilAborted } from "../../core/until-aborted.js";
import type { AgentSetup, ModelChoice } from "../../instance/agent-setup.js";
import type { Conversation, ConversationControls, Opening, Reply, ToolResult } from "../../model/conversation.js";
import { asRecord, asRecords, asString, type JsonObject } from "../../model/loose-json.js";
import type { AgentEngine } from "../run-conversation.js";
import { UsageCounter } from "./count-usage.js";
import { errorForEarlyExit, errorForFailedResult } from "./failures.js";
import { launchOptionsFor } from "./launch-options.js";
import { ClaudeProcess } from "./process.js";
import { ToolServer } from "./tool-server.js";

const CUT_OFF = /^(?:max_tokens|refusal|model_context_window_exceeded)$/;
const TOTAL_COST_WAIT = 5000;

/**
 * `claude` signs in, talks to the model and keeps the history. It gets none of its own tools and no copy of the files,
 * so that the snapshot, evidence, redaction, the sandbox and a task's hooks hold exactly as with the built-in engine.
 */
export function claudeCodeEngine(
  setup: AgentSetup,
  run: { choice: ModelChoice; env: NodeJS.ProcessEnv; redact: Redact },
): AgentEngine {
  const launchOptions = launchOptionsFor(setup, run.choice, run.env);
  return {
    model: launchOptions.model ?? "Claude Code's default model",
    async startConversation(opening, controls) {
      const usage = new UsageCounter(controls.meter, setup.price);
      const claude = new ClaudeProcess(launchOptions, opening.system);
      return new ClaudeConversation(claude, opening, controls, usage, run.redact);
    },
  };
}

/** One request's reply, while it arrives. */
type PartialReply = {
  id: unknown;
  model: string;
  usage: JsonObject;
  blocks: JsonObject[];
  streamed: boolean;
  stopReason?: string;
};

/** Each `on…` method handles one kind of message from `claude`, and returns a reply if the tool loop must act now. */
class ClaudeConversation implements Conversation {
  private readonly toolServer: ToolServer;
  /** Messages and results, held back until the budget admits the request that they will cause. */
  private readonly unsent: (() => void)[] = [];
  private partialReply?: PartialReply;
  /** The last reply with no call. It is returned only once `claude` has said that it will not go on by itself. */
  private lastTextReply: Reply = { text: "", thinking: "", calls: [] };
  private lastErrorCode = "";
  /** A read that an abort cut short still takes the next message, so the next read must wait for the same one. */
  private pendingRead?: Promise<JsonObject | undefined>;

  constructor(
    private readonly claude: ClaudeProcess,
    private readonly opening: Opening,
    private readonly controls: ConversationControls,
    private readonly usage: UsageCounter,
    private readonly redact: Redact,
  ) {
    this.toolServer = new ToolServer(opening.tools, (message) => claude.send(message));
    this.addMessage(opening.prompt);
  }

  async nextReply(): Promise<Reply> {
    await this.controls.meter.admit();
    this.controls.signal.throwIfAborted();
    for (const send of this.unsent.splice(0)) send();
    for (;;) {
      const message = await this.receive(this.controls.signal);
      if (!message) throw errorForEarlyExit(this.claude.otherOutput, this.redact);
      const reply = await this.onMessage(message);
      if (reply) return reply;
    }
  }

  addResult(call: ToolCall, result: ToolResult): void {
    this.unsent.push(() => this.toolServer.provideResult(call.id, result));
  }

  addMessage(text: string): void {
    // `claude` would take a message that starts with a slash for one of its commands.
    const content = /^\s*\//.test(text) ? `Message:\n${text}` : text;
    this.unsent.push(() => this.claude.send({ type: "user", message: { role: "user", content } }));
  }

  async close(): Promise<void> {
    try {
      await this.finishReply();
      if (this.usage.awaitsTotal && !this.controls.signal.aborted) await this.askForTotalCost();
    } finally {
      this.usage.finish();
      await this.claude.end();
    }
  }

  /**
   * `claude` is waiting for a tool's result. Given one, it would pay for a request that nobody reads, so interrupt it.
   */
  private async askForTotalCost(): Promise<void> {
    this.claude.send({ type: "control_request", request_id: "end", request: { subtype: "interrupt" } });
    const signal = AbortSignal.timeout(TOTAL_COST_WAIT);
    for (;;) {
      const message = await this.receive(signal).catch(() => undefined);
      if (!message) return;
      if (message.type === "result") return this.usage.correctToTotal(message.total_cost_usd);
    }
  }

  private async receive(signal: AbortSignal): Promise<JsonObject | undefined> {
    this.pendingRead ??= this.claude.receive();
    const message = await untilAborted(this.pendingRead, signal);
    this.pendingRead = undefined;
    return message;
  }

  private async onMessage(message: JsonObject): Promise<Reply | undefined> {
    switch (message.type) {
      case "system":
        this.onSystemMessage(message);
        return undefined;
      case "stream_event":
        return this.onStreamEvent(asRecord(message.event));
      case "assistant":
        return this.onAssistantMessage(message);
      case "control_request":
        return this.onControlRequest(message);
      case "result":
        return this.onResult(message);
      default:
        return undefined;
    }
  }

  private onSystemMessage({ subtype, tools, error, error_status: status }: JsonObject): void {
    if (subtype === "init") this.checkOfferedTools(Array.isArray(tools) ? tools : []);
    if (subtype === "api_retry") {
      this.usage.countRefusedRequest();
      this.controls.emit({ kind: "requestFailed", reason: `${asString(error)} (status ${status ?? "none"})` });
    }
  }

  /** Another version, or an organisation's managed settings, could give the model tools that go round our checks. */
  private checkOfferedTools(tools: unknown[]): void {
    const ours: unknown[] = this.opening.tools.map(({ name }) => name);
    if (tools.length === ours.length && tools.every((name) => ours.includes(name))) return;
    throw new Stopped(
      `Claude Code offers the model ${tools.join(", ") || "no tools"}, in the place of ${ours.join(", ") || "none"}. ` +
        "Update it, and check that no managed setting adds or forbids MCP servers.",
      true,
    );
  }

  private async onStreamEvent({ type, message, delta, usage }: JsonObject): Promise<Reply | undefined> {
    if (type === "message_start") return this.startReply(asRecord(message), { streamed: true });
    const { text, thinking, stop_reason: stopReason } = asRecord(delta);
    if (text) this.controls.emit({ kind: "textDelta", text: asString(text) });
    if (thinking) this.controls.emit({ kind: "thinkingDelta", text: asString(thinking) });
    if (!this.partialReply) return undefined;
    if (stopReason) this.partialReply.stopReason = asString(stopReason);
    for (const [name, count] of Object.entries(asRecord(usage))) {
      if (count) this.partialReply.usage[name] = count;
    }
    return type === "message_stop" ? this.finishReply() : undefined;
  }

  private async onAssistantMessage({ message, error }: JsonObject): Promise<Reply | undefined> {
    if (error) this.lastErrorCode = asString(error);
    // `claude` words its own errors as a reply of the model.
    if (!isRecord(message) || message.model === "<synthetic>") return undefined;
    const continuesReply = this.partialReply?.id === message.id;
    const previousReply = continuesReply ? undefined : await this.startReply(message, { streamed: false });
    this.partialReply?.blocks.push(...asRecords(message.content));
    return previousReply;
  }

  private async onControlRequest(message: JsonObject): Promise<Reply | undefined> {
    const { isToolCall } = this.toolServer.serve(message);
    // A reply that was not streamed has no event for its end, but is whole by the time that a tool is called.
    return isToolCall && !this.partialReply?.streamed ? this.finishReply() : undefined;
  }

  private async onResult(result: JsonObject): Promise<Reply> {
    const reply = await this.finishReply();
    this.usage.correctToTotal(result.total_cost_usd);
    if (result.subtype === "success" && !result.is_error) return reply ?? this.lastTextReply;
    if (result.api_error_status) this.usage.countRefusedRequest();
    throw errorForFailedResult(result, this.lastErrorCode, this.opening.model, this.redact);
  }

  /** Finishes the previous reply first, and returns what `finishReply` does. */
  private async startReply(message: JsonObject, { streamed }: { streamed: boolean }): Promise<Reply | undefined> {
    const previousReply = await this.finishReply();
    this.partialReply = {
      id: message.id,
      model: asString(message.model),
      usage: { ...asRecord(message.usage) },
      blocks: [],
      streamed,
      stopReason: asString(message.stop_reason) || undefined,
    };
    return previousReply;
  }

  /** Meters the reply that was arriving, and returns it if the tool loop must act on it now. */
  private async finishReply(): Promise<Reply | undefined> {
    const partial = this.partialReply;
    if (!partial) return undefined;
    this.partialReply = undefined;
    await this.usage.countRequest(partial.model, partial.usage);
    // `claude` tries a stream that broke off again, and drops the calls in it.
    if (partial.streamed && !partial.stopReason) {
      this.controls.emit({ kind: "requestFailed", reason: "The reply broke off." });
      return undefined;
    }
    const reply = toReply(partial);
    if (reply.calls.length > 0 || reply.cutOff) return reply;
    this.lastTextReply = reply;
    return undefined;
  }
}

function toReply({ blocks, stopReason }: PartialReply): Reply {
  const toolUses = blocks.filter(({ type }) => type === "tool_use");
  return {
    text: blocks.map(({ text }) => asString(text)).join(""),
    thinking: blocks.map(({ thinking }) => asString(thinking)).join(""),
    calls: toolUses.map(({ id, name, input }) => ({ id: asString(id), name: asString(name), input })),
    cutOff: CUT_OFF.test(stopReason ?? "") ? stopReason : undefined,
  };
}
