import type { MessageCreateParams } from "@anthropic-ai/sdk/resources/messages/messages";
import type { ChatCompletionCreateParams } from "openai/resources/chat/completions";
import type { ResponseCreateParams } from "openai/resources/responses/responses";
import type { ReasoningEffort } from "openai/resources/shared";
import type { ThinkingLevel } from "../api/agent.js";
import type { AgentEvent, ToolCall } from "../api/agent-events.js";
import type { CacheMarks } from "./cache/cache-rules.js";
import type { Reply, ToolResult } from "./conversation.js";
import { parseJson } from "./loose-json.js";

// What the HTTP protocols have in common: Chat Completions (chat/), Responses (responses/) and Messages (messages/).

export type ChatRequest = { api: "chat"; body: ChatCompletionCreateParams };
export type ResponsesRequest = { api: "responses"; body: ResponseCreateParams };
/** `beta` names a feature of the body that has to be switched on by a header. */
export type MessagesRequest = { api: "messages"; body: MessageCreateParams; beta?: string };
export type ApiRequest = ChatRequest | ResponsesRequest | MessagesRequest;

/** The fields of a request that say how it is to be served, and may differ from one try to the next. */
export type ServingFields = { stream?: true; stream_options?: { include_usage: true }; service_tier?: "flex" };

/** One conversation's history, in the form that its protocol sends. */
export type History = {
  /** The request that asks for the next reply. */
  request(serving: ServingFields, marks: CacheMarks): ApiRequest;
  newAssembler(onDelta: (delta: Delta) => void): StreamAssembler;
  /** Appends the model's reply. Undefined if the body is not a reply of this protocol. */
  addReply(body: unknown): Reply | undefined;
  /** Returns a function that can replace the result's text later. */
  addResult(call: ToolCall, result: ToolResult): (text: string) => void;
  addMessage(text: string): void;
  /** Changes the history to suit a server that refused it. False if the error is about something else. */
  adaptTo?(errorText: string): boolean;
};

export type Delta = Extract<AgentEvent, { kind: "textDelta" | "thinkingDelta" }>;

/** Joins the events of one streamed reply into the body that the server would have sent without streaming. */
export type StreamAssembler<Event = unknown> = {
  add(event: Event): void;
  body(): unknown;
  stage(): StreamStage;
};

export type StreamStage =
  /** The server may not have read the request yet. */
  | "queued"
  /** The model may be silent for a long time. */
  | "thinking"
  /** A long silence means that the stream has stalled. */
  | "writing"
  /** The reply is complete, but its token usage may still follow. */
  | "finished"
  /** Nothing more will come. */
  | "ended";

/** Claude's cache mark, over Messages and over OpenRouter's Chat. */
export const CACHE_CONTROL = { cache_control: { type: "ephemeral" } } as const;

/** Claude binds each thinking block to all that came before it, which shedding changes. */
export const REFUSES_THINKING_BLOCKS =
  /bound to a different conversation|block_binding|thinking-binding|invalid `?signature/i;

export function reasoningEffort(level: ThinkingLevel): ReasoningEffort {
  return level === "off" ? "none" : level;
}

/**
 * Makes a tool call well formed. Servers leave ids out or repeat them, and give arguments as an object or as "",
 * yet refuse a history that does the same. `argumentsJson` is what to send back in the history.
 */
export function repairCall(
  raw: { id?: string | null; name: string; arguments?: unknown },
  usedIds: Set<string>,
): { call: ToolCall; argumentsJson: string } {
  let id = raw.id;
  for (let number = usedIds.size; !id || usedIds.has(id); number++) {
    // Mistral takes only ids of nine letters and digits.
    id = `call${String(number).padStart(5, "0")}`;
  }
  usedIds.add(id);

  const json = typeof raw.arguments === "string" ? raw.arguments.trim() || "{}" : JSON.stringify(raw.arguments ?? {});
  const input = parseJson(json);
  return { call: { id, name: raw.name, input }, argumentsJson: input === undefined ? "{}" : json };
}
