import { isRecord } from "../core/is-record.js";

// Servers disagree on the shape of what they send. These readers give an empty value where a strict parser would throw.

export type JsonObject = Record<string, unknown>;

/** Undefined if the text is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export function asRecord(value: unknown): JsonObject {
  return isRecord(value) ? value : {};
}

/** The objects in what should be a list of them. */
export function asRecords(value: unknown): JsonObject[] {
  return Array.isArray(value) ? value.filter(isRecord) : [];
}

export function asString(value: unknown): string {
  return typeof value === "string" ? value : "";
}
