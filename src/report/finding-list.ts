import { isDeepStrictEqual } from "node:util";
import { compare } from "../core/hash.js";
import type { StoredFinding, StoredProof } from "../core/stored-finding.js";
import { collapse, plural, shorten, tail } from "../core/text.js";
import { block, code, linkTarget, prose } from "./escape.js";

/** A few words before a fix and after it. */
export type Replacement = { before: string; after: string };

export type Display = {
  /** Where a file of the target can be read. */
  link?(path: string, line?: number): string;
  /** What each finding's fix changed, by the finding's id. */
  replacements?: ReadonlyMap<string, Replacement[]>;
  /** The proof is the same for every fix, and stands above the list. */
  proofIsShown?: boolean;
};

const REPLACEMENTS_SHOWN = 3;
const LONGEST_CORRECTED = 160;
const FILES_SHOWN = 10;
const RULES_SHOWN = 30;

export function splitByFix(findings: readonly StoredFinding[]): { fixed: StoredFinding[]; open: StoredFinding[] } {
  return { fixed: findings.filter(({ fix }) => fix), open: findings.filter(({ fix }) => !fix) };
}

export function inReadingOrder(findings: readonly StoredFinding[]): StoredFinding[] {
  return findings.toSorted(
    (a, b) =>
      compare(a.path ?? a.unit, b.path ?? b.unit) ||
      (a.line ?? 0) - (b.line ?? 0) ||
      compare(a.fingerprint, b.fingerprint),
  );
}

/** A section's text in pieces, one for each finding, so that a page with a size limit can stop after any of them. */
export function listFindings(findings: readonly StoredFinding[], display: Display): string[] {
  let previousFile: string | undefined;
  return inReadingOrder(findings).map((finding) => {
    const file = finding.path ?? finding.unit;
    const heading = file === previousFile ? "" : `\n**${linked(code(file), display, finding.path)}**\n\n`;
    previousFile = file;
    return `${heading}- ${describe(finding, display).join("\n  ")}\n`;
  });
}

function describe(finding: StoredFinding, display: Display): string[] {
  const { lines, output } = describeInParts(finding, display);
  // Two spaces end a line in a file as well as in a comment.
  const broken = lines.map((text, index) => (index < lines.length - 1 ? `${text}  ` : text));
  return output ? [...broken, ...block(output)] : broken;
}

/** `lines` are Markdown. `output` is the end of what a failed check printed, and is not escaped. */
export function describeInParts(finding: StoredFinding, display: Display): { lines: string[]; output: string } {
  const { id, ruleId, unit, path, line, quote = "", detail, fix, notFixed, previousDecision } = finding;
  const { besideLocation, onOwnLine } = quoteAndFix(quote, display.replacements?.get(id) ?? []);
  const facts = [
    line ? linked(`Line ${line}`, display, path, line) : "",
    path !== undefined && path !== unit ? code(unit) : "",
    besideLocation,
    `${prose(ruleId)} \`[${prose(id)}]\``,
  ];
  const [why = "", ...output] = notFixed?.split("\n") ?? [];
  const elsewhere = (fix?.files ?? []).filter((file) => file !== path).map((file) => code(file));
  const lines = [
    facts.filter(Boolean).join(" · "),
    prose(detail),
    onOwnLine ? `**Fix:** ${onOwnLine}` : "",
    elsewhere.length > 0 ? `**Changes** ${firstFew(elsewhere, FILES_SHOWN, "more file")}` : "",
    fix?.proof && !display.proofIsShown ? `**Proof:** ${describeProof(fix.proof)}` : "",
    previousDecision ? `**Rejected before, when the text was different:** ${prose(previousDecision.reason)}` : "",
    why ? `**Not fixed.** ${prose(why)}` : "",
  ].filter(Boolean);
  return { lines, output: tail(output.slice(-15).join("\n"), 1200) };
}

export function describeProof({ says, command, result }: StoredProof): string {
  const ran = command ? ` ${code(command)}${result ? ` → ${code(result)}` : ""}` : "";
  return `${prose(says)}${ran}`;
}

/** The proof that all of several fixes have, if they have the same. */
export function commonProof(fixed: readonly StoredFinding[]): StoredProof | undefined {
  const proof = fixed.length > 1 ? fixed[0]?.fix?.proof : undefined;
  return fixed.every(({ fix }) => isDeepStrictEqual(fix?.proof, proof)) ? proof : undefined;
}

/** Shows the quote and its fix as one where that can be done, and else the fix on a line of its own. */
function quoteAndFix(
  quote: string,
  replacements: readonly Replacement[],
): { besideLocation: string; onOwnLine?: string } {
  const change = describeChange(replacements);
  const only = replacements.length === 1 ? replacements[0] : undefined;
  if (only && coversQuote(only.before, quote)) return { besideLocation: change };
  const corrected = only && correctedQuote(quote, only);
  if (corrected) return { besideLocation: `${code(quote)} → ${code(corrected)}` };
  return { besideLocation: quote ? code(quote) : "", onOwnLine: change };
}

function describeChange(replacements: readonly Replacement[]): string {
  const changes = replacements.map(({ before, after }) => {
    if (before.trim() === "") return `added ${code(after)}`;
    return after.trim() === "" ? `removed ${code(before)}` : `${code(before)} → ${code(after)}`;
  });
  return firstFew(changes, REPLACEMENTS_SHOWN, "more change");
}

/** Whether the replaced words hold the quote, give or take punctuation, so that showing both would say it twice. */
function coversQuote(replaced: string, quote: string): boolean {
  return (
    quote !== "" &&
    replaced.trim() !== "" &&
    (replaced.includes(quote) || !/[\p{L}\p{N}]/u.test(quote.replace(replaced, "")))
  );
}

/** The quote with its fix made. Only for a fix to a path or the like, which is too long to repeat on another line. */
function correctedQuote(quote: string, { before, after }: Replacement): string | undefined {
  if (!/[/#.]\S/.test(before) || quote.length > LONGEST_CORRECTED) return undefined;
  const start = quote.lastIndexOf(before);
  return start < 0 ? undefined : quote.slice(0, start) + after + quote.slice(start + before.length);
}

/** For lists that have no room for the quote by itself. A single word is left out, as it is easy to find on its line. */
export function detailWithQuote({ detail, quote = "" }: StoredFinding): string {
  return /^[\p{L}\p{N}]*$/u.test(quote) || detail.includes(quote)
    ? detail
    : `${shorten(collapse(quote), 200)}: ${detail}`;
}

function firstFew(items: readonly string[], count: number, others: string): string {
  const rest = items.length > count ? [`and ${plural(items.length - count, others)}`] : [];
  return [...items.slice(0, count), ...rest].join(", ");
}

export function linked(label: string, { link }: Display, path: string | undefined, line?: number): string {
  return link && path !== undefined ? `[${label}](${linkTarget(link(path, line))})` : label;
}

export function listRules(findings: readonly StoredFinding[], rules: Readonly<Record<string, string>>): string {
  const used = new Set(findings.map(({ ruleId }) => ruleId));
  const described = Object.entries(rules).filter(([id, description]) => description && used.has(id));
  return described
    .slice(0, RULES_SHOWN)
    .map(([id, description]) => `- **${prose(id, 60)}**: ${prose(description, 200)}\n`)
    .join("");
}
