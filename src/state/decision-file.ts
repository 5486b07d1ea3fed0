import { Document, parseDocument } from "yaml";
import type { Decision } from "../core/entry.js";
import { messageOf, UserError } from "../core/errors.js";

const FIELDS = ["unit", "rule", "discriminator", "quote", "fragment", "finding", "reason", "decidedAt"] as const;

// The failsafe schema reads every value as a string: a hash such as 012345678e10 is no number, and "no" is no boolean.
const parse = (text: string): Document => parseDocument(text, { schema: "failsafe" });

export function parseDecision(path: string, file: string, text: string): Decision {
  const fail = (problem: string): never => {
    throw new UserError(`${path} is not a valid decision: ${problem}`);
  };
  const document = parse(text);
  const [error] = document.errors;
  if (error) fail(`${error.message.split("\n")[0]} Put text that holds ": " or " #" in quotes.`);
  let data: unknown;
  try {
    data = document.toJS();
  } catch (cause) {
    fail(`${messageOf(cause)}.`);
  }
  if (typeof data !== "object" || data === null || Array.isArray(data)) {
    return fail('write one rejection in it, as lines such as "unit: docs/a.md", "rule: TYPO" and "reason: …".');
  }
  const fields: Partial<Record<(typeof FIELDS)[number], string>> = {};
  for (const [key, value] of Object.entries(data)) {
    const field = FIELDS.find((name) => name.toLowerCase() === key.toLowerCase());
    // A misspelt "quote" must not turn a narrow decision into one that covers the whole rule.
    const near = FIELDS.find((name) => [...name].sort().join() === [...key].sort().join() || `${name}s` === key);
    if (!field && near) fail(`"${key}" is not a field. Write "${near}".`);
    if (!field || value === null || value === "") continue;
    if (typeof value !== "string") fail(`"${key}" must be text. Put it in quotes.`);
    fields[field] = String(value).replace(/\r\n/g, "\n");
  }
  const { unit, rule, reason } = fields;
  if (!unit || !rule || !reason) return fail(`"${unit ? (rule ? "reason" : "rule") : "unit"}" is missing.`);
  return { file, ...fields, unit, rule, reason };
}

/** Given the file's present text, keeps what a person wrote there, comments included. */
export function formatDecision(decision: Decision, present?: string): string {
  const document = present === undefined ? new Document({}) : parse(present);
  const old = present === undefined ? undefined : parseDecision(decision.file, decision.file, present);
  for (const field of FIELDS.filter((name) => decision[name] !== old?.[name])) {
    const key = Object.keys(document.toJS()).find((name) => name.toLowerCase() === field.toLowerCase()) ?? field;
    if (decision[field] === undefined) document.delete(key);
    else document.set(key, decision[field]);
  }
  const text = document.toString({ lineWidth: 0, blockQuote: false });
  return present?.includes("\r\n") ? text.replace(/\r?\n/g, "\r\n") : text;
}
