import { isDeepStrictEqual } from "node:util";
import type { Finding } from "../../api/task.js";
import { unmasked } from "../../core/credentials/masks.js";
import { UserError } from "../../core/errors.js";
import type { Span } from "../../core/find-quote.js";
import { findOnce, findQuote, lineAt, locateQuote, overlap } from "../../core/find-quote.js";
import { hash } from "../../core/hash.js";
import type { Secrets } from "../../core/redact.js";
import type { Instance } from "../../instance/instance.js";
import type { FindingIdentity } from "../../state/finding-identity.js";
import { identify, matchFindings } from "../../state/finding-identity.js";
import { describeValue } from "../hooks/hook-call.js";
import type { Services } from "../services.js";

const MOST_OCCURRENCES = 100;

/** A finding as the judge returned it. Fields that we do not know reach `fix` as they are. */
export type OriginalFinding = Finding;

/** A quote as the judge wrote it, and all that the judge said about where it stands. */
export type Place = Pick<Finding, "line" | "offset"> & { quote: string };

export type Edit = Place & { replacement: string };

/** A finding of one judging, checked and given an identity. */
export type JudgedFinding = FindingIdentity & {
  detail: string;
  line?: number;
  original: OriginalFinding;
  /** One for each time that the judge reported it with a quote. */
  places: Place[];
  edits: Edit[];
};

/** Checks what `judge` returned. Findings with the same fingerprint become one, which has the edits of them all. */
export function parseFindings(
  value: unknown,
  { instance, secrets }: Services,
  unit: string,
  fileText: string,
): JudgedFinding[] {
  if (!Array.isArray(value)) {
    throw new UserError(`judge must return an array of findings, but returned ${describeValue(value)}.`);
  }
  if (value.length > 0) secrets.notice(fileText);
  const byFingerprint = new Map<string, JudgedFinding>();
  for (const item of value) {
    const written = withoutSecrets(parseFinding(item, instance), secrets, fileText);
    const { detail, line, quote, offset, replacement } = written;
    const original = { ...written, quote: quote && offset === undefined ? asInFile(quote, fileText) : quote };
    const identity = identify(instance.name, unit, original);
    const same = byFingerprint.get(identity.fingerprint);
    const finding = same ? addDetail(same, detail) : { ...identity, detail, line, original, places: [], edits: [] };
    if (quote) {
      // A task with its own `fix` may use these names for values of any kind.
      const place = { quote, line, offset: Number.isInteger(offset) ? offset : undefined };
      finding.places.push(place);
      if (typeof replacement === "string") finding.edits.push({ ...place, replacement });
    }
    // There is no telling which of the occurrences is the one to leave.
    const isToLeave = written.fixable === false || finding.original.fixable === false;
    const left = { ...finding, original: { ...finding.original, fixable: false }, edits: [] };
    byFingerprint.set(identity.fingerprint, isToLeave ? left : finding);
  }
  return [...byFingerprint.values()];
}

/** A model types curly quotation marks and dashes as plain ones. The finding quotes the file's own. */
function asInFile(quote: string, fileText: string): string {
  if (fileText.includes(quote) || findQuote(fileText, quote).length > 0) return quote;
  const [span] = locateQuote(fileText, quote);
  return span ? fileText.slice(span.start, span.end) : quote;
}

/** Findings from which `parseFindings` makes this one again, with all of its edits. */
export function toResume({ original, edits, discriminator }: JudgedFinding): OriginalFinding[] {
  if (edits.length === 0) return [{ ...original }];
  return edits.map((edit) => ({ ...original, discriminator, ...edit }));
}

