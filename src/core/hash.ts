import { createHash } from "node:crypto";

export type BlobId = string;
export type ObjectFormat = "sha1" | "sha256";

export function fullHash(text: string): string {
  return createHash("sha256").update(text).digest("hex");
}

/** The first 12 hex digits of SHA-256. */
export function hash(text: string): string {
  return fullHash(text).slice(0, 12);
}

/** A hash of plain data that does not depend on the order of object keys. */
export function hashData(data: unknown): string {
  return hash(JSON.stringify(data, canonical) ?? "undefined");
}

function canonical(_key: string, value: unknown): unknown {
  // JSON would turn each of these into "{}", and a change to one would then go unnoticed.
  if (value instanceof Map || value instanceof Set) return [...value];
  if (value instanceof RegExp || typeof value === "bigint") return String(value);
  if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => compare(a, b)));
}

/** The one order of keys and paths, whatever the locale. */
export function compare(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}

/** The id that git would give these bytes. */
export function blobId(bytes: Uint8Array, format: ObjectFormat): BlobId {
  return createHash(format).update(`blob ${bytes.length}\0`).update(bytes).digest("hex");
}

/** The default hash of a unit that is a file. */
export function fileHash(id: BlobId): string {
  return id.slice(0, 12);
}
