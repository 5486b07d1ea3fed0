import type { ThinkingLevel } from "../api/agent.js";
import type { AgentEvent, ToolCall } from "../api/agent-events.js";
import type { Meter } from "../core/usage.js";
export type ToolSpec = { name: string; description: string; parameters: Record<string, unknown> };

/** `cutOff` is the server's reason for ending the answer early. */
export type Reply = { text: string; thinking: string; calls: ToolCall[]; cutOff?: string };

export type Opening = {
  model: string;
  system: string;
  prompt: string;
  tools: ToolSpec[];
  thinkingLevel?: ThinkingLevel;
};

export type Delta = Extract<AgentEvent, { kind: "textDelta" | "thinkingDelta" }>;

/** Puts the events of one streamed reply together into the body that the server would have sent whole. */
export type Assembly = {
  add(event: Record<string, unknown>): void;
  body(): unknown;
  /**
   * A model may be silent for long while `thinking`, but not while `writing`. Once it has `finished`, figures may
   * still follow, and once the stream has `ended` nothing does.
   */
  stage(): "thinking" | "writing" | "finished" | "ended";
};

/** One conversation's history, in the form that its protocol sends. */
export type History = {
  request(): { path: string; body: Record<string, unknown> };
  assembly(onDelta: (delta: Delta) => void): Assembly;
  /** Appends the model's reply. Undefined if the body is not a reply of this protocol. */
  addReply(body: unknown): Reply | undefined;
  /** Returns a function that replaces the result's text later. */
  addResult(call: ToolCall, text: string): (text: string) => void;
  addMessage(text: string): void;
  /** Changes the history to suit a server that refused it. False if the complaint is about something else. */
  adapt?(complaint: string): boolean;
};

/** What a dialogue answers to. */
export type Oversight = { meter: Meter; signal: AbortSignal; emit(event: AgentEvent): void };

/** A `lasting` result holds instructions, so it is never shed. */
export type ToolResult = { text: string; isError: boolean; lasting?: boolean };

/** The model's side of one conversation, whatever the engine. Text that goes in is already redacted. */
export type Dialogue = {
  /** The model's next reply, which answers the whole prompt. Every request is metered. */
  next(): Promise<Reply>;
  addResult(call: ToolCall, result: ToolResult): void;
  addMessage(text: string): void;
  close?(): Promise<void>;
};

export function effortOf(level: ThinkingLevel): string {
  return level === "off" ? "none" : level;
}

/**
 * Makes a call well formed. Servers leave ids out or repeat them, and give arguments as an object or as "",
 * yet refuse a history that does the same. `json` is what goes back as the arguments.
 */
export function readCall(
  raw: { id?: string | null; name: string; arguments?: unknown },
  usedIds: Set<string>,
): { call: ToolCall; json: string } {
  let id = raw.id;
  // Mistral takes only ids of nine letters and digits.
  for (let n = usedIds.size; !id || usedIds.has(id); n++) id = `call${String(n).padStart(5, "0")}`;
  usedIds.add(id);

  const json = typeof raw.arguments === "string" ? raw.arguments.trim() || "{}" : JSON.stringify(raw.arguments ?? {});
  const input = parseJson(json);
  return { call: { id, name: raw.name, input }, json: input === undefined ? "{}" : json };
}

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** The objects in what should be a list of them. */
export function recordsIn(value: unknown): Record<string, unknown>[] {
  return Array.isArray(value) ? value.filter(isRecord) : [];
}

export function stringIn(value: unknown): string {
  return typeof value === "string" ? value : "";
}
