import type { Meter } from "../core/conversation.js";
import { UserError } from "../core/errors.js";
import type { Redact } from "../core/redact.js";
import { chatHistory } from "./chat.js";
import type { Answer } from "./client.js";
import type { Attempt, Endpoint } from "./endpoint.js";
import { classify, complaintIn, excerpt, TOO_LARGE_ADVICE } from "./failures.js";
import type { History, Opening, Reply, ToolCall } from "./protocol.js";
import { type Destination, nameOf } from "./providers.js";
import { responsesHistory } from "./responses.js";
import { wasTruncated } from "./truncation.js";
import { estimatedTokens, NO_TOKENS, reportedTokens, type Tariff } from "./usage.js";

export type Model = { destination: Destination; endpoint: Endpoint; tariff?: Tariff; redact: Redact };

/** The model's side of one conversation. All text that goes in is redacted here, and every request is metered. */
export class Dialogue {
  private readonly opening: Opening;
  private readonly later: string[] = [];
  private history: History;
  private overChat: boolean;

  constructor(
    private readonly model: Model,
    opening: Omit<Opening, "model">,
    private readonly meter: Meter,
    private readonly signal: AbortSignal,
  ) {
    const { destination, endpoint, redact } = model;
    this.opening = {
      ...opening,
      model: destination.model,
      system: redact(opening.system).toWellFormed(),
      prompt: redact(opening.prompt).toWellFormed(),
    };
    this.overChat = destination.api === "chat" && !endpoint.responsesOnly.has(destination.model);
    this.history = this.overChat ? chatHistory(this.opening) : responsesHistory(this.opening);
  }

  /** The model's next reply, which is whole and answers the whole prompt. */
  async next(): Promise<Reply> {
    const { signal } = this;
    const reply = await this.model.endpoint.send({
      admit: () => this.meter.admit(),
      attempt: () => this.attempt(),
      signal,
    });
    if (!reply.cutOff) return reply;
    const reason = excerpt(reply.cutOff, this.model.redact);
    const advice = /length|tokens/.test(reason) ? " Lower `agent.thinkingLevel`, or split or exclude the unit." : "";
    throw new UserError(`The model's answer was cut off (${reason}).${advice}`);
  }

  addResult(call: ToolCall, text: string): void {
    this.history.addResult(call, this.outgoing(text));
  }

  addMessage(text: string): void {
    this.history.addMessage(this.outgoing(text));
  }

  private outgoing(text: string): string {
    const safe = this.model.redact(text).toWellFormed();
    this.later.push(safe);
    return safe;
  }

  private async attempt(): Promise<Attempt> {
    const { destination, endpoint, tariff } = this.model;
    const request = this.history.request();
    const answer = await endpoint.client({ ...request, headers: destination.headers }, this.signal);

    const reported = answer.kind === "body" ? reportedTokens(answer.body) : undefined;
    const attempt = this.read(answer);
    const tokens = reported ?? (attempt.kind === "reply" ? estimatedTokens(request.body, attempt.reply) : NO_TOKENS);
    const mayBeBilled = answer.kind === "body" || (answer.kind === "unreachable" && this.signal.aborted);
    const cost = tokens.cost ?? (mayBeBilled ? (tariff?.(tokens) ?? null) : 0);
    this.meter.record({ requests: 1, tokens: tokens.input + tokens.output, cost });
    this.signal.throwIfAborted();

    const { system, prompt } = this.opening;
    if (attempt.kind === "reply" && reported && wasTruncated([system, prompt], this.later, reported)) {
      const read = `the server read only ${reported.input.toLocaleString("en-US")} tokens of it`;
      return {
        kind: "unit",
        message: `The prompt is too large for ${destination.model}: ${read}. ${TOO_LARGE_ADVICE}`,
      };
    }
    return attempt;
  }

  private read(answer: Answer): Attempt {
    const { destination, redact } = this.model;
    const server = nameOf(destination.baseUrl);
    if (answer.kind === "unreachable") {
      const cause = excerpt(answer.message, redact);
      return {
        kind: "passing",
        message: `${server} could not be reached (${cause}). Check the base URL and the server.`,
      };
    }
    const complaint = complaintIn(answer);
    if (complaint) return this.adapt(complaint.text) ? { kind: "adapted" } : classify(complaint, destination, redact);

    const reply = this.history.addReply(answer.body);
    if (reply) return { kind: "reply", reply };
    const sent = excerpt(typeof answer.body === "string" ? answer.body : (JSON.stringify(answer.body) ?? ""), redact);
    return {
      kind: "broken",
      message: `${server} did not answer as a model does. Check the base URL and the API. It sent: ${sent || "nothing"}`,
    };
  }

  private adapt(complaint: string): boolean {
    // A history cannot change protocol, so only a conversation that has not begun can.
    if (this.overChat && this.later.length === 0 && /tools with reasoning_effort are not supported/i.test(complaint)) {
      this.model.endpoint.responsesOnly.add(this.opening.model);
      this.history = responsesHistory(this.opening);
      this.overChat = false;
      return true;
    }
    return this.history.adapt?.(complaint) ?? false;
  }
}