function parseFinding(item: unknown, instance: Instance): Finding {
  const wrong = (problem: string): UserError => new UserError(`judge returned ${describeValue(item)}, but ${problem}.`);
  if (typeof item !== "object" || item === null) throw wrong("a finding is { ruleId, detail }");
  const { ruleId, detail, discriminator, quote, line, ...rest } = item as Record<string, unknown>;
  if (typeof ruleId !== "string" || !(instance.traits.takesAnyRule || Object.hasOwn(instance.rules, ruleId))) {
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
  return { ...known, ...rest };
}

/**
 * The quote and the replacement keep the file's credentials until they are stored, since the id and the fix are made of
 * them. Those of a stored finding get theirs back.
 */
function withoutSecrets(finding: Finding, secrets: Secrets, fileText: string): Finding {
  const { ruleId, detail, discriminator, quote, replacement } = finding;
  const forFile = (text: string): string => unmasked(secrets.redactHeld(text), fileText).toWellFormed();
  const forId = (text: string): string => {
    const plain = forFile(text);
    return secrets.redact(plain) === plain ? plain : hash(plain);
  };
  if (quote) secrets.notice(quote);
  return {
    ...finding,
    ruleId: secrets.redact(ruleId).toWellFormed(),
    detail: secrets.redact(detail).toWellFormed(),
    discriminator: discriminator && forId(discriminator),
    quote: quote && forFile(quote),
    ...(typeof replacement === "string" && { replacement: forFile(replacement) }),
  };
}

function addDetail(finding: JudgedFinding, more: string): JudgedFinding {
  if (finding.detail.split("\n").includes(more)) return finding;
  const detail = `${finding.detail}\n${more}`;
  return { ...finding, detail, original: { ...finding.original, detail } };
}

/** A model that is asked to report an open finding again may do so twice, with two quotes. Those become one. */
export function mergeRepeats(
  findings: readonly JudgedFinding[],
  open: readonly FindingIdentity[],
  texts: readonly string[],
): JudgedFinding[] {
  const matches = matchFindings(findings, open, texts);
  const merged = new Map(findings.map((finding) => [finding, finding]));
  for (const extra of findings.filter((finding) => !matches.has(finding))) {
    const [first] = [...matches].find(([each, old]) => texts.some((text) => isRepeat(extra, each, old, text))) ?? [];
    if (!first) continue;
    merged.set(first, addDetail(merged.get(first) ?? first, extra.detail));
    merged.delete(extra);
  }
  return [...merged.values()];
}

/**
 * Whether `extra` is the `old` finding once more, which `first` has already reported. Overlapping it is not enough,
 * since the quotes of two defects may share a word. The two must hold the same part of the old quote, or one of them
 * must lie within the part that the other holds.
 */
function isRepeat(extra: FindingIdentity, first: FindingIdentity, old: FindingIdentity, text: string): boolean {
  const a = findOnce(text, extra.quote);
  const b = findOnce(text, first.quote);
  const oldSpan = findOnce(text, old.quote);
  if (extra.ruleId !== old.ruleId || !a || !b || !oldSpan || !overlap(a, oldSpan)) return false;
  const partOfOld = ({ start, end }: Span): Span => ({
    start: Math.max(start, oldSpan.start),
    end: Math.min(end, oldSpan.end),
  });
  const within = (inner: Span, outer: Span): boolean => outer.start <= inner.start && inner.end <= outer.end;
  return within(a, partOfOld(b)) || within(b, partOfOld(a)) || isDeepStrictEqual(partOfOld(a), partOfOld(b));
}

/** The line is taken from the quote, since models cannot count. The judge's own only chooses among several occurrences. */
export function withLine(finding: JudgedFinding, fileText: string, payloadText: string): JudgedFinding {
  const { quote = "" } = finding;
  const occurrences = locateQuote(fileText, quote);
  if (occurrences.length === 0) {
    const lastLine = lineAt(fileText, fileText.length);
    return { ...finding, line: (finding.line ?? 0) <= lastLine ? finding.line : undefined };
  }
  const candidates = occurrences.length > 1 ? shownToJudge(occurrences, quote, fileText, payloadText) : occurrences;
  const lines = candidates.slice(0, MOST_OCCURRENCES).map(({ start }) => lineAt(fileText, start));
  const line = lines.find((each) => each === finding.line) ?? lines[0];
  return { ...finding, line, original: { ...finding.original, line } };
}

/** A unit may be only a part of its file. Gives the occurrences within that part, or all if it cannot be found. */
function shownToJudge(occurrences: Span[], quote: string, fileText: string, payloadText: string): Span[] {
  const parts = payloadText
    .split("\0")
    .filter((part) => part.includes(quote))
    .flatMap((part) => findQuote(fileText, part));
  const inUnit = occurrences.filter((span) => parts.some((part) => overlap(part, span)));
  return inUnit.length > 0 ? inUnit : occurrences;
}
