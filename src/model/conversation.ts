import type { ThinkingLevel } from "../api/agent.js";
import type { AgentEvent, ToolCall } from "../api/agent-events.js";
import type { RequestMeter } from "../core/usage.js";

/** One conversation with a model, whichever engine holds it. Text that goes in must already be redacted. */
export type Conversation = {
  /** Its replies may wait long in a queue, so each request has a time limit, and the conversation's does not count them. */
  readonly isSlow?: boolean;
  /** Sends what has been added, and waits for the model's reply. Every request is metered. */
  nextReply(): Promise<Reply>;
  addResult(call: ToolCall, result: ToolResult): void;
  addMessage(text: string): void;
  close?(): Promise<void>;
};

/** What the first request of a conversation holds. */
export type Opening = {
  model: string;
  system: string;
  prompt: string;
  tools: ToolSpec[];
  thinkingLevel?: ThinkingLevel;
};

/** How the caller meters, cancels and follows a conversation. */
export type ConversationControls = { meter: RequestMeter; signal: AbortSignal; emit(event: AgentEvent): void };

export type ToolSpec = { name: string; description: string; parameters: Record<string, unknown> };

export type Reply = {
  text: string;
  thinking: string;
  calls: ToolCall[];
  /** The server's reason, if it ended the reply early. */
  cutOff?: string;
};

export type ToolResult = {
  text: string;
  isError: boolean;
  /** The result holds instructions, so it is never shed to make room. */
  neverShed?: boolean;
};
