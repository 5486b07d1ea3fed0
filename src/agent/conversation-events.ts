import { setImmediate } from "node:timers/promises";
import type { AgentEvent, ToolCall } from "../api/agent-events.js";
import { messageOf, Stopped, UserError } from "../core/errors.js";
import { type Redact, redactData, type Secrets } from "../core/redact.js";
import { collapse, shorten } from "../core/text.js";
import { addToUsage, type RequestMeter, type Usage } from "../core/usage.js";
import type { ConversationContext } from "../instance/conversation.js";
import { asRecord, asString } from "../model/loose-json.js";

export type Listener = (event: AgentEvent) => unknown;

/** Hands a conversation's events to the progress display and to its listeners, and adds up what it spends. */
export class ConversationEvents {
  /**
   * Also aborts when a listener throws. Passing that error up in the middle of a reply would look like a network fault.
   */
  readonly signal: AbortSignal;
  readonly meter: RequestMeter;
  readonly usage: Usage = { requests: 0, tokens: 0, cost: 0 };
  private readonly listenerFailure = new AbortController();
  /** What the progress display shows. */
  private activity?: string;
  private stage: "unstarted" | "started" | "ended" = "unstarted";

  constructor(
    private readonly context: ConversationContext,
    private readonly secrets: Secrets,
    /** By the name that an error gives each. */
    private readonly listeners: { transcript?: Listener; onEvent?: Listener },
  ) {
    this.signal = AbortSignal.any([context.signal, this.listenerFailure.signal]);
    this.meter = {
      admit: () => context.meter.admit(),
      record: (spent) => {
        addToUsage(this.usage, spent);
        context.meter.record(spent);
      },
    };
  }

  readonly emit = (event: AgentEvent): void => {
    if (this.stage === "ended") return;
    this.stage = event.kind === "conversationEnd" ? "ended" : "started";
    const activity = activityIn(event, this.secrets.redact);
    if (activity !== undefined && activity !== this.activity) {
      this.context.report(activity);
      this.activity = activity;
    }
    for (const [name, listener] of Object.entries(this.listeners)) {
      if (listener) void this.notify(name, listener, event);
    }
  };

  async end(error?: string): Promise<void> {
    if (this.stage === "started") this.emit({ kind: "conversationEnd", usage: this.usage, error });
    // Lets a listener's last failure arrive.
    await setImmediate();
  }

  throwIfListenerFailed(): void {
    this.listenerFailure.signal.throwIfAborted();
  }

  private async notify(name: string, listener: Listener, event: AgentEvent): Promise<void> {
    try {
      // Each listener gets a copy, so that none can change a call before it runs. A task may make a fix of what it
      // hears, so its files' credentials stay as they are.
      const { redact, redactHeld } = this.secrets;
      await listener(redactData(event, name === "onEvent" ? redactHeld : redact));
    } catch (error) {
      this.listenerFailure.abort(
        error instanceof Stopped ? error : new UserError(`${name} threw: ${messageOf(error)}`),
      );
    }
  }
}

/** Undefined for an event that changes nothing on the display. */
function activityIn(event: AgentEvent, redact: Redact): string | undefined {
  const brief = (text: string): string => shorten(collapse(redact(text)), 80);
  switch (event.kind) {
    case "turnStart":
      return "waiting for the model";
    case "thinkingDelta":
      return "thinking";
    case "textDelta":
      return "answering";
    case "requestFailed":
      return "waiting to try again";
    case "toolStart":
      return brief(`${event.call.name} ${mainArgumentOf(event.call)}`);
    case "toolUpdate":
      return brief(`${event.call.name}: ${event.message}`);
    case "conversationEnd":
      return "";
    default:
      return undefined;
  }
}

function mainArgumentOf({ input }: ToolCall): string {
  const { pattern, path, command } = asRecord(input);
  return asString(pattern ?? path ?? command);
}
