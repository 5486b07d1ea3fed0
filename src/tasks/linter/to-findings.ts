import { distance } from "fastest-levenshtein";
import type { Finding, PrepareInput } from "../../index.js";
import { suppliedEdit } from "./supplied-edit.js";
import { kindOf, type Warning } from "./warning.js";

/** A longer line, as in minified code, is quoted by its start. */
const LONGEST_QUOTE = 300;

export type LinterFinding = Finding & { discriminator: string };
type Earlier = Pick<Finding, "discriminator" | "quote">;

/** Warnings that say the same of lines that read the same. Only their numbers could tell them apart, so they are one finding. */
type Group = { kind: string; discriminator: string; lineText: string; warnings: Warning[] };

/**
 * The findings for the warnings of one file. A finding is known by its rule, its message and the text of its line, so it
 * stays the same when lines move. If its line has changed, it takes the identity of the `earlier` finding that it was.
 */
export function toFindings(
  warnings: readonly Warning[],
  text: string,
  earlier: readonly Earlier[],
  hash: PrepareInput["hash"],
): LinterFinding[] {
  const lines = text.replace(/^\uFEFF/, "").split("\n");
  const groups = new Map<string, Group>();
  for (const warning of warnings) {
    const lineText = (lines[(warning.line ?? 0) - 1] ?? "").trim().slice(0, LONGEST_QUOTE);
    const kind = hash(kindOf(warning));
    const discriminator = `${kind}-${hash(lineText)}`;
    const group = groups.get(discriminator) ?? { kind, discriminator, lineText, warnings: [] };
    group.warnings.push(warning);
    groups.set(discriminator, group);
  }
  const inherited = inheritIdentities([...groups.values()], earlier);
  return [...groups.values()].flatMap((group) => findingsOf(group, inherited.get(group) ?? group.discriminator, text));
}

/** Pairs the groups that are new with the earlier findings of their kind that have gone, the most alike first. */
function inheritIdentities(groups: readonly Group[], earlier: readonly Earlier[]): Map<Group, string> {
  const present = new Set(groups.map(({ discriminator }) => discriminator));
  const known = new Set(earlier.map(({ discriminator }) => discriminator));
  const gone = earlier.filter(({ discriminator = "" }) => !present.has(discriminator));
  const pairs = groups
    .filter(({ discriminator }) => !known.has(discriminator))
    .flatMap((group) =>
      gone
        .filter(({ discriminator }) => discriminator?.startsWith(group.kind))
        .map(({ discriminator = "", quote = "" }) => {
          const apart = group.lineText && quote.includes(group.lineText) ? 0 : distance(quote.trim(), group.lineText);
          return { group, discriminator, apart };
        }),
    );
  const inherited = new Map<Group, string>();
  const taken = new Set<string>();
  for (const { group, discriminator } of pairs.sort((a, b) => a.apart - b.apart)) {
    if (inherited.has(group) || taken.has(discriminator)) continue;
    inherited.set(group, discriminator);
    taken.add(discriminator);
  }
  return inherited;
}

/** The runner joins findings of one identity, and makes the edits of them all. */
function findingsOf({ warnings, lineText }: Group, discriminator: string, text: string): LinterFinding[] {
  const edits = warnings.map(({ fix }) => suppliedEdit(text, fix));
  const hasAllEdits = edits.every((edit) => edit !== undefined);
  const times = warnings.length > 1 ? ` (${warnings.length} times in this file)` : "";
  return warnings.map(({ rule, message, explanation = "", line }, index) => ({
    ruleId: rule,
    detail: `${message}${explanation}${times}`,
    discriminator,
    line,
    quote: lineText || undefined,
    ...(hasAllEdits && edits[index]),
  }));
}
