import { z } from "zod";
import { UserError } from "../core/errors.js";
import { isRecord } from "../core/is-record.js";
import { lazy } from "../core/lazy.js";
import { nearest } from "../core/nearest.js";
import { suggestChoices } from "./check-names.js";
import { type KeyPath, type Origin, withLocation } from "./error-location.js";

// The kinds of value that settings take. A message continues a sentence that starts with the setting's name.

/** A key with nothing after it counts as not given. */
export function withoutEmpty(value: unknown): unknown {
  if (!isRecord(value)) return value;
  return Object.fromEntries(Object.entries(value).filter(([, item]) => item !== null && item !== undefined));
}

export const anyText = z.string({
  error: ({ input }) => {
    if (input === undefined) return "is missing. Add it.";
    return isRecord(input) ? 'must be text. If it holds ": " or starts with {, put it in quotes.' : "must be text.";
  },
});

export const text = anyText.trim().min(1, "is empty. Give it a value, or remove it.");

export const flag = z.preprocess((value) => {
  if (typeof value !== "string") return value;
  if (/^(?:true|yes|on)$/i.test(value.trim())) return true;
  return /^(?:false|no|off)$/i.test(value.trim()) ? false : value;
}, z.boolean("must be true or false."));

export function number(expected: string, fits: (value: number) => boolean): z.ZodType<number> {
  return z.preprocess(
    (value) => {
      if (typeof value !== "string" || value.trim() === "") return value;
      return /^(?:\.inf|infinity|none|never)$/i.test(value.trim()) ? Infinity : Number(value);
    },
    z.custom<number>((value) => typeof value === "number" && fits(value), `must be ${expected}.`),
  );
}

export const whole = (least: number): z.ZodType<number> =>
  number(`a whole number, ${least} or more`, (value) => Number.isInteger(value) && value >= least);

// A timer holds at most 2^31 ms, and fires at once if given more.
export const seconds = number(
  "a number of seconds, above 0 and up to 2000000",
  (value) => value > 0 && value <= 2_000_000,
);

export const httpHeaders = z.preprocess(withoutEmpty, z.record(z.string(), anyText, "must map names to values."));

/** A task's options, whose contents only the task can check. */
export const taskOptions = z.custom<Record<string, unknown>>(
  isRecord,
  'must be keys and values, each as "key: value".',
);

export function oneOf<const Word extends string>(words: readonly Word[]): z.ZodType<Word> {
  return z.preprocess(
    (value) => (typeof value === "string" ? spelledAs(value, words) : value),
    z.enum(words, { error: ({ input }) => `cannot be ${JSON.stringify(input)}. ${suggestChoices(`${input}`, words)}` }),
  );
}

/** The known word that differs from this one only in letter case, or else the word itself. */
export function spelledAs(word: string, known: readonly string[]): string {
  return known.find((each) => each.toLowerCase() === word.trim().toLowerCase()) ?? word;
}

/** A single value stands for a list of one. */
export function list<Item>(item: z.ZodType<Item>): z.ZodType<Item[]> {
  return z.preprocess((value) => (Array.isArray(value) ? value : [value]), z.array(item));
}

/** For a setting that few give. Building a schema takes longer than checking a value with it. */
export function onDemand<Value>(build: () => z.ZodType<Value>): z.ZodType<Value> {
  return chosen(lazy(build));
}

/** One of two forms, chosen by a test, so that an error speaks of the form that was written. */
export function either<A, B>(test: (value: unknown) => boolean, a: z.ZodType<A>, b: z.ZodType<B>): z.ZodType<A | B> {
  return chosen<A | B>((value) => (test(value) ? a : b));
}

function chosen<Value>(schemaFor: (value: unknown) => z.ZodType<Value>): z.ZodType<Value> {
  return z.unknown().transform((value, context) => {
    const parsed = schemaFor(value).safeParse(value, { jitless: true });
    if (parsed.success) return parsed.data;
    for (const issue of parsed.error.issues) context.addIssue({ ...issue });
    return z.NEVER;
  });
}

type Section<Shape extends z.ZodRawShape> = z.ZodType<z.output<z.ZodObject<Shape>>>;

/** Keys and values, with no unknown key. `hints` answers keys that belong somewhere else. */
export function section<Shape extends z.ZodRawShape>(shape: Shape, hints: Record<string, string> = {}): Section<Shape> {
  const known = Object.keys(shape);
  function unknownKey(key: string): string {
    if (known.includes(spelledAs(key, known))) return `The key ${spelledAs(key, known)} is given twice. Keep one.`;
    const meant = nearest(key, known);
    const advice = meant ? `Did you mean "${meant}"?` : `The known keys are: ${known.join(", ")}.`;
    return `Unknown key "${key}". ${Object.hasOwn(hints, key) ? hints[key] : advice}`;
  }
  function respell(value: unknown): unknown {
    if (!isRecord(value)) return value;
    const respelled = new Map<string, unknown>();
    for (const [key, item] of Object.entries(value)) {
      // A second spelling of the same key stays as it is, and is reported.
      const meant = spelledAs(key, known);
      respelled.set(Object.hasOwn(value, meant) || respelled.has(meant) ? key : meant, item);
    }
    return Object.fromEntries(respelled);
  }
  return z.preprocess(
    (value) => respell(withoutEmpty(value)),
    z.strictObject(shape, {
      error: (issue) =>
        issue.code === "unrecognized_keys"
          ? issue.keys.map((key) => unknownKey(key.replaceAll("\n", " "))).join("\n")
          : `must be keys and values, such as ${known.slice(0, 3).join(", ")}, each as "key: value".`,
    }),
  );
}

/** Checks data against a schema, and reports every problem with its file and line. */
export function parse<Value>(schema: z.ZodType<Value>, data: unknown, origin: Origin): Value {
  // zod would first compile each object's schema, which does not pay for a few settings.
  const parsed = schema.safeParse(data, { jitless: true });
  if (parsed.success) return parsed.data;
  const locate = (path: KeyPath, message: string): string => withLocation(origin.file, origin.lineOf?.(path), message);
  const problems = parsed.error.issues.flatMap((issue) => {
    const name = issue.path.filter((part) => typeof part === "string").join(".");
    if (issue.code !== "unrecognized_keys") return [locate(issue.path, `${name || "The settings"} ${issue.message}`)];
    // zod has one issue for all unknown keys. `section` gives its message a line for each.
    const messages = issue.message.split("\n");
    const prefix = name ? `In ${name}: ` : "";
    return issue.keys.map((key, index) => locate([...issue.path, key], `${prefix}${messages[index]}`));
  });
  throw new UserError([...new Set(problems)].join("\n"), { cause: parsed.error });
}
