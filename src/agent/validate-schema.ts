import { type Schema, Validator } from "@cfworker/json-schema";
import { type ZodType, z } from "zod";
import type { JsonSchema } from "../api/basic-types.js";
import { messageOf, UserError } from "../core/errors.js";

export type Verdict<T> = { kind: "accepted"; output: T } | { kind: "refused"; problem: string };

/** A schema of either kind: its JSON form for the model, and a test of what the model sent. */
export type Shape<T> = { json: Record<string, unknown>; parse(value: unknown): Promise<Verdict<T>> };

type Fault = { path: string[]; message: string };
type Test<T> = (value: unknown) => Promise<{ output: T } | { faults: Fault[] }>;

const MOST_FAULTS = 10;
// These only say that something below them failed.
const SUMMARIES = new Set(["properties", "items", "prefixItems", "$ref", "allOf"]);

/** `name` is what an error about the schema itself calls it. */
export function shapeOf<T>(schema: ZodType<T> | JsonSchema<T>, name: string): Shape<T> {
  const { $schema: _, ...json } = isZod(schema)
    ? z.toJSONSchema(schema, { io: "input", unrepresentable: "any" })
    : schema;
  const test = isZod(schema) ? zodTest(schema) : jsonTest(schema, name);
  return { json, parse: (value) => parse(test, value) };
}

export function describesObject(json: Record<string, unknown>): boolean {
  return json.type === "object" || (json.type === undefined && "properties" in json);
}

// Models send null for a field that they mean to leave out. A null that the schema allows is kept.
async function parse<T>(test: Test<T>, value: unknown): Promise<Verdict<T>> {
  const asSent = await test(value);
  if ("output" in asSent) return { kind: "accepted", output: asSent.output };

  const faulted = new Set(asSent.faults.map(({ path }) => path.join("/")));
  const trimmed = await test(withoutNulls(value, (path) => faulted.has(path.join("/"))));
  if ("output" in trimmed) return { kind: "accepted", output: trimmed.output };

  // A union's fault does not say which field it is about.
  const bare = await test(withoutNulls(value, () => true));
  if ("output" in bare) return { kind: "accepted", output: bare.output };

  const lines = trimmed.faults.map(({ path, message }) =>
    path.length > 0 ? `${path.join(".")}: ${message}` : message,
  );
  return { kind: "refused", problem: [...new Set(lines)].slice(0, MOST_FAULTS).join("\n") };
}

function withoutNulls(value: unknown, drop: (path: string[]) => boolean, path: string[] = []): unknown {
  if (Array.isArray(value)) return value.map((item, index) => withoutNulls(item, drop, [...path, String(index)]));
  if (typeof value !== "object" || value === null) return value;
  const kept = Object.entries(value).filter(([key, field]) => field !== null || !drop([...path, key]));
  return Object.fromEntries(kept.map(([key, field]) => [key, withoutNulls(field, drop, [...path, key])]));
}

// Not `instanceof`, since a task may bring its own copy of zod.
function isZod<T>(schema: ZodType<T> | JsonSchema<T>): schema is ZodType<T> {
  return typeof schema.safeParse === "function";
}

function zodTest<T>(schema: ZodType<T>): Test<T> {
  return async (value) => {
    const parsed = await schema.safeParseAsync(value);
    if (parsed.success) return { output: parsed.data };
    return { faults: parsed.error.issues.map(({ path, message }) => ({ path: path.map(String), message })) };
  };
}

function jsonTest<T>(schema: JsonSchema<T>, name: string): Test<T> {
  const draft = /draft-04/.test(String(schema.$schema))
    ? "4"
    : /draft-0/.test(String(schema.$schema))
      ? "7"
      : "2020-12";
  // The validator writes to its schema, which may be frozen or shared.
  const copy: Schema = JSON.parse(JSON.stringify(schema));
  const validator = blamingSchema(name, () => new Validator(copy, draft, false));
  return async (value) => {
    const { valid, errors } = blamingSchema(name, () => validator.validate(value));
    if (valid) return { output: value as T };
    const causes = errors.filter(({ keyword }) => !SUMMARIES.has(keyword));
    return {
      faults: causes.map(({ instanceLocation, error }) => ({ path: pointerPath(instanceLocation), message: error })),
    };
  };
}

function pointerPath(pointer: string): string[] {
  const parts = pointer.split("/").slice(1);
  return parts.map((part) => decodeURI(part).replaceAll("~1", "/").replaceAll("~0", "~"));
}

function blamingSchema<T>(name: string, use: () => T): T {
  try {
    return use();
  } catch (error) {
    throw new UserError(`${name} is not valid: ${messageOf(error)}`, { cause: error });
  }
}
