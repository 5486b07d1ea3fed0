import type { ToolCall } from "../../api/agent-events.js";
import { Stopped } from "../../core/errors.js";
import type { Redact } from "../../core/redact.js";
import type { AgentSetup, ModelChoice } from "../../instance/agent-setup.js";
import {
  type Dialogue,
  isRecord,
  type Opening,
  type Oversight,
  type Reply,
  recordsIn,
  stringIn,
  type ToolResult,
} from "../../model/protocol.js";
import type { Environment } from "../../model/proxy.js";
import type { Engine } from "../run-conversation.js";
import { untilAborted } from "../time-limit.js";
import { Spending } from "./count-usage.js";
import { earlyEnd, failureIn } from "./failures.js";
import { launchFor } from "./launch-options.js";
import { type Message, Program } from "./process.js";
import { ToolServer } from "./tool-server.js";

const CUT_OFF = /^(?:max_tokens|refusal|model_context_window_exceeded)$/;
const SETTLING_WAIT = 5000;

/**
 * `claude` signs in, talks to the model and keeps the history. It gets none of its own tools and no copy of the files,
 * so that the snapshot, evidence, redaction, the sandbox and a task's hooks hold exactly as with the built-in engine.
 */
export function claudeCode(setup: AgentSetup, run: { choice: ModelChoice; env: Environment; redact: Redact }): Engine {
  const launch = launchFor(setup, run.choice, run.env);
  return {
    model: launch.model ?? "Claude Code's default model",
    open: async (opening, oversight) => {
      const spending = new Spending(oversight.meter, setup.price);
      return new ClaudeDialogue(new Program(launch, opening.system), opening, oversight, spending, run.redact);
    },
  };
}

/** One request's reply, while it arrives. */
type Draft = { id: unknown; model: string; usage: Message; blocks: Message[]; streaming: boolean; stop?: string };

class ClaudeDialogue implements Dialogue {
  private readonly server: ToolServer;
  /** Held back until the budget admits the request that it will cause. */
  private readonly outbox: (() => void)[] = [];
  private draft?: Draft;
  /** The last reply with no call. It counts only once the program has said that it will not go on by itself. */
  private said: Reply = { text: "", thinking: "", calls: [] };
  private errorLabel = "";
  /** A read that an abort cut short still takes the next message. */
  private reading?: Promise<Message | undefined>;

  constructor(
    private readonly program: Program,
    private readonly opening: Opening,
    private readonly oversight: Oversight,
    private readonly spending: Spending,
    private readonly redact: Redact,
  ) {
    this.server = new ToolServer(opening.tools, (message) => program.send(message));
    this.addMessage(opening.prompt);
  }

  async next(): Promise<Reply> {
    await this.oversight.meter.admit();
    this.oversight.signal.throwIfAborted();
    for (const send of this.outbox.splice(0)) send();
    for (;;) {
      const message = await this.receive(this.oversight.signal);
      if (!message) throw earlyEnd(this.program.noise, this.redact);
      const reply = await this.take(message);
      if (reply) return reply;
    }
  }

  addResult(call: ToolCall, result: ToolResult): void {
    this.outbox.push(() => this.server.give(call.id, result));
  }

  addMessage(text: string): void {
    // A message that starts with a slash would be taken for one of the program's commands.
    const content = /^\s*\//.test(text) ? `Message:\n${text}` : text;
    this.outbox.push(() => this.program.send({ type: "user", message: { role: "user", content } }));
  }

  async close(): Promise<void> {
    try {
      await this.finishDraft();
      if (!this.spending.settled && !this.oversight.signal.aborted) await this.askForCost();
    } finally {
      this.spending.end();
      await this.program.end();
    }
  }

  /** The program is waiting for a tool's result. Given one, it would pay for a request that nobody reads. */
  private async askForCost(): Promise<void> {
    this.program.send({ type: "control_request", request_id: "end", request: { subtype: "interrupt" } });
    const signal = AbortSignal.timeout(SETTLING_WAIT);
    for (;;) {
      const message = await this.receive(signal).catch(() => undefined);
      if (!message || message.type === "result") return this.spending.settle(message?.total_cost_usd);
    }
  }

  private async receive(signal: AbortSignal): Promise<Message | undefined> {
    this.reading ??= this.program.receive();
    const message = await untilAborted(this.reading, signal);
    this.reading = undefined;
    return message;
  }

