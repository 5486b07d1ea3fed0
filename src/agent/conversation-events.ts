import type { AgentEvent, ToolCall } from "../api/agent-events.js";
import { messageOf, Stopped, UserError } from "../core/errors.js";
import { type Redact, redactData } from "../core/redact.js";
import { collapse, shorten } from "../core/text.js";
import type { Meter, Usage } from "../core/usage.js";
import type { ConversationContext } from "../instance/conversation.js";
import { isRecord } from "../model/protocol.js";

export type Listener = (event: AgentEvent) => unknown;

/** Hands a conversation's events to the progress display and to its listeners, and adds up what it spends. */
export class Watch {
  /** Also aborts when a listener throws. Thrown in the middle of a reply, that would pass for a network fault. */
  readonly signal: AbortSignal;
  readonly meter: Meter;
  private readonly failure = new AbortController();
  private readonly usage: Usage = { requests: 0, tokens: 0, cost: 0 };
  private doing?: string;
  private stage: "unstarted" | "started" | "ended" = "unstarted";

  constructor(
    private readonly context: ConversationContext,
    private readonly redact: Redact,
    private readonly listeners: Record<string, Listener | undefined>,
  ) {
    this.signal = AbortSignal.any([context.signal, this.failure.signal]);
    this.meter = {
      admit: () => context.meter.admit(),
      record: (spent) => {
        const { usage } = this;
        usage.requests += spent.requests;
        usage.tokens += spent.tokens;
        usage.cost = usage.cost === null || spent.cost === null ? null : usage.cost + spent.cost;
        context.meter.record(spent);
      },
    };
  }

  readonly emit = (event: AgentEvent): void => {
    if (this.stage === "ended") return;
    this.stage = event.kind === "conversationEnd" ? "ended" : "started";
    const doing = doingIn(event, this.redact);
    if (doing !== undefined && doing !== this.doing) this.context.report(doing);
    this.doing = doing ?? this.doing;

    for (const [name, listener] of Object.entries(this.listeners)) {
      if (!listener) continue;
      // Each gets a copy, so that none can change a call before it runs.
      (async () => listener(redactData(event, this.redact)))().catch((error: unknown) => {
        const cause = error instanceof Stopped ? error : new UserError(`${name} threw: ${messageOf(error)}`);
        this.failure.abort(cause);
      });
    }
  };

  async end(error?: string): Promise<void> {
    if (this.stage === "started") this.emit({ kind: "conversationEnd", usage: this.usage, error });
    // Lets a listener's last failure arrive.
    await new Promise(setImmediate);
  }

  throwIfListenerFailed(): void {
    this.failure.signal.throwIfAborted();
  }
}

/** Undefined for an event that changes nothing on the display. */
function doingIn(event: AgentEvent, redact: Redact): string | undefined {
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
      return brief(`${event.call.name} ${subjectOf(event.call)}`);
    case "toolUpdate":
      return brief(`${event.call.name}: ${event.message}`);
    case "conversationEnd":
      return "";
    default:
      return undefined;
  }
}

function subjectOf({ input }: ToolCall): string {
  const subject = isRecord(input) && (input.pattern ?? input.path ?? input.command);
  return typeof subject === "string" ? subject : "";
}
