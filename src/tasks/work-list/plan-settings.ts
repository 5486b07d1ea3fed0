import { z } from "../../index.js";
import { splitLines } from "./markdown-lines.js";
import type { Fault } from "./parse-items.js";

/** What a plan's `task.json` says. */
export type PlanSettings = {
  allowedPaths: string[];
  /** Each with the line of the file that names it. */
  checks: { command: string; line: number }[];
  parallel?: number;
};

const MISSING = 'This file is missing or empty. Write { "allowedPaths": ["src"], "checks": ["npm test"] }.';
const WHOLE_NUMBER = "must be a whole number, 1 or more.";

const word = z.string().trim().min(1);
const textList = z.union([word.transform((one) => [one]), z.array(word)], "must be a list of strings.");
const parallelSwitch = z.boolean().transform((on) => (on ? undefined : 1));
const parallelCount = z.coerce.number().int(WHOLE_NUMBER).min(1, WHOLE_NUMBER);
const settingsSchema = z.strictObject(
  {
    $schema: z.string().optional(),
    allowedPaths: textList.refine((paths) => paths.length > 0, "must name at least one folder or glob."),
    checks: textList.default([]),
    parallel: z.union([parallelSwitch, parallelCount], WHOLE_NUMBER).optional(),
  },
  'The file holds an object whose keys are "allowedPaths", "checks" and "parallel".',
);

export function parseSettings(text: string): { settings?: PlanSettings; faults: Fault[] } {
  if (text === "") return { faults: [{ line: 1, message: MISSING }] };
  let data: unknown;
  try {
    data = JSON.parse(text);
  } catch (error) {
    return { faults: [syntaxFault(text, String(error))] };
  }
  const parsed = settingsSchema.safeParse(data);
  if (!parsed.success) return { faults: parsed.error.issues.map((issue) => schemaFault(text, issue)) };
  const { allowedPaths, checks, parallel } = parsed.data;
  const settings = {
    allowedPaths: allowedPaths.map((path) => (path === "." || path === "./" ? "**" : path)),
    checks: checks.map((command) => ({ command, line: lineOf(text, command) })),
    parallel,
  };
  return { settings, faults: [] };
}

/** `JSON.parse` gives the position only in its message. */
function syntaxFault(text: string, error: string): Fault {
  const position = Number(/position (\d+)/.exec(error)?.[1] ?? 0);
  return {
    line: text.slice(0, position).split("\n").length,
    message: `This is not JSON, which has no comments and no comma after a last value. ${error.replace(/^\w+: /, "")}`,
  };
}

function schemaFault(text: string, issue: z.core.$ZodIssue): Fault {
  const key = "keys" in issue ? issue.keys[0] : issue.path[0];
  const problem = "keys" in issue ? `is not a key. ${issue.message}` : issue.message;
  return { line: lineOf(text, key ?? ""), message: key === undefined ? problem : `"${String(key)}" ${problem}` };
}

/** The first line that holds a key or a value, or else line 1. */
function lineOf(text: string, value: unknown): number {
  const index = splitLines(text).findIndex((line) => line.includes(JSON.stringify(value)));
  return index < 0 ? 1 : index + 1;
}