  private async take(message: Message): Promise<Reply | undefined> {
    switch (message.type) {
      case "system":
        return void this.takeNotice(message);
      case "stream_event":
        return isRecord(message.event) ? this.takeEvent(message.event) : undefined;
      case "assistant":
        return this.takeBlocks(message);
      case "control_request":
        // A reply that was not streamed has no event for its end, but is whole by the time that a tool is called.
        return this.server.serve(message) !== undefined && !this.draft?.streaming ? this.finishDraft() : undefined;
      case "result": {
        const last = await this.finishDraft();
        this.spending.settle(message.total_cost_usd);
        if (message.subtype === "success" && !message.is_error) return last ?? this.said;
        if (message.api_error_status) this.spending.refusedRequest();
        throw failureIn(message, this.errorLabel, this.opening.model, this.redact);
      }
      default:
        return undefined;
    }
  }

  private takeNotice({ subtype, tools, error, error_status: status }: Message): void {
    if (subtype === "init") this.checkTools(Array.isArray(tools) ? tools : []);
    if (subtype !== "api_retry") return;
    this.spending.refusedRequest();
    this.oversight.emit({ kind: "requestFailed", reason: `${stringIn(error)} (status ${status ?? "none"})` });
  }

  /** Another version, or an organisation's managed settings, could give the model tools that go round our checks. */
  private checkTools(tools: unknown[]): void {
    const ours: unknown[] = this.opening.tools.map(({ name }) => name);
    if (tools.length === ours.length && tools.every((name) => ours.includes(name))) return;
    throw new Stopped(
      `Claude Code offers the model ${tools.join(", ") || "no tools"}, in the place of ${ours.join(", ") || "none"}. ` +
        "Update it, and check that no managed setting adds or forbids MCP servers.",
      true,
    );
  }

  private async takeEvent({ type, message, delta, usage }: Message): Promise<Reply | undefined> {
    const { emit } = this.oversight;
    if (type === "message_start") return this.startDraft(isRecord(message) ? message : {}, true);
    const { text, thinking, stop_reason: stop }: Message = isRecord(delta) ? delta : {};
    if (text) emit({ kind: "textDelta", text: stringIn(text) });
    if (thinking) emit({ kind: "thinkingDelta", text: stringIn(thinking) });
    if (!this.draft) return undefined;
    if (stop) this.draft.stop = stringIn(stop);
    for (const [name, count] of Object.entries(isRecord(usage) ? usage : {})) if (count) this.draft.usage[name] = count;
    return type === "message_stop" ? this.finishDraft() : undefined;
  }

  private async takeBlocks({ message, error }: Message): Promise<Reply | undefined> {
    if (error) this.errorLabel = stringIn(error);
    // The program words its own errors as a reply of the model.
    if (!isRecord(message) || message.model === "<synthetic>") return undefined;
    const earlier = this.draft?.id === message.id ? undefined : await this.startDraft(message, false);
    this.draft?.blocks.push(...recordsIn(message.content));
    return earlier;
  }

  private async startDraft(message: Message, streaming: boolean): Promise<Reply | undefined> {
    const earlier = await this.finishDraft();
    const usage = isRecord(message.usage) ? { ...message.usage } : {};
    const stop = stringIn(message.stop_reason) || undefined;
    this.draft = { id: message.id, model: stringIn(message.model), usage, blocks: [], streaming, stop };
    return earlier;
  }

  /** Meters the reply, and returns it if the loop has to act on it now. */
  private async finishDraft(): Promise<Reply | undefined> {
    const { draft } = this;
    if (!draft) return undefined;
    this.draft = undefined;
    await this.spending.request(draft.model, draft.usage);
    // A stream that broke off is tried again, and the calls in it are dropped.
    if (draft.streaming && !draft.stop)
      return void this.oversight.emit({ kind: "requestFailed", reason: "The reply broke off." });
    const joined = (field: string): string => draft.blocks.map((block) => stringIn(block[field])).join("");
    const uses = draft.blocks.filter(({ type }) => type === "tool_use");
    const reply = {
      text: joined("text"),
      thinking: joined("thinking"),
      calls: uses.map(({ id, name, input }) => ({ id: stringIn(id), name: stringIn(name), input })),
      cutOff: CUT_OFF.test(draft.stop ?? "") ? draft.stop : undefined,
    };
    if (reply.calls.length > 0 || reply.cutOff) return reply;
    this.said = reply;
    return undefined;
  }
}
