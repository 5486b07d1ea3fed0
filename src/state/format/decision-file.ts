import { posix } from "node:path";
import { distance } from "fastest-levenshtein";
import { Document, Scalar } from "yaml";
import { UserError } from "../../core/errors.js";
import { readYaml, toData } from "../../core/read-yaml.js";
import type { Decision } from "../entry.js";
import { ANY_RULE, MUTES_KEY } from "../entry.js";

const FIELDS = [
  "unit",
  "mute",
  "rule",
  "discriminator",
  "quote",
  "fragment",
  "finding",
  "reason",
  "decidedAt",
] as const;
const ONLY_IN_REJECTIONS = ["unit", "discriminator", "quote", "fragment", "finding"] as const;
type Field = (typeof FIELDS)[number];

/** A person may have copied the name from `open.json`, where the rule is `ruleId`. */
function fieldOf(key: string): Field | undefined {
  const plain = key.toLowerCase().replace(/[-_ ]/g, "");
  return plain === "ruleid" ? "rule" : FIELDS.find((name) => name.toLowerCase() === plain);
}

/** People may add keys of their own, such as `note`, so only one that is very near a field is taken for a slip. */
function isSlipFor(key: string, field: Field): boolean {
  const letters = (word: string): string => [...word.toLowerCase()].sort().join("");
  return letters(key) === letters(field) || distance(key.toLowerCase(), field) <= (field.length > 8 ? 2 : 1);
}

function invalid(path: string, problem: string, line?: number): UserError {
  return new UserError(`${path}${line ? `:${line}` : ""} is not a valid decision: ${problem}`);
}

// Every value is read as a string: a hash such as 012345678e10 is no number, and "no" is no boolean.
function read(path: string, text: string): Document {
  const yaml = readYaml(text.replace(/\r\n?/g, "\n"), true);
  if ("message" in yaml) throw invalid(path, yaml.message, yaml.line);
  return yaml.document;
}

export function parseDecision(path: string, text: string): Decision {
  const data = toData(read(path, text));
  if (typeof data !== "object" || data === null || Array.isArray(data)) {
    throw invalid(path, 'write one rejection in it, as lines such as "unit: docs/a.md", "rule: TYPO" and "reason: …".');
  }
  const fields: Partial<Record<Field, string>> = {};
  for (const [key, written] of Object.entries(data)) {
    const field = fieldOf(key);
    // The report shows a finding's id in brackets.
    const value: unknown = field === "finding" && Array.isArray(written) && written.length === 1 ? written[0] : written;
    if (!field || value === null || value === "") continue;
    if (typeof value !== "string") throw invalid(path, `"${key}" must be text. Put it in quotes.`);
    if (fields[field] !== undefined) throw invalid(path, `"${field}" is given twice. Keep one.`);
    fields[field] = value;
  }
  // A misspelt "quote" must not turn a narrow decision into one that covers the whole rule.
  for (const key of Object.keys(data).filter((each) => !fieldOf(each))) {
    const meant = FIELDS.find((field) => fields[field] === undefined && isSlipFor(key, field));
    if (meant) throw invalid(path, `"${key}" is not a field. Write "${meant}".`);
  }
  if (fields.mute !== undefined) {
    const narrower = ONLY_IN_REJECTIONS.find((field) => fields[field] !== undefined);
    if (narrower) throw invalid(path, `"mute" covers later findings too, so it cannot have "${narrower}". Keep one.`);
    fields.unit = MUTES_KEY;
    fields.rule ??= ANY_RULE;
  }
  const { unit, rule, reason } = fields;
  if (!unit) throw invalid(path, '"unit" is missing.');
  if (!rule) throw invalid(path, '"rule" is missing.');
  if (!reason) throw invalid(path, '"reason" is missing.');
  return { file: posix.basename(path), ...fields, unit, rule, reason };
}

/** Given the file's present text, keeps what a person wrote there, comments included. */
export function formatDecision(decision: Decision, present?: string): string {
  const document = present === undefined ? new Document({}) : read(decision.file, present);
  const old = present === undefined ? undefined : parseDecision(decision.file, present);
  const keys = Object.keys(toData(document) ?? {});
  for (const field of FIELDS.filter((name) => decision[name] !== old?.[name])) {
    const key = keys.find((name) => fieldOf(name) === field) ?? field;
    const value = isImplied(decision, field) ? undefined : decision[field];
    if (value === undefined) document.delete(key);
    else document.set(key, scalarFor(value));
  }
  const text = document.toString({ lineWidth: 0, doubleQuotedAsJSON: true });
  return present?.includes("\r\n") ? text.replace(/\r?\n/g, "\r\n") : text;
}

function isImplied({ mute, rule }: Decision, field: Field): boolean {
  return mute !== undefined && (field === "unit" || (field === "rule" && rule === ANY_RULE));
}

/** On one line and with JSON's escapes, any text reads back as it was, and none looks like a conflict marker. */
function scalarFor(text: string): Scalar<string> {
  const scalar = new Scalar(text);
  if (/[^\S ]/.test(text)) scalar.type = Scalar.QUOTE_DOUBLE;
  return scalar;
}
