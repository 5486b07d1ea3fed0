import { isRecord } from "../../core/is-record.js";
import { asRecord, asRecords, asString, type JsonObject } from "../loose-json.js";
import type { Delta, StreamAssembler } from "../protocol.js";
import { textAndThinkingOf } from "./message-text.js";
import { addCallFragment, type PartialCall, toToolCall } from "./stream-tool-calls.js";

// A delta's other strings, such as `role` or `channel`, label the chunk and are no part of the message.
const TEXT_FIELD = /^(?:content|refusal)$|reasoning|thinking|signature/;
const JOINABLE_PART = /^(?:text|thinking|reasoning\.(?:text|summary))$/;

/** The SDK's own assembler needs an index and an id on every call, and keeps only the last piece of a provider's field. */
export function chatAssembler(onDelta: (delta: Delta) => void): StreamAssembler<JsonObject> {
  const message: JsonObject = { content: null };
  const calls: PartialCall[] = [];
  /** Undefined until a chunk has held a choice. */
  let choice: JsonObject | undefined;
  let usage: unknown;
  let tier: unknown;
  let writing = false;

  function addDelta({ tool_calls: callFragments, ...fields }: JsonObject): void {
    for (const [name, value] of Object.entries(fields)) {
      if (typeof value === "object" || TEXT_FIELD.test(name)) appendToField(message, name, value);
    }
    for (const fragment of asRecords(callFragments)) addCallFragment(calls, fragment);
    const { text, thinking } = textAndThinkingOf(fields);
    if (thinking) onDelta({ kind: "thinkingDelta", text: thinking });
    if (text) onDelta({ kind: "textDelta", text });
    if (text || calls.length > 0) writing = true;
  }

  return {
    add(chunk) {
      const [update] = asRecords(chunk.choices);
      usage = chunk.usage ?? update?.usage ?? asRecord(chunk.x_groq).usage ?? usage;
      tier = chunk.service_tier ?? tier;
      if (!update) return;
      // A gateway may pass a whole reply on as one event, and some servers repeat the whole reply at the end.
      const delta = update.delta ?? (writing ? undefined : update.message);
      if (isRecord(delta)) addDelta(delta);
      choice = { finish_reason: update.finish_reason || choice?.finish_reason, error: update.error ?? choice?.error };
    },
    body() {
      if (!choice) return { choices: [], usage };
      const choices = [{ ...choice, message: { ...message, tool_calls: calls.map(toToolCall) } }];
      return { choices, usage, service_tier: tier };
    },
    stage() {
      if (!choice) return "queued";
      if (choice.error) return "ended";
      // Some servers give a finish reason with each of several calls, so it does not end the reading.
      if (choice.finish_reason) return "finished";
      return writing ? "writing" : "thinking";
    },
  };
}

/** Text is appended, and so are the parts of a list. Objects are merged, and any other value is replaced. */
function appendToField(target: JsonObject, name: string, value: unknown): void {
  if (value === null || value === undefined) return;
  const current = target[name];
  if (Array.isArray(value) || (Array.isArray(current) && typeof value === "string")) {
    const parts = asParts(current);
    for (const part of asParts(value)) appendPart(parts, part);
    if (parts.length > 0) target[name] = parts;
  } else if (typeof value === "string") {
    target[name] = asString(current) + value;
  } else {
    target[name] = isRecord(current) && isRecord(value) ? { ...current, ...value } : value;
  }
}

// Mistral's content changes between a list of parts and plain text within one reply.
function asParts(value: unknown): JsonObject[] {
  return typeof value === "string" && value !== "" ? [{ type: "text", text: value }] : asRecords(value);
}

/** Joins the fragments of one block, because a server checks a signature against the whole block that it signed. */
function appendPart(parts: JsonObject[], part: JsonObject): void {
  const last = parts.at(-1);
  const isSameBlock = last && last.type === part.type && last.index === part.index && !last.signature;
  if (!isSameBlock || !JOINABLE_PART.test(asString(part.type))) {
    parts.push({ ...part });
    return;
  }
  for (const [name, value] of Object.entries(part)) {
    if (name === "text" || name === "summary" || name === "thinking") appendToField(last, name, value);
    else if (value) last[name] = value;
    else last[name] ??= value;
  }
}
