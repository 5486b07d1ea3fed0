import type { Finding } from "../../api/task.js";
import { UserError } from "../../core/errors.js";
import { findOnce, findQuote, lineAt, overlap, type Span } from "../../core/find-quote.js";
import { type Redact, redactData } from "../../core/redact.js";
import type { Instance } from "../../instance/instance.js";
import { type FindingIdentity, identify, matchFindings } from "../../state/finding-identity.js";
import { describeValue } from "../select/units.js";

/** A finding of one judging. `raw` is the judge's own object, whose other fields reach `fix` as they are. */
export type Found = FindingIdentity & { detail: string; line?: number; raw: Finding & { fixable?: unknown } };

/** Checks what `judge` returned, and makes one of the findings that share a fingerprint. */
export function parseFindings(value: unknown, instance: Instance, unit: string, redact: Redact): Found[] {
  if (!Array.isArray(value))
    throw new UserError(`judge must return an array of findings, but returned ${describeValue(value)}.`);
  const merged = new Map<string, Found>();
  for (const item of value) {
    const raw = parseFinding(item, instance, redact);
    const identity = identify(instance.name, unit, raw);
    const twin = merged.get(identity.fingerprint);
    if (!twin) merged.set(identity.fingerprint, { ...identity, detail: raw.detail, line: raw.line, raw });
    else merged.set(identity.fingerprint, withDetail(twin, raw.detail));
  }
  return [...merged.values()];
}

function withDetail(finding: Found, more: string): Found {
  if (finding.detail.split("\n").includes(more)) return finding;
  const detail = `${finding.detail}\n${more}`;
  return { ...finding, detail, raw: { ...finding.raw, detail } };
}

/** A model that is asked to report an open finding again may do so twice, with two quotes. Those become one. */
export function mergeRepeats(
  found: readonly Found[],
  open: readonly FindingIdentity[],
  texts: readonly string[],
): Found[] {
  const pairs = matchFindings(found, open, texts);
  const merged = new Map(found.map((finding) => [finding, finding]));
  for (const extra of found.filter((finding) => !pairs.has(finding))) {
    const [twin] = [...pairs].find(([paired, old]) => texts.some((text) => isRepeat(extra, paired, old, text))) ?? [];
    if (!twin) continue;
    merged.set(twin, withDetail(merged.get(twin) ?? twin, extra.detail));
    merged.delete(extra);
  }
  return [...merged.values()];
}

/** Quotes of two defects may share a word. A repeat holds the same part of the old quote as its twin, or lies within both. */
function isRepeat(extra: FindingIdentity, twin: FindingIdentity, old: FindingIdentity, text: string): boolean {
  const [a, b, known] = [extra, twin, old].map(({ quote }) => findOnce(text, quote));
  if (extra.ruleId !== old.ruleId || !a || !b || !known || !overlap(a, known)) return false;
  const part = ({ start, end }: Span): Span => ({ start: Math.max(start, known.start), end: Math.min(end, known.end) });
  const within = (inner: Span, outer: Span): boolean => outer.start <= inner.start && inner.end <= outer.end;
  return within(a, part(b)) || within(b, part(a)) || (within(part(a), part(b)) && within(part(b), part(a)));
}

function parseFinding(item: unknown, instance: Instance, redact: Redact): Finding {
  const wrong = (problem: string): UserError => new UserError(`judge returned ${describeValue(item)}, but ${problem}.`);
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
