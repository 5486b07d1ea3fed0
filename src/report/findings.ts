import type { OpenFinding } from "../core/entry.js";
import { compare } from "../core/hash.js";
import { plural, tail } from "../core/text.js";
import { block, code, destination, prose } from "./escape.js";

/** A few words before a fix and after it. */
export type Replacement = { before: string; after: string };

export type Display = {
  /** Where a file of the target can be read. */
  link?(path: string, line?: number): string;
  /** What each finding's fix changed, by the finding's id. */
  replacements?: ReadonlyMap<string, Replacement[]>;
};

const REPLACEMENTS_SHOWN = 3;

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
  const { id, ruleId, unit, path, line, quote, detail, fix, notFixed, previousDecision } = finding;
  const replacements = display.replacements?.get(id) ?? [];
  const shown = replacements.slice(0, REPLACEMENTS_SHOWN).map(({ before, after }) => {
    if (before.trim() === "") return `added ${code(after)}`;
    return after.trim() === "" ? `removed ${code(before)}` : `${code(before)} → ${code(after)}`;
  });
  if (replacements.length > shown.length)
    shown.push(`and ${plural(replacements.length - shown.length, "more change")}`);
  const elsewhere = fix?.files.filter((file) => file !== path) ?? [];
  const facts = [
    `\`[${prose(id)}]\``,
    prose(ruleId),
    path !== undefined && path !== unit ? code(unit) : "",
    line ? linked(`line ${line}`, display, path, line) : "",
    quote ? code(quote) : "",
  ];
  const [why = "", ...output] = notFixed?.split("\n") ?? [];
  const lines = [
    facts.filter(Boolean).join(" · "),
    prose(detail),
    shown.length > 0 ? `**Fix:** ${shown.join(", ")}` : "",
    elsewhere.length > 0
      ? `**Changes** ${elsewhere
          .slice(0, 10)
          .map((file) => code(file))
          .join(", ")}`
      : "",
    previousDecision ? `**Rejected before, when the text was different:** ${prose(previousDecision.reason)}` : "",
    why ? `**Not fixed.** ${prose(why)}` : "",
  ].filter(Boolean);
  // Two spaces end a line in a file as well as in a comment.
  const broken = lines.map((text, index) => (index < lines.length - 1 ? `${text}  ` : text));
  return output.length > 0 ? [...broken, ...block(tail(output.slice(-15).join("\n"), 1200))] : broken;
}

function linked(label: string, { link }: Display, path: string | undefined, line?: number): string {
  return link && path !== undefined ? `[${label}](${destination(link(path, line))})` : label;
}

export function listRules(findings: readonly OpenFinding[], rules: Readonly<Record<string, string>>): string {
  const used = new Set(findings.map(({ ruleId }) => ruleId));
  const described = Object.entries(rules).filter(([id, description]) => description && used.has(id));
  return described
    .slice(0, 30)
    .map(([id, description]) => `- **${prose(id, 60)}**: ${prose(description, 200)}\n`)
    .join("");
}
