import { compare } from "../core/hash.js";
import type { StoredFinding } from "../core/stored-finding.js";
import { collapse, shorten, tail } from "../core/text.js";
import { block, code, linkTarget, prose } from "./escape.js";
import { describeFix, firstFew, type Shared, sharedBy } from "./fix-facts.js";

/** A few words before a fix and after it. */
export type Replacement = { before: string; after: string };

export type Display = {
  /** Where a file of the target can be read. */
  link?(path: string, line?: number): string | undefined;
  /** What each finding's fix changed, by the finding's id. */
  replacements?: ReadonlyMap<string, Replacement[]>;
  /** What all the findings of a list have in common, and so stands above it. */
  shownAbove?: Shared;
};

const REPLACEMENTS_SHOWN = 3;
const LONGEST_CORRECTED = 160;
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
  const byFile = new Map<string, StoredFinding[]>();
  for (const finding of inReadingOrder(findings)) {
    const file = finding.path ?? finding.unit;
    if (!byFile.has(file)) byFile.set(file, []);
    byFile.get(file)?.push(finding);
  }
  return [...byFile].flatMap(([file, group]) => {
    const shared = sharedBy(group, display.shownAbove);
    const heading = [`**${linked(code(file), display, group[0]?.path)}**`, ...shared.lines].join("  \n");
    return group.map((finding, index) => {
      const item = `- ${describe(finding, { ...display, shownAbove: shared.all }).join("\n  ")}\n`;
      return index === 0 ? `\n${heading}\n\n${item}` : item;
    });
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
  const { id, ruleId, unit, path, line, quote = "", detail, notFixed, previousDecision } = finding;
  const { besideLocation, onOwnLine } = quoteAndFix(quote, display.replacements?.get(id) ?? []);
  const facts = [
    line ? linked(`Line ${line}`, display, path, line) : "",
    path !== undefined && path !== unit ? code(unit) : "",
    besideLocation,
    `${prose(ruleId)} \`[${prose(id)}]\``,
  ];
  const [why = "", ...output] = notFixed?.split("\n") ?? [];
  const lines = [
    facts.filter(Boolean).join(" · "),
    prose(detail),
    onOwnLine ? `**Fix:** ${onOwnLine}` : "",
    ...describeFix(finding, display.shownAbove),
    previousDecision ? `**Rejected before, when the text was different:** ${prose(previousDecision.reason)}` : "",
    why ? `**Not fixed.** ${prose(why)}` : "",
  ].filter(Boolean);
  return { lines, output: tail(output.slice(-15).join("\n"), 1200) };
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

export function linked(label: string, { link }: Display, path: string | undefined, line?: number): string {
  const url = path === undefined ? undefined : link?.(path, line);
  return url === undefined ? label : `[${label}](${linkTarget(url)})`;
}

export function listRules(findings: readonly StoredFinding[], rules: Readonly<Record<string, string>>): string {
  const used = new Set(findings.map(({ ruleId }) => ruleId));
  const described = Object.entries(rules).filter(([id, description]) => description && used.has(id));
  return described
    .slice(0, RULES_SHOWN)
    .map(([id, description]) => `- **${prose(id, 60)}**: ${prose(description, 200)}\n`)
    .join("");
}
