import { UserError } from "../core/errors.js";
import type { Instance } from "../core/instance.js";
import { findQuote, lineAt, overlap } from "../core/quotes.js";
import { type Redact, redactData } from "../core/redact.js";
import type { Finding } from "../core/task.js";
import { type Identity, identify } from "../state/identity.js";
import { describe } from "./scope.js";

/** A finding of one judging. `raw` is the judge's own object, whose other fields reach `fix` as they are. */
export type Found = Identity & { detail: string; line?: number; raw: Finding & { fixable?: unknown } };

/** Checks what `judge` returned, and makes one of the findings that share a fingerprint. */
export function parseFindings(value: unknown, instance: Instance, unit: string, redact: Redact): Found[] {
  if (!Array.isArray(value))
    throw new UserError(`judge must return an array of findings, but returned ${describe(value)}.`);
  const merged = new Map<string, Found>();
  for (const item of value) {
    const raw = parseFinding(item, instance, redact);
    const identity = identify(instance.name, unit, raw);
    const twin = merged.get(identity.fingerprint);
    if (!twin) merged.set(identity.fingerprint, { ...identity, detail: raw.detail, line: raw.line, raw });
    else if (!twin.detail.split("\n").includes(raw.detail)) {
      twin.detail = `${twin.detail}\n${raw.detail}`;
      twin.raw = { ...twin.raw, detail: twin.detail };
    }
  }
  return [...merged.values()];
}

function parseFinding(item: unknown, instance: Instance, redact: Redact): Finding {
  const wrong = (problem: string): UserError => new UserError(`judge returned ${describe(item)}, but ${problem}.`);
  if (typeof item !== "object" || item === null) throw wrong("a finding is { ruleId, detail }");
  const { ruleId, detail, discriminator, quote, line, ...rest } = item as Record<string, unknown>;
  if (typeof ruleId !== "string" || !Object.hasOwn(instance.rules, ruleId)) {
    throw wrong(`ruleId must be one of ${Object.keys(instance.rules).join(", ")}`);
  }
  if (typeof detail !== "string") throw wrong("detail must be a string");
  if (typeof (quote ?? "") !== "string") throw wrong("quote must be a string");
  if (!["string", "number"].includes(typeof (discriminator ?? ""))) throw wrong("discriminator must be a string");
  const known = {
    ruleId,
    detail,
    discriminator: String(discriminator ?? "") || undefined,
    quote: String(quote ?? "").trim() === "" ? undefined : String(quote),
    line: Number.isInteger(line) && Number(line) > 0 ? Number(line) : undefined,
  };
  return { ...redactData(known, (text) => redact(text).toWellFormed()), ...rest };
}

/** Lines come from quotes, since models cannot count. The judge's own line only chooses among several occurrences. */
export function locate(finding: Found, file: string, payloadText: string): Found {
  const spans = findQuote(file, finding.quote ?? "");
  if (spans.length === 0)
    return { ...finding, line: (finding.line ?? 0) <= lineAt(file, file.length) ? finding.line : undefined };
  const parts =
    spans.length > 1
      ? payloadText.split("\0").flatMap((part) => (part.includes(finding.quote ?? "") ? findQuote(file, part) : []))
      : [];
  const inUnit = spans.filter((span) => parts.some((part) => overlap(part, span)));
  const lines = (inUnit.length > 0 ? inUnit : spans).slice(0, 100).map(({ start }) => lineAt(file, start));
  const line = lines.find((each) => each === finding.line) ?? lines[0];
  return { ...finding, line, raw: { ...finding.raw, line } };
}
