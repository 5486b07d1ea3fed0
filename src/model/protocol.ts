import type { ThinkingLevel } from "../core/agent.js";

export type ToolSpec = { name: string; description: string; parameters: Record<string, unknown> };

/** `input` is undefined where the arguments were not JSON. */
export type ToolCall = { id: string; name: string; input: unknown };

/** `cutOff` is the server's reason for ending the answer early. */
export type Reply = { text: string; calls: ToolCall[]; cutOff?: string };

export type Opening = {
  model: string;
  system: string;
  prompt: string;
  tools: ToolSpec[];
  thinkingLevel?: ThinkingLevel;
};

/** One conversation's history, in the form that its protocol sends. */
export type History = {
  request(): { path: string; body: Record<string, unknown> };
  /** Appends the model's reply. Undefined if the body is not a reply of this protocol. */
  addReply(body: unknown): Reply | undefined;
  addResult(call: ToolCall, text: string): void;
  addMessage(text: string): void;
  /** Changes the history to suit a server that refused it. False if the complaint is about something else. */
  adapt?(complaint: string): boolean;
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
