import { type Schema, type SchemaDraft, Validator } from "@cfworker/json-schema";
import { type ZodType, z } from "zod";
import type { JsonSchema } from "../api/basic-types.js";
import { messageOf, UserError } from "../core/errors.js";

export type ParseResult<T> = { kind: "accepted"; output: T } | { kind: "refused"; problem: string };

/** A zod schema or a JSON Schema: its JSON form for the model, and a parser for what the model sends. */
type CompiledSchema<T> = { json: Record<string, unknown>; parse(value: unknown): Promise<ParseResult<T>> };

type Fault = { path: string[]; message: string };
type Validate<T> = (value: unknown) => Promise<{ output: T } | { faults: Fault[] }>;

const MOST_FAULTS = 10;
// An error with one of these keywords only says that something below it failed.
const SUMMARY_KEYWORDS = new Set(["properties", "items", "prefixItems", "$ref", "allOf"]);

/** `name` is what an error about the schema itself calls it. */
export function compileSchema<T>(schema: ZodType<T> | JsonSchema<T>, name: string): CompiledSchema<T> {
  const { $schema: _, ...json } = isZod(schema)
    ? z.toJSONSchema(schema, { io: "input", unrepresentable: "any" })
    : schema;
  const validate = isZod(schema) ? zodValidator(schema) : jsonSchemaValidator(schema, name);
  return { json, parse: (value) => parseForgivingNulls(validate, value) };
}

export function describesObject(json: Record<string, unknown>): boolean {
  return json.type === "object" || (json.type === undefined && "properties" in json);
}

// Models send null for a field that they mean to leave out. A null that the schema allows is kept.
async function parseForgivingNulls<T>(validate: Validate<T>, value: unknown): Promise<ParseResult<T>> {
  const asSent = await validate(value);
  if ("output" in asSent) return { kind: "accepted", output: asSent.output };

  const faultyPaths = new Set(asSent.faults.map(({ path }) => path.join("/")));
  const withoutFaultyNulls = await validate(withoutNulls(value, (path) => faultyPaths.has(path.join("/"))));
  if ("output" in withoutFaultyNulls) return { kind: "accepted", output: withoutFaultyNulls.output };

  // A union's fault does not say which field it is about.
  const withoutAnyNulls = await validate(withoutNulls(value, () => true));
  if ("output" in withoutAnyNulls) return { kind: "accepted", output: withoutAnyNulls.output };

  const lines = withoutFaultyNulls.faults.map(({ path, message }) =>
    path.length > 0 ? `${path.join(".")}: ${message}` : message,
  );
  return { kind: "refused", problem: [...new Set(lines)].slice(0, MOST_FAULTS).join("\n") };
}

function withoutNulls(value: unknown, shouldDrop: (path: string[]) => boolean, path: string[] = []): unknown {
  if (Array.isArray(value)) return value.map((item, index) => withoutNulls(item, shouldDrop, [...path, String(index)]));
  if (typeof value !== "object" || value === null) return value;
  const kept = Object.entries(value).filter(([key, field]) => field !== null || !shouldDrop([...path, key]));
  return Object.fromEntries(kept.map(([key, field]) => [key, withoutNulls(field, shouldDrop, [...path, key])]));
}

// Not `instanceof`, since a task may bring its own copy of zod.
function isZod<T>(schema: ZodType<T> | JsonSchema<T>): schema is ZodType<T> {
  return typeof schema.safeParse === "function";
}

function zodValidator<T>(schema: ZodType<T>): Validate<T> {
  return async (value) => {
    const parsed = await schema.safeParseAsync(value);
    if (parsed.success) return { output: parsed.data };
    return { faults: parsed.error.issues.map(({ path, message }) => ({ path: path.map(String), message })) };
  };
}

function jsonSchemaValidator<T>(schema: JsonSchema<T>, name: string): Validate<T> {
  // The validator writes to its schema, which may be frozen or shared.
  const copy: Schema = JSON.parse(JSON.stringify(schema));
  const validator = reportingBadSchema(name, () => new Validator(copy, draftOf(schema.$schema), false));
  return async (value) => {
    const { valid, errors } = reportingBadSchema(name, () => validator.validate(value));
    if (valid) return { output: value as T };
    const causes = errors.filter(({ keyword }) => !SUMMARY_KEYWORDS.has(keyword));
    return {
      faults: causes.map(({ instanceLocation, error }) => ({ path: pointerPath(instanceLocation), message: error })),
    };
  };
}

function draftOf(schemaUrl: unknown): SchemaDraft {
  if (String(schemaUrl).includes("draft-04")) return "4";
  return String(schemaUrl).includes("draft-0") ? "7" : "2020-12";
}

function pointerPath(pointer: string): string[] {
  const parts = pointer.split("/").slice(1);
  return parts.map((part) => decodeURI(part).replaceAll("~1", "/").replaceAll("~0", "~"));
}

/** The validator throws only where the schema itself is wrong. */
function reportingBadSchema<T>(name: string, use: () => T): T {
  try {
    return use();
  } catch (error) {
    throw new UserError(`${name} is not valid: ${messageOf(error)}`, { cause: error });
  }
}
