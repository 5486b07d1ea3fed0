import { compare } from "../core/hash.js";
import type { OpenFinding } from "../core/open-finding.js";
import { collapse, plural, shorten, tail } from "../core/text.js";
import { block, code, linkTarget, prose } from "./escape.js";

/** A few words before a fix and after it. */
export type Replacement = { before: string; after: string };

export type Display = {
  /** Where a file of the target can be read. */
  link?(path: string, line?: number): string;
  /** What each finding's fix changed, by the finding's id. */
  replacements?: ReadonlyMap<string, Replacement[]>;
};

const REPLACEMENTS_SHOWN = 3;
const LONGEST_CORRECTED = 160;
const FILES_SHOWN = 10;

export function inReadingOrder(findings: readonly OpenFinding[]): OpenFinding[] {
  return findings.toSorted(
    (a, b) =>
      compare(a.path ?? a.unit, b.path ?? b.unit) ||
      (a.line ?? 0) - (b.line ?? 0) ||
      compare(a.fingerprint, b.fingerprint),
  );
}

/** A section's text in pieces, one for each finding, so that a page with a size limit can stop after any of them. */
export function listFindings(findings: readonly OpenFinding[], display: Display): string[] {
  let last: string | undefined;
  return inReadingOrder(findings).map((finding) => {
    const file = finding.path ?? finding.unit;
    const heading = file === last ? "" : `\n**${linked(code(file), display, finding.path)}**\n\n`;
    last = file;
    return `${heading}- ${describe(finding, display).join("\n  ")}\n`;
  });
}

function describe(finding: OpenFinding, display: Display): string[] {
  const { id, ruleId, unit, path, line, quote = "", detail, fix, notFixed, previousDecision } = finding;
  const replacements = display.replacements?.get(id) ?? [];
  const change = describeChange(replacements);
  const showsQuote = replacements.length === 1 && replacements.every(({ before }) => saysAllOf(quote, before));
  const corrected = showsQuote ? undefined : correctedQuote(quote, replacements);
  const facts = [
    line ? linked(`Line ${line}`, display, path, line) : "",
    path !== undefined && path !== unit ? code(unit) : "",
    showsQuote ? change : [quote, corrected].flatMap((text) => (text ? code(text) : [])).join(" → "),
    `${prose(ruleId)} \`[${prose(id)}]\``,
  ];
  const [why = "", ...output] = notFixed?.split("\n") ?? [];
  const elsewhere = (fix?.files ?? []).filter((file) => file !== path).map((file) => code(file));
  const lines = [
    facts.filter(Boolean).join(" · "),
    prose(detail),
    change && !showsQuote && !corrected ? `**Fix:** ${change}` : "",
    elsewhere.length > 0 ? `**Changes** ${firstFew(elsewhere, FILES_SHOWN, "more file")}` : "",
    previousDecision ? `**Rejected before, when the text was different:** ${prose(previousDecision.reason)}` : "",
    why ? `**Not fixed.** ${prose(why)}` : "",
  ].filter(Boolean);
  // Two spaces end a line in a file as well as in a comment.
  const broken = lines.map((text, index) => (index < lines.length - 1 ? `${text}  ` : text));
  return output.length > 0 ? [...broken, ...block(tail(output.slice(-15).join("\n"), 1200))] : broken;
}

function describeChange(replacements: readonly Replacement[]): string {
  const changes = replacements.map(({ before, after }) => {
    if (before.trim() === "") return `added ${code(after)}`;
    return after.trim() === "" ? `removed ${code(before)}` : `${code(before)} → ${code(after)}`;
  });
  return firstFew(changes, REPLACEMENTS_SHOWN, "more change");
}

/** Whether the replaced words hold the quote, give or take punctuation, so that showing both would say it twice. */
function saysAllOf(quote: string, replaced: string): boolean {
  return (
    quote !== "" &&
    replaced.trim() !== "" &&
    (replaced.includes(quote) || !/[\p{L}\p{N}]/u.test(quote.replace(replaced, "")))
  );
}

/** The quote with its fix made. A path or the like is long enough that a line of its own would only say it again. */
function correctedQuote(quote: string, [only, another]: readonly Replacement[]): string | undefined {
  if (!only || another || !/[/#.]\S/.test(only.before) || quote.length > LONGEST_CORRECTED) return undefined;
  const at = quote.lastIndexOf(only.before);
  return at < 0 ? undefined : quote.slice(0, at) + only.after + quote.slice(at + only.before.length);
}

/** For where a finding is shown on its line, with no quote beside it. One word is found there at a glance. */
export function detailWithQuote({ detail, quote = "" }: OpenFinding): string {
  return /^[\p{L}\p{N}]*$/u.test(quote) || detail.includes(quote)
    ? detail
    : `${shorten(collapse(quote), 200)}: ${detail}`;
}

function firstFew(items: readonly string[], count: number, others: string): string {
  const rest = items.length > count ? [`and ${plural(items.length - count, others)}`] : [];
  return [...items.slice(0, count), ...rest].join(", ");
}

function linked(label: string, { link }: Display, path: string | undefined, line?: number): string {
  return link && path !== undefined ? `[${label}](${linkTarget(link(path, line))})` : label;
}

export function listRules(findings: readonly OpenFinding[], rules: Readonly<Record<string, string>>): string {
  const used = new Set(findings.map(({ ruleId }) => ruleId));
  const described = Object.entries(rules).filter(([id, description]) => description && used.has(id));
  return described
    .slice(0, 30)
    .map(([id, description]) => `- **${prose(id, 60)}**: ${prose(description, 200)}\n`)
    .join("");
}
